"""The functions, against the command line and against breadth-first search."""

import ast
import json
import pickle
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import truth

import tilewise

EIGHT = [[1, 2, 3], [4, 0, 6], [7, 5, 8]]


def flags(options):
    return [f"--{key.rstrip('_').replace('_', '-')}={value}" for key, value in options.items()]


def assert_is_printed(result, printed):
    """Python has the command's words, but spells its remedies as keywords."""

    def as_flag(keyword):
        return flags({keyword[1]: keyword[2] or keyword[3] or ""})[0].replace("=", " ")

    words = re.sub(r'(\w+)=(?:"([^"]*)"|([\w-]+)|\.\.\.)', as_flag, result).split()
    assert "--" not in result
    assert "".join(printed.split()).endswith("".join(words))


@pytest.mark.parametrize(
    ("board", "options"),
    [
        ("1 2 3/4 0 6/7 5 8", {}),
        ("2 1/3 0", {}),
        ("1 2 3/0 4 5/7 8 6", {"metric": "multi", "id": "mine"}),
        ("1 0 2 3 4 5", {"size": "2x3", "goal": "blank-first", "from_": "line"}),
        ("110/001/010", {"goal": "on"}),
        ("Level 1\n#.#\n...\n#.#\n", {"lit": "."}),
        ("120/001/210", {"states": 3, "rule": "moore", "goal": "uniform"}),
        ("1000/0000/0000/0000", {}),
        ("1 2 3/0 4 5/7 8 6", {"moves_as": "blank"}),
        ("1 2 3/4 9 6/7 5 8", {}),
        ("1b2 345 678", {"blank": "b", "goal": "b12 345 678"}),
        ("4 4 1/4 4 1/1 1 1", {"puzzle": "arrows", "first_state": 1}),
        ('{"par": 1, "cells": [[1, 1], [1, 0]]}', {"board_key": "cells"}),
    ],
)
def test_an_answer_is_the_command_lines(command, board, options):
    answer = tilewise.solve(board, **options)
    words = ["solve", f"--board={board}", *flags(options)]
    assert_is_printed(answer.to_json().replace('\\"', ""), command(*words, "--format=json").stdout)
    assert_is_printed(str(answer), command(*words).stdout)
    assert str(answer).startswith(answer.puzzle.title())
    assert {key: getattr(answer, key) for key in answer.to_dict()} == answer.to_dict()


@pytest.mark.parametrize(
    ("board", "options"),
    [
        ("1 2 3/4 0 6/7 5 5", {}),
        ("110\n01\n010", {}),
        ("", {}),
        ("1 2/3 0", {"goal": "sideways"}),
        ("10/01", {"states": 1}),
        ("10/01", {"puzzle": "chess"}),
    ],
)
def test_bad_input_has_the_command_lines_message(command, board, options):
    with pytest.raises(ValueError) as refusal:
        tilewise.solve(board, **options)
    said = command("solve", f"--board={board}", *flags(options))
    assert said.returncode == 2
    assert len(str(refusal.value)) > 10
    assert str(refusal.value).partition(": give ")[0] in said.stderr
    assert "--" not in str(refusal.value)


def test_an_error_has_its_kind_its_place_and_a_keyword_that_mends_it():
    with pytest.raises(tilewise.Error) as refusal:
        tilewise.solve("1 2 3\n4 4 6\n7 8 0")
    error = pickle.loads(pickle.dumps(refusal.value))
    assert (error.kind, error.line, error.column, error.args) == ("tiles", 2, 3, refusal.value.args)

    for board in ["1 2 3 4 0 5", [1, 2, 3, 4, 0, 5], "XO/OO", "012/000", {"board": "10", "n": 1}]:
        with pytest.raises(tilewise.Error) as refusal:
            tilewise.solve(board)
        key = refusal.value.remedy["key"]
        assert key in tilewise.Options.__annotations__ and f"{key}=" in str(refusal.value)
        for value in re.findall(rf"{key}=(\"[^\"]*\"|\w+)", str(refusal.value)):
            assert tilewise.solve(board, **{key: ast.literal_eval(value)}).status != "invalid"


