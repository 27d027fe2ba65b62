"""Finds boards written one row a line, among titles, sizes, comment marks and answers."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from carom.formats.grid import Grid
from carom.formats.legend import Legend
from carom.formats.paste import BREAK, GAP, Text

SEPARATORS = " \t\f\v,;|\"'`[](){}" + GAP
NO_SEPARATORS = str.maketrans("", "", SEPARATORS)
NO_BOARD = "there is no board here: expected rows such as ..R and G.D, or of 0 and 1, or JSON"
LABELS = (
    "board",
    "grid",
    "map",
    "maze",
    "input",
    "output",
    "result",
    "level",
    "test",
    "text",
    "code",
)

# Comment and quotation marks, an assignment, or a row's number. A hash may be a block: see _hashes.
PREFIX = (
    r"""(?:[\s>]|//+|/\*+|\*(?=\s)|--(?=\s)|-(?=\s)|%|\d+[:)](?=\s)|\w+\s*=\s*[rf]?(?=["'`]))*+"""
)
SUFFIX = r"""//|\*/|(?<=["'])\s*\+\s*$|\\$|(?<=["'\]]),?\s+\#|(?<=[^\s#][^\s#])\s+\#\s"""


class Line(NamedTuple):
    start: int
    end: int
    cells: str  # what is left without separators; empty for a blank line or a rule


def find(source: Text, legend: Legend) -> list[Grid]:
    """Every board in the text. There is at least one, though it may be a faulty one."""
    lines = list(_lines(source.text, legend))
    filled = [line for line in lines if line.cells]
    if len(filled) == 1:
        lines = _side_by_side(source.text, filled[0], legend)
    blocks = [
        block for section in _sections(lines, legend) for block in _blocks(source, section, legend)
    ]
    if not blocks:
        raise source.error(filled[0].start if filled else 0, NO_BOARD)
    return [_grid(source, block) for block in blocks]


def _lines(text: str, legend: Legend) -> Iterator[Line]:
    start = 0
    for line in text.replace(BREAK, "\n").split("\n"):
        if not line.translate(legend.no_cells):
            yield Line(start, start + len(line), line.replace("…", "..."))
        else:
            prefix = re.match(PREFIX, line)
            first = prefix.end() if prefix else 0
            suffix = re.compile(SUFFIX).search(line, first)
            yield _line(text, start + first, start + (suffix.start() if suffix else len(line)))
        start += len(line) + 1


def _sections(lines: list[Line], legend: Legend) -> list[list[Line]]:
    """The lines, cut before each numbered title such as "Example 2"."""
    sections: list[list[Line]] = [[]]
    for line in lines:
        title = len(line.cells) < 30 and re.fullmatch(r"#*[^\W\d_]{2,}#?\d+[:.]?", line.cells)
        if title and not looks_like_cells(line.cells, legend):
            sections.append([])
        sections[-1].append(line)
    filled = [[line for line in section if line.cells] for section in sections]
    return [
        s
        for s, f in zip(sections, filled, strict=True)
        if len(s) == len(lines) or not _is_answer(f[1:])
    ]


def _line(text: str, start: int, end: int) -> Line:
    cells = text[start:end].translate(NO_SEPARATORS).replace("…", "...")
    is_rule = not cells.strip("-=+:~*") or text.startswith("```", start) or cells == "sep="
    return Line(start, end, "" if is_rule else cells)


def _side_by_side(text: str, line: Line, legend: Legend) -> list[Line]:
    """A single line may hold all the rows, as in `..R ... G..` or `..R/.../G..`."""
    words = re.compile(rf"[^/{re.escape(SEPARATORS[:-1])}]+").finditer(text, line.start, line.end)
    parts = [part for word in words if (part := _line(text, *word.span())).cells]
    rows = len(parts) > 1 and all(len(part.cells) > 1 for part in parts)
    return parts if rows and any(looks_like_cells(part.cells, legend) for part in parts) else [line]


