"""The second stage of reading a grid, for one row a line: telling rows from what surrounds them.

A line that could be a row is never dropped in silence. Either it stays in the board, for the later
stages to refuse by name, or a warning says that it was passed over.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from carom.formats.cells import DELIMITERS, Rows, Span, cells_in, kind_of, separators_of
from carom.formats.legend import Legend
from carom.formats.paste import BREAK, PAD, Text
from carom.model.errors import PuzzleError, quote

NO_BOARD = (
    "there is no board here: expected rows such as ..R and G.D, or of 0 and 1, or JSON; "
    "for other letters, pass --legend"
)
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
# Comment and quotation marks, a row's number, or an assignment. A hash is a comment mark only where
# it cannot be a block: before digits, or set apart from cells that stand close together.
MARGIN = (
    r"(?:\s*+(?:>|//+|/\*+|[*-]-?(?=\s)|%|\d+[:)](?=\s)|\w+\s*=\s*[rf]?(?=[\"'`\[])"
    r"|(?i:row )?\d{1,4}[.:]?\s(?=\s*+[^\s\d,;|]{2}\S*+\s*+$)|(?i:board|grid|map|maze)\s*[=:]"
    r"""|\#(?=[\s\[]*+\d[\d\s,;\]]*+$|\s++[^\s,;|]{2}\S*+\s*+$)))*+"""
)
COMMENT_AFTER = (
    r"""//|\*/|(?<=["'])\s*\+\s*$|\\$|\s(?:<-|←)|(?<=\S["'\]]),?\s++\#"""
    r"|(?<=[^\s#][^\s#])\s++\#\s++\w\w|\s\#\s++[^\W\d]{3}"
)
NEAR = 4  # the lines above and below a board in which a lost row is looked for
NUMBER = r"-1|0|([1-9]\d{0,8})(?:[\s,;xX×*]+([1-9]\d{0,8}))?"  # a size or an answer


class Line(NamedTuple):
    start: int  # of `text`, which is what the margin and a comment leave
    text: str
    margin: str
    cells: str
    comment: str = ""

    @property
    def span(self) -> Span:
        return self.start, self.start + len(self.text)

    @property
    def number(self) -> re.Match[str] | None:
        return re.fullmatch(NUMBER, self.text.strip(f" \t,;{PAD}"))

    @property
    def comment_mark(self) -> str:
        return "".join(re.findall("//|--|[#%]", self.margin))

    @property
    def is_comment(self) -> bool:
        return bool(self.comment_mark) or self.cells.startswith("#")

    @property
    def is_rule(self) -> bool:
        return bool(self.cells) and not self.cells.strip("-=+:~*")

    @property
    def is_frame(self) -> bool:
        """Whether it is one of a table's lines."""
        return self.is_rule and ("+" in self.cells or "|" in self.text)

    @property
    def is_solid(self) -> bool:
        """Whether it is spaced like a row, and not like words."""
        return len(self.text.split()) in (1, len(self.cells))


def find(source: Text, legend: Legend) -> list[Rows]:
    """Every board in the text. There is at least one, though it may be a faulty one."""
    lines = list(_lines(source.text, legend))
    filled = [i for i, line in enumerate(lines) if line.cells]
    padded = [None, *(lines[i] for i in filled), None]
    rows = [
        i
        for i, above, below in zip(filled, padded, padded[2:], strict=False)
        if _is_row(lines[i], [line for line in (above, below) if line], legend)
    ]
    if not (rows := rows or _in_other_letters(lines)):
        raise source.error(lines[filled[0]].start if filled else 0, NO_BOARD)
    boards, taken = _boards(source, lines, rows, legend), set(rows)
    return [_board(source, lines, board, taken, legend) for board in boards]


def _lines(text: str, legend: Legend) -> Iterator[Line]:
    start = 0
    for line in text.replace(BREAK, "\n").split("\n"):
        is_bare = not line.translate(legend.no_cells) and (legend.own or line[:1] != "#")
        margin = None if is_bare else re.match(MARGIN, line)
        first = margin.end() if margin and legend.own.keys().isdisjoint(margin[0].strip()) else 0
        comment = None if is_bare else re.compile(COMMENT_AFTER).search(line, first)
        body = line[first : comment.start() if comment else None]
        body = "" if body.lstrip().startswith(("```", "sep=")) else body
        yield Line(
            start + first, body, line[:first], cells_in(body, legend), line[first + len(body) :]
        )
        start += len(line) + 1