@pytest.mark.parametrize("board", ["1 2 3/4 0 6/7 5 8", "110/001/010", "1 2/3 0", "2 1/3 0"])
def test_a_hint_is_the_command_lines(command, board):
    hint = tilewise.hint(board)
    printed = command("hint", f"--board={board}", "--format=json").stdout
    assert_is_printed(hint.to_json().replace('\\"', ""), printed)
    assert_is_printed(str(hint), command("hint", f"--board={board}").stdout)
    assert {key: getattr(hint, key) for key in hint.to_dict()} == hint.to_dict()


def test_read_gives_the_boards_that_solve_takes(tmp_path):
    text = "First\n.#\n##\n\n3\n1 2 3\n4 0 6\n7 5 8\n"
    (tmp_path / "pack").write_text(text, encoding="utf-16")
    for given in [text, text.encode("utf-16"), tmp_path / "pack"]:
        boards = tilewise.read(given)
        assert [list(board) for board in boards] == [[[0, 1], [1, 1]], EIGHT]
        assert [answer.length for answer in tilewise.solve_many(boards)] == [1, 2]
    with pytest.raises(tilewise.Error, match=r"^line 3"):
        tilewise.read("1 2/0 3\n\n1 1/0 3")
    good, bad = tilewise.read("1 2/0 3\n\n1 1/0 3", keep_invalid=True)
    assert (good.board, bad.status, bad.kind) == ([[1, 2], [0, 3]], "invalid", "tiles")


@pytest.mark.parametrize(
    "board",
    [
        EIGHT,
        tuple(map(tuple, EIGHT)),
        [1, 2, 3, 4, 0, 6, 7, 5, 8],
        [[1, 2, 3], [4, None, 6], [7, 5, 8]],
        ["1 2 3", "4 _ 6", "7 5 8"],
        np.array(EIGHT, np.int8),
        np.array(EIGHT, float),
        np.asfortranarray(EIGHT),
        list(np.array(EIGHT)),
        {"board": np.array(EIGHT), "puzzle": "slide"},
        "\ufeff1 2 3\r\n4 0 6\r\n7 5 8\r\n".encode("utf-16-le"),
    ],
)
def test_a_board_in_any_form_is_the_same_board(board):
    assert tilewise.solve(board).tiles == [5, 8]


def test_options_take_python_values():
    assert tilewise.solve(EIGHT, goal=np.array(EIGHT), size=(3, 3), id=[1, None]).to_dict() == {
        **tilewise.solve(EIGHT, goal="1 2 3/4 0 6/7 5 8").to_dict(),
        "id": [1, None],
        "length": 0,
    }
    assert tilewise.solve([[True, False, True]], buttons=[[0, 1], [1, 2]]).presses == [[1, 1]]
    searched = tilewise.solve("8 6 7/2 5 4/3 0 1", memory="64M", threads=1, stats=True)
    assert searched.stats["nodes"] > 0
    assert tilewise.solve({"board": EIGHT, "note": 1}, ignore_unknown=True, goal=None).length == 2


@pytest.mark.parametrize(
    ("board", "options", "kind", "message"),
    [
        ([[1, 2], [3]], {}, ValueError, "^row 2"),
        ([[1, -2], [3, 0]], {}, ValueError, "^invalid.*-2"),
        ([[1.5, 2], [3, 0]], {}, ValueError, "1.5"),
        ([[float("nan"), 1], [2, 3]], {}, ValueError, "NaN"),
        ([], {}, ValueError, "no cells"),
        ({"bord": EIGHT}, {}, ValueError, "unknown key 'bord'"),
        ("1 2/3 0\n\n1 2/0 3", {}, ValueError, "solve_many"),
        (None, {}, TypeError, "NoneType"),
        (Path("no-such-file"), {}, FileNotFoundError, "no-such-file"),
        (EIGHT, {"timelimit": 1}, TypeError, "timelimit.*time_limit"),
        (EIGHT, {"time_limit": -1}, ValueError, "time_limit"),
        (EIGHT, {"time_limit": float("nan")}, ValueError, "time_limit"),
        (EIGHT, {"threads": 0}, ValueError, "threads"),
        (EIGHT, {"memory": "lots"}, ValueError, "memory"),
    ],
)
def test_bad_python_values_are_refused(board, options, kind, message):
    with pytest.raises(kind, match=message):
        tilewise.solve(board, **options)


