"""Slide in multi-tile moves, and counting boards. Times are of a whole process, on one thread."""

import random
import statistics
from collections.abc import Iterator
from functools import partial

from bench import slide_rivals
from bench.harness import Bench, Json, require
from bench.report import Row, times_better
from bench.slide_rules import check, make_case, more_cases, nodes, prove, random_cases

RIVALS = {"slidy": slide_rivals.RIVALS["slidy"]}

MULTI = ("--metric", "multi")


def in_multi(bench: Bench, cases: list[Json]) -> list[Json]:
    return [{**case, "metric": "multi"} for case in bench.some(cases)]


def run_scrambles(side: int, runs: int, count: int, seed: int) -> list[Json]:
    """Boards made by runs of any length, along rows and columns in turn."""
    draw = random.Random(seed).random
    cases = []
    for number in range(count):
        tiles = [*range(1, side * side), 0]
        blank = len(tiles) - 1
        for run in range(runs):
            stride = side if run % 2 else 1
            start = blank // stride % side
            end = (start + 1 + int(draw() * (side - 1))) % side
            for _ in range(abs(end - start)):
                cell = blank + (stride if end > start else -stride)
                tiles[blank], tiles[cell], blank = tiles[cell], 0, cell
        cases.append(make_case(f"runs-{number}", tiles, side))
    return cases


def against_slidy(bench: Bench) -> Iterator[Row]:
    """The 4x4 boards of slide-more, from an empty cache and with tables built."""
    cases = bench.some(more_cases(bench, side=4, metric="multi"))
    rival = slide_rivals.slidy(bench, cases)
    name = f"{len(cases)} multi-tile 4x4 boards"
    cold = bench.median(lambda: prove(bench, cases))
    against = f"{name}, empty cache, against slidy"
    yield Row(against, cold.seconds, rival.whole, times_better(3), our_nodes=nodes(cold))
    cache = bench.built_tables("4x4", *MULTI)
    warm = bench.median(lambda: prove(bench, cases, cache=cache))
    against = f"{name}, tables built, against slidy's search"
    yield Row(against, warm.seconds, rival.search, times_better(1), our_nodes=nodes(warm))


def rectangles(bench: Bench) -> Iterator[Row]:
    """Random boards of the other shapes that have tables, from an empty cache."""
    for rows, columns in [(3, 4), (3, 5), (2, 8)]:
        cases = in_multi(bench, random_cases(rows, columns, 10, seed=1))
        run = prove(bench, cases)
        name = f"{len(cases)} multi-tile {rows}x{columns} boards, empty cache"
        yield Row(name, run.seconds, our_nodes=nodes(run))


def shallow(bench: Bench) -> Iterator[Row]:
    """Large boards a few runs from the goal, proved without tables."""
    for side, runs in [(5, 18), (10, 14), (100, 14)]:
        cases = in_multi(bench, run_scrambles(side, runs, 10, seed=2))
        run = prove(bench, cases)
        require(all(a["length"] <= runs for a in run.answers()), "longer than its scramble")
        name = f"{len(cases)} {side}x{side} boards scrambled by {runs} runs, proved"
        yield Row(name, run.seconds, our_nodes=nodes(run))


def beyond_proof(bench: Bench) -> Iterator[Row]:
    """Mean lengths after a second on random boards; "theirs" is our own first solution."""
    for side in (5, 10):
        cases = in_multi(bench, random_cases(side, side, 5, seed=3))
        runs = (bench.solve(cases, "--time-limit", limit, "--threads", 1) for limit in (1, 0))
        short, first = (statistics.mean(check(cases, run, optimal=False)) for run in runs)
        name = f"Multi-tile {side}x{side} boards after 1 s, against the first solution"
        yield Row(name, short, first, unit="moves")


def depths(bench: Bench) -> Iterator[Row]:
    """`analyze` in both metrics, held to the published counts of up to 12 cells."""
    for metric in ("single", "multi"):
        text = bench.data_file(f"depths-{metric}.tsv").read_text(encoding="utf-8")
        published = {size: counts for size, *counts in map(str.split, text.splitlines())}
        for size in ("2x2", "2x3", "2x4", "2x5", "3x3", "3x4"):
            flags = ("--size", size, "--metric", metric, "--threads", 1, "--format", "json")
            run = bench.median(partial(bench.tilewise, "analyze", "slide", *flags))
            counts = [int(count) for count in published[size]]
            require(run.answers()[0].get("depths") == counts, f"{size} has other {metric} depths")
        yield Row(f"Counting all 3x4 boards by distance, {metric}-tile moves", run.seconds)


MEASUREMENTS = [against_slidy, rectangles, shallow, beyond_proof, depths]
