"""Seeded flip boards, and a replay of answers that shares no code with the solver."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from bench.harness import Json, require

Lines = list[list[int]]


def cross_effect(presses: Sequence[int], columns: int) -> Iterator[int]:
    """What presses do to a plain two-state board. Each row is one number, a bit a cell."""
    mask, padded = (1 << columns) - 1, [0, *presses, 0]
    for above, row, below in zip(padded, presses, padded[2:], strict=False):
        yield (above ^ row ^ row << 1 ^ row >> 1 ^ below) & mask


def random_rows(rows: int, columns: int, seed: int) -> list[int]:
    """A solvable plain board."""
    dice = random.Random(seed)
    return list(cross_effect([dice.getrandbits(columns) for _ in range(rows)], columns))


def write_image(path: Path, rows: Sequence[int], columns: int) -> Path:
    padding = -columns % 8
    with path.open("wb") as file:
        file.write(f"P4\n{columns} {len(rows)}\n".encode())
        file.writelines((row << padding).to_bytes((columns + padding) // 8, "big") for row in rows)
    return path


def check_image(path: Path, board: Sequence[int], columns: int) -> None:
    """Requires the image's presses to clear a plain board."""
    padding = -columns % 8
    with path.open("rb") as file:
        header = file.readline() + file.readline()
        require(header == f"P4\n{columns} {len(board)}\n".encode(), "the image has another size")
        lines = (file.read((columns + padding) // 8) for _ in board)
        presses = [int.from_bytes(line, "big") >> padding for line in lines]
    require(list(cross_effect(presses, columns)) == list(board), "the image is no solution")


def effect(case: Json, presses: Lines) -> list[str]:
    """The board that the presses clear, under the case's cross, wrapping, states and holes."""
    board, states, wrap = case["board"], case.get("states", 2), case.get("wrap", False)
    rows, columns = len(board), len(board[0])
    require([len(row) for row in presses] == [columns] * rows, "the presses have another size")

    def at(row: int, column: int) -> int:
        inside = wrap or (0 <= row < rows and 0 <= column < columns)
        return presses[row % rows][column % columns] if inside else 0

    def mark(row: int, column: int) -> str:
        if board[row][column] == "_":
            require(presses[row][column] == 0, "a hole is pressed")
            return "_"
        around = at(row - 1, column) + at(row + 1, column) + at(row, column - 1)
        return str(-(around + at(row, column + 1) + presses[row][column]) % states)

    return ["".join(mark(row, column) for column in range(columns)) for row in range(rows)]


def random_case(
    side: int, seed: int, states: int = 2, wrap: bool = False, holes: float = 0
) -> Json:
    """A solvable square under the cross, with that share of holes."""
    dice = random.Random(seed)
    shape = [["_" if dice.random() < holes else "0" for _ in range(side)] for _ in range(side)]
    presses = [[0 if mark == "_" else dice.randrange(states) for mark in row] for row in shape]
    case = {"puzzle": "flip", "board": shape, "states": states, "wrap": wrap}
    return {**case, "board": effect(case, presses)}


def check(case: Json, answer: Json, optimal: bool) -> None:
    require(answer["status"] == "solved", f"the status is {answer['status']}")
    require(effect(case, answer["presses"]) == case["board"], "the presses are no solution")
    require(sum(map(sum, answer["presses"])) == answer["length"], "the length is miscounted")
    require(answer["optimal"] or not optimal, "the minimum is not proved")
    require(answer["length"] == case.get("expect", answer["length"]), "the minima differ")
