"""Splits a board's rows into cells. Each character is a cell, or an even separator, or an error."""

import csv
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from carom.formats.grids.grid import Grid
from carom.formats.grids.legend import BRACKETS, DELIMITERS, QUOTES, Legend
from carom.formats.text import Text
from carom.model.errors import PuzzleError, quote
from carom.model.messages import Message

__all__ = ["DELIMITERS", "Row", "grid_of", "rows_in_line"]

OPENING_BRACKETS = r"\s*+[\[{(]++"
CLOSING_BRACKETS = r"(?<![\]})])[\]})]++[\s,;]*+$"
# One string, or the first or last line of a string of several lines.
STRING = rf"(?:\s*+(?P<open>[{QUOTES}]++))?(?P<text>[^{QUOTES}]*+)(?:[{QUOTES}]++[\s,;)]*+)?"
# What may part the rows of a board that stands on one line, the surest first.
ROW_SEPARATORS = ("/", r"[\]})]\s*+,?\s*+[\[{(]", ";", ",", r"\s+", r"\|")

EMPTY_RIM = Message(
    "the rim is empty here, so it could be ice or a margin, and the board's size is in doubt",
    hint=Message(
        "write . for ice, or make every blank a cell with {flag} space=ice", flag="--legend"
    ),
)


class Row(NamedTuple):
    """The text of one row, and the offset at which it begins."""

    start: int
    text: str

    def after(self, count: int) -> "Row":
        count = max(0, count)
        return Row(self.start + count, self.text[count:])

    def stripped(self, characters: str) -> "Row":
        rest = self.after(len(self.text) - len(self.text.lstrip(characters)))
        return Row(rest.start, rest.text.rstrip(characters))


def rows_in_line(line: Row, legend: Legend) -> list[Row]:
    """The rows of a board on one line, as in `..R/G..`, `0 0; 0 1` or `[0,0],[0,1]`."""
    for separator in ROW_SEPARATORS:
        if separator in legend.own or (
            separator == r"\s+" and not _spaces_separate([line], legend)
        ):
            continue
        found = list(re.finditer(separator, line.text))
        starts = [0, *(each.end() for each in found)]
        ends = [*(each.start() for each in found), len(line.text)]
        rows = [Row(line.start + a, line.text[a:b]) for a, b in zip(starts, ends, strict=True)]
        rows = [row for row in rows if row.text.translate(legend.no_separators)]
        lengths = [len(row.text.translate(legend.no_separators)) for row in rows]
        if len(rows) > 1 and (separator == "/" or min(lengths) > 1):
            return rows
    return [line]


def grid_of(source: Text, rows: list[Row], legend: Legend, is_enclosed: bool = False) -> Grid:
    """A blank cell becomes a space. Rows are *enclosed* if quotes or brackets show their ends."""
    splitter = _Splitter(source, legend, is_enclosed)
    is_packed = all(len(row.text.translate(legend.no_separators)) == len(row.text) for row in rows)
    if is_packed and " " not in legend.own and not any("/" in row.text for row in rows):
        return splitter.packed(rows)
    return splitter.split(rows)


def _spaces_separate(rows: Sequence[Row], legend: Legend) -> bool:
    """Where ice has a letter of its own, a space or an empty field is no cell."""
    return " " not in legend.own and legend.spells_ice(row.text for row in rows)


