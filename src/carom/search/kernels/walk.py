"""A walker among blocks: Dijkstra's search over 64 cells at a time.

The board is mirrored so that the goal lies right of the start and below it. A step changes
row + col by 1 or -1; call that a *detour* of 0 or 2, and let a bend's detour be its price. A
route's cost is then its total detour plus the change in row + col, which all routes share. So the
least detour is the least cost. A *layer* is the cells of one detour. Steps without detour go right
or down, and a carry chain floods them along a whole word.

What the walker must remember chooses a *plane*, a copy of the board: the blocks entered, whether
the lever is pulled and, if bends have a price, the axis. A bend and a pull change the plane in
place. Nothing is pruned: each cell of each plane is reached once, at its least detour.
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
        as_u64,
        flag,
        nothing,
        size,
        u8p,
        u64,
        u64p,
    )
    from carom.search.kernels.bits import pack_free

# What is kept for each 64 cells of a plane.
REACHED = cython.declare(cython.const[size], 0)
SEED = cython.declare(cython.const[size], 1)  # cells of this layer, still to be flooded from
HOW = cython.declare(cython.const[size], 2)  # three words: a bit each of how a cell was reached
RECORD = cython.declare(cython.const[size], 5)

# How a cell was reached. The first four are the directions.
UP = cython.declare(cython.const[size], 0)
DOWN = cython.declare(cython.const[size], 1)
LEFT = cython.declare(cython.const[size], 2)
RIGHT = cython.declare(cython.const[size], 3)
BEND = cython.declare(cython.const[size], 4)
PULL = cython.declare(cython.const[size], 5)
START = cython.declare(cython.const[size], 6)

THIN = 32  # floods for each layer

# The log has an entry for each flood: its layer, its plane and word, and its cells.
ENTRY = cython.declare(cython.const[size], 3)


class TooNarrow(Exception):
    """The passages are so narrow that a search cell by cell would be quicker."""


def search(
    cells: Any,
    rows: size,
    cols: size,
    start: size,
    goal: size,
    lever: size,
    breaks: size,
    price: size,
    axis: size,
    may_give_up: flag,
    budget: Budget,
) -> Any:
    """A cheapest route's actions and its cost, or None.

    `lever` is the cell to visit first, or -1. `breaks` blocks may be entered. `axis` is that of
    the last step: 0 for vertical, 1 for horizontal, or -1. If it `may_give_up`, it raises
    TooNarrow as soon as its layers prove thin, as they are in narrow passages.
    """
    flood: Flood = Flood.__new__(Flood)
    flood.flips_rows = goal // cols < start // cols
    flood.flips_cols = goal % cols < start % cols
    flood.rows, flood.cols, flood.width = rows, cols, (cols + 63) >> 6
    flood.breaks, flood.price = breaks, price
    flood.goal = flood.spot(goal)
    flood.lever = flood.spot(lever) if lever >= 0 else -1
    flood.lay_out(as_u8(cells), budget)
    spot: size = flood.spot(start)
    plane: size
    for plane in range(2 if price else 1):
        if not price or axis != 1 - plane:
            _reach(flood, plane, spot >> 6, _bit(spot), START)
    span = abs(goal // cols - start // cols) + abs(goal % cols - start % cols)
    while True:
        with cython.nogil:
            ended: flag = _advance(flood)
        if ended:
            break
        if may_give_up and flood.floods < THIN * (flood.layer // 2):
            raise TooNarrow
        budget.check(span + flood.layer, 64 * flood.floods)
        flood.make_room(budget)
    budget.note(0, 64 * flood.floods)
    if flood.last_plane < 0:
        return None
    return flood.trace_back(span + flood.layer, budget), span + flood.layer


@cython.final
@cython.no_gc
@cython.cclass
class Flood:
    """A *spot* is 64 times a word's number plus a bit. A row of nothing lies above the board and
    below it, and a word of nothing at each end of it all."""

    rows: size
    cols: size
    width: size  # words in a row
    words: size  # in a plane
    flips_rows: flag
    flips_cols: flag
    breaks: size
    price: size
    goal: size
    lever: size

    # A plane's number is its axis, plus `per_break` for each block entered, plus `pulled`.
    per_break: size
    pulled: size

    buffers: object
    ground: u64p  # two words for each of a plane's: the free cells, and the blocks
    records: u64p
    stack: u64p  # the places that hold seeds
    stacked: size

    log_buffer: Any
    log: u64p
    capacity: size
    logged: size
    next_back: size  # the first entry whose steps up and left are still to be made,
    next_bend: size  # and the first whose bends are

    layer: size
    floods: size
    last_plane: size

    @cython.cfunc
    def lay_out(self, cells: u8p, budget: Budget) -> nothing:
        width: size = self.width
        self.words = (self.rows + 2) * width + 2
        self.per_break = 2 if self.price else 1
        planes: size = self.per_break * (self.breaks + 1)
        self.pulled = planes if self.lever >= 0 else 0
        planes += self.pulled
        ground = budget.allocate(16 * self.words, is_dense=True)
        records = budget.allocate(8 * (RECORD + 1) * int(planes) * int(self.words), is_dense=True)
        self.buffers = (ground, records)
        self.ground, self.records = as_u64(ground), as_u64(records)
        self.stack = after64(self.records, RECORD * planes * self.words)
        self.use_log(budget.allocate(8 * ENTRY * 1024, is_dense=True))
        self.stacked = self.logged = self.next_back = self.next_bend = self.layer = self.floods = 0
        self.last_plane = -1
        row: size
        i: size
        with cython.nogil:
            # The free cells wait in the blocks' words until they are mirrored.
            first: u64p = after64(self.ground, 2 * (width + 1))
            pack_free(cells, self.rows, self.cols, after64(first, 1), 2 * width, 2)
            for row in range(self.rows):
                source: size = (self.rows - 1 - row if self.flips_rows else row) * width
                for i in range(width):
                    free: u64 = first[2 * (source + (width - 1 - i if self.flips_cols else i)) + 1]
                    first[2 * (row * width + i)] = _reversed(free) if self.flips_cols else free
            edge: u64 = EVERY_BIT >> (-self.cols & 63)
            for row in range(self.rows):
                for i in range(width):
                    inside: u64 = EVERY_BIT
                    if i == (0 if self.flips_cols else width - 1):
                        inside = _reversed(edge) if self.flips_cols else edge
                    first[2 * (row * width + i) + 1] = first[2 * (row * width + i)] ^ inside

    @cython.cfunc
    @cython.exceptval(check=False)
    def spot(self, cell: size) -> size:
        row: size = cell // self.cols
        col: size = cell % self.cols
        row = self.rows - 1 - row if self.flips_rows else row
        col = 64 * self.width - 1 - col if self.flips_cols else col
        return 64 * ((row + 1) * self.width + 1) + col

    @cython.cfunc
    def use_log(self, buffer: Any) -> nothing:
        self.log_buffer = buffer
        self.log = as_u64(buffer)
        self.capacity = len(buffer) // 8 - ENTRY

    @cython.cfunc
    def make_room(self, budget: Budget) -> nothing:
        if self.logged > self.capacity:
            self.use_log(budget.grow(self.log_buffer))

    @cython.cfunc
    def trace_back(self, cost: size, budget: Budget) -> object:
        route = budget.allocate(min(cost, 64 * self.floods), is_dense=True)
        actions: u8p = as_u8(route)
        end: size = len(route)
        at: size = end
        plane: size = self.last_plane
        spot: size = self.goal
        while True:
            if at & 0xFFFFF == 0xFFFFF:
                budget.poll()
            here: u64p = after64(self.records, RECORD * (plane * self.words + (spot >> 6)) + HOW)
            bit: size = spot & 63
            how: size = here[0] >> bit & 1 | (here[1] >> bit & 1) << 1 | (here[2] >> bit & 1) << 2
            if how == START:
                return bytes(route[at:end])
            if how == BEND:
                plane ^= 1
            elif how == PULL:
                plane -= self.pulled
            else:
                at -= 1
                actions[at] = how ^ (self.flips_rows if how < LEFT else self.flips_cols)
                if self.ground[2 * (spot >> 6) + 1] >> bit & 1:
                    plane -= self.per_break
                spot += (64 * self.width if how < LEFT else 1) * (-1 if how & 1 else 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def _advance(flood: Flood) -> flag:
    """Flood layer after layer. False means a pause; otherwise see `last_plane`."""
    pause: size = flood.floods + PAUSE // 128
    while flood.floods < pause:
        if not flood.stacked:
            if not _begin_layer(flood):
                return True
        elif flood.logged > flood.capacity and not _drop_used_entries(flood):
            return False
        elif _flood_word(flood):
            return True
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _flood_word(flood: Flood) -> flag:
    """Make every step without detour from the seeds of one word. True if one meets the goal."""
    flood.floods += 1
    flood.stacked -= 1
    place: u64 = flood.stack[flood.stacked]
    plane: size = _plane_of(place)
    word: size = _word_of(place)
    here: u64p = after64(flood.records, RECORD * (plane * flood.words + word))
    cells: u64 = here[SEED]
    here[SEED] = 0
    if not flood.price or plane & 1:
        passable: u64 = flood.ground[2 * word] & ~here[REACHED]
        entered: u64 = cells << 1 & passable
        entered |= ((passable + entered) ^ passable) & passable
        _mark(here, entered, RIGHT)
        cells |= entered
        _break_in(flood, plane, word, cells << 1, RIGHT)
        if cells >> 63 and word % flood.width:
            _step(flood, plane, word + 1, 1, RIGHT)
    if not flood.price or not plane & 1:
        _step(flood, plane, word + flood.width, cells, DOWN)
    entry: u64p = after64(flood.log, flood.logged)
    entry[0], entry[1], entry[2] = flood.layer, place, cells
    flood.logged += ENTRY
    if plane < flood.pulled:
        if word == flood.lever >> 6:
            _reach(flood, plane + flood.pulled, word, cells & _bit(flood.lever), PULL)
    elif word == flood.goal >> 6 and cells & _bit(flood.goal):
        flood.last_plane = plane
        return True
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _begin_layer(flood: Flood) -> flag:
    """Seed the next layer that the log leads to. False if it leads to none."""
    log: u64p = flood.log
    if not flood.price:
        flood.next_bend = flood.logged
    if flood.next_back == flood.next_bend == flood.logged:
        return False
    back_layer: u64 = log[flood.next_back] + 2 if flood.next_back < flood.logged else EVERY_BIT
    bend_layer: u64 = EVERY_BIT
    if flood.next_bend < flood.logged:
        bend_layer = log[flood.next_bend] + flood.price
    layer: u64 = min(back_layer, bend_layer)
    flood.layer = layer
    while flood.next_bend < flood.logged and log[flood.next_bend] + flood.price == layer:
        place: u64 = log[flood.next_bend + 1]
        _reach(flood, _plane_of(place) ^ 1, _word_of(place), log[flood.next_bend + 2], BEND)
        flood.next_bend += ENTRY
    first: size = flood.next_back
    while flood.next_back < flood.logged and log[flood.next_back] + 2 == layer:
        flood.next_back += ENTRY
    # Backwards, so that the top words are flooded first and gather the seeds below them.
    at: size = flood.next_back
    while at > first:
        at -= ENTRY
        plane: size = _plane_of(log[at + 1])
        word: size = _word_of(log[at + 1])
        cells: u64 = log[at + 2]
        if not flood.price or plane & 1:
            _step(flood, plane, word, cells >> 1, LEFT)
            if cells & 1 and (word - 1) % flood.width:
                _step(flood, plane, word - 1, _bit(63), LEFT)
        if not flood.price or not plane & 1:
            _step(flood, plane, word - flood.width, cells, UP)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _drop_used_entries(flood: Flood) -> flag:
    """False if that would free less than half of the log."""
    used: size = min(flood.next_back, flood.next_bend if flood.price else flood.logged)
    if 2 * used < flood.logged:
        return False
    i: size
    for i in range(flood.logged - used):
        flood.log[i] = flood.log[used + i]
    flood.logged -= used
    flood.next_back -= used
    flood.next_bend -= used
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _step(flood: Flood, plane: size, word: size, cells: u64, how: size) -> nothing:
    _reach(flood, plane, word, cells & flood.ground[2 * word], how)
    _break_in(flood, plane, word, cells, how)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _break_in(flood: Flood, plane: size, word: size, cells: u64, how: size) -> nothing:
    """Enter the blocks among the cells, if this plane has a break left."""
    unpulled: size = plane - flood.pulled if plane >= flood.pulled else plane
    if unpulled < flood.breaks * flood.per_break:
        _reach(flood, plane + flood.per_break, word, cells & flood.ground[2 * word + 1], how)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _reach(flood: Flood, plane: size, word: size, cells: u64, how: size) -> nothing:
    """Add those of the cells that are new to this layer."""
    here: u64p = after64(flood.records, RECORD * (plane * flood.words + word))
    cells &= ~here[REACHED]
    _mark(here, cells, how)
    flood.stack[flood.stacked] = _place(plane, word)
    flood.stacked += (cells != 0) & (here[SEED] == 0)
    here[SEED] |= cells


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _mark(record: u64p, cells: u64, how: size) -> nothing:
    record[REACHED] |= cells
    bit: size
    for bit in range(3):
        if how >> bit & 1:
            record[HOW + bit] |= cells


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _place(plane: u64, word: u64) -> u64:
    return plane << 32 | word


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _plane_of(place: u64) -> size:
    return place >> 32


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _word_of(place: u64) -> size:
    return place & (EVERY_BIT >> 32)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _bit(spot: size) -> u64:
    one: u64 = 1
    return one << (spot & 63)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _reversed(word: u64) -> u64:
    """The bits in the opposite order: swap the halves, then the halves of each, and so on."""
    low_halves: u64 = EVERY_BIT >> 32
    step: size
    for step in range(6):
        half: size = 32 >> step
        word = word >> half & low_halves | (word & low_halves) << half
        low_halves ^= low_halves << (half >> 1) & EVERY_BIT
    return word
