"""How much memory the machine, its container or its Dask worker has free, and a cap on it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from carom.machine import dask_worker

BROWSER_BYTES = 2**30  # a page cannot ask, and has 4 GB of addresses at most
LATER_MODULES = 12  # megabytes, for the parts of Carom that load on first use
CGROUP_FILES = {  # by version: the folder, the limit, the use, and the cache that can be dropped
    2: ("sys/fs/cgroup", "memory.max", "memory.current", "inactive_file"),
    1: (
        "sys/fs/cgroup/memory",
        "memory.limit_in_bytes",
        "memory.usage_in_bytes",
        "total_inactive_file",
    ),
}


def free_memory(root: Path = Path("/")) -> int:
    """The bytes that this process can still take without being killed for it."""
    if sys.platform == "emscripten":
        return BROWSER_BYTES
    import psutil

    return max(
        0, min([psutil.virtual_memory().available, *_cgroup_room(root), *dask_worker.room()])
    )


def cap(megabytes: float | None) -> tuple[int, int] | None:
    """Have Linux refuse this process a tenth more than that. Returns the limits that it had.

    A budget counts only what it knows of. Past the cap, anything else gets a MemoryError.
    """
    if megabytes is None or sys.platform != "linux":
        return None
    import resource

    import psutil

    before = resource.getrlimit(resource.RLIMIT_DATA)
    room = max(1.1 * megabytes, max(megabytes, LATER_MODULES) + LATER_MODULES) * 2**20
    limit = int(min(psutil.Process().memory_info().data + room, 2**62))
    if not 0 <= before[0] <= limit:
        resource.setrlimit(resource.RLIMIT_DATA, (limit, before[1]))
    return before


@contextmanager
def capped(megabytes: float | None) -> Iterator[None]:
    before = cap(megabytes)
    try:
        yield
    finally:
        if before:
            import resource

            resource.setrlimit(resource.RLIMIT_DATA, before)


def _cgroup_room(root: Path) -> Iterator[int]:
    """The room left in each control group above this process."""
    for line in _read(root / "proc/self/cgroup").splitlines():
        _, controllers, group = line.split(":", 2)
        if controllers and "memory" not in controllers.split(","):
            continue
        mount, limit_file, use_file, cache_key = CGROUP_FILES[1 if controllers else 2]
        leaf = Path(group.lstrip("/"))
        for folder in (root / mount / part for part in (leaf, *leaf.parents)):
            limit, use = _read(folder / limit_file), _read(folder / use_file)
            if limit.isdigit() and use.isdigit():
                yield int(limit) - int(use) + (_field(folder / "memory.stat", cache_key) or 0)


def _field(path: Path, key: str) -> int | None:
    for line in _read(path).splitlines():
        if line.startswith(f"{key} "):
            return int(line.split()[1])
    return None


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace").strip()
    except OSError:
        return ""
