"""The timed part of the `python` suite. Runs the function that is named, and prints its result."""

import json
import statistics
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path
from time import perf_counter
from typing import Any, TypeVar

import numpy as np
from distributed import Client, LocalCluster

import tilewise
from tilewise import cluster

T = TypeVar("T")


def timed(work: Callable[[], T]) -> tuple[float, T]:
    start = perf_counter()
    result = work()
    return perf_counter() - start, result


def read_boards(file: str) -> list[list[list[int]]]:
    return [json.loads(line)["board"] for line in Path(file).read_bytes().splitlines()]


def many(file: str, form: str) -> object:
    boards = read_boards(file)
    if form == "array":
        array = np.array(boards)
        return timed(lambda: tilewise.solve_many(array, optimal=True).tolist())
    return timed(lambda: [answer.length for answer in tilewise.solve_many(boards, optimal=True)])


def labels(file: str, wanted: str) -> object:
    """The distances of an array of slide boards, perhaps with the mask of their best moves."""
    boards = np.array(read_boards(file))
    if wanted == "distances":
        return timed(lambda: tilewise.solve_many(boards, optimal=True, threads=1).tolist())
    seconds, (distances, mask) = timed(lambda: tilewise.best_moves(boards, threads=1))
    assert mask.any(axis=1).all()
    for board, distance, best in zip(boards[:100], distances, mask, strict=False):
        ((row, column),) = np.argwhere(board == 0)
        sources = [(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)]
        for (y, x), is_best in zip(sources, best, strict=True):
            after = board.copy()
            if 0 <= y < len(board) and 0 <= x < len(board[0]):
                after[row, column], after[y, x] = board[y, x], 0
            assert is_best == (tilewise.solve(after, optimal=True).length == distance - 1)
    return seconds, distances.tolist()


def overhead(board: Any, key: str, **options: Any) -> float:
    def calls() -> None:
        for _ in range(2000):
            getattr(tilewise.solve(board, **options), key)

    whole = statistics.median(timed(calls)[0] for _ in range(9)) / 2000
    reports = (tilewise.solve(board, stats=True, **options).to_dict() for _ in range(2000))
    return whole - statistics.median(float(report["stats"]["seconds"]) for report in reports)


def overheads() -> object:
    eight = [[1, 2, 3], [4, 0, 6], [7, 5, 8]]
    lights = np.array(tilewise.new("flip", seed=1))
    return {
        "3x3 slide as text": overhead("1 2 3/4 0 6/7 5 8", "moves"),
        "3x3 slide as lists": overhead(eight, "moves"),
        "5x5 flip as an array, with keywords": overhead(lights, "presses", goal="on", threads=1),
    }


def million() -> object:
    boards = np.random.default_rng(1).integers(0, 2, (1_000_000, 5, 5), np.uint8)
    seconds, lengths = timed(lambda: tilewise.solve_many(boards))
    # A quarter of all boards are solvable, and the worst takes 15 presses.
    assert abs((lengths >= 0).mean() - 0.25) < 0.005 and lengths.max() == 15
    return seconds


def against_slidingpuzzle(file: str) -> object:
    peer, boards = import_module("slidingpuzzle"), read_boards(file)
    return [
        timed(lambda: [tilewise.solve(board).length for board in boards]),
        timed(lambda: [len(peer.search(peer.from_rows(*board)).solution) for board in boards]),
    ]


def fewest_presses(cp_model: Any, board: list[list[int]]) -> int:
    model, side = cp_model.CpModel(), range(len(board))
    presses = {(row, column): model.NewBoolVar("") for row in side for column in side}
    for row, column in presses:
        cross = [
            (row + down, column + right)
            for down, right in [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)]
        ]
        near = [presses[cell] for cell in cross if cell in presses]
        model.AddBoolXOr(near if board[row][column] else [*near, True])
    model.Minimize(sum(presses.values()))
    solver = cp_model.CpSolver()
    assert solver.Solve(model) == cp_model.OPTIMAL
    return round(float(solver.ObjectiveValue()))


def against_cp_sat(side: str, count: str) -> object:
    peer = partial(fewest_presses, import_module("ortools.sat.python.cp_model"))
    made = tilewise.new("flip", size=f"{side}x{side}", count=int(count), seed=2)
    boards = np.array(made).tolist()
    return [
        timed(lambda: [tilewise.solve(board).length for board in boards]),
        timed(lambda: [peer(board) for board in boards]),
    ]


@contextmanager
def single_threaded(workers: str) -> Iterator[Client]:
    with (
        LocalCluster(
            n_workers=int(workers),
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        ) as local,
        Client(local) as client,
    ):
        yield client


def batch(file: str, output: str, workers: str) -> object:
    with single_threaded(workers) as client:
        return timed(lambda: cluster.solve_file(file, output, scheduler=client, optimal=True))[0]


def split(file: str, workers: str) -> object:
    with single_threaded(workers) as client:
        return timed(lambda: cluster.solve(Path(file), scheduler=client).to_dict())


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
