"""A program written against the Python package of the first release, commit 5fbf4d6.

NEVER EDIT THIS FILE. If it stops passing, so do the programs of our users: mend the package.
"""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import tilewise
from tilewise import UNPROVED, UNSOLVABLE, Analysis, Answer, Board, Check, Options, cluster

EIGHT = [[1, 2, 3], [4, 0, 6], [7, 5, 8]]


def test_solve(tmp_path):
    answer = tilewise.solve(board=EIGHT, id=7, stats=True, threads=1, memory="64M", time_limit=60)
    assert isinstance(answer, Answer)
    assert (answer.id, answer.puzzle, answer.size, answer.status) == (7, "slide", [3, 3], "solved")
    assert (answer.length, answer.lower_bound, answer.optimal) == (2, 2, True)
    assert (answer.tiles, answer.moves) == ([5, 8], "UL")
    assert (answer.goal, answer.metric) == ("blank-last", "single")
    assert {"nodes", "seconds", "tables"} <= answer.stats.keys()
    absent = ["presses", "proofs", "reason", "error", "rule", "wrap", "states", "title", "file"]
    assert [getattr(answer, key) for key in absent] == [None] * len(absent)
    assert json.loads(answer.to_json()) == answer.to_dict()
    assert "2 moves" in str(answer) and "length=2" in repr(answer) and "<svg" in answer._repr_svg_()

    (tmp_path / "board").write_text("Mine\n1 2 3\n4 0 6\n7 5 8\n")
    filed = tilewise.solve(tmp_path / "board")
    assert (filed.title, Path(filed.file).name, filed.line) == ("Mine", "board", 2)
    forms = [b"1 2 3/4 0 6/7 5 8", np.array(EIGHT), {"board": EIGHT}, (1, 2, 3, 4, 0, 6, 7, 5, 8)]
    assert len({tilewise.solve(form) for form in forms}) == 1


def test_options(tmp_path):
    options: Options = {"puzzle": "flip", "goal": "on", "optimal": True, "wrap": False, "states": 2}
    lights = tilewise.solve("110/001/010", rule="cross", **options)
    assert lights.presses == [[0, 1, 1], [1, 0, 1], [0, 0, 0]]
    assert (lights.rule, lights.wrap, lights.states) == ("cross", False, 2)
    assert tilewise.solve("XOX", lit="X", buttons=[[0, 1], [1, 2]]).presses == [[1, 1]]
    assert tilewise.solve("1 2 0 3 4 5", size=(2, 3), goal="blank-first", from_="line").length == 2
    assert tilewise.solve("1 2 3/0 4 5/7 8 6", metric="multi", memory=1 << 26).length == 2
    assert tilewise.solve(EIGHT, goal=np.array(EIGHT), size=None).goal == "custom"
    assert tilewise.solve({"board": EIGHT, "note": 1}, ignore_unknown=True).length == 2
    (tmp_path / "own.json").write_text('{"puzzle": "flip", "size": "1x2", "buttons": [[0, 1]]}')
    stuck = tilewise.solve("10", puzzle=tmp_path / "own.json")
    assert (stuck.status, stuck.proofs, stuck.length) == ("unsolvable", [[[1, 1]]], None)
    assert isinstance(stuck.reason, str)


def test_errors():
    with pytest.raises(ValueError, match="line 1"):
        tilewise.solve("1 1/2 0")
    with pytest.raises(ValueError, match=r"boards\[1\]"):
        tilewise.solve_many([EIGHT, "1 1/2 0"])
    with pytest.raises(ValueError):
        tilewise.new("slide", size="2x2", length=7)
    with pytest.raises(TypeError):
        tilewise.solve(EIGHT, colour="red")
    with pytest.raises(FileNotFoundError):
        tilewise.solve(Path("no such file"))


def test_solve_many():
    answers = tilewise.solve_many(boards=iter([EIGHT, "2 1/3 0", "1 1/2 0"]), keep_invalid=True)
    assert [answer.status for answer in answers] == ["solved", "unsolvable", "invalid"]
    assert isinstance(answers[2].error, str)
    assert [answer.length for answer in tilewise.solve_many("1 2/0 3\n\n110/100/000")] == [1, 1]
    lengths = tilewise.solve_many(np.array([[[1, 2], [0, 3]], [[2, 1], [3, 0]]]))
    assert (lengths.tolist(), lengths.dtype) == ([1, UNSOLVABLE], np.int64)
    assert (UNSOLVABLE, UNPROVED) == (-1, -2)


def test_check():
    graded = tilewise.check(board=EIGHT, solution=[6, 6, 5, 8])
    assert isinstance(graded, Check)
    assert (graded.status, graded.length, graded.single, graded.multi) == ("solved", 4, 4, 4)
    assert (graded.shortest, graded.lower_bound, graded.reason, graded.remark) == (2, 2, None, None)
    assert [(waste["first"], waste["cost"], waste["move"]) for waste in graded.wasted] == [
        (0, 2, 6)
    ]
    assert tilewise.check(EIGHT, "DD", moves_as="blank").illegal_at == 1
    assert tilewise.check({"board": "110/100/000", "solution": "1,1"}).status == "solved"


def test_new():
    board = tilewise.new(puzzle="eight", seed=1, length=3)
    assert isinstance(board, Board) and len(board) == 3 and "<svg" in board._repr_svg_()
    assert board.board == list(board) == np.array(board).tolist()
    assert (board.puzzle, board.goal, board.metric) == ("slide", "blank-last", "single")
    assert tilewise.solve(board).length == tilewise.solve(str(board)).length == 3
    assert tilewise.solve(board.to_dict()).length == tilewise.solve(board, id=1).length == 3
    holed = tilewise.new("flip", board="0_/00", count=2, seed=1, difficulty="hard")
    assert [level.board[0][1] for level in holed] == ["_", "_"] and holed[0][0][1] == 0
    assert tilewise.new("cubes", size="1x3", buttons=[[0], [1, 2]]).buttons == [[0], [1, 2]]


def test_analyze():
    facts = tilewise.analyze(puzzle="flip", size="4x4")
    assert isinstance(facts, Analysis)
    assert (facts.size, facts.cells, facts.buttons, facts.nullity) == ([4, 4], 16, 16, 4)
    assert (facts.odds, facts.solvable_share, facts.worst_case) == ([[2, 4]], 0.0625, 7)
    assert (len(facts.quiet_patterns), sum(facts.depths), facts.unfinished) == (4, 4096, None)
    facts = tilewise.analyze("slide", board="1 2/3 0")
    assert (facts.boards, round(10**facts.boards_log10)) == ("12", 12)
    assert pickle.loads(pickle.dumps(facts)) == facts


def test_cluster(tmp_path):
    assert tilewise.__version__.count(".") == 2
    answer = cluster.solve(EIGHT, scheduler=None, workers=1, progress=print, time_limit=60)
    assert answer.tiles == [5, 8]
    (tmp_path / "in").write_text("1 2/0 3")
    with pytest.raises(FileExistsError):
        cluster.solve_file(boards=tmp_path / "in", answers=tmp_path / "in", part_size=1)
    counts = {"optimal": 1, "unproved": 0, "unsolvable": 0, "invalid": 0, "unknown": 0}
    assert cluster.Summary(boards=1, resumed=0, **counts).boards == 1
