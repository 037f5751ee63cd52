"""Reading boards from images. Times are of a whole `read`, with the decoding.

`--data` is a folder of images with a `truth.jsonl`, which docs/contributing/images.md describes.
"""

import base64
import statistics
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.harness import Argument, Bench, Json, Run, require
from bench.report import Row, at_most
from bench.web import in_chromium, random_boards

RIVALS: dict[str, str] = {}

# The share of each family's boards that may be misread or missed.
ALLOWED = {"slide": 0.05, "flip": 0.1, "picture": 0.2}

Cells = list[list[int | None]]


def read(bench: Bench, image: Path, *flags: Argument) -> Run:
    return bench.tilewise("read", image, "--format", "json", *flags, statuses=(0, 2))


def cells(board: str | list[str] | Cells) -> Cells:
    """From rows of numbers, or of text with `_` for a hole."""

    def of(row: str | list[int | None]) -> list[int | None]:
        if isinstance(row, list):
            return row
        return [None if mark == "_" else int(mark) for mark in (row.split() if " " in row else row)]

    return [of(row) for row in (board.split("/") if isinstance(board, str) else board)]


def is_right(truth: Json, reading: Json) -> bool:
    family = "flip" if truth["family"] == "flip" else "slide"
    if truth["family"] == "none" or "board" not in reading or reading["puzzle"] != family:
        return False
    wanted, found = cells(truth["board"]), cells(reading["board"])
    if truth["family"] == "picture":
        # Tiles that look the same share a number, in the goal as on the board.
        goal = cells(truth["goal"])
        given = reading["goal"] if isinstance(reading["goal"], list) else goal
        rows = zip(goal, given, strict=False)
        names = {old: new for row in rows for old, new in zip(*row, strict=False)}
        return names.get(0) == 0 and found == [[names.get(tile) for tile in row] for row in wanted]
    last = truth.get("states", 2) - 1
    inverse = [[None if state is None else last - state for state in row] for row in wanted]
    return found == wanted or (found == inverse and "polarity" in truth.get("hard", ""))


def accuracy(bench: Bench) -> Iterator[Row]:
    """Labelled images, with no help but the solved picture."""
    truths, folder = bench.cases("truth.jsonl"), bench.data_file("truth.jsonl").parent
    runs, faults = [], []
    for truth in truths:
        flags = ("--picture", folder / truth["goal_file"]) if "goal_file" in truth else ()
        runs.append(read(bench, folder / truth["file"], *flags))
        [reading] = runs[-1].answers()
        if not is_right(truth, reading):
            faults.append((truth["family"], reading.get("reading")))
    families = [truth["family"] for truth in truths]
    for family, share in ALLOWED.items():
        count, wrong = families.count(family), sum(own == family for own, _ in faults)
        name = f"Of {count} {family} boards, not exactly right"
        yield Row(name, wrong, target=at_most(int(share * count)), unit="")
    found = [reading["confident"] for own, reading in faults if own == "none" and reading]
    misread = sum(reading["confident"] for own, reading in faults if own != "none" and reading)
    yield Row("Misread and confident", misread, target=at_most(1), unit="")
    yield Row(f"Of {families.count('none')} images with no board, given one", len(found), unit="")
    yield Row("Of those, confident", sum(found), target=at_most(0), unit="")
    yield Row("The median image", statistics.median(run.seconds for run in runs))
    yield Row("The slowest image", max(run.seconds for run in runs))


def phone(bench: Bench) -> Iterator[Row]:
    """The 1170x2532 PNG files that `web.screenshots` pastes. Chromium draws them."""
    for name, puzzle in [("numbered tiles", "slide"), ("lights", "flip")]:
        boards, times = random_boards(bench, puzzle, "5x5", 5), []
        for board, url in zip(boards, in_chromium(bench, "drawings", boards), strict=True):
            image = bench.new_folder() / "phone.png"
            image.write_bytes(base64.b64decode(url.partition(",")[2]))
            run = bench.median(partial(read, bench, image))
            require(run.answers()[0].get("board") == board["board"], f"{name} were misread")
            times.append(run.seconds)
        seconds = statistics.median(times)
        yield Row(f"Phone screenshot of {name}, median of 5", seconds, target=at_most(0.2))


MEASUREMENTS = [accuracy, phone]
