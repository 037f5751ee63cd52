"""Many answers in free text, graded at once."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any, Unpack

from tilewise import _engine
from tilewise._errors import Error
from tilewise._graphs import is_graph
from tilewise._images import is_pil
from tilewise._inputs import BoardLike, Moves, Options, _plain, moves, settings, source
from tilewise._results import Board, Check, Written


def check_many(
    boards: BoardLike | Iterable[BoardLike],
    solutions: Iterable[Moves | None],
    **options: Unpack[Options],
) -> list[Check]:
    """Grades many solutions on all cores, and returns the grades in order.

    `boards` is one board for all, as text, a `Board`, a request, a graph or a `pathlib.Path`; or a
    list or an array with a board for each solution. So give one board's rows as {"board": rows}.
    Each grade's `left` is the distance to the goal after its legal moves.

    A bad board raises `Error`, but no solution does. One that cannot be read, such as prose or
    None, gets the status "invalid" and an `error`, and counts as no move at all.

    >>> answers = ["5 8", "Slide tile 5 up.", "I am not sure."]
    >>> [(grade.status, grade.left) for grade in check_many("1 2 3/4 0 6/7 5 8", answers)]
    [('solved', 0), ('unfinished', 1), ('invalid', 2)]
    """
    if isinstance(solutions, str | bytes):
        raise TypeError("this is one solution: give it to check, or put it in a list")
    checked, written = settings(options), [_written(solution) for solution in solutions]
    is_one = isinstance(boards, str | bytes | os.PathLike | Mapping | Board) or is_graph(boards)
    is_one = is_one or isinstance(boards, bytearray) or is_pil(boards)
    given: Any = boards
    each = [given] if is_one else [*given]
    if len(each) > 1 and "size" not in options and all(_is_row(row, len(each)) for row in each):
        remedy = 'give one board as {"board": rows}, or size= for flat boards'
        raise Error(f"these may be the rows of one board, or a board each: {remedy}", "ambiguous")
    sources = [source(board, options) for board in each]
    if not is_one and len(sources) != len(written):
        counts = f"there are {len(sources)} boards for {len(written)} solutions"
        raise Error(f'{counts}: give one board for all as {{"board": rows}}', "shape")
    graded = _engine.check_many(sources, written, checked)
    return [Check(grade if error is None else _unread(grade, error)) for grade, error in graded]


def _is_row(row: Any, rows: int) -> bool:
    """Whether this may be a row of a square board of lights."""
    if not isinstance(row, str | list | tuple) and not hasattr(row, "tolist"):
        return False
    return len(row) == rows and all(str(cell) in ("0", "1") for cell in row)


def _written(solution: object) -> str | tuple[str]:
    if isinstance(solution, bytes):
        return solution.decode(errors="replace")
    if not isinstance(solution, str):
        try:
            return (_engine.encode({"solution": moves(solution)}, _plain),)
        except (TypeError, ValueError):
            return ("{}",)
    # A text that was cut off may end in half a character.
    return solution.encode(errors="replace").decode()


def _unread(no_moves: _engine.Answer, error: _engine.Answer) -> Written:
    keys = {**no_moves.keys(), **error.keys()}
    keys.pop("reason", None)
    return Written(json.dumps(keys, separators=(",", ":")), error.text())
