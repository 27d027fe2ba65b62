"""Runs a learner's whole Python program, in a forked process for each board."""

from __future__ import annotations

import ast
import atexit
import builtins
import contextlib
import io
import os
import re
import signal
import sys
import threading
import types
from functools import partial
from typing import Any, Callable  # noqa: UP035

from carom_shared import (
    INPUT,
    OUTPUT,
    begin_watch,
    copy,
    describe,
    new_globals,
    prepare,
    profile,
    reply,
    reply_failure,
    reply_peak,
    serve_all,
)

REPLIED = 77
real_open = open


def redirected_open(file: Any, mode: str = "r", *more: Any, **named: Any) -> Any:
    """A kept file often reads `input.txt`, or writes `output.txt`."""
    if not isinstance(file, int) and re.search(r"\.(txt|in|out)$|^/dev/std(in|out)$", str(file)):
        file = INPUT if "r" in mode else OUTPUT
    return real_open(file, mode, *more, **named)


def fail(error: BaseException | None) -> None:
    if error is not None and not isinstance(error, SystemExit):
        reply_failure(error)
        os._exit(REPLIED)


def run(code: types.CodeType) -> int:
    """As the interpreter would, up to its exit code."""
    for descriptor, (name, mode) in enumerate([(INPUT, "r"), (OUTPUT, "w")]):
        with io.FileIO(name, mode) as file:
            os.dup2(file.fileno(), descriptor)
    sys.stdin = real_open(0, encoding="utf-8", closefd=False)
    sys.stdout = first_output = real_open(1, "w", encoding="utf-8", closefd=False)
    vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout)
    vars(builtins)["open"] = vars(io)["open"] = redirected_open
    threading.excepthook = lambda failure: fail(failure.exc_value)
    status: object = None
    try:
        exec(code, new_globals("__main__"))
    except SystemExit as end:
        status = end.code
    except BaseException as error:
        fail(error)
    for thread in threading.enumerate():
        if not thread.daemon and thread is not threading.current_thread():
            thread.join()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, first_output):
        with contextlib.suppress(ValueError):  # it was closed
            stream.flush()
    return status if isinstance(status, int) else int(status is not None)


def load() -> tuple[ast.Module, types.CodeType]:
    """Its imports are made once, for all boards."""
    tree = prepare()
    for statement in tree.body:
        if isinstance(statement, (ast.Import, ast.ImportFrom)):
            reply("importing")
            exec(compile(ast.Module([statement], []), copy, "exec", dont_inherit=True), {})
    return tree, compile(tree, copy, "exec", dont_inherit=True)


def serve(code: types.CodeType, tree: ast.Module, request: str) -> None:
    if "profile" in request:
        profile(lambda: run(code), tree)
    if sys.platform == "emscripten":  # Starting afresh would take seconds there.
        begin_watch(request)
        reply("ended", str(run(code)))
        return
    if not hasattr(os, "fork") or os.fork() == 0:
        begin_watch(request)
        os._exit(run(code))
    _, status, usage = os.wait3(0)
    if os.WIFSIGNALED(status):
        reply("crash", f"0 {signal.strsignal(os.WTERMSIG(status))}")
    elif os.WEXITSTATUS(status) != REPLIED:
        reply_peak(usage.ru_maxrss)
        reply("ended", str(os.WEXITSTATUS(status)))


def start() -> Callable[[str], None] | None:
    """Return the function that serves a request, unless the file does not load."""
    try:
        tree, code = load()
    except Exception as error:
        reply("load-error", describe(error))
        return None
    reply("ready")
    return partial(serve, code, tree)


if __name__ == "__main__":
    serve_all(start())
