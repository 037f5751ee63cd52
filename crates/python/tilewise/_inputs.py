"""Python values in the form that the engine reads. It alone judges them."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Protocol, TypeAlias, TypedDict

from tilewise import _engine
from tilewise._errors import Error
from tilewise._graphs import Graph, is_graph, pairs
from tilewise._images import ImageLike, file_of, is_pil
from tilewise._results import Answer, Board


class Array(Protocol):
    """A NumPy array, or anything else that can turn itself into lists."""

    def tolist(self) -> Any: ...


Row: TypeAlias = Sequence[int | str | None]
Cells: TypeAlias = str | Sequence[int | str | Row] | Array
BoardLike: TypeAlias = Cells | ImageLike | Mapping[str, Any] | Board | Graph
Moves: TypeAlias = Cells | Mapping[str, Any] | Answer
Source: TypeAlias = str | bytes | tuple[str] | os.PathLike[str]


class Rules(TypedDict, total=False):
    """The keywords of `Options` but for `puzzle`."""

    size: str | Sequence[int] | None
    goal: Cells | Board | os.PathLike[str] | None
    rule: str | None
    layout: Literal["square", "hex", "cube"] | None
    edges: Iterable[Sequence[int]] | Array | Graph | str | os.PathLike[str] | None
    wrap: bool | None
    states: int | None
    buttons: Sequence[Sequence[int]] | None
    metric: Literal["single", "multi"] | None
    lit: str | int | None
    blank: str | int | None
    first_state: int | None
    board_key: str | None
    from_: str | None
    picture: ImageLike | None
    crop: Sequence[float] | None
    invert: bool
    moves_as: Literal["tiles", "tile", "blank", "either"] | None
    id: Any
    time_limit: float | None
    optimal: bool
    threads: int | None
    memory: int | str | None
    stats: bool
    ignore_unknown: bool


class Options(Rules, total=False):
    """The keywords that every function takes: the command line's flags, with JSON's values.

    puzzle: "flip", "slide", a preset's name, or the path of your own; told from the board.
    size: "ROWSxCOLUMNS" or (rows, columns); the shape of a flat list, or of new boards.
    goal: "off", "on", "uniform"; "blank-last", "blank-first", "snail", "first-row", "fringe"; a
        board, in which "?" is any tile; or a `Path`.
    rule: "cross", "diagonal", "moore", "knight", "row-column" or "neighbours".
    layout: "square"; "hex" for centred rows of hexagons; or "cube" for a cube's net.
    edges: the pairs of cells that are neighbours, numbered row by row from 0; a networkx graph,
        whose nodes are the cells; or the `Path` of an edge list, adjacency matrix or graph6.
    wrap: whether the edges of a flip board join.
    states: 2 to 256; a press adds 1, modulo this.
    buttons: instead of a rule, the cells that each button changes, numbered row by row from 0.
    metric: "single" counts each tile; "multi" counts a straight run once.
    lit: the mark that means lit.
    blank: the mark or number that is the blank, such as 16 or "b".
    first_state: the number of the lowest state, where a game counts from 1.
    board_key: the key that holds the board in your own JSON or dictionary.
    from_: the notation's name, where the text leaves doubt.
    picture: in reading an image: the solved picture, for tiles that carry no numbers.
    crop: where to look in an image, as (x, y, width, height) in pixels.
    invert: in an image, the darker colour is the lit one.
    moves_as: whether a solution names "tiles", the "tile"'s direction or the "blank"'s; in
        checking, "either" takes whichever direction solves the board.
    id: any JSON value, echoed in the answer.
    time_limit: seconds for each board, 10 by default; 0 gives the first solution found.
    optimal: go on until the shortest is proved, or until a `time_limit` that is given.
    threads: all cores by default.
    memory: the cap on tables and search, in bytes or as in "512M".
    stats: add nodes, seconds and tables to each answer.
    ignore_unknown: pass over unknown keys in requests.
    """

    puzzle: str | os.PathLike[str] | None


EFFORT_KEYS = frozenset(["time_limit", "optimal", "threads", "memory", "stats", "ignore_unknown"])
_IMAGE_KEYS = frozenset(["picture", "crop", "invert"])
_KEYS = Options.__optional_keys__ | {"from"}
_DEFAULTS = _engine.Settings("{}")


def _plain(value: Any) -> Any:
    """What JSON can hold, for a value that it cannot."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Board):
        return value.board
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray):
        return list(value)
    raise TypeError(f"expected text, numbers, lists or an array, not {type(value).__name__}")


def settings(options: Mapping[str, Any], **flags: Any) -> _engine.Settings:
    """Checks a caller's `options`. `flags` are further keys of a request."""
    if not options and not flags:
        return _DEFAULTS
    effort: dict[str, Any] = {}
    for key, value in options.items():
        if key in EFFORT_KEYS:
            effort[key] = value
        elif key in _IMAGE_KEYS:
            effort[key] = file_of(value) if key == "picture" and value is not None else value
        elif key in _KEYS:
            flags[key.rstrip("_")] = value
        else:
            known = ", ".join(Options.__annotations__)
            raise TypeError(f"unexpected keyword argument {key!r}: the options are {known}")
    if "puzzle" in flags and isinstance(flags["puzzle"], str | os.PathLike):
        effort["puzzle"] = os.fspath(flags.pop("puzzle"))
    # Asking the abstract class `PathLike` would be slower.
    if hasattr(flags.get("goal"), "__fspath__"):
        effort["goal"] = flags.pop("goal")
    if hasattr(flags.get("edges"), "__fspath__"):
        effort["graph"] = flags.pop("edges")
    elif "edges" in flags:
        flags["edges"] = pairs(flags["edges"])
    return _engine.Settings(_engine.encode(flags, _plain), **effort)


def moves(solution: object) -> object:
    """A solution as a request holds it. The engine reads the keys of an answer from text."""
    if isinstance(solution, Answer):
        return solution.to_json()
    return _engine.encode(solution, _plain) if isinstance(solution, Mapping) else solution


def source(board: BoardLike | None, options: Mapping[str, Any]) -> Source:
    if isinstance(board, (str, bytes)):
        return board
    request: Mapping[str, Any]
    # These come first only because the abstract classes below are slow to ask.
    if isinstance(board, (list, tuple)) or hasattr(board, "tolist"):
        if isinstance(board, list) and board and type(board[0]) is Board:
            raise TypeError("this is a list of boards: take one, or give it to solve_many")
        if getattr(board, "ndim", 0) == 3:
            remedy = "give boards to solve_many, and pixels to PIL.Image.fromarray first"
            raise Error(f"a board has two axes, not three: {remedy}", "syntax")
        request = {"board": board}
    elif isinstance(board, Board):
        if "id" not in options:
            return (board.to_json(),)
        request = board.to_dict()
    elif isinstance(board, Mapping):
        request = {**board, "edges": pairs(board["edges"])} if "edges" in board else board
    elif isinstance(board, os.PathLike):
        return board
    elif isinstance(board, bytearray) or is_pil(board):
        return file_of(board)
    elif is_graph(board):
        request = {"edges": pairs(board)}
    elif board is None and options.get("edges") is not None:
        request = {}
    else:
        request = {"board": _plain(board)}
    if "id" in options:
        request = {"id": options["id"], **request}
    return (_engine.encode(request, _plain),)
