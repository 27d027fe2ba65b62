"""From JSON as people type it to values: with comments, last commas or Python's spelling."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

from carom.formats.paste import GAP, LOOK_ALIKES, Text
from carom.model.errors import PuzzleError, quote

MAX_DEPTH = 50
STRING = r'"(?:[^"\\\n]++|\\.)*+"?'  # one that is not closed must be passed over in one go too
SLOPPY = (
    rf"{STRING}|'(?:[^'\\\n]++|\\.)*+'?|//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)|\#[^\n]*+|[(){GAP}]"
    r"|,(?=(?:\s|//[^\n]*+)*+[\]})])|\b[A-Za-z_]\w*+"
)
SPELLINGS = {"True": "true", "False": "false", "None": "null", "(": "[", ")": "]"}


def values(source: Text, start: int) -> Iterator[tuple[Any, int]]:
    """Each object from `start` on, and its offset. Text between and after them is left aside."""
    while True:
        value, end = value_at(source, start)
        yield value, start
        following = re.compile(r"""\{(?=\s*["'“‘]?\w+["'”’]?\s*:)""").search(source.text, end)
        if not following:
            if stray := re.compile(r"""\s*,?\s*["']\w+["']\s*:""").match(source.text, end):
                raise source.error(stray.start() - 1, "this brace closes the puzzle too early")
            return
        start = following.start()


def value_at(source: Text, start: int) -> tuple[Any, int]:
    decoder = json.JSONDecoder(object_pairs_hook=_unique_keys)
    try:
        try:
            return decoder.raw_decode(source.text, start)
        except json.JSONDecodeError:
            return _sloppy_value(source, start, decoder)
    except RecursionError:
        check_depth(source)
        raise source.error(start, "this is nested too deeply") from None
    except PuzzleError as error:
        raise located(error, source, start) from None
    except ValueError:  # Python refuses to read an integer of thousands of digits
        number = re.compile(r"\d{100}").search(source.text, start)
        raise source.error(number.start() if number else start, "this number is too long") from None


def _sloppy_value(
    source: Text, start: int, decoder: json.JSONDecoder, reach: int = 2048
) -> tuple[Any, int]:
    """Only as much text is repaired as the value needs, as thousands more may follow it."""
    added: list[int] = []  # where the repaired text is longer, to find the way back

    def repair(found: re.Match[str]) -> str:
        token = found[0]
        if token[0] == '"' or (token[0] == "'" and not token[1:].endswith("'")):
            return token
        if token[0] == "'":
            fixed = '"' + token[1:-1].replace("\\'", "'").replace('"', '\\"') + '"'
        elif token[0].isalpha() and re.compile(r"\s*:").match(found.string, found.end()):
            fixed = f'"{token}"'
        elif token[0] in f"/#,{GAP}":
            fixed = " "
        else:
            fixed = SPELLINGS.get(token, token)
        added.extend([found.start() + len(added)] * (len(fixed) - len(token)))
        return fixed.ljust(len(token))

    def original(offset: int) -> int:
        return start + offset - bisect_left(added, offset)

    repaired = re.sub(SLOPPY, repair, source.text[start : start + reach].translate(LOOK_ALIKES))
    try:
        value, end = decoder.raw_decode(repaired)
    except json.JSONDecodeError as error:
        if start + reach < len(source.text):
            return _sloppy_value(source, start, decoder, 4 * reach)
        cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        if error.pos >= len(repaired.rstrip()):
            cause = "it is not closed; is it cut off?"
        at = original(min(error.pos, len(repaired.rstrip())))
        raise source.error(at, f"the JSON is broken: {cause}") from None
    return value, original(end)


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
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


def located(error: PuzzleError, source: Text, start: int) -> PuzzleError:
    """Point an error about the object at `start` to the key that it concerns."""
    if error.line is None:
        key = re.compile(rf"""["']?\b{re.escape(error.field or "")}["']?\s*:""")
        found = key.search(source.text, start) if error.field else None
        error.line, error.column = source.locate(found.start() if found else start)
    return error
