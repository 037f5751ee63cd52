"""Arrays of boards, against breadth-first search."""

import itertools
import tracemalloc

import numpy as np
import pytest
import truth

import tilewise


def expected(true, boards):
    return [true.get(tuple(board), tilewise.UNSOLVABLE) for board in boards]


@pytest.mark.parametrize("dtype", [np.uint8, np.int64, ">u2", float])
def test_every_2x3_slide_board(dtype):
    boards = list(itertools.permutations(range(6)))
    true, flat = expected(truth.slide_distances(2, 3), boards), np.array(boards, dtype)
    assert tilewise.solve_many(flat, size="2x3").tolist() == true
    assert tilewise.solve_many(flat.reshape(-1, 2, 3)[::-2]).tolist() == true[::-2]


@pytest.mark.parametrize(("states", "dtype"), [(2, bool), (3, int)])
def test_every_2x3_flip_board(states, dtype):
    boards = list(itertools.product(range(states), repeat=6))
    lengths = tilewise.solve_many(np.array(boards, dtype).reshape(-1, 2, 3), states=states)
    assert lengths.dtype == np.int64
    assert lengths.tolist() == expected(truth.flip_distances(2, 3, states), boards)


@pytest.mark.parametrize(
    "options", [{"lit": 0}, {"goal": "on", "wrap": True}, {"buttons": [[0, 1], [1, 2, 5], [3]]}]
)
def test_options_mean_what_they_mean_for_one_board(options):
    boards = np.array(list(itertools.product(range(2), repeat=6))).reshape(-1, 2, 3)
    singly = [tilewise.solve(board, **options).length for board in boards]
    lengths = tilewise.solve_many(boards, **options).tolist()
    assert lengths == [tilewise.UNSOLVABLE if length is None else length for length in singly]


def test_tiles_beyond_a_byte():
    board = np.append(np.arange(1, 299), [0, 299]).reshape(1, 2, 150)
    assert tilewise.solve_many(board).tolist() == [1]


def test_a_length_that_is_not_proved_is_not_given():
    boards = np.array([truth.HARD.replace("/", " ").split()], int)
    lengths = tilewise.solve_many(boards, goal="blank-first", time_limit=0)
    assert lengths.tolist() == [tilewise.UNPROVED]


@pytest.mark.parametrize(
    "bad",
    [[0, 0, 0, 0], [1, 2, 2, 0], [1, 2, 3, -256], [1, 2, 3, 2**32], [1, 2, 3, 0.5], [np.nan] * 4],
)
def test_a_bad_board_is_named(bad):
    with pytest.raises(ValueError, match=r"^boards\[2\]: "):
        tilewise.solve_many(np.array([[1, 2, 3, 0], [1, 2, 0, 3], bad]).reshape(-1, 2, 2))


def test_odd_arrays():
    assert tilewise.solve_many(np.zeros((0, 4, 4))).shape == (0,)
    masked = np.ma.masked_equal([[[1, 0], [0, 1]]], 1)
    for odd in [np.zeros(4), np.zeros((2, 0, 3)), np.zeros((1, 2, 2, 2)), np.array(["1"]), masked]:
        with pytest.raises(ValueError, match="an array of boards"):
            tilewise.solve_many(odd)


def test_no_python_object_is_made_for_a_board():
    boards = np.random.default_rng(1).integers(0, 2, (50_000, 3, 3), np.uint8)
    tracemalloc.start()
    tilewise.solve_many(boards)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < boards.nbytes + 12 * len(boards)
