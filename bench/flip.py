"""Flip: huge boards, proved minima, and other wirings. On one thread unless said.

"Solver" times leave out starting, reading and writing, on both sides. Ours include the replay.
"""

import json
import os
import random
import statistics
from collections.abc import Iterator
from functools import partial, reduce
from operator import xor

from bench.flip_rules import check, check_image, random_case, random_rows, write_image
from bench.harness import Argument, Bench, Json, Run, figure, require
from bench.report import Row, at_most, times_better, times_theirs

RIVALS = {
    "flip-huge": "the C++ prototype flip_huge",
    "flip-fewest": "the C++ prototype flip_fewest",
    "m4ri": "M4RI's mzd_solve_left on a PBM with a row for each button and a last for the board: "
    "prints the presses as digits, then `solve SECONDS s`",
}

FIRST = ("--time-limit", 0, "--threads", 1)


def solver_seconds(run: Run) -> float:
    """Reads only the end of the output, which may be huge."""
    with run.output.open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - 200))
        return figure(r'"seconds":([\d.e-]+)', file.read().decode())


def image_to_image(bench: Bench, rows: int, columns: int) -> tuple[Run, Run]:
    """Our run on a random board, and that of `cp` on the same file."""
    board = random_rows(rows, columns, seed=1)
    image = write_image(bench.scratch / "board.pbm", board, columns)
    ours = bench.median(lambda: bench.tilewise("solve", image, "--format", "pbm", *FIRST))
    check_image(ours.output, board, columns)
    return ours, bench.median(lambda: bench.run("cp", image, bench.new_folder()))


def huge_rival(bench: Bench, method: str) -> float | None:
    if "flip-huge" not in bench.rivals:
        return None
    # It checks its own answer, and reports the best of its runs.
    run = bench.run(bench.rivals["flip-huge"], method, 10_000, bench.repeats)
    return figure(r"cpu=([\d.]+) ms.*verified", run.stdout) / 1000


def huge(bench: Bench) -> Iterator[Row]:
    """Plain boards of side 10,000 and 30,000, from image to image."""
    name = "10,000x10,000 flip"
    ours, copy = image_to_image(bench, 10_000, 10_000)
    yield Row(f"{name}, PBM to PBM, against cp", ours.seconds, copy.seconds, times_theirs(8))
    yield Row(f"{name}, peak memory", ours.megabytes, None, at_most(80), "MB")

    times = []
    for _ in range(bench.repeats):
        image = bench.scratch / "board.pbm"
        run = bench.tilewise("solve", image, "--format", "json", "--stats", *FIRST)
        times.append(solver_seconds(run))
        run.output.unlink()
    for method, rival, factor in [("poly", "polynomials", 1), ("chase", "chasing and M4RI", 50)]:
        theirs = huge_rival(bench, method)
        yield Row(f"{name}, solver, against {rival}", min(times), theirs, times_better(factor))

    larger, _ = image_to_image(bench, 30_000, 30_000)
    name = "30,000x30,000 flip, PBM to PBM, against a ninth of the cells"
    yield Row(name, larger.seconds, ours.seconds, times_theirs(9))


def long(bench: Bench) -> Iterator[Row]:
    """A million rows of five columns, beside its transpose."""
    tall, _ = image_to_image(bench, 1_000_000, 5)
    wide, _ = image_to_image(bench, 5, 1_000_000)
    name = "1,000,000x5 flip, PBM to PBM, against its transpose"
    yield Row(name, tall.seconds, wide.seconds, times_theirs(1.25))


def solve_one(bench: Bench, case: Json, *flags: Argument) -> Run:
    run = bench.solve([case], "--stats", *flags)
    check(case, run.answers()[0], optimal="--optimal" in flags)
    return run


def prove(bench: Bench, case: Json, threads: int = 1) -> Run:
    return solve_one(bench, case, "--optimal", "--memory", "1G", "--threads", threads)


def fewest_rival(bench: Bench, side: int, seed: int, repeats: int) -> tuple[Json, float | None]:
    """A board and the rival's time on it. It makes its own, so ours stands in only without it."""
    if "flip-fewest" not in bench.rivals:
        return random_case(side, seed), None
    dump = bench.new_folder() / "board.json"
    command = (bench.rivals["flip-fewest"], "split" if side % 2 else "wht", side, seed)
    runs = [bench.run(*command, env={"DUMP": str(dump)}) for _ in range(repeats)]
    board = json.loads(dump.read_text(encoding="ascii").splitlines()[0])
    case = {"puzzle": "flip", "board": board["rows"], "expect": board["min"]}
    return case, statistics.median(figure(r"time=([\d.]+)s", run.stdout) for run in runs)


