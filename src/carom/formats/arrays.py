"""Boards handed over as Python values: lists of strings, lists of lists, NumPy arrays."""

from itertools import accumulate
from typing import Any

from carom.formats import cells, grid
from carom.formats.legend import Legend
from carom.formats.paste import Text
from carom.model.board import Board
from carom.model.errors import PuzzleError, quote
from carom.model.limits import check_size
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
    joined = "".join(texts)
    if not any(mark in joined for mark in cells.SEPARATORS + "\r\n…"):
        return grid.Grid(texts)
    texts = [text.rstrip("\r\n") for text in texts]
    starts = accumulate((len(text) + 1 for text in texts), initial=0)
    spans = [(start, start + len(text)) for start, text in zip(starts, texts, strict=False)]
    return cells.split(cells.Rows(Text("\n".join(texts)), spans, are_quoted=True), legend)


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
        cause = f"a row must be a string or a list of cells, not {quote(row)}"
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
    cause = f"{quote(cell)} is not a cell; each is one letter, or 0 or 1"
    if isinstance(cell, list | tuple):
        cause = "this is nested too deeply; a board is a list of rows of cells"
    raise PuzzleError(cause, line=line, column=column)
