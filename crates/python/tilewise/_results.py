"""What the functions return: objects whose attributes are the keys of the JSON answers."""

import json
import operator
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any, Generic, Literal, Self, TypedDict, TypeVar, overload

from tilewise import _engine
from tilewise._errors import Error, Remedy

T = TypeVar("T")
Rows = list[list[int]]


def loads(text: str) -> dict[str, Any]:
    """An answer's keys. A count may have more digits than `int` takes from text."""
    try:
        return dict(json.loads(text))
    except ValueError:
        return dict(json.loads(text, parse_int=lambda digits: int(Decimal(digits))))


class Push(TypedDict):
    """A slide move where a tile's name does not tell it: its [row, column], and its way."""

    cell: list[int]
    move: Literal["U", "D", "L", "R"]


class Reading(TypedDict):
    """How sure the reading of an image is, its doubtful [row, column]s, and its [x, y] corners."""

    confident: bool
    doubts: Rows
    corners: Rows


# Users' pickles name this class and the next, and their attributes.
class Written:
    """Stands in for the engine's answer where there is only text, as after pickling."""

    def __init__(self, json: str, text: str, bounds: tuple[int, int] | None = None) -> None:
        self._json, self._text, self._bounds = json, text, bounds

    def json(self) -> str:
        return self._json

    def keys(self) -> dict[str, Any]:
        return loads(self._json)

    def bounds(self) -> tuple[int, int] | None:
        return self._bounds

    def text(self) -> str:
        return self._text

    def svg(self) -> str | None:
        return None


class Requested(Written):
    """A request, which is drawn only if someone looks. Its notes are attributes, but not JSON."""

    _notes: Mapping[str, Any] = {}

    def __init__(self, json: str, notes: Mapping[str, Any]) -> None:
        super().__init__(json, "")
        self._notes = notes

    def keys(self) -> dict[str, Any]:
        return {**super().keys(), **self._notes}

    def text(self) -> str:
        return self._read().text()

    def svg(self) -> str | None:
        return self._read().svg()

    def _read(self) -> _engine.Answer:
        return _engine.read((self._json,), False, _engine.Settings("{}"))[0]


class Key(Generic[T]):
    """A read-only attribute for one key of the JSON. It is None if the key is absent."""

    def __init__(self, doc: str) -> None:
        self.__doc__ = doc

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, result: None, owner: type) -> Self: ...
    @overload
    def __get__(self, result: "Result", owner: type) -> T: ...
    def __get__(self, result: "Result | None", owner: type) -> Any:
        if result is None:
            return self
        if result._parsed is None:
            result._parsed = result._content.keys()
        return result._parsed.get(self._name)


class Result:
    """`str()` draws it as the command line does, and a notebook shows a picture."""

    __slots__ = ("_content", "_parsed")
    _SUMMARY = ""

    puzzle = Key[Literal["flip", "slide"]]("The family.")
    goal = Key[str]('The goal\'s name, or "custom" for a goal board.')
    rule = Key[str | None]('Flip: the rule\'s name, or "custom" for `buttons`.')
    layout = Key[Literal["hex", "cube"] | None]("Flip: how the cells lie, unless in squares.")
    edge_count = Key[int | None]("Flip, on a graph: the number of its edges.")
    wrap = Key[bool | None]("Flip: whether the edges join.")
    states = Key[int | None]("Flip: the number of states of a cell.")
    metric = Key[Literal["single", "multi"] | None]("Slide: how moves are counted.")
    remarks = Key[list[str] | None]("What was assumed in reading, and each option that is unused.")

    def __init__(self, content: _engine.Answer | Written) -> None:
        self._content = content
        self._parsed: dict[str, Any] | None = None

    def to_json(self) -> str:
        """The line that `--format json` prints, without its line end."""
        return self._content.json()

    def to_dict(self) -> dict[str, Any]:
        """The JSON as a new dictionary."""
        return self._content.keys()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __reduce__(self) -> tuple[Any, ...]:
        content = self._content
        if not isinstance(content, Written):
            content = Written(content.json(), content.text(), content.bounds())
        return type(self), (content,)

    def __repr__(self) -> str:
        values = ((key, getattr(self, key)) for key in self._SUMMARY.split())
        shown = (f"{key}={value!r}" for key, value in values if value is not None)
        return f"{type(self).__name__}({', '.join(shown)})"

    def __str__(self) -> str:
        return self._content.text().rstrip("\n")

    def _repr_svg_(self) -> str | None:
        return self._content.svg()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        # IPython's stack holds the containers around this object. In one, a line is enough.
        printer.text(str(self) if len(getattr(printer, "stack", ())) <= 1 else repr(self))


