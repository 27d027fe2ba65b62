"""The Python twin of `_locks.pxd`."""

import threading
from typing import Any, TypeAlias

Lock: TypeAlias = Any


def new_lock() -> Lock:
    return threading.Lock()


def free_lock(lock: Lock) -> None:
    """Give back its memory."""


def acquire(lock: Lock, waits: bool) -> bool:
    """Whether this thread has got the lock."""
    return bool(lock.acquire(waits))


def release(lock: Lock) -> None:
    """Any thread may release it."""
    lock.release()
