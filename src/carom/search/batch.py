"""Running many tasks on any executor, with their results in order and few of them waiting."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, wait
from typing import TypeVar

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

TICK = 0.1  # Windows delivers Ctrl-C only between waits
GRACE = 0.4  # how long running tasks get to stop by themselves after Ctrl-C


def in_order(
    work: Callable[[Task], Outcome],
    tasks: Iterable[Task],
    executor: Executor,
    window: int,
    stop: Callable[[], None] | None = None,
) -> Generator[tuple[Task, "Future[Outcome]"], None, None]:
    """Each task with its finished future. At most `window` are under way at a time.

    On Ctrl-C this calls `stop`, hands over the futures that are finished, and raises again.
    """
    waiting: deque[tuple[Task, Future[Outcome]]] = deque()

    def first() -> tuple[Task, "Future[Outcome]"]:
        while not wait([waiting[0][1]], TICK).done:
            pass
        return waiting.popleft()

    try:
        for task in tasks:
            waiting.append((task, executor.submit(work, task)))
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
        if stop:
            stop()
        for _, future in waiting:
            future.cancel()
