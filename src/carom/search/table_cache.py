"""Tables that outlive a search, so that the next deal on the same board need not build them."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache

from carom.search.memory import MB, RECLAIMABLE, MemoryBudget

CAPACITY = 40 * MB


class Table(NamedTuple):
    value: Any
    bytes: int


class TableCache:
    """Threads may share it, since a table never changes."""

    def __init__(self, capacity: int) -> None:
        self._tables = LRUCache[Hashable, Table](capacity, getsizeof=lambda table: table.bytes)
        self._lock = Lock()

    @property
    def bytes(self) -> int:
        return int(self._tables.currsize)

    def get(self, key: Hashable, build: Callable[[], Table], budget: MemoryBudget) -> Any:
        """The table with that key, which is built if need be. The budget counts it either way."""
        with self._lock:
            table = self._tables.get(key)
        if table is None:
            with budget.scratch():
                table = build()
        budget.claim(table.bytes)
        if table.bytes <= self._tables.maxsize:
            with self._lock:
                self._tables[key] = table
        return table.value

    def clear(self) -> None:
        with self._lock:
            self._tables.clear()


TABLES = TableCache(CAPACITY)
RECLAIMABLE.append(TABLES)
