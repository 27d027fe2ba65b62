"""The second stage of reading a grid, for one row a line: gathering the rows of each board.

A line that could be a row is never dropped in silence. Either it stays in the board, for the later
stages to refuse by name, or a warning says that it was passed over.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from carom.formats import size_line
from carom.formats.cells import DELIMITERS, Rows
from carom.formats.legend import Legend
from carom.formats.line import (
    NEAR,
    Line,
    could_be_row,
    has_shape,
    is_row,
    lines_of,
    passed_over,
    side_by_side,
)
from carom.formats.paste import PAD, Text

NO_BOARD = (
    "there is no board here: expected rows such as ..R and G.D, or of 0 and 1, or JSON; "
    "for other letters, pass --legend"
)


def find(source: Text, legend: Legend) -> list[Rows]:
    """Every board in the text. There is at least one, though it may be a faulty one."""
    lines = list(lines_of(source.text, legend))
    filled = [i for i, line in enumerate(lines) if line.cells]
    padded = [None, *(lines[i] for i in filled), None]
    rows = [
        i
        for i, above, below in zip(filled, padded, padded[2:], strict=False)
        if is_row(lines[i], [line for line in (above, below) if line], legend)
    ]
    if not (rows := rows or _in_other_letters(lines)):
        raise source.error(lines[filled[0]].start if filled else 0, NO_BOARD)
    boards, taken = _boards(source, lines, rows, legend), set(rows)
    return [_board(source, lines, board, taken, legend) for board in boards]


def _in_other_letters(lines: list[Line]) -> list[int]:
    """The most lines in a row of one length, so that the refusal can name a letter of theirs."""
    widths = groupby(range(len(lines)), lambda i: len(lines[i].text) * bool(lines[i].cells))
    most = max((list(run) for width, run in widths if width), key=len, default=[])
    return most if len(most) > 1 else []


def _boards(source: Text, lines: list[Line], rows: list[int], legend: Legend) -> list[list[int]]:
    """The numbers of each board's lines. Rows that stand apart may still be one board."""
    runs = [rows[:1]]
    for above, i in pairwise(rows):
        if all(line.is_frame for line in lines[above + 1 : i]):
            runs[-1].append(i)
        else:
            runs.append([i])
    double_spaced = all(len(run) == 1 for run in runs)

    def cells(run: list[int]) -> list[str]:
        return [lines[i].cells for i in run]

    # The contest's matrices are square, which settles what a blank line in one means.
    squares = all(len(run) == len(lines[run[0]].cells) for run in runs)
    is_one = double_spaced or len(rows) == len(lines[rows[0]].cells)
    boards, lacking = runs[:1], legend.lacks(cells(runs[0]))
    for run in runs[1:]:
        before = boards[-1]
        titles = [
            line for line in lines[before[-1] + 1 : run[0]] if line.cells and not line.is_rule
        ]
        is_size_or_answer = any(len(part) == 1 and lines[part[0]].number for part in (before, run))
        if any(re.fullmatch(r"#*[^\W\d_]{2,20}#?\d+[:.]?", title.cells) for title in titles):
            apart = True
        elif legend.own or "".join(cells([before[-1], *run])).strip("01"):
            apart = not (lacking or legend.lacks(cells(run))) and bool(titles or not double_spaced)
        elif not titles and any(line.is_rule for line in lines[before[-1] + 1 : run[0]]):
            apart = squares
        elif titles:
            apart = squares or not (titles[-1].is_comment or lines[run[0]].cells.startswith("01"))
        elif not (apart := squares) and not (is_one or is_size_or_answer):
            cause = (
                "a blank line parts the matrix here, so this could be one board or two; "
                "remove the line, or put a title between the boards"
            )
            raise source.error(lines[run[0]].start, cause)
        lacking = legend.lacks(cells(run)) & ({"robot", "goal"} if apart else lacking)
        if apart:
            boards.append(run)
        else:
            before += run
    return boards


def _board(
    source: Text, lines: list[Line], numbers: list[int], taken: set[int], legend: Legend
) -> Rows:
    """`taken` numbers the rows of all the boards."""
    size, numbers = size_line.split_off(lines, numbers, taken)
    rows, empty = _with_strays(lines, numbers, legend)
    rows, commented = _without_comments(rows, legend)
    if len(rows) == 1:
        first, *others = side_by_side(line := rows[0], legend)
        rows = [first._replace(margin=line.margin * (first.start == line.start)), *others]
    if ">" in legend.meanings:
        rows = _with_leading_arrows(rows)
    passed = [(line.start, line.text) for line in (*empty, *commented)]
    passed += [
        (line.start, text)
        for line, text in _lost_rows(lines, numbers, taken, rows[0], legend)
        if line is not size
    ]
    warnings = [passed_over(source, *each) for each in passed[:3]]
    gaps = [b for a, b in pairwise(numbers) if any(not line.text for line in lines[a + 1 : b])]
    if len(taken) > len(numbers) + 2 and 0 < len(gaps) < len(numbers) - 1:
        note = "read this row as part of the board above; put a title between two boards"
        warnings.append(f"{source.place(lines[gaps[0]].start)}: {note}")
    if all(row.cells[:1] == "#" and row.cells.count("#") == 1 < len(row.cells) for row in rows):
        rows, note = _without_hashes(rows)
        warnings.append(f"{source.place(rows[0].start)}: {note}")
    if ">" not in legend.own and all(row.cells[:1] == ">" for row in rows):
        note = "read the > before each row as a one-way cell, not as a quotation mark"
        warnings.append(f"{source.place(rows[0].start)}: {note}")
    above = lines[max(0, numbers[0] - 2) : numbers[0]]
    doubt = size_line.fault(source, size, above, rows, legend) if size else None
    return Rows(source, [row.span for row in rows], False, tuple(warnings), doubt)


