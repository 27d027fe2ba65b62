"""Breadth-first search over every placement of two to four robots, a layer at a time.

`sets` makes the moves. Cells are numbered as in a set, and have a *rank* among those in use. One
set stands for each placement of the helpers. Helpers that are alike have ranks x > y > z, and two
that are not have any x and y. The sets of a *row* differ in the last helper alone.

Under must_turn there are four *phases*, each with all those sets: the axes that the runner has
travelled. A mask for each phase says on which cells the runner may be.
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
        after8,
        after32,
        after64,
        as_u8,
        as_u32,
        as_u64,
        copy,
        ctz,
        fill,
        flag,
        lane,
        nothing,
        popcount,
        size,
        u8p,
        u32p,
        u64,
        u64p,
        word_lane,
    )
    from carom.search.kernels.layout import SET_BYTES, SET_CELLS, SET_WORDS
    from carom.search.kernels.sets import Slides

SAMPLES = cython.declare(cython.const[size], 256)  # kept of each layer, at most


@cython.final
@cython.cclass
class Placements:
    slides: Slides
    budget: Any
    helpers: size
    are_alike: flag
    phases: size
    ranks: size
    count = cython.declare(size, visibility="readonly")  # of the sets in one phase
    layer = cython.declare(size, visibility="readonly")  # the last that was settled
    goal: size
    is_for_any: flag

    # `known` has the layers so far. `found` has what leads on from them, the next layer among it.
    known_buffer = cython.declare(object, visibility="readonly")
    found_buffer = cython.declare(object, visibility="readonly")
    known: u64p
    found: u64p
    words: size  # of each of those
    # Plane n has the positions whose layer has bit n set.
    planes_buffer = cython.declare(object, visibility="readonly")
    plane_count = cython.declare(size, visibility="readonly")
    planes: u64p

    buffer: object
    masks: u64p
    covered: u64p  # the runner's cells in the layers so far
    singles: u64p  # by rank, the set of one cell
    standing: u64p  # the helpers of each set of a row
    fresh: u64p  # the new positions of a row
    cell_of: u32p
    places: u32p
    samples: u32p  # the cells of four robots each
    changed: u8p  # [phase][x][y]: whether the last layer has a position with helpers there
    changing: u8p
    total: size  # the positions of the last layer
    # Those of them that are in phase 0, where play starts. Only they are sampled.
    starts = cython.declare(size, visibility="readonly")
    sample_count: size
    stride: size

    def __init__(
        self,
        slides: Slides,
        cells: Any,
        helpers: size,
        are_alike: flag,
        masks: Any,
        keeps_layers: flag,
        budget: Budget,
    ) -> None:
        """`cells` lists those in use, rising. `masks` has the bytes of a set for each phase."""
        self.slides, self.helpers, self.budget = slides, helpers, budget
        self.are_alike = are_alike or helpers == 1
        self.phases, self.ranks = len(masks) // SET_BYTES, len(cells)
        assert 1 <= helpers <= 2 + are_alike and self.phases in (1, 4)
        self.count = self.row_at(self.ranks, 0) if helpers > 1 else self.ranks
        self.layer, self.goal = -1, -1
        self.words = SET_WORDS * (self.phases * self.count + 1)
        self.known_buffer = budget.allocate(8 * self.words, True)
        self.found_buffer = budget.allocate(8 * self.words, True)
        self.plane_count = 5 * keeps_layers
        self.planes_buffer = budget.allocate(8 * self.words * self.plane_count + 8)
        self.planes = as_u64(self.planes_buffer)
        self.known, self.found = as_u64(self.known_buffer), as_u64(self.found_buffer)

        words: size = (5 + 3 * SET_CELLS) * SET_WORDS
        halves: size = 2 * SET_CELLS + 4 * SAMPLES
        flags: size = self.phases * self.ranks * self.ranks + 7 & ~7
        self.buffer = budget.allocate(8 * words + 4 * halves + 2 * flags)
        self.masks = as_u64(self.buffer)
        self.covered = after64(self.masks, 4 * SET_WORDS)
        self.singles = after64(self.covered, SET_WORDS)
        self.standing = after64(self.singles, SET_CELLS * SET_WORDS)
        self.fresh = after64(self.standing, SET_CELLS * SET_WORDS)
        self.cell_of = after32(as_u32(self.buffer), 2 * words)
        self.places = after32(self.cell_of, SET_CELLS)
        self.samples = after32(self.places, SET_CELLS)
        self.changed = after8(as_u8(self.buffer), 8 * words + 4 * halves)
        self.changing = after8(self.changed, flags)
        copy(as_u8(self.buffer), as_u8(masks), len(masks))
        one: u64 = 1
        rank: size
        for rank in range(SET_CELLS):
            self.places[rank] = self.phases * self.count
        for rank in range(self.ranks):
            cell: size = cells[rank]
            self.cell_of[rank] = cell
            self.singles[rank * SET_WORDS + (cell >> 6)] = one << (cell & 63)

    def begin_at_goal(self, cell: size, is_for_any: flag) -> None:
        """Put the wins in layer 0. Any other positions are put there through `found_buffer`."""
        self.goal, self.is_for_any = cell, is_for_any

    def index_of(self, ranks: Any) -> int:
        """Which set of a phase has the helpers there."""
        x, y, z = [*(sorted(ranks, reverse=True) if self.are_alike else ranks), 0, 0][:3]
        return int(self.row_at(x, y) + (x, y, z)[self.helpers - 1])

    def layer_of(self, index: size) -> int:
        """The layer of the position with that bit, if layers are kept; or -1 if it has none yet."""
        layer: size = 0
        bit: size
        for bit in range(self.plane_count):
            layer |= (self.planes[bit * self.words + (index >> 6)] >> (index & 63) & 1) << bit
        return layer if self.known[index >> 6] >> (index & 63) & 1 else -1

    def finish(self) -> None:
        """Give back the memory that only another step would need."""
        self.budget.release(self.found_buffer)
        self.found_buffer = None

    def runner_cells(self) -> int:
        """A bit for each cell that the runner has in the layers so far."""
        return sum([int(self.covered[word]) << 64 * word for word in range(SET_WORDS)])

    def sampled(self) -> bytes:
        """Starts from all over the last layer: four cells each, the runner's first."""
        return bytes([self.samples[i] for i in range(4 * self.sample_count)])

    def step(self) -> int:
        """Settle the next layer, and count its positions.

        With three helpers, a set has all its moves once those of its first helper's *slab* are
        made, and no later slab reads it. So it is settled while it is still in the cache.
        """
        assert self.found_buffer is not None
        self.layer += 1
        self.total, self.starts, self.sample_count, self.stride = 0, 0, 0, 1
        if self.plane_count and self.layer >> self.plane_count:
            self.planes_buffer = self.budget.grow(self.planes_buffer)
            self.planes, self.plane_count = as_u64(self.planes_buffer), 2 * self.plane_count
        self.changed, self.changing = self.changing, self.changed
        fill(self.changing, 0, self.phases * self.ranks * self.ranks)
        slabs: size = self.ranks if self.helpers > 1 else 1
        x: size
        for x in range(slabs if self.helpers == 3 else 0):
            self.budget.poll()
            with cython.nogil:
                self.move_helpers(x)
                self.settle_slab(x)
        if self.helpers < 3:
            self.budget.poll()
            with cython.nogil:
                for x in range(slabs):
                    self.move_helpers(x)
                for x in range(slabs):
                    self.settle_slab(x)
        return self.total

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def row_at(self, x: size, y: size) -> size:
        if self.helpers == 3:
            return x * (x - 1) * (x - 2) // 6 + y * (y - 1) // 2
        if self.helpers == 2:
            return x * (x - 1) // 2 if self.are_alike else x * self.ranks
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def flag_at(self, phase: size, x: size, y: size) -> size:
        """With two helpers, y is 0 for the first on x, and 1 for the second."""
        return (phase * self.ranks + x) * self.ranks + y

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def move_helpers(self, x: size) -> nothing:
        """Make a helper's moves with another on x. Sets that gained nothing lead nowhere new."""
        cell: size = self.cell_of[x] if self.helpers > 1 else -1
        phase: size
        y: size
        for phase in range(self.phases):
            for y in range(x if self.helpers == 3 else 2 - self.are_alike):
                if self.changed[self.flag_at(phase, x, y)]:
                    self.list_places(phase * self.count, x, y)
                    other: size = self.cell_of[y] if self.helpers == 3 else -1
                    self.slides.of_helper(self.known, self.found, self.places, cell, other)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def list_places(self, first: size, x: size, y: size) -> nothing:
        """The set for each cell of the helper that moves. The spare set at the end is empty."""
        places: u32p = self.places
        cell_of: u32p = self.cell_of
        ranks: size = self.ranks
        at: size = first + self.row_at(x, y)
        a: size
        if self.helpers == 3:
            for a in range(y):
                places[cell_of[a]] = at + a
            at = first + self.row_at(x, y + 1) + y
            for a in range(y + 1, x):
                places[cell_of[a]] = at
                at += a
            at = first + self.row_at(x + 1, x) + y
            for a in range(x + 1, ranks):
                places[cell_of[a]] = at
                at += a * (a - 1) >> 1
            places[cell_of[y]] = self.phases * self.count
        else:
            for a in range(ranks):
                is_last: flag = self.helpers == 1 or (a < x if self.are_alike else y == 0)
                places[cell_of[a]] = at + a if is_last else first + self.row_at(a, 0) + x
        if self.helpers > 1:
            places[cell_of[x]] = self.phases * self.count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def settle_slab(self, x: size) -> nothing:
        """A phase comes after those that its moves lead to, which must not see them yet."""
        turn: size
        y: size
        for y in range(x if self.helpers == 3 else 1):
            length: size = self.ranks
            if self.are_alike and self.helpers > 1:
                length = y if self.helpers == 3 else x
            for turn in range(self.phases):
                phase: size = self.phases - 1 - turn if self.slides.forward else turn
                _settle(self, phase, x, y, length)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def move_runner(self, phase: size, row: size, length: size) -> nothing:
        """From the fresh positions of a row. A move along an axis adds it to the phase."""
        axis: size
        other: size
        for axis in range(2):
            bit: size = (1 << axis) & (self.phases - 1)
            for other in range(self.phases):
                if (phase | bit == other) if self.slides.forward else (other | bit == phase):
                    found: u64p = after64(self.found, (other * self.count + row) * SET_WORDS)
                    self.slides.of_runner(self.fresh, found, self.standing, length, axis)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def sample(self, x: size, y: size, count: size) -> nothing:
        """Keep every `stride`th position of the layer. When room runs out, the stride doubles."""
        seen: size = self.starts
        i: size = 0
        j: size
        while self.sample_count * self.stride < self.starts + count:
            wanted: size = self.sample_count * self.stride
            while seen + popcount(self.fresh[i]) <= wanted:
                seen += popcount(self.fresh[i])
                i += 1
            word: u64 = self.fresh[i]
            for _ in range(wanted - seen):
                word &= word - 1
            sample: u32p = after32(self.samples, 4 * self.sample_count)
            sample[0], sample[1] = i % SET_WORDS * 64 + ctz(word), self.cell_of[i // SET_WORDS]
            sample[2], sample[3] = self.cell_of[x], self.cell_of[y]
            self.sample_count += 1
            if self.sample_count == SAMPLES:
                self.sample_count, self.stride = SAMPLES // 2, 2 * self.stride
                for j in range(2 * SAMPLES):
                    self.samples[j] = self.samples[2 * j - (j & 3)]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def _settle(search: Placements, phase: size, x: size, y: size, length: size) -> nothing:
    """Move the new positions of one row from `found` to `known`."""
    row: size = search.row_at(x, y)
    at: size = (phase * search.count + row) * SET_WORDS
    found: u64p = after64(search.found, at)
    fresh: u64p = search.fresh
    _stand(search, x, y, length)
    if search.layer == 0 and search.goal >= 0 and phase == search.phases - 1:
        _add_wins(search, found, length)
    mask: u64p = after64(search.masks, phase * SET_WORDS)
    count: size = _take(fresh, after64(search.known, at), found, search.standing, mask, length)
    if count == 0:
        return
    search.move_runner(phase, row, length)
    if phase == 0:
        search.sample(x, y, count)
        search.starts += count
    search.total += count
    bit: size
    for bit in range(search.plane_count):
        if search.layer >> bit & 1:
            _add(after64(search.planes, bit * search.words + at), fresh, length * SET_WORDS)
    _add_all(search.covered, fresh, length)
    search.changing[search.flag_at(phase, x, y)] = 1
    if search.helpers == 3:
        _flag(after8(search.changing, search.flag_at(phase, x, 0)), 1, fresh, length)
        _flag(after8(search.changing, search.flag_at(phase, y, 0)), 1, fresh, length)
    elif search.helpers == 2:
        flags: u8p = after8(search.changing, search.flag_at(phase, 0, not search.are_alike))
        _flag(flags, search.ranks, fresh, length)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _stand(search: Placements, x: size, y: size, length: size) -> nothing:
    """Fill `standing` for a row. Where two helpers would share a cell, all cells are taken."""
    standing: u64p = search.standing
    fixed: u64p = search.fresh
    word: size
    for word in range(SET_WORDS):
        fixed[word] = search.singles[x * SET_WORDS + word] if search.helpers > 1 else 0
        fixed[word] |= search.singles[y * SET_WORDS + word] if search.helpers > 2 else 0
    _unite(standing, search.singles, fixed, length)
    for word in range(0 if search.are_alike else SET_WORDS):
        standing[x * SET_WORDS + word] = EVERY_BIT


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _unite(standing: word_lane, singles: word_lane, fixed: word_lane, length: size) -> nothing:
    i: size
    word: size
    for i in range(length):
        for word in range(SET_WORDS):
            standing[i * SET_WORDS + word] = singles[i * SET_WORDS + word] | fixed[word]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _add_wins(search: Placements, found: u64p, length: size) -> nothing:
    one: u64 = 1
    bit: u64 = one << (search.goal & 63)
    i: size
    word: size
    for i in range(length):
        found[i * SET_WORDS + (search.goal >> 6)] |= bit
        if search.is_for_any and search.standing[i * SET_WORDS + (search.goal >> 6)] & bit:
            for word in range(SET_WORDS):
                found[i * SET_WORDS + word] = EVERY_BIT


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _take(
    fresh: word_lane,
    known: word_lane,
    found: word_lane,
    standing: word_lane,
    mask: word_lane,
    length: size,
) -> size:
    count: size = 0
    i: size
    word: size
    for i in range(length):
        for word in range(SET_WORDS):
            at: size = i * SET_WORDS + word
            fresh[at] = found[at] & mask[word] & ~(known[at] | standing[at])
            known[at] |= fresh[at]
    for i in range(length * SET_WORDS):
        count += popcount(fresh[i])
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _add(target: word_lane, source: word_lane, count: size) -> nothing:
    i: size
    for i in range(count):
        target[i] |= source[i]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _add_all(target: word_lane, sets: word_lane, count: size) -> nothing:
    i: size
    word: size
    for i in range(count):
        for word in range(SET_WORDS):
            target[word] |= sets[i * SET_WORDS + word]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _flag(flags: lane, stride: size, sets: word_lane, count: size) -> nothing:
    i: size
    for i in range(count):
        at: size = i * SET_WORDS
        flags[i * stride] |= (sets[at] | sets[at + 1] | sets[at + 2] | sets[at + 3]) != 0
