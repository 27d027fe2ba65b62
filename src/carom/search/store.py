"""Tables that outlive a search, so that the next deal on the same board need not build them."""

from _thread import allocate_lock
from collections.abc import Hashable
from typing import Any

CAPACITY = 40 * 2**20


class Store:
    """Drops what was used longest ago. Threads may share it, since a table never changes."""

    def __init__(self) -> None:
        self.bytes = 0
        self._entries: dict[Hashable, tuple[Any, int]] = {}
        self._lock = allocate_lock()

    def get(self, key: Hashable) -> tuple[Any, int] | None:
        """A table and its size."""
        with self._lock:
            if entry := self._entries.pop(key, None):
                self._entries[key] = entry
            return entry

    def put(self, key: Hashable, table: Any, size: int) -> None:
        with self._lock:
            if size <= CAPACITY and key not in self._entries:
                self._entries[key] = table, size
                self.bytes += size
            while self.bytes > CAPACITY:
                self.bytes -= self._entries.pop(next(iter(self._entries)))[1]

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
            self.bytes = 0


STORE = Store()
