"""The terminal game on a pseudo-terminal: how soon it answers, and what it costs when idle."""

import contextlib
import fcntl
import json
import os
import pty
import select
import statistics
import struct
import subprocess
import termios
import time
from collections.abc import Iterator
from pathlib import Path

from bench.harness import Bench, Skipped, require
from bench.report import Row, at_most

RIVALS: dict[str, str] = {}

# Every frame ends by hiding the cursor.
FRAME_END = b"\x1b[?25l"
LINES, COLUMNS = 70, 200
KEYS = 60
IDLE_SECONDS = 5


class Terminal:
    """The outer side of the pseudo-terminal on which a game runs."""

    def __init__(self, descriptor: int, process: int) -> None:
        self.descriptor = descriptor
        self.process = process

    def read(self, seconds: float) -> bytes:
        ready, _, _ = select.select([self.descriptor], [], [], seconds)
        return os.read(self.descriptor, 1 << 16) if ready else b""

    def rest(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            self.read(left)

    def frame(self, keys: bytes) -> float:
        """The seconds from sending keys to the last byte of the next frame."""
        start, output = time.perf_counter(), b""
        os.write(self.descriptor, keys)
        while not output.endswith(FRAME_END):
            more = self.read(10)
            require(bool(more), "no frame came")
            output += more
        return time.perf_counter() - start

    def processor_seconds(self) -> float:
        threads = Path(f"/proc/{self.process}/task").glob("*/schedstat")
        nanoseconds = [int(path.read_text(encoding="ascii").split()[0]) for path in threads]
        if not nanoseconds:
            raise Skipped("needs Linux's /proc")
        return sum(nanoseconds) / 1e9


@contextlib.contextmanager
def playing(bench: Bench, folder: Path, family: str) -> Iterator[Terminal]:
    outside, inside = pty.openpty()
    fcntl.ioctl(inside, termios.TIOCSWINSZ, struct.pack("4H", LINES, COLUMNS, 0, 0))
    places = {"TILEWISE_DATA": str(folder), "TILEWISE_CACHE": str(bench.new_folder())}
    game = subprocess.Popen(
        [bench.binary, "play", family, "--size", "20x20", "--seed", "1"],
        stdin=inside,
        stdout=inside,
        env={"TERM": "xterm-256color", "COLORTERM": "truecolor", **places},
        start_new_session=True,
    )
    try:
        terminal = Terminal(outside, game.pid)
        terminal.frame(b"")
        terminal.rest(1)
        yield terminal
    finally:
        game.kill()
        game.wait()
        os.close(outside)
        os.close(inside)


def response(bench: Bench) -> Iterator[Row]:
    """From a key to its whole frame on a 20x20 board, with the guide on and the game saved."""
    for family in ["slide", "flip"]:
        folder = bench.new_folder()
        with playing(bench, folder, family) as terminal:
            terminal.frame(b"g")
            times = []
            for _ in range(KEYS):
                # Long enough for the tiles to stop gliding.
                terminal.rest(0.15)
                times.append(terminal.frame(b" "))
            terminal.rest(0.15)
        (save,) = folder.glob("games/*.json")
        moves = json.loads(save.read_text(encoding="utf-8"))["moves"]
        require(len(moves) == KEYS, f"{KEYS} keys made {len(moves)} moves")
        name = f"`play`: key to frame, 20x20 {family}"
        yield Row(f"{name}, median", statistics.median(times), target=at_most(0.016))
        yield Row(f"{name}, slowest of {KEYS}", max(times), target=at_most(0.016))


def idle(bench: Bench) -> Iterator[Row]:
    """The processor time of a 20x20 game that is left alone, once par has been sought."""
    with playing(bench, bench.new_folder(), "slide") as terminal:
        terminal.rest(4)
        for keys, clock, limit in [(b"u", "stopped", 0.0), (b"hkl", "running", 0.01)]:
            terminal.frame(keys)
            terminal.rest(0.5)
            before = terminal.processor_seconds()
            terminal.rest(IDLE_SECONDS)
            spent = terminal.processor_seconds() - before
            name = f"`play`: processor time in {IDLE_SECONDS} idle seconds, clock {clock}"
            yield Row(name, spent, target=at_most(limit))


MEASUREMENTS = [response, idle]
