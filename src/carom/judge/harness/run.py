"""Runs a learner's Python file. It runs on their own Python, so it keeps to version 3.8.

Arguments: a UTF-8 copy of the file, the file's own path, and the statements to leave out.
`judge/program.py` describes the replies.
"""

from __future__ import annotations

import ast
import faulthandler
import io
import numbers
import os
import sys
import traceback
import types
from typing import Any, Callable  # noqa: UP035

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)

requests = os.fdopen(os.dup(0))
replies = os.dup(1)
copy, path, *stuck = sys.argv[1:]
futures: list[ast.stmt] = []  # the `from __future__` imports, which each statement is compiled with
unbound: dict[str, str] = {}  # for each name that a failed statement would have set, why it failed


def reply(kind: str, text: str = "") -> None:
    line = " ".join(text.split())[:300]
    os.write(replies, f"\n\x1ecarom {kind} {line}\n".encode("utf-8", "backslashreplace"))


def describe(error: BaseException) -> str:
    """The learner's innermost line, or 0, and the error."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == copy]
    return f"{lines[-1] if lines else 0} {type(error).__name__}: {error}".rstrip(": ")


def called_in(node: ast.AST) -> set[str]:
    calls = (inner.func for inner in ast.walk(node) if isinstance(inner, ast.Call))
    return {getattr(call, "id", None) or getattr(call, "attr", "") for call in calls}


def bound_by(node: ast.AST) -> set[str]:
    names = (inner for inner in ast.walk(node) if isinstance(inner, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def is_test(statement: ast.stmt, testers: set[str]) -> bool:
    """Whether a top-level statement tries the solution out, which could spoil its globals."""
    nodes = list(ast.walk(statement))
    if any(isinstance(node, DEFINITIONS) for node in nodes) or "solution" in bound_by(statement):
        return False
    used = called_in(statement)
    if not isinstance(statement, ast.Assign):  # which may only give the solution another name
        used |= {node.id for node in nodes if isinstance(node, ast.Name)}
    shows = isinstance(statement, ast.Expr) and "print" in used
    return shows or isinstance(statement, ast.Assert) or bool(used & testers)


def without_tests(statements: list[ast.stmt]) -> list[ast.stmt]:
    testers = {"solution"}
    functions = [node for node in statements if isinstance(node, ast.FunctionDef)]
    while more := {f.name for f in functions if called_in(f) & testers} - testers:
        testers |= more
    return [statement for statement in statements if not is_test(statement, testers)]


def compiled(statements: list[ast.stmt]) -> types.CodeType:
    return compile(ast.Module([*futures, *statements], []), copy, "exec", dont_inherit=True)


def new_globals() -> dict[str, Any]:
    module = sys.modules["learner"] = types.ModuleType("learner")
    module.__file__ = path
    return vars(module)


def load() -> types.CodeType:
    """The file without the statements that test, fail, or were found to hang."""
    with open(copy, encoding="utf-8") as file:
        tree = ast.parse(file.read(), copy)
    compiled(tree.body)  # some syntax errors show only here
    futures.extend(s for s in tree.body if getattr(s, "module", None) == "__future__")
    kept, names = [], new_globals()
    for number, statement in enumerate(without_tests([s for s in tree.body if s not in futures])):
        if str(number) in stuck:
            fault = f"{statement.lineno} this statement did not end"
        else:
            reply("importing" if isinstance(statement, IMPORTS) else "running", str(number))
            try:
                exec(compiled([statement]), names)
                kept.append(statement)
                continue
            except BaseException as error:
                if isinstance(statement, (*IMPORTS, ast.FunctionDef)):
                    raise
                fault = describe(error)
        unbound.update(dict.fromkeys(bound_by(statement) | {getattr(statement, "name", "")}, fault))
    if solution_in(names) is None:
        reply("no-solution")
        os._exit(0)
    return compiled(kept)


def solution_in(names: dict[str, Any]) -> Callable[[Any], Any] | None:
    found = names.get("solution")
    owners = [v for v in names.values() if isinstance(v, type) and hasattr(v, "solution")]
    if found is None and owners:
        found = vars(owners[0]).get("solution") and owners[0]().solution
    return found if callable(found) else None


def answer(code: types.CodeType, rules: str, rows: list[str]) -> str:
    names = new_globals()  # as on the contest site, no call sees what another left behind
    exec(code, names)
    solution: Any = solution_in(names)
    value = solution(rows if rules == "slide" else [list(map(int, row)) for row in rows])
    whole = isinstance(value, numbers.Real) and not isinstance(value, bool) and value % 1 == 0
    return str(int(value)) if whole else repr(value)


def main() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(nowhere, descriptor)
    sys.stdout = sys.stderr = io.TextIOWrapper(io.FileIO(nowhere, "w", False), "utf-8", "ignore")
    faulthandler.enable(replies)
    sys.argv = [path]
    # Last, so that a practice file named queue.py does not hide the library's.
    sys.path = [*sys.path[1:], os.path.dirname(path)]
    try:
        code = load()
    except SyntaxError as error:
        return reply("load-error", f"{error.lineno or 0} {type(error).__name__}: {error.msg}")
    except Exception as error:
        return reply("load-error", describe(error))
    reply("ready")
    for request in requests:
        rules, *rows = request.split()
        try:
            reply("answer", answer(code, rules, rows))
        except MemoryError:
            reply("memory")
        except BaseException as error:
            missing = str(error).split("'")[1:2] if type(error) is NameError else []
            if missing and missing[0] in unbound:
                reply("load-error", unbound[missing[0]])
            else:
                reply("crash", describe(error))
    return None


if __name__ == "__main__":
    main()
