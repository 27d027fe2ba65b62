"""Cells and directions. A cell is (row, col), counted from 0, with row 0 on top."""

import operator
from collections.abc import Iterable
from typing import Any

from carom.model.errors import PuzzleError, quote
from carom.model.messages import Message

Cell = tuple[int, int]

# The order matters: `direction ^ 1` is the opposite one, and `direction >> 1` is the axis.
UP, DOWN, LEFT, RIGHT = range(4)
DIRECTIONS = ("up", "down", "left", "right")
DIRECTION_TERMS = (Message("up"), Message("down"), Message("left"), Message("right"))
VECTORS: tuple[Cell, ...] = ((-1, 0), (1, 0), (0, -1), (0, 1))


def add(cell: Cell, vector: Cell) -> Cell:
    return cell[0] + vector[0], cell[1] + vector[1]


def offset(start: Cell, end: Cell) -> Cell:
    return end[0] - start[0], end[1] - start[1]


def show(cell: Cell) -> str:
    return f"[{cell[0]},{cell[1]}]"


def as_whole(value: Any, what: Message | str, field: str) -> int:
    """An integer, also when a spreadsheet or a script saved it as 3.0 or "3"."""
    if type(value) is not int and getattr(value, "ndim", None) == 0:
        value = value.item()  # a NumPy scalar
    if (isinstance(value, float) and value.is_integer()) or (
        isinstance(value, str) and value.strip().isdecimal() and len(value) < 20
    ):
        value = int(value)
    try:
        number = operator.index(value)
    except TypeError:
        number = None
    if number is None or isinstance(value, bool):
        raise PuzzleError(
            Message("{what} must be a whole number, not {value}", what=what, value=quote(value)),
            field=field,
        )
    if number.bit_length() > 64:
        raise PuzzleError(Message("{what} is far past every limit", what=what), field=field)
    return number


def is_listing(value: Any) -> bool:
    """Whether it is a list, a tuple or an array."""
    return isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) > 0


def as_text(value: Any, what: Message | str, field: str) -> str:
    if not isinstance(value, str):
        raise PuzzleError(
            Message("{what} must be text, not {value}", what=what, value=quote(value)), field=field
        )
    return value if type(value) is str else "".join(value)


def as_items(value: Any, what: Message | str, field: str) -> tuple[Any, ...]:
    if isinstance(value, str | bytes | dict) or not isinstance(value, Iterable):
        raise PuzzleError(
            Message("{what} must be a list, not {value}", what=what, value=quote(value)),
            field=field,
        )
    return tuple(value)


def as_cell(value: Any, what: Message | str, field: str) -> Cell:
    if (type(value) is not tuple and not is_listing(value)) or len(value) != 2:
        raise PuzzleError(
            Message("{what} must be a cell [row, col], not {value}", what=what, value=quote(value)),
            field=field,
        )
    row, col = value
    if type(row) is int and type(col) is int and abs(row) + abs(col) < 1 << 32:
        return row, col
    row = as_whole(row, Message("the row of {what}", what=what), field)
    return row, as_whole(col, Message("the column of {what}", what=what), field)
