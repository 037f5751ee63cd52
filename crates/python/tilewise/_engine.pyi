from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any, Self, TypeAlias, final

__all__ = [
    "VERSION",
    "Finding",
    "Parts",
    "Settings",
    "Tree",
    "analyze",
    "check",
    "command",
    "decode",
    "draw_board",
    "encode",
    "lengths",
    "new",
    "solve",
    "solve_many",
    "solve_part",
]

# Text, a file's content, a JSON request that the package wrote, or a file.
_Source: TypeAlias = str | bytes | tuple[str] | PathLike[str]
# Called many times a second during the work, which ends if it raises an exception.
_Poll: TypeAlias = Callable[[], None]

VERSION: str

@final
class Settings:
    def __new__(
        cls,
        flags: str,
        *,
        time_limit: float | None = None,
        optimal: bool = False,
        threads: int | None = None,
        memory: int | str | None = None,
        stats: bool = False,
        ignore_unknown: bool = False,
    ) -> Self: ...

@final
class Finding:
    def json(self) -> str: ...
    def bounds(self) -> tuple[int, int] | None: ...
    def text(self) -> str: ...
    def svg(self) -> str | None: ...

@final
class Parts:
    def __new__(cls, path: PathLike[str], boards_each: int | None, settings: Settings) -> Self: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> tuple[bytes, int]: ...

@final
class Tree:
    def __new__(cls, request: str) -> Self: ...
    @staticmethod
    def under(finding: Finding) -> Tree: ...
    def request(self) -> str: ...
    def children(self, branch: str) -> list[str]: ...
    def search(
        self, branches: Sequence[str], bound: int, settings: Settings, poll: _Poll
    ) -> tuple[str | None, list[float]]: ...
    def conclude(self, first: Finding, moves: str, lower_bound: int) -> Finding: ...

def solve(source: _Source, settings: Settings) -> Finding: ...
def check(source: _Source, settings: Settings) -> Finding: ...
def solve_many(
    sources: Sequence[_Source], one_each: bool, keep_invalid: bool, settings: Settings
) -> list[Finding]: ...
def lengths(
    bytes: bytes, cell_bytes: int, rows: int | None, columns: int, settings: Settings
) -> bytearray: ...
def new(
    count: int, seed: int, length: int | None, difficulty: str | None, settings: Settings
) -> list[str]: ...
def analyze(settings: Settings) -> tuple[str, str, str | None]: ...
def draw_board(request: str, as_svg: bool) -> str | None: ...
def solve_part(part: bytes, file: str, settings: Settings, poll: _Poll) -> bytes: ...
def encode(value: object, plain: Callable[[Any], object]) -> str: ...
def decode(json: str) -> Any: ...
def command(args: Sequence[str]) -> int: ...
