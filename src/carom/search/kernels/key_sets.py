"""Removes duplicates from lists of packed positions, and finds one that two lists share.

A *key* is a few words, and its first word is never 0. A list is a buffer of keys. The hash table
here serves one list at a time, so it is far smaller than a closed set would be.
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
        GOLDEN,
        PAUSE,
        as_u8,
        as_u64,
        copy,
        fill,
        flag,
        nothing,
        prefetch,
        size,
        u8p,
        u64,
        u64p,
    )

AHEAD = cython.declare(cython.const[size], 24)  # how many keys early a slot is fetched
LEAST_SLOTS = cython.declare(cython.const[size], 16)
FILTERED_AT_ONCE = cython.declare(cython.const[size], 2**14)


@cython.final
@cython.cclass
class KeySet:
    """One thread's table. It compares whole keys, so no answer rests on a hash."""

    budget: Any
    buffer: Any
    table: u64p
    slots: size
    words: size

    def __init__(self, words: size, budget: Budget) -> None:
        self.words, self.budget = words, budget
        self.buffer = budget.allocate(0)

    def fresh_keys(self, keys: Any, known: list[Any]) -> Any:
        """A new list with each of `keys` once, unless a `known` list has it. `keys` is spoilt."""
        self.clear(self.count(keys) + sum([self.count(each) for each in known]))
        for each in known:
            self.add(each, False)
        length: size = 8 * self.words * self.add(keys, True)
        fresh = self.budget.allocate(length, True)
        if length:
            copy(as_u8(fresh), as_u8(keys), length)
        return memoryview(fresh)[:length]

    def shared_key(self, one: Any, other: Any) -> bytes | None:
        """A key that is in both lists.

        A Bloom filter of the shorter list lets a few keys of the longer one pass, and among them
        every shared one. Only those few go into the table.
        """
        shorter, longer = (one, other) if len(one) < len(other) else (other, one)
        if not len(shorter):
            return None
        suspects = self.passing(shorter, longer)
        if not suspects:
            return None
        self.clear(4 * self.count(suspects))
        self.add(suspects, False)
        keys: u64p = as_u64(shorter)
        count: size = self.count(shorter)
        index: size = 0
        while index < count:
            self.budget.poll()
            end: size = min(count, index + PAUSE)
            with cython.nogil:
                index = _first_in_table(self.table, self.slots, keys, index, end, self.words)
            if index < end:
                return bytes(shorter[8 * self.words * index : 8 * self.words * (index + 1)])
        return None

    @cython.cfunc
    def count(self, keys: Any) -> size:
        return len(keys) // (8 * self.words)

    @cython.cfunc
    def clear(self, keys: size) -> nothing:
        """Make room for so many keys. At least half of the slots then stay empty."""
        self.slots = 2 * keys + LEAST_SLOTS
        self.zero(self.slots * self.words)

    @cython.cfunc
    def zero(self, words: size) -> nothing:
        if len(self.buffer) < 8 * words:
            self.budget.release(self.buffer)
            self.buffer = None
            self.buffer = self.budget.allocate(12 * words, True)
        else:
            bytes_of_table: u8p = as_u8(self.buffer)
            with cython.nogil:
                fill(bytes_of_table, 0, 8 * words)
        self.table = as_u64(self.buffer)

    @cython.cfunc
    def add(self, buffer: Any, compacts: flag) -> size:
        """If it `compacts`, the new keys move to the front of the list, and it returns how many."""
        keys: u64p = as_u64(buffer)
        count: size = self.count(buffer)
        kept: size = 0
        first: size
        for first in range(0, count, PAUSE):
            if first:
                self.budget.poll()
            end: size = min(count, first + PAUSE)
            with cython.nogil:
                # With a constant for the words, the compiler unrolls the loops over them.
                if self.words == 1:
                    kept = _add(self.table, self.slots, keys, first, end, kept, compacts, 1)
                elif self.words == 2:
                    kept = _add(self.table, self.slots, keys, first, end, kept, compacts, 2)
                else:
                    kept = _add(
                        self.table, self.slots, keys, first, end, kept, compacts, self.words
                    )
        return kept

    @cython.cfunc
    def passing(self, members: Any, candidates: Any) -> Any:
        """The candidates that a Bloom filter of the members lets pass."""
        count: size = self.count(members)
        slots: size = count // 2 + LEAST_SLOTS
        self.zero(slots)
        keys: u64p = as_u64(members)
        words: size = self.words
        with cython.nogil:
            _fill_filter(self.table, slots, keys, count, words)

        passed = bytearray()
        keys, count = as_u64(candidates), self.count(candidates)
        found = bytearray(8 * words * min(count, FILTERED_AT_ONCE))
        out: u64p = as_u64(found)
        first: size
        for first in range(0, count, len(found) // (8 * words)):
            if first:
                self.budget.poll()
            end: size = min(count, first + FILTERED_AT_ONCE)
            with cython.nogil:
                kept: size = _filter(self.table, slots, keys, first, end, out, words)
            passed += found[: 8 * words * kept]
        return passed


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _hash(keys: u64p, index: size, words: size) -> u64:
    mixed: u64 = 0
    word: size
    for word in range(words):
        mixed ^= keys[index * words + word]
        mixed = ((mixed ^ mixed >> 31) * GOLDEN) & EVERY_BIT
    return mixed


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _home(mixed: u64, slots: u64) -> size:
    """Past 2**32 slots the product wraps. The slot is then still one of the table's."""
    return (((mixed >> 32) * slots) & EVERY_BIT) >> 32


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _slot_of(table: u64p, slots: size, keys: u64p, index: size, words: size) -> size:
    """The slot that has this key, or else the empty one where it belongs."""
    slot: size = _home(_hash(keys, index, words), slots)
    word: size
    while True:
        difference: u64 = 0
        for word in range(words):
            difference |= table[slot * words + word] ^ keys[index * words + word]
        # One test for both outcomes spares a branch that could not be predicted.
        if min(difference, table[slot * words]) == 0:
            return slot
        slot = slot + 1 if slot + 1 < slots else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _add(
    table: u64p,
    slots: size,
    keys: u64p,
    first: size,
    end: size,
    kept: size,
    compacts: flag,
    words: size,
) -> size:
    index: size
    word: size
    for index in range(first, end):
        if index + AHEAD < end:
            prefetch(table, _home(_hash(keys, index + AHEAD, words), slots) * words)
        slot: size = _slot_of(table, slots, keys, index, words)
        is_new: flag = table[slot * words] == 0
        for word in range(words):
            table[slot * words + word] = keys[index * words + word]
        if compacts:
            for word in range(words):
                keys[kept * words + word] = keys[index * words + word]
            kept += is_new
    return kept


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _first_in_table(
    table: u64p, slots: size, keys: u64p, first: size, end: size, words: size
) -> size:
    index: size
    for index in range(first, end):
        if table[_slot_of(table, slots, keys, index, words) * words]:
            return index
    return end


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _filter_bits(mixed: u64) -> u64:
    """The three bits that a key sets in its word of the filter."""
    one: u64 = 1
    return one << (mixed >> 26 & 63) | one << (mixed >> 20 & 63) | one << (mixed >> 14 & 63)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def _fill_filter(bloom: u64p, slots: size, keys: u64p, count: size, words: size) -> nothing:
    index: size
    for index in range(count):
        mixed: u64 = _hash(keys, index, words)
        bloom[_home(mixed, slots)] |= _filter_bits(mixed)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def _filter(
    bloom: u64p, slots: size, keys: u64p, first: size, end: size, out: u64p, words: size
) -> size:
    kept: size = 0
    index: size
    word: size
    for index in range(first, end):
        mixed: u64 = _hash(keys, index, words)
        bits: u64 = _filter_bits(mixed)
        if bloom[_home(mixed, slots)] & bits == bits:
            for word in range(words):
                out[kept * words + word] = keys[index * words + word]
            kept += 1
    return kept
