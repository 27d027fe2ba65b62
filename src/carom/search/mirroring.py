"""Mirrors a tall, thin board in its diagonal, which changes no route's cost.

The kernels that work on bits give each row at least one word, so they are slow on many short rows.
"""

from typing import NamedTuple

from carom.model.board import Board
from carom.model.geometry import DOWN, LEFT, RIGHT, UP, Cell
from carom.search.budget import Budget

MANY_ROWS = 10_000
SHORT_ROW = 32
MIRRORED_STEPS = bytes([LEFT, RIGHT, UP, DOWN])  # the images of up, down, left and right


class View(NamedTuple):
    """A board as a kernel gets it."""

    cells: bytes | bytearray
    rows: int
    cols: int
    is_mirrored: bool

    def index_of(self, cell: Cell) -> int:
        row, col = reversed(cell) if self.is_mirrored else cell
        return row * self.cols + col

    def board_actions(self, actions: bytes, images: bytes = MIRRORED_STEPS) -> bytes:
        """Turn a route through this view into one on the board. `images` mirrors each action."""
        return actions.translate(images.ljust(256)) if self.is_mirrored else actions


def is_thin(rows: int, cols: int) -> bool:
    return rows >= MANY_ROWS and cols <= SHORT_ROW


def view_of(board: Board, budget: Budget) -> View:
    """The board must have no walls."""
    if not is_thin(board.rows, board.cols):
        return View(board.cells, board.rows, board.cols, is_mirrored=False)
    budget.claim(len(board.cells))
    cells = bytearray(len(board.cells))
    for col in range(board.cols):
        budget.poll()
        cells[col * board.rows : (col + 1) * board.rows] = board.cells[col :: board.cols]
    return View(cells, board.cols, board.rows, is_mirrored=True)
