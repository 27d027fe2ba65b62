"""Tells the format from the content, and hands the text to that format's reader."""

import re
from collections.abc import Iterator
from importlib import import_module

from carom.formats import records
from carom.formats.encoding import check_is_text
from carom.formats.entries import Entry
from carom.formats.legend import Letters
from carom.formats.names import READ_FORMATS
from carom.formats.paste import BLOCK_COMMENT, LINE_COMMENT, Text, clean
from carom.formats.stages import headed_grids
from carom.model.errors import PuzzleError, quote
from carom.model.puzzle import Puzzle

# For each format with a module of its own: text that it must hold, and a pattern that tells it.
SIGNS = {
    "pddl": ("(", r"(?i)\(\s*define\b"),
    "asp": ("(", r"\b(?:dim|barrier|pos|target)\s*\([\w\s,.]{1,99}\)\s*\."),
    "dump": ("!", r"![\s>]*+D[\s>]*+r[\s>]*+i[\s>]*+f"),
    "roboyard": (";", r"\bboard:\s*\d+\s*,\s*\d+\s*;(?!\s*\d)|\b(?:[hv]\d+,\d+;\s*){2}"),
    "skub": ("+ A", r"\+ A B(?: [A-Z])* \+"),
    "cox": ("board", r"\bboard\s+\d+\s+\d+\s+[CNWB]\s"),
    "ist": ("Y", r"\d\s+(?:[RGBY][ \t]+\d+[ \t]+\d+\s*?\n\s*+){2}[RGBY][ \t]+\d+[ \t]+\d"),
    "deal": ("=", r"(?i)(?<![\w,=])\d[a-z](?:[\s,]++\w\w\b){1,9}[\s,;]++[a-z]++\s*+="),
    "game-id": ("+", r"(?<![\w+])[0-9A-Za-z]{4} ?\+ ?[0-9]\w{0,2} ?\+ ?\w"),
}
ONLY_QUARTERS = r"(?i)\s*+(?:[1-4][a-d]\b[\s,;]*+){4}"
PUZZLE_KEY = r"""["'“‘]?\b(?i:rows|cols|robots|goals|board|version)["'”’]?\s*:"""


def check_format(name: str | None) -> None:
    if name is not None and name not in READ_FORMATS:
        raise PuzzleError(f"there is no format named {quote(name)}; use {', '.join(READ_FORMATS)}")


def entries_in(
    source: Text, format: str | None = None, rules: str | None = None, own: Letters = ()
) -> Iterator[Entry]:
    """At least one entry. `rules` takes the place of those that the text names or implies."""
    entries = _entries_in(source, format, rules, own)
    if "\ufffd" not in source.text:
        return entries
    place = source.place(source.text.index("\ufffd"))
    return _warned(
        entries, f"{place}: a character was lost to the file's encoding; save it as UTF-8"
    )


def _entries_in(
    source: Text, format: str | None, rules: str | None, own: Letters
) -> Iterator[Entry]:
    text = source.text
    try:
        check_is_text(text, source.first_line)
        start = _object_start(text) if format in (None, "json", "jsonl") else None
        if start is not None:
            yield from records.entries_in(source, start, rules, own)
            return
        if format == "json" and not text.lstrip().startswith("["):
            raise source.error(0, "this is not JSON, which would begin with { or [")
        signs = (
            name for name, (part, sign) in SIGNS.items() if part in text and re.search(sign, text)
        )
        is_bare_deal = not own and re.fullmatch(ONLY_QUARTERS, text[:99])
        format = format or next(signs, "deal" if is_bare_deal else None)
        picture = "┏━" in text and re.search(r"(?m)^ *0 +1 [\d ]*\n *┏━", text)
        if format not in SIGNS:
            if picture:
                raise source.error(
                    picture.start(),
                    "this is a picture, which holds no rules; save a puzzle with carom convert",
                )
            yield from headed_grids(clean(source, dict(own)), format, rules, own)
            return
        entries = import_module(f"carom.formats.{format.replace('-', '_')}").read_all(clean(source))
        if picture:
            entries = _warned(
                entries, f"{source.place(picture.start())}: read the game ID, and not the picture"
            )
        for entry in entries:
            yield entry.replace(rules=rules) if rules and isinstance(entry, Puzzle) else entry
    except PuzzleError as error:
        yield error


def _warned(entries: Iterator[Entry], note: str) -> Iterator[Entry]:
    return (
        e.replace(warnings=(*e.warnings, note)) if isinstance(e, Puzzle) else e for e in entries
    )


def _object_start(text: str) -> int | None:
    if "{" not in text:
        return None
    space = rf"(?:\s++|{LINE_COMMENT}|{BLOCK_COMMENT}){{0,99}}+"
    opening = re.search(rf"""\{{(?={space}["'“‘]?[$\w -]++["'”’]?\s*:)""", text)
    if opening and (re.search(PUZZLE_KEY, text) or not text[: opening.start()].strip()):
        return opening.start()
    return None