class _Splitter:
    def __init__(self, source: Text, legend: Legend, is_enclosed: bool) -> None:
        self.source = source
        self.legend = legend
        self.is_enclosed = is_enclosed
        self.delimiters = "".join(mark for mark in DELIMITERS if mark not in legend.own)

    def split(self, rows: list[Row]) -> Grid:
        rows = self._without_frames(rows)
        if not _spaces_separate(rows, self.legend):
            delimiter = self._delimiter_of(rows)
            grid = (
                self._delimited(rows, delimiter) if delimiter else self._with_spaces_for_ice(rows)
            )
            return self._without_empty_rim(grid)

        if not self.is_enclosed:  # an empty row of a sheet is a spacer, as ice would be written
            rows = [row for row in rows if row.text.translate(self.legend.no_separators)]
        margin = self.delimiters.replace("|", "") + ("" if self.is_enclosed else " ")
        inner = [row.stripped(margin) for row in rows]
        if delimiter := self._delimiter_of(inner):
            return self._delimited(_without_empty_margin(rows, delimiter), delimiter)
        if all(len(row.text) == 1 for row in inner) and (delimiter := self._delimiter_of(rows)):
            return self._delimited(_without_empty_margin(rows, delimiter), delimiter)
        return self._spaced(self._without_frames(inner))

    def packed(self, rows: list[Row]) -> Grid:
        """Each character is a cell."""
        return self._grid(rows, [row.text for row in rows], lambda text, col: col)

    def _without_frames(self, rows: list[Row]) -> list[Row]:
        """Take away the brackets, the quotes or the bars around each row."""
        if self.legend.own.keys().isdisjoint(BRACKETS):
            rows = [_without_brackets(row) for row in rows]
        if self.legend.own.keys().isdisjoint(QUOTES):
            strings = [re.fullmatch(STRING, row.text) for row in rows]
            if all(strings):
                self.is_enclosed |= all(string and string["open"] for string in strings)
                rows = [
                    Row(row.start + string.start("text"), string["text"])
                    for row, string in zip(rows, strings, strict=True)
                    if string
                ]
        if "|" in self.delimiters and all(row.text.lstrip().startswith("|") for row in rows):
            rows = [row.after(row.text.index("|") + 1) for row in rows]
            rows = [Row(row.start, re.sub(r"\|\s*$", "", row.text)) for row in rows]
        return rows

    def _delimiter_of(self, rows: list[Row]) -> str | None:
        """The delimiter that most rows have. One that only a few have is a slip."""
        counts = {
            mark: sum(row.text.count(mark) for row in rows)
            for mark in self.delimiters
            if 2 * sum(mark in row.text for row in rows) > len(rows)
        }
        return max(counts, key=counts.__getitem__, default=None)

    def _delimited(self, rows: list[Row], delimiter: str) -> Grid:
        def offset_of(text: str, col: int) -> int:
            fields = text.split(delimiter)
            start = min(len(text), sum(len(field) + 1 for field in fields[:col]))
            return len(text) - len(text[start:].lstrip(" " + QUOTES))

        lines = []
        for row in rows:
            fields = _fields_of(row.text, delimiter)
            line = "".join(fields)
            if len(line) != len(fields) or "" in fields:
                fields = [field.strip(" \t" + QUOTES) or " " for field in fields]
                line = "".join(fields)
            if len(line) != len(fields):
                col = next(col for col, field in enumerate(fields) if len(field) > 1)
                raise self._not_one_cell(row.start + offset_of(row.text, col), fields[col])
            lines.append(line)
        return self._grid(rows, lines, offset_of)

    def _spaced(self, rows: list[Row]) -> Grid:
        """Rows in which ice has a letter. Spaces stand between all of their cells, or none."""
        by_row = [row.text.split() for row in rows]
        if all(len(tokens) <= 1 for tokens in by_row):
            return self.packed(rows if self.is_enclosed else [row.stripped(" ") for row in rows])

        by_row = [[token.strip(QUOTES) or token for token in tokens] for tokens in by_row]
        lines = ["".join(tokens) for tokens in by_row]
        tokens_count = sum(map(len, by_row))
        if sum(map(len, lines)) > tokens_count:
            raise self._unevenly_spaced(rows, by_row)
        # Wide gaps only line the columns up. Where they do not, one of them may be a blank cell.
        wide = next((row for row in rows if "   " in row.text.strip()), None)
        if wide and len({re.sub(r"\S", "x", row.text.strip()) for row in rows}) > 1:
            raise self._spaces_in_doubt(wide.start + wide.text.rstrip().rindex("   "))
        return self._grid(rows, lines, _offset_of_token)

    def _unevenly_spaced(self, rows: list[Row], by_row: list[list[str]]) -> PuzzleError:
        lengths = [len(token) for tokens in by_row for token in tokens]
        are_most_one_letter = 2 * lengths.count(1) > len(lengths)
        for row, tokens in zip(rows, by_row, strict=True):
            for col, token in enumerate(tokens):
                at = row.start + _offset_of_token(row.text, col)
                if are_most_one_letter and len(token) > 1:
                    return self._not_one_cell(at, token)
                if not are_most_one_letter and col > 0:
                    return self._spaces_in_doubt(at - 1)
        raise AssertionError("the rows are spaced evenly")

    def _with_spaces_for_ice(self, rows: list[Row]) -> Grid:
        """Rows in which ice has no letter, or has the space by the legend."""
        if " " in self.legend.own:
            width = max(len(row.text) for row in rows)
            return self.packed([Row(row.start, row.text.ljust(width)) for row in rows])

        inner = [row.stripped(" \t") for row in rows]
        indents = {bare.start - row.start for bare, row in zip(inner, rows, strict=True)}
        if len(indents) == 1 and not self.is_enclosed and all(row.text for row in inner):
            if not any(" " in row.text for row in inner):
                return self.packed(inner)
            if all(re.fullmatch(r"\S(?: \S)+", row.text) for row in inner):
                raise self._spaces_in_doubt(inner[0].start + 1)
        has_spaces = [row for row in rows if " " in row.text]
        if has_spaces and len({len(row.text) for row in rows}) > 1:
            raise self._spaces_in_doubt(has_spaces[0].start + has_spaces[0].text.index(" "))
        return self.packed(rows)

    def _without_empty_rim(self, grid: Grid) -> Grid:
        """An empty row or column at the rim is a margin if blocks shut it off, or else in doubt."""
        rows = list(grid.rows)
        if self.is_enclosed or " " in self.legend.own or len(set(map(len, rows))) > 1:
            return grid
        if not rows[0]:
            return grid
        if self._is_fenced(rows):
            return grid.cropped()
        rims = [
            ((0, 0), rows[0]),
            ((len(rows) - 1, 0), rows[-1]),
            ((0, 0), "".join(row[0] for row in rows)),
            ((0, len(rows[0]) - 1), "".join(row[-1] for row in rows)),
        ]
        for cell, line in rims:
            if not line.strip():
                raise grid.error(cell, EMPTY_RIM)
        return grid

    def _is_fenced(self, rows: list[str]) -> bool:
        filled = "\n".join(rows).strip(" \n").split("\n")
        inner = [row.strip() for row in filled]
        fence = inner[0] + inner[-1] + "".join(row[:1] + row[-1:] or " " for row in inner)
        return all(self.legend.meaning_of(letter) == "blocks" for letter in set(fence))

    def _not_one_cell(self, at: int, text: str) -> PuzzleError:
        hint = Message("each is one letter, or 0 or 1")
        return self.source.error(at, Message("{text} is not a cell", text=quote(text), hint=hint))

    def _spaces_in_doubt(self, at: int) -> PuzzleError:
        hint = Message(
            "if they are cells, use {flag} space=ice, and otherwise remove them", flag="--legend"
        )
        cause = Message("the spaces here could be cells or separators", hint=hint)
        return self.source.error(at, cause)

    def _grid(
        self, rows: list[Row], lines: list[str], offset_of: Callable[[str, int], int]
    ) -> Grid:
        """`offset_of` finds a column in a row's text. It is called only to place an error."""

        def locate(row: int, col: int) -> tuple[int, int]:
            return self.source.locate(rows[row].start + offset_of(rows[row].text, col))

        return Grid(lines, locate)


