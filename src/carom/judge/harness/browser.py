"""Runs the Python harnesses under Pyodide, which has no processes and no threads.

The sandbox calls `start` once, and then `serve` for each request.
"""

from __future__ import annotations

import contextlib
import os
import sys
import threading
from importlib import import_module
from typing import Any, Callable  # noqa: UP035

serve_one: Callable[[str], None] | None = None


class Exit(SystemExit):
    """Takes the place of the end of the process."""


def leave(code: int) -> None:
    raise Exit(code)


def start(function: str, imports_library: bool, stuck: list[str]) -> None:
    global serve_one
    sys.argv = ["harness", "learner.txt", "solution.py", function or "main", *stuck]
    os.environ["CAROM_IMPORTS_LIBRARY"] = "1" if imports_library else ""
    vars(os)["_exit"] = leave
    thread: Any = threading.Thread
    thread.start, thread.join = thread.run, lambda self, timeout=None: None
    vars(threading)["stack_size"] = lambda size=0: 0
    with contextlib.suppress(Exit):
        serve_one = import_module("call" if function else "program").start()


def serve(request: str) -> None:
    assert serve_one
    with contextlib.suppress(Exit):
        serve_one(request)
