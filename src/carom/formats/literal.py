"""Boards as array literals of JSON, Python, JavaScript, Java and C++. Nothing is evaluated."""

import re
from collections.abc import Iterator

from carom.formats.grid import Grid
from carom.formats.legend import Legend
from carom.formats.lines import NO_SEPARATORS, looks_like_cells, offset_of_cell
from carom.formats.paste import BLOCK_COMMENT, GAP, LINE_COMMENT, Text
from carom.model.errors import PuzzleError, quote

CLOSER = {"[": "]", "{": "}", "(": ")"}
# White space and comments. A comment mark before more of the literal shows that all of it is
# commented out, so there only the mark is skipped.
SPACE = (
    r"(?:\n[ \t]*+(?://+|\#|\*|>)(?=[ \t]*+[\"'\[\]{}])|\s"
    rf"|{LINE_COMMENT}|{BLOCK_COMMENT}|\.\.\.[ ]|\\\n)"
)
MAKER = r"(?:new\s+\w+\s*\[\s*\]\s*|[A-Za-z][\w.:<>]{0,30}(?=[({]))?"  # as in `new int[] {0, 1}`
STRING = r"""(?P<quote>["'`])(?P<body>[^"'`\n]*+)(?P=quote)"""
FIRST_CELL = (
    r"""(?:\d++(?:\.0*)?[\s,\])}]|["'`]\x1f*+[^"'`\s]\x1f*+["'`]"""
    r"""|(?i:true|false)\b|[\w"/]++,\s*[01]\b)"""
)
OPENING = (
    rf"[\[{{(]{SPACE}{{0,400}}+"
    rf"(?:{STRING}(?!\s*:)|{MAKER}[\[{{(]{SPACE}*+{FIRST_CELL}|list\(['\"])"
)
CELL = rf"{STRING}|(?P<word>[^\s,\[\]{{}}()\"'`]++)"
# A pasted program also holds directions, such as [(0, 1), (1, 0), (0, -1), (-1, 0)].
VECTORS = r"[\[{(](?:\s*[\[{(][01],\s*[01][\]})],){0,4}\s*[\[{(](?:[01],\s*-1|-1,\s*[01])[\]})]"
WORDS = {"true": "1", "false": "0", "0.": "0", "1.": "1", "0.0": "0", "1.0": "1"}


class Row:
    """The cells of one row, and where they were written."""

    def __init__(self, cells: str, start: int, end: int, offsets: list[int] | None = None) -> None:
        self.cells, self.start, self.end, self.offsets = cells, start, end, offsets

    def offset(self, text: str, col: int) -> int:
        if self.offsets is None:
            return offset_of_cell(text, self.start, self.end, col)
        return self.offsets[col] if col < len(self.offsets) else self.end


def find(source: Text, legend: Legend) -> list[Grid]:
    """Every board literal in the text, with whatever code or table surrounds it left aside."""
    if not any(bracket in source.text for bracket in CLOSER):
        return []
    grids = list(_literals(source, legend))
    if len(grids) > 1 and any(_is_fragment(found, legend) for found in grids):
        return []  # one bracketed row a line, which is no literal but a plain grid
    return grids


def _is_fragment(found: Grid, legend: Legend) -> bool:
    if len(found.rows) == 1 and found.rows[0].isdigit():
        return False
    return (len(found.rows) == 1 or len(found.rows[0]) == 1) and not legend.is_whole(found.rows)


def _literals(source: Text, legend: Legend) -> Iterator[Grid]:
    text, at = source.text, 0
    while opening := re.compile(OPENING).search(text, at):
        at = opening.start() + 1
        body = opening["body"]
        if body is not None and not _is_first_row(text, opening, legend):
            continue
        if re.compile(VECTORS).match(text, opening.start()):
            continue
        rows, at = _rows(source, opening.start())
        yield _grid(source, rows)


def _is_first_row(text: str, opening: re.Match[str], legend: Legend) -> bool:
    cells = _cells(opening["body"])
    if opening[0][0] == "(" and not re.compile(r"\s*,\s*[\"'`]").match(text, opening.end()):
        return False  # the argument of a call such as print("...")
    if looks_like_cells(cells, legend):
        return "\x1e" not in cells
    second = re.compile(rf"\s*,{SPACE}*+{STRING}").match(text, opening.end())
    return bool(second and looks_like_cells(_cells(second["body"]), legend))


def _cells(body: str) -> str:
    return body.translate(NO_SEPARATORS).replace("…", "...")


def _rows(source: Text, start: int) -> tuple[list[Row], int]:
    text = source.text
    rows: list[Row] = []
    at = start + 1
    while True:
        at = _skip(text, at)
        if text.startswith(CLOSER[text[start]], at):
            return rows, at + 1
        if string := re.compile(rf"(?:list\()?{STRING}(?:(?<=.)\)(?=\s*[,\]]))?").match(text, at):
            rows.append(Row(_cells(string["body"]), *string.span("body")))
            at = string.end() if string[0][0] == "l" else string.end("body") + 1
        elif inner := re.compile(rf"{MAKER}[\[{{(]").match(text, at):
            row = _row(source, start, inner.end() - 1)
            rows.append(row)
            at = row.end + 1
        else:
            raise _unexpected(source, start, at, "a row")


def _row(source: Text, outer: int, start: int) -> Row:
    text, closer = source.text, CLOSER[source.text[start]]
    plain = re.compile(r"\s*+(?:\d(?!\d)[\s,]*+)*+").match(text, start + 1)
    if plain and text.startswith(closer, plain.end()):
        return Row("".join(plain[0].replace(",", "").split()), start + 1, plain.end())
    cells, offsets, at = [], [], start + 1
    while not text.startswith(closer, at := _skip(text, at)):
        found = re.compile(CELL).match(text, at)
        if not found:
            raise _unexpected(source, outer, at, "a cell")
        cell = found["word"] or found["body"].replace(GAP, "")
        cell = WORDS.get(cell.lower(), cell)
        if len(cell) != 1:
            raise source.error(at, f"{quote(cell)} is not a cell; each is one letter, or 0 or 1")
        cells.append(cell)
        offsets.append(at)
        at = found.end()
    return Row("".join(cells), start + 1, at, offsets)


def _skip(text: str, at: int) -> int:
    skipped = re.compile(rf"(?:,|{SPACE}|(?://|\#).*+|/\*(?s:.*?)\*/)*+").match(text, at)
    return skipped.end() if skipped else at


def _unexpected(source: Text, start: int, at: int, wanted: str) -> PuzzleError:
    text = source.text
    if at < len(text) and text[at] in CLOSER:
        return source.error(at, "this is nested too deeply; a board is a list of rows of cells")
    if at >= len(text) or text[at] in "\"'`":
        cause = f"the literal that opens at {source.place(start)} is not closed; is it cut off?"
        return source.error(min(at, len(text.rstrip())), cause)
    return source.error(at, f"expected {wanted} or a closing bracket, but found {quote(text[at])}")


def _grid(source: Text, rows: list[Row]) -> Grid:
    return Grid(
        [row.cells for row in rows], lambda r, c: source.locate(rows[r].offset(source.text, c))
    )
