"""Lets one thread wait for another, many thousand times a second.

Waking a thread that sleeps takes longer than a short round of a search. So a thread first keeps
trying the gate for a moment, without the GIL, and only then dozes between tries.
"""

import time
from typing import Any

try:
    import cython
except ImportError:
    from carom.search.kernels import _cython as cython  # type: ignore[no-redef]

if not cython.compiled:
    from carom.search.kernels._c import PAUSE, flag, nothing, size
    from carom.search.kernels._locks import acquire, free_lock, new_lock, release

SECONDS_TO_DOZE = 0.0001


@cython.cclass
class Gate:
    """It begins closed, and closes again behind the thread that passes."""

    def __init__(self) -> None:
        self.lock = new_lock()
        if not self.lock:
            raise MemoryError
        acquire(self.lock, False)

    def __dealloc__(self) -> None:
        if self.lock:
            free_lock(self.lock)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def open(self) -> nothing:
        release(self.lock)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_passed_at_once(self) -> flag:
        return acquire(self.lock, False)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def lets_pass(self) -> flag:
        """Try for a moment."""
        tries: size = PAUSE // 4
        while tries and not self.is_passed_at_once():
            tries -= 1
        return tries > 0

    @cython.cfunc
    def wait(self, budget: Any) -> nothing:
        """The budget ends the wait if the other thread has failed."""
        while True:
            with cython.nogil:
                has_passed: flag = self.lets_pass()
            if has_passed:
                return
            time.sleep(SECONDS_TO_DOZE)
            budget.poll()
