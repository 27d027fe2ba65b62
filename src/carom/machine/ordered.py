"""Running many tasks on any executor, with their results in order and few of them waiting."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from functools import partial
from typing import TypeVar

from carom.machine.pools import Workers

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

TICK = 0.1  # Windows delivers Ctrl-C only between waits
GRACE = 0.4  # how long running tasks get to stop by themselves after Ctrl-C


def in_order(
    work: Callable[[Task], Outcome],
    tasks: Iterable[Task],
    pool: Workers,
) -> Generator[tuple[Task, "Future[Outcome]"], None, None]:
    """Each task with its finished future. Tasks are drawn only as the pool's window allows.

    On Ctrl-C this stops the pool, hands over the futures that are finished, and raises again.
    """
    executor, window, stop = pool.executor, pool.window, pool.stop
    waiting: deque[tuple[Task, Future[Outcome]]] = deque()

    def first() -> tuple[Task, "Future[Outcome]"]:
        while not wait([waiting[0][1]], TICK).done:
            pass
        return waiting.popleft()

    try:
        for task in tasks:
            waiting.append((task, _submit(executor, work, task)))
            while waiting and (len(waiting) >= window or waiting[0][1].done()):
                yield first()
        while waiting:
            yield first()
    except KeyboardInterrupt:
        if stop:
            stop()
            wait([future for _, future in waiting], GRACE)
        while waiting and waiting[0][1].done():
            yield waiting.popleft()
        raise
    finally:
        if stop and waiting:
            stop()
        for _, future in waiting:
            future.cancel()


def _submit(executor: Executor, work: Callable[[Task], Outcome], task: Task) -> "Future[Outcome]":
    try:
        return executor.submit(partial(work, task))  # Dask would take a bare task apart
    except BrokenExecutor as error:  # report it in its turn, after the results that are in
        failed: Future[Outcome] = Future()
        failed.set_exception(error)
        return failed
