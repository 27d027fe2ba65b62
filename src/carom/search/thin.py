"""The kernels that work on bits give each row a word at least. So a board of very many short rows
is searched mirrored in its diagonal, which changes no route's cost."""

from typing import NamedTuple

from carom.model.board import Board
from carom.model.geometry import Cell
from carom.search.budget import Budget

MANY_ROWS, SHORT_ROW = 10_000, 32
MIRRORED_STEPS = bytes([2, 3, 0, 1])  # by direction


class View(NamedTuple):
    cells: bytes | bytearray
    rows: int
    cols: int
    is_mirrored: bool

    def place(self, cell: Cell) -> int:
        row, col = cell[::-1] if self.is_mirrored else cell
        return row * self.cols + col

    def actions(self, found: bytes, mirrored: bytes = MIRRORED_STEPS) -> bytes:
        """A route through this view as one on the board. `mirrored` has each action's image."""
        return found.translate(mirrored.ljust(256)) if self.is_mirrored else found


def is_thin(rows: int, cols: int) -> bool:
    return rows >= MANY_ROWS and cols <= SHORT_ROW


def view_of(board: Board, budget: Budget) -> View:
    """For a board without walls."""
    if not is_thin(board.rows, board.cols):
        return View(board.cells, board.rows, board.cols, False)
    budget.claim(len(board.cells))
    cells = bytearray(len(board.cells))
    for col in range(board.cols):
        budget.poll()
        cells[col * board.rows : (col + 1) * board.rows] = board.cells[col :: board.cols]
    return View(cells, board.cols, board.rows, True)
