"""Boards handed over as Python values: lists of strings, lists of lists, NumPy arrays."""

from itertools import accumulate
from typing import Any

from carom.formats.grids import cells, grid
from carom.formats.grids.legend import Legend
from carom.formats.text import Text
from carom.model.board import Board
from carom.model.errors import PuzzleError, quote
from carom.model.limits import check_size
from carom.model.messages import Message
from carom.model.puzzle import Puzzle

DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")
LARGE = 2000  # cells, from which loading a kernel pays


def read(rows: Any, legend: Legend) -> Puzzle:
    """The line and column of an error count the rows and the cells, from 1."""
    if len(rows) and hasattr(rows[0], "__len__") and getattr(rows[0], "ndim", 1):
        check_size(len(rows), cols := len(rows[0]) or 1)
        if len(rows) * cols >= LARGE and not legend.own and (bits := _bits(rows, cols)):
            board = Board._of_checked_bits(len(rows), cols, bits)
            return grid.from_matrix(grid.Grid(()), board, legend)
    texts = [_row(row, line) for line, row in enumerate(rows, 1)]
    if any(isinstance(row, str | bytes) for row in rows[:1]):
        return grid.read(_split(texts, legend), legend)
    return grid.read(grid.Grid(texts), legend)


def _split(texts: list[str], legend: Legend) -> grid.Grid:
    """Strings may hold separators, and the line ends of the file that they came from."""
    texts = [text.rstrip("\r\n").replace("…", "...") for text in texts]
    is_packed = all(len(text.translate(legend.no_separators)) == len(text) for text in texts)
    if is_packed and " " not in legend.own:
        return grid.Grid(texts)
    starts = accumulate((len(text) + 1 for text in texts), initial=0)
    rows = list(map(cells.Row, starts, texts))
    return cells.grid_of(Text("\n".join(texts)), rows, legend, is_enclosed=True)


def _bits(rows: Any, cols: int) -> bytes | None:
    """The cells of a clean matrix."""
    from carom.search.kernels import lists

    if getattr(rows, "ndim", 0) == 2 and rows.dtype.kind in "biu":
        return bytes(rows.astype("u1").tobytes()) if 0 <= rows.min() <= rows.max() <= 1 else None
    read = lists.read_digits if type(rows[0]) is str else lists.read_bits
    cells = read(rows, cols) if type(rows) is list else None
    return None if cells is None else bytes(cells)


def _row(row: Any, line: int) -> str:
    if hasattr(row, "tolist"):
        row = row.tolist()
    if isinstance(row, bytes):
        row = row.decode("latin-1")
    if isinstance(row, str):
        return row
    if not isinstance(row, list | tuple):
        cause = Message("a row must be a string or a list of cells, not {row}", row=quote(row))
        raise PuzzleError(cause, line=line, column=1)
    try:
        digits = bytes(row)
        if not digits.translate(None, b"\0\1"):
            return digits.translate(DIGITS).decode()
    except (TypeError, ValueError):
        pass  # not all are small integers, so look at each
    return "".join(_cell(cell, line, column) for column, cell in enumerate(row, 1))


def _cell(cell: Any, line: int, column: int) -> str:
    if hasattr(cell, "tolist"):
        cell = cell.tolist()
    if isinstance(cell, bytes):
        cell = cell.decode("latin-1")
    if isinstance(cell, str) and len(cell) <= 1:
        return cell or " "
    if isinstance(cell, int | float) and cell in range(10):
        return str(int(cell))
    if isinstance(cell, list | tuple):
        raise PuzzleError(grid.NESTED_TOO_DEEPLY, line=line, column=column)
    hint = Message("each is one letter, or 0 or 1")
    cause = Message("{text} is not a cell", text=quote(cell), hint=hint)
    raise PuzzleError(cause, line=line, column=column)
