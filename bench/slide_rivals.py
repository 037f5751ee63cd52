"""How to run each rival for shortest sliding solutions, and how to read and check its output."""

import itertools
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

from bench.harness import Bench, Json, figure, require
from bench.slide_rules import flatten, replay

RIVALS = {
    "slide-663": "the C++ prototype slide_optimal, built for 4x4 with 6-6-3 tables",
    "slide-78": "the same, built for 4x4 with 7-8 tables",
    "slide-6666": "the same, built for 5x5 with 6-6-6-6 tables",
    "24puzzle": "a built checkout of clausecker/24puzzle; its tables are kept in its folder pdb",
    "slidy": "slidy's 4x4 multi-tile solver: boards in and moves out, a line each; "
    "`search SECONDS s` on standard error",
}


@dataclass(frozen=True)
class Figures:
    """A rival's times in seconds and its expanded nodes; all None if it was not given."""

    whole: float | None = None
    tables: float | None = None
    search: float | None = None
    nodes: int | None = None


def prototype(bench: Bench, name: str, cases: Sequence[Json]) -> Figures:
    """It prints no moves, but compares its lengths with `expect`, which every case must have."""
    if name not in bench.rivals:
        return Figures()
    # It reads by position, so the keys must come in this order and without spaces.
    boards = bench.write(
        json.dumps(
            {key: case[key] for key in ("id", "board", "goal", "expect") if key in case},
            separators=(",", ":"),
        )
        for case in cases
    )
    run = bench.run(bench.rivals[name], boards, 64 if name == "slide-6666" else 8)
    total = sum(case["expect"] for case in cases)
    require(f"sum={total} wrong=0 " in run.stdout, f"{name} finds other lengths")
    return Figures(
        whole=run.seconds,
        tables=figure(r"all tables ([\d.]+) s", run.stderr),
        search=figure(r"expanded=\d+ ([\d.]+) s", run.stdout),
        nodes=int(figure(r"expanded=(\d+)", run.stdout)),
    )


def clausecker(bench: Bench, cases: Sequence[Json]) -> Figures:
    """Its 6-6-6-6 search on blank-first boards, with its tables already on disk."""
    if "24puzzle" not in bench.rivals:
        return Figures()
    root = bench.rivals["24puzzle"]
    (root / "pdb").mkdir(exist_ok=True)
    catalogue = root / "catalogues/clausecker.cat"
    command = (root / "cmd/parsearch", "-j", "1", "-d", root / "pdb", catalogue)
    bench.run(*command, bench.write([]))
    boards = bench.write(",".join(map(str, flatten(case["board"]))) for case in cases)
    run = bench.run(*command, boards)
    lines = [line.split() for line in run.stdout.splitlines()]
    require(len(lines) == len(cases), "24puzzle leaves boards unanswered")
    for case, (_, _, _, path) in zip(cases, lines, strict=True):
        cells = [flatten(case["board"]).index(0), *map(int, path.split(","))]
        letters = {5: "U", -5: "D", 1: "L", -1: "R"}
        moves = "".join(letters.get(to - at, "?") for at, to in itertools.pairwise(cells))
        require(replay(case, moves) == case["expect"], f"24puzzle is wrong on {case['id']}")
    return Figures(whole=run.seconds, nodes=sum(int(line[2]) for line in lines))


def slidy(bench: Bench, cases: Sequence[Json]) -> Figures:
    """It knows one goal, so a case that starts from that goal is given to it backwards."""
    if "slidy" not in bench.rivals:
        return Figures()
    forward = [
        {**case, "board": case.get("goal", case["board"]), "goal": "blank-last"} for case in cases
    ]
    boards = bench.write(" ".join(map(str, flatten(case["board"]))) for case in forward)
    run = bench.run(bench.rivals["slidy"], stdin=boards)
    lines = run.stdout.splitlines()
    require(len(lines) == len(cases), "slidy leaves boards unanswered")
    for case, line in zip(forward, lines, strict=True):
        moves = "".join(way * int(tiles or 1) for way, tiles in re.findall(r"([UDLR])(\d*)", line))
        require(replay(case, moves) == case["expect"], f"slidy is wrong on {case['id']}")
    return Figures(whole=run.seconds, search=figure(r"search ([\d.]+) s", run.stderr))
