"""Takes away what stands around a board's rows: comment marks, row numbers and headings."""

import re

from carom.formats.grids.cells import Row, rows_in_line
from carom.formats.grids.legend import Legend
from carom.formats.grids.lines import Line
from carom.formats.grids.wording import are_cells, is_word, tokens_in
from carom.formats.text import Text
from carom.model.errors import PuzzleError
from carom.model.messages import Message, labelled

# A # is surely a comment mark if it is set apart from cells that stand close together, or if digits
# follow it, since a matrix has no # among its cells.
SURE_COMMENT = r"\s*+#(?:\s++[^\s,;|]{2}\S*+\s*+|[\s\[]*+[01][01\s,;\]]*+)"


def is_heading(line: Line, below: Line, legend: Legend) -> bool:
    """Whether a line numbers the columns, as in `0 1 2`, `A,B,C`, `V1 V2` or a ruler `01234`."""
    if len(line.body) > 100_000 or (are_cells(line.cells, legend) and line.body == line.cells):
        return False
    numbered = below.body[below.label.end() :] if below.label else below.body
    columns = len(numbered.translate(legend.no_separators).lstrip("#>"))
    labels = [token for token in tokens_in(line.body, legend) if not is_word(token, legend)]
    if len(labels) == 1 and len(labels[0]) > 2 and labels[0].isdecimal():
        return labels[0] in ("0123456789" * (len(labels[0]) // 10 + 2))[: len(labels[0]) + 1]
    if len(labels) < max(2, columns) or not _count_up(labels):
        return False
    has_empty_corner = _indent(line) > _indent(below) and below.label is not None
    return has_empty_corner or (line.numbers is None and not _could_be_cells(labels, legend))


def continues_numbers(above: Line, below: Line) -> bool:
    """Whether two lines begin with consecutive row numbers, and have as many fields."""
    if not (above.label and below.label):
        return False
    first, second = _number_of(above.label["label"]), _number_of(below.label["label"])
    has_fields = re.search("[,;\t]", above.body) and above.body.count(",") == below.body.count(",")
    is_as_long = bool(has_fields) or len(above.body) == len(below.body)
    return first is not None and second == first + 1 and is_as_long


def rows_of(
    source: Text, lines: list[Line], heading: Line | None, legend: Legend
) -> tuple[list[Row], tuple[str, ...]]:
    """The rows of a board's lines without their margins, and a warning if a # was taken away."""
    is_numbered = _have_row_numbers([line for line in lines if line.cells], bool(heading), legend)
    if heading and not is_numbered and are_cells(heading.cells, legend):
        lines = [heading, *lines]  # such as ",0,1", which only row numbers make a heading
    _check_marks(source, [line for line in lines if line.cells and not line.mark.startswith("/*")])
    rows = [line.row for line in lines]
    if any(line.remark and line.body.endswith((",", ";", "\t")) for line in lines):
        rows = [Row(row.start, re.sub("[,;\t] *$", "", row.text)) for row in rows]  # its column
    if ">" not in legend.own:
        rows = _without_quotation_marks(rows)
    warnings: tuple[str, ...] = ()
    if "#" not in legend.own and " " not in legend.own:
        rows, warnings = _without_hashes(source, rows, legend)
    if is_numbered:
        rows = [_without_label(row, line) for row, line in zip(rows, lines, strict=True)]
    return rows, warnings


def _check_marks(source: Text, lines: list[Line]) -> None:
    """A mark before every row is a margin. Before some, it may take those rows out, or not."""
    if len({line.mark for line in lines}) > 1:
        raise _commented_out(source, next(line.start for line in lines if line.mark))


def _commented_out(source: Text, at: int) -> PuzzleError:
    hint = Message("remove its mark if it belongs to the board, or else the whole line")
    return source.error(at, Message("this row is commented out, and others are not", hint=hint))


def _without_quotation_marks(rows: list[Row]) -> list[Row]:
    """A first column of one-way cells could never be entered, so it changes no optimum either."""
    while all(row.text.lstrip().startswith(">") for row in rows if row.text.strip()):
        rows = [row.after(row.text.find(">") + 1) for row in rows]
        if not any(row.text.strip() for row in rows):
            break
    return rows


def _without_hashes(
    source: Text, rows: list[Row], legend: Legend
) -> tuple[list[Row], tuple[str, ...]]:
    """A first column of blocks plays as the edge does, but gives other column numbers."""
    filled = [row for row in rows if row.text.strip()]
    marked = [row for row in filled if re.match(r"\s*#", row.text)]
    if not marked or not legend.spells_ice(row.text for row in filled):
        return rows, ()
    if len(filled) == 1 and _is_whole_board(filled[0], legend):
        return rows, ()
    surely_marked = [row for row in marked if re.fullmatch(SURE_COMMENT, row.text)]
    if surely_marked and len(marked) < len(filled):
        raise _commented_out(source, surely_marked[0].start)

    without = [row.after(row.text.find("#") + 1) for row in rows]
    if surely_marked:
        return without, ()
    is_only_there = len(marked) == len(filled) and not any("#" in row.text for row in without)
    if not is_only_there:
        return rows, ()
    place = source.place(filled[0].start)
    if re.match(r"\s*# ", filled[0].text):
        note = Message("read the # before each row as a comment mark, not as a block")
        return without, (labelled(place, note),)
    note = Message("read the # before each row as a block, not as a comment mark")
    return rows, (labelled(place, note),)


def _is_whole_board(line: Row, legend: Legend) -> bool:
    """Whether a line holds several rows of one length, so that none of its cells can be spared."""
    rows = rows_in_line(line, legend)
    lengths = {len(row.text.translate(legend.no_separators)) for row in rows}
    return len(rows) > 1 and len(lengths) == 1


def _have_row_numbers(lines: list[Line], has_heading: bool, legend: Legend) -> bool:
    """In a matrix of two rows, 0 and 1 are cells, unless the columns are numbered too."""
    labels = [line.label["label"] for line in lines if line.label]
    if len(labels) < len(lines) or not _count_up(labels):
        return False
    if not _could_be_cells(labels, legend):
        return True
    is_matrix = all(line.cells.isdigit() for line in lines)
    is_in_legend = any(label in legend.meanings for label in labels)
    return has_heading or not (is_matrix or is_in_legend or labels == ["0"])


def _could_be_cells(labels: list[str], legend: Legend) -> bool:
    return all(are_cells(label, legend) for label in labels)


def _without_label(row: Row, line: Line) -> Row:
    return row.after(line.start + line.label.end() - row.start) if line.label else row


def _count_up(labels: list[str]) -> bool:
    numbers = [_number_of(label) for label in labels]
    return any(numbers == list(range(first, first + len(labels))) for first in (0, 1))


def _number_of(label: str) -> int | None:
    """The number in a label such as `3`, `V3` or `col_3`, or that of a column's letters."""
    if digits := re.fullmatch(r"[^\W\d]*(\d{1,9})", label):
        return int(digits[1])
    if not re.fullmatch("[A-Za-z]{1,2}", label):
        return None
    *first, last = (ord(letter) - ord("A") + 1 for letter in label.upper())
    return 26 * sum(first) + last


def _indent(line: Line) -> int:
    """How much stands before the line's first token."""
    return line.body.find(line.cells[:1]) if line.cells else 0
