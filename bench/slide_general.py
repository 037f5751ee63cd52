"""Alike tiles and goals that leave cells open. Each board has one thread and an empty cache."""

import statistics
from collections.abc import Callable, Iterator

from bench.harness import Bench, Json
from bench.report import Row, at_most
from bench.slide_rules import prove, random_cases

RIVALS: dict[str, str] = {}

BOARDS = 21
SEED = 15


def timed(bench: Bench, name: str, cases: list[Json], target: float | None) -> Iterator[Row]:
    seconds = [prove(bench, [case]).seconds for case in bench.some(cases)]
    yield Row(
        f"{name}, median", statistics.median(seconds), None, at_most(target) if target else None
    )
    yield Row(f"The slowest of the {len(seconds)}", max(seconds))


def goal(side: int, tile: Callable[[int], int | str]) -> list[list[int | str]]:
    """The usual goal, with each number replaced."""
    rows = [range(side * row + 1, side * (row + 1) + 1) for row in range(side)]
    return [[tile(number % side**2) for number in row] for row in rows]


def alike(bench: Bench) -> Iterator[Row]:
    """Random 4x4 boards whose first tiles are alike, as the sky of a picture is."""
    for count, target in [(3, 1), (5, 1), (8, None)]:
        tile = {number: min(number, 1) if number <= count else number for number in range(16)}
        cases = [
            {
                **case,
                "board": [[tile[number] for number in row] for row in case["board"]],
                "goal": goal(4, tile.__getitem__),
            }
            for case in random_cases(4, 4, BOARDS, SEED)
        ]
        yield from timed(bench, f"A 4x4 board with {count} alike tiles", cases, target)


def partial(bench: Bench) -> Iterator[Row]:
    """The fringe of random 4x4 boards, and the first row of 5x5 ones."""
    goals = [("fringe", 4, (1, 2, 3, 4, 5, 9, 13)), ("first row", 5, (1, 2, 3, 4, 5))]
    for name, side, placed in goals:
        tile: dict[int, int | str] = {n: n if n in placed else "?" for n in range(side**2)}
        rows = goal(side, tile.__getitem__)
        cases = [{**case, "goal": rows} for case in random_cases(side, side, BOARDS, SEED)]
        yield from timed(bench, f"The {name} of a {side}x{side} board", cases, 2)


MEASUREMENTS = [alike, partial]
