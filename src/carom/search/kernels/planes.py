"""Arithmetic on *planes*: tables of small distances, with a row of bytes for each cell.

A row is `width` bytes, a multiple of 64, so that every loop here is whole vectors.
"""

from typing import Any

import cython

from carom.search.budget import Budget

if not cython.compiled:
    from carom.search.kernels._c import (
        after8,
        after16,
        aligned,
        as_u8,
        as_u16,
        fill,
        flag,
        lane,
        nothing,
        size,
        u8,
        u8p,
        u16p,
        u32,
    )
    from carom.search.kernels.layout import (
        HALTS,
        LEAVES,
        can_leave,
        is_floor,
        is_hole,
        is_open,
        step_of,
    )


@cython.cclass
class Lines:
    """The straight lines of a board without barriers, with each cell's exits."""

    def __init__(self, cells: Any, rows: size, cols: size, budget: Budget) -> None:
        board: u8p = as_u8(cells)
        self.cells = rows * cols
        self.width = (self.cells + 63) & ~63
        self.steps = [-cols, cols, -1, 1]
        self.buffer = [budget.allocate(5 * self.width)]
        self.exits = as_u8(self.buffer[0])
        self.run_of = after16(as_u16(self.buffer[0]), self.width // 2)  # its column's, its row's
        self.runs = 0
        cell: size
        direction: size
        for cell in range(self.cells):
            row: size = cell // cols
            for direction in range(4):
                through: flag = is_open(board, rows, cols, row, cell - row * cols, direction)
                if is_hole(board[cell]):
                    continue
                if through and not is_hole(board[cell + step_of(direction, cols)]):
                    self.exits[cell] |= LEAVES << direction
                if is_floor(board[cell]) or not through:
                    self.exits[cell] |= HALTS << direction
            for direction in range(0, 4, 2):
                if can_leave(self.exits[cell], direction):
                    run: size = self.run_of[2 * (cell + self.steps[direction]) + direction // 2]
                else:
                    run = self.runs
                    self.runs += 1
                self.run_of[2 * cell + direction // 2] = run
        self.buffer.append(budget.allocate((self.runs + 2) * self.width))
        self.run_rows = aligned(as_u8(self.buffer[1]))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def spread(self, plane: u8p, horizon: size) -> nothing:
        """Lower each cell's row to any other cell's row plus the free-stop distance between them.

        A distance beyond `horizon` counts as `horizon`, which is at least 3.
        """
        _spread(plane, self.run_rows, self.run_of, self.cells, self.runs, self.width, horizon)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def _spread(
    plane: u8p, run_rows: u8p, run_of: u16p, cells: size, runs: size, width: size, horizon: size
) -> nothing:
    """One move reaches all of a run, so distances travel among runs, which are far fewer."""
    fill(run_rows, 127, (runs + 1) * width)
    ceiling: u8p = after8(run_rows, runs * width)
    cell: size
    run: size
    moves: size
    for cell in range(cells):
        vertical: u8p = after8(run_rows, run_of[2 * cell] * width)
        horizontal: u8p = after8(run_rows, run_of[2 * cell + 1] * width)
        _gather(vertical, horizontal, after8(plane, cell * width), width)
    for run in range(runs):
        _lower(ceiling, after8(run_rows, run * width), horizon - 1, width)
    for run in range(runs):
        _lower(after8(run_rows, run * width), ceiling, 0, width)
    for moves in range(2, horizon):
        before: size = _total(run_rows, runs * width) if moves > 3 else -1
        for cell in range(cells):
            vertical = after8(run_rows, run_of[2 * cell] * width)
            horizontal = after8(run_rows, run_of[2 * cell + 1] * width)
            _cross(vertical, horizontal, width)
        if moves > 3 and before == _total(run_rows, runs * width):
            break
    for cell in range(cells):
        vertical = after8(run_rows, run_of[2 * cell] * width)
        horizontal = after8(run_rows, run_of[2 * cell + 1] * width)
        _scatter(after8(plane, cell * width), vertical, horizontal, width)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _gather(one: lane, other: lane, row: lane, width: size) -> nothing:
    i: size
    for i in range(width & ~63):
        moved: u8 = row[i] + 1
        one[i] = min(one[i], moved)
        other[i] = min(other[i], moved)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _cross(one: lane, other: lane, width: size) -> nothing:
    i: size
    for i in range(width & ~63):
        limit: u8 = min(one[i], other[i]) + 1
        one[i] = min(one[i], limit)
        other[i] = min(other[i], limit)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _scatter(row: lane, one: lane, other: lane, width: size) -> nothing:
    i: size
    for i in range(width & ~63):
        row[i] = min(row[i], one[i], other[i])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _total(rows: lane, count: size) -> size:
    total: u32 = 0
    i: size
    for i in range(count & ~63):
        total += rows[i]
    return total


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _lower(target: lane, source: lane, cost: u8, width: size) -> nothing:
    i: size
    for i in range(width & ~63):
        total: u8 = source[i] + cost
        target[i] = min(target[i], total)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def lower(target: u8p, source: u8p, cost: u8, width: size) -> nothing:
    """Lower a row to another row plus a cost."""
    _lower(target, source, cost, width)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def mirror(target: u8p, source: u8p, cells: size, width: size) -> nothing:
    """Write a plane with its rows and columns swapped."""
    row: size
    col: size
    for row in range(cells):
        for col in range(cells):
            target[row * width + col] = source[col * width + row]
