"""One thread's part of the game kernel: a share of the closed set, and a frontier.

In each *round* the kernel offers the same entries to every shard. A shard *owns* some of them, by a
rule that gives equal keys the same owner. It closes and expands those, and puts their children in
its own frontier. So no two shards write to the same memory.

The offers come in chunks of BATCH words. The first word of each holds its h and its count.
"""

from typing import Any

try:
    import cython
except ImportError:
    from carom.search.kernels import _cython as cython  # type: ignore[no-redef]

if not cython.compiled:
    from carom.search.kernels._c import (
        EVERY_BIT,
        GOLDEN,
        PAUSE,
        after8,
        after32,
        after64,
        as_u8,
        as_u32,
        as_u64,
        ctz,
        flag,
        lane,
        match,
        nothing,
        prefetch,
        size,
        u32,
        u32p,
        u64,
        u64p,
        unzeroed,
        wide_lane,
    )
    from carom.search.kernels.fanout import Fanout, expand
    from carom.search.kernels.frontier import Frontier
    from carom.search.kernels.gates import Gate
    from carom.search.kernels.heuristics import Heuristic
    from carom.search.kernels.layout import (
        BATCH,
        GAME_CHILDREN,
        GAME_ROBOTS,
        MAX_H,
        NEVER,
    )
    from carom.search.kernels.motion import Sliding
    from carom.search.kernels.packing import Packing

AHEAD = cython.declare(cython.const[size], 32)  # the slots that are fetched ahead of their use
GOLDEN_16 = cython.declare(cython.const[u32], 40503)  # like GOLDEN, for 16 bits


