"""What a task can learn from the Dask worker that runs it. Anywhere else, it learns nothing."""

import sys
from typing import Any

PAUSING_SHARE = 0.8  # of its memory limit, from which a worker stops taking tasks


class Cancelled:
    """Set once nobody waits for the task: its client has cancelled it, or is gone."""

    def is_set(self) -> bool:
        worker = _worker()
        if not worker:
            return False
        task = worker.state.tasks.get(worker.get_current_task())
        return task is None or task.state == "cancelled"


def room() -> list[int]:
    """The bytes that a task may still take, if the worker has a limit, which its threads share."""
    worker = _worker()
    if not worker or not (limit := worker.memory_manager.memory_limit):
        return []
    used = worker.monitor.get_process_memory()
    return [int(PAUSING_SHARE * limit - used) // worker.state.nthreads]


def _worker() -> Any:
    """Dask takes a second to load, and a worker has loaded it."""
    try:
        return "distributed" in sys.modules and sys.modules["distributed"].get_worker()
    except ValueError:
        return None
