"""The rules of Slide, sharing no code with the product: boards, replay, and checked runs."""

import itertools
import random
from collections.abc import Sequence
from pathlib import Path

from bench.harness import Argument, Bench, Json, Run, require

# The way the blank goes, for each way that a tile goes.
BLANK_STEPS = {"U": (1, 0), "D": (-1, 0), "L": (0, 1), "R": (0, -1)}


def flatten(rows: Sequence[Sequence[int]]) -> list[int]:
    return [tile for row in rows for tile in row]


def goal_tiles(case: Json) -> list[int]:
    goal, cells = case.get("goal", "blank-last"), len(flatten(case["board"]))
    if isinstance(goal, list):
        return flatten(goal)
    return {"blank-last": [*range(1, cells), 0], "blank-first": [*range(cells)]}[goal]


def manhattan(case: Json) -> int:
    columns = len(case["board"][0])
    homes = {tile: cell for cell, tile in enumerate(goal_tiles(case))}
    return sum(
        abs(cell // columns - homes[tile] // columns) + abs(cell % columns - homes[tile] % columns)
        for cell, tile in enumerate(flatten(case["board"]))
        if tile
    )


def random_cases(rows: int, columns: int, count: int, seed: int) -> list[Json]:
    """Boards drawn uniformly from the solvable ones, the same in every Python release."""
    draw = random.Random(seed).random
    cases = []
    for number in range(count):
        tiles, swaps = [*range(1, rows * columns), 0], 0
        for cell in range(len(tiles) - 1, 0, -1):
            other = int(draw() * (cell + 1))
            tiles[cell], tiles[other] = tiles[other], tiles[cell]
            swaps += cell != other
        row, column = divmod(tiles.index(0), columns)
        if (swaps + (rows - 1 - row) + (columns - 1 - column)) % 2:
            first, second = tiles.index(1), tiles.index(2)
            tiles[first], tiles[second] = 2, 1
        cases.append(make_case(f"random-{number}", tiles, columns))
    return cases


def scrambled_cases(side: int, moves: int, count: int, seed: int) -> list[Json]:
    """Boards made by a walk that never steps straight back."""
    draw = random.Random(seed).random

    def distance(cell: int, other: int) -> int:
        return abs(cell // side - other // side) + abs(cell % side - other % side)

    cases = []
    for number in range(count):
        tiles = [*range(1, side * side), 0]
        blank = previous = len(tiles) - 1
        for _ in range(moves):
            near = [c for c in range(len(tiles)) if distance(c, blank) == 1 and c != previous]
            cell = near[int(draw() * len(near))]
            tiles[blank], tiles[cell], previous, blank = tiles[cell], 0, blank, cell
        cases.append(make_case(f"scrambled-{number}", tiles, side))
    return cases


def more_cases(bench: Bench, side: int, metric: str) -> list[Json]:
    """The square boards of slide-more whose shortest length is known."""
    return [
        case
        for case in bench.cases("slide-more.jsonl")
        if len(case["board"]) == len(case["board"][0]) == side
        and case.get("metric", "single") == metric
        and case["expect"] is not None
    ]


def make_case(name: str, tiles: list[int], columns: int) -> Json:
    board = [tiles[start : start + columns] for start in range(0, len(tiles), columns)]
    return {"id": name, "puzzle": "slide", "board": board}


def replay(case: Json, moves: str) -> int:
    """The length, in the case's metric, of moves that must be legal and reach the goal."""
    rows, columns = len(case["board"]), len(case["board"][0])
    tiles = flatten(case["board"])
    goal: Sequence[object] = goal_tiles(case)
    blank = tiles.index(0)
    row, column = divmod(blank, columns)
    require(set(moves) <= set(BLANK_STEPS), f"{case['id']}: unknown letters among the moves")
    for move in moves:
        down, right = BLANK_STEPS[move]
        row, column = row + down, column + right
        if not (0 <= row < rows and 0 <= column < columns):
            require(False, f"{case['id']}: a move leaves the board")
        cell = row * columns + column
        tiles[blank], tiles[cell], blank = tiles[cell], 0, cell
    is_solved = all(wanted in (tile, "?") for tile, wanted in zip(tiles, goal, strict=True))
    require(is_solved, f"{case['id']}: the moves do not reach the goal")
    if case.get("metric") == "multi":
        return sum(1 for _ in itertools.groupby(moves))
    return len(moves)


def check(cases: Sequence[Json], run: Run, *, optimal: bool) -> list[int]:
    """Replays every answer of a run, holds it to `expect`, and returns the lengths."""
    answers = run.answers()
    require(len(answers) == len(cases), f"{len(answers)} answers to {len(cases)} boards")
    for case, answer in zip(cases, answers, strict=True):
        name = case["id"]
        require(answer.get("id") == name, f"{name}: the answers are out of order")
        require(answer["status"] == "solved", f"{name}: {answer['status']}")
        length, bound = replay(case, answer["moves"]), answer["lower_bound"]
        shortest = case.get("expect", length)
        require(answer["length"] == length, f"{name}: {length} moves, called {answer['length']}")
        require(bound <= shortest <= length, f"{name}: {bound} to {length} misses {shortest}")
        require(answer["optimal"] == (bound == length), f"{name}: `optimal` belies the bounds")
        require(answer["optimal"] or not optimal, f"{name}: not proved shortest")
    return [answer["length"] for answer in answers]


def prove(
    bench: Bench,
    cases: Sequence[Json],
    *flags: Argument,
    cache: Path | None = None,
    threads: int = 1,
) -> Run:
    """A checked run under `--optimal`."""
    run = bench.solve(cases, "--optimal", "--stats", "--threads", threads, *flags, cache=cache)
    check(cases, run, optimal=True)
    return run


def nodes(run: Run) -> int:
    """The nodes searched over a run that had `--stats`."""
    return sum(answer["stats"]["nodes"] for answer in run.answers())
