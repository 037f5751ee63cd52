"""Single moves, answers in free text, and the Gymnasium environment."""

import copy
import pickle
import random
import warnings
from collections import deque

import gymnasium
import numpy
import pytest
from gymnasium.utils.env_checker import check_env

import tilewise
import tilewise.gym

BOARD = "1 2 3/0 4 5/7 8 6"
PUZZLES = {
    "tiles": {"puzzle": "slide", "size": "2x3"},
    "runs": {"puzzle": "slide", "size": "2x3", "metric": "multi"},
    "names": {"puzzle": "slide", "board": "U A/B 0", "goal": "U A/B 0"},
    "blanks": {"puzzle": "slide", "board": "A A 0/B # 0", "goal": "A A 0/B # 0"},
    "holes": {"puzzle": "flip", "board": "0_0/000", "states": 3},
    "hexagons": {"puzzle": "flip", "size": "3x3", "layout": "hex"},
    "buttons": {"puzzle": "flip", "size": "1x3", "buttons": [[0, 1], [2]]},
}
each_puzzle = pytest.mark.parametrize("rules", PUZZLES.values(), ids=PUZZLES)


@each_puzzle
def test_a_search_over_legal_moves_finds_the_solvers_distance(rules):
    start = tilewise.new(**rules, seed=3)
    depths, queue = {start: 0}, deque([start])
    while queue:
        board = queue.popleft()
        for move in tilewise.legal_moves(board):
            if (child := tilewise.after(board, move)) not in depths:
                depths[child] = depths[board] + 1
                queue.append(child)
    goal = next(board for board in depths if tilewise.solve(board).length == 0)
    assert depths[goal] == tilewise.solve(start).length
    assert tilewise.hint(start).next in tilewise.legal_moves(start)


def test_a_move_is_legal_or_refused():
    assert tilewise.legal_moves(BOARD) == [1, 4, 7]
    assert tilewise.legal_moves(BOARD, metric="multi") == [1, 4, 5, 7]
    assert tilewise.after(BOARD, "L") == tilewise.after(BOARD, numpy.int64(4))
    assert tilewise.after(BOARD, "R", moves_as="blank") == tilewise.after(BOARD, 4)
    assert tilewise.after(BOARD, 5, metric="multi").board[1] == [4, 5, 0]
    wrong = [(BOARD, move) for move in (5, 0, -1, "R", "left", (0, 0), None)]
    for board, move in [*wrong, ("1_/01", (0, 1)), ("10/01", (2, 0)), ("10/01", 1)]:
        with pytest.raises(tilewise.Error) as raised:
            tilewise.after(board, move)
        assert raised.value.kind == "illegal-move"


def test_what_is_left_is_the_distance_after_the_legal_moves():
    dice, boards = random.Random(1), tilewise.new("eight", count=30, seed=1)
    answers, ends = [], []
    for board in boards:
        moves = []
        for _ in range(dice.randrange(8)):
            moves.append(dice.choice(tilewise.legal_moves(board)))
            board = tilewise.after(board, moves[-1])
        answers.append(f"Let me think.\n<answer>{moves + dice.choice([[], [9]])}</answer>")
        ends.append(board)
    grades = tilewise.check_many(numpy.array(boards), answers)
    assert [grade.left for grade in grades] == [end.length for end in tilewise.solve_many(ends)]
    assert {grade.status for grade in grades} == {"unfinished", "illegal"}


@pytest.mark.parametrize("board", [BOARD, "100/011/010", {"board": "A 0/A B", "goal": "0 A/A B"}])
def test_no_answer_raises(board):
    dice = random.Random(2)
    words = ["Scramble", "Solution", "<answer>", "```", *":=\n\n104/ULé李(),{\ud83d\0*-"]
    noise = [dice.choice(["", " "]).join(dice.choices(words, k=12)) for _ in range(1000)]
    odd = [
        "I cannot do that.",
        None,
        float("nan"),
        object(),
        [[-1]],
        {"a": 1},
        b"\xff?",
        ["\ud83d"],
    ]
    grades = tilewise.check_many(board, odd + noise)
    distance = tilewise.solve(board).length
    for grade in grades[: len(odd)]:
        assert (grade.status, grade.length, grade.left) == ("invalid", 0, distance)
        assert grade.error and pickle.loads(pickle.dumps(grade)) == grade
    assert all(grade.left is not None for grade in grades)