class AboutBoard(Result):
    __slots__ = ()

    id = Key[Any]("The request's own `id`.")
    size = Key[list[int]]("[rows, columns].")
    reading = Key[Reading | None]("For an image: `confident`, `doubts` and `corners`.")
    title = Key[str | None]("The words above the board.")
    file = Key[str | None]("The file that the board was read from.")
    line = Key[int | None]("The line of that file on which the board starts, from 1.")


class Answer(AboutBoard):
    """The shortest solution found for a board, or why it has none."""

    __slots__ = ()
    _SUMMARY = "id puzzle size status length lower_bound optimal count kind error"

    status = Key[Literal["solved", "unsolvable", "invalid", "unknown"]](
        '"unknown" means that a limit came first.'
    )
    presses = Key[Rows | None]("Flip: how often to press each cell, or each of the `buttons`.")
    tiles = Key[list[int | str] | None]("Slide: the numbers or names of the tiles to move.")
    cells = Key[Rows | None](
        "Slide, with alike tiles or several blanks: the [row, column] that each tile leaves."
    )
    moves = Key[str | None]("Slide: U, D, L or R for each tile, the way that the tile goes.")
    solution = Key[str | None]("Slide, with `moves_as`: the moves in that notation, for `check`.")
    moves_as = Key[str | None]("The notation of `solution`.")
    count = Key[int | None]("With `all=True`: the exact number of shortest solutions.")
    solutions = Key[list[dict[str, Any]] | None](
        "With `all=True`: the first of them, each with `presses`, or `tiles`, `moves` and `cells`."
    )
    unfinished = Key[str | None]("With `all=True`: the limit that came first, if one did.")
    advice = Key[str | None]("Unsolvable: what a player should check.")
    suspects = Key[Rows | None]("Flip: each [row, column] whose change alone makes it solvable.")
    suspect_tiles = Key[Rows | None]("Slide: pairs of tiles that were likely to be mixed up.")
    reason = Key[str | None]("Why the board is unsolvable, in one sentence.")
    proofs = Key[list[Rows] | None](
        "Flip, unsolvable: for each goal, weights whose sum over the cells no press changes."
    )
    error = Key[str | None]('Why the status is "invalid" or "unknown".')
    kind = Key[str | None]('For an "invalid" board: a short, stable name for the cause.')
    remedy = Key[Remedy | None]("The keyword that would help, and its values.")
    stats = Key[dict[str, Any] | None]("With `stats=True`: nodes, seconds and tables.")

    @property
    def length(self) -> int | None:
        """The number of presses or moves, if there is a solution."""
        bounds = self._content.bounds()
        return None if bounds is None else bounds[0]

    @property
    def lower_bound(self) -> int | None:
        """It is proved that no solution is shorter than this."""
        bounds = self._content.bounds()
        return None if bounds is None else bounds[1]

    @property
    def optimal(self) -> bool | None:
        """Whether the solution is proved shortest."""
        bounds = self._content.bounds()
        return None if bounds is None else bounds[0] == bounds[1]

    def pressed(self, nodes: Iterable[T]) -> dict[T, int] | None:
        """The nodes to press, each with how often; None if there are no `presses`.

        `nodes` is the graph that was solved, or any other names for the cells in reading order.
        """
        if self.presses is None:
            return None
        names, counts = list(nodes), [count for row in self.presses for count in row]
        if len(names) != len(counts):
            raise Error(f"there are {len(names)} nodes for {len(counts)} cells", "shape")
        return {name: count for name, count in zip(names, counts, strict=True) if count}


class Hint(Answer):
    """An answer that shows only its next move, and how many are left."""

    __slots__ = ()
    _SUMMARY = "id status next best length optimal error"

    next = Key[int | str | Push | list[int] | None](
        "A tile, its cell and move if that is not enough, or [row, column] in `presses`; "
        "None at the goal."
    )
    best = Key[list[int | str | Push | list[int]] | None](
        "With `all=True`: every move that begins a shortest solution, each in the form of `next`."
    )


