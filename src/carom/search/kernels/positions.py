"""The general kernel's closed set: positions, numbered in the order of their arrival.

A position's *key* is its poses, packed into as few words as they need. Robots from `first_alike` on
differ in nothing but their names, so their poses are sorted: swapping two changes no distance.
Its record is the key and one word that says how it was reached.
"""

from carom.search.budget import Budget

try:
    import cython
except ImportError:
    from carom.search.kernels import _cython as cython  # type: ignore[no-redef]

if not cython.compiled:
    from carom.search.kernels._c import (
        EVERY_BIT,
        GOLDEN,
        PAUSE,
        as_u64,
        flag,
        nothing,
        size,
        u32p,
        u64,
        u64p,
    )
    from carom.search.kernels.layout import MAX_NODES


FEW = cython.declare(cython.const[size], 6)


@cython.cclass
class Positions:
    def __init__(self, robots: size, first_alike: size, bits: size, budget: Budget) -> None:
        self.robots, self.first_alike, self.bits, self.budget = robots, first_alike, bits, budget
        self.per_word = 64 // bits
        self.words = (robots + self.per_word - 1) // self.per_word
        self.count = 0
        self.capacity = 512
        self.records_buffer = budget.allocate(8 * (self.words + 1) * self.capacity)
        self.records = as_u64(self.records_buffer)
        # Open addressing. A slot holds the high half of the key's hash, and the node plus 1.
        self.shift = 64 - 10
        self.slots_buffer = budget.allocate(8 << 10)
        self.slots = as_u64(self.slots_buffer)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def pack(self, poses: u32p, key: u64p) -> u64:
        """Sort the poses in place, write their key, and return its hash."""
        i: size
        j: size
        for i in range(self.first_alike + 1, self.robots):
            for j in range(i, self.first_alike, -1):
                if i > FEW and poses[j - 1] < poses[j]:  # among a few, the branch costs more
                    break
                poses[j - 1], poses[j] = min(poses[j - 1], poses[j]), max(poses[j - 1], poses[j])
        hashed: u64 = 0
        for i in range(self.words):
            word: u64 = 0
            for j in range(
                min(self.robots, (i + 1) * self.per_word) - 1, i * self.per_word - 1, -1
            ):
                word = word << self.bits | poses[j]
            key[i] = word
            hashed = (hashed ^ hashed >> 32 ^ word) * GOLDEN & EVERY_BIT
        return hashed

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def unpack(self, node: size, poses: u32p) -> nothing:
        i: size
        j: size
        for i in range(self.words):
            word: u64 = self.records[node * (self.words + 1) + i]
            for j in range(i * self.per_word, min(self.robots, (i + 1) * self.per_word)):
                poses[j] = word & (EVERY_BIT >> (64 - self.bits))
                word >>= self.bits

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def insert(self, key: u64p, hashed: u64, arrival: u64) -> size:
        """The position's node. A new one gets the next number, and keeps its arrival."""
        slot: u64 = hashed >> self.shift
        i: size
        while self.slots[slot]:
            if (self.slots[slot] ^ hashed) >> 32 == 0:
                node: size = (self.slots[slot] & (EVERY_BIT >> 32)) - 1
                differs: u64 = 0
                for i in range(self.words):
                    differs |= self.records[node * (self.words + 1) + i] ^ key[i]
                if not differs:
                    return node
            slot = (slot + 1) & (EVERY_BIT >> self.shift)
        for i in range(self.words):
            self.records[self.count * (self.words + 1) + i] = key[i]
        self.records[self.count * (self.words + 1) + self.words] = arrival
        self.count += 1
        self.slots[slot] = hashed >> 32 << 32 | self.count
        return self.count - 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def arrival(self, node: size) -> u64:
        return self.records[node * (self.words + 1) + self.words]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def has_room(self, more: size) -> flag:
        return self.count + more <= self.capacity

    @cython.cfunc
    def reserve(self, more: size) -> nothing:
        first: size
        i: size
        while not self.has_room(more):
            if self.capacity >= MAX_NODES:
                raise MemoryError  # a node's number would no longer fit its bits
            self.records_buffer = self.budget.grow(self.records_buffer)
            self.records = as_u64(self.records_buffer)
            buffer = self.budget.allocate(32 * self.capacity)
            slots: u64p = as_u64(buffer)
            shift: size = self.shift - 1
            for first in range(0, 2 * self.capacity, PAUSE):
                self.budget.poll()
                with cython.nogil:
                    for i in range(first, min(2 * self.capacity, first + PAUSE)):
                        slot: u64 = self.slots[i] >> shift
                        while self.slots[i] and slots[slot]:
                            slot = (slot + 1) & (EVERY_BIT >> shift)
                        slots[slot] |= self.slots[i]
            self.budget.release(self.slots_buffer)
            self.slots_buffer, self.slots, self.shift = buffer, slots, shift
            self.capacity *= 2
