"""The input of Kevin Cox's solver. Pairs are column first, and count from 0."""

from collections.abc import Iterator
from itertools import product

from carom.formats.entries import Claim, ReadOptions, attempt
from carom.formats.text import Text
from carom.model.board import Barrier, Board
from carom.model.errors import PuzzleError
from carom.model.geometry import VECTORS, Cell, add
from carom.model.limits import MAX_SIDE_FOR_SEVERAL
from carom.model.puzzle import ANY, Puzzle
from carom.ricochet.formats.words import Words, placed_puzzle

NAMES = ("silver", "red", "green", "yellow", "blue")
WALLS = {"C": (), "N": ("up",), "W": ("left",), "B": ("up", "left")}


def read(source: Text, options: ReadOptions) -> Iterator[Claim]:
    yield Claim(0, len(source.text), [attempt(_read, source)])


def _read(source: Text) -> Puzzle:
    words = Words(source)
    words.one_of("board")
    cols, rows = (words.number(1, MAX_SIDE_FOR_SEVERAL) for _ in range(2))
    cells = product(range(rows), range(cols))
    walls = [(*cell, side) for cell in cells for side in WALLS[words.one_of(*WALLS)]]

    def cell() -> Cell:
        col = words.number(0, cols - 1)
        return words.number(0, rows - 1), col

    barriers = []
    if words.one_of("mirrors", "robots") == "mirrors":
        for _ in range(words.number(0, rows * cols)):
            barriers.append(Barrier(cell(), words.one_of("/", "\\"), NAMES[words.number(0, 4)]))
        words.one_of("robots")
    try:
        board = Board.of(rows, cols, walls=walls, barriers=barriers)
    except PuzzleError as error:
        raise source.error(words.at, error.cause) from None
    places = [(name, cell(), words.at) for name in NAMES[: words.number(1, len(NAMES))]]
    words.one_of("target")
    at = words.at
    words.number(0, 99)
    goal, robot = cell(), (*NAMES, ANY)[words.number(-1, len(places) - 1)]
    words.end()
    parked = _closed_centre(board) - {goal}
    robots = [
        (at, name, place) for name, place, at in places if place not in parked or name == robot
    ]
    return placed_puzzle(source, board, robots, [(at, robot, goal)])


def _closed_centre(board: Board) -> set[Cell]:
    """Where the robots that are not in the game are parked."""
    rows, cols = ({(side - 1) // 2, side // 2} for side in (board.rows, board.cols))
    centre = set(product(rows, cols))
    exits = [
        (cell, way) for cell in centre for way in range(4) if add(cell, VECTORS[way]) not in centre
    ]
    return centre if len(board.cells) > 4 and all(board.walled(*way) for way in exits) else set()