def looks_like_cells(cells: str, legend: Legend) -> bool:
    """Whether this is meant as a row, even if it has a slip in it."""
    strange = cells.translate(legend.no_cells)
    if not strange:
        return cells.lower() not in LABELS
    marks = sum(map(cells.count, "._01#DRG"))
    is_prose = sum(letter.islower() or not letter.isascii() for letter in strange) > 1
    return 2 * marks >= len(cells) and not is_prose and not cells.lower().startswith(LABELS)


def _is_row(text: str, line: Line, width: int, digits: bool, legend: Legend) -> bool:
    cells = line.cells
    if "1" in legend.meanings and len(cells) == width and not cells.translate(legend.no_cells):
        return True
    if not digits and re.fullmatch(r"-?[1-9][\dxX×*]*", cells):
        return False  # a size or an answer
    if not digits and cells.strip("0") == "" and len(cells) != width:
        return False
    if looks_like_cells(cells, legend):
        return text[line.start] != "#" or not (cells[1:].isdigit() and len(cells) < width)
    # Passing over a line that could be a row would change the board without a word.
    is_note = cells[0] == "#" or len(re.findall("[2-9]", cells)) > 1  # a comment, or a date
    if sum(map(cells.count, "01" if digits else ".")) > max(2, width / 2) and not is_note:
        return True
    words = text[line.start : line.end].split()
    solid = len(words) in (1, len(cells)) and cells.isascii() and cells == cells.upper()
    return len(cells) == width and solid and not cells.lower().startswith(LABELS)


def _blocks(source: Text, lines: list[Line], legend: Legend) -> Iterator[list[Line]]:
    """Each board's rows. A title, or a gap in a board that has no gaps elsewhere, parts them."""
    likely = [line.cells for line in lines if line.cells and looks_like_cells(line.cells, legend)]
    if not likely:
        return
    weights: Counter[int] = Counter()
    for cells in likely:
        weights[len(cells)] += len(cells)
    width = weights.most_common(1)[0][0]
    digits = all(cells.lstrip("#")[:1].isdigit() for cells in likely if len(cells) == width)

    heading: Line | None = None
    parts: list[tuple[Line | None, list[Line]]] = []  # each with the line above it
    after_row = False
    for line in lines:
        is_row = bool(line.cells) and _is_row(source.text, line, width, digits, legend)
        if is_row and not after_row:
            parts.append((heading, []))
        if is_row:
            parts[-1][1].append(line)
        if line.cells:
            heading = None if is_row else line
        after_row = is_row
    for heading, rows in _join(source, parts, digits, legend):
        if rows := _without_size(source, heading, rows):
            yield rows


def _join(
    source: Text, parts: list[tuple[Line | None, list[Line]]], digits: bool, legend: Legend
) -> list[tuple[Line | None, list[Line]]]:
    """Decide which stretches of rows belong to one board."""
    if len(parts) > 1 and parts[-1][0] and _is_answer(parts[-1][1]):
        parts = parts[:-1]
    if digits:
        parts = [
            part for i, part in enumerate(parts) if not (i and part[0] and _is_answer(part[1]))
        ]
    boards = parts[:1]
    double_spaced = all(len(rows) == 1 for _, rows in parts)
    # The contest's matrices are square, which settles what a blank line in one means.
    squares = [len(rows) == len(rows[0].cells) for _, rows in parts]
    one_square = (
        sum(len(rows) for _, rows in parts) == len(parts[0][1][0].cells) if parts else False
    )
    for heading, rows in parts[1:]:
        so_far = boards[-1][1]
        if digits:
            just_size = len(so_far) == 1 and so_far[0].cells[0] != "0"
            apart = all(squares) or (bool(heading) and not rows[0].cells.startswith("01"))
            if not (
                apart or heading or one_square or double_spaced or just_size or _is_answer(rows)
            ):
                raise source.error(
                    rows[0].start,
                    "a blank line parts the matrix here, so this could be one board or two; "
                    "remove the line, or put a title between the boards",
                )
        else:
            apart = (bool(heading) or not double_spaced) and all(
                legend.is_whole(row.cells for row in part) for part in (rows, so_far)
            )
        if apart:
            boards.append((heading, rows))
        else:
            # A stray line inside a board stays in it, to be refused by name; a comment does not.
            is_stray = heading and not source.text[: heading.start + 1][-4:].strip().startswith(
                ("#", "//")
            )
            so_far.extend([heading, *rows] if heading and is_stray else rows)
    return boards


