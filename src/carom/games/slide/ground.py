"""A board as the kernels for sliding robots take it."""

from typing import NamedTuple

from carom.games.slide.tiles import TELEPORTERS
from carom.model.board import FLOOR, Board
from carom.model.geometry import DIRECTIONS
from carom.search.kernels.layout import MARK_SHIFT, ONE_WAY, TELEPORTER


class Ground(NamedTuple):
    cells: bytes | bytearray
    rows: int
    cols: int
    pairs: list[tuple[int, ...]]  # of teleporters


def ground_of(board: Board, has_one_ways: bool = True) -> Ground:
    cells, pairs = bytearray(board.cells) if board.marks else board.cells, []
    for tile, places, words in board.marks:
        assert isinstance(cells, bytearray)
        if tile == TELEPORTERS.name:
            pairs.append(tuple(map(board.index, places)))
            for at in pairs[-1]:
                cells[at] |= FLOOR | TELEPORTER << MARK_SHIFT
        elif has_one_ways:
            cells[board.index(places[0])] |= ONE_WAY + DIRECTIONS.index(words[0]) << MARK_SHIFT
    return Ground(cells, board.rows, board.cols, pairs)