@pytest.mark.parametrize("own", [2**70, -1, 0.1 + 0.2, 'é"\n😀', {"a": [True, None, {}]}])
def test_any_id_comes_back_as_it_went(own):
    assert tilewise.solve(EIGHT, id=own).id == own


def test_a_list_that_holds_itself_is_refused():
    board = []
    board.append(board)
    with pytest.raises(ValueError, match="nests"):
        tilewise.solve(board)


def test_stars_in_a_goal_are_not_taken_for_open_cells():
    with pytest.raises(tilewise.Error, match=r"write \? for any tile"):
        tilewise.solve("4 1 2/7 5 3/8 0 6", goal="1 2 3/* * */* * *")


@pytest.mark.parametrize("goal", ["1 2 3/? ? ?/? ? 3", "sideways", [[1, 2]]])
def test_a_goal_that_cannot_be_used_is_refused(goal):
    board = [[4, 1, 2], [7, 5, 3], [8, 0, 6]]
    for call in [
        lambda: tilewise.solve(board, goal=goal),
        lambda: tilewise.hint("4 1 2/7 5 3/8 0 6", goal=goal),
        lambda: tilewise.check(board, "R", goal=goal),
        lambda: tilewise.read(board, goal=goal),
        lambda: tilewise.solve_many([board], goal=goal),
        lambda: tilewise.solve_many(np.array([board]), goal=goal),
        lambda: tilewise.new("eight", goal=goal),
    ]:
        with pytest.raises(tilewise.Error):
            call()


def test_what_is_assumed_or_unused_is_remarked(tmp_path):
    [board] = tilewise.read("Mine\n1 2 3\n4 9 6\n7 5 8")
    board = pickle.loads(pickle.dumps(board))
    assert (board.board, board.title, board.line) == (EIGHT, "Mine", 2)
    assert "9" in board.remarks[0] and tilewise.solve(board.to_dict()).length == 2
    for verb in [tilewise.new, tilewise.analyze]:
        assert 'size="1x3"' in verb("flip", buttons=[[0, 1], [1, 2]]).remarks[0]
    assert "wrap" in tilewise.solve(EIGHT, puzzle="slide", wrap=True).remarks[0]
    assert tilewise.solve(EIGHT).remarks is None
    (tmp_path / "goal").write_text("1 2 3\n4 5 6\n7 0 8\n")
    assert tilewise.solve(EIGHT, goal=tmp_path / "goal").tiles == [5]
    # A board's own goal wins, but not in silence.
    assert "goal" in tilewise.solve(board, goal="snail").remarks[0]


def test_an_unsolvable_board_gets_help_that_is_true():
    board = np.zeros((2, 3), int)
    board[0, 0] = 1
    true, stuck = truth.flip_distances(2, 3), tilewise.solve(board)
    slips = [cell for cell in range(6) if tuple(board.flatten() ^ (np.arange(6) == cell)) in true]
    assert sorted(3 * row + column for row, column in stuck.suspects) == slips
    assert " ".join(str(stuck).split()).count(stuck.advice) == 1


