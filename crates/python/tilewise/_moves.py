"""One move at a time."""

from collections.abc import Sequence
from typing import Unpack

from tilewise import _engine
from tilewise._inputs import Array, BoardLike, Options, _plain, settings, source
from tilewise._results import Board, Push, Requested


def legal_moves(
    board: BoardLike | None = None, **options: Unpack[Options]
) -> list[int | str | Push | list[int]]:
    """Every move that can be made and counts as one, in reading order and as a hint gives it.

    That is a tile; its cell and its way, where tiles are alike or blanks are several; or the
    [row, column] of a press.

    >>> legal_moves("1 2 3/4 0 6/7 5 8")
    [2, 4, 6, 5]
    """
    return _engine.Position(source(board, options), settings(options)).legal_moves()


def after(
    board: BoardLike | None,
    move: int | str | Push | Sequence[int] | Array,
    **options: Unpack[Options],
) -> Board:
    """The board after one of its `legal_moves`, with all its rules. `board` is left as it is.

    "U", "D", "L" or "R" is the way that a tile goes, or with `moves_as="blank"` the blank, unless
    a tile that can move has that name. Raises `Error`, of the kind "illegal-move", for any other
    move.

    >>> after("1 2/0 3", 3).board
    [[1, 2], [3, 0]]
    >>> after("110/100/000", (0, 0)).board
    ['000', '000', '000']
    """
    request = _engine.after(source(board, options), _engine.encode(move, _plain), settings(options))
    return Board(Requested(request, {}))
