"""A file of boards, solved in parts that survive any crash.

A part's answers are saved under a name that holds its number and a hash of its boards and limits,
and appear there whole or not at all. So a saved part is right for whoever computes the same name,
and no other record is needed. The output is the parts of this run, joined in order.
"""

from __future__ import annotations

import hashlib
import json
import os
import uuid
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from tilewise import _engine
from tilewise._errors import Error
from tilewise._inputs import Options, settings
from tilewise.cluster._workers import connect, effort_of, on_worker, run_tasks

if TYPE_CHECKING:
    from distributed import Client

# Part of every hash: raise it if saved parts must no longer be believed.
PARTS_VERSION = 2
UNFINISHED = ".unfinished"


@dataclass(frozen=True, kw_only=True)
class Summary:
    """How many boards a file had, and what became of them."""

    boards: int
    resumed: int
    """Those whose answers an earlier run had saved."""
    optimal: int
    unproved: int
    """Those with a solution that is not proved shortest."""
    unsolvable: int
    invalid: int
    unknown: int


@dataclass(frozen=True)
class Part:
    path: Path
    boards: int

    def is_saved(self) -> bool:
        return len(saved_answers(self.path)) == self.boards


def solve_file(
    boards: str | os.PathLike[str],
    answers: str | os.PathLike[str],
    *,
    scheduler: str | Client | None = None,
    workers: int | None = None,
    part_size: int | None = None,
    progress: Callable[[int], None] | None = None,
    **options: Unpack[Options],
) -> Summary:
    """Writes the answer to each board of the file `boards` to the file `answers`, as JSON Lines.

    The answers are those of `tilewise solve --format json`, in the same order; a bad line gets one
    too. Finished parts are kept in a folder named `answers` plus ".parts", so the same call resumes
    after any crash. Only this machine needs the files.

    `workers` is the number of processes of the local cluster. `part_size` is the number of boards
    in a part; by default it follows from their sizes. `progress` is given the number of boards
    answered so far.

    Raises FileExistsError rather than replace a file that no such run wrote.
    """
    source, output = Path(boards), Path(answers)
    if part_size is not None and part_size < 1:
        raise Error("part_size is a number from 1 up")
    effort = effort_of(options, "time_limit", "optimal", "stats", "memory")
    reader = _engine.Parts(source, part_size, settings(options))
    folder = prepare_folder(source, output)
    parts: list[Part] = []
    resumed = solved = 0
    numbered = defaultdict(list)
    for path in folder.glob("*-*.jsonl"):
        numbered[path.name.partition("-")[0]].append(path)

    def unsaved() -> Iterator[tuple[Part, tuple[Any, ...]]]:
        nonlocal resumed
        for number, (content, count) in enumerate(reader):
            part = Part(folder / f"{number:08}-{digest(content, source, effort)}.jsonl", count)
            parts.append(part)
            if not part.path.exists():
                for old in numbered[f"{number:08}"]:
                    if lines := from_first_release(old, content, source, effort):
                        write_atomically(part.path, lines, folder)
            if part.is_saved():
                resumed += count
            else:
                yield part, (content, source.name, effort)

    tasks = unsaved()
    if first := next(tasks, None):
        with ExitStack() as stack:
            client = stack.enter_context(connect(scheduler, workers))
            results = run_tasks(client, solve_part, chain([first], tasks))
            for part, lines in stack.enter_context(closing(results)):
                write_atomically(part.path, [lines], folder)
                solved += part.boards
                if progress:
                    progress(resumed + solved)
    return join(parts, output, folder, resumed)


def solve_part(content: bytes, file: str, effort: Mapping[str, Any]) -> bytes:
    return _engine.solve_part(content, file, *on_worker(effort))


def prepare_folder(source: Path, output: Path) -> Path:
    if source.is_dir() or output.is_dir():
        raise IsADirectoryError(f"{source if source.is_dir() else output} is a folder, not a file")
    folder = output.with_name(output.name + ".parts")
    if output.exists() and (output.samefile(source) or not folder.is_dir()):
        raise FileExistsError(f"{output} exists already: remove it, or name another file")
    folder.mkdir(exist_ok=True)
    return folder


def saved_answers(path: Path) -> list[Any]:
    try:
        return [json.loads(line) for line in path.read_bytes().splitlines()]
    except (FileNotFoundError, ValueError):
        return []


def from_first_release(
    old: Path, content: bytes, source: Path, effort: Mapping[str, Any]
) -> list[bytes] | None:
    """The answers in `old`, if version 1 saved them for this part.

    Its hash covered the words of each error. Those have changed since, so it gets the saved ones.
    """
    entries, answers, hashed = json.loads(content), saved_answers(old), []
    # That version wrote no `solution`, which `moves_as` asks for.
    if len(entries) != len(answers) or any(entry["moves_as"] for entry in entries):
        return None
    lines = old.read_bytes().splitlines(keepends=True)
    for index, (entry, answer) in enumerate(zip(entries, answers, strict=True)):
        request = entry["request"]
        if "Err" in request:
            lines[index], request = request["Err"].encode(), {"Err": answer.get("error")}
        is_flip = answer["puzzle"] == "flip" if "puzzle" in answer else None
        keys = {key: entry[key] for key in ("line", "id", "title")}
        hashed.append({**keys, "is_flip": is_flip, "request": request})
    content = json.dumps(hashed, ensure_ascii=False, separators=(",", ":")).encode()
    return lines if old.stem.endswith(digest(content, source, effort, version=1)) else None


def digest(
    content: bytes, source: Path, effort: Mapping[str, Any], version: int = PARTS_VERSION
) -> str:
    """Covers all that shapes the answers; more memory or other machines only change the speed."""
    limit = effort.get("time_limit")
    limits = [limit if limit is None else float(limit), effort.get("optimal"), effort.get("stats")]
    header = json.dumps([version, source.name, limits[0], *map(bool, limits[1:])])
    return hashlib.sha256(header.encode() + content).hexdigest()[:24]


def write_atomically(path: Path, pieces: Iterable[bytes], folder: Path) -> None:
    draft = folder / f"{uuid.uuid4().hex}{UNFINISHED}"
    try:
        with draft.open("xb") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def join(parts: Iterable[Part], output: Path, folder: Path, resumed: int) -> Summary:
    kinds: Counter[str] = Counter()

    def lines() -> Iterator[bytes]:
        for line in chain.from_iterable(part.path.read_bytes().splitlines() for part in parts):
            answer = json.loads(line)
            proof = "optimal" if answer.get("optimal") else "unproved"
            kinds[proof if answer["status"] == "solved" else answer["status"]] += 1
            yield line + b"\n"

    write_atomically(output, lines(), folder)
    for left_by_a_crash in folder.glob(f"*{UNFINISHED}"):
        left_by_a_crash.unlink(missing_ok=True)
    names = ("optimal", "unproved", "unsolvable", "invalid", "unknown")
    return Summary(boards=kinds.total(), resumed=resumed, **{name: kinds[name] for name in names})
