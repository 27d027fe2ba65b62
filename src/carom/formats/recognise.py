"""Tells the format from the content, and finds every puzzle in one text.

A grid is read in four stages: `paste` unwraps the text, `literal` or `lines` finds the rows,
`cells` splits them, and `grid` applies the legend.
"""

import re
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any

from carom.formats import cells, grid, lines
from carom.formats.encoding import check_is_text
from carom.formats.legend import Legend, Letters, legend_of
from carom.formats.names import READ_FORMATS
from carom.formats.paste import BLOCK_COMMENT, LINE_COMMENT, Text, clean
from carom.model.errors import PuzzleError, quote
from carom.model.puzzle import Puzzle
from carom.rules import rule_set

Entry = Puzzle | PuzzleError  # one faulty puzzle must not cost the others theirs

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
PUZZLE_KEY = r"""["'“‘]?\b(?i:rows|cols|robots|goals|board|version)["'”’]?\s*:"""
HEADED = (
    r"(?im)^(?:[ \t>#]|//)*+rules[ \t]*:[ \t]*(?P<name>[\w-]+)(?:[ \t]*+\n(?:\n)*+|[ \t]*+\Z)"
    r"(?P<rows>(?:(?!(?:[ \t>#]|//)*+rules[ \t]*:)(?:[ \t]*+\S.*+| ++)\n?)*+)"
)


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
            from carom.formats import records

            yield from records.entries_in(source, start, rules, own)
            return
        if format == "json" and not text.lstrip().startswith("["):
            raise source.error(0, "this is not JSON, which would begin with { or [")
        signs = (
            name for name, (part, sign) in SIGNS.items() if part in text and re.search(sign, text)
        )
        format = format or next(signs, None)
        picture = "┏━" in text and re.search(r"(?m)^ *0 +1 [\d ]*\n *┏━", text)
        if format not in SIGNS:
            if picture:
                raise source.error(
                    picture.start(),
                    "this is a picture, which holds no rules; save a puzzle with carom convert",
                )
            yield from _headed_grids(clean(source, dict(own)), format, rules, own)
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


def _headed_grids(
    source: Text, format: str | None, rules: str | None, own: Letters
) -> Iterator[Entry]:
    """A line such as `rules: walk` holds for the rows below it, up to a blank line."""

    def around(start: int, end: int | None) -> Iterator[Entry]:
        """Beside a headed grid there may be other boards, or only titles."""
        part = source.part(start, source.text[start:end])
        for entry in grids_in(part, legend_of(rules, own), format) if part.text.strip() else ():
            if isinstance(entry, Puzzle) or entry.cause != lines.NO_BOARD:
                yield entry

    done = 0
    for found in re.finditer(HEADED, source.text) if ":" in source.text else ():
        yield from around(done, found.start())
        try:
            legend = legend_of(rule_set(rules or found["name"].lower()).name, own)
        except PuzzleError as error:
            yield source.error(found.start("name"), error.cause)
        else:
            yield from grids_in(source.part(found.start("rows"), found["rows"]), legend, format)
        done = found.end()
    yield from around(done, None) if done else grids_in(source, legend_of(rules, own), format)


def grids_in(source: Text, legend: Legend, format: str | None = None) -> Iterator[Entry]:
    """The drawings in a clean text, or else its literals, or else its rows."""
    text, found, notes = source.text, [], []
    if format == "drawing" or (format is None and "+" in text):
        from carom.formats import drawing

        drawn = list(drawing.find(source))
        if format or not all(map(drawing.is_table, drawn)):
            yield from (attempt(drawing.read, source, each, legend) for each in drawn)
            yield from () if drawn else [source.error(0, "there is no board here")]
            return
        note = "read the lines as those of a table; if they are walls, pass --format drawing"
        notes = [
            f"{source.place(each[0].start)}: {note}" for each in drawn if "+-+" in each[0].text
        ]
    try:
        if any(bracket in text for bracket in "[{("):
            from carom.formats import json_text, literal

            if re.search(r"[\[{]\s*[\[{]\s*[\[{]\s*[\[{]", text):
                json_text.check_depth(source)
            if found := literal.find(source, legend):
                notes += _grid_among_literals(source, found, legend)
        found = found or lines.find(source, legend)
    except PuzzleError as error:
        yield error
    for rows in found:
        yield attempt(_read_rows, rows._replace(warnings=(*rows.warnings, *notes[:1])), legend)


def _grid_among_literals(source: Text, literals: list[cells.Rows], legend: Legend) -> list[str]:
    """A page often shows its literal as a plain grid too. Another board is worth a warning."""
    between, done = [], 0
    for rows in literals:
        start = rows.source.start - source.start
        between += [source.text[done:start], " " * len(rows.source.text)]
        done = start + len(rows.source.text)
    rest = source.part(0, "".join(between) + source.text[done:])
    if rest.text.strip().count("\n") == 0:
        return []
    try:
        grids = [rows for rows in lines.find(rest, legend) if len(rows.spans) > 1]
    except PuzzleError:
        return []
    known = {attempt(_read_rows, rows, legend) for rows in literals} if grids else set()
    for rows in grids:
        if isinstance(entry := attempt(_read_rows, rows, legend), Puzzle) and entry not in known:
            note = "passed over this board, and read only the literals"
            return [f"{rest.place(rows.spans[0][0])}: {note}"]
    return []


def _read_rows(rows: cells.Rows, legend: Legend) -> Puzzle:
    puzzle = grid.read(cells.split(rows, legend), legend)
    if rows.doubt:
        raise rows.doubt
    return puzzle


def attempt(read: Callable[..., Puzzle], *values: Any) -> Entry:
    try:
        return read(*values)
    except PuzzleError as error:
        return error
