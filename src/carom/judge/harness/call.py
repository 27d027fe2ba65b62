"""Calls a learner's Python function, with fresh globals for each board."""

from __future__ import annotations

import ast
import numbers
import os
import types
from functools import partial
from typing import Any, Callable  # noqa: UP035

from carom_shared import (
    INPUT,
    begin_watch,
    copy,
    describe,
    function,
    new_globals,
    prepare,
    profile,
    reply,
    reply_failure,
    serve_all,
    stuck,
)

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)

futures: list[ast.stmt] = []  # the `from __future__` imports, which each statement is compiled with
unbound: dict[str, str] = {}  # for each name that a failed statement would have set, why it failed


def called_in(node: ast.AST) -> set[str]:
    calls = (inner.func for inner in ast.walk(node) if isinstance(inner, ast.Call))
    return {getattr(call, "id", None) or getattr(call, "attr", "") for call in calls}


def bound_by(node: ast.AST) -> set[str]:
    names = (inner for inner in ast.walk(node) if isinstance(inner, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def is_test(statement: ast.stmt, testers: set[str]) -> bool:
    """Whether a top-level statement tries the solution out, which could spoil its globals."""
    nodes = list(ast.walk(statement))
    if any(isinstance(node, DEFINITIONS) for node in nodes) or function in bound_by(statement):
        return False
    used = called_in(statement)
    if not isinstance(statement, ast.Assign):  # which may only give the solution another name
        used |= {node.id for node in nodes if isinstance(node, ast.Name)}
    shows = isinstance(statement, ast.Expr) and "print" in used
    return shows or isinstance(statement, ast.Assert) or bool(used & testers)


def testers_in(statements: list[ast.stmt]) -> set[str]:
    """The function, its other attempts, and the functions that call one of those."""
    functions = [node for node in statements if isinstance(node, ast.FunctionDef)]
    testers = {function} | {f.name for f in functions if f.name.rstrip("_0123456789") == "solution"}
    while more := {f.name for f in functions if called_in(f) & testers} - testers:
        testers |= more
    return testers


def compiled(statements: list[ast.stmt]) -> types.CodeType:
    return compile(ast.Module([*futures, *statements], []), copy, "exec", dont_inherit=True)


def load(tree: ast.Module) -> types.CodeType:
    """The file without the statements that test, fail, or were found to hang."""
    compiled(tree.body)  # some syntax errors show only here
    futures.extend(s for s in tree.body if getattr(s, "module", None) == "__future__")
    kept, names, testers = [], new_globals("learner"), testers_in(tree.body)
    for number, statement in enumerate(s for s in tree.body if s not in futures):
        if is_test(statement, testers):
            reply("left-out", str(statement.lineno))
            continue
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
        reply("left-out", f"{statement.lineno} {fault.partition(' ')[2]}")
        unbound.update(dict.fromkeys(bound_by(statement) | {getattr(statement, "name", "")}, fault))
    if solution_in(names) is None:
        reply("no-solution")
        os._exit(0)
    return compiled(kept)


def solution_in(names: dict[str, Any]) -> Callable[..., Any] | None:
    found = names.get(function)
    owners = [v for v in names.values() if isinstance(v, type) and function in vars(v)]
    if found is None and owners:
        found = vars(owners[0]).get(function) and getattr(owners[0](), function)
    return found if callable(found) else None


def argument_of(kind: str, text: str) -> Any:
    rows = text.splitlines()
    if kind == "strings":
        return rows
    matrix = [list(map(int, row.split())) for row in rows]
    return matrix[0] if kind == "row" else matrix


def answer(code: types.CodeType, kinds: str) -> str:
    with open(INPUT, encoding="utf-8") as file:
        arguments = list(map(argument_of, kinds.split(","), file.read().split("\n\n")))
    names = new_globals("learner")  # as on the contest site, no call sees another's leavings
    exec(code, names)
    solution: Any = solution_in(names)
    value = solution(*arguments)
    whole = isinstance(value, numbers.Real) and not isinstance(value, bool) and value % 1 == 0
    return str(int(value)) if whole else repr(value)


def serve(code: types.CodeType, tree: ast.Module, request: str) -> None:
    kind, *wishes = request.split()
    begin_watch(request)
    if "profile" in wishes:
        profile(partial(answer, code, kind), tree)
    try:
        reply("answer", answer(code, kind))
    except BaseException as error:
        missing = str(error).split("'")[1:2] if type(error) is NameError else []
        if missing and missing[0] in unbound:
            reply("load-error", unbound[missing[0]])
        else:
            reply_failure(error)


def start() -> Callable[[str], None] | None:
    """Return the function that serves a request, unless the file does not load."""
    try:
        tree = prepare()
        code = load(tree)
    except Exception as error:
        reply("load-error", describe(error))
        return None
    reply("ready")
    return partial(serve, code, tree)


if __name__ == "__main__":
    serve_all(start())
