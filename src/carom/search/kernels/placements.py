"""Breadth-first search over every placement of two to four robots, a layer at a time.

`sets` makes the moves. Cells are numbered as in a set, and have a *rank* among those in use. One
set stands for each placement of the helpers. Helpers that are alike have ranks x > y > z, and two
that are not have any x and y. The sets of a *row* differ in the last helper alone.

Under must_turn there are four *phases*, each with all those sets: the axes that the runner has
travelled. A mask for each phase says on which cells the runner may be.
"""

from functools import partial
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
SPARE_GAP = cython.declare(cython.const[size], 4)  # sets, so that no two share a cache line
NO_SEARCH: Any = None


def _split(numbers: Any, parts: int) -> Any:
    """A range as so many ranges of about equal length, or fewer."""
    length = -(-len(numbers) // parts)
    return [numbers[first : first + length] for first in range(0, len(numbers), length)]


@cython.final
@cython.cclass
class Placements:
    team: Any
    sweepers: list[Any]  # one for each thread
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
    singles: u64p  # by rank, the set of one cell
    cell_of: u32p
    changed: u8p  # [phase][x][y]: whether the last layer has a position with helpers there
    flags: size  # the length of that
    slabs: list[Any]  # what `Sweeper.settle` found in the last layer
    # The positions of the last layer that are in phase 0, where play starts. Only they are sampled.
    starts = cython.declare(size, visibility="readonly")

    def __init__(
        self,
        make_slides: Any,
        cells: Any,
        helpers: size,
        are_alike: flag,
        masks: Any,
        keeps_layers: flag,
        team: Any,
    ) -> None:
        """`cells` lists those in use, rising. `masks` has the bytes of a set for each phase."""
        self.team, self.helpers = team, helpers
        self.budget = budget = team.budget
        self.are_alike = are_alike or helpers == 1
        self.phases, self.ranks = len(masks) // SET_BYTES, len(cells)
        assert 1 <= helpers <= 2 + are_alike and self.phases in (1, 4)
        self.count = self.row_at(self.ranks, 0) if helpers > 1 else self.ranks
        self.layer, self.goal = -1, -1
        self.words = SET_WORDS * (self.phases * self.count + SPARE_GAP * (team.size + 1))
        self.known_buffer = budget.allocate(8 * self.words, True)
        self.found_buffer = budget.allocate(8 * self.words, True)
        self.plane_count = 5 * keeps_layers
        self.planes_buffer = budget.allocate(8 * self.words * self.plane_count + 8)
        self.planes = as_u64(self.planes_buffer)
        self.known, self.found = as_u64(self.known_buffer), as_u64(self.found_buffer)

        words: size = (4 + SET_CELLS) * SET_WORDS
        self.flags = self.phases * self.ranks * self.ranks + 7 & ~7
        self.buffer = budget.allocate(8 * words + 4 * SET_CELLS + self.flags)
        self.masks = as_u64(self.buffer)
        self.singles = after64(self.masks, 4 * SET_WORDS)
        self.cell_of = after32(as_u32(self.buffer), 2 * words)
        self.changed = after8(as_u8(self.buffer), 8 * words + 4 * SET_CELLS)
        copy(as_u8(self.buffer), as_u8(masks), len(masks))
        one: u64 = 1
        rank: size
        for rank in range(self.ranks):
            cell: size = cells[rank]
            self.cell_of[rank] = cell
            self.singles[rank * SET_WORDS + (cell >> 6)] = one << (cell & 63)
        self.sweepers = [Sweeper(self, make_slides(), seat, budget) for seat in range(team.size)]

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
        self.sweepers = []

    def runner_cells(self) -> int:
        """A bit for each cell that the runner has in the layers so far."""
        cells: Any = 0
        sweeper: Sweeper
        for sweeper in self.sweepers:
            cells |= int.from_bytes(sweeper.buffer[:SET_BYTES], "little")
        return int(cells)

    def sampled(self) -> bytes:
        """Starts from all over the last layer: four cells each, the runner's first."""
        stride: Any = self.starts // SAMPLES + 1
        chosen = []
        wanted: Any = 0  # the next start to sample, counted from the first of this slab
        for _, starts, samples in self.slabs:
            while wanted < starts:
                at = 4 * (wanted * (len(samples) // 4) // starts)
                chosen.append(samples[at : at + 4])
                wanted += stride
            wanted -= starts
        return b"".join(chosen)

    def step(self) -> int:
        """Settle the next layer, and count its positions.

        A *slab* is the sets whose first helper is on one cell. With three helpers, a slab has all
        its moves once those of the slabs up to it are made, and no later slab reads it. So a single
        thread settles each slab while it is still in the cache. Several threads take all at once.
        """
        assert self.found_buffer is not None
        self.layer += 1
        if self.plane_count and self.layer >> self.plane_count:
            self.planes_buffer = self.budget.grow(self.planes_buffer)
            self.planes, self.plane_count = as_u64(self.planes_buffer), 2 * self.plane_count
        self.collect_changes()
        count = self.ranks if self.helpers > 1 else 1
        band = 1 if self.helpers == 3 and self.team.size == 1 else count
        self.slabs = []
        for first in range(0, count, band):
            xs = range(first, first + band)
            for jobs in self.helper_rounds(xs):
                self.team.run(jobs)
            parts = _split(xs, 8 * self.team.size)[::-1]  # The last slabs are the largest.
            for slabs in self.team.run([partial(self.settle, part) for part in parts])[::-1]:
                self.slabs += slabs
        self.starts = sum([slab[1] for slab in self.slabs])
        return int(sum([slab[0] for slab in self.slabs]))

    def helper_rounds(self, xs: Any) -> Any:
        """The jobs that move the helpers, in rounds within which no two touch the same set.

        Two pairs of standing helpers share a set only if they share a cell. So the cells are split
        into blocks, and each round matches every block with one other, or with itself.
        """
        if self.helpers < 3:
            return [[partial(self.move, xs, range(2 - self.are_alike))]]
        if self.team.size == 1:
            return [[partial(self.move, xs, range(xs.stop))]]
        blocks = _split(xs, 2 * self.team.size)
        rounds: Any = [[] for _ in blocks]
        for gap in range(len(blocks) - 1, -1, -1):  # A block with itself is half the work.
            for low in range(len(blocks) - gap):
                job = partial(self.move, blocks[low + gap], blocks[low])
                rounds[(2 * low + gap) % len(blocks)].append(job)
        return rounds

    def move(self, xs: Any, ys: Any, seat: int) -> None:
        sweeper: Sweeper = self.sweepers[seat]
        sweeper.search = self
        try:
            sweeper.move_pairs(xs, ys.start, ys.stop)
        finally:
            sweeper.search = NO_SEARCH

    def settle(self, xs: Any, seat: int) -> Any:
        sweeper: Sweeper = self.sweepers[seat]
        sweeper.search = self
        try:
            return sweeper.settle(xs)
        finally:
            sweeper.search = NO_SEARCH

    @cython.cfunc
    def collect_changes(self) -> nothing:
        changed: u8p = self.changed
        fill(changed, 0, self.flags)
        sweeper: Sweeper
        i: size
        for sweeper in self.sweepers:
            for i in range(self.flags):
                changed[i] |= sweeper.changing[i]
            fill(sweeper.changing, 0, self.flags)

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


@cython.final
@cython.cclass
class Sweeper:
    """One thread's scratch memory, and what it has found in this layer."""

    search: Placements  # only during a job, since a cycle would keep its memory alive
    slides: Slides
    buffer: Any
    spare: size  # the number of a set of its own, which is never settled
    covered: u64p  # the runner's cells in the layers so far
    standing: u64p  # the helpers of each set of a row
    fresh: u64p  # the new positions of a row
    places: u32p
    samples: u32p  # the cells of four robots each
    changing: u8p  # the flags for the next layer's `changed`
    # These are for the slab that it is settling.
    total: size
    starts: size
    sample_count: size
    stride: size
    quota: size

    def __init__(self, search: Placements, slides: Slides, seat: size, budget: Budget) -> None:
        self.slides = slides
        self.spare = search.phases * search.count + SPARE_GAP * (seat + 1)
        self.quota = SAMPLES if search.helpers == 1 else SAMPLES // 8
        words: size = (1 + 2 * SET_CELLS) * SET_WORDS
        halves: size = SET_CELLS + 4 * SAMPLES
        self.buffer = budget.allocate(8 * words + 4 * halves + search.flags)
        self.covered = as_u64(self.buffer)
        self.standing = after64(self.covered, SET_WORDS)
        self.fresh = after64(self.standing, SET_CELLS * SET_WORDS)
        self.places = after32(as_u32(self.buffer), 2 * words)
        self.samples = after32(self.places, SET_CELLS)
        self.changing = after8(as_u8(self.buffer), 8 * words + 4 * halves)
        cell: size
        for cell in range(SET_CELLS):
            self.places[cell] = self.spare

    @cython.cfunc
    def move_pairs(self, xs: Any, first_y: size, end_y: size) -> nothing:
        """The moves of a third helper, while two stand on x and on a lower y."""
        x: size
        for x in xs:
            self.search.budget.poll()
            with cython.nogil:
                self.move_helpers(x, first_y, min(x, end_y) if self.search.helpers == 3 else end_y)

    @cython.cfunc
    def settle(self, xs: Any) -> Any:
        """For each slab, its new positions, the starts among them, and samples of those."""
        slabs: Any = []
        x: size
        for x in xs:
            self.search.budget.poll()
            self.total, self.starts, self.sample_count, self.stride = 0, 0, 0, 1
            with cython.nogil:
                self.settle_slab(x)
            samples = bytes([self.samples[i] for i in range(4 * self.sample_count)])
            slabs.append((self.total, self.starts, samples))
        return slabs

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def move_helpers(self, x: size, first_y: size, end_y: size) -> nothing:
        """Make a helper's moves with another on x. Sets that gained nothing lead nowhere new."""
        cell: size = self.search.cell_of[x] if self.search.helpers > 1 else -1
        phase: size
        y: size
        for phase in range(self.search.phases):
            for y in range(first_y, end_y):
                if self.search.changed[self.search.flag_at(phase, x, y)]:
                    self.list_places(phase * self.search.count, x, y)
                    other: size = self.search.cell_of[y] if self.search.helpers == 3 else -1
                    self.slides.of_helper(
                        self.search.known, self.search.found, self.places, cell, other
                    )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def list_places(self, first: size, x: size, y: size) -> nothing:
        """The set for each cell of the helper that moves.

        Where it cannot be, that is the spare set.
        """
        places: u32p = self.places
        cell_of: u32p = self.search.cell_of
        ranks: size = self.search.ranks
        at: size = first + self.search.row_at(x, y)
        a: size
        if self.search.helpers == 3:
            for a in range(y):
                places[cell_of[a]] = at + a
            at = first + self.search.row_at(x, y + 1) + y
            for a in range(y + 1, x):
                places[cell_of[a]] = at
                at += a
            at = first + self.search.row_at(x + 1, x) + y
            for a in range(x + 1, ranks):
                places[cell_of[a]] = at
                at += a * (a - 1) >> 1
            places[cell_of[y]] = self.spare
        else:
            for a in range(ranks):
                is_last: flag = self.search.helpers == 1 or (
                    a < x if self.search.are_alike else y == 0
                )
                places[cell_of[a]] = at + a if is_last else first + self.search.row_at(a, 0) + x
        if self.search.helpers > 1:
            places[cell_of[x]] = self.spare

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def settle_slab(self, x: size) -> nothing:
        """A phase comes after those that its moves lead to, which must not see them yet."""
        turn: size
        y: size
        for y in range(x if self.search.helpers == 3 else 1):
            length: size = self.search.ranks
            if self.search.are_alike and self.search.helpers > 1:
                length = y if self.search.helpers == 3 else x
            for turn in range(self.search.phases):
                phase: size = self.search.phases - 1 - turn if self.slides.forward else turn
                _settle(self, phase, x, y, length)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def move_runner(self, phase: size, row: size, length: size) -> nothing:
        """From the fresh positions of a row. A move along an axis adds it to the phase."""
        axis: size
        other: size
        for axis in range(2):
            bit: size = (1 << axis) & (self.search.phases - 1)
            for other in range(self.search.phases):
                if (phase | bit == other) if self.slides.forward else (other | bit == phase):
                    found: u64p = after64(
                        self.search.found, (other * self.search.count + row) * SET_WORDS
                    )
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
            sample[0], sample[1] = (
                i % SET_WORDS * 64 + ctz(word),
                self.search.cell_of[i // SET_WORDS],
            )
            sample[2], sample[3] = self.search.cell_of[x], self.search.cell_of[y]
            self.sample_count += 1
            if self.sample_count == self.quota:
                self.sample_count, self.stride = self.quota // 2, 2 * self.stride
                for j in range(2 * self.quota):
                    self.samples[j] = self.samples[2 * j - (j & 3)]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def _settle(sweeper: Sweeper, phase: size, x: size, y: size, length: size) -> nothing:
    """Move the new positions of one row from `found` to `known`."""
    row: size = sweeper.search.row_at(x, y)
    at: size = (phase * sweeper.search.count + row) * SET_WORDS
    found: u64p = after64(sweeper.search.found, at)
    fresh: u64p = sweeper.fresh
    _stand(sweeper, x, y, length)
    if (
        sweeper.search.layer == 0
        and sweeper.search.goal >= 0
        and phase == sweeper.search.phases - 1
    ):
        _add_wins(sweeper, found, length)
    mask: u64p = after64(sweeper.search.masks, phase * SET_WORDS)
    count: size = _take(
        fresh, after64(sweeper.search.known, at), found, sweeper.standing, mask, length
    )
    if count == 0:
        return
    sweeper.move_runner(phase, row, length)
    if phase == 0:
        sweeper.sample(x, y, count)
        sweeper.starts += count
    sweeper.total += count
    bit: size
    for bit in range(sweeper.search.plane_count):
        if sweeper.search.layer >> bit & 1:
            _add(
                after64(sweeper.search.planes, bit * sweeper.search.words + at),
                fresh,
                length * SET_WORDS,
            )
    _add_all(sweeper.covered, fresh, length)
    sweeper.changing[sweeper.search.flag_at(phase, x, y)] = 1
    if sweeper.search.helpers == 3:
        _flag(after8(sweeper.changing, sweeper.search.flag_at(phase, x, 0)), 1, fresh, length)
        _flag(after8(sweeper.changing, sweeper.search.flag_at(phase, y, 0)), 1, fresh, length)
    elif sweeper.search.helpers == 2:
        flags: u8p = after8(
            sweeper.changing, sweeper.search.flag_at(phase, 0, not sweeper.search.are_alike)
        )
        _flag(flags, sweeper.search.ranks, fresh, length)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _stand(sweeper: Sweeper, x: size, y: size, length: size) -> nothing:
    """Fill `standing` for a row. Where two helpers would share a cell, all cells are taken."""
    standing: u64p = sweeper.standing
    fixed: u64p = sweeper.fresh
    word: size
    for word in range(SET_WORDS):
        fixed[word] = (
            sweeper.search.singles[x * SET_WORDS + word] if sweeper.search.helpers > 1 else 0
        )
        fixed[word] |= (
            sweeper.search.singles[y * SET_WORDS + word] if sweeper.search.helpers > 2 else 0
        )
    _unite(standing, sweeper.search.singles, fixed, length)
    for word in range(0 if sweeper.search.are_alike else SET_WORDS):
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
def _add_wins(sweeper: Sweeper, found: u64p, length: size) -> nothing:
    goal: size = sweeper.search.goal
    one: u64 = 1
    bit: u64 = one << (goal & 63)
    i: size
    word: size
    for i in range(length):
        found[i * SET_WORDS + (goal >> 6)] |= bit
        if sweeper.search.is_for_any and sweeper.standing[i * SET_WORDS + (goal >> 6)] & bit:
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
