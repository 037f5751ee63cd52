"""One slide board, searched by all workers under a shared bound.

Why the result is shortest. The branches always cover the tree: every shortest solution starts with
exactly one of them, as a branch is only ever replaced by all its children. A round asks each for a
solution within the proved lower bound. If one has it, that is a shortest solution. If none has, the
bound rises by two, since all solutions of a board have one parity. A lost task is run again, and a
round counts only when every branch has answered. Each round runs in one tree: from the board to the
goal, or the other way, whose solutions are the same ones undone.
"""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING, Any, Unpack

from tilewise import _engine
from tilewise._errors import Error
from tilewise._inputs import BoardLike, Options, settings, source
from tilewise._results import Answer
from tilewise.cluster._workers import connect, count_threads, effort_of, on_worker, run_tasks

if TYPE_CHECKING:
    from distributed import Client

# The client's own try, which gives the first solution and the first bound.
FIRST_SECONDS = 1.0
# About how much longer a branch takes when the bound rises.
GROWTH = 6.0
# A round ends with its slowest task, so each thread should get many.
TASKS_A_THREAD = 16
# A shorter task is mostly overhead, and a longer one is much to lose with a worker.
SHORTEST_TASK_SECONDS = 0.1
LONGEST_TASK_SECONDS = 120.0
# Before a round that would take one thread this long, a worker tries both ends of the search.
CHOICE_SECONDS = 3.0
# Within a round, how often the proof is kept, and how often progress is told.
KEEP_SECONDS = 1.0
PROGRESS_SECONDS = 30.0


def solve(
    board: BoardLike,
    *,
    scheduler: str | Client | None = None,
    workers: int | None = None,
    progress: Callable[[Answer], None] | None = None,
    forecast: Callable[[float], None] | None = None,
    resume: str | os.PathLike[str] | None = None,
    **options: Unpack[Options],
) -> Answer:
    """Proves the shortest solution of one slide board, in single-tile moves, on all workers.

    It takes the boards and options of `tilewise.solve`, but goes on until it has the proof. With a
    `time_limit`, it then returns the best solution found and the bound proved so far. A board with
    named or alike tiles, several blanks, walls or a partial goal raises `Error`.

    `workers` is the number of processes of the local cluster. `progress` is given the answer so
    far, at the start, after each round and during long ones. Just before that, `forecast` is given
    about how many seconds are left, once that can be told. `resume` is as for `tilewise.solve`.
    """
    start, effort = monotonic(), effort_of(options, "memory")
    if options.get("stats"):
        raise Error("stats: a split search does not count its nodes")
    settings(options)
    limit = options.get("time_limit")
    brief = {**options, "time_limit": FIRST_SECONDS if limit is None else min(limit, FIRST_SECONDS)}
    first = _engine.solve(source(board, options), settings(brief), False)
    tree, answer = _engine.SearchTree.under(first), Answer(first)
    file = None if resume is None else _engine.ProofFile(resume, first)
    if answer.optimal or answer.moves is None or answer.lower_bound is None:
        return answer
    deadline = None if limit is None else start + limit
    search = Search(tree, answer.moves, answer.lower_bound, {**effort, "optimal": True})
    if file:
        search.resume(file)

    def report(client: Client) -> None:
        if forecast and (seconds := search.seconds_left()):
            forecast(seconds / count_threads(client))
        if progress:
            progress(Answer(tree.conclude(first, search.moves, search.bound)))

    try:
        if not search.is_proved() and (deadline is None or monotonic() < deadline):
            with connect(scheduler, workers) as client, suppress(TimeoutError):
                while not search.is_proved():
                    report(client)
                    search.run_round(client, deadline, report)
    finally:
        search.keep()
    if file and not search.is_proved():
        file.check()
    return Answer(tree.conclude(first, search.moves, search.bound))


@dataclass(frozen=True)
class Branch:
    moves: str
    seconds: float
    """What it is expected to take in the next round."""


