"""The package's functions."""

from __future__ import annotations

import operator
import os
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final, Literal, Unpack, overload

from tilewise import _engine
from tilewise._errors import Error
from tilewise._graphs import is_graph
from tilewise._images import is_pil
from tilewise._inputs import BoardLike, Cells, Moves, Options, Rules, moves, settings, source
from tilewise._results import Analysis, Answer, Board, Check, Hint, Requested, Written

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray

UNSOLVABLE: Final = -1
"""In an array of lengths: the board has no solution."""
UNPROVED: Final = -2
"""In an array of lengths: a limit came before the shortest length was proved."""

Difficulty = Literal["easy", "medium", "hard"]
Lengths = str | range | tuple[int, int]


def solve(
    board: BoardLike | None = None,
    *,
    all: bool = False,
    list: int | None = None,
    resume: str | os.PathLike[str] | None = None,
    **options: Unpack[Options],
) -> Answer:
    """Finds the shortest solution of one board, or proves that there is none.

    `board` is text in any notation, nested lists, an array, a request as a dictionary, a `Board`,
    or a `pathlib.Path`. See `Options` for the keywords. If the shortest cannot be proved in ten
    seconds, the answer has the best solution found, and `optimal` is False.

    A screenshot is given as its `Path`, its bytes or a PIL image. The answer's `reading` tells how
    sure the board is.

    A networkx graph is a board too, with every node lit. So is `edges` with no board.

    `all` adds `count`, the exact number of shortest solutions, and `solutions`, the first `list`
    of them (100 by default). It implies `optimal`; if a limit comes first, `count` is None.

    `resume` names a file that keeps a slide board's proof as it goes, for a later call to go on
    from. It implies `optimal`.

    Raises `Error` for a bad board or option. An unsolvable board is an answer, not an error.

    >>> solve("1 2 3/4 0 6/7 5 8").moves
    'UL'
    >>> solve([[2, 1], [3, 0]]).status
    'unsolvable'
    >>> [one["moves"] for one in solve("0 3/2 1", all=True).solutions]
    ['ULDRUL', 'LURDLU']
    """
    if (listed := _listed(all, list)) is not None:
        if resume is not None:
            raise Error("a count cannot be resumed: give all or resume, not both")
        return Answer(_engine.solve_all(source(board, options), settings(options), listed))
    if resume is not None:
        return Answer(_engine.resume(source(board, options), settings(options), resume))
    return Answer(_engine.solve(source(board, options), settings(options), False))


def _listed(is_all: bool, most: int | None) -> int | None:
    """How many solutions to list, if they are to be counted."""
    if most is not None and not is_all:
        raise Error("list is how many of all the shortest solutions to give: add all=True")
    return (_engine.USUAL_LIST if most is None else _whole("list", most)) if is_all else None


def hint(board: BoardLike | None = None, *, all: bool = False, **options: Unpack[Options]) -> Hint:
    """Finds the next move of the best solution. It takes and raises what `solve` does.

    `all` adds `best`, every move that begins a shortest solution.

    >>> hint("1 2 3/4 0 6/7 5 8")
    Hint(status='solved', next=5, length=2, optimal=True)
    >>> hint("0 3/2 1", all=True).best
    [3, 2]
    """
    if all:
        return Hint(_engine.solve_all(source(board, options), settings(options), None))
    return Hint(_engine.solve(source(board, options), settings(options), True))


@overload
def read(
    boards: BoardLike, *, keep_invalid: Literal[False] = False, **options: Unpack[Options]
) -> list[Board]: ...
@overload
def read(
    boards: BoardLike, *, keep_invalid: bool, **options: Unpack[Options]
) -> list[Board | Answer]: ...
def read(boards: BoardLike, *, keep_invalid: bool = False, **options: Unpack[Options]) -> Any:
    """Every board of a `pathlib.Path`, or of a file's text or bytes, as it was understood.

    A bad board raises `Error`; with `keep_invalid`, an "invalid" `Answer` takes its place.

    >>> read("#./..")
    [Board(puzzle='flip', board=['10', '00'])]
    """
    found = _engine.read(source(boards, options), keep_invalid, settings(options))
    return [
        Board(Requested(one.json(), notes)) if (notes := one.notes()) else Answer(one)
        for one in found
    ]


