"""Finds the errors and warnings in the source, as templates such as `{0} is not a cell`."""

import ast
import re
from itertools import count

from support import ROOT

CALLS = {"PuzzleError": 0, "error": 1, "complain": 0, "warn": 0, "_warned": 1}
NAMES = {
    "cause",
    "note",
    "hint",
    "NO_BOARD",
    "NO_ROOM",
    "TOO_LONG",
    "SHAPE",
    "DOUBT",
    "doubt",
    "missing",
}
YIELDERS = {
    "_doubts",
    "_color_doubts",
    "_doubt",
    "_openings",
    "_without_hashes",
    "caveat",
    "obstacle",
    "breaches",
    "_slips",
    "step",
    "_target_fault",
}


def templates(node):
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value.replace("{", "{{").replace("}", "}}")
    elif isinstance(node, ast.JoinedStr):
        fields = count()
        yield "".join(next(templates(part), None) or f"{{{next(fields)}}}" for part in node.values)
    elif isinstance(node, ast.IfExp | ast.BinOp | ast.BoolOp | ast.Tuple):
        for child in ast.iter_child_nodes(node):
            yield from () if child is getattr(node, "test", None) else templates(child)


def said_in(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            at = CALLS.get(getattr(node.func, "id", None) or getattr(node.func, "attr", None))
            yield from node.args[: at + 1] if at is not None else ()
        elif isinstance(node, ast.Assign | ast.AugAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if (getattr(target, "id", None) or getattr(target, "attr", None)) in NAMES:
                yield node.value
        elif isinstance(node, ast.FunctionDef) and node.name in YIELDERS:
            yield from (n.value for n in ast.walk(node) if isinstance(n, ast.Yield | ast.Return))


def messages():
    """Without a leading place, and in clauses, as `language.translated` looks them up."""
    files = [file for file in (ROOT / "src/carom").rglob("*.py") if "harness" not in file.parts]
    found = {}
    for file in sorted(files):
        for node in said_in(ast.parse(file.read_text("utf-8"))):
            for template in templates(node):
                for clause in re.sub(r"^\{0\}: ", "", template).split("; "):
                    fields = count()
                    clause = re.sub(r"\{\d+\}", lambda _, n=fields: f"{{{next(n)}}}", clause)
                    if re.search("[a-z]{2}", clause):
                        found[clause] = None
    return list(found)