def looks_like_cells(cells: str, legend: Legend) -> bool:
    """Whether this is meant as a row, even if it has a slip in it."""
    strange = cells.translate(legend.no_cells)
    if not strange.strip("/"):
        return len(strange) < len(cells) and cells.lower() not in LABELS
    marks = sum(map(cells.count, {*"._01#DRG", *legend.own} - {" "}))
    is_prose = sum(letter.islower() or not letter.isascii() for letter in strange) > 1
    return 2 * marks >= len(cells) and not is_prose and not cells.lower().startswith(LABELS)


def _is_row(line: Line, neighbours: list[Line], legend: Legend) -> bool:
    cells = line.cells
    is_known = not cells.translate(legend.no_cells)
    if line.number:
        alike = [other.cells for other in neighbours if other.comment_mark == line.comment_mark]
        if is_known and "1" in legend.meanings and len(cells) in map(len, alike):
            return True
        return any(
            not other.strip("01") and (is_known or len(other) == len(cells)) for other in alike
        )
    if looks_like_cells(cells, legend):
        return True
    widths = [len(other.cells) for other in neighbours if looks_like_cells(other.cells, legend)]
    is_date = len(re.findall("[2-9]", cells)) > 1
    if line.is_rule or line.is_comment or not widths:
        return False
    if max(cells.count("."), cells.count("0") + cells.count("1")) > max(2, widths[0] / 2):
        return not is_date
    is_word = any(letter.isalpha() and not letter.isupper() for letter in cells)
    return len(cells) in widths and line.is_solid and not (is_word or _is_label(line))


def _is_label(line: Line) -> bool:
    return line.cells.lower().lstrip("#").startswith(LABELS)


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
    size, numbers = _without_size(lines, numbers, taken)
    rows, empty = _with_strays(lines, numbers, legend)
    rows, commented = _without_comments(rows, legend)
    if len(rows) == 1:
        rows = _side_by_side(rows[0], legend)
    passed = [(line.start, line.text) for line in (*empty, *commented)]
    for i in range(max(0, numbers[0] - NEAR), min(len(lines), numbers[-1] + NEAR + 1)):
        line, is_next = lines[i], i + 1 == numbers[0] or i - 1 == numbers[-1]
        left = line.margin + line.text * (i not in taken) + line.comment
        width = len(rows[0].cells) - bool(line.comment)  # a comment mark may have taken a cell
        is_like_row = could_be_row(left, width, legend) or (is_next and _has_shape(line, rows[0]))
        if is_like_row and line is not size:
            passed.append((line.start, left))
    warnings = [passed_over(source, *each) for each in passed[:3]]
    gaps = [b for a, b in pairwise(numbers) if any(not line.text for line in lines[a + 1 : b])]
    if len(taken) > len(numbers) + 2 and 0 < len(gaps) < len(numbers) - 1:
        note = "read this row as part of the board above; put a title between two boards"
        warnings.append(f"{source.place(lines[gaps[0]].start)}: {note}")
    if all(row.cells[:1] == "#" and row.cells.count("#") == 1 < len(row.cells) for row in rows):
        rows, note = _without_hashes(rows)
        warnings.append(f"{source.place(rows[0].start)}: {note}")
    # A size may take two lines.
    above = [line.cells for line in lines[max(0, numbers[0] - 2) : numbers[0]]]
    is_size = sorted(above) == sorted([str(len(rows)), str(len(rows[0].cells))])
    doubt = _size_fault(source, size, rows, legend) if size and not is_size else None
    return Rows(source, [row.span for row in rows], False, tuple(warnings), doubt)


def _without_size(
    lines: list[Line], numbers: list[int], taken: set[int]
) -> tuple[Line | None, list[int]]:
    """The size that is written above the rows, and the rows without it and an answer below."""
    first = lines[numbers[0]]
    before = [i for i in range(max(0, numbers[0] - NEAR), numbers[0]) if lines[i].cells]
    above = lines[before[-1]] if before and before[-1] not in taken else None
    # No matrix begins with a block, so a first line such as "10" or "11 11" is its size.
    if (
        len(numbers) > 1
        and first.number
        and first.number[1]
        and not lines[numbers[1]].cells.strip("01")
    ):
        counted = int(first.number[1]) == len(numbers) - 1
        if counted or len(first.cells) != len(lines[numbers[1]].cells):
            above, numbers = first, numbers[1:]
    size = above and above.comment_mark == lines[numbers[0]].comment_mark and above.number
    if not size or not size[1]:
        return None, numbers
    last = lines[numbers[-1]]
    is_answer = last.number and len(last.cells) != len(lines[numbers[0]].cells)
    return above, numbers[:-1] if is_answer and int(size[1]) == len(numbers) - 1 else numbers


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


