"""Puzzles from JSON objects and Python values: in Carom's own form, or as a grid under "board"."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from carom.formats import arrays
from carom.formats.entries import Entry, attempt, only
from carom.formats.legend import Letters, legend_of
from carom.formats.paste import Text, clean, plain_newlines
from carom.formats.stages import grids_in
from carom.model.errors import PuzzleError, quote
from carom.model.puzzle import Puzzle
from carom.rules import IMPLIED, rules_for


def from_value(value: Any, rules: str | None = None, own: Letters = ()) -> Puzzle:
    """A puzzle from a dict or an array."""
    if isinstance(value, Mapping):
        return _from_record(value, rules, own)
    if isinstance(value, list | tuple) or (hasattr(value, "ndim") and value.ndim):
        return arrays.read(value, legend_of(rules, own))
    hint = "; its own is `.puzzle`" * hasattr(value, "puzzle")
    cause = f"a puzzle is text, a list of rows, an array or a dict, not {quote(value)}"
    raise PuzzleError(cause + hint)


def entries_in(source: Text, first: int, rules: str | None, own: Letters) -> Iterator[Entry]:
    from carom.formats import json_text

    for value, text in json_text.values(source, first):
        records, texts = _inner_records(value), [text]
        if records[0] is not value:
            inner = re.compile(json_text.OBJECT).search(text.text, 1)
            texts = (
                [each for _, each in json_text.values(text, inner.start(), False)] if inner else []
            )
        if len(texts) != len(records):
            texts = [text] * len(records)
        for record, place in zip(records, texts, strict=True):
            entry = attempt(from_value, record, rules, own)
            if isinstance(entry, PuzzleError):
                if entry.field == "board" and entry.line:
                    is_own = len(records) == 1 or place is not text
                    entry = _placed(
                        entry, place if is_own else None, rules or record.get("rules"), own
                    )
                json_text.located(entry, place)
            yield entry


def _placed(error: PuzzleError, text: Text | None, rules: Any, own: Letters) -> PuzzleError:
    """An error in an object's grid counts rows and cells. The user needs lines of the file."""
    legend = legend_of(None if rules in (None, *IMPLIED.values()) else rules.strip().lower(), own)
    same = text and next(grids_in(clean(text, legend.own), legend, "grid"))
    if isinstance(same, PuzzleError) and same.cause[:15] == error.cause[:15]:
        same.id = error.id
        return same
    error.cause = f"in row {error.line} of the board, {error.cause}"
    error.line = error.column = None
    return error


def _inner_records(value: dict[str, Any]) -> list[Any]:
    """What a wrapper such as {"puzzles": [...]} holds, or else the object itself."""
    if not any(key in value for key in ("rows", "robots", "goals", "board")):
        for inner in value.values():
            items = inner if isinstance(inner, list) else [inner]
            if items and all(
                isinstance(i, dict) and ("robots" in i or "board" in i) for i in items
            ):
                return items
    return [value]


def _from_record(record: Mapping[Any, Any], rules: str | None, own: Letters) -> Puzzle:
    from carom.formats import json_form

    try:
        record = json_form.under(rules, record) if rules else record
        if "board" in record and "robots" not in record:
            json_form.check_version(record)
            board = _board_of(record["board"], json_form.rules_in(record), own)
            puzzle = json_form.beside_board(record, board)
        else:
            puzzle = json_form.read(record)
        rules_for(puzzle)
    except PuzzleError as error:
        error.id = json_form.identifier(record)
        raise
    return puzzle


def _board_of(board: Any, rules: str | None, own: Letters) -> Puzzle:
    rules = None if rules in IMPLIED.values() else rules
    try:
        if isinstance(board, Mapping):
            raise PuzzleError('"board" must be a list of rows')
        if not isinstance(board, str):
            return from_value(board, rules, own)
        return only(grids_in(clean(Text(plain_newlines(board)), dict(own)), legend_of(rules, own)))
    except PuzzleError as error:
        error.field = "board"
        raise
