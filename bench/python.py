"""The Python package, and its clusters. The checkout is built with the given venv.

Times are of the calls, without the interpreter's start. In a row about workers, "theirs" is our own
time with one worker.
"""

import json
import os
import statistics
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from subprocess import run
from typing import Any

from bench.harness import Argument, Bench, Json, Skipped, require
from bench.report import Row, at_most, times_better, times_theirs
from bench.slide_rules import check, random_cases, replay

RIVALS = {"venv": "a virtual environment with maturin, numpy, distributed, ortools, slidingpuzzle"}


JOBS = Path(__file__).with_name("_python_jobs.py")


@cache
def install(python: Path, checkout: Path) -> Path:
    """Builds the package into a folder of its own, so that two checkouts can share a venv."""
    folder = checkout / "target" / "bench-python"
    flags = ["--quiet", "--no-build-isolation", "--no-deps", "--upgrade", f"--target={folder}"]
    env = {**os.environ, "PATH": f"{python.parent}{os.pathsep}{os.environ['PATH']}"}
    done = run([python, "-m", "pip", "install", *flags, checkout], env=env, check=False)
    require(done.returncode == 0, "the package did not install")
    return folder


def job(bench: Bench, name: str, *arguments: Argument, tables: Path | None = None) -> Any:
    """What a function of `_python_jobs` returns, in a process of its own."""
    if "venv" not in bench.rivals:
        raise Skipped("needs --rival venv=DIR")
    python = bench.rivals["venv"] / "bin" / "python"
    env = {
        "TILEWISE_CACHE": str(tables or bench.new_folder()),
        "PYTHONPATH": str(install(python, bench.checkout)),
    }
    return json.loads(bench.run(python, "-P", JOBS, name, *arguments, env=env).stdout)


def write(bench: Bench, cases: Sequence[Json]) -> Path:
    requests = ({key: case[key] for key in case if key != "expect"} for case in cases)
    return bench.write(map(json.dumps, requests))


def solve_many(bench: Bench) -> Iterator[Row]:
    """2,000 random 4x4 boards with tables built, against the command line."""
    cases, tables = random_cases(4, 4, 2000, seed=3), bench.built_tables("4x4")
    command = bench.median(lambda: bench.solve(cases, "--optimal", cache=tables))
    lengths, file = check(cases, command, optimal=True), write(bench, cases)
    for form in ["lists", "array"]:
        runs = [job(bench, "many", file, form, tables=tables) for _ in range(bench.repeats)]
        require(all(found == lengths for _, found in runs), f"{form}: other lengths")
        seconds = statistics.median(seconds for seconds, _ in runs)
        name = f"solve_many, 2,000 4x4 boards as {form}, against the command"
        yield Row(name, seconds, command.seconds, times_theirs(1.2))


def one_call(bench: Bench) -> Iterator[Row]:
    """What a call costs beyond the solve, with the solution read from the result."""
    for name, seconds in job(bench, "overheads").items():
        yield Row(f"One call beyond the solve, {name}", seconds * 1e6, None, at_most(20), "µs")
    yield Row("An array of a million 5x5 flip boards", job(bench, "million"))


def peers(bench: Bench) -> Iterator[Row]:
    """One call a board, against PyPI's slidingpuzzle and OR-tools' CP-SAT."""
    file = write(bench, random_cases(3, 3, 20, seed=8))
    contests: list[tuple[str, list[Argument]]] = [
        ("20 3x3 slide boards, against slidingpuzzle's A*", ["against_slidingpuzzle", file]),
        ("20 5x5 flip boards, against CP-SAT", ["against_cp_sat", 5, 20]),
    ]
    for name, (function, *arguments) in contests:
        (ours, our_lengths), (theirs, their_lengths) = job(bench, str(function), *arguments)
        pairs = list(zip(our_lengths, their_lengths, strict=True))
        require(all(our <= their for our, their in pairs), f"{name}: theirs is shorter")
        longer = sum(our < their for our, their in pairs)
        yield Row(name + (f" (longer on {longer})" if longer else ""), ours, theirs)


def cluster_batch(bench: Bench) -> Iterator[Row]:
    """A file of 4x4 boards with tables built, on two worker processes and on one."""
    cases, tables = random_cases(4, 4, 20_000, seed=9), bench.built_tables("4x4")
    lengths = check(cases, bench.solve(cases, "--optimal", cache=tables), optimal=True)
    file, seconds = write(bench, cases), {}
    for workers in [1, 2]:
        output = bench.new_folder() / "answers.jsonl"
        seconds[workers] = job(bench, "batch", file, output, workers, tables=tables)
        answers = map(json.loads, output.read_text(encoding="utf-8").splitlines())
        found = [replay(case, answer["moves"]) for case, answer in zip(cases, answers, strict=True)]
        require(found == lengths, f"{workers} workers: other lengths")
    yield Row("20,000 4x4 boards, two dask workers", seconds[2], seconds[1], times_better(1.7))


def cluster_split(bench: Bench) -> Iterator[Row]:
    """One board of Korf and Felner with tables built, split between two worker processes."""
    case = bench.cases("korf-felner50.jsonl")[6]
    tables = bench.built_tables("5x5", "--goal", "blank-first")
    alone = bench.solve([case], "--optimal", "--threads", 1, cache=tables)
    check([case], alone, optimal=True)
    seconds = {}
    for workers in [1, 2]:
        seconds[workers], answer = job(bench, "split", write(bench, [case]), workers, tables=tables)
        proved = answer["optimal"] and replay(case, answer["moves"]) == case["expect"]
        require(proved, f"{workers} workers: not the shortest")
    name = f"5x5 board {case['id']} split"
    yield Row(f"{name}, two dask workers", seconds[2], seconds[1])
    yield Row(
        f"{name}, one dask worker, against one thread of the command", seconds[1], alone.seconds
    )


MEASUREMENTS = [solve_many, one_call, peers, cluster_batch, cluster_split]
