"""The web page and its engine in Chromium. "Theirs" is our own native program on one thread."""

import functools
import json
import statistics
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from bench.harness import Bench, Json, Skipped, require
from bench.report import Row, at_most, times_theirs

# The limits that the engine has in a browser.
NATIVE = ("--threads", "1", "--memory", "128M", "--optimal", "--stats")


@functools.cache
def build_fault(web: Path) -> str | None:
    """Builds the page once, and says why if that failed."""
    command = ["npm", "--prefix", str(web), "run", "build"]
    try:
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    except FileNotFoundError:
        return "needs npm"
    return f"the page did not build: {done.stderr[-200:]}" if done.returncode else None


def in_chromium(bench: Bench, name: str, boards: Sequence[Json] = ()) -> Any:
    web = bench.checkout / "web"
    if fault := build_fault(web):
        raise Skipped(fault)
    requests = bench.write(json.dumps(board) for board in boards)
    return json.loads(bench.run("node", web / "scripts/measure.js", name, requests).stdout)


def random_boards(bench: Bench, puzzle: str, size: str, count: int) -> list[Json]:
    flags = ("--size", size, "--count", count, "--seed", 1, "--format", "json")
    return bench.tilewise("new", puzzle, *flags).answers()


def first_load(bench: Bench) -> Iterator[Row]:
    """All that a first visit downloads, gzipped, with the files for use offline."""
    yield Row("Page: first load", in_chromium(bench, "load") / 1000, target=at_most(900), unit="KB")


def screenshots(bench: Bench) -> Iterator[Row]:
    """From pasting a 1170x2532 PNG, on a first visit, to its reading on show over the image."""
    batches = {
        "numbered tiles": random_boards(bench, "slide", "5x5", 5),
        "lights": random_boards(bench, "flip", "5x5", 5),
    }
    for name, boards in batches.items():
        readings = in_chromium(bench, "screenshots", boards)
        requests = bench.write(json.dumps(board) for board in boards)
        ids = bench.tilewise("read", requests, "--format", "id").stdout.split()
        require([reading["id"] for reading in readings] == ids, f"the page misread {name}")
        seconds = statistics.median(reading["seconds"] for reading in readings)
        yield Row(f"Page: phone screenshot of {name}, median of 5", seconds, target=at_most(0.6))
    added = in_chromium(bench, "reader", batches["lights"]) / 1000
    yield Row("Page: the image reader's download", added, target=at_most(200), unit="KB")


def flip_taps(bench: Bench) -> Iterator[Row]:
    """From a tap on a 5x5 flip board to its answer on the page."""
    times = sorted(time / 1000 for time in in_chromium(bench, "taps"))
    frame = at_most(1 / 60)
    yield Row("Page: 5x5 flip, tap to answer, median", statistics.median(times), target=frame)
    yield Row("Page: 5x5 flip, tap to answer, 95th of 100", times[94], target=frame)


def cold_proofs(bench: Bench) -> Iterator[Row]:
    """From opening the link of a random 4x4 board on a first visit to its proof."""
    boards = random_boards(bench, "slide", "4x4", 20)
    proofs = in_chromium(bench, "cold", boards)
    lengths = [answer["length"] for answer in bench.solve(boards, "--optimal").answers()]
    require([proof["length"] for proof in proofs] == lengths, "the page proved another length")
    times = [proof["seconds"] for proof in proofs]
    yield Row("Page: link to 4x4 proof, median of 20", statistics.median(times), target=at_most(1))
    yield Row("Page: link to 4x4 proof, slowest of 20", max(times))


def against_native(bench: Bench) -> Iterator[Row]:
    """The same proofs, from cold, in WebAssembly and natively on one thread."""
    batches = {
        "one random 4x4 slide board": random_boards(bench, "slide", "4x4", 1),
        "50 random 4x4 slide boards": random_boards(bench, "slide", "4x4", 50),
        "10 random 39x39 flip boards": random_boards(bench, "flip", "39x39", 10),
        "200 random 30x30 flip boards": random_boards(bench, "flip", "30x30", 200),
    }
    for name, boards in batches.items():
        runs = [in_chromium(bench, "engine", boards) for _ in range(bench.repeats)]
        native = bench.median(functools.partial(bench.solve, boards, *NATIVE))
        lengths = [answer["length"] for answer in native.answers()]
        require(all(run["lengths"] == lengths for run in runs), f"lengths differ on {name}")
        seconds = statistics.median(run["seconds"] for run in runs)
        target = times_theirs(3 if "flip" in name else 2)
        yield Row(f"WebAssembly: {name}", seconds, native.seconds, target)
        optimised = statistics.median(run["optimised"] for run in runs)
        yield Row("The same, once the browser has optimised the code", optimised, native.seconds)


def strain(bench: Bench) -> Iterator[Row]:
    """The page's whole process, in long searches on one hard board after another, then in games."""
    eighty_moves = {"board": "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"}
    large = [random_boards(bench, "slide", size, 1)[0] for size in ("5x5", "10x10", "32x32")]
    peak = in_chromium(bench, "strain", [eighty_moves, *large])
    yield Row("Page: peak memory", peak["bytes"] / 1e6, target=at_most(256), unit="MB")
    pause = peak["milliseconds"] / 1000
    yield Row("Page: longest pause, up to 32x32 (50 ms at least)", pause, target=at_most(0.1))


MEASUREMENTS = [first_load, screenshots, flip_taps, cold_proofs, against_native, strain]
RIVALS: dict[str, str] = {}
