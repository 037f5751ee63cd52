"""Solves a file of boards, or one hard slide board, on the workers of a dask cluster."""

import argparse
import logging
import signal
import sys
from pathlib import Path
from typing import Any

from tilewise import Answer, _engine, cluster

UNSOLVABLE, INVALID, LIMITED, INTERRUPTED = 1, 2, 3, 130
FLAGS = "puzzle size goal rule layout states metric lit blank first-state board-key from moves-as"
HOW_TO_RESUME = {
    "batch": "Finished parts are kept in {answers}.parts: run the same command again to resume.",
    "split": "The proof is not kept: run the same command again, with --resume FILE to keep it.",
    "resume": "The proof so far is in {resume}: run the same command again to go on.",
}


def make_parser() -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    add = shared.add_argument
    add("--scheduler", metavar="ADDRESS", help="default: a cluster on this machine")
    add("--workers", type=int, metavar="N", help="processes of that local cluster (default: 1)")
    add("--time-limit", type=float, metavar="SECONDS", help="for each board")
    add("--memory", metavar="SIZE", help="cap for each worker process, such as 8G")
    add("--optimal", action="store_true", help="go on until the shortest is proved")
    add = shared.add_argument_group("as for `tilewise solve`").add_argument
    for name in FLAGS.split():
        add(f"--{name}")
    add("--edges", metavar="PAIRS")
    add("--graph", dest="edges", type=Path, metavar="FILE")
    add("--wrap", action="store_true")
    add("--ignore-unknown", action="store_true")

    parser = argparse.ArgumentParser(prog="tilewise-cluster", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    batch = commands.add_parser("batch", parents=[shared], help="solve a file; run again to resume")
    batch.add_argument("boards", type=Path, help="JSON Lines, or any other notation")
    batch.add_argument("answers", type=Path, help="the JSON Lines file to write")
    batch.add_argument("--part-size", type=int, metavar="N", help="boards in each saved part")
    batch.add_argument("--stats", action="store_true", help="add nodes, seconds and tables")
    split = commands.add_parser("split", parents=[shared], help="prove one slide board shortest")
    board = split.add_mutually_exclusive_group(required=True)
    board.add_argument("file", nargs="?", type=Path, help="a file with one board")
    board.add_argument("--board", metavar="TEXT", help="the board itself, with / between rows")
    split.add_argument("--format", choices=["text", "json"], default="text")
    kept = "keep the proof in FILE as it goes, and go on from it if it is there"
    split.add_argument("--resume", type=Path, metavar="FILE", help=kept)
    return parser


def run_batch(**options: Any) -> int:
    def show(answered: int) -> None:
        print(f"{answered:,} answered", end="\r", file=sys.stderr)

    summary = cluster.solve_file(progress=show if sys.stderr.isatty() else None, **options)
    counts = (f"{name} {count:,}" for name, count in vars(summary).items() if count)
    print(", ".join(counts), file=sys.stderr)
    if summary.unknown or (summary.unproved and options.get("optimal")):
        return LIMITED
    return INVALID if summary.invalid else UNSOLVABLE if summary.unsolvable else 0


def run_split(file: Path | None, board: str | None, format: str, **options: Any) -> int:
    so_far: list[Answer] = []
    forecasts: list[float] = []

    def note(answer: Answer) -> None:
        so_far.append(answer)
        left = f", {_engine.time_left(forecasts.pop())}" if forecasts else ""
        print(f"from {answer.lower_bound} to {answer.length} moves{left}", file=sys.stderr)

    def show(answer: Answer) -> None:
        print(answer.to_json() if format == "json" else answer)

    try:
        answer = cluster.solve(
            file or board or "", progress=note, forecast=forecasts.append, **options
        )
    except KeyboardInterrupt:
        if so_far:
            show(so_far[-1])
        raise
    show(answer)
    return UNSOLVABLE if answer.status == "unsolvable" else 0 if answer.optimal else LIMITED


def interrupt(*_: object) -> None:
    """Closes the cluster, whose complaints would only confuse. A second Ctrl-C ends all at once."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    logging.disable()
    raise KeyboardInterrupt


def main() -> int:
    _engine.word_as_flags()
    options = vars(make_parser().parse_args())
    command = options.pop("command")
    if _engine.is_goal_file(options.get("goal", "")):
        options["goal"] = Path(options["goal"])
    try:
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, interrupt)
        return run_batch(**options) if command == "batch" else run_split(**options)
    except (ValueError, OSError, ImportError) as error:
        print(f"tilewise-cluster: {error}", file=sys.stderr)
        return INVALID
    except KeyboardInterrupt:
        advice = HOW_TO_RESUME["resume" if options.get("resume") else command].format_map(options)
        print(f"tilewise-cluster: interrupted. {advice}", file=sys.stderr)
        return INTERRUPTED


if __name__ == "__main__":
    sys.exit(main())
