"""Counts the memory that a search takes, and hands out its buffers."""

import mmap
import sys
from contextlib import suppress
from typing import Protocol, Self

from carom.model.result import Reason

Buffer = bytearray | mmap.mmap

MB = 2**20
HUGE_PAGE = 2 * MB
MAPPED_FROM = 256 * 1024  # Larger buffers come straight from the system, already zeroed.
ASK_MACHINE_EVERY = 16 * MB  # A smaller search does not stop to read the machine's limits.
SHARE_OF_FREE_MEMORY = 0.75
COPY_BETWEEN_POLLS = 64 * MB
CAN_REMAP = hasattr(mmap, "MADV_HUGEPAGE")  # Both remapping and huge pages are Linux's.


class LimitReached(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason: Reason = reason


class Cache(Protocol):
    @property
    def bytes(self) -> int: ...

    def clear(self) -> None: ...


# These caches are cleared when a search needs their room.
RECLAIMABLE: list[Cache] = []


class MemoryBudget:
    byte_limit: float | None = None  # If the user sets none, it follows from the free memory.
    sharers = 1  # the searches that run at once, and so share the free memory
    bytes = 0
    _ask_machine_at = ASK_MACHINE_EVERY

    def poll(self) -> None:
        """Called during long work. A subclass may raise LimitReached here."""

    def claim(self, size: int) -> None:
        """Count `size` more bytes as in use, or raise LimitReached."""
        total = self.bytes + size
        if size >= ASK_MACHINE_EVERY or total >= self._ask_machine_at:
            self._check_machine_has_room(size)
        if self.byte_limit is not None:
            for cache in RECLAIMABLE:
                if total + cache.bytes > self.byte_limit:
                    cache.clear()
            if total > self.byte_limit:
                raise LimitReached("memory")
        self.bytes = total

    def unclaim(self, size: int) -> None:
        self.bytes -= size

    def scratch(self) -> "Scratch":
        """Use it in a `with` statement. What is claimed inside stops counting at its end."""
        return Scratch(self)

    def allocate(self, size: int, is_dense: bool = False) -> Buffer:
        """Return at least `size` zeroed bytes.

        A mapping costs a page fault for each page that is touched. So a buffer that will be written
        all over, `is_dense`, comes from the heap until it is large enough for huge pages.
        """
        if size >= HUGE_PAGE:
            size += -size % HUGE_PAGE
        self.claim(size)
        is_mapped = size >= (HUGE_PAGE if is_dense else MAPPED_FROM)
        try:
            return _mapped(size) if is_mapped else bytearray(size)
        except (MemoryError, OSError, OverflowError):
            raise LimitReached("memory") from None

    def release(self, buffer: Buffer) -> None:
        """Stop counting a buffer, which the caller is about to drop."""
        self.unclaim(len(buffer))

    def grow(self, buffer: Buffer) -> Buffer:
        """Return the buffer at twice its size. Pointers into the old one are no longer valid."""
        size = len(buffer)
        if isinstance(buffer, mmap.mmap) and CAN_REMAP:
            self.claim(size)
            with suppress(BufferError, OSError):  # Uncompiled kernels hold views of it.
                buffer.resize(2 * size)
                return buffer
            self.unclaim(size)

        larger = self.allocate(2 * size)
        with memoryview(buffer) as old:
            for start in range(0, size, COPY_BETWEEN_POLLS):
                end = min(size, start + COPY_BETWEEN_POLLS)
                larger[start:end] = old[start:end]
                self.poll()
        self.release(buffer)
        return larger

    def _check_machine_has_room(self, size: int) -> None:
        """It is asked again as the search grows, because other programs take memory too."""
        from carom.machine.memory import free_memory

        room = free_memory() * SHARE_OF_FREE_MEMORY
        self._ask_machine_at = self.bytes + size + ASK_MACHINE_EVERY
        if self.byte_limit is None:
            self.byte_limit = self.bytes + room / self.sharers
        if max(size, ASK_MACHINE_EVERY) > room:
            raise LimitReached("memory")


class Scratch:
    """The memory of one piece of work. Call `keep` if its result goes on using that memory."""

    def __init__(self, budget: MemoryBudget) -> None:
        self._budget = budget
        self._bytes_before = budget.bytes
        self._is_kept = False

    def keep(self) -> None:
        self._is_kept = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if not self._is_kept:
            self._budget.bytes = self._bytes_before


def _mapped(size: int) -> Buffer:
    if sys.platform == "emscripten":  # It has no pages to map.
        return bytearray(size)
    if not CAN_REMAP:
        return mmap.mmap(-1, size)
    buffer = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
    # Huge pages save page faults and TLB misses. A system without them is only slower.
    with suppress(OSError):
        buffer.madvise(mmap.MADV_HUGEPAGE)
    return buffer