class Check(AboutBoard):
    """The grade of someone's solution."""

    __slots__ = ()
    _SUMMARY = "id status length illegal_at shortest lower_bound"

    status = Key[Literal["solved", "unfinished", "illegal", "invalid"]](
        'How the solution ended. From `check_many`, "invalid" means that it could not be read.'
    )
    length = Key[int]("The moves played, in the puzzle's metric.")
    single = Key[int | None]("Slide: the length with each tile counted.")
    multi = Key[int | None]("Slide: the length with each straight run counted once.")
    illegal_at = Key[int | None]("The index of the first illegal move, from 0.")
    shortest = Key[int | None]("The best length known; proved if it equals `lower_bound`.")
    lower_bound = Key[int | None]("It is proved that no solution is shorter than this.")
    left = Key[int | None]("The distance to the goal after the legal moves, if it was proved.")
    moves_as = Key[str | None]('With `moves_as="either"`: what the moves were taken to name.')
    reason = Key[str | None]('Why the status is "unfinished" or "illegal".')
    error = Key[str | None]('Why the status is "invalid".')
    kind = Key[str | None]("A short, stable name for that cause.")
    remark = Key[str | None]("What else is amiss, such as letters meant for the blank.")
    wasted = Key[list[dict[str, Any]] | None]("Where moves were lost: first, last, cost and move.")


class Analysis(Result):
    """Facts about all boards of a puzzle. One that could not be computed is None."""

    __slots__ = ()
    _SUMMARY = "puzzle size nullity worst_case boards"

    size = Key[list[int]]("[rows, columns].")
    depths = Key[list[int] | None]("The number of boards at each distance from the goal.")
    unfinished = Key[str | None]("The limit that ended the analysis early, if one did.")
    cells = Key[int | None]("Flip: the number of lights.")
    buttons = Key[int | None]("Flip: the number of buttons.")
    nullity = Key[int | None]("Flip, prime `states`: the dimension of the quiet patterns.")
    odds = Key[list[list[int]] | None](
        "Flip: one board in the product of these [prime, exponent] powers is solvable."
    )
    solvable_share = Key[float | None]("Flip: the share of all boards that are solvable.")
    quiet_patterns = Key[list[Rows] | None]("Flip: presses that together change nothing.")
    worst_case = Key[int | None]("Flip: the most presses that a solvable board needs.")
    boards = Key[str | None]("Slide: the number of solvable boards, in decimal digits.")
    boards_log10 = Key[float | None]("Slide: that number's logarithm.")


class Board(Result):
    """A board with its rules, which `solve` and `check` take as it is.

    `numpy.array` takes it too, and a list of them; that keeps only the cells, with 0 for a hole.
    Names or walls make an array of objects. Hexagons have uneven rows, and make none.
    """

    __slots__ = ()
    _SUMMARY = "puzzle board remarks"

    board = Key[list[str] | list[list[int | str]]](
        "The rows; strings for a flip board of up to 10 states."
    )
    goal = Key[Any]("The goal's name, or the rows of a goal board.")
    buttons = Key[Rows | None]("Flip: the cells that each button changes, if there is no rule.")
    edges = Key[Rows | None]("Flip, on a graph: the pairs of cells that are neighbours.")
    id = Key[Any]("From `read`: the request's own `id`. In a pack: the level's number, from 1.")
    par = Key[int | None]("In a pack: the length of the shortest solution.")
    reading = Key[Reading | None]("From an image: `confident`, `doubts` and `corners`.")
    title = Key[str | None]("From `read`: the words above the board.")
    file = Key[str | None]("From `read`: the file that holds the board.")
    line = Key[int | None]("From `read`: the line on which the board starts, from 1.")

    def to_dict(self) -> dict[str, Any]:
        """The request as a new dictionary."""
        return dict(json.loads(self.to_json()))

    def __len__(self) -> int:
        return len(self.board)

    def __getitem__(self, row: int) -> list[int | str]:
        """One row's cells as numbers, but for a tile's name, and "#" for a wall."""
        cells: Sequence[Any] = self.board[operator.index(row)]
        if self.puzzle == "slide":
            return list(cells)
        return [0 if cell in ("_", None) else int(cell) for cell in cells]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy

        rows = [self[row] for row in range(len(self))]
        if len(set(map(len, rows))) > 1:
            raise Error("rows of hexagons are uneven, and make no array: use list(board)", "shape")
        # NumPy would turn the numbers among names into text.
        if dtype is None and any(str in map(type, row) for row in rows):
            dtype = object
        return numpy.array(rows, dtype=dtype)