@overload
def solve_many(  # type: ignore[overload-overlap]
    boards: NDArray[Any], **options: Unpack[Options]
) -> NDArray[numpy.int64]: ...
@overload
def solve_many(
    boards: Iterable[BoardLike] | str | bytes | os.PathLike[str],
    *,
    keep_invalid: bool = False,
    all: bool = False,
    list: int | None = None,
    **options: Unpack[Options],
) -> list[Answer]: ...
def solve_many(
    boards: Any,
    *,
    keep_invalid: bool = False,
    all: bool = False,
    list: int | None = None,
    **options: Unpack[Options],
) -> Any:
    """Solves many boards on all cores, and returns their answers in order.

    `boards` is an iterable of what `solve` takes, or one text or `pathlib.Path` that holds many.
    A bad board raises `Error` before any is solved; with `keep_invalid`, it gets an answer whose
    status is "invalid" instead. `all` and `list` are as in `solve`.

    A NumPy array of shape (N, rows, columns) or (N, cells) gives an array of N lengths, each proved
    shortest, or else `UNSOLVABLE` or `UNPROVED`. For whole answers, pass `list(array)`.

    >>> [answer.length for answer in solve_many(["1 2/0 3", "110/100/000"])]
    [1, 1]
    >>> import numpy
    >>> solve_many(numpy.array([[[1, 2], [0, 3]], [[2, 1], [3, 0]]])).tolist()
    [1, -1]
    """
    checked, listed = settings(options), _listed(all, list)
    if "numpy" in sys.modules and isinstance(boards, sys.modules["numpy"].ndarray):
        if keep_invalid:
            raise Error("an array of lengths has no room for errors: pass list(boards)")
        if all:
            raise Error("an array of lengths has no room for solutions: pass list(boards)")
        return _lengths(boards, checked, best=False)[0]
    if isinstance(boards, Mapping | Board) or is_graph(boards) or is_pil(boards):
        raise TypeError("this is one board: give it to solve, or put it in a list")
    if isinstance(boards, str | bytes | os.PathLike):
        answers = _engine.solve_many([boards], False, keep_invalid, checked, listed)
    else:
        sources = [source(board, options) for board in boards]
        answers = _engine.solve_many(sources, True, keep_invalid, checked, listed)
    return [*map(Answer, answers)]


def best_moves(
    boards: ArrayLike | Sequence[BoardLike], **options: Unpack[Options]
) -> tuple[NDArray[numpy.int64], NDArray[numpy.bool_]]:
    """The true distance of each board of an array or a list, and a mask of all its best moves.

    An array and the distances are as in `solve_many`. A list holds what `solve` takes, of one
    puzzle and size, and a `Board` in it keeps its rules. The mask is True for each move that begins
    a shortest solution, and all False where the distance is not above 0. Its shape is:

    - (N, 4) for slide boards: the way that the tile goes, in the order U, D, L, R;
    - (N, rows, columns) with `metric="multi"`: the cell of the tile to push;
    - (N, rows, columns, 4) with several blanks: the tile's cell, and its way;
    - (N, rows, columns) for flip boards, or (N, 1, buttons) with `buttons`: as `presses`.

    >>> distances, mask = best_moves([[[0, 3], [2, 1]], [[1, 2], [0, 3]]])
    >>> distances.tolist(), mask.astype(int).tolist()
    ([6, 1], [[1, 0, 1, 0], [0, 0, 1, 0]])
    """
    import numpy

    checked = settings(options)
    if isinstance(boards, str | Mapping | Board):
        raise TypeError("this is one board: put it in a list")
    if isinstance(boards, list | tuple) and boards:
        return _arrays(*_engine.best_moves([source(board, options) for board in boards], checked))
    return _lengths(numpy.asanyarray(boards), checked, best=True)


def _lengths(
    boards: NDArray[Any], checked: _engine.Settings, *, best: bool
) -> tuple[NDArray[numpy.int64], NDArray[numpy.bool_]]:
    import numpy

    if boards.shape[:1] == (0,):
        return numpy.zeros(0, numpy.int64), numpy.zeros(0, numpy.bool_)
    if boards.dtype.kind not in "biuf" or numpy.ma.is_masked(boards):
        raise Error(
            "an array of boards holds plain numbers: pass list(boards) for others", "syntax"
        )
    if boards.ndim not in (2, 3) or boards.size == 0:
        shapes = "(N, rows, columns) or (N, cells)"
        raise Error(f"an array of boards has the shape {shapes}, not {boards.shape}", "shape")
    boards = numpy.asarray(boards)
    with numpy.errstate(invalid="ignore"):
        cells = boards.astype(numpy.uint8 if boards.max() <= 255 else numpy.uint32, copy=False)
    if cells is not boards and (changed := cells != boards).any():
        place = numpy.unravel_index(changed.argmax(), changed.shape)
        raise Error(f"boards[{place[0]}]: {boards[place]} is not a tile or a state", "syntax")
    rows = cells.shape[1] if cells.ndim == 3 else None
    return _arrays(
        *_engine.lengths(cells.tobytes(), cells.itemsize, rows, cells.shape[-1], checked, best)
    )


def _arrays(
    lengths: bytearray, mask: bytearray, shape: list[int]
) -> tuple[NDArray[numpy.int64], NDArray[numpy.bool_]]:
    import numpy

    return numpy.frombuffer(lengths, numpy.int64), numpy.frombuffer(mask, numpy.bool_).reshape(
        -1, *shape
    )


