"""What both Python harnesses need. They run on the learner's Python, so they keep to 3.8.

Arguments: a UTF-8 copy of the file, the file's own path, the function, and statements to leave out.
`judge/harnessed.py` describes the requests and the replies.
"""

from __future__ import annotations

import ast
import builtins
import faulthandler
import io
import os
import sys
import threading
import time
import traceback
import types
from typing import Any, Callable  # noqa: UP035

from carom_watch import Watch

INPUT, OUTPUT = os.path.abspath("carom.in"), os.path.abspath("carom.out")
LOG = os.path.abspath("carom.log")
PROFILE_SECONDS = 1.0
# What LeetCode runs before a solution. `math.pow` must not hide the built-in one.
LIBRARY = """
import bisect, collections, functools, heapq, itertools, math, operator, sys
from bisect import *
from collections import *
from functools import *
from heapq import *
from itertools import *
from math import *
from typing import *
from builtins import pow
sys.setrecursionlimit(20_000)
"""

requests = os.fdopen(os.dup(0))
replies = os.dup(1)
copy, path, function, *stuck = sys.argv[1:]


def reply(kind: str, text: str = "") -> None:
    line = " ".join(text.split())[:300]
    os.write(replies, f"\n\x1ecarom {kind} {line}\n".encode("utf-8", "backslashreplace"))


def describe(error: BaseException) -> str:
    """The learner's innermost line, or 0, and the error."""
    if isinstance(error, SyntaxError) and error.filename == copy:
        return f"{error.lineno or 0} {type(error).__name__}: {error.msg}"
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == copy]
    return f"{lines[-1] if lines else 0} {type(error).__name__}: {error}".rstrip(": ")


def reply_failure(error: BaseException) -> None:
    reply("memory") if isinstance(error, MemoryError) else reply("crash", describe(error))


def prepare() -> ast.Module:
    """The file's tree. From here on it has an empty input, and its output goes nowhere."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(nowhere, descriptor)
    sys.stdout = sys.stderr = io.TextIOWrapper(io.FileIO(nowhere, "w", False), "utf-8", "ignore")
    if sys.platform != "emscripten":
        faulthandler.enable(replies)
    sys.argv = [path]
    vars(builtins)["_carom"] = Watch(len, sys.exit)  # until a request asks for a log
    # Last, so that a practice file named queue.py does not hide the library's.
    sys.path = [*sys.path[1:], os.path.dirname(path)]
    with open(copy, encoding="utf-8") as file:
        return ast.parse(file.read(), copy)


def new_globals(name: str) -> dict[str, Any]:
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = path
    if os.environ.get("CAROM_IMPORTS_LIBRARY"):
        exec(LIBRARY, vars(module))
    return vars(module)


def serve_all(serve: Callable[[str], None] | None) -> None:
    if serve:
        for request in requests:
            serve(request)


def begin_watch(request: str) -> None:
    words = request.split()
    if "watch" in words:
        log = io.FileIO(LOG, "w")
        watch = Watch(lambda line: log.write(line.encode()), lambda: os._exit(0))
        watch.reversed_test = int(words[-1])
        vars(builtins)["_carom"] = watch


def reply_peak(most: int) -> None:
    reply("peak", str(most // 1024 if sys.platform == "darwin" else most))


def profile(work: Callable[[], object], tree: ast.Module) -> None:
    """Time each line for a while, reply with the busiest, and end the process.

    Sampling by a signal would blame the next line that calls or loops, so each line is traced.
    """
    spent: dict[int, float] = {}
    frames: dict[int, types.FrameType] = {}
    line, since, clock = 0, time.perf_counter(), time.perf_counter

    def trace(frame: Any, event: str, _: object) -> Any:
        nonlocal line, since
        if frame.f_code.co_filename != copy:
            return None
        spent[line] = spent.get(line, 0) + clock() - since
        if event == "return" and frame.f_back.f_code.co_filename == copy:
            frame = frame.f_back
        line = frame.f_lineno
        frames[line] = frame
        since = clock()
        return trace

    def report() -> None:
        times = dict(spent)
        times[line] = times.get(line, 0) + clock() - since
        busiest = max(times, key=times.__getitem__)
        is_list = busiest in frames and _searches_list(tree, busiest, frames[busiest])
        reply("busy", f"{busiest} {100 * times[busiest] / sum(times.values()):.0f} {is_list:d}")
        os._exit(0)

    threading.Timer(PROFILE_SECONDS, report).start()
    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(None)
        report()


def _searches_list(tree: ast.Module, line: int, frame: types.FrameType) -> bool:
    names = {**frame.f_globals, **frame.f_locals}
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare) and node.lineno == line:
            for test, other in zip(node.ops, node.comparators):  # noqa: B905
                value = names.get(getattr(other, "id", ""))
                if isinstance(test, (ast.In, ast.NotIn)) and type(value) is list and value[99:]:
                    return True
    return False
