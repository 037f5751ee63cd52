"""What every suite is given: the programs, the data, scratch space, and a way to time a process."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Argument = str | int | Path

LAUNCHER = Path(__file__).with_name("launch.py")


class Wrong(Exception):
    """A program failed, or gave an answer that does not hold."""


class Skipped(Exception):
    """A measurement lacks its data."""


def require(holds: bool, fault: str) -> None:
    if not holds:
        raise Wrong(fault)


def figure(pattern: str, text: str) -> float:
    """The number that the pattern's group finds in a program's output."""
    found = re.search(pattern, text)
    if not found:
        raise Wrong(f"no match for {pattern!r} in {text[-200:]!r}")
    return float(found[1])


@dataclass(frozen=True)
class Run:
    """One whole process, from its start to its exit."""

    seconds: float
    peak_bytes: int
    output: Path
    stderr: str

    @property
    def megabytes(self) -> float:
        return self.peak_bytes / 1e6

    @property
    def stdout(self) -> str:
        return self.output.read_text(encoding="utf-8")

    def answers(self) -> list[Json]:
        return [json.loads(line) for line in self.stdout.splitlines()]


@dataclass
class Bench:
    """The setting of one benchmark run."""

    checkout: Path
    binary: Path
    data: Path | None
    rivals: Mapping[str, Path]
    scratch: Path
    tables: Path
    repeats: int
    count: int | None = None
    _built: set[Path] = field(default_factory=set)

    def data_file(self, name: str) -> Path:
        if self.data is None or not (self.data / name).exists():
            raise Skipped(f"needs {name} in --data")
        return self.data / name

    def cases(self, name: str) -> list[Json]:
        """The requests of a data file, each with its shortest length as `expect` if known."""
        lines = self.data_file(name).read_text(encoding="utf-8").splitlines()
        return [json.loads(line) for line in lines if line.strip()]

    def some(self, cases: list[Json]) -> list[Json]:
        """As many of a measurement's boards as `--count` allows."""
        return cases[: self.count]

    def new_folder(self) -> Path:
        """An empty folder that lasts until the measurement ends."""
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def write(self, lines: Iterable[str], name: str = "input.jsonl") -> Path:
        path = self.new_folder() / name
        with path.open("w", encoding="utf-8") as file:
            file.writelines(line + "\n" for line in lines)
        return path

    def run(
        self,
        *command: Argument,
        stdin: Path | None = None,
        env: Mapping[str, str] | None = None,
        statuses: Collection[int] = (0,),
    ) -> Run:
        """Times a command. Its output goes to a file, so that no reader competes with it."""
        folder = self.new_folder()
        output, figures = folder / "output", folder / "figures"
        words = [str(word) for word in command]
        with output.open("wb") as sink, (stdin or Path(os.devnull)).open("rb") as source:
            done = subprocess.run(
                [sys.executable, "-I", "-S", LAUNCHER, figures, *words],
                stdin=source,
                stdout=sink,
                stderr=subprocess.PIPE,
                env={**os.environ, **(env or {})},
                check=False,
            )
        stderr = done.stderr.decode(errors="replace")
        last_words = stderr.strip()[-300:]
        require(done.returncode == 0, f"{words[0]} did not start: {last_words}")
        status, seconds, peak_bytes = figures.read_text(encoding="ascii").split()
        require(int(status) in statuses, f"{' '.join(words)} exited with {status}: {last_words}")
        return Run(float(seconds), int(peak_bytes), output, stderr)

    def tilewise(
        self, *arguments: Argument, cache: Path | None = None, statuses: Collection[int] = (0,)
    ) -> Run:
        """Times our program, from an empty cache unless one is given."""
        env = {"TILEWISE_CACHE": str(cache or self.new_folder())}
        return self.run(self.binary, *arguments, env=env, statuses=statuses)

    def solve(
        self,
        cases: Sequence[Json],
        *flags: Argument,
        cache: Path | None = None,
        statuses: Collection[int] = (0,),
    ) -> Run:
        """Times one `solve` of all the cases. The caller checks the answers."""
        requests = self.write(
            json.dumps({key: value for key, value in case.items() if key != "expect"})
            for case in cases
        )
        arguments = ("solve", requests, "--format", "json", *flags)
        return self.tilewise(*arguments, cache=cache, statuses=statuses)

    def built_tables(self, size: str, *flags: str) -> Path:
        """A cache that holds what `tables build SIZE FLAGS` makes, and no other request's."""
        folder = self.table_folder(size, *flags)
        if folder not in self._built:
            self.tilewise("tables", "build", size, *flags, cache=folder)
            self._built.add(folder)
        return folder

    def table_folder(self, size: str, *flags: str) -> Path:
        return self.tables / "-".join(word.lstrip("-") for word in (size, *flags))

    def median(self, attempt: Callable[[], Run]) -> Run:
        """Of `--repeats` attempts, the one with the median time."""
        runs = sorted((attempt() for _ in range(self.repeats)), key=lambda run: run.seconds)
        return runs[len(runs) // 2]
