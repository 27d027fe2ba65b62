"""The positions one slide away from those of a list, forwards or backwards.

Positions are taken a batch at a time, one to a *lane*, so that most loops are vectorised. Cells are
numbered in reading order, and so the numbers rise along a row and down a column. A robot therefore
stops on the least or the greatest of the cells that the board and the other robots leave it.

Only moves that change their group's code by a given amount are made. `games/slide/shapes/arena.py`
describes the keys, and `group_tables.py` the codes.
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
        after8,
        after16,
        after32,
        after64,
        as_u8,
        as_u16,
        as_u32,
        as_u64,
        ctz,
        flag,
        lane,
        match,
        nothing,
        size,
        u8,
        u8p,
        u16p,
        u32,
        u32p,
        u64,
        u64p,
        wide_lane,
        word_lane,
    )

LANES = cython.declare(cython.const[size], 256)

# Each robot has these rows of lanes. The first four are where it stops, in the order of directions.
STOP_UP = cython.declare(cython.const[size], 0)
STOP_DOWN = cython.declare(cython.const[size], 1)
STOP_LEFT = cython.declare(cython.const[size], 2)
STOP_RIGHT = cython.declare(cython.const[size], 3)
COLUMN_RUN = cython.declare(cython.const[size], 4)  # the first cell of its run in the column
ROW_RUN = cython.declare(cython.const[size], 5)
ABOVE = cython.declare(cython.const[size], 6)
BELOW = cython.declare(cython.const[size], 7)
CELL = cython.declare(cython.const[size], 8)
ROWS = cython.declare(cython.const[size], 9)


@cython.final
@cython.cclass
class Neighbours:
    """One thread's lanes. The positions that it has found gather in one list."""

    budget: Any
    buffers: list[Any]
    robots: size
    words: size
    bits: size
    most_moves: size  # of one robot, in one position
    facts: u64p  # for each cell, the bytes of the first eight rows, as if the robot were alone
    next_cell: u8p  # a row of 256 cells for each direction
    class_start: u8p
    class_end: u8p

    bounds: Any
    codes: u8p
    group_of: u32p
    strides: u32p
    offsets: u32p  # where each group's codes begin
    groups: size

    rows: u8p
    lane_facts: u64p
    entries: u32p  # a row for each group: the index of its code
    wanted: u8p  # a row for each group: the code that it must have after the move
    indexes: u32p
    flags: u8p
    rays: u16p
    moves: u16p  # each is a lane in its high byte, and the cell where the robot ends in its low one

    found: Any
    found_count: size

    def __init__(self, arena: Any, budget: Budget) -> None:
        self.budget = budget
        self.buffers = [arena]
        self.robots, self.words, self.bits = len(arena.start), arena.words, arena.bits
        self.most_moves = arena.most_moves
        self.facts, self.next_cell = as_u64(arena.facts), as_u8(arena.next_cell)
        self.class_start, self.class_end = as_u8(arena.class_start), as_u8(arena.class_end)
        self.rows = as_u8(self.kept(self.robots * ROWS * LANES))
        self.lane_facts = as_u64(self.kept(8 * LANES))
        self.entries = as_u32(self.kept(4 * self.robots * LANES))
        self.wanted = as_u8(self.kept(self.robots * LANES))
        self.indexes = as_u32(self.kept(4 * LANES))
        self.flags = as_u8(self.kept(2 * LANES))
        self.rays = as_u16(self.kept(2 * LANES))
        self.moves = as_u16(self.kept(2 * (self.most_moves * LANES + 1)))
        self.found = budget.allocate(8 * self.words * LANES)

    @cython.cfunc
    def kept(self, length: size) -> Any:
        self.buffers.append(self.budget.allocate(length))
        return self.buffers[len(self.buffers) - 1]

    def use(self, bounds: Any) -> None:
        """Take the codes of these `Bounds` from now on."""
        self.bounds, self.groups = bounds, len(bounds.offsets)
        self.codes, self.offsets = as_u8(bounds.codes), as_u32(bounds.offsets)
        self.group_of, self.strides = as_u32(bounds.group_of), as_u32(bounds.strides)

    def of(self, lists: list[tuple[Any, int]], is_backward: flag) -> Any:
        """Each list comes with the change of code that its moves must make.

        The result may have duplicates, and lasts until the next call.
        """
        self.found_count = 0
        for keys, change in lists:
            self.expand(as_u64(keys), len(keys) // (8 * self.words), change & 255, is_backward)
        return memoryview(self.found)[: 8 * self.words * self.found_count]

    @cython.cfunc
    def expand(self, keys: u64p, count: size, change: u8, is_backward: flag) -> nothing:
        done: size = 0
        while done < count:
            if done:
                self.budget.poll()
            headroom: size = min(LANES, count) * self.robots * self.most_moves
            while len(self.found) < 8 * self.words * (self.found_count + headroom):
                self.found = self.budget.grow(self.found)
            out: u64p = as_u64(self.found)
            room: size = len(self.found) // (8 * self.words) - headroom
            pause: size = min(count, done + PAUSE // 8)
            with cython.nogil:
                while done < pause and self.found_count <= room:
                    lanes: size = min(LANES, count - done)
                    _expand(self, after64(keys, done * self.words), lanes, change, is_backward, out)
                    done += lanes


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def _expand(
    self: Neighbours, keys: u64p, lanes: size, change: u8, is_backward: flag, out: u64p
) -> nothing:
    robot: size
    other: size
    direction: size
    for robot in range(self.robots):
        _unpack(self, keys, lanes, robot)
        for other in range(robot):
            _block_each_other(_row(self, robot, 0), _row(self, other, 0), lanes)
    _look_up_codes(self, lanes, change)
    for robot in range(self.robots):
        moves: size = 0
        for direction in range(4):
            if is_backward:
                moves = _list_origins(self, lanes, robot, direction, moves)
            else:
                moves = _list_stops(self, lanes, robot, direction, moves)
        _pack(self, keys, robot, moves, after64(out, self.found_count * self.words))
        self.found_count += moves


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _row(self: Neighbours, robot: size, row: size) -> u8p:
    return after8(self.rows, (robot * ROWS + row) * LANES)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _unpack(self: Neighbours, keys: u64p, lanes: size, robot: size) -> nothing:
    per_word: size = 64 // self.bits
    shift: size = robot % per_word * self.bits
    mask: u64 = (1 << self.bits) - 1
    words: size = self.words
    source: u64p = after64(keys, robot // per_word)
    cells: u8p = _row(self, robot, CELL)
    facts: u64p = self.facts
    lane_facts: u64p = self.lane_facts
    i: size
    for i in range(lanes):
        cells[i] = source[i * words] >> shift & mask
    for i in range(lanes):
        lane_facts[i] = facts[cells[i]]
    _spread_bytes(lane_facts, _row(self, robot, 0), lanes)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _spread_bytes(words: word_lane, rows: lane, lanes: size) -> nothing:
    i: size
    row: size
    for i in range(lanes):
        for row in range(8):
            rows[row * LANES + i] = words[i] >> 8 * row & 255


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _block_each_other(one: lane, other: lane, lanes: size) -> nothing:
    _block(one, other, lanes)
    _block(other, one, lanes)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _block(mover: lane, blocker: lane, lanes: size) -> nothing:
    """Each mask is 255 where it holds, so that the loop has no branch."""
    i: size
    for i in range(lanes):
        cell: u8 = blocker[CELL * LANES + i]
        is_later: u8 = 255 if cell > mover[CELL * LANES + i] else 0
        in_column: u8 = (
            255 if mover[COLUMN_RUN * LANES + i] == blocker[COLUMN_RUN * LANES + i] else 0
        )
        in_row: u8 = 255 if mover[ROW_RUN * LANES + i] == blocker[ROW_RUN * LANES + i] else 0
        up: u8 = blocker[BELOW * LANES + i] & in_column & ~is_later
        down: u8 = blocker[ABOVE * LANES + i] | (in_column & is_later) ^ 255
        left: u8 = (cell + 1) & in_row & ~is_later
        right: u8 = (cell - 1) & 255 | (in_row & is_later) ^ 255
        mover[STOP_UP * LANES + i] = max(mover[STOP_UP * LANES + i], up)
        mover[STOP_DOWN * LANES + i] = min(mover[STOP_DOWN * LANES + i], down)
        mover[STOP_LEFT * LANES + i] = max(mover[STOP_LEFT * LANES + i], left)
        mover[STOP_RIGHT * LANES + i] = min(mover[STOP_RIGHT * LANES + i], right)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _look_up_codes(self: Neighbours, lanes: size, change: u8) -> nothing:
    group: size
    robot: size
    i: size
    codes: u8p = self.codes
    for group in range(self.groups):
        entries: u32p = after32(self.entries, group * LANES)
        offset: u32 = self.offsets[group]
        for i in range(lanes):
            entries[i] = offset
        for robot in range(self.robots):
            if self.group_of[robot] == group:
                _add_multiples(entries, _row(self, robot, CELL), self.strides[robot], lanes)
        wanted: u8p = after8(self.wanted, group * LANES)
        for i in range(lanes):
            wanted[i] = (codes[entries[i]] + change) & 255


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _add_multiples(entries: wide_lane, cells: lane, stride: u32, lanes: size) -> nothing:
    i: size
    for i in range(lanes):
        entries[i] += cells[i] * stride


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _list_stops(self: Neighbours, lanes: size, robot: size, direction: size, moves: size) -> size:
    """Add the robot's slides in that direction to `self.moves`, and return their new number."""
    group: size = self.group_of[robot]
    cells: u8p = _row(self, robot, CELL)
    stops: u8p = _row(self, robot, direction)
    indexes: u32p = self.indexes
    flags: u8p = self.flags
    codes: u8p = self.codes
    _entries_after(
        after32(self.entries, group * LANES), cells, stops, self.strides[robot], indexes, lanes
    )
    i: size
    for i in range(lanes):
        flags[i] = codes[indexes[i]]
    _flag_wanted(flags, after8(self.wanted, group * LANES), cells, stops, lanes)
    return moves + _select(flags, stops, lanes, after16(self.moves, moves))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _entries_after(
    entries: wide_lane, cells: lane, stops: lane, stride: u32, out: wide_lane, lanes: size
) -> nothing:
    i: size
    for i in range(lanes):
        out[i] = entries[i] + (stops[i] - cells[i]) * stride


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _flag_wanted(codes: lane, wanted: lane, cells: lane, stops: lane, lanes: size) -> nothing:
    """Replace each code by whether it is the wanted one, and belongs to a real move."""
    i: size
    for i in range(lanes):
        codes[i] = (codes[i] == wanted[i]) & (stops[i] != cells[i])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _select(flags: u8p, cells: u8p, lanes: size, out: u16p) -> size:
    """List each flagged lane with its cell, and return how many there are."""
    count: size = 0
    block: size
    for block in range((lanes + 63) // 64):
        flagged: u64 = _flagged(flags, block, lanes)
        while flagged:
            i: size = 64 * block + ctz(flagged)
            out[count] = i << 8 | cells[i]
            count += 1
            flagged &= flagged - 1
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _keep(flags: u8p, rays: u16p, length: size, out: u16p) -> size:
    """Copy the flagged rays, and return how many there are."""
    count: size = 0
    block: size
    for block in range((length + 63) // 64):
        flagged: u64 = _flagged(flags, block, length)
        while flagged:
            out[count] = rays[64 * block + ctz(flagged)]
            count += 1
            flagged &= flagged - 1
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _flagged(flags: u8p, block: size, lanes: size) -> u64:
    """A bit for each flag that is set among 64 lanes."""
    unused: size = max(0, 64 * block + 64 - lanes)
    return match(flags, 64 * block, 1) & EVERY_BIT >> unused


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _list_origins(self: Neighbours, lanes: size, robot: size, direction: size, moves: size) -> size:
    """Add the cells in that direction from which the robot could have slid to where it is.

    A *ray* is a lane and a cell on the way, in the form of a move. All rays take one step in each
    round, and those that have ended drop out.
    """
    cells: u8p = _row(self, robot, CELL)
    stops: u8p = _row(self, robot, direction)
    flags: u8p = self.flags
    rays: u16p = self.rays
    _flag_arrivals(flags, cells, stops, _row(self, robot, direction ^ 1), lanes)
    count: size = _select(flags, cells, lanes, rays)

    group: size = self.group_of[robot]
    stride: size = self.strides[robot]
    entries: u32p = after32(self.entries, group * LANES)
    wanted: u8p = after8(self.wanted, group * LANES)
    next_cell: u8p = after8(self.next_cell, 256 * direction)
    codes: u8p = self.codes
    goes_on: u8p = after8(flags, LANES)
    ray: size
    while count:
        for ray in range(count):
            i: size = rays[ray] >> 8
            cell: size = next_cell[rays[ray] & 255]
            is_wanted: flag = codes[entries[i] + (cell - cells[i]) * stride] == wanted[i]
            goes_on[ray] = cell != stops[i]
            flags[ray] = is_wanted
            rays[ray] = i << 8 | cell
        moves += _keep(flags, rays, count, after16(self.moves, moves))
        count = _keep(goes_on, rays, count, rays)
    return moves


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _flag_arrivals(
    flags: lane, cells: lane, stops: lane, opposite_stops: lane, lanes: size
) -> nothing:
    """A robot can have come from one side if that side is open, and the other is closed."""
    i: size
    for i in range(lanes):
        flags[i] = (stops[i] != cells[i]) & (opposite_stops[i] == cells[i])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _pack(self: Neighbours, keys: u64p, robot: size, moves: size, out: u64p) -> nothing:
    """Write the key after each move. The cells of the robot's class stay in rising order."""
    words: size = self.words
    per_word: size = 64 // self.bits
    listed: u16p = self.moves
    word: size
    move: size
    for word in range(words):
        for move in range(moves):
            out[move * words + word] = keys[(listed[move] >> 8) * words + word]

    # Without the mover, a place has a cell before it and one after it. It gets the mover's new cell
    # if that lies between the two, and otherwise the nearer of them.
    first: size = self.class_start[robot]
    last: size = self.class_end[robot] - 1
    place: size
    for place in range(first, last + 1):
        old: u8p = _row(self, place, CELL)
        before: u8p = _row(self, max(first, place - (place <= robot)), CELL)
        after: u8p = _row(self, min(last, place + (place >= robot)), CELL)
        shift: size = place % per_word * self.bits
        target: u64p = after64(out, place // per_word)
        for move in range(moves):
            i: size = listed[move] >> 8
            cell: u8 = listed[move] & 255
            if place < last:
                cell = min(cell, after[i])
            if place > first:
                cell = max(cell, before[i])
            difference: u64 = cell ^ old[i]
            target[move * words] ^= difference << shift
