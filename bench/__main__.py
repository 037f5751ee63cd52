"""Times the real program beside its rivals, checks every answer, and prints a Markdown table.

Run it from the repository's root on an idle machine, after `cargo build --release`:

  python3 -m bench slide_optimal.typical_4x4          one measurement
  python3 -m bench slide_multi --data DIR --count 3   a quick trial of one suite
  python3 -m bench --data DIR --tables DIR --rival slidy=PATH    everything, with a rival
  python3 -m bench reading --baseline DIR             beside another commit, built in DIR

A measurement whose file is not in --data is skipped. Rivals are not built here: one that is
not given leaves "Theirs" empty. In every row less is better, so a ratio (theirs over ours)
above 1 means that we are ahead.

Exit status: 0 if every answer holds, whether or not the targets are met; 1 otherwise.
"""

import argparse
import importlib
import pkgutil
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from bench import report
from bench.harness import Bench, Skipped, Wrong
from bench.report import Row

Measurement = Callable[[Bench], Iterator[Row]]

PACKAGE = Path(__file__).parent
RELEASE_BUILD = "target/release/tilewise"
NO_SLOWER = report.times_theirs(1.05)


def find_suites() -> dict[str, ModuleType]:
    names = [module.name for module in pkgutil.iter_modules([str(PACKAGE)])]
    modules = {name: importlib.import_module(f"bench.{name}") for name in names if name[0] != "_"}
    return {name: module for name, module in modules.items() if hasattr(module, "MEASUREMENTS")}


def make_parser(
    measurements: dict[str, Measurement], rivals: dict[str, str]
) -> argparse.ArgumentParser:
    summaries = {name: (run.__doc__ or "").split("\n")[0] for name, run in measurements.items()}
    lists = [
        "\n".join([title, *(f"  {name:34} {text}" for name, text in entries.items())])
        for title, entries in [("measurements:", summaries), ("rivals:", rivals)]
    ]
    parser = argparse.ArgumentParser(
        prog="python3 -m bench",
        description=__doc__,
        epilog="\n\n".join(lists),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("suites", nargs="*", metavar="SUITE", help="a suite or one measurement (default: all)")
    add("--data", type=Path, metavar="DIR", help="the folder of published boards")
    add("--rival", action="append", default=[], metavar="NAME=PATH", help="a program to run too")
    binary = PACKAGE.parent / RELEASE_BUILD
    add("--binary", type=Path, default=binary, metavar="PATH", help="in place of the release build")
    add("--baseline", type=Path, metavar="DIR", help="another checkout, to take the rivals' place")
    add("--tables", type=Path, metavar="DIR", help="keep built tables here, and reuse them")
    add("--repeats", type=int, default=3, metavar="N", help="median of N short runs (default: 3)")
    add("--count", type=int, metavar="N", help="try only N boards of each set of slide boards")
    return parser


def compare(measurement: Measurement, bench: Bench, baseline: Bench) -> Iterator[Row]:
    """Each figure beside the baseline's: the best of `--repeats` rounds, taken in turns."""
    sides = [replace(side, repeats=1) for side in (bench, baseline)]
    rounds = [[list(measurement(side)) for side in sides] for _ in range(bench.repeats)]
    ours, theirs = (
        [min(rows, key=lambda row: row.ours) for rows in zip(*side, strict=True)]
        for side in zip(*rounds, strict=True)
    )
    for our, their in zip(ours, theirs, strict=True):
        yield replace(our, theirs=their.ours, their_nodes=their.our_nodes, target=NO_SLOWER)


def measure(name: str, measurement: Measurement, bench: Bench, baseline: Bench | None) -> bool:
    """Prints a measurement's rows as they come, and returns whether its answers held."""
    bench.scratch.mkdir()
    try:
        for row in compare(measurement, bench, baseline) if baseline else measurement(bench):
            print(row.markdown(), flush=True)
    except Skipped as reason:
        print(report.remark(name, f"skipped: {reason}"), flush=True)
    except Wrong as fault:
        print(report.remark(name, f"**wrong**: {fault}"), flush=True)
        return False
    finally:
        shutil.rmtree(bench.scratch)
    return True


def main() -> int:
    suites = find_suites()
    measurements: dict[str, Measurement] = {
        f"{name}.{run.__name__}": run
        for name, suite in suites.items()
        for run in suite.MEASUREMENTS
    }
    known_rivals = {name: text for suite in suites.values() for name, text in suite.RIVALS.items()}
    parser = make_parser(measurements, known_rivals)
    options = parser.parse_intermixed_args()

    for name in options.suites:
        if name not in suites and name not in measurements:
            parser.error(f"no suite or measurement is called {name!r}; --help lists them")
    rivals = {}
    for pair in options.rival:
        name, _, path = pair.partition("=")
        if name not in known_rivals or not path:
            parser.error(f"--rival takes NAME=PATH, with a name from {', '.join(known_rivals)}")
        rivals[name] = Path(path).resolve()
    for given in [*rivals.values(), options.data]:
        if given and not given.exists():
            parser.error(f"{given} does not exist")
    for binary in [options.binary, options.baseline and options.baseline / RELEASE_BUILD]:
        if binary and not binary.is_file():
            parser.error(f"{binary} does not exist; run `cargo build --release`")
    if options.repeats < 1 or (options.count is not None and options.count < 1):
        parser.error("--repeats and --count must be at least 1")

    wanted = set(options.suites or suites)
    with tempfile.TemporaryDirectory(prefix="tilewise-bench-") as folder:
        bench = Bench(
            checkout=PACKAGE.parent,
            binary=options.binary.resolve(),
            data=options.data,
            rivals=rivals,
            scratch=Path(folder, "scratch"),
            tables=(options.tables or Path(folder, "tables")).resolve(),
            repeats=options.repeats,
            count=options.count,
        )
        baseline = options.baseline and replace(
            bench,
            checkout=options.baseline.resolve(),
            binary=options.baseline.resolve() / RELEASE_BUILD,
            tables=bench.tables / "baseline",
        )
        if options.count:
            print(f"A trial with --count {options.count}: the targets are for whole sets.\n")
        print(report.HEADER, flush=True)
        held = [
            measure(name, measurement, bench, baseline)
            for name, measurement in measurements.items()
            if {name, name.partition(".")[0]} & wanted
        ]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