def _lost_rows(
    lines: list[Line], numbers: list[int], taken: set[int], row: Line, legend: Legend
) -> Iterator[tuple[Line, str]]:
    """What was left out in and around a board, and yet resembles that row of it."""
    first, last = numbers[0], numbers[-1]
    for i in range(max(0, first - NEAR), min(len(lines), last + NEAR + 1)):
        line = lines[i]
        left = line.margin + line.text * (i not in taken) + line.comment
        width = len(row.cells) - bool(line.comment)  # a comment mark may have taken a cell
        if could_be_row(left, width, legend) or (
            i in (first - 1, last + 1) and has_shape(line, row)
        ):
            yield line, left


def _with_strays(
    lines: list[Line], numbers: list[int], legend: Legend
) -> tuple[list[Line], list[Line]]:
    """The rows with the other lines that belong among them, and the lines that are in doubt."""
    rows = [lines[i] for i in numbers]
    delimiter = max(DELIMITERS, key=rows[0].text.count)
    has_blanks = not legend.spells_ice(row.cells for row in rows) or any(
        delimiter * 2 in row.text.replace(" ", "").replace(PAD, "") for row in rows
    )

    def is_blank_row(line: Line) -> bool:
        if line.cells or not has_blanks:
            return False
        if delimiter in rows[0].text:
            return line.text.count(delimiter) == rows[0].text.count(delimiter)
        return line.text == " " * len(rows[0].text)

    first, last = numbers[0], numbers[-1]
    while first and is_blank_row(lines[first - 1]):
        first -= 1
    while last + 1 < len(lines) and is_blank_row(lines[last + 1]):
        last += 1
    kept, passed, own = [], [], set(numbers)
    is_ruled = len(numbers) > 2 and all(lines[i + 1].is_rule for i in numbers[:-1])
    for i, line in enumerate(lines[first : last + 1], first):
        is_table_rule = line.is_rule and (is_ruled or delimiter == "|")
        is_stray = line.cells and not (line.is_comment or is_table_rule)
        if i in own or is_stray or is_blank_row(line) or (" " in legend.own and not line.cells):
            kept.append(line)
        elif delimiter in line.text and not line.cells:
            passed.append(line)
    return kept, passed


def _without_comments(rows: list[Line], legend: Legend) -> tuple[list[Line], list[Line]]:
    """A comment mark before every row is a margin. Before some, it takes those rows out."""
    live = [row for row in rows if not row.comment_mark]
    if len(live) in (0, len(rows)):
        return rows, []
    if legend.spells_ice(row.cells for row in live):
        return live, [row for row in rows if row.comment_mark]
    # With spaces for ice, "# ##" is no comment.
    return [Line(r.start - len(r.margin), r.margin + r.text, "", r.cells) for r in rows], []


def _with_leading_arrows(rows: list[Line]) -> list[Line]:
    """A > that every row has is a quotation mark. So is another, unless the row would be short."""
    width, whole = max(len(row.cells) for row in rows), []
    quotes = min(row.margin.count(">") for row in rows)
    for row in rows:
        lack = width - len(row.cells)
        has_enough = 0 < lack <= row.margin.count(">") - quotes
        if has_enough and (arrows := re.search(rf"(?:>\s*){{{lack}}}$", row.margin[-9 * lack :])):
            start, margin = row.start - len(arrows[0]), row.margin[: -len(arrows[0])]
            row = Line(start, arrows[0] + row.text, margin, ">" * lack + row.cells, row.comment)
        whole.append(row)
    return whole


def _without_hashes(rows: list[Line]) -> tuple[list[Line], str]:
    """A hash before every row gives the same moves either way, but other column numbers."""
    if not rows[0].text.partition("#")[2][:1].isspace():
        return rows, "read the # before each row as a block, not as a comment mark"
    texts = [row.text.partition("#")[2] for row in rows]
    rows = [Line(r.span[1] - len(t), t, "#", r.cells[1:]) for r, t in zip(rows, texts, strict=True)]
    return rows, "read the # before each row as a comment mark, not as a block"
