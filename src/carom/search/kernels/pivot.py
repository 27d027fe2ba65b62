"""The two-cell robot: A* over 64 poses at a time.

A pose is flat or upright, and is known by its *lead*, the right or the bottom cell. A move
changes the lead's row + col by 1, 0 or -1. Call that a *detour* of 0, 1 or 2: a route's length
is then its total detour plus the change in row + col, so the least detour is the shortest route.
Layer k holds the poses whose least detour is k. Moves without detour go right or down, and a
carry chain floods them along a whole word.

A sideways step and a turn both need just one free 2×2 square, in which the robot can go from
any side to any other. A square is known by its bottom right cell.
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
        after32,
        after64,
        as_u8,
        as_u32,
        as_u64,
        blank,
        flag,
        nothing,
        size,
        u8p,
        u32p,
        u64,
        u64p,
    )
    from carom.search.kernels.bits import pack_free

# What is kept for each 64 cells of a row. Poses take two words: flat, then upright.
OPEN = cython.declare(cython.const[size], 0)  # legal poses that no layer holds yet
SEED = cython.declare(cython.const[size], 2)  # poses of this layer, still to be flooded from
LAYERS = cython.declare(cython.const[size], 4)  # three pairs, by layer modulo 3
SQUARES = cython.declare(cython.const[size], 10)
LOGGED = cython.declare(cython.const[size], 11)  # one more than the last layer that came here
RECORD = cython.declare(cython.const[size], 12)

# A square's sides are top, bottom, left and right: `2 * upright + far`.
TOP = cython.declare(cython.const[size], 0)
LEFT = cython.declare(cython.const[size], 2)

# The action that takes the robot from one side of a square (row) to another (column).
SIDE_TO_SIDE = bytes([
    0, 1, 4, 7,
    0, 0, 5, 6,
    5, 6, 0, 3,
    4, 7, 2, 0,
])  # fmt: skip


def search(
    cells: Any,
    rows: size,
    cols: size,
    lead: size,
    upright: size,
    goal: size,
    budget: Budget,
    route: flag,
) -> Any:
    """The shortest route's actions (or its length, without `route`), or None."""
    if goal == lead or goal == lead - (cols if upright else 1):
        return b"" if route else 0
    flood: Flood = Flood.__new__(Flood)
    flood.lay_out(as_u8(cells), rows, cols, budget)
    start: size = flood.spot(lead // cols, lead % cols)
    flood.goal = flood.spot(goal // cols, goal % cols)
    span: size = goal // cols + goal % cols - lead // cols - lead % cols
    bit: u64 = 1
    bit <<= start & 63
    _seed(flood, start >> 6, 0 if upright else bit, bit if upright else 0)
    while True:
        with cython.nogil:
            ended: flag = _advance(flood)
        if ended:
            break
        budget.check(span + flood.layer, 64 * flood.floods)
    if flood.last_pose < 0:
        return None
    length: size = span + flood.layer + (flood.last_pose >> 1 != flood.goal)
    if not route:
        return length
    budget.note(length, 64 * flood.floods)
    return flood.trace_back(length, budget)


@cython.final
@cython.no_gc
@cython.cclass
class Flood:
    """A *spot* is 64 times a word's number plus a bit. A pose is `2 * spot + upright`."""

    buffer: object
    records: u64p
    width: size  # words in a row; a row and a word of blocks lie before and after the board
    words: size
    stack: u32p  # the words that hold seeds
    stacked: size
    logs: u32p  # for each of three layers, how many words it touched, and which
    layer: size
    floods: size
    goal: size
    last_pose: size

    @cython.cfunc
    def lay_out(self, cells: u8p, rows: size, cols: size, budget: Budget) -> nothing:
        width: size = (cols + 63) >> 6
        self.width = width
        self.words = (rows + 2) * width + 2
        self.buffer = budget.allocate((8 * RECORD + 16) * self.words)
        self.records = as_u64(self.buffer)
        self.stack = after32(as_u32(self.buffer), 2 * RECORD * self.words)
        self.logs = after32(self.stack, self.words)
        self.last_pose = -1
        self.stacked = self.layer = self.floods = 0
        first: u64p = after64(self.records, RECORD * (width + 1))
        row: size
        word: size
        with cython.nogil:
            pack_free(cells, rows, cols, after64(first, OPEN), RECORD * width, RECORD)
            # Bottom up, so that the row above still holds plain free cells.
            for row in range(rows, 0, -1):
                carry: u64 = 0
                carry_above: u64 = 0
                for word in range(row * width + 1, (row + 1) * width + 1):
                    free: u64 = self.records[RECORD * word + OPEN]
                    upright: u64 = free & self.records[RECORD * (word - width) + OPEN]
                    self.records[RECORD * word + OPEN] = free & (free << 1 | carry)
                    self.records[RECORD * word + OPEN + 1] = upright
                    self.records[RECORD * word + SQUARES] = upright & (upright << 1 | carry_above)
                    carry = free >> 63
                    carry_above = upright >> 63

    @cython.cfunc
    @cython.exceptval(check=False)
    def spot(self, row: size, col: size) -> size:
        return 64 * ((row + 1) * self.width + 1) + col

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def holds(self, layer: size, spot: size, upright: size) -> flag:
        field: size = LAYERS + 2 * ((layer + 3) % 3) + upright
        return (self.records[RECORD * (spot >> 6) + field] >> (spot & 63)) & 1

    @cython.cfunc
    def trace_back(self, length: size, budget: Budget) -> object:
        """The route. Moves can be undone, so the distances of neighbours differ by 1 at most,
        and a neighbour's layer modulo 3 tells whether it is the nearer one."""
        route = blank(length)
        actions: u8p = as_u8(route)
        side_to_side: u8p = as_u8(SIDE_TO_SIDE)
        down: size = 64 * self.width
        spot: size = self.last_pose >> 1
        upright: size = self.last_pose & 1
        layer: size = self.layer
        choice: size
        while length:
            length -= 1
            if length & 0xFFFFF == 0xFFFFF:
                budget.poll()
            along: size = down if upright else 1
            if self.holds(layer, spot - along, upright):
                spot -= along
                actions[length] = 1 if upright else 3
                continue
            if self.holds(layer - 2, spot + along, upright):
                spot += along
                layer -= 2
                actions[length] = 0 if upright else 2
                continue
            for choice in range(8):
                far: size = choice >> 2
                side: size = 2 * upright + far
                other: size = choice & 3
                square: size = spot if far else spot + down + 1 - along
                before: size = square - (down if other == TOP else 1 if other == LEFT else 0)
                detour: size = 1 + (other & 1) - far
                if (
                    other != side
                    and (self.records[RECORD * (square >> 6) + SQUARES] >> (square & 63)) & 1
                    and self.holds(layer - detour, before, other >> 1)
                ):
                    actions[length] = side_to_side[4 * other + side]
                    spot, upright, layer = before, other >> 1, layer - detour
                    break
        return bytes(route)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def _advance(flood: Flood) -> flag:
    """Flood layer after layer. False means a pause; otherwise see `last_pose`."""
    pause: size = flood.floods + PAUSE
    while flood.floods < pause:
        if flood.stacked:
            if _flood_word(flood):
                return True
            continue
        # A goal under the other cell is one move dearer, so it waits for the layer's end.
        if flood.holds(flood.layer, flood.goal + 1, 0):
            flood.last_pose = 2 * (flood.goal + 1)
            return True
        if flood.holds(flood.layer, flood.goal + 64 * flood.width, 1):
            flood.last_pose = 2 * (flood.goal + 64 * flood.width) + 1
            return True
        if not _begin_layer(flood):
            return True
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _flood_word(flood: Flood) -> flag:
    """Make every move without detour from the seeds of one word. True if one meets the goal."""
    flood.floods += 1
    flood.stacked -= 1
    word: size = flood.stack[flood.stacked]
    here: u64p = after64(flood.records, RECORD * word)
    upright: u64 = _fill(here[SEED + 1], here[SQUARES] & here[OPEN + 1])
    flat: u64 = _fill(here[SEED] | (upright << 1 & here[SQUARES] & here[OPEN]), here[OPEN])
    here[SEED] = here[SEED + 1] = 0
    here[OPEN] ^= flat
    here[OPEN + 1] ^= upright
    phase: size = flood.layer % 3
    here[LAYERS + 2 * phase] |= flat
    here[LAYERS + 2 * phase + 1] |= upright
    stamp: u64 = flood.layer + 1
    if here[LOGGED] != stamp:
        here[LOGGED] = stamp
        log: u32p = after32(flood.logs, phase * flood.words)
        log[0] += 1
        log[log[0]] = word
    if word == flood.goal >> 6 and ((flat | upright) >> (flood.goal & 63)) & 1:
        flood.last_pose = 2 * flood.goal + ((upright >> (flood.goal & 63)) & 1)
        return True
    carried: u64 = upright >> 63 & here[RECORD + SQUARES]
    _seed(flood, word + 1, flat >> 63 | carried, carried)
    lowered: u64 = flat & here[RECORD * flood.width + SQUARES]
    _seed(flood, word + flood.width, lowered, lowered | upright)
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _begin_layer(flood: Flood) -> flag:
    """Seed the next layer from the last two. False if both were empty.

    A word's layer bits also hold poses of three layers earlier, whose neighbours are all closed.
    """
    flood.layer += 1
    flood.floods += 1
    flood.logs[flood.layer % 3 * flood.words] = 0
    width: size = flood.width
    touched: size = 0
    detour: size
    entry: size
    for detour in range(2, 0, -1):
        phase: size = (flood.layer + 3 - detour) % 3
        log: u32p = after32(flood.logs, phase * flood.words)
        touched += log[0]
        # Backwards, so that the top words are flooded first and gather the seeds below them.
        for entry in range(log[0], 0, -1):
            word: size = log[entry]
            here: u64p = after64(flood.records, RECORD * word)
            flat: u64 = here[LAYERS + 2 * phase]
            upright: u64 = here[LAYERS + 2 * phase + 1]
            if detour == 2:  # a step back, or from a square's far sides to its near ones
                squares: u64 = (flat | upright) & here[SQUARES]
                _seed(flood, word, flat >> 1, squares >> 1)
                _seed(flood, word - 1, (flat & 1) << 63, (squares & 1) << 63)
                _seed(flood, word - width, squares, upright)
            else:  # between a square's near sides, or between its far ones
                below: u64 = flat & here[RECORD * width + SQUARES]
                _seed(flood, word + width, 0, below >> 1)
                _seed(flood, word + width - 1, 0, (below & 1) << 63)
                _seed(flood, word, upright & here[SQUARES], flat & here[SQUARES])
                _seed(flood, word - width, upright << 1 & here[SQUARES], 0)
                _seed(flood, word + 1 - width, upright >> 63 & here[RECORD + SQUARES], 0)
    return touched > 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _seed(flood: Flood, word: size, flat: u64, upright: u64) -> nothing:
    here: u64p = after64(flood.records, RECORD * word)
    flat &= here[OPEN]
    upright &= here[OPEN + 1]
    flood.stack[flood.stacked] = word
    flood.stacked += ((flat | upright) != 0) & ((here[SEED] | here[SEED + 1]) == 0)
    here[SEED] |= flat
    here[SEED + 1] |= upright


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _fill(seeds: u64, passable: u64) -> u64:
    """The seeds, and every bit that they reach by stepping up through passable bits."""
    entered: u64 = seeds << 1 & passable
    return seeds | entered | ((passable + entered) ^ passable) & passable
