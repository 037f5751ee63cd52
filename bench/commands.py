"""The command line: the cost of a process, batches on two threads, and `new`."""

import json
import statistics
from collections.abc import Iterator
from functools import partial

from bench import flip_rules, slide_rules
from bench.harness import Argument, Bench, Json, Run, require
from bench.report import Row, at_most, times_better

RIVALS: dict[str, str] = {}

BATCH = 500_000


def small_flip(bench: Bench) -> Iterator[Row]:
    """5x5 flip boards, a process each."""
    cache, times = bench.new_folder(), []
    for case in (flip_rules.random_case(5, seed) for seed in range(21)):
        run = bench.solve([case], cache=cache)
        flip_rules.check(case, run.answers()[0], optimal=True)
        times.append(run.seconds)
    yield Row("A 5x5 flip board, median", statistics.median(times), target=at_most(0.005))
    yield Row("Tables that they write", len(list(cache.iterdir())), None, at_most(0), "files")


def two_threads(bench: Bench) -> Iterator[Row]:
    """A batch of boards so easy that reading and printing are the work. "Theirs" is one thread."""
    cases = [flip_rules.random_case(5, seed) for seed in range(1000)]
    rounds = BATCH // len(cases)
    path = bench.write([json.dumps(case) for case in cases] * rounds)

    def solve(threads: int) -> Run:
        arguments = ("solve", "--format", "json", "--threads", threads)
        run = bench.median(partial(bench.run, bench.binary, *arguments, stdin=path))
        lines = run.stdout.splitlines()
        require(lines == lines[: len(cases)] * rounds, "answers are missing or out of order")
        for case, line in zip(cases, lines, strict=False):
            flip_rules.check(case, json.loads(line), optimal=True)
        return run

    one, two = solve(1), solve(2)
    name = f"{BATCH:,} 5x5 flip requests, two threads"
    yield Row(name, two.seconds, one.seconds, times_better(1.7))


def make_boards(bench: Bench, count: int, *flags: Argument) -> tuple[Run, list[Json]]:
    arguments = ("new", "fifteen", "--count", count, "--seed", 1, "--format", "json", *flags)
    run = bench.median(partial(bench.tilewise, *arguments))
    cases = [{"id": number, **case} for number, case in enumerate(run.answers())]
    require(len({str(case["board"]) for case in cases}) == count, "boards are missing or repeated")
    return run, cases


def new(bench: Bench) -> Iterator[Row]:
    """Making 4x4 slide boards, from an empty cache."""
    run, cases = make_boards(bench, 10_000)
    slide_rules.check(cases, bench.solve(cases, "--time-limit", 0), optimal=False)
    yield Row("Making 10,000 4x4 boards", run.seconds, target=at_most(0.5))

    run, cases = make_boards(bench, 100, "--length", 50)
    cases = [{**case, "expect": 50} for case in cases]
    slide_rules.check(cases, bench.solve(cases, "--optimal"), optimal=True)
    yield Row("Making 100 of exactly 50 moves", run.seconds, target=at_most(5))


MEASUREMENTS = [small_flip, two_threads, new]
