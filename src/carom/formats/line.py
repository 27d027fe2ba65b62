"""One line of a pasted text: its margin and its comment, and whether it is a row of a board."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from carom.formats.cells import Span, cells_in, kind_of, separators_of
from carom.formats.legend import Legend
from carom.formats.paste import BREAK, PAD, Text
from carom.model.errors import quote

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
PROSE = r"[A-Z]?[^\W\d_A-Z]{2,}|[\d:./-]*[2-9][\d:./-]*|^\s*#+ "  # words, dates, a comment mark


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
        if self.cells[:1] not in "-0123456789":
            return None
        return re.fullmatch(NUMBER, self.text.strip(f" \t,;{PAD}"))

    @property
    def comment_mark(self) -> str:
        return self.margin and "".join(re.findall("//|--|[#%]", self.margin))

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

    @property
    def is_label(self) -> bool:
        return self.cells.lower().lstrip("#").startswith(LABELS)


def lines_of(text: str, legend: Legend) -> Iterator[Line]:
    start = 0
    for line in text.replace(BREAK, "\n").split("\n"):
        is_bare = not line.translate(legend.no_cells) and (
            line[:1] not in "#>" or (legend.own and line[:1] == "#")
        )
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


def is_row(line: Line, neighbours: list[Line], legend: Legend) -> bool:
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
    return len(cells) in widths and line.is_solid and not (is_word or line.is_label)


def could_be_row(text: str, width: int, legend: Legend) -> bool:
    """Whether text that is left out has a row's worth of cells in it, beside any words."""
    if len(text) < width:
        return False
    rest = re.sub(PROSE, "", text.replace(PAD, "")).replace(" ", "")
    return len(rest) - len(rest.translate(legend.no_cells)) >= max(2, width)


def has_shape(line: Line, row: Line) -> bool:
    """Whether a line in other letters is as wide as a row, or nearly."""
    if line.cells == "0" and row.cells.isdigit():
        return True
    is_aside = line.is_frame or line.is_label or line.comment_mark > row.comment_mark
    slack = 0 if line.number or line.is_rule else 1
    is_as_wide = bool(line.cells) and abs(len(line.cells) - len(row.cells)) <= slack
    return is_as_wide and line.is_solid and not is_aside


def passed_over(source: Text, at: int, text: str) -> str:
    note = f"passed over {quote(text.replace(PAD, '').strip())}, which could be a row"
    return f"{source.place(at)}: {note}"


def side_by_side(line: Line, legend: Legend) -> list[Line]:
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