def _without_brackets(row: Row) -> Row:
    opening = re.match(OPENING_BRACKETS, row.text)
    row = row.after(opening.end()) if opening else row
    has_closing = row.text.rstrip(" \t,;").endswith(("]", "}", ")"))
    return Row(row.start, re.sub(CLOSING_BRACKETS, "", row.text)) if has_closing else row


def _without_empty_margin(rows: list[Row], delimiter: str) -> list[Row]:
    """Take away the empty fields that all rows begin with, and those that any row ends with."""
    empty = f'(?:(?: |"")*+{re.escape(delimiter)})'
    leads = [re.match(f"{empty}*+", row.text) for row in rows]
    count = min(lead[0].count(delimiter) for lead in leads if lead)
    margins = [re.match(f"{empty}{{{count}}}", row.text) for row in rows]
    rows = [row.after(margin.end()) for row, margin in zip(rows, margins, strict=True) if margin]
    return [Row(row.start, _without_empty_end(row.text, delimiter)) for row in rows]


def _without_empty_end(text: str, delimiter: str) -> str:
    text = text.rstrip(delimiter + " ")
    while text.endswith(delimiter + '""'):
        text = text[:-2].rstrip(delimiter + " ")
    return text


def _fields_of(text: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True)) or [""]
    except csv.Error:  # a field is far too long to be a cell
        return text.split(delimiter)


def _offset_of_token(text: str, col: int) -> int:
    starts = [token.start() for token in re.finditer(r"\S+", text)]
    return starts[col] if col < len(starts) else len(text.rstrip())