def test_bad_boards_and_counts_do_raise():
    with pytest.raises(tilewise.Error, match=r"boards\[1\]"):
        tilewise.check_many([BOARD, "1 1/2 0/3"], ["L", "L"])
    with pytest.raises(tilewise.Error, match="1 boards for 2"):
        tilewise.check_many([BOARD], ["L", "L"])
    assert tilewise.check_many([], []) == tilewise.check_many(BOARD, []) == []


def test_either_convention_and_a_pasted_scramble():
    grades = tilewise.check_many(BOARD, ["LLU", f"{BOARD}\nRRD", [4, 5, 6]], moves_as="either")
    assert [(it.left, it.moves_as) for it in grades] == [(0, "tile"), (0, "blank"), (0, "tiles")]
    assert tilewise.check(f"Scramble: {BOARD}\nSolution: R2D", moves_as="either").left == 0
    assert tilewise.solve(BOARD, moves_as="either").solution == "LLU"


@each_puzzle
def test_the_environment_passes_gymnasiums_checker(rules):
    env = gymnasium.make("tilewise/Puzzle-v0", **rules, distance=True, render_mode="ansi")
    with warnings.catch_warnings(action="error"):
        check_env(env.unwrapped)


@each_puzzle
def test_walking_downhill_ends_an_episode_in_the_shortest_length(rules):
    env = tilewise.gym.PuzzleEnv(**rules, distance=True)
    observation, info = env.reset(seed=5)
    shortest, rewards, is_done = tilewise.solve(env.board).length, 0, False
    while not is_done:
        assert info["action_mask"].sum() == len(tilewise.legal_moves(env.board))
        for action in numpy.flatnonzero(info["action_mask"] == 0):
            assert (env.step(action)[0] == observation).all()
        legal = numpy.flatnonzero(info["action_mask"])
        best = min(legal, key=lambda action: copy.deepcopy(env).step(action)[4]["distance"])
        observation, reward, is_done, _, info = env.step(best)
        rewards += reward
        assert observation in env.observation_space
    assert (rewards, info["distance"]) == (-shortest, 0)


@pytest.mark.parametrize(
    "rules", [*PUZZLES.values(), {"puzzle": "eight", "goal": "blank-first"}], ids=[*PUZZLES, "goal"]
)
def test_a_list_of_boards_is_labelled_under_their_own_rules(rules):
    env = tilewise.gym.PuzzleEnv(**rules, distance=True)
    boards, distances, masks = [], [], []
    for seed in range(3):
        distance = env.reset(seed=seed)[1]["distance"]
        steps = [copy.deepcopy(env).step(action) for action in range(env.action_space.n)]
        boards.append(env.board)
        distances.append(distance)
        masks.append([step[4]["distance"] == distance - 1 for step in steps])
    found, best = tilewise.best_moves(boards)
    assert (found.tolist(), best.reshape(3, -1).tolist()) == (distances, masks)


@each_puzzle
def test_an_answer_and_its_listed_solutions_are_graded(rules):
    board = tilewise.new(**rules, seed=3)
    answer = tilewise.solve(board, all=True, list=3)
    solutions = [answer, *answer.solutions]
    for grade in [tilewise.check(board, solutions[1]), *tilewise.check_many(board, solutions)]:
        assert (grade.status, grade.length) == ("solved", answer.length)


def test_an_episode_may_have_its_own_board_or_length():
    env = tilewise.gym.PuzzleEnv("eight", length=4, distance=True)
    assert [env.reset(options=it)[1]["distance"] for it in (None, {"length": 9})] == [4, 9]
    observation, _ = env.reset(options={"board": BOARD})
    assert observation.tolist() == [[1, 2, 3], [0, 4, 5], [7, 8, 6]]
    assert env.step(2)[0][1].tolist() == [4, 0, 5]
    for wrong in ({"board": "1 2/0 3"}, {"size": 4}, {"length": (2, 8)}):
        with pytest.raises(tilewise.Error):
            env.reset(options=wrong)
    with pytest.raises(tilewise.Error):
        env.step(4)


@pytest.mark.parametrize("rows", [["110", "100", "000"], [[1, 1, 0], [1, 0, 0], [0, 0, 0]]])
def test_the_rows_of_one_board_are_not_graded_as_a_board_each(rows):
    with pytest.raises(tilewise.Error, match="rows of one board"):
        tilewise.check_many(rows, ["1,1"] * 3)
    grades = tilewise.check_many({"board": rows}, ["1,1"] * 3)
    assert [grade.status for grade in grades] == ["solved"] * 3