def minima(bench: Bench) -> Iterator[Row]:
    """Proved minima for sides 30, 39, 47 and 61, summed over three boards each."""
    for side in (30, 39, 47, 61):
        ours = theirs = 0.0
        for seed in (1, 2, 3):
            case, seconds = fewest_rival(bench, side, seed, bench.repeats)
            runs = [prove(bench, case) for _ in range(bench.repeats)]
            ours += statistics.median(map(solver_seconds, runs))
            theirs += seconds or 0
        name = f"Three flip minima of side {side}, solver"
        yield Row(name, ours, theirs or None, times_better(1))


def side_79(bench: Bench) -> Iterator[Row]:
    """A proved minimum among 2^64 solutions, on one thread and on two."""
    case, theirs = fewest_rival(bench, 79, seed=1, repeats=1)
    one, two = (prove(bench, case, threads) for threads in (1, 2))
    name = "A flip minimum of side 79"
    yield Row(name, one.seconds, theirs, times_better(1))
    yield Row(f"{name}, peak memory", one.megabytes, None, at_most(1000), "MB")
    yield Row(f"{name}, two threads", two.seconds, one.seconds, times_better(1.7))


def squares(bench: Bench) -> Iterator[Row]:
    """A random board and the all-lit one of each side up to 78, proved."""
    for kind in ("random", "all-lit"):
        times = {}
        for side in range(1, 79):
            lit = {"puzzle": "flip", "board": ["1" * side] * side}
            times[side] = prove(bench, random_case(side, 1) if kind == "random" else lit).seconds
        side = max(times, key=times.__getitem__)
        name = f"Flip minima of {kind} squares to side 78, slowest (side {side})"
        yield Row(name, times[side], target=at_most(1))


def dense(bench: Bench) -> Iterator[Row]:
    """5,000 buttons that each change half of 5,000 cells."""
    count, dice = 5000, random.Random(1)
    buttons = [dice.getrandbits(count) for _ in range(count)]

    def total(presses: list[int]) -> int:
        return reduce(xor, (cells for cells, times in zip(buttons, presses, strict=True) if times))

    board = total([dice.getrandbits(1) for _ in buttons])
    lists = [[at for at, bit in enumerate(f"{cells:0{count}b}") if bit == "1"] for cells in buttons]
    case = {"puzzle": "flip", "board": [f"{board:0{count}b}"], "buttons": lists}
    requests = bench.write([json.dumps(case, separators=(",", ":"))])
    ours = bench.median(
        partial(bench.tilewise, "solve", requests, "--format=json", "--stats", *FIRST)
    )
    require(total(ours.answers()[0]["presses"][0]) == board, "the presses are no solution")

    theirs = None
    if "m4ri" in bench.rivals:
        matrix = write_image(bench.scratch / "matrix.pbm", [*buttons, board], count)
        printed = bench.median(partial(bench.run, bench.rivals["m4ri"], matrix)).stdout
        require(total([int(digit) for digit in printed[:count]]) == board, "M4RI is wrong")
        theirs = figure(r"solve ([\d.]+) s", printed)
    name = "5,000 dense buttons"
    yield Row(f"{name}, solver, against M4RI", solver_seconds(ours), theirs, times_theirs(2))
    yield Row(f"{name}, with {requests.stat().st_size / 1e6:.0f} MB of JSON read", ours.seconds)


def wirings(bench: Bench) -> Iterator[Row]:
    """First solutions with wrapping, six states and holes."""
    cases = {
        "a 1000x1000 torus": random_case(1000, 1, wrap=True),
        "200x200 with 6 states": random_case(200, 1, states=6),
        "150x150 with a tenth holes": random_case(150, 1, holes=0.1),
    }
    for name, case in cases.items():
        run = bench.median(partial(solve_one, bench, case, *FIRST))
        yield Row(f"A first flip solution of {name}", run.seconds, target=at_most(1))


MEASUREMENTS = [huge, long, minima, side_79, squares, dense, wirings]
