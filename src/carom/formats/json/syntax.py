"""From JSON as people type it to values: with comments, last commas or Python's spelling."""

import json
import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from carom.formats.paste import INVISIBLE, LOOK_ALIKES
from carom.formats.text import Text, blanked
from carom.model.errors import PuzzleError, quote
from carom.model.messages import Message

MAX_DEPTH = 50
MAX_JSON5 = 50_000  # characters. That parser takes about two seconds for so many.
CONSTANTS = {"true": True, "false": False, "null": None}
STRING = r'"(?:[^"\\\n]++|\\.)*+"?'  # one that is not closed must be passed over in one go too
# What can hide a bracket: a string in either quotes, or a comment.
TOKEN = (
    rf"{STRING}|'(?:[^'\\\n]++|\\.)*+'?|(?P<comment>//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)|\#[^\n]*+)"
    r"|(?P<open>[\[{(])|(?P<close>[\]})])"
)
PYTHON_ESCAPES = r"""(?:[^\\]++|\\[\\'"nrtx]|\\u[^dD])*+"""  # it would misread \/ and surrogates


def value_at(source: Text, start: int) -> tuple[Any, int]:
    """The value that opens at `start`, and where it ends."""
    try:
        try:
            return _plain_value(source.text, start)
        except json.JSONDecodeError as fault:
            return _typed_value(source, start, start + fault.pos)
    except RecursionError:
        check_depth(source)
        raise source.error(start, Message("this is nested too deeply")) from None
    except PuzzleError as error:
        raise located(error, source, start, len(source.text)) from None
    except ValueError:  # Python refuses to read an integer of thousands of digits
        number = re.compile(r"\d{100}").search(source.text, start)
        raise source.error(
            number.start() if number else start, Message("this number is too long")
        ) from None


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
    text = bracketed(source, start)
    try:
        return _python_value(text), start + len(text)
    except PuzzleError:
        raise
    except (SyntaxError, ValueError, TypeError, MemoryError):
        at = fault_at - start
    if len(text) <= MAX_JSON5:
        import json5

        repeated: list[PuzzleError] = []

        def unique_keys(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
            """json5 would keep only the text of an error that is raised here."""
            try:
                return _unique_keys(pairs)
            except PuzzleError as error:
                repeated.append(error)
                return {}

        value, fault, at = json5.parse(text, object_pairs_hook=unique_keys)
        if repeated:
            raise repeated[0]
        if fault is None:
            return value, start + len(text)
    raise source.error(
        start + at, Message("the JSON is broken at {text}", text=quote(text[at : at + 1]))
    )


def bracketed(source: Text, start: int, reach: int = 2048) -> str:
    """The text up to the bracket that closes the one at `start`, with spaces for comments."""
    text = blanked(INVISIBLE, source.text[start : start + reach].translate(LOOK_ALIKES))
    text = re.sub(TOKEN, lambda token: " " * len(token[0]) if token["comment"] else token[0], text)
    depth = 0
    for token in re.finditer(TOKEN, text):
        if token["open"]:
            depth += 1
        elif token["close"]:
            depth -= 1
        if not depth:
            return text[: token.end()]
        if depth > MAX_DEPTH:
            raise RecursionError
    if start + reach < len(source.text):
        return bracketed(source, start, 4 * reach)
    cause = Message("the JSON is broken: it is not closed", hint=Message("is it cut off?"))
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
    if re.search(
        r"\d[a-df-z]", re.sub(TOKEN, "", text)
    ):  # Python would print a warning of its own.
        raise ValueError
    return ast.literal_eval(Spelling().visit(ast.parse(text, mode="eval")))


def _unique_keys(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for key, value in pairs:
        if key in record and record[key] != value:
            raise PuzzleError(
                Message("the key {key} stands twice, with two values", key=quote(key)), field=key
            )
        record[key] = value
    return record


def check_depth(source: Text) -> None:
    depth = 0
    for token in re.finditer(rf"{STRING}|[\[\]{{}}]", source.text):
        if token[0] in "[{":
            depth += 1
        elif token[0] in "]}":
            depth -= 1
        if depth > MAX_DEPTH:
            cause = Message(
                "this is nested too deeply, past the limit of {most} levels", most=MAX_DEPTH
            )
            raise source.error(token.start(), cause)


def object_spans(source: Text, start: int, end: int) -> list[tuple[int, int]]:
    """The span of each object between those offsets, in the order in which they open."""
    text = source.text[start:end].translate(LOOK_ALIKES)
    spans: list[tuple[int, int]] = []
    unclosed: list[int] = []
    for token in re.finditer(TOKEN, text):
        if token[0] == "{":
            unclosed.append(len(spans))
            spans.append((start + token.start(), end))
        elif token[0] == "}" and unclosed:
            number = unclosed.pop()
            spans[number] = spans[number][0], start + token.end()
    return spans


def key_at(source: Text, key: str | None, start: int, end: int) -> int:
    """The offset of a key of the object between those offsets, or else that of the object."""
    if not key:
        return start
    pattern = rf"""["']?(?<!\w){re.escape(key)}["']?\s*:"""
    found = re.compile(pattern).search(source.text, start, end)
    return found.start() if found else start


def located(error: PuzzleError, source: Text, start: int, end: int) -> PuzzleError:
    """Point an error about the object between those offsets to the key that it concerns."""
    if error.line is None:
        error.line, error.column = source.locate(key_at(source, error.field, start, end))
    return error
