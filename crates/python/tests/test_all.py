"""Every shortest solution, best moves, and packs of levels."""

import itertools
import math
import pickle

import numpy
import pytest

import tilewise


def test_a_count_is_exact_however_large() -> None:
    for lights in (3, 64, 15_000):
        buttons = [[button // 2] for button in range(2 * lights)]
        answer = tilewise.solve([[1] * lights], buttons=buttons, all=True, list=2)
        assert answer.count == 2**lights
        assert len(answer.solutions or []) == 2
        assert pickle.loads(pickle.dumps(answer)).count == answer.count


def test_a_limit_leaves_no_count() -> None:
    answer = tilewise.solve("11111/11111/11111/11111/11111", all=True, time_limit=0)
    assert (answer.length, answer.count) == (15, None)
    assert "time_limit" in (answer.unfinished or "")
    with pytest.raises(tilewise.Error, match="all=True"):
        tilewise.solve("1 2/0 3", list=3)


def test_many_boards_are_counted_in_one_call() -> None:
    answers = tilewise.solve_many(["0 3/2 1", "2 1/3 0", "8 6 7/2 5 4/3 0 1"], all=True, list=0)
    assert [answer.count for answer in answers] == [2, 0, 40]
    assert "40 shortest solutions" in str(answers[2])


def test_the_mask_has_just_the_moves_that_bring_the_goal_nearer() -> None:
    boards = numpy.array([*itertools.permutations(range(6))]).reshape(-1, 2, 3)
    distances, mask = tilewise.best_moves(boards)
    assert (mask.shape, mask.dtype) == ((math.factorial(6), 4), numpy.bool_)
    assert (distances == tilewise.solve_many(boards)).all()
    known = {board.tobytes(): distance for board, distance in zip(boards, distances, strict=True)}
    for board, distance, best in zip(boards, distances, mask, strict=True):
        ((row, column),) = numpy.argwhere(board == 0)
        sources = [(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)]
        for (y, x), is_best in zip(sources, best, strict=True):
            after = board.copy()
            if 0 <= y < 2 and 0 <= x < 3:
                after[row, column], after[y, x] = board[y, x], 0
            assert is_best == (known[after.tobytes()] == distance - 1)


def test_the_mask_has_the_shape_of_the_moves() -> None:
    _, presses = tilewise.best_moves([[[1, 0, 0], [0, 1, 1], [0, 1, 0]]])
    assert numpy.argwhere(presses).tolist() == [[0, 0, 0], [0, 1, 1]]
    _, pushes = tilewise.best_moves([[[1, 2, 3], [0, 4, 5]]], metric="multi")
    assert (pushes.shape, numpy.argwhere(pushes).tolist()) == ((1, 2, 3), [[0, 1, 2]])
    _, pushes = tilewise.best_moves([[[0, 1, 0, 2]]], puzzle="slide", goal=[[1, 0, 2, 0]])
    assert numpy.argwhere(pushes).tolist() == [[0, 0, 1, 2], [0, 0, 3, 2]]


def test_one_mask_serves_only_one_puzzle_and_size() -> None:
    for other in ("110/100/000", "1 2 3/4 0 5", {"board": "1 2/0 3", "metric": "multi"}):
        with pytest.raises(tilewise.Error, match=r"boards\[1\].*one puzzle and size"):
            tilewise.best_moves(["1 2/0 3", other])
    with pytest.raises(TypeError, match="one board"):
        tilewise.best_moves(tilewise.new("lights-out"))


def test_a_pack_is_the_same_however_its_range_is_written() -> None:
    pack = tilewise.new("eight", length="10..20", count=6, unique=True, seed=1)
    assert pack == tilewise.new("eight", length=range(10, 21), count=6, unique=True, seed=1)
    answers = tilewise.solve_many(pack, all=True)
    assert [(it.id, it.par) for it in pack] == [(it.id, it.length) for it in answers]
    assert [(it.length, it.count) for it in answers] == [(par, 1) for par in range(10, 21, 2)]
    assert len(tilewise.new("eight", length=(3, 5))) == 3
    with pytest.raises(tilewise.Error, match="range"):
        tilewise.new("eight", length="3-5")
