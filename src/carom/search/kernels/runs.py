"""One sliding robot among blocks: breadth-first over runs.

A *run* is a stretch of free cells in one row or column. From anywhere in it the robot reaches
the same two ends in one move, so each run is expanded once, from the first stop that lies in it.
A second slide along the same run only reaches its other end, which the first could have done,
so from an end the search goes on along the crossing run alone. No shortest route is lost.

One bit array holds the free cells twice: row by row, then column by column. A *spot* is an
index into it, and so names a cell and an axis. Lines are a power of two long and end in a zero,
which stands for the edge.
"""

from typing import Any

from carom.search.budget import Budget

try:
    import cython
except ImportError:
    from carom.search.kernels import _cython as cython  # type: ignore[no-redef]

if not cython.compiled:
    from carom.search.kernels._c import (
        EVERY_BIT,
        PAUSE,
        after64,
        as_u8,
        as_u32,
        as_u64,
        blank,
        clz,
        ctz,
        flag,
        load,
        nothing,
        size,
        u8p,
        u32p,
        u64,
        u64p,
    )
    from carom.search.kernels.bits import pack_free, transpose


def fits(rows: size, cols: size) -> bool:
    """Whether spots fit 32 bits, and a long, thin board is not mostly padding."""
    padded: u64 = (rows + 63) & ~63
    padded *= (cols + 63) & ~63
    area: u64 = rows * cols
    return padded <= 1 << 28 and padded <= 8 * area + (1 << 22)


