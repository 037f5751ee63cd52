"""Short sliding solutions, on boards beyond proof. Each board has all the threads to itself.

The whole of each published set takes many minutes; `--count` tries only its first boards.
"""

import json
import statistics
from collections.abc import Iterator, Sequence
from pathlib import Path

from bench.harness import Argument, Bench, Json, Run, figure, require
from bench.report import Row, at_most
from bench.slide_rules import check, manhattan, random_cases

RIVALS = {
    f"beam-{side}": f"the C++ prototype slide_beam, built for {side}x{side}" for side in (5, 6, 7)
}

RATIO = "x Manhattan"


def one_by_one(
    bench: Bench, cases: Sequence[Json], seconds: int, cache: Path | None = None
) -> tuple[list[int], Row]:
    """The lengths, and a row for the slowest process, which may overrun by a tenth."""
    runs = [bench.solve([case], "--time-limit", seconds, cache=cache) for case in cases]
    lengths = [check([case], run, optimal=False)[0] for case, run in zip(cases, runs, strict=True)]
    slowest = max(run.seconds for run in runs)
    return lengths, Row("The slowest of them", slowest, target=at_most(1.1 * seconds))


def over_manhattan(cases: Sequence[Json], lengths: Sequence[int]) -> float:
    return sum(lengths) / sum(map(manhattan, cases))


def prototype(bench: Bench, cases: Sequence[Json], width: int, pattern: str) -> float | None:
    """A figure of the plain beam, on one thread. It prints no moves, so it is taken at its word."""
    program = bench.rivals.get(f"beam-{len(cases[0]['board'])}")
    if program is None:
        return None
    boards = bench.write(json.dumps(case["board"]) for case in cases)
    run = bench.run(program, boards, width, len(cases), "1.5", "0.5", 3)
    require(" fail 0 " in run.stdout, "the prototype leaves boards unsolved")
    return figure(pattern, run.stdout)


def deepcubea24(bench: Bench) -> Iterator[Row]:
    """DeepCubeA's 5x5 boards at 1 s each, with tables built."""
    cases = bench.some(bench.cases("deepcubea24.jsonl"))
    lengths, slowest = one_by_one(bench, cases, 1, bench.built_tables("5x5"))
    theirs = prototype(bench, cases, 20_000, r"mean ([\d.]+)")
    # The target is 90.3 for the whole set, where the shortest average 89.41.
    shortest = statistics.mean(case["expect"] for case in cases)
    target = at_most(90.3 if bench.count is None else shortest + 90.3 - 89.41)
    name = f"DeepCubeA's 5x5, {len(cases)} boards at 1 s (shortest {shortest:.2f})"
    yield Row(name, statistics.mean(lengths), theirs, target, "moves")
    yield slowest


def published(bench: Bench, tiles: int, seconds: int, target: float) -> Iterator[Row]:
    cases = bench.some(bench.cases(f"deepcubea{tiles}.jsonl")[:50])
    lengths, slowest = one_by_one(bench, cases, seconds)
    theirs = prototype(bench, cases, 50_000, r"ratioMD ([\d.]+)")
    side = len(cases[0]["board"])
    name = f"DeepCubeA's {side}x{side}, the first {len(cases)} at {seconds} s"
    yield Row(name, over_manhattan(cases, lengths), theirs, at_most(target), RATIO)
    yield slowest


def deepcubea35(bench: Bench) -> Iterator[Row]:
    """The first 50 of DeepCubeA's 6x6 boards at 5 s each."""
    return published(bench, 35, 5, 1.37)


def deepcubea48(bench: Bench) -> Iterator[Row]:
    """The first 50 of DeepCubeA's 7x7 boards at 10 s each."""
    return published(bench, 48, 10, 1.30)


def large(bench: Bench) -> Iterator[Row]:
    """Random 10x10, 20x20 and 100x100 boards at 10 s each."""
    for side, count, target in [(10, 6, 1.32), (20, 3, 1.37), (100, 1, 2.6)]:
        cases = bench.some(random_cases(side, side, count, seed=side))
        lengths, slowest = one_by_one(bench, cases, 10)
        name = f"Random {side}x{side} at 10 s"
        yield Row(name, over_manhattan(cases, lengths), None, at_most(target), RATIO)
        yield slowest


def first_solution(bench: Bench, case: Json, *flags: Argument) -> tuple[Run, int]:
    run = bench.median(lambda: bench.solve([case], "--time-limit", 0, *flags))
    return run, check([case], run, optimal=False)[0]


def multi_tile(bench: Bench) -> Iterator[Row]:
    """Random boards in multi-tile moves at 2 s each; "theirs" is our first solution."""
    for side in (5, 10, 20):
        boards = bench.some(random_cases(side, side, 2, seed=side))
        cases = [{**case, "metric": "multi"} for case in boards]
        lengths, slowest = one_by_one(bench, cases, 2)
        first = statistics.mean(first_solution(bench, case)[1] for case in cases)
        name = f"Random {side}x{side}, multi-tile, at 2 s"
        yield Row(name, statistics.mean(lengths), first, unit="moves")
        yield slowest


def at_once(bench: Bench) -> Iterator[Row]:
    """Large boards with `--time-limit 0`; the cost of a move must not grow with the board."""
    small, small_length = first_solution(bench, random_cases(100, 100, 1, seed=1)[0])
    big, big_length = first_solution(bench, random_cases(200, 200, 1, seed=1)[0])
    yield Row("100x100, the first solution", small.seconds, target=at_most(1))
    growth = big_length / small_length
    for what, ratio in [
        ("Time", big.seconds / small.seconds),
        ("Memory", big.peak_bytes / small.peak_bytes),
    ]:
        name = f"{what} for each move, 200x200 over 100x100"
        yield Row(name, ratio / growth, None, at_most(1.25), "x")


def limits(bench: Bench) -> Iterator[Row]:
    """The memory cap under a wide beam, and the refusal of an answer that would not fit."""
    cases = random_cases(7, 7, 1, seed=1)
    run = bench.solve(cases, "--time-limit", 3, "--memory", "16M")
    check(cases, run, optimal=False)
    idle = first_solution(bench, cases[0])[0]
    extra = (run.peak_bytes - idle.peak_bytes) / 2**20
    yield Row("7x7 with --memory 16M, beyond the program itself", extra, None, at_most(16), "MiB")
    run = bench.solve(random_cases(1000, 1000, 1, seed=1), "--memory", "1G", statuses=(3,))
    require("memory" in run.stdout, "1000x1000 is not refused for its memory")
    yield Row("Refusing 1000x1000 with --memory 1G", run.seconds, target=at_most(1))


MEASUREMENTS = [deepcubea24, deepcubea35, deepcubea48, large, multi_tile, at_once, limits]
