"""One sliding robot among blocks, walls, floor and holes: breadth-first, cell by cell.

A slide that leaves a cell in a direction in which an earlier one left it must end where that one
did, and no sooner. So it is dropped, and each cell is crossed at most once in each direction.
"""

from typing import Any

import cython

from carom.search.budget import Budget

if not cython.compiled:
    from carom.search.kernels._c import (
        PAUSE,
        as_u8,
        as_u64,
        blank,
        flag,
        nothing,
        size,
        u8,
        u8p,
        u64,
        u64p,
    )
    from carom.search.kernels.layout import BLOCK, CELL_BITS, FLOOR, HOLE, WALL_DOWN, WALL_RIGHT

RESTED = cython.declare(cython.const[u8], 16)  # the marks' low bits: left in each direction


def search(
    cells: Any, rows: size, cols: size, start: size, goal: size, budget: Budget
) -> bytes | None:
    """The shortest route's actions, or None."""
    bfs: Search = Search(cells, rows, cols, budget)
    route: bytes | None = bfs.trace_back() if bfs.reach(start, goal, budget) else None
    return route


def farthest(cells: Any, rows: size, cols: size, start: size, budget: Budget) -> int:
    """A cell that takes the most moves to rest on."""
    bfs: Search = Search(cells, rows, cols, budget)
    bfs.reach(start, -1, budget)
    return _cell_of(bfs.queue[bfs.tail - 1])


def crosses(cells: Any, rows: size, cols: size, start: size, goal: size, budget: Budget) -> bool:
    """Whether some slide passes over a goal on which the robot cannot rest."""
    bfs: Search = Search(cells, rows, cols, budget)
    return not bfs.reach(start, goal, budget) and bfs.marks[goal] != 0


def connects(cells: Any, rows: size, cols: size, start: size, goal: size, budget: Budget) -> bool:
    """Whether someone on foot, who could stop anywhere, would get to the goal."""
    bfs: Search = Search(cells, rows, cols, budget)
    bfs.brakes = True
    return bool(bfs.reach(start, goal, budget))


@cython.final
@cython.cclass
class Search:
    buffers: object
    cells: u8p
    marks: u8p
    rows: size
    cols: size
    brakes: flag  # every cell acts as floor

    queue_buffer: Any
    queue: u64p
    capacity: size
    head: size
    tail: size
    depth: size
    depth_end: size

    def __init__(self, cells: Any, rows: size, cols: size, budget: Budget) -> None:
        marks = budget.allocate(rows * cols)
        self.buffers = (cells, marks)
        self.cells = as_u8(cells)
        self.marks = as_u8(marks)
        self.rows = rows
        self.cols = cols
        self.brakes = False
        self.use_queue(budget.allocate(4096))

    @cython.cfunc
    def use_queue(self, buffer: Any) -> nothing:
        self.queue_buffer = buffer
        self.queue = as_u64(buffer)
        self.capacity = len(buffer) // 8

    @cython.cfunc
    def reach(self, start: size, goal: size, budget: Budget) -> flag:
        """Search until the goal is the stop at `head`."""
        self.queue[0] = _stop(0, start, 0)
        self.marks[start] = RESTED
        self.head = self.depth = 0
        self.tail = self.depth_end = 1
        while True:
            with cython.nogil:
                arrived: flag = self.advance(goal)
            if arrived or self.head == self.tail:
                budget.note(self.depth, self.tail)
                return arrived
            budget.check(self.depth, self.tail)
            if self.tail + 4 > self.capacity:
                self.use_queue(budget.grow(self.queue_buffer))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def advance(self, goal: size) -> flag:
        steps: size = 0
        while self.head < self.tail and self.tail + 4 <= self.capacity and steps < PAUSE:
            if self.head == self.depth_end:
                self.depth += 1
                self.depth_end = self.tail
            cell: size = _cell_of(self.queue[self.head])
            if cell == goal:
                return True
            row: size = cell // self.cols
            col: size = cell - row * self.cols
            steps += self.slide(cell, 0, -self.cols, row)
            steps += self.slide(cell, 1, self.cols, self.rows - 1 - row)
            steps += self.slide(cell, 2, -1, col)
            steps += self.slide(cell, 3, 1, self.cols - 1 - col)
            self.head += 1
        return False

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def slide(self, cell: size, direction: size, step: size, room: size) -> size:
        """Queue the stop that this slide leads to, if it is new. Returns the work done."""
        cells: u8p = self.cells
        marks: u8p = self.marks
        wall: u8 = WALL_DOWN if direction < 2 else WALL_RIGHT
        wall_offset: size = min(step, 0)  # a wall is kept by the cell above or left of it
        steps: size = 0
        while steps < room and not (cells[cell + wall_offset] & wall or cells[cell + step] & BLOCK):
            if marks[cell] & (1 << direction):
                return steps + 1
            marks[cell] |= 1 << direction
            cell += step
            steps += 1
            if cells[cell] & HOLE:
                return steps
            if cells[cell] & FLOOR or self.brakes:
                break
        if not marks[cell] & RESTED:
            marks[cell] |= RESTED
            self.queue[self.tail] = _stop(self.head, cell, direction)
            self.tail += 1
        return steps + 1

    @cython.cfunc
    def trace_back(self) -> Any:
        route = blank(self.depth)
        actions: u8p = as_u8(route)
        stop: u64 = self.queue[self.head]
        move: size
        for move in range(self.depth - 1, -1, -1):
            actions[move] = _direction_of(stop)
            stop = self.queue[_parent_of(stop)]
        return bytes(route)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _stop(parent: u64, cell: u64, direction: u64) -> u64:
    """An entry of the queue. `parent` is the place in it of the stop before."""
    return (parent << CELL_BITS | cell) << 2 | direction


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _parent_of(stop: u64) -> size:
    return stop >> (CELL_BITS + 2)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _cell_of(stop: u64) -> size:
    return stop >> 2 & ((1 << CELL_BITS) - 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _direction_of(stop: u64) -> size:
    return stop & 3