def search(
    cells: Any, rows: size, cols: size, start: size, goal: size, budget: Budget, route: flag
) -> Any:
    """The shortest route's actions (or its length, without `route`), or None."""
    if start == goal:
        return b"" if route else 0
    if not _can_stop(as_u8(cells), rows, cols, goal):
        return None
    runs: Runs = Runs.__new__(Runs)
    runs.lay_out(as_u8(cells), rows, cols, budget)
    runs.begin(start, goal, budget)
    while True:
        with cython.nogil:
            arrived: flag = _advance(runs)
        if arrived or runs.head == runs.tail:
            break
        budget.check(runs.stretch // 2 + 1, runs.head)
        if runs.tail + 2 > runs.capacity:
            runs.use_queue(budget.grow(runs.queue_buffer))
    if not route:
        return runs.stretch // 2 + 1 if arrived else None
    budget.note(0, runs.head)
    return runs.trace_back(budget) if arrived else None


@cython.cfunc
@cython.exceptval(check=False)
def _can_stop(cells: u8p, rows: size, cols: size, cell: size) -> flag:
    """A robot rests only beside a block or the edge, so any other goal needs no search."""
    col: size = cell % cols
    if col == 0 or col == cols - 1 or cell < cols or cell >= (rows - 1) * cols:
        return True
    return cells[cell - 1] | cells[cell + 1] | cells[cell - cols] | cells[cell + cols]


@cython.final
@cython.no_gc
@cython.cclass
class Runs:
    cols: size
    row_shift: size  # a row takes 1 << row_shift bits
    col_shift: size
    row_base: size  # the first spot of row 0
    col_base: size
    bits_buffer: object
    free: u8p
    seen: u64p  # a bit at the low end of each run that was expanded
    goal_in_row: size
    goal_in_col: size

    # The queue holds stops, as spots on the axis that comes next. It falls into stretches of
    # one axis: row, column, column, row, row... and every two stretches are one move deeper.
    queue_buffer: Any
    queue: u32p
    capacity: size
    head: size
    tail: size
    stretch: size
    stretch_end: size
    next_stretch_end: size

    @cython.cfunc
    def lay_out(self, cells: u8p, rows: size, cols: size, budget: Budget) -> nothing:
        tiles_down: size = (rows + 63) >> 6
        tiles_across: size = (cols + 63) >> 6
        self.cols = cols
        self.row_shift = 64 - clz(cols | 63)
        self.col_shift = 64 - clz(rows | 63)
        self.row_base = 64
        self.col_base = self.row_base + (64 * tiles_down << self.row_shift)
        count: size = (self.col_base + (64 * tiles_across << self.col_shift)) // 64 + 1
        self.bits_buffer = budget.allocate(8 * (2 * count + 64))
        words: u64p = as_u64(self.bits_buffer)
        self.free = as_u8(self.bits_buffer)
        self.seen = after64(words, count)

        row_step: size = 1 << (self.row_shift - 6)
        col_step: size = 1 << (self.col_shift - 6)
        down: size
        across: size
        with cython.nogil:
            pack_free(cells, rows, cols, after64(words, 1), row_step, 1)
            for down in range(tiles_down):
                for across in range(tiles_across):
                    transpose(
                        after64(words, 1 + 64 * down * row_step + across),
                        row_step,
                        after64(words, self.col_base // 64 + 64 * across * col_step + down),
                        col_step,
                        after64(words, 2 * count),
                    )

    @cython.cfunc
    def begin(self, start: size, goal: size, budget: Budget) -> nothing:
        self.use_queue(blank(32768))  # not counted, and not zeroed: that would take too long
        self.queue[0] = self.row_base + (start // self.cols << self.row_shift) + start % self.cols
        self.queue[1] = self.cross(self.queue[0])
        self.goal_in_row = self.row_base + (goal // self.cols << self.row_shift) + goal % self.cols
        self.goal_in_col = self.cross(self.goal_in_row)
        self.head = self.stretch = 0
        self.stretch_end = 1
        self.tail = self.next_stretch_end = 2

    @cython.cfunc
    def use_queue(self, buffer: Any) -> nothing:
        self.queue_buffer = buffer
        self.queue = as_u32(buffer)
        self.capacity = len(buffer) // 4

    @cython.cfunc
    @cython.exceptval(check=False)
    def cross(self, spot: size) -> size:
        """The same cell on the other axis."""
        if spot < self.col_base:
            return _cross(spot - self.row_base, self.row_shift, self.col_shift) + self.col_base
        return _cross(spot - self.col_base, self.col_shift, self.row_shift) + self.row_base

    @cython.cfunc
    def trace_back(self, budget: Budget) -> object:
        """The route. Each run keeps just one stop in the queue, ahead of those that it led to."""
        length: size = self.stretch // 2 + 1
        route = blank(length)
        actions: u8p = as_u8(route)
        at: size = self.head
        spot: size = self.queue[at]
        end: size = self.goal_in_row if spot < self.col_base else self.goal_in_col
        while True:
            length -= 1
            actions[length] = 2 * (spot < self.col_base) + (end > spot)
            if length == 0:
                return bytes(route)
            if length & 0xFFFFF == 0:
                budget.poll()
            end = self.cross(spot)
            low: size = _low_end(self.free, end)
            high: size = _high_end(self.free, end)
            while not low <= spot <= high:
                at -= 1
                spot = self.queue[at]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def _advance(runs: Runs) -> flag:
    """Expand stops until the goal is an end of the one at `head`, or it is time for a pause."""
    free: u8p = runs.free
    seen: u64p = runs.seen
    queue: u32p = runs.queue
    head: size = runs.head
    tail: size = runs.tail
    pause: size = head + PAUSE
    one: u64 = 1
    while head < tail and head < pause and tail + 2 <= runs.capacity:
        while head == runs.stretch_end:
            runs.stretch += 1
            runs.stretch_end = runs.next_stretch_end
            runs.next_stretch_end = tail
        in_col: flag = (runs.stretch + 1) & 2
        base: size = runs.col_base if in_col else runs.row_base
        shift: size = runs.col_shift if in_col else runs.row_shift
        cross_base: size = runs.row_base if in_col else runs.col_base
        cross_shift: size = runs.row_shift if in_col else runs.col_shift
        goal: size = runs.goal_in_col if in_col else runs.goal_in_row
        end: size = min(runs.stretch_end, pause, head + (runs.capacity - tail) // 2)
        # Whether a run is new cannot be predicted, so this loop does not branch on it.
        while head < end:
            spot: size = queue[head]
            low: size = _low_end(free, spot)
            high: size = _high_end(free, spot)
            if low == goal or high == goal:
                runs.head = head
                return True
            new: size = (~seen[low >> 6] >> (low & 63)) & 1
            seen[low >> 6] |= one << (low & 63)
            queue[head] = spot & -new
            crossing: size = cross_base + _cross(low - base, shift, cross_shift)
            queue[tail] = crossing
            tail += new & (low != spot)  # the stop itself leads back to the run that it came from
            queue[tail] = crossing + ((high - low) << cross_shift)
            tail += new & (high != spot)
            head += 1
    runs.head = head
    runs.tail = tail
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _cross(spot: size, shift: size, cross_shift: size) -> size:
    line: size = spot >> shift
    return ((spot - (line << shift)) << cross_shift) + line


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _high_end(free: u8p, spot: size) -> size:
    closed: u64 = (load(free, spot >> 3) ^ EVERY_BIT) >> (spot & 7)
    while closed == 0:
        spot += 56
        closed = (load(free, spot >> 3) ^ EVERY_BIT) >> (spot & 7)
    return spot + ctz(closed) - 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _low_end(free: u8p, spot: size) -> size:
    closed: u64 = ((load(free, (spot >> 3) - 7) ^ EVERY_BIT) << (~spot & 7)) & EVERY_BIT
    while closed == 0:
        spot -= 56
        closed = ((load(free, (spot >> 3) - 7) ^ EVERY_BIT) << (~spot & 7)) & EVERY_BIT
    return spot - clz(closed) + 1
