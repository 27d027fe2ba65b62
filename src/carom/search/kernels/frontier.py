"""The queue of an A* search: a stack of entries for each pair of f and h.

An entry's f is g, the moves made, plus h, its heuristic. All entries of one f are a *level*. Within
a level the least h goes first, because the last level's winner is nearly always among those, and
the rest of that level is then never looked at.

The stacks are chains of chunks from one pool, each of BATCH words.
A chunk's first word links to the chunk below.
"""

from carom.search.budget import Budget

try:
    import cython
except ImportError:
    from carom.search.kernels import _cython as cython  # type: ignore[no-redef]

if not cython.compiled:
    from carom.search.kernels._c import (
        after64,
        as_u32,
        as_u64,
        flag,
        nothing,
        size,
        u32p,
        u64p,
        unzeroed,
    )
    from carom.search.kernels.layout import BATCH, H_VALUES

LEVELS = cython.declare(cython.const[size], 64)  # a ring: no move raises f that much


@cython.cclass
class Frontier:
    def __init__(self, budget: Budget, level: size) -> None:
        self.budget = budget
        self.tops_buffer = budget.allocate(4 * LEVELS * H_VALUES)
        self.tops = as_u32(self.tops_buffer)  # where each stack's next entry goes; 0 if empty
        # Larger than all else that an easy search needs. The heap then keeps its pages for the
        # next search: glibc gives them back only beyond twice the largest block that was freed.
        self.pool_buffer = unzeroed(budget, 8 * BATCH * 256)
        self.pool = as_u64(self.pool_buffer)
        self.capacity = len(self.pool_buffer) // 8
        self.used = BATCH
        self.spare = self.spares = 0  # the chain of chunks to use again, and its length
        self.waiting = 0
        self.level = level
        self.bucket = level % LEVELS * H_VALUES

    @cython.cfunc
    def reserve(self, entries: size) -> nothing:
        while not self.has_room(entries):
            if self.capacity >> 31:
                raise MemoryError  # `tops` could not count further
            self.pool_buffer = self.budget.grow(self.pool_buffer)
            self.pool = as_u64(self.pool_buffer)
            self.capacity = len(self.pool_buffer) // 8

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def has_room(self, entries: size) -> flag:
        chunks: size = self.spares + (self.capacity - self.used) // BATCH
        return chunks > entries // (BATCH - 1) + H_VALUES  # each stack may begin a chunk

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def push(self, entries: u64p, hs: u32p, count: size, g: size) -> nothing:
        pool: u64p = self.pool
        tops: u32p = self.tops
        i: size
        for i in range(count):
            h: size = hs[i]
            bucket: size = ((g + h) & (LEVELS - 1)) * H_VALUES + min(h, H_VALUES - 1)
            top: size = tops[bucket]
            if top & (BATCH - 1) == 0:
                chunk: size = self.spare if self.spares else self.used
                if self.spares:
                    self.spare = pool[chunk]
                    self.spares -= 1
                else:
                    self.used += BATCH
                pool[chunk] = top
                top = chunk + 1
            pool[top] = entries[i]
            tops[bucket] = top + 1
        self.waiting += count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rewind(self, level: size) -> nothing:
        """Go on from the least h of that level. No entry that it holds has a lower level."""
        self.level, self.bucket = level, level % LEVELS * H_VALUES

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def choose(self) -> flag:
        """Set `level` and `bucket` for the next `pop`. False if nothing is left.

        A stack is emptied before the next is begun, which keeps the batches large.
        """
        if self.waiting == 0:
            return False
        bucket: size
        while self.tops[self.bucket] == 0:
            first: size = (self.level & (LEVELS - 1)) * H_VALUES
            for bucket in range(first, first + H_VALUES):
                if self.tops[bucket]:
                    self.bucket = bucket
                    return True
            self.level += 1
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def pop(self, entries: u64p) -> size:
        """Take the top chunk of the chosen stack, and say how many entries it held."""
        top: size = self.tops[self.bucket]
        chunk: size = (top - 1) & ~(BATCH - 1)
        count: size = top - chunk - 1
        source: u64p = after64(self.pool, chunk + 1)
        i: size
        for i in range(count):
            entries[i] = source[i]
        self.tops[self.bucket] = self.pool[chunk]
        self.pool[chunk] = self.spare
        self.spare = chunk
        self.spares += 1
        self.waiting -= count
        return count
