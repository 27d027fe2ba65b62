"""Splits each line of a paste into a margin, a body that may be a row, and a remark."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from carom.formats.grids.cells import DELIMITERS, Row
from carom.formats.grids.legend import Legend
from carom.formats.grids.wording import are_cells, has_word, is_table_frame, tokens_in
from carom.formats.vocabulary import GROUND_WORDS

# A margin is a comment mark, a bullet, or the code that leads up to a string. The marks # and > are
# cells too, so only a whole board can tell whether they are a margin.
MARGIN = r"""(?x)
    [ \t>]*+ (?P<mark> //+ | /\*+ | % | [*-]-?(?=\s) )
  | [^"'`\n]{0,80}? [=(] \s*+ [rf]? (?=["'`]) | \s*+ \w+ \s*+ = \s*+ (?=\[)
  | \s*+ (?i:board|grid|map|maze) \s*+ [=:]
  | \s*+ (?i:row) (?=\s*\d)
"""
MARKED_REMARK = r"""(?x)
    // | \s (?:<-|←) | \\$
  | \*/ (?=[\s;]|$)                 # With cells after it, this is a cell and the end of a row.
  | (?<=["']) \s* \+ \s* $          # The next string is joined to this one.
  | (?<=["'\]]) ,? \s++ \#
"""
# A row's number or letter, as in `3:`, `"3",` or R's `[3,]`.
LABEL = r"""[\s,;|>#]*?["']?\[?(?P<label>\d{1,9}|[A-Z])(?:,\]|[.:)])?["']?(?: *[,;\t|]| +)"""
NUMBERED_TITLE = r"[#/\s]*+(?!row)[^\W\d]{2,20}\W*\d+\W*"
SIZE_OR_ANSWER = r"[ >#]*+(?:-1|0|(?P<first>[1-9]\d{0,8})(?:[\s,;xX×*]+(?P<second>[1-9]\d{0,8}))?)"


class Line(NamedTuple):
    """`body` begins at the offset `start`. `cells` is the body without its separators."""

    start: int
    body: str
    cells: str
    margin: str = ""
    mark: str = ""  # the comment mark or the bullet in the margin
    remark: str = ""

    @property
    def row(self) -> Row:
        return Row(self.start, self.body)

    @property
    def end(self) -> int:
        return self.start + len(self.body) + len(self.remark)

    @property
    def numbers(self) -> list[int] | None:
        """The numbers of a line that could be a size or an answer. 0 and -1 give an empty list."""
        found = len(self.body) < 200 and re.fullmatch(SIZE_OR_ANSWER, self.body.rstrip(" \t,;"))
        if not found or self.remark[:1].isalpha():
            return None
        return [int(number) for number in found.groups() if number]

    @property
    def label(self) -> re.Match[str] | None:
        return re.match(LABEL, self.body)

    @property
    def is_frame(self) -> bool:
        """Whether it is one of the lines that are drawn in a table."""
        return is_table_frame(self.body)

    @property
    def is_lone_mark(self) -> bool:
        """Whether it is an empty line of a comment or a quotation."""
        return self.body in ("#", ">", "# ", "> ") and self.cells in "#>"

    @property
    def is_filler(self) -> bool:
        """Whether it is empty, a comment or a line of dashes. Unlike a title, it parts nothing."""
        is_comment = self.mark in ("//", "%", "--") or (self.body + self.remark).lstrip()[:1] == "#"
        is_numbered_title = re.fullmatch(NUMBERED_TITLE, self.body + self.remark)
        is_empty = not self.cells.strip("-=~*>") and not self.remark
        return is_empty or (is_comment and not is_numbered_title)


def lines_in(text: str, legend: Legend) -> Iterator[Line]:
    start = 0
    for line in text.split("\n"):
        yield Line(start, line, line) if are_cells(line, legend) else _split(line, start, legend)
        start += len(line) + 1


def _split(line: str, start: int, legend: Legend) -> Line:
    found = re.match(MARGIN, line)
    is_margin = found and legend.own.keys().isdisjoint(found[0].strip())
    margin = found[0] if found and is_margin else ""
    mark = (found["mark"] or "") if found and is_margin else ""

    rest = line[len(margin) :]
    body = rest[: _start_of_remark(rest, legend)]
    cells = body.translate(legend.no_separators)
    return Line(start + len(margin), body, cells, margin, mark, rest[len(body) :])


def _start_of_remark(text: str, legend: Legend) -> int:
    """A remark begins at its mark, or at the first word after some cells."""
    if marked := re.search(MARKED_REMARK, text):
        text = text[: marked.start()]
    if not re.search(r"[^\W\d_]{2}", text):
        return len(text)
    tokens = re.finditer(legend.token_pattern, text)
    word = next((token for token in tokens if has_word(token[0], legend)), None)
    if word is None or _is_cell_in_words(text[word.start() :]):
        return len(text)

    # In a sheet the remark is a whole field, unless that field begins with a cell.
    field = max(text.rfind(delimiter, 0, word.start()) for delimiter in DELIMITERS) + 1
    lead = tokens_in(text[field : word.start()], legend)
    if field and not (lead and are_cells(lead[0], legend)):
        return field
    if not tokens_in(text[: word.start()], legend):
        return len(text)
    before = text[: word.start()].rstrip(" (")
    has_comment_mark = re.search(r"(?:^|\s)(?:#+|--?)$", before)
    return has_comment_mark.start() if has_comment_mark else len(before)


def _is_cell_in_words(remark: str) -> bool:
    """Whether a word stands for a cell, as in `R,.,wall`, or has more cells after it."""
    fields = [field.strip(" \"'") for field in re.split(f"[{DELIMITERS}]", remark)]
    has_later_cell = any(len(field) == 1 for field in fields) or re.search(r" [.#_] *$", remark)
    return fields[0].lower() in GROUND_WORDS or bool(has_later_cell)