def could_be_row(text: str, width: int, legend: Legend) -> bool:
    """Whether text that is left out has a row's worth of cells in it, beside any words."""
    rest = re.sub(
        r"[A-Z]?[^\W\d_A-Z]{2,}|[\d:./-]*[2-9][\d:./-]*|^\s*#+ ", "", text.replace(PAD, "")
    )
    return len(rest) - len(rest.translate(legend.no_cells)) - rest.count(" ") * (
        " " in legend.own
    ) >= max(2, width)


def passed_over(source: Text, at: int, text: str) -> str:
    note = f"passed over {quote(text.replace(PAD, '').strip())}, which could be a row"
    return f"{source.place(at)}: {note}"


def _has_shape(line: Line, row: Line) -> bool:
    """Whether a line in other letters is as wide as a row, or nearly."""
    if line.cells == "0" and row.cells.isdigit():
        return True
    if (
        line.is_frame
        or _is_label(line)
        or line.comment_mark > row.comment_mark
        or not line.is_solid
    ):
        return False
    slack = 0 if line.number or line.is_rule else 1
    return bool(line.cells) and abs(len(line.cells) - len(row.cells)) <= slack


def _without_hashes(rows: list[Line]) -> tuple[list[Line], str]:
    """A hash before every row gives the same moves either way, but other column numbers."""
    if not rows[0].text.partition("#")[2][:1].isspace():
        return rows, "read the # before each row as a block, not as a comment mark"
    texts = [row.text.partition("#")[2] for row in rows]
    rows = [Line(r.span[1] - len(t), t, "#", r.cells[1:]) for r, t in zip(rows, texts, strict=True)]
    return rows, "read the # before each row as a comment mark, not as a block"


def _side_by_side(line: Line, legend: Legend) -> list[Line]:
    """One line holds several rows if it has two kinds of gap, as in `..R/G..` and `0 0; 0 1`."""
    marks = separators_of(legend)[" " in legend.own :] + "/" * ("/" not in legend.own)
    if not any(mark in line.text for mark in marks):
        return [line]
    strings = list(re.finditer(r"""(["'])[^"']{2,}\1""", line.text))
    if len(strings) > 1 and "".join(cells_in(s[0], legend) for s in strings) == line.cells:
        return [Line(line.start + s.start(), s[0], "", cells_in(s[0], legend)) for s in strings]
    if "  " in line.text.strip() and not legend.spells_ice([line.cells]):
        return [line]  # splitting would lose the spaces, which may be cells
    cells = list(re.finditer(f"[^{re.escape(marks)}{PAD}]", line.text))
    gaps = [
        (kind_of(line.text[a.end() : b.start()].replace(PAD, "")), a, b) for a, b in pairwise(cells)
    ]
    counts = Counter(kind for kind, _, _ in gaps)
    if len(set(map(frozenset, counts))) != 2 and set(counts) != {"/"}:
        return [line]
    rarer = min(counts, key=lambda kind: (not kind, kind not in "/;", counts[kind], -len(kind)))
    ends = [at for kind, a, b in gaps if kind == rarer for at in (a.end(), b.start())]
    ends = [cells[0].start(), *ends, cells[-1].end()]
    texts = (
        (start, line.text[start:end]) for start, end in zip(ends[::2], ends[1::2], strict=True)
    )
    return [Line(line.start + start, text, "", cells_in(text, legend)) for start, text in texts]


def _size_fault(source: Text, line: Line, rows: list[Line], legend: Legend) -> PuzzleError | None:
    size = [int(number) for number in line.number.groups() if number] if line.number else []
    found = [len(rows), max(len(row.cells) for row in rows)]
    if not legend.spells_ice(row.cells for row in rows) and len(rows) in size:
        return None  # blank cells are not counted yet
    if size in (found, found[::-1], found[:1]):
        return None
    if size[0] != found[0]:
        return source.error(line.start, f"{size[0]} rows announced, {found[0]} found")
    return source.error(line.start, f"{size[1]} columns announced, {found[1]} found")
