"""Shortest solutions, or proofs that there are none, for Lights Out and sliding-tile puzzles.

>>> import tilewise
>>> tilewise.solve("1 2 3/4 0 6/7 5 8").tiles
[5, 8]
>>> tilewise.solve([[1, 1, 0], [0, 0, 1], [0, 1, 0]], goal="on").presses
[[0, 1, 1], [1, 0, 1], [0, 0, 0]]

Every call releases the GIL and obeys Ctrl-C, and all calls share one set of pattern tables.
`tilewise.cluster` spreads work over machines.
"""

from tilewise._calls import (
    UNPROVED,
    UNSOLVABLE,
    analyze,
    best_moves,
    check,
    hint,
    new,
    read,
    solve,
    solve_many,
)
from tilewise._engine import VERSION as __version__
from tilewise._errors import Error
from tilewise._grading import check_many
from tilewise._inputs import Options
from tilewise._moves import after, legal_moves
from tilewise._results import Analysis, Answer, Board, Check, Hint

__all__ = [
    "UNPROVED",
    "UNSOLVABLE",
    "Analysis",
    "Answer",
    "Board",
    "Check",
    "Error",
    "Hint",
    "Options",
    "__version__",
    "after",
    "analyze",
    "best_moves",
    "check",
    "check_many",
    "hint",
    "legal_moves",
    "new",
    "read",
    "solve",
    "solve_many",
]
