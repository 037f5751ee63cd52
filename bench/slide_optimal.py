"""Shortest sliding solutions. Our times are always of a whole process, on one thread unless said.

In a row about threads, "theirs" is our own time on one thread.
"""

import statistics
from collections.abc import Iterator
from functools import partial

from bench import slide_rivals
from bench.harness import Bench, Json, Run
from bench.report import Row, Target, at_most, times_better
from bench.slide_rules import more_cases, nodes, prove, random_cases, scrambled_cases

RIVALS = slide_rivals.RIVALS

LARGE_MEMORY = ("--memory", "8G")


def versus(
    name: str, run: Run, seconds: float | None, their_nodes: int | None, target: Target
) -> Row:
    return Row(name, run.seconds, seconds, target, our_nodes=nodes(run), their_nodes=their_nodes)


def each_from_cold(bench: Bench, cases: list[Json]) -> list[float]:
    return [bench.median(partial(prove, bench, [case])).seconds for case in bench.some(cases)]


def small(bench: Bench) -> Iterator[Row]:
    """3x3 boards, a process each."""
    cache = bench.new_folder()
    cases = bench.some(random_cases(3, 3, 21, seed=1))
    times = [prove(bench, [case], cache=cache).seconds for case in cases]
    yield Row("A 3x3 slide board, median", statistics.median(times), target=at_most(0.005))
    yield Row("Tables that they write", len(list(cache.iterdir())), None, at_most(0), "files")


def typical_4x4(bench: Bench) -> Iterator[Row]:
    """Random 4x4 boards, each from an empty cache."""
    times = each_from_cold(bench, random_cases(4, 4, 21, seed=2))
    yield Row("A 4x4 board, empty cache, median", statistics.median(times), target=at_most(0.3))


def korf100(bench: Bench) -> Iterator[Row]:
    """Korf's 100 from an empty cache."""
    cases = bench.some(bench.cases("korf100.jsonl"))
    run = bench.median(lambda: prove(bench, cases))
    rival = slide_rivals.prototype(bench, "slide-663", cases)
    name = "Korf's 100, empty cache, against 6-6-3 build and search"
    yield versus(name, run, rival.whole, rival.nodes, times_better(3))
    yield Row("Korf's 100, peak memory", run.megabytes, None, at_most(200), "MB")


def random_4x4(bench: Bench) -> Iterator[Row]:
    """2,000 random 4x4 boards with tables built, on one thread and on two."""
    cases, cache = bench.some(random_cases(4, 4, 2000, seed=3)), bench.built_tables("4x4")
    one = bench.median(lambda: prove(bench, cases, cache=cache))
    # No lengths are published for these, so the later runs are held to those of the first.
    for case, answer in zip(cases, one.answers(), strict=True):
        case["expect"] = answer["length"]
    rival = slide_rivals.prototype(bench, "slide-78", cases)
    name = "2,000 4x4 boards, tables built"
    yield versus(f"{name}, against 7-8 search", one, rival.search, rival.nodes, times_better(1.5))
    yield Row(f"{name}, peak memory", one.megabytes, None, at_most(400), "MB")
    two = bench.median(lambda: prove(bench, cases, cache=cache, threads=2))
    yield versus(f"{name}, two threads", two, one.seconds, nodes(one), times_better(1.7))


def tables_4x4(bench: Bench) -> Iterator[Row]:
    """Building the 7-8 tables, on one thread and on two."""
    one, two = (bench.tilewise("tables", "build", "4x4", "--threads", count) for count in (1, 2))
    rival = slide_rivals.prototype(bench, "slide-78", [])
    yield Row("Building 7-8 tables", one.seconds, rival.tables, times_better(1))
    yield Row("Building 7-8 tables, two threads", two.seconds, one.seconds, times_better(1.7))


def eighty_moves(bench: Bench) -> Iterator[Row]:
    """One 80-move board on one thread and on two, with tables built and from an empty cache."""
    cases = bench.cases("eighty-moves.jsonl")[:1]
    for start, cache in [("tables built", bench.built_tables("4x4")), ("empty cache", None)]:
        one = bench.median(partial(prove, bench, cases, cache=cache))
        two = bench.median(partial(prove, bench, cases, cache=cache, threads=2))
        name = f"An 80-move board, {start}, two threads"
        yield versus(name, two, one.seconds, nodes(one), times_better(1.7))


def shallow_5x5(bench: Bench) -> Iterator[Row]:
    """5x5 boards of up to 45 moves, each from an empty cache."""
    cases = [case for case in more_cases(bench, side=5, metric="single") if case["expect"] <= 45]
    cases += scrambled_cases(side=5, moves=45, count=20, seed=4)
    slowest = max(each_from_cold(bench, cases))
    name = f"A 5x5 board of up to 45 moves, empty cache, slowest of {len(cases)}"
    yield Row(name, slowest, target=at_most(0.3))


def tables_5x5(bench: Bench) -> Iterator[Row]:
    """Building the 5x5 tables for --memory 8G on all cores, in place of any that were kept."""
    cache = bench.table_folder("5x5", *LARGE_MEMORY)
    bench.tilewise("tables", "clear", cache=cache)
    run = bench.tilewise("tables", "build", "5x5", *LARGE_MEMORY, cache=cache)
    yield Row("Building 5x5 tables for 8G, all cores", run.seconds, target=at_most(600))
    yield Row("Building them, peak memory", run.megabytes, None, at_most(8 * 2**30 / 1e6), "MB")


def korf_felner(bench: Bench) -> Iterator[Row]:
    """The first five of Korf and Felner's 5x5 boards: tables built, two threads, empty cache."""
    cases = bench.some(bench.cases("korf-felner50.jsonl")[:5])
    cache = bench.built_tables("5x5", *LARGE_MEMORY)
    rival = slide_rivals.prototype(bench, "slide-6666", cases)
    name = "Five of Korf and Felner's"
    one = prove(bench, cases, *LARGE_MEMORY, cache=cache)
    built = f"{name}, tables built"
    yield versus(
        f"{built}, against 6-6-6-6 search", one, rival.search, rival.nodes, times_better(5)
    )
    two = prove(bench, cases, *LARGE_MEMORY, cache=cache, threads=2)
    yield versus(f"{built}, two threads", two, one.seconds, nodes(one), times_better(1.8))
    cold = prove(bench, cases)
    against = "against 6-6-6-6 build and search"
    yield versus(f"{name}, empty cache, {against}", cold, rival.whole, rival.nodes, times_better(2))


MEASUREMENTS = [
    small,
    typical_4x4,
    korf100,
    random_4x4,
    tables_4x4,
    eighty_moves,
    shallow_5x5,
    tables_5x5,
    korf_felner,
]
