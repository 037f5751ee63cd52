"""One slide board, searched by all workers under a shared bound.

Why the result is shortest. The branches always cover the tree: every shortest solution starts with
exactly one of them, as a branch is only ever replaced by all its children. A round asks each for a
solution within the proved lower bound. If one has it, that is a shortest solution. If none has, the
bound rises by two, since all solutions of a board have one parity. A lost task is run again, and a
round counts only when every branch has answered.
"""

from __future__ import annotations

import math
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


def solve(
    board: BoardLike,
    *,
    scheduler: str | Client | None = None,
    workers: int | None = None,
    progress: Callable[[Answer], None] | None = None,
    **options: Unpack[Options],
) -> Answer:
    """Proves the shortest solution of one slide board, in single-tile moves, on all workers.

    It takes the boards and options of `tilewise.solve`, but goes on until it has the proof. With a
    `time_limit`, it then returns the best solution found and the bound proved so far.

    `workers` is the number of processes of the local cluster. `progress` is given the answer so
    far, at the start and after each round.
    """
    start, effort = monotonic(), effort_of(options, "memory")
    if options.get("stats"):
        raise Error("stats: a split search does not count its nodes")
    settings(options)
    limit = options.get("time_limit")
    brief = {**options, "time_limit": FIRST_SECONDS if limit is None else min(limit, FIRST_SECONDS)}
    first = _engine.solve(source(board, options), settings(brief), False)
    tree, answer = _engine.SearchTree.under(first), Answer(first)
    if answer.optimal or answer.moves is None or answer.lower_bound is None:
        return answer
    deadline = None if limit is None else start + limit
    if deadline is not None and deadline <= monotonic():
        return answer

    search = Search(tree, answer.moves, answer.lower_bound, {**effort, "optimal": True})
    with connect(scheduler, workers) as client, suppress(TimeoutError):
        while not search.is_proved():
            if progress:
                progress(Answer(tree.conclude(first, search.moves, search.bound)))
            search.run_round(client, deadline)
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
        self.branches: list[Branch] = []

    def is_proved(self) -> bool:
        return len(self.moves) <= self.bound

    def run_round(self, client: Client, deadline: float | None) -> None:
        request, timed = self.tree.request(), list[Branch]()
        bundles = self.bundles(TASKS_A_THREAD * count_threads(client))
        tasks = ((bundle, (request, bundle, self.bound, self.effort)) for bundle in bundles)
        with closing(run_tasks(client, search_branches, tasks, deadline)) as results:
            for bundle, (moves, seconds) in results:
                if moves is not None and len(moves) < len(self.moves):
                    self.moves = moves
                if self.is_proved():
                    return
                pairs = zip(bundle, seconds, strict=True)
                timed += (Branch(branch, GROWTH * spent) for branch, spent in pairs)
        self.branches = timed
        self.bound += 2

    def bundles(self, wanted: int) -> Iterator[list[str]]:
        """The branches in tasks of about equal work: large ones split, and small ones joined."""
        branches = self.branches or [Branch("", wanted * SHORTEST_TASK_SECONDS)]
        share = math.fsum(branch.seconds for branch in branches) / wanted
        share = min(max(share, SHORTEST_TASK_SECONDS), LONGEST_TASK_SECONDS)
        pieces = [piece for branch in branches for piece in self.split(branch, share)]
        bundle, seconds = list[str](), 0.0
        for piece in sorted(pieces, key=lambda piece: piece.seconds, reverse=True):
            if bundle and seconds + piece.seconds > share:
                yield bundle
                bundle, seconds = [], 0.0
            bundle.append(piece.moves)
            seconds += piece.seconds
        yield bundle

    def split(self, branch: Branch, share: float) -> Iterator[Branch]:
        # A branch that is longer than the bound would hide the solutions within it.
        if branch.seconds <= share or len(branch.moves) >= self.bound:
            yield branch
            return
        children = self.tree.children(branch.moves)
        for moves in children:
            yield from self.split(Branch(moves, branch.seconds / len(children)), share)


def search_branches(
    request: str, branches: list[str], bound: int, effort: Mapping[str, Any]
) -> tuple[str | None, list[float]]:
    return _engine.SearchTree(request).search(branches, bound, *on_worker(effort))