def _is_answer(rows: list[Line]) -> bool:
    return len(rows) == 1 and bool(re.fullmatch(r"-1|0|[1-9]\d{0,8}", rows[0].cells))


def _without_size(source: Text, heading: Line | None, rows: list[Line]) -> list[Line]:
    """Check a size written above the rows, and drop it and an answer written below them."""
    # No matrix begins with a block, so a first line such as "10" or "11 11" is its size.
    size = _size(source, rows[0]) if len(rows) > 1 else []
    if size and (size[0] == len(rows) - 1 or len(rows[0].cells) != len(rows[1].cells)):
        heading, rows = rows[0], rows[1:]
    size = _size(source, heading) if heading else []
    last = rows[-1].cells
    cannot_be_row = last.strip("01") or size[:1] == [len(rows) - 1]
    if cannot_be_row and _is_answer(rows[-1:]) and len(last) != len(rows[0].cells):
        rows = rows[:-1]
    if heading and size:
        found = [len(rows), len(rows[0].cells)]
        hashed = [found[0], found[1] - rows[0].cells.startswith("#")]
        if not any(size in (shape, shape[::-1], shape[:1]) for shape in (found, hashed)):
            axis = int(size[0] == found[0])
            cause = f"{size[axis]} {('rows', 'columns')[axis]} announced, {found[axis]} found"
            raise source.error(heading.start, cause)
    return rows


def _size(source: Text, line: Line) -> list[int]:
    text = source.text[line.start : line.end]
    found = re.fullmatch(r"[\s#]*([1-9]\d{0,8})(?:[\s,;xX×*]+([1-9]\d{0,8}))?[\s,;]*", text)
    return [int(number) for number in found.groups() if number] if found else []


def _grid(source: Text, rows: list[Line]) -> Grid:
    rows, warnings = _hashes(source, rows)

    def locate(row: int, col: int) -> tuple[int, int]:
        return source.locate(offset_of_cell(source.text, rows[row].start, rows[row].end, col))

    return Grid([row.cells for row in rows], locate, warnings)


def _hashes(source: Text, rows: list[Line]) -> tuple[list[Line], tuple[str, ...]]:
    """Tell a comment mark before every row from a column of blocks."""
    text = source.text
    if not all(row.cells[0] == "#" for row in rows):
        return rows, ()
    bare = [_line(text, text.index("#", row.start) + 1, row.end) for row in rows]
    if not all(row.cells for row in bare):
        return rows, ()
    sample = text[bare[0].start : bare[0].end].rstrip()
    packed = any(a not in SEPARATORS and b not in SEPARATORS for a, b in pairwise(sample))
    if bare[0].cells.isdigit() or (sample[0] in " \t" and packed):
        return bare, ()
    if any("#" in row.cells for row in bare):
        return rows, ()
    # Either way the moves are the same, but every column's number differs by one.
    is_comment = sample[0] in " \t"
    reading = "a comment mark, not as a block" if is_comment else "a block, not as a comment mark"
    note = f"{source.place(rows[0].start)}: read the # before each row as {reading}"
    return bare if is_comment else rows, (note,)


def offset_of_cell(text: str, start: int, end: int, col: int) -> int:
    """Where a row that spans text[start:end] has that cell, or would have it."""
    after_last = start
    for offset in range(start, end):
        if text[offset] not in SEPARATORS and not text[offset].isspace():
            col -= 3 if text[offset] == "…" else 1
            after_last = offset + 1
            if col < 0:
                return offset
    return after_last