def check(
    board: BoardLike | None = None, solution: Moves | None = None, **options: Unpack[Options]
) -> Check:
    """Replays `solution` on `board`: is it legal, does it solve it, how far is it from shortest?

    `solution` is text as `tilewise check` reads it, a list of tiles, rows of press counts, an
    `Answer` or one of its `solutions`; a request may bring its own, and so may a text with the
    moves pasted under the board. Letters are the tile's direction unless `moves_as` says otherwise.

    Raises `Error` only if the board or the solution cannot be read.

    >>> check("1 2 3/4 0 6/7 5 8", [6, 6, 5, 8])
    Check(status='solved', length=4, shortest=2, lower_bound=2)
    """
    checked = settings(options, solution=moves(solution))
    return Check(_engine.check(source(board, options), solution is None, checked))


class Level(Rules, total=False):
    seed: int | None
    unique: bool
    difficulty: Difficulty | None
    board: Cells | None


@overload
def new(
    puzzle: str | os.PathLike[str],
    *,
    count: None = None,
    length: int | None = None,
    **options: Unpack[Level],
) -> Board: ...
@overload
def new(
    puzzle: str | os.PathLike[str],
    *,
    count: int,
    length: int | None = None,
    **options: Unpack[Level],
) -> list[Board]: ...
@overload
def new(
    puzzle: str | os.PathLike[str],
    *,
    count: int | None = None,
    length: Lengths,
    **options: Unpack[Level],
) -> list[Board]: ...
def new(
    puzzle: str | os.PathLike[str],
    *,
    count: int | None = None,
    seed: int | None = None,
    length: int | Lengths | None = None,
    unique: bool = False,
    difficulty: Difficulty | None = None,
    board: Cells | None = None,
    **options: Unpack[Rules],
) -> Board | list[Board]:
    """Makes a solvable board, or with `count` a list of different ones.

    `puzzle` is "flip", "slide" or a preset. `length` asks for boards whose shortest solution is
    exactly that long. Otherwise `difficulty` is "hard" (the default: any solvable board, each as
    likely as another), "medium" or "easy". `board` gives a size, holes or walls, and tiles. A
    `seed` gives the boards that it gives on the command line, on every platform.

    A `length` of "2..20", (2, 20) or range(2, 21) makes a pack: a list whose lengths rise evenly,
    one for each unless `count` is given. Each board has an `id` and its `par`. With `unique`, every
    board has just one shortest solution.

    Raises `Error` if such boards do not exist, or cannot be found within the limits.

    >>> [solve(board).length for board in new("slide", size="3x3", length=12, count=2)]
    [12, 12]
    >>> [board.par for board in new("lights-out", length=(2, 8), count=4, unique=True)]
    [2, 4, 6, 8]
    """
    checked = settings(options, puzzle=puzzle, board=board)
    lengths = None if length is None else _lengths_of(length)
    requests = _engine.new(
        None if count is None else _whole("count", count),
        int.from_bytes(os.urandom(8)) if seed is None else _whole("seed", seed),
        lengths,
        unique,
        difficulty,
        checked,
    )
    notes = {"remarks": checked.remarks()}
    boards = [Board(Requested(request, notes)) for request in requests]
    is_pack = lengths is not None and lengths[1] is not None
    return boards[0] if count is None and not is_pack else boards


def _lengths_of(length: int | Lengths) -> tuple[int, int | None]:
    """A length alone, or the first and the last of a pack."""
    match length:
        case str() if ends := re.fullmatch(r"(\d{1,20})\.\.(\d{1,20})", length):
            return _lengths_of((int(ends[1]), int(ends[2])))
        case range(step=1) if length:
            return _lengths_of((length[0], length[-1]))
        case str() | range():
            raise Error(f'give a length, or a range such as "2..20", not {length!r}')
        case (first, last):
            return _whole("length", first), _whole("length", last)
        case _:
            return _whole("length", length), None


def _whole(name: str, value: int) -> int:
    if not 0 <= operator.index(value) < 2**64:
        raise Error(f"{name} is a whole number from 0 to 2**64 - 1, not {value}")
    return value


def analyze(
    puzzle: str | os.PathLike[str], *, board: Cells | None = None, **options: Unpack[Rules]
) -> Analysis:
    """Facts about all boards of a puzzle: how many are solvable, and how far they are.

    `puzzle` is "flip", "slide" or a preset. `board` gives a size, holes or walls, and tiles.

    >>> analyze("flip", size=(5, 5)).nullity
    2
    >>> analyze("slide", size="2x2").depths
    [1, 2, 2, 2, 2, 2, 1]
    """
    return Analysis(Written(*_engine.analyze(settings(options, puzzle=puzzle, board=board))))
