"""What a board's bytes say about getting from one cell to the next."""

import cython

from carom.model import board

if not cython.compiled:
    from carom.search.kernels._c import flag, size, u8, u8p

BLOCK = cython.declare(u8, board.BLOCK)
FLOOR = cython.declare(u8, board.FLOOR)
HOLE = cython.declare(u8, board.HOLE)
WALL_RIGHT = cython.declare(u8, board.WALL_RIGHT)
WALL_DOWN = cython.declare(u8, board.WALL_DOWN)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_open(cells: u8p, rows: size, cols: size, row: size, col: size, direction: size) -> flag:
    """Whether no edge, wall or block lies between a cell and its neighbour."""
    cell: size = row * cols + col
    if cells[cell] & BLOCK:
        return False
    if direction == 0:
        return row > 0 and not cells[cell - cols] & (BLOCK | WALL_DOWN)
    if direction == 1:
        return row < rows - 1 and not (cells[cell] & WALL_DOWN or cells[cell + cols] & BLOCK)
    if direction == 2:
        return col > 0 and not cells[cell - 1] & (BLOCK | WALL_RIGHT)
    return col < cols - 1 and not (cells[cell] & WALL_RIGHT or cells[cell + 1] & BLOCK)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def step_of(direction: size, cols: size) -> size:
    return (cols if direction < 2 else 1) * (1 if direction & 1 else -1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_floor(cell: u8) -> flag:
    return cell & FLOOR != 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_hole(cell: u8) -> flag:
    return cell & HOLE != 0