class Search:
    """The best solution so far, the proved lower bound, and the branches that cover the tree."""

    def __init__(
        self, tree: _engine.SearchTree, moves: str, bound: int, effort: Mapping[str, Any]
    ) -> None:
        self.tree, self.moves, self.effort = tree, moves, effort
        self.bound = bound + (len(moves) - bound) % 2
        self.backwards = False
        self.file: _engine.ProofFile | None = None
        # One thread's seconds for this round, and what is left of it once it has begun.
        self.seconds = 0.0
        self.left: dict[str, float] | None = None
        self.branches: list[Branch] = []

    def is_proved(self) -> bool:
        return len(self.moves) <= self.bound

    def resume(self, file: _engine.ProofFile) -> None:
        self.file = file
        if not (proof := file.load()):
            return
        moves, bound, seconds, remainder = proof
        self.moves = min(moves, self.moves, key=len)
        if bound >= self.bound:
            self.bound, self.seconds = bound, seconds
            if remainder:
                self.backwards, branches = remainder
                self.left = {branch: seconds / len(branches) for branch in branches}

    def keep(self) -> None:
        if self.file:
            left = None if self.left is None else (self.backwards, list(self.left))
            self.file.keep((self.moves, self.bound, self.seconds, left))

    def seconds_left(self) -> float:
        """For one thread, if the best solution is shortest."""
        this_round = self.seconds if self.left is None else math.fsum(self.left.values())
        later_rounds = range(1, min((len(self.moves) - self.bound) // 2, 100))
        return this_round + math.fsum(self.seconds * GROWTH**nth for nth in later_rounds)

    def run_round(
        self, client: Client, deadline: float | None, report: Callable[[Client], None]
    ) -> None:
        is_whole = self.left is None
        if self.left is None:
            self.choose_end(client, deadline)
        else:
            self.branches = [Branch(*branch) for branch in self.left.items()]
        tree = self.tree.backwards() if self.backwards else self.tree
        bundles = list(self.bundles(tree, TASKS_A_THREAD * count_threads(client)))
        self.left = {branch.moves: branch.seconds for bundle in bundles for branch in bundle}
        request, timed = tree.request(), list[Branch]()
        names = ([branch.moves for branch in bundle] for bundle in bundles)
        tasks = ((bundle, (request, bundle, self.bound, self.effort)) for bundle in names)
        kept = reported = monotonic()
        with closing(run_tasks(client, search_branches, tasks, deadline)) as results:
            for bundle, (moves, seconds) in results:
                if moves is not None and len(moves) < len(self.moves):
                    self.moves = tree.undoing(moves) if self.backwards else moves
                if self.is_proved():
                    return
                for branch, spent in zip(bundle, seconds, strict=True):
                    timed.append(Branch(branch, GROWTH * spent))
                    self.left.pop(branch, None)
                if monotonic() - kept >= KEEP_SECONDS:
                    self.keep()
                    kept = monotonic()
                if monotonic() - reported >= PROGRESS_SECONDS:
                    report(client)
                    reported = monotonic()
        # Branches that were taken over cover only what was left of their round.
        self.branches = timed if is_whole else []
        total = math.fsum(branch.seconds for branch in timed)
        self.seconds = total if is_whole else max(total, GROWTH * self.seconds)
        # In this order, so that Ctrl-C cannot leave a finished round beside the next bound.
        self.left = None
        self.bound += 2
        self.keep()

    def choose_end(self, client: Client, deadline: float | None) -> None:
        if self.seconds < CHOICE_SECONDS:
            return
        task = (None, (self.tree.request(), self.bound, self.seconds, self.effort))
        [(_, backwards)] = run_tasks(client, is_cheaper_backwards, [task], deadline)
        if backwards != self.backwards:
            self.backwards, self.branches = backwards, []

    def bundles(self, tree: _engine.SearchTree, wanted: int) -> Iterator[list[Branch]]:
        """The branches in tasks of about equal work: large ones split, and small ones joined."""
        branches = self.branches or [Branch("", max(self.seconds, wanted * SHORTEST_TASK_SECONDS))]
        share = math.fsum(branch.seconds for branch in branches) / wanted
        share = min(max(share, SHORTEST_TASK_SECONDS), LONGEST_TASK_SECONDS)
        pieces = [piece for branch in branches for piece in self.split(tree, branch, share)]
        bundle, seconds = list[Branch](), 0.0
        for piece in sorted(pieces, key=lambda piece: piece.seconds, reverse=True):
            if bundle and seconds + piece.seconds > share:
                yield bundle
                bundle, seconds = [], 0.0
            bundle.append(piece)
            seconds += piece.seconds
        yield bundle

    def split(self, tree: _engine.SearchTree, branch: Branch, share: float) -> Iterator[Branch]:
        # A branch that is longer than the bound would hide the solutions within it.
        if branch.seconds <= share or len(branch.moves) >= self.bound:
            yield branch
            return
        children = tree.children(branch.moves)
        for moves in children:
            yield from self.split(tree, Branch(moves, branch.seconds / len(children)), share)


def search_branches(
    request: str, branches: list[str], bound: int, effort: Mapping[str, Any]
) -> tuple[str | None, list[float]]:
    return _engine.SearchTree(request).search(branches, bound, *on_worker(effort))


def is_cheaper_backwards(
    request: str, bound: int, seconds: float, effort: Mapping[str, Any]
) -> bool:
    return _engine.SearchTree(request).is_cheaper_backwards(bound, seconds, *on_worker(effort))
