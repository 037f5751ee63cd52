"""Reading boards. Times are of a whole `solve`, on boards that take next to no solving.

In a row about growth, "theirs" is our own time on a tenth of the input.
"""

import json
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from bench.harness import Bench, Run, require
from bench.report import Row, at_most, times_theirs

RIVALS: dict[str, str] = {}

Board = list[list[int]]

# Ten times the input may take this much longer: the larger one has left the processor's caches.
LINEAR = times_theirs(15)
FLIP_COLUMNS, FLIP_ROWS = 1000, 400
SLIDE_COLUMNS, SLIDE_ROWS = 500, 400
BATCH = 30_000


def pressed_corner(rows: int) -> Board:
    """One press under the row-column rule, which on even sides has no other solution."""
    return [[1] * FLIP_COLUMNS] + [[1] + [0] * (FLIP_COLUMNS - 1)] * (rows - 1)


def one_move(rows: int) -> Board:
    last = rows * SLIDE_COLUMNS - 1
    tiles = [*range(1, last), 0, last]
    return [tiles[start : start + SLIDE_COLUMNS] for start in range(0, last, SLIDE_COLUMNS)]


def grid(board: Board, separator: str, line_end: str = "\n") -> str:
    return "".join(separator.join(map(str, row)) + line_end for row in board)


def marks(board: Board, dark: str, lit: str) -> str:
    return grid(board, "").replace("0", dark).replace("1", lit)


def plain_image(board: Board) -> str:
    return f"P1\n{len(board[0])} {len(board)}\n{grid(board, ' ')}"


def request(board: Board, indent: int | None = None) -> str:
    return json.dumps({"board": board}, indent=indent)


FLIP_NOTATIONS: dict[str, Callable[[Board], bytes]] = {
    "digits": lambda board: grid(board, "").encode(),
    "marks": lambda board: marks(board, ".", "#").encode(),
    "emoji": lambda board: marks(board, "⬛\ufe0f", "🟨").encode(),
    "a UTF-16 spreadsheet": lambda board: grid(board, "\t", "\r\n").encode("utf-16"),
    "plain PBM": lambda board: plain_image(board).encode(),
    "JSON": lambda board: request(board).encode(),
}
SLIDE_NOTATIONS: dict[str, Callable[[Board], bytes]] = {
    "a grid": lambda board: grid(board, " ").encode(),
    "one line with slashes": lambda board: grid(board, " ", "/").encode(),
    "a nested list": lambda board: str(board).encode(),
    "indented JSON": lambda board: request(board, indent=1).encode(),
}
BATCH_ITEMS = {
    "lines": "1 2 3 4 5 6 7 0 8\n",
    "titled grids": "Another level\n##.\n#..\n...\n\n",
    "commented course files": "# a remark\n3\n1 2 3 # the top\n4 5 6\n7 0 8\n",
}


@dataclass(frozen=True)
class Sample:
    """A file, and the size of each board in it. Every board is one move from its goal."""

    content: bytes
    sizes: list[list[int]]


def solve(bench: Bench, sample: Sample, *flags: str) -> float:
    path = bench.new_folder() / "boards.txt"
    path.write_bytes(sample.content)
    arguments = ("solve", str(path), "--format", "json", "--threads", "1", *flags)
    run = bench.median(partial(bench.tilewise, *arguments))
    found = [(answer["size"], answer["length"]) for answer in run.answers()]
    require(found == [(size, 1) for size in sample.sizes], "a board was misread")
    return run.seconds


def growth(bench: Bench, name: str, samples: Iterable[Sample], *flags: str) -> Row:
    usual, large = (solve(bench, sample, *flags) for sample in samples)
    return Row(name, large, usual, LINEAR)


def written(boards: list[Board], write: Callable[[Board], bytes]) -> Iterator[Sample]:
    return (Sample(write(board), [[len(board), len(board[0])]]) for board in boards)


def large_boards(bench: Bench) -> Iterator[Row]:
    """One large board in each notation, beside one of a tenth the size."""
    boards = [pressed_corner(FLIP_ROWS * scale) for scale in (1, 10)]
    for name, write in FLIP_NOTATIONS.items():
        title = f"{FLIP_ROWS * 10 * FLIP_COLUMNS:,} lights as {name}"
        yield growth(bench, title, written(boards, write), "--rule", "row-column", "--lit", "🟨")
    boards = [one_move(SLIDE_ROWS * scale) for scale in (1, 10)]
    for name, write in SLIDE_NOTATIONS.items():
        title = f"{SLIDE_ROWS * 10 * SLIDE_COLUMNS:,} tiles as {name}"
        yield growth(bench, title, written(boards, write))


def batches(bench: Bench) -> Iterator[Row]:
    """Many small boards in text, beside a tenth as many."""
    for name, item in BATCH_ITEMS.items():
        samples = (Sample(item.encode() * n, [[3, 3]] * n) for n in (BATCH, BATCH * 10))
        yield growth(bench, f"{BATCH * 10:,} {name}", samples)


# A 5x5 board is 25 bits, row by row from the highest.
ALL_LIGHTS = (1 << 25) - 1
LAST_COLUMN = int("00001" * 5, 2)


def lights_after(presses: int) -> int:
    sideways = (presses & ~LAST_COLUMN) >> 1 ^ (presses << 1 & ~LAST_COLUMN)
    return (presses ^ sideways ^ presses >> 5 ^ presses << 5) & ALL_LIGHTS


def quiet_patterns() -> list[int]:
    """The presses that change nothing, by chasing each choice of the top row."""
    patterns = []
    for top_row in range(32):
        presses = top_row << 20
        for row in (20, 15, 10, 5):
            presses |= (lights_after(presses) >> row & 31) << (row - 5)
        if not lights_after(presses):
            patterns.append(presses)
    return patterns


def check_requests(scrambles: list[int], run: Run) -> None:
    quiet, count = quiet_patterns(), 0
    with run.output.open(encoding="utf-8") as lines:
        for count, line in enumerate(lines, start=1):
            answer, scramble = json.loads(line), scrambles[count - 1]
            presses = int(grid(answer["presses"], "", ""), 2)
            fewest = min((scramble ^ pattern).bit_count() for pattern in quiet)
            is_shortest = answer["length"] == presses.bit_count() == fewest and answer["optimal"]
            if answer["id"] != count or presses ^ scramble not in quiet or not is_shortest:
                require(False, f"request {count} has a wrong answer")
    require(count == len(scrambles), f"{count} answers to {len(scrambles)} requests")


def million_requests(bench: Bench) -> Iterator[Row]:
    """A million solvable 5x5 flip boards, from JSON Lines to JSON Lines, on all cores."""
    draw = random.Random(5).getrandbits
    scrambles = [draw(25) for _ in range(1_000_000)]

    def line(number: int, scramble: int) -> str:
        lights = f"{lights_after(scramble):025b}"
        rows = [lights[start : start + 5] for start in range(0, 25, 5)]
        return json.dumps({"id": number, "puzzle": "flip", "board": rows})

    path = bench.write(line(*case) for case in enumerate(scrambles, start=1))
    run = bench.median(partial(bench.tilewise, "solve", path, "--format", "json"))
    check_requests(scrambles, run)
    yield Row("A million 5x5 flip requests", run.seconds, target=at_most(2))
    yield Row("Their peak memory", run.megabytes, unit="MB")


MEASUREMENTS = [large_boards, batches, million_requests]
