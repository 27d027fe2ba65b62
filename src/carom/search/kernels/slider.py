"""One sliding robot among any tiles but barriers: breadth-first, cell by cell.

A slide that leaves a cell in a direction in which an earlier one left it must end where that one
did, and no sooner. So it is dropped, and each cell is crossed at most once in each direction.

A `ground` is the cells' bytes, the rows, the columns, and the two cells of each teleporter.
"""

from typing import Any

from carom.search.budget import Budget

try:
    import cython
except ImportError:
    from carom.search.kernels import _cython as cython  # type: ignore[no-redef]

if not cython.compiled:
    from carom.search.kernels._c import (
        PAUSE,
        as_u8,
        as_u32,
        as_u64,
        blank,
        flag,
        nothing,
        size,
        u8,
        u8p,
        u32p,
        u64,
        u64p,
    )
    from carom.search.kernels.layout import (
        BLOCK,
        CELL_BITS,
        FLOOR,
        HOLE,
        WALL_DOWN,
        WALL_RIGHT,
        bars,
        is_teleporter,
    )

RESTED = cython.declare(cython.const[u8], 16)  # the marks' low bits: left in each direction


def search(ground: Any, start: size, goal: size, budget: Budget) -> bytes | None:
    """The shortest route's actions, or None."""
    bfs: Search = Search(ground, budget)
    route: bytes | None = bfs.trace_back() if bfs.reach(start, goal, budget) else None
    return route


def farthest(ground: Any, start: size, budget: Budget) -> int:
    """A cell that takes the most moves to rest on."""
    bfs: Search = Search(ground, budget)
    bfs.reach(start, -1, budget)
    return _cell_of(bfs.queue[bfs.tail - 1])


def goals(ground: Any, start: size, most: size, catches: flag, budget: Budget) -> list[int]:
    """The cells on which a goal would take so many moves, or else nearly the most that any does.

    A goal that `catches` is met by the first slide that enters its cell.
    """
    after: Search = Search(ground, budget)
    after.last_depth = most
    after.reach(start, -1, budget)
    before: Search = Search(ground, budget)
    before.last_depth = after.depth - 1
    before.reach(start, -1, budget)
    met: u8 = 255 if catches else RESTED
    cell: size
    found = []
    for cell in range(after.rows * after.cols):
        if after.marks[cell] & met and not before.marks[cell] & met:
            found.append(cell)
    return found


def crosses(ground: Any, start: size, goal: size, budget: Budget) -> bool:
    """Whether some slide passes over a goal on which the robot cannot rest."""
    bfs: Search = Search(ground, budget)
    return not bfs.reach(start, goal, budget) and bfs.marks[goal] != 0


def connects(ground: Any, start: size, goal: size, budget: Budget) -> bool:
    """Whether someone on foot, who could stop anywhere, would get to the goal."""
    bfs: Search = Search(ground, budget)
    bfs.brakes = True
    return bool(bfs.reach(start, goal, budget))


@cython.final
@cython.cclass
class Search:
    buffers: object
    cells: u8p
    marks: u8p
    partners: u32p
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
    last_depth: size  # the stops at this depth are found, but no slide leaves them

    def __init__(self, ground: Any, budget: Budget) -> None:
        cells, self.rows, self.cols, pairs = ground
        marks = budget.allocate(len(cells))
        partners = budget.allocate(4 * len(cells) if pairs else 4)
        self.buffers = (cells, marks, partners)
        self.partners = as_u32(partners)
        for one, other in pairs:
            self.partners[one], self.partners[other] = other, one
        self.cells = as_u8(cells)
        self.marks = as_u8(marks)
        self.last_depth = 1 << CELL_BITS
        self.brakes = False
        self.use_queue(budget.allocate(4096))

    @cython.cfunc
    def use_queue(self, buffer: Any) -> nothing:
        self.queue_buffer = buffer
        self.queue = as_u64(buffer)
        self.capacity = len(buffer) // 8

    @cython.cfunc
    def reach(self, start: size, goal: size, budget: Budget) -> flag:
        """Search until the goal, or the first of the last depth, is the stop at `head`."""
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
            if cell == goal or self.depth >= self.last_depth:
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
            if bars(cells[cell + step], direction):
                break
            if marks[cell] & (1 << direction):
                return steps + 1
            marks[cell] |= 1 << direction
            cell += step
            steps += 1
            if cells[cell] & HOLE:
                return steps
            if cells[cell] & FLOOR or self.brakes:
                if is_teleporter(cells[cell]):
                    cell = self.partners[cell]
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