@pytest.mark.parametrize(
    ("puzzle", "options"),
    [
        ("slide", {"size": "3x4", "goal": "snail"}),
        ("slide", {"size": "2x3", "metric": "multi"}),
        ("flip", {"size": "3x4", "goal": "on"}),
        ("flip", {"size": "2x3", "states": 12}),
        ("flip", {"size": "3x3", "states": 3, "rule": "moore"}),
        ("ring", {}),
    ],
)
def test_printed_boards_and_solutions_read_back(puzzle, options):
    board = tilewise.new(puzzle, seed=2, difficulty="easy", **options)
    answer = tilewise.solve(board)
    options = {**options, "puzzle": puzzle, "size": None}
    for printed in [board, board.board, board.to_json(), np.array(board), answer]:
        assert [again.board for again in tilewise.read(str(printed), **options)] == [board.board]
    solutions = [answer.presses] if answer.presses else [answer.tiles, answer.moves]
    for solution in [*solutions, *map(str, solutions)]:
        assert tilewise.check(board, solution).status == "solved"
    for way in ["tiles", "tile", "blank"] if answer.tiles else []:
        solution = tilewise.solve(board, moves_as=way).solution
        assert tilewise.check(board, solution, moves_as=way).length == answer.length


def test_new_and_analyze_keep_their_limits():
    for puzzle, size in [("flip", "20000x20000"), ("flip", "4000x4000"), ("slide", "4000x4000")]:
        with pytest.raises(tilewise.Error, match="memory=") as refusal:
            tilewise.new(puzzle, size=size, memory="16M")
        assert refusal.value.kind == "limit"
    assert "time_limit=" in tilewise.analyze("flip", size=3_000_000, time_limit=0).unfinished
    assert "memory=" in tilewise.analyze("slide", size="3x4", memory="1M").unfinished


def test_an_unproved_answer_says_so():
    answer = tilewise.solve(truth.HARD, goal="blank-first", time_limit=0)
    assert answer.optimal is False
    assert answer.lower_bound <= 95 <= answer.length


def test_many_boards_come_back_in_order():
    true = truth.slide_distances(2, 3)
    answers = tilewise.solve_many((list(tiles) for tiles in true), size="2x3", threads=3)
    assert [answer.length for answer in answers] == list(true.values())
    assert tilewise.solve_many([]) == []


def test_a_file_of_many_boards_is_answered_as_the_command_does(command, tmp_path):
    file = tmp_path / "boards.jsonl"
    file.write_text('{"id":1,"board":"10/01"}\n{"id":2,"board":"1 1/2 0"}\n\n{"board":"1 2/0 3"}\n')
    with pytest.raises(ValueError, match=r"boards\.jsonl: line 2"):
        tilewise.solve_many(file)
    answers = tilewise.solve_many(file, keep_invalid=True)
    expected = command("solve", file, "--format=json").stdout.splitlines()
    for answer, printed in zip(answers, expected, strict=True):
        assert_is_printed(answer.to_json(), printed)
    assert [answer.status for answer in answers] == ["solved", "invalid", "solved"]


def test_a_bad_board_is_named_before_any_is_solved():
    with pytest.raises(ValueError, match=r"^boards\[1\]: "):
        tilewise.solve_many([truth.HARD, [[1, 2], [3]]], goal="blank-first", optimal=True)
    with pytest.raises(TypeError, match="one board"):
        tilewise.solve_many({"board": EIGHT})


@pytest.mark.parametrize(
    ("solution", "options", "status"),
    [
        ([5, 8], {}, "solved"),
        ("DR", {"moves_as": "blank"}, "solved"),
        (np.array([6, 6, 5, 8]), {}, "solved"),
        ("U", {}, "unfinished"),
        ("5 1", {}, "illegal"),
    ],
)
def test_check_grades_as_the_command_does(command, solution, options, status):
    graded = tilewise.check(EIGHT, solution, **options)
    typed = solution if isinstance(solution, str) else " ".join(map(str, solution))
    words = ["--board=1 2 3/4 0 6/7 5 8", f"--solution={typed}", *flags(options), "--format=json"]
    assert graded.to_json() + "\n" == command("check", *words).stdout
    assert (graded.status, graded.shortest) == (status, 2)
    assert {key: getattr(graded, key) for key in graded.to_dict()} == graded.to_dict()


