"""Every shortest solution, best moves and unique levels. Each row has one thread.

In a row about counting or best moves, "theirs" is our own time for one shortest solution.
"""

import itertools
import statistics
from collections.abc import Iterator
from functools import partial

from bench import flip_rules
from bench.harness import Bench, Json, require
from bench.python import job, write
from bench.report import Row, at_most, times_theirs
from bench.slide_rules import make_case, nodes, prove, random_cases, replay

RIVALS: dict[str, str] = {}

# A. Reinefeld, "Complete solution of the eight-puzzle" (1993), and the solved board's one.
EIGHT_PUZZLE_SOLUTIONS = 500_880 + 1
# With their sum, the two quiet patterns of the 5x5 cross.
QUIET = (0b10101_10101_00000_10101_10101, 0b11011_00000_11011_00000_11011)


def counting(bench: Bench) -> Iterator[Row]:
    """Counting the solutions of Korf's 100, from an empty cache and with tables built."""
    cases = bench.some(bench.cases("korf100.jsonl"))
    for name, cache in [("empty cache", None), ("tables built", bench.built_tables("4x4"))]:
        one = bench.median(partial(prove, bench, cases, cache=cache))
        every = bench.median(partial(prove, bench, cases, "--all", cache=cache))
        for case, answer in zip(cases, every.answers(), strict=True):
            listed = {solution["moves"] for solution in answer["solutions"]}
            require(len(listed) == min(answer["count"], 100), f"{case['id']}: the list is wrong")
            lengths = {replay(case, moves) for moves in listed}
            require(lengths == {case["expect"]}, f"{case['id']}: a listed solution is longer")
        yield Row(
            f"Counting Korf's 100, {name}",
            every.seconds,
            one.seconds,
            times_theirs(5),
            our_nodes=nodes(every),
            their_nodes=nodes(one),
        )


def eight_puzzle(bench: Bench) -> Iterator[Row]:
    """The solutions of all 3x3 boards, held to their published number."""
    orders = enumerate(itertools.permutations(range(9)))
    cases = [{**make_case(str(nth), [*tiles], 3), "goal": "blank-first"} for nth, tiles in orders]
    run = bench.solve(cases, "--all", "--list", 0, "--threads", 1, statuses=[1])
    counts = [answer["count"] for answer in run.answers() if answer["status"] == "solved"]
    found = (len(counts), sum(counts))
    require(found == (181_440, EIGHT_PUZZLE_SOLUTIONS), f"{found} boards and solutions")
    yield Row(f"Counting the {sum(counts):,} solutions of all 3x3 boards", run.seconds)


def best_moves(bench: Bench) -> Iterator[Row]:
    """Distances and best moves for an array of 10,000 random 4x4 boards, in Python."""
    cases = bench.some(random_cases(4, 4, 10_000, seed=4))
    file = write(bench, cases)
    for name, tables in [("empty cache", None), ("tables built", bench.built_tables("4x4"))]:
        alone, both = (
            [job(bench, "labels", file, wanted, tables=tables) for _ in range(bench.repeats)]
            for wanted in ("distances", "best")
        )
        require(all(found == alone[0][1] for _, found in both), "the distances differ")
        ours, theirs = (statistics.median(seconds for seconds, _ in runs) for runs in (both, alone))
        title = f"Distances and best moves of {len(cases):,} 4x4 boards, {name}"
        yield Row(title, ours, theirs, times_theirs(3))


def is_unique(answer: Json) -> bool:
    presses = int("".join(str(count) for row in answer["presses"] for count in row), 2)
    others = (presses ^ quiet for quiet in (*QUIET, QUIET[0] ^ QUIET[1]))
    return all(other.bit_count() > presses.bit_count() for other in others)


def unique_levels(bench: Bench) -> Iterator[Row]:
    """100 Lights Out levels that each have one shortest solution."""
    for name, flags in [("", ()), (", a pack of 2 to 13 presses", ("--length", "2..13"))]:
        command = ("new", "lights-out", "--unique", "--count", 100, "--seed", 1, "--threads", 1)
        run = bench.median(partial(bench.tilewise, *command, *flags, "--format", "json"))
        cases = run.answers()
        require(len({str(case["board"]) for case in cases}) == 100, "boards are missing")
        for case, answer in zip(cases, bench.solve(cases).answers(), strict=True):
            flip_rules.check(case, answer, optimal=True)
            require(is_unique(answer), f"{case['board']} has another shortest solution")
            require(case.get("par", answer["length"]) == answer["length"], "a par is wrong")
        yield Row(f"100 unique 5x5 Lights Out levels{name}", run.seconds, target=at_most(1))


MEASUREMENTS = [counting, eight_puzzle, best_moves, unique_levels]
