"""True distances by breadth-first search, sharing no code with the engine."""

from collections import deque

# The first of Korf and Felner's 5x5 boards, for the blank-first goal: hours of search.
HARD = "14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13"


def distances(goal, neighbours):
    found, queue = {goal: 0}, deque([goal])
    while queue:
        board = queue.popleft()
        for other in neighbours(board):
            if other not in found:
                found[other] = found[board] + 1
                queue.append(other)
    return found


def beside(cell, rows, columns):
    row, column = divmod(cell, columns)
    places = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    return [r * columns + c for r, c in places if 0 <= r < rows and 0 <= c < columns]


def slid(tiles, cell):
    return tuple(0 if at == cell else tile or tiles[cell] for at, tile in enumerate(tiles))


def slide_distances(rows, columns):
    def neighbours(tiles):
        return [slid(tiles, cell) for cell in beside(tiles.index(0), rows, columns)]

    return distances((*range(1, rows * columns), 0), neighbours)


def flip_distances(rows, columns, states=2):
    def unpressed(lights, button):
        cells = [button, *beside(button, rows, columns)]
        return tuple((light - (at in cells)) % states for at, light in enumerate(lights))

    buttons = range(rows * columns)
    return distances((0,) * len(buttons), lambda lights: [unpressed(lights, b) for b in buttons])


def replayed(board, moved):
    """The tiles of `board`, in one tuple, after moving the tiles `moved`."""
    tiles = tuple(tile for row in board for tile in row)
    for tile in moved:
        assert tiles.index(tile) in beside(tiles.index(0), len(board), len(board[0]))
        tiles = slid(tiles, tiles.index(tile))
    return tiles
