"""Long proofs, and the gain on the first release. One thread and an empty cache, unless said."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from bench import flip, flip_rules, slide_rivals
from bench.harness import Bench, Json, Run
from bench.report import Row, at_most, times_better
from bench.slide_rules import check, nodes, prove, random_cases

RIVALS = {"first-release": "the program of commit 5fbf4d6"}

# A proof is stopped after so many seconds for its forecast, and then resumed.
FORECAST_SECONDS = 12
# Of Korf and Felner's boards, these are proved and the others only forecast.
PROVED_LINES = 35
PROVED_TOO = "kf-50"


def beside_first_release(
    bench: Bench, name: str, gain: float, attempt: Callable[[Bench], Run], *, repeat: bool = False
) -> Row:
    """With `repeat`, the two take turns, and each has its median."""
    sides = [bench]
    if "first-release" in bench.rivals:
        sides.append(replace(bench, binary=bench.rivals["first-release"]))
    rounds = [[attempt(side) for side in sides] for _ in range(bench.repeats if repeat else 1)]
    ours, *theirs = (
        sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]
        for runs in zip(*rounds, strict=True)
    )
    row = Row(name, ours.seconds, None, times_better(gain), our_nodes=nodes(ours))
    return replace(row, theirs=theirs[0].seconds, their_nodes=nodes(theirs[0])) if theirs else row


def slide(
    bench: Bench, name: str, gain: float, cases: list[Json], *, repeat: bool = False
) -> Iterator[Row]:
    cases = bench.some(cases)

    def attempt(side: Bench) -> Run:
        run = prove(side, cases)
        # Where no length is published, the later runs are held to the first.
        for case, answer in zip(cases, run.answers(), strict=True):
            case.setdefault("expect", answer["length"])
        return run

    yield beside_first_release(bench, name, gain, attempt, repeat=repeat)


def korf100(bench: Bench) -> Iterator[Row]:
    """Korf's 100."""
    return slide(bench, "Korf's 100", 1.5, bench.cases("korf100.jsonl"), repeat=True)


def random_4x4(bench: Bench) -> Iterator[Row]:
    """5,000 random 4x4 boards."""
    cases = random_cases(4, 4, 5000, seed=14)
    return slide(bench, "5,000 random 4x4 boards", 1.5, cases, repeat=True)


def random_5x4(bench: Bench) -> Iterator[Row]:
    """50 random 5x4 boards."""
    return slide(bench, "50 random 5x4 boards", 3, random_cases(5, 4, 50, seed=14))


def eleven_to_twenty(bench: Bench) -> Iterator[Row]:
    """The 11th to the 20th easiest of Korf and Felner's boards."""
    cases = bench.cases("korf-felner50.jsonl")[10:20]
    return slide(bench, "Korf and Felner's, the 11th to 20th easiest", 4, cases)


def side_79(bench: Bench) -> Iterator[Row]:
    """A flip minimum among 2^64 solutions."""
    case = flip_rules.random_case(79, 14)
    name = "A flip minimum of side 79"
    yield beside_first_release(bench, name, 3, lambda side: flip.prove(side, case), repeat=True)


def clausecker(bench: Bench) -> Iterator[Row]:
    """The 11th to the 13th beside 24puzzle; both have their tables built."""
    cases = bench.some(bench.cases("korf-felner50.jsonl")[10:13])
    run = prove(bench, cases, cache=bench.built_tables("5x5"))
    rival = slide_rivals.clausecker(bench, cases)
    name = "Korf and Felner's 11th to 13th, tables built, against 24puzzle"
    yield Row(name, run.seconds, rival.whole, times_better(25), "s", nodes(run), rival.nodes)


def forecast(bench: Bench, case: Json, *, finish: bool) -> tuple[float | None, float | None]:
    """A board's seconds as forecast, unless it was proved first, and as they came out."""
    cache, flags = bench.built_tables("5x5"), ("--resume", bench.new_folder() / "proof")
    limit = ("--threads", 1, "--stats", "--time-limit", FORECAST_SECONDS)
    spent, left = 0.0, None
    while left is None:
        run = bench.solve([case], *flags, *limit, cache=cache, statuses=(0, 3))
        check([case], run, optimal=False)
        [answer] = run.answers()
        spent, left = spent + run.seconds, answer["stats"].get("seconds_left")
        if answer["optimal"]:
            return None, spent
    if not finish:
        return spent + left, None
    return spent + left, spent + prove(bench, [case], *flags, cache=cache).seconds


def fifty(bench: Bench) -> Iterator[Row]:
    """Korf and Felner's boards: 36 are proved, and the rest forecast. Takes two hours."""
    building = bench.tilewise("tables", "build", "5x5", "--threads", 1).seconds
    yield Row("Building all 5x5 tables", building)
    proved, others, errors = [], [], []
    for line, case in enumerate(bench.some(bench.cases("korf-felner50.jsonl")), 1):
        finish = line <= PROVED_LINES or case["id"] == PROVED_TOO
        expected, actual = forecast(bench, case, finish=finish)
        name = f"Line {line}, {case['id']}"
        if actual is not None:
            proved.append(actual)
            errors += [max(expected / actual, actual / expected)] if expected else []
            yield Row(f"{name}, proved, against its forecast", actual, expected)
        elif expected is not None:
            others.append(expected)
            yield Row(f"{name}, forecast", expected)
    yield Row(f"The {len(proved)} that were proved", sum(proved))
    worst = max(errors, default=1)
    yield Row(f"The worst of their {len(errors)} forecasts", worst, None, at_most(2), "x off")
    hours = (building + sum(proved) + sum(others)) / 3600
    yield Row(f"All, with {len(others)} forecast", hours, None, at_most(4), "core-hours")


def threads(bench: Bench) -> Iterator[Row]:
    """One 5x5 board on two threads, beside two copies of a run on one: cores may share a unit."""
    cases: Sequence[Json] = bench.cases("korf-felner50.jsonl")[17:18]
    cache = bench.built_tables("5x5")
    one, two = (prove(bench, cases, cache=cache, threads=count) for count in (1, 2))
    yield Row("A 5x5 board, tables built, two threads", two.seconds, one.seconds)
    with ThreadPoolExecutor(2) as pool:
        copies = pool.map(lambda _: prove(bench, cases, cache=cache).seconds, range(2))
        yield Row("The same twice at once, for each board", max(copies) / 2, one.seconds)


MEASUREMENTS = [
    korf100,
    random_4x4,
    random_5x4,
    eleven_to_twenty,
    side_79,
    clausecker,
    fifty,
    threads,
]
