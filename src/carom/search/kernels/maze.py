"""A walker in narrow passages, where a word holds few cells: breadth-first, cell by cell.

The board is copied, with an edge around it, into a *plane* for each number of blocks entered, and
again for after the lever is pulled. A *place* is an index into those. Nothing is pruned.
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
        after8,
        as_u8,
        as_u32,
        blank,
        fill,
        flag,
        lane,
        nothing,
        size,
        u8,
        u8p,
        u32p,
    )
    from carom.search.kernels.layout import step_of

# A place's byte. The low two bits are the direction in which it was reached.
REACHED = cython.declare(cython.const[u8], 4)
SOLID = cython.declare(cython.const[u8], 8)  # a block or the edge
GATE = cython.declare(cython.const[u8], 16)  # a block that leads to the next plane, if unused
GOAL = cython.declare(cython.const[u8], 32)
LEVER = cython.declare(cython.const[u8], 64)
PULLED = cython.declare(cython.const[u8], 128)  # it was reached by pulling the lever
MAX_BREAKS = 3


def fits(rows: size, cols: size, breaks: size) -> bool:
    """Whether the planes are few, and places fit 32 bits."""
    return breaks <= MAX_BREAKS and 2 * (MAX_BREAKS + 1) * (rows + 2) * (cols + 1) < 1 << 30


def search(
    cells: Any,
    rows: size,
    cols: size,
    start: size,
    goal: size,
    lever: size,
    breaks: size,
    budget: Budget,
) -> Any:
    """A shortest route's actions, or None. `lever` is the cell to visit first, or -1."""
    assert fits(rows, cols, breaks)
    maze: Maze = Maze.__new__(Maze)
    maze.lay_out(as_u8(cells), rows, cols, breaks, lever >= 0, budget)
    plane: size
    for plane in range(breaks + 1):
        maze.cells[maze.pulled + plane * maze.area + maze.place(goal)] |= GOAL
        if lever >= 0:
            maze.cells[plane * maze.area + maze.place(lever)] |= LEVER
    maze.queue[0] = maze.place(start)
    maze.cells[maze.place(start)] |= REACHED
    maze.entered = maze.cells[maze.place(start)]
    while True:
        with cython.nogil:
            arrived: flag = _advance(maze)
        if arrived or maze.head == maze.tail:
            budget.note(0, maze.dropped + maze.tail)
            return maze.trace_back() if arrived else None
        budget.check(maze.depth, maze.dropped + maze.tail)
        maze.make_room(budget)


@cython.final
@cython.no_gc
@cython.cclass
class Maze:
    buffer: object
    cells: u8p
    width: size
    area: size  # of one plane
    pulled: size  # from a place to the same one after the lever is pulled

    queue_buffer: Any
    queue: u32p
    capacity: size
    dropped: size
    head: size
    tail: size
    depth: size
    depth_end: size
    entered: u8  # the flags of all places so far, so that most places need no second look

    @cython.cfunc
    def lay_out(
        self, cells: u8p, rows: size, cols: size, breaks: size, has_lever: flag, budget: Budget
    ) -> nothing:
        self.width = cols + 1
        self.area = (rows + 2) * self.width
        self.pulled = (breaks + 1) * self.area if has_lever else 0
        planes: size = (breaks + 1) * (2 if has_lever else 1)
        self.buffer = budget.allocate(planes * self.area, is_dense=True)
        self.cells = as_u8(self.buffer)
        self.use_queue(budget.allocate(PAUSE // 4, is_dense=True))
        self.dropped = self.head = self.depth = 0
        self.tail = self.depth_end = 1
        plane: size
        row: size
        with cython.nogil:
            fill(self.cells, SOLID, planes * self.area)
            for plane in range(planes):
                block: u8 = SOLID if plane % (breaks + 1) == breaks else SOLID | GATE
                for row in range(rows):
                    target: u8p = after8(self.cells, plane * self.area + (row + 1) * self.width)
                    _copy_row(target, after8(cells, row * cols), cols, block)

    @cython.cfunc
    @cython.exceptval(check=False)
    def place(self, cell: size) -> size:
        return cell + cell // (self.width - 1) + self.width

    @cython.cfunc
    def use_queue(self, buffer: Any) -> nothing:
        self.queue_buffer = buffer
        self.queue = as_u32(buffer)
        self.capacity = len(buffer) // 4

    @cython.cfunc
    def make_room(self, budget: Budget) -> nothing:
        """Drop what was expanded, so that the queue stays in the cache."""
        i: size
        for i in range(self.tail - self.head):
            self.queue[i] = self.queue[self.head + i]
        self.dropped += self.head
        self.tail -= self.head
        self.depth_end -= self.head
        self.head = 0
        if 2 * self.tail > self.capacity:
            self.use_queue(budget.grow(self.queue_buffer))

    @cython.cfunc
    def trace_back(self) -> Any:
        route = blank(self.depth)
        actions: u8p = as_u8(route)
        cells: u8p = self.cells
        width: size = self.width
        place: size = self.queue[self.head]
        move: size = self.depth
        while move:
            if cells[place] & PULLED:
                place -= self.pulled
            cell: u8 = cells[place]
            back: size = step_of(cell & 3, width) + (self.area if cell & SOLID else 0)
            # Along a straight stretch, the next place is known without waiting for this one's byte.
            while move and cells[place] == cell:
                move -= 1
                actions[move] = cell & 3
                place -= back
        return bytes(route)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _advance(maze: Maze) -> flag:
    """Expand places until the one at `head` is the goal, or the queue is full."""
    cells: u8p = maze.cells
    queue: u32p = maze.queue
    width: size = maze.width
    head: size = maze.head
    tail: size = maze.tail
    depth_end: size = maze.depth_end
    depth: size = maze.depth
    entered: u8 = maze.entered
    limit: size = maze.capacity - 4
    arrived: flag = False
    direction: size
    while head < tail and tail < limit:
        if head == depth_end:
            depth += 1
            depth_end = tail
        place: size = queue[head]
        if entered & (LEVER | GOAL):
            if cells[place] & LEVER and not cells[place + maze.pulled] & REACHED:
                place += maze.pulled
                cells[place] |= REACHED | PULLED
                queue[head] = place
            if cells[place] & GOAL:
                arrived = True
                break
        for direction in range(4):
            ahead: size = place + step_of(direction, width)
            cell: u8 = cells[ahead]
            if not cell & (REACHED | SOLID):
                cells[ahead] = cell | REACHED | direction
                entered |= cell
                queue[tail] = ahead
                tail += 1
            elif cell & GATE:
                cells[ahead] = cell ^ GATE
                cells[ahead + maze.area] |= direction
                queue[tail] = ahead + maze.area
                tail += 1
        head += 1
    maze.head, maze.tail, maze.depth, maze.depth_end = head, tail, depth, depth_end
    maze.entered = entered
    return arrived


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def _copy_row(target: lane, cells: lane, count: size, block: u8) -> nothing:
    i: size
    for i in range(count):
        target[i] = block if cells[i] else 0
