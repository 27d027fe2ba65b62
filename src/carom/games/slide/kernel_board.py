"""A board as the kernels for sliding robots take it."""

from typing import NamedTuple

from carom.games.slide.tiles import ONE_WAY, TELEPORTERS
from carom.model.board import FLOOR, Board
from carom.model.geometry import DIRECTIONS
from carom.search.kernels import layout


class KernelBoard(NamedTuple):
    """The high bits of each cell's byte say whether it is a teleporter or a one-way cell."""

    cells: bytes | bytearray
    rows: int
    cols: int
    teleporters: list[tuple[int, ...]]  # the indexes of each pair


def kernel_board(board: Board, has_one_ways: bool = True) -> KernelBoard:
    if can_retrace_slides(board):
        return KernelBoard(board.cells, board.rows, board.cols, [])

    cells = bytearray(board.cells)
    pairs = [tuple(map(board.index, mark.cells)) for mark in board.marks_of(TELEPORTERS.name)]
    for pair in pairs:
        for index in pair:  # A teleporter stops a robot, as floor does.
            cells[index] |= FLOOR | (layout.TELEPORTER << layout.MARK_SHIFT)
    if has_one_ways:
        for mark in board.marks_of(ONE_WAY.name):
            code = layout.ONE_WAY + DIRECTIONS.index(mark.words[0])
            cells[board.index(mark.cells[0])] |= code << layout.MARK_SHIFT
    return KernelBoard(cells, board.rows, board.cols, pairs)


def can_retrace_slides(board: Board) -> bool:
    """Whether a robot could pass backwards over the cells of any slide that it has made."""
    return TELEPORTERS.name not in board.tiles and ONE_WAY.name not in board.tiles
