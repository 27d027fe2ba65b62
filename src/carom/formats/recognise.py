"""Tells the format from the content, and finds every puzzle in one text."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from carom.formats import arrays, grid, lines
from carom.formats.encoding import check_is_text
from carom.formats.legend import legend_of
from carom.formats.names import GAME_FORMATS, READ_FORMATS
from carom.formats.paste import BLOCK_COMMENT, LINE_COMMENT, Text, clean
from carom.model.errors import PuzzleError, quote
from carom.model.puzzle import Puzzle
from carom.rules import IMPLIED, rule_set, rules_for

Entry = Puzzle | PuzzleError  # one faulty puzzle must not cost the others theirs

PUZZLE_KEY = r"""["'“‘]?\b(?i:rows|cols|robots|goals|board|version)["'”’]?\s*:"""
HEADED = (
    r"(?im)^(?:[ \t>#]|//)*+rules[ \t]*:[ \t]*(?P<name>[\w-]+)(?P<gap>(?:[ \t]*+(?:\n|\Z))++)"
    r"(?P<rows>(?:(?!(?:[ \t>#]|//)*+rules[ \t]*:)[ \t]*+\S.*+\n?)*+)"
)


def check_format(name: str | None) -> None:
    if name is not None and name not in READ_FORMATS:
        raise PuzzleError(f"there is no format named {quote(name)}; use {', '.join(READ_FORMATS)}")


def entries_in(
    source: Text, format: str | None = None, rules: str | None = None
) -> Iterator[Entry]:
    """At least one entry. `rules` takes the place of those that the text names or implies."""
    entries = _entries_in(source, format, rules)
    if "\ufffd" not in source.text:
        return entries
    place = source.place(source.text.index("\ufffd"))
    note = (f"{place}: a character was lost to the file's encoding; save it as UTF-8",)
    return (e.replace(warnings=e.warnings + note) if isinstance(e, Puzzle) else e for e in entries)


def _entries_in(source: Text, format: str | None, rules: str | None) -> Iterator[Entry]:
    try:
        check_is_text(source.text, source.first_line)
        start = _object_start(source.text) if format in (None, "json", "jsonl") else None
        if start is not None:
            yield from _objects(source, start, rules)
        elif format == "json" and not source.text.lstrip().startswith("["):
            raise source.error(0, "this is not JSON, which would begin with { or [")
        elif (format := format or _game_format(source.text)) in GAME_FORMATS:
            for entry in _game_entries(clean(source), format):
                yield entry.replace(rules=rules) if rules and isinstance(entry, Puzzle) else entry
        else:
            yield from _headed_grids(clean(source), rules)
    except PuzzleError as error:
        yield error


def from_value(value: Any, rules: str | None = None) -> Puzzle:
    """A puzzle from a dict or an array."""
    if isinstance(value, Mapping):
        return _from_record(value, rules)
    if isinstance(value, list | tuple) or (hasattr(value, "ndim") and value.ndim):
        return arrays.read(value, legend_of(rules))
    hint = "; its own is `.puzzle`" * hasattr(value, "puzzle")
    cause = f"a puzzle is text, a list of rows, an array or a dict, not {quote(value)}"
    raise PuzzleError(cause + hint)


def _object_start(text: str) -> int | None:
    if "{" not in text:
        return None
    space = rf"(?:\s++|{LINE_COMMENT}|{BLOCK_COMMENT}){{0,99}}+"
    opening = re.search(rf"""\{{(?={space}["'“‘]?[$\w -]++["'”’]?\s*:)""", text)
    if opening and (re.search(PUZZLE_KEY, text) or not text[: opening.start()].strip()):
        return opening.start()
    return None


def _game_format(text: str) -> str | None:
    if "(" in text and re.search(r"(?i)\(\s*define\b", text):
        return "pddl"
    if "(" in text and re.search(r"\b(?:dim|barrier|pos|target)\s*\([\w\s,.]{1,99}\)\s*\.", text):
        return "asp"
    if "!" in text and re.search(r"![\s>]*+D[\s>]*+r[\s>]*+i[\s>]*+f", text):
        return "dump"
    if "+" in text and re.search(r"(?<![\w+])[0-9A-Za-z]{4} ?\+ ?[0-9]\w{0,2} ?\+ ?\w", text):
        return "game-id"
    return None


def _game_entries(source: Text, format: str | None) -> Iterator[Entry]:
    from carom.formats import asp, dump, game_id, pddl

    if format == "asp":
        yield asp.read(source)
    elif format == "pddl":
        yield from pddl.read_all(source)
    else:
        yield from (dump if format == "dump" else game_id).read_all(source)


def _objects(source: Text, first: int, rules: str | None) -> Iterator[Entry]:
    from carom.formats import json_text

    for value, start in json_text.values(source, first):
        for record in _records(value):
            entry = _attempt(from_value, record, rules)
            if isinstance(entry, PuzzleError):
                if entry.field == "board" and entry.line:
                    entry = _placed_in_text(entry, source, start, rules or record.get("rules"))
                json_text.located(entry, source, start)
            yield entry


def _placed_in_text(error: PuzzleError, source: Text, start: int, rules: Any) -> PuzzleError:
    """An error in an object's grid counts rows and cells. The user needs lines of the file."""
    line, column = source.locate(start)
    rest = Text(" " * (column - 1) + source.text[start:], line)
    same = next(entries_in(rest, "grid", None if rules in IMPLIED.values() else rules))
    if isinstance(same, PuzzleError) and same.cause[:15] == error.cause[:15]:
        same.id = error.id
        return same
    error.cause = f"in row {error.line} of the board, {error.cause}"
    error.line = error.column = None
    return error


def _records(value: dict[str, Any]) -> list[Any]:
    """The object itself, or what a wrapper such as {"puzzles": [...]} holds."""
    if not any(key in value for key in ("rows", "robots", "goals", "board")):
        for inner in value.values():
            items = inner if isinstance(inner, list) else [inner]
            if items and all(
                isinstance(i, dict) and ("robots" in i or "board" in i) for i in items
            ):
                return items
    return [value]


def _from_record(record: Mapping[Any, Any], rules: str | None) -> Puzzle:
    from carom.formats import json_form

    try:
        record = json_form.under(rules, record) if rules else record
        if "board" in record and "robots" not in record:
            json_form.check_version(record)
            puzzle = json_form.beside_board(
                record, _board_of(record["board"], json_form.rules_in(record))
            )
        else:
            puzzle = json_form.read(record)
        rules_for(puzzle)
    except PuzzleError as error:
        error.id = json_form.identifier(record)
        raise
    return puzzle


def _board_of(board: Any, rules: str | None) -> Puzzle:
    legend = legend_of(None if rules in IMPLIED.values() else rules)
    try:
        if isinstance(board, str):
            return grid.read(lines.find(clean(Text(board)), legend)[0], legend)
        if isinstance(board, Mapping):
            raise PuzzleError('"board" must be a list of rows')
        return from_value(board, None if legend.is_implied else rules)
    except PuzzleError as error:
        error.field = "board"
        raise


def _headed_grids(source: Text, rules: str | None) -> Iterator[Entry]:
    """A line such as `rules: walk` holds for the rows below it, up to a blank line."""
    done, line = 0, source.first_line
    for found in re.finditer(HEADED, source.text) if ":" in source.text else ():
        before = Text(source.text[done : found.start()], line)
        yield from _grids_if_any(before, rules)
        line += before.text.count("\n")
        heading = Text(found[0], line)
        try:
            rule_set(name := rules or found["name"].lower())
        except PuzzleError as error:
            yield heading.error(found.start("name") - found.start(), error.cause)
        else:
            yield from _grids(Text(found["rows"], line + found["gap"].count("\n")), name)
        done, line = found.end(), line + found[0].count("\n")
    yield from (_grids_if_any if done else _grids)(Text(source.text[done:], line), rules)


def _grids_if_any(source: Text, rules: str | None) -> Iterator[Entry]:
    """Around a headed grid there may be other boards, or only titles."""
    for entry in _grids(source, rules):
        if isinstance(entry, Puzzle) or entry.cause != lines.NO_BOARD:
            yield entry


def _grids(source: Text, rules: str | None) -> Iterator[Entry]:
    grids, legend = [], legend_of(rules)
    try:
        if any(bracket in source.text for bracket in "[{("):
            from carom.formats import json_text, literal

            if re.search(r"[\[{]\s*[\[{]\s*[\[{]\s*[\[{]", source.text):
                json_text.check_depth(source)
            grids = literal.find(source, legend)
        grids = grids or lines.find(source, legend)
    except PuzzleError as error:
        yield error
    for found in grids:
        yield _attempt(grid.read, found, legend)


def _attempt(read: Callable[..., Puzzle], *values: Any) -> Entry:
    try:
        return read(*values)
    except PuzzleError as error:
        return error
