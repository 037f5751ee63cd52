"""Named and alike tiles, blanks, walls and partial goals; hexagons, cubes and graphs."""

import itertools
import pickle

import numpy as np
import pytest

import tilewise
from tilewise import cluster

ALIKE = {"board": [["B", "A", "A"], ["C", "D", 0]], "goal": "ABA/CD_"}
WALLED = [[1, 2, 3], [4, "#", 5], [6, 0, 7]]
HEXAGON = [[1, 1], [1, 1, 1], [1, 1]]


class Graph:
    """As much of a networkx graph as the package uses."""

    def __init__(self, nodes, edges, directed=False):
        self.nodes, self.edges, self.directed = nodes, edges, directed

    def __iter__(self):
        return iter(self.nodes)

    def is_directed(self):
        return self.directed


# A path whose middle comes first, and an isolated node that comes last.
PATH = Graph(["b", "a", (0, 1), "alone"], [("a", "b"), ("b", (0, 1))])


@pytest.mark.parametrize(
    ("asked", "length"),
    [
        (ALIKE, 14),
        ({"board": WALLED}, 1),
        ({"board": [[1, 0], [0, 2]], "goal": [[0, 1], [2, 0]]}, 2),
        ({"board": [[1, 0, 2], [5, 4, 3]], "goal": "first-row"}, 2),
        ({"board": [[1, 2], [3, 0]], "goal": [["?", "?"], ["?", 3]]}, 1),
        ({"board": HEXAGON, "layout": "hex"}, 1),
        ({"board": "_1__/1110/_1__", "layout": "cube"}, 1),
        ({"board": [1, 0, 1], "edges": [(0, 1), (1, 2)], "rule": "neighbours"}, 1),
    ],
)
def test_every_call_takes_the_board(asked, length):
    options = dict(asked)
    cells = options.pop("board")
    answer = tilewise.solve(cells, **options)
    assert (answer.length, answer.optimal) == (length, True)
    assert tilewise.solve_many([asked]) == [answer] == [pickle.loads(pickle.dumps(answer))]
    solution = answer.presses or tilewise.solve(cells, moves_as="tiles", **options).solution
    graded = tilewise.check(cells, solution, **options)
    hint = tilewise.hint(cells, **options)
    [board] = tilewise.read(cells, **options)
    level = tilewise.new(answer.puzzle, board=cells, length=1, seed=1, **options)
    facts = tilewise.analyze(answer.puzzle, board=cells, **options)
    assert [graded.length, hint.length, tilewise.solve(board).length] == [length] * 3
    assert tilewise.solve(level).length == 1 and len(facts.depths) > length
    assert str(board) and board._repr_svg_() and answer._repr_svg_()
    for result in [answer, graded, hint, board, level, facts]:
        assert {key: getattr(result, key) for key in result.to_dict()} == result.to_dict()


def test_a_move_is_told_by_its_name_or_its_cell():
    assert tilewise.hint([["A", 0, "B"]], goal=[["A", "B", 0]]).next == "B"
    hint = tilewise.hint([["A", 0, "A"]], goal=[["A", "A", 0]])
    assert (hint.next, hint.tiles, hint.cells) == ({"cell": [0, 2], "move": "L"}, ["A"], [[0, 2]])


def test_boards_as_arrays():
    [walled] = tilewise.read(WALLED)
    assert list(walled) == np.array(walled).tolist() == WALLED
    assert tilewise.solve(np.array(walled)).tiles == tilewise.solve(np.array(WALLED)).tiles == [7]
    [hexagon] = tilewise.read(HEXAGON, layout="hex")
    assert list(hexagon) == HEXAGON
    with pytest.raises(tilewise.Error, match="uneven"):
        np.array(hexagon)


@pytest.mark.parametrize(
    ("boards", "options"),
    [
        (sorted(set(itertools.permutations([1, 1, 2, 0]))), {"goal": [[1, 1], [2, 0]]}),
        (list(itertools.permutations(range(4))), {"goal": "first-row"}),
        (list(itertools.product([0, 1], repeat=4)), {"edges": PATH}),
        (list(itertools.product([1, 2], repeat=4)), {"size": "2x2", "first_state": 1, "states": 3}),
        (tilewise.new("flip", layout="cube", size="1x1", count=4, seed=1), {"layout": "cube"}),
    ],
)
def test_an_array_has_the_lengths_of_its_boards(boards, options):
    array = np.array(boards)
    lengths = [answer.length for answer in tilewise.solve_many(list(array), **options)]
    expected = [tilewise.UNSOLVABLE if length is None else length for length in lengths]
    assert tilewise.solve_many(array, **options).tolist() == expected


def test_a_repeated_tile_in_an_array_stays_an_error():
    with pytest.raises(tilewise.Error, match=r"boards\[1\]"):
        tilewise.solve_many(np.array([[[1, 2], [3, 0]], [[1, 2], [2, 0]]]), goal="first-row")


def test_a_graph_keeps_its_nodes_and_their_order():
    for answer in [
        tilewise.solve(PATH),
        tilewise.solve(edges=PATH),
        tilewise.solve({"edges": PATH}),
        *tilewise.solve_many([PATH]),
    ]:
        assert (answer.pressed(PATH), answer.edge_count) == ({"b": 1, "alone": 1}, 2)
    assert tilewise.solve([1, 1, 0, 0], edges=PATH).pressed(PATH) == {"a": 1}
    assert tilewise.check(PATH, [[1, 0, 0, 1]]).status == "solved"
    assert tilewise.analyze("flip", edges=PATH).cells == 4
    assert tilewise.new("flip", edges=PATH).edges == [[0, 1], [0, 2]]
    assert tilewise.solve([1, 0], edges={(0, 1)}).pressed("xy") is None
    with pytest.raises(tilewise.Error, match="2 nodes for 4 cells"):
        tilewise.solve(PATH).pressed("xy")


def test_edges_come_from_an_array_or_a_file(tmp_path):
    file = tmp_path / "graph.txt"
    file.write_text("a b\nb c\n")
    for edges in [file, np.array([[0, 1], [1, 2]])]:
        assert tilewise.solve(edges=edges).presses == [[0, 1, 0]]
    with pytest.raises(FileNotFoundError):
        tilewise.solve(edges=tmp_path / "none.txt")


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: tilewise.solve(Graph([1, 2], [(1, 2)], True)), tilewise.Error, "directed"),
        (lambda: tilewise.solve(edges=Graph([], [])), tilewise.Error, "no nodes"),
        (lambda: tilewise.solve([1, 0, 1], edges=PATH), tilewise.Error, "only 3"),
        (lambda: tilewise.solve_many(PATH), TypeError, "one board"),
        (lambda: tilewise.solve(), TypeError, "expected text"),
        (lambda: cluster.solve(WALLED), tilewise.Error, "cannot be split"),
    ],
)
def test_refusals(call, kind, message):
    with pytest.raises(kind, match=message):
        call()
