"""Turns the contest's own lists into a board's bytes.

Only a clean grid is taken. For anything else these return None, and the full reader either
makes sense of it or says what is wrong.
"""

from typing import Any

try:
    import cython
except ImportError:
    from carom.search.kernels import _cython as cython  # type: ignore[no-redef]

if not cython.compiled:
    from carom.search.kernels._c import (
        Identities,
        Identity,
        after8,
        as_u8,
        ascii_of,
        blank,
        copy,
        flag,
        identities,
        identity,
        lane,
        size,
        u8,
        u8p,
    )


def read_letters(grid: Any, cols: size) -> Any:
    """(cells, robot, goal) for a list of strings of `.` and `D` with one `R` and one `G`."""
    buffer = _joined(grid, cols)
    if buffer is None:
        return None
    cells: u8p = as_u8(buffer)
    robot: size = buffer.find(b"R")
    goal: size = buffer.find(b"G")
    if robot < 0 or goal < 0:
        return None
    cells[robot] = cells[goal] = ord(".")
    is_clean: flag = _letters_to_cells(cells, len(grid) * cols, ord("."), ord("D"))
    return (buffer, robot, goal) if is_clean else None


def read_digits(grid: Any, cols: size) -> Any:
    """The cells for a list of strings of 0 and 1."""
    buffer = _joined(grid, cols)
    if buffer is None or not _letters_to_cells(as_u8(buffer), len(grid) * cols, ord("0"), ord("1")):
        return None
    return buffer


@cython.cfunc
def _joined(grid: Any, cols: size) -> Any:
    rows: size = len(grid)
    buffer = blank(rows * cols)
    cells: u8p = as_u8(buffer)
    row: size
    for row in range(rows):
        letters: u8p = ascii_of(grid[row], cols)
        if not letters:
            return None
        copy(after8(cells, row * cols), letters, cols)
    return buffer


def read_bits(grid: Any, cols: size) -> Any:
    """The cells for a list of lists of 0 and 1."""
    rows: size = len(grid)
    buffer = blank(rows * cols)
    cells: u8p = as_u8(buffer)
    # Python keeps one object for each small integer, so its address tells which it is.
    zero: Identity = identity(0)
    gap: Identity = identity(1) - zero
    if gap > 128 or gap & (gap - 1):  # it has to be one bit of a byte, as it is in CPython
        return None
    row: size
    for row in range(rows):
        items = grid[row]
        if (type(items) is not list and type(items) is not tuple) or len(items) != cols:
            return None
        if not _items_to_cells(identities(items), after8(cells, row * cols), cols, zero, gap):
            return None
    return buffer


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def _letters_to_cells(cells: lane, count: size, free: u8, blocked: u8) -> flag:
    strange: u8 = 0
    i: size
    for i in range(count):
        block: u8 = cells[i] == blocked
        strange |= (cells[i] != free) ^ block
        cells[i] = block
    return strange == 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def _items_to_cells(
    items: Identities, cells: lane, count: size, zero: Identity, gap: Identity
) -> flag:
    strange: Identity = 0
    i: size
    for i in range(count):
        past_zero: Identity = items[i] - zero
        strange |= past_zero
        cells[i] = past_zero & 255 != 0
    return strange & ~gap == 0
