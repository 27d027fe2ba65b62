"""From JSON as people type it to values: with comments, last commas or Python's spelling."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from carom.formats.paste import LOOK_ALIKES, PAD, Text
from carom.model.errors import PuzzleError, quote

MAX_DEPTH = 50
MAX_JSON5 = 50_000  # characters. That parser takes about two seconds for so many.
CONSTANTS = {"true": True, "false": False, "null": None}
STRING = r'"(?:[^"\\\n]++|\\.)*+"?'  # one that is not closed must be passed over in one go too
# What can hide a bracket: a string in either quotes, or a comment.
TOKEN = (
    rf"{STRING}|'(?:[^'\\\n]++|\\.)*+'?|(?P<comment>//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)|\#[^\n]*+)"
    r"|(?P<open>[\[{(])|(?P<close>[\]})])"
)
OBJECT = r"""\{(?=\s*["'“‘]?\w+["'”’]?\s*:)"""
PYTHON_ESCAPES = r"""(?:[^\\]++|\\[\\'"nrtx]|\\u[^dD])*+"""  # it would misread \/ and surrogates


def values(source: Text, start: int, is_outermost: bool = True) -> Iterator[tuple[Any, Text]]:
    """Each object from `start` on, and its text. What stands between and after is left aside."""
    while True:
        value, end = value_at(source, start)
        yield value, source.part(start, source.text[start:end])
        if not (following := re.compile(OBJECT).search(source.text, end)):
            stray = re.compile(r"""\s*+,?\s*+["']\w+["']\s*:""").match(source.text, end)
            if stray and is_outermost:
                raise source.error(stray.start() - 1, "this brace closes the puzzle too early")
            return
        start = following.start()


def value_at(source: Text, start: int) -> tuple[Any, int]:
    """The value that opens at `start`, and where it ends."""
    try:
        try:
            return _plain_value(source.text, start)
        except json.JSONDecodeError as fault:
            return _typed_value(source, start, start + fault.pos)
    except RecursionError:
        check_depth(source)
        raise source.error(start, "this is nested too deeply") from None
    except PuzzleError as error:
        raise located(error, source.part(start, source.text[start:])) from None
    except ValueError:  # Python refuses to read an integer of thousands of digits
        number = re.compile(r"\d{100}").search(source.text, start)
        raise source.error(number.start() if number else start, "this number is too long") from None


def _plain_value(text: str, start: int, reach: int = 8192) -> tuple[Any, int]:
    """The decoder's error counts all the lines before it, so it gets no more text than it needs."""
    piece = text[start : start + reach]
    try:
        value, end = json.JSONDecoder(object_pairs_hook=_unique_keys).raw_decode(piece)
    except json.JSONDecodeError as fault:
        is_cut = fault.pos > reach - 16 or fault.msg.startswith("Unterminated")
        if is_cut and start + reach < len(text):
            return _plain_value(text, start, 16 * reach)
        raise
    return value, start + end


def _typed_value(source: Text, start: int, fault_at: int) -> tuple[Any, int]:
    """For what plain JSON cannot read past `fault_at`: Python's parser, and then JSON5's."""
    text = _bracketed(source, start)
    try:
        return _python_value(text), start + len(text)
    except PuzzleError:
        raise
    except (SyntaxError, ValueError, TypeError, MemoryError):
        at = fault_at - start
    if len(text) <= MAX_JSON5:
        import json5

        value, fault, at = json5.parse(text, object_pairs_hook=_unique_keys)
        if fault is None:
            return value, start + len(text)
        if "Unexpected" not in fault:
            raise source.error(start, fault)
    raise source.error(start + at, f"the JSON is broken at {quote(text[at : at + 1])}")


def _bracketed(source: Text, start: int, reach: int = 2048) -> str:
    """The text up to the bracket that closes the one at `start`, with spaces for comments."""
    text = source.text[start : start + reach].translate(LOOK_ALIKES).replace(PAD, " ")
    text = re.sub(TOKEN, lambda token: " " * len(token[0]) if token["comment"] else token[0], text)
    depth = 0
    for token in re.finditer(TOKEN, text):
        depth += bool(token["open"]) - bool(token["close"])
        if not depth:
            return text[: token.end()]
        if depth > MAX_DEPTH:
            raise RecursionError
    if start + reach < len(source.text):
        return _bracketed(source, start, 4 * reach)
    cause = "the JSON is broken: it is not closed; is it cut off?"
    raise source.error(start + len(text.rstrip()), cause)


def _python_value(text: str) -> Any:
    import ast

    class Spelling(ast.NodeTransformer):
        """People mix the two languages, and leave the quotes off keys."""

        def visit_Name(self, node: ast.Name) -> ast.expr:
            return ast.Constant(CONSTANTS[node.id]) if node.id in CONSTANTS else node

        def visit_Dict(self, node: ast.Dict) -> ast.AST:
            node.keys = [ast.Constant(k.id) if isinstance(k, ast.Name) else k for k in node.keys]
            keys = [str(getattr(key, "value", key)) for key in node.keys]
            if len(set(keys)) < len(keys):
                _unique_keys(zip(keys, map(ast.dump, node.values), strict=True))
            return self.generic_visit(node)

    strings = [token.span() for token in re.finditer(TOKEN, text) if token[0][0] in "\"'"]
    lacks_comma = any(not text[a[1] : b[0]].strip() for a, b in pairwise(strings))
    if lacks_comma or not re.fullmatch(PYTHON_ESCAPES, text):  # Python would join two strings
        raise ValueError
    return ast.literal_eval(Spelling().visit(ast.parse(text, mode="eval")))


def _unique_keys(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for key, value in pairs:
        if key in record and record[key] != value:
            raise PuzzleError(f"the key {quote(key)} stands twice, with two values", field=key)
        record[key] = value
    return record


def check_depth(source: Text) -> None:
    depth = 0
    for token in re.finditer(rf"{STRING}|[\[\]{{}}]", source.text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_DEPTH:
            cause = f"this is nested too deeply, past the limit of {MAX_DEPTH} levels"
            raise source.error(token.start(), cause)


def located(error: PuzzleError, source: Text) -> PuzzleError:
    """Point an error about the object that begins the text to the key that it concerns."""
    if error.line is None:
        key = re.compile(rf"""["']?\b{re.escape(error.field or "")}["']?\s*:""")
        found = key.search(source.text) if error.field else None
        error.line, error.column = source.locate(found.start() if found else 0)
    return error