def test_check_takes_presses_and_a_requests_own_solution():
    presses = tilewise.solve("110/001/010").presses
    assert tilewise.check({"board": "110/001/010", "solution": presses}).status == "solved"
    assert tilewise.check("1 2/3 0", []).status == "solved"
    with pytest.raises(ValueError, match="no solution to check"):
        tilewise.check(EIGHT)


@pytest.mark.parametrize(
    ("puzzle", "options"),
    [
        ("slide", {"size": "3x4", "goal": "snail", "difficulty": "easy"}),
        ("flip", {"size": "3x3", "states": 12}),
        ("flip", {"board": "0_0/000/000", "length": 3}),
    ],
)
def test_a_seed_gives_the_command_lines_boards(command, puzzle, options):
    boards = tilewise.new(puzzle, count=3, seed=7, **options)
    printed = command("new", puzzle, "--count=3", "--seed=7", "--format=json", *flags(options))
    assert [board.to_json() for board in boards] == printed.stdout.splitlines()
    assert all(answer.optimal for answer in tilewise.solve_many(boards))
    assert {key: getattr(boards[0], key) for key in boards[0].to_dict()} == boards[0].to_dict()


def test_new_boards_have_their_length_and_make_an_array():
    true = truth.slide_distances(2, 4)
    boards = np.array(tilewise.new("slide", size=(2, 4), length=17, count=20))
    assert [true[tuple(board.flat)] for board in boards] == [17] * 20
    holed = tilewise.new("flip", board="0_/00", length=1, seed=1)
    assert np.array(holed).tolist() == list(holed) and holed[0][1] == 0
    assert tilewise.new("flip", size="9x9") != tilewise.new("flip", size="9x9")
    for options in [{"length": 7}, {"count": -1}, {"length": 2, "difficulty": "easy"}]:
        with pytest.raises(ValueError):
            tilewise.new("slide", size="2x2", **options)


@pytest.mark.parametrize(
    ("puzzle", "true"),
    [("slide", truth.slide_distances(2, 3)), ("flip", truth.flip_distances(2, 3))],
)
def test_analyze_counts_the_boards_at_each_distance(command, puzzle, true):
    facts = tilewise.analyze(puzzle, size="2x3")
    assert facts.depths == np.bincount(list(true.values())).tolist()
    printed = json.loads(command("analyze", puzzle, "--size=2x3", "--format=json").stdout)
    assert {key: getattr(facts, key) for key in printed} == printed


def test_results_draw_themselves_and_survive_pickling():
    board = tilewise.new("flip", seed=1)
    titled = tilewise.solve("A <b>bold</b> & brave level\n110\n100\n000")
    for result in [board, titled, tilewise.solve(EIGHT)]:
        assert ElementTree.fromstring(result._repr_svg_()).tag.endswith("svg")
    assert "<b>" not in titled._repr_svg_()
    assert tilewise.solve(np.zeros((101, 101)))._repr_svg_() is None
    for result in [board, titled, tilewise.check(EIGHT, "U"), tilewise.analyze("flip", size="3x3")]:
        copy = pickle.loads(pickle.dumps(result))
        assert (copy, str(copy), repr(copy)) == (result, str(result), repr(result))


def test_only_the_keyword_names_a_puzzle_file(tmp_path):
    path = tmp_path / "lamps.json"
    path.write_text('{"puzzle": "flip", "size": "1x3", "buttons": [[0, 1, 2]]}')
    assert tilewise.solve("000", puzzle=path, goal="on").length == 1
    assert tilewise.solve("100", puzzle=str(path)).status == "unsolvable"
    with pytest.raises(ValueError, match="cannot name a file"):
        tilewise.solve({"board": "111", "puzzle": path})


def test_a_list_of_boards_is_not_taken_for_rows():
    with pytest.raises(TypeError, match="a list of boards"):
        tilewise.solve(tilewise.read("10/01"))
