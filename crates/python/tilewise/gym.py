"""Any puzzle as a Gymnasium environment. It needs `pip install 'tilewise[gymnasium]'`.

>>> import gymnasium
>>> env = gymnasium.make("tilewise.gym:tilewise/Puzzle-v0", puzzle="eight")
>>> board, info = env.reset(options={"board": "1 2 3/4 5 6/7 0 8"})
>>> info["action_mask"].tolist()
[0, 1, 1, 1]
>>> board, reward, terminated, truncated, info = env.step(2)
>>> reward, terminated
(-1.0, True)
"""

import operator
import os
from typing import Any, SupportsIndex, Unpack

try:
    import gymnasium
except ModuleNotFoundError as missing:
    missing.add_note("To have it, run: pip install 'tilewise[gymnasium]'")
    raise
import numpy
from numpy.typing import NDArray

from tilewise import _engine
from tilewise._calls import UNPROVED, UNSOLVABLE, Difficulty, new, solve
from tilewise._errors import Error
from tilewise._inputs import EFFORT_KEYS, Cells, Rules, settings, source
from tilewise._results import Board, Requested

__all__ = ["PuzzleEnv"]

Observation = NDArray[numpy.int64]


class PuzzleEnv(gymnasium.Env[Observation, SupportsIndex]):
    """Each episode is a new solvable board, and ends at the goal. Every step is rewarded with -1.

    The arguments are those of `tilewise.new`. With `distance`, `info` has the true distance to the
    goal, or `UNPROVED` or `UNSOLVABLE`. `info["action_mask"]` marks the legal actions; any other
    leaves the board as it is.

    An observation is the rows of states or tiles. Tiles that are not simply 1, 2, 3... are numbered
    by their order: numbers, then names, then walls.

    An action is the button to press, counted row by row; or the way that a tile goes, in the order
    up, down, left, right. In the multi-tile metric it is the cell of the tile to push, and with
    several blanks it is 4 * cell + way.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012 (Gymnasium's own)

    def __init__(
        self,
        puzzle: str | os.PathLike[str] = "fifteen",
        *,
        length: int | None = None,
        difficulty: Difficulty | None = None,
        board: Cells | None = None,
        distance: bool = False,
        render_mode: str | None = None,
        **rules: Unpack[Rules],
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise Error(f'render_mode is None or "ansi", not {render_mode!r}')
        self.render_mode = render_mode
        self._rules: dict[str, Any] = {"puzzle": puzzle, **rules}
        self._effort = {key: self._rules[key] for key in EFFORT_KEYS & rules.keys()}
        self._level = {"length": length, "difficulty": difficulty}
        self._shape, self._tells_distance = board, distance
        self._position = self._deal(0, {})
        states = self.board.states
        self._values = numpy.unique(self._position.cells()) if states is None else range(states)
        self._size, self._actions = self._position.size(), self._position.action_count()
        most = len(self._values) - 1
        self.observation_space = gymnasium.spaces.Box(0, most, self._size, numpy.int64)
        self.action_space = gymnasium.spaces.Discrete(self._actions)

    @property
    def board(self) -> Board:
        """The board as it stands, for `tilewise.solve` or `hint`."""
        return Board(Requested(self._position.request(), {}))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options` may give this episode's `length` or `difficulty`, or its very `board`."""
        super().reset(seed=seed)
        options = options or {}
        if len(options) > 1 or options.keys() - {"board", *self._level}:
            raise Error(f"the options are one of board, length and difficulty, not {[*options]}")
        if "board" in options:
            self._position = self._read(options["board"])
        else:
            self._position = self._deal(int(self.np_random.integers(2**63)), options or self._level)
        return self._observation(), self._info()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Makes a move, or stands still if the action is not legal here."""
        index = operator.index(action)
        if not 0 <= index < self._actions:
            raise Error(f"an action is from 0 to {self._actions - 1}, not {index}", "illegal-move")
        self._position = self._position.act(index) or self._position
        return self._observation(), -1.0, self._position.is_solved(), False, self._info()

    def render(self) -> Any:
        """The board as text, if the `render_mode` is "ansi"."""
        return str(self.board) if self.render_mode else None

    def action_masks(self) -> NDArray[numpy.int8]:
        """1 for each legal action, as `action_space.sample` takes it."""
        mask = numpy.zeros(self._actions, numpy.int8)
        mask[self._position.legal_actions()] = 1
        return mask

    def _deal(self, seed: int, level: dict[str, Any]) -> _engine.Position:
        board: Board | list[Board] = new(seed=seed, board=self._shape, **level, **self._rules)
        if isinstance(board, list):
            raise Error('an episode has one length: vary it with reset(options={"length": ...})')
        return _engine.Position((board.to_json(),))

    def _read(self, board: Any) -> _engine.Position:
        position = _engine.Position(source(board, {}), settings(self._rules))
        is_alike = (position.size(), position.action_count()) == (self._size, self._actions)
        if not is_alike or not numpy.isin(position.cells(), self._values).all():
            raise Error("the board is not one of this environment's puzzle", "shape")
        return position

    def _observation(self) -> Observation:
        ranks = numpy.searchsorted(self._values, self._position.cells())
        return ranks.astype(numpy.int64).reshape(self._size)

    def _info(self) -> dict[str, Any]:
        info: dict[str, Any] = {"action_mask": self.action_masks()}
        if self._tells_distance:
            best = solve(self.board, **self._effort)
            unknown = UNSOLVABLE if best.status == "unsolvable" else UNPROVED
            info["distance"] = best.length if best.optimal else unknown
        return info


gymnasium.register("tilewise/Puzzle-v0", f"{__name__}:PuzzleEnv", max_episode_steps=500)