@cython.cclass
class Shard:
    def __init__(
        self,
        motion: Sliding,
        packing: Packing,
        heuristic: Heuristic,
        finds_all: flag,
        slot_bits: size,
        number: size,
        team: Any,
    ) -> None:
        """The closed set begins with `2 ** slot_bits` slots."""
        self.motion, self.packing, self.heuristic = motion, packing, heuristic
        self.budget = budget = team.budget
        self.number, self.shards, self.finds_all = number, team.size, finds_all
        self.fanout = Fanout(motion, packing, budget)
        self.frontier = Frontier(budget, 0)
        words: size = 3 * BATCH + GAME_CHILDREN
        halves: size = (GAME_ROBOTS + 1) * (BATCH + 1)
        self.buffer = unzeroed(budget, 8 * words + 4 * halves + BATCH)
        self.owned = after8(as_u8(self.buffer), 8 * words + 4 * halves)
        self.popped = as_u64(self.buffer)
        self.keys = after64(self.popped, BATCH)
        self.slots = after64(self.keys, BATCH)
        self.children = after64(self.slots, BATCH)
        self.hs = after32(as_u32(self.buffer), 2 * words)
        self.cells = after32(self.hs, BATCH)
        self.poses = after32(self.cells, GAME_ROBOTS * BATCH)
        self.shift = 64 - slot_bits
        self.table_buffer = budget.allocate(8 << slot_bits)
        self.table = as_u64(self.table_buffer)  # open addressing, and 0 is an empty slot
        no_wins: list[Any] = []
        self.wins = no_wins  # their keys
        self.closed = self.new_wins = 0
        self.started, self.finished, self.is_dismissed = Gate(), Gate(), False

    @cython.cfunc
    def begin(self, start: Any) -> nothing:
        """`start` lists each robot's pose."""
        self.children[0] = 0
        robot: size
        for robot in range(self.packing.robots):
            self.children[0] = self.packing.with_pose(self.children[0], robot, start[robot])
            self.cells[robot * BATCH] = start[robot] >> self.motion.shift
        self.heuristic.rate(self.cells, 1, self.hs)
        _push(self, self.hs[0] < NEVER, 0)  # A robot never leaves its part of the board.

    @cython.cfunc
    @cython.exceptval(check=False)
    def offer(self, offers: u64p, chunks: size, level: size) -> nothing:
        self.offers, self.offered, self.level, self.taken = offers, chunks, level, 0
        self.frontier.rewind(level)

    def serve(self, seat: int) -> None:
        """Work on round after round, on a thread of its own. Most rounds need no GIL."""
        while True:
            self.started.wait(self.budget)
            has_round: flag = True
            with cython.nogil:
                while has_round and not self.is_dismissed:
                    _advance(self)
                    if self.new_wins or self.taken < self.offered:
                        break
                    self.finished.open()
                    has_round = self.started.lets_pass()
            if has_round:
                if self.is_dismissed:
                    return
                self.work()
                self.finished.open()

    @cython.cfunc
    def work(self) -> nothing:
        """Go through the rest of this round's offers."""
        i: size
        while True:
            for i in range(self.new_wins):
                self.wins.append(self.keys[i])
            self.new_wins = 0
            if self.taken == self.offered or (self.wins and not self.finds_all):
                return
            self.frontier.reserve(GAME_CHILDREN)
            if self.is_crowded():
                self.enlarge_table()
            with cython.nogil:
                _advance(self)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_crowded(self) -> flag:
        slots: size = (EVERY_BIT >> self.shift) + 1
        return 2 * (self.closed + BATCH) > slots

    @cython.cfunc
    def enlarge_table(self) -> nothing:
        budget = self.budget
        slots: size = (EVERY_BIT >> self.shift) + 1
        doublings: size = 2 if slots < 1 << 21 else 1
        buffer = budget.allocate(8 * slots << doublings)
        old: u64p = self.table
        table: u64p = as_u64(buffer)
        shift: size = self.shift - doublings
        mask: u64 = self.packing.key_mask
        first: size
        i: size
        for first in range(0, slots, PAUSE):
            budget.poll()
            with cython.nogil:
                end: size = first
                for i in range(first, min(slots, first + PAUSE)):  # close the gaps, with no branch
                    old[end] = old[i]
                    end += old[i] != 0
                for i in range(first, end):
                    key: u64 = old[i] & mask
                    table[_find(table, shift, mask, key, _hash(key) >> shift)] = old[i]
        budget.release(self.table_buffer)
        self.table_buffer, self.table, self.shift = buffer, table, shift

    @cython.cfunc
    @cython.exceptval(check=False)
    def g_of(self, key: u64) -> size:
        """-1 if the key is not in the closed set."""
        slot: u64 = _find(
            self.table, self.shift, self.packing.key_mask, key, _hash(key) >> self.shift
        )
        g: size = self.table[slot] >> self.packing.key_bits
        return g if self.table[slot] else -1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def _advance(shard: Shard) -> nothing:
    """Search batch after batch, and pause for a win or for more room."""
    while (
        shard.taken < shard.offered
        and shard.frontier.has_room(GAME_CHILDREN)
        and not shard.is_crowded()
    ):
        h: size = shard.offers[shard.taken * BATCH] >> 32
        g: u64 = shard.level - h
        count: size = _close(shard, _gather(shard, h), g)
        # Nothing that follows a win, or a position beside it in this batch, is as short.
        if h == 0 and _find_wins(shard, count):
            return
        _push(shard, expand(shard.fanout, shard.popped, count, shard.children), g + 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _gather(shard: Shard, h: size) -> size:
    """Copy its own entries to `popped`, from as many chunks with that h as will fit."""
    popped: u64p = shard.popped
    count: size = 0
    block: size
    while shard.taken < shard.offered and shard.offers[shard.taken * BATCH] >> 32 == h:
        entries: u64p = after64(shard.offers, shard.taken * BATCH + 1)
        length: size = shard.offers[shard.taken * BATCH] & (BATCH - 1)
        if count + _flag_owned(shard, entries, length, shard.hs, shard.owned) >= BATCH:
            break
        for block in range((length + 63) // 64):
            owned: u64 = match(shard.owned, 64 * block, 1) & EVERY_BIT >> max(
                0, 64 * block + 64 - length
            )
            while owned:
                popped[count] = entries[64 * block + ctz(owned)]
                count += 1
                owned &= owned - 1
        shard.taken += 1
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _flag_owned(shard: Shard, entries: u64p, count: size, sums: wide_lane, flags: lane) -> size:
    """The owner follows from the sum of the robots' cells, which no order of them changes."""
    mask: u64 = shard.packing.field_mask >> shard.packing.heading_bits
    shards: u32 = shard.shards
    number: u32 = shard.number
    robot: size
    i: size
    for i in range(count):
        sums[i] = 0
    for robot in range(shard.packing.robots if shards > 1 else 0):
        shift: size = robot * shard.packing.field_bits + shard.packing.heading_bits
        for i in range(count):
            sums[i] += entries[i] >> shift & mask
    owned: u32 = 0
    for i in range(count):
        flags[i] = (sums[i] * GOLDEN_16 & 0xFFFF) * shards >> 16 == number
        owned += flags[i]
    return owned


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _close(shard: Shard, count: size, g: u64) -> size:
    """Keep, and count, those popped positions that are new."""
    table: u64p = shard.table
    popped: u64p = shard.popped
    keys: u64p = shard.keys
    slots: u64p = shard.slots
    shift: size = shard.shift
    mask: u64 = shard.packing.key_mask
    depth: u64 = g << shard.packing.key_bits
    i: size
    for i in range(count):
        keys[i] = popped[i] & mask
    shard.packing.sort(keys, count)
    for i in range(count):
        slots[i] = _hash(keys[i]) >> shift
    for i in range(min(count, AHEAD)):
        prefetch(table, slots[i])
    fresh: size = 0
    for i in range(count):
        prefetch(table, slots[min(i + AHEAD, count - 1)])
        slot: u64 = _find(table, shift, mask, keys[i], slots[i])
        new: u64 = table[slot] == 0
        table[slot] |= (keys[i] | depth) * new
        popped[fresh] = popped[i]
        fresh += new
    shard.closed += fresh
    return fresh


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _find_wins(shard: Shard, count: size) -> size:
    """h is 0 where the goals are covered, which is no win for a robot that has yet to turn."""
    i: size
    for i in range(count):
        shard.packing.unpack(shard.popped[i], shard.poses)
        if shard.motion.won(shard.poses):
            shard.keys[shard.new_wins] = shard.popped[i] & shard.packing.key_mask
            shard.new_wins += 1
    shard.packing.sort(shard.keys, shard.new_wins)
    return shard.new_wins


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _push(shard: Shard, count: size, g: size) -> nothing:
    """Rate the children, and put them in the frontier."""
    hs: u32p = shard.hs
    mask: u64 = shard.packing.field_mask >> shard.packing.heading_bits
    most: u32 = MAX_H  # so that g follows from a stack's place in the frontier
    batch: size
    robot: size
    i: size
    for batch in range((count + BATCH - 1) // BATCH):
        children: u64p = after64(shard.children, batch * BATCH)
        part: size = min(BATCH, count - batch * BATCH)
        for robot in range(shard.packing.robots):
            shift: size = robot * shard.packing.field_bits + shard.packing.heading_bits
            _cells_of(after32(shard.cells, robot * BATCH), children, shift, mask, part)
        shard.heuristic.rate(shard.cells, part, hs)
        for i in range(part):
            hs[i] = min(hs[i], most)
        shard.frontier.push(children, hs, part, g)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _cells_of(cells: wide_lane, words: u64p, shift: u64, mask: u64, count: size) -> nothing:
    i: size
    for i in range(count):
        cells[i] = words[i] >> shift & mask


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _hash(key: u64) -> u64:
    return key * GOLDEN & EVERY_BIT


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _find(table: u64p, shift: size, mask: u64, key: u64, slot: u64) -> u64:
    """The slot that holds the key, or the empty one where it belongs."""
    while min(table[slot], (table[slot] ^ key) & mask) != 0:
        slot = (slot + 1) & (EVERY_BIT >> shift)
    return slot
