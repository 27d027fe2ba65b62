"""Finds the puzzles in JSON objects, which may be wrapped in groups or stand under names."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from carom.formats.entries import Claim, Entry, ReadOptions, attempt, only
from carom.formats.grids import arrays
from carom.formats.grids import reader as grids
from carom.formats.grids.legend import legend_of
from carom.formats.json import record as json_form
from carom.formats.json import syntax
from carom.formats.json.members import Member, members_of
from carom.formats.paste import unwrap
from carom.formats.text import Text
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import is_listing
from carom.model.messages import Message, labelled
from carom.model.puzzle import Puzzle

# The repeats are bounded, or a search that tries them after each brace would take quadratic time.
SPACE = r"(?:\s++|(?://|\#)[^\n]{0,400}+(?![^\n])|/\*(?:[^*]|\*(?!/)){0,400}+\*/){0,99}+"
OBJECT = rf"""\{{(?={SPACE}(?:["'“‘][^"'”’\n]{{1,200}}+["'”’]|[$\w -]++)\s*:)"""
PUZZLE_KEY = r"""\b(?i:rows|cols|robots|goals|board)["'”’]?\s*:"""
KEY_AFTER_END = r"""\s*+,?\s*+["']\w+["']\s*:"""


def read(source: Text, options: ReadOptions) -> Iterator[Claim]:
    """Claim each object that holds puzzles. Any other is left, as it may be part of a program."""
    text, at = source.text, 0
    has_puzzle_key = bool(re.search(PUZZLE_KEY, text))
    while opening := re.compile(OBJECT).search(text, at):
        start = opening.start()
        begins_text = at == 0 and not text[:start].strip()
        if not (has_puzzle_key or begins_text):
            return
        try:
            value, at = syntax.value_at(source, start)
            if stray := re.compile(KEY_AFTER_END).match(text, at):
                raise source.error(
                    stray.start() - 1, Message("this brace closes the puzzle too early")
                )
        except PuzzleError as error:
            yield Claim(start, len(text), [error])
            return
        is_whole_text = begins_text and not re.compile(r"\S").search(text, at)
        entries = list(_Object(source, start, at, value).entries(options, is_whole_text))
        if entries:
            yield Claim(start, at, entries)


def puzzle_of_value(value: Any, options: ReadOptions) -> Puzzle:
    """The one puzzle of a dict or an array."""
    if is_listing(value):
        return arrays.read(value, legend_of(options.rules, options.letters))
    if not isinstance(value, Mapping):
        hint = Message("its own is `.puzzle`") if hasattr(value, "puzzle") else None
        cause = Message(
            "a puzzle is text, a list of rows, an array or a dict, not {value}",
            value=quote(value),
            hint=hint,
        )
        raise PuzzleError(cause)
    members = members_of(value) or [Member(value, value)]
    return only(attempt(_read_member, member, options) for member in members)


def _read_member(member: Member, options: ReadOptions) -> Puzzle:
    if member.fault:
        raise member.fault
    puzzle = json_form.read(member.record, options)
    if member.notes:
        from carom.formats.json.keys import doubts_about

        for doubt in doubts_about(member.notes, puzzle):  # no puzzle would carry a wrapper's key
            raise doubt.error()
    return puzzle


class _Span(NamedTuple):
    start: int
    end: int


class _Object:
    """An outermost object in a text. It places the errors of the puzzles inside it."""

    def __init__(self, source: Text, start: int, end: int, value: Any) -> None:
        self.source = source
        self.span = _Span(start, end)
        self.value = value

    def entries(self, options: ReadOptions, must_be_puzzle: bool) -> Iterator[Entry]:
        members = members_of(self.value)
        if not members and must_be_puzzle:
            members = [Member(self.value, self.value)]  # so that an error names what it lacks
        for member in members:
            entry = attempt(_read_member, member, options)
            if isinstance(entry, PuzzleError):
                yield self._placed(entry, member, options)
            else:
                yield self._with_placed_doubts(entry, member)

    def _placed(self, error: PuzzleError, member: Member, options: ReadOptions) -> PuzzleError:
        is_wrappers_key = error.field is not None and error.field not in member.holder
        span = self.span if is_wrappers_key else self._span_of(member.holder)
        if error.field == "board" and error.line:
            error = self._placed_in_board(error, member, options)
        return syntax.located(error, self.source, *span)

    def _placed_in_board(
        self, error: PuzzleError, member: Member, options: ReadOptions
    ) -> PuzzleError:
        """An error in a grid counts rows and cells. The grid as text gives the file's lines."""
        if "board" in member.holder:
            span = self._span_of(member.holder)
            board = self.source.part(syntax.key_at(self.source, "board", *span), span.end)
            rules = options.rules or json_form.rules_in(member.record)
            as_text = options._replace(format="js", rules=rules)
            for claim in list(grids.read(unwrap(board, dict(options.letters)), as_text))[:1]:
                for same in claim.entries:
                    if isinstance(same, PuzzleError) and same.cause[:15] == error.cause[:15]:
                        same.id = error.id
                        return same
        error.cause = labelled(Message("in row {row} of the board", row=error.line), error.cause)
        error.line = error.column = None
        return error

    def _with_placed_doubts(self, puzzle: Puzzle, member: Member) -> Puzzle:
        if not puzzle.doubts:
            return puzzle
        span = self._span_of(member.holder)
        doubts = []
        for doubt in puzzle.doubts:
            line, column = self.source.locate(syntax.key_at(self.source, doubt.field, *span))
            doubts.append(doubt._replace(line=line, column=column))
        return puzzle.in_doubt(doubts)

    def _span_of(self, holder: Mapping[Any, Any]) -> _Span:
        return self.span if holder is self.value else self._spans.get(id(holder), self.span)

    @cached_property
    def _spans(self) -> dict[int, _Span]:
        """The span of each dict, by its identity. They are visited in the order of their braces."""
        spans = syntax.object_spans(self.source, *self.span)
        dicts = list(_dicts_in(self.value))
        if len(dicts) != len(spans):  # a key stood twice with one value
            return {}
        return {id(each): _Span(*span) for each, span in zip(dicts, spans, strict=True)}


def _dicts_in(value: Any) -> Iterator[Mapping[Any, Any]]:
    if isinstance(value, Mapping):
        yield value
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            yield from _dicts_in(item)
