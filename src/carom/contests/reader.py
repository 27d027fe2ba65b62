"""A contest's input, read a line at a time. A fault is named by its line and column."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from carom.formats.encoding import check_is_text
from carom.formats.grids.legend import legend_of
from carom.formats.leftovers import Surroundings, check_leftovers
from carom.formats.paste import INVISIBLE, LOOK_ALIKES
from carom.formats.text import Text, plain_newlines
from carom.model.errors import PuzzleError, quote
from carom.model.messages import Message
from carom.model.puzzle import Puzzle

GAPS = r"[\s,]+"
# What stands above an example on the sites, a Markdown fence, and a DOS file's last byte.
TITLE = r"(?i)\s*(?:```.*|(?:예제\s*)?입력.*|(?:sample |example )?input\b.*|\x1a)\s*"
LITERAL_PART = r"""(?P<row>"[^"\n]*+"|'[^'\n]*+'|[\[{][\d\s,]*\d[\s,]*+[\]}])|[\[\]{}]|[^\s,]"""


class Line(NamedTuple):
    at: int
    text: str


class Reader:
    def __init__(self, source: Text, lines: list[Line], gaps: Sequence[Text] = ()) -> None:
        """`gaps` is the text around the input, which must not change it."""
        self.gaps = gaps
        self.source, self.lines = source, deque(lines)
        self.last = lines[0] if lines else Line(0, "")
        self.grid: list[Line] = []

    def numbers(self, *names: str) -> list[int]:
        """The next line, which has a whole number for each of the names."""
        words = self._next(" ".join(names)).text.split()
        if len(words) != len(names) or not all(re.fullmatch("[0-9]{1,9}", w) for w in words):
            found = quote(self.last.text.strip())
            raise self.error(
                Message(
                    "this line should give {names}, not {text}",
                    names=" ".join(names),
                    text=found,
                )
            )
        return list(map(int, words))

    def skips(self, word: str) -> bool:
        """Pass over the next line if it is just that word, and say whether it was."""
        is_next = bool(self.lines) and self.lines[0].text.strip() == word
        if is_next:
            self._next(word)
        return is_next

    def rows(self, letters: str, count: int | None = None, width: int | None = None) -> list[str]:
        """So many rows of so many cells; by default all, as wide as the first."""
        rows, self.grid = [], []
        allowed = letters + "…" if "." in letters else letters
        stray = re.compile(rf"[^\s,{re.escape(allowed)}]")
        for number in range(len(self.lines) if count is None else count):
            at, text = line = self._next(
                Message("row {row} of {count}", row=number + 1, count=count)
            )
            if found := stray.search(text):
                cause = Message(
                    "{text} is not a cell",
                    text=quote(found[0]),
                    hint=Message("this problem has {choices}", choices=" ".join(letters)),
                )
                raise self.source.error(at + found.start(), cause)
            row = re.sub(GAPS, "", text).replace("…", "...")
            if len(row) != (width := len(row) if width is None else width):
                raise self.error(
                    Message(
                        "this row has {count} cells, where {width} are expected",
                        count=len(row),
                        width=width,
                    )
                )
            rows.append(row)
            self.grid.append(line)
        if not rows or not rows[0]:
            raise self.error(Message("there is no board here"))
        return rows

    def checked(self, puzzle: Puzzle) -> Puzzle:
        """The puzzle that was read, unless the text around it could make it another."""
        if self.gaps:
            check_leftovers(self.gaps, (), Surroundings.of([puzzle], legend_of(puzzle.rules)))
        return puzzle

    def error(self, cause: str, row: int | None = None) -> PuzzleError:
        """At the line that was read last, or at one of the rows."""
        return self.source.error((self.last if row is None else self.grid[row]).at, cause)

    def _next(self, wanted: str) -> Line:
        if not self.lines:
            end = self.last.at + len(self.last.text)
            raise self.source.error(end, Message("the input ends before {wanted}", wanted=wanted))
        self.last = self.lines.popleft()
        return self.last


def plain_text(text: str) -> Text:
    """Undo what copying from a page does to a text."""
    check_is_text(Text(text))
    return Text(plain_newlines(text).translate(LOOK_ALIKES)).replaced(INVISIBLE, "")


def readers(text: str, is_counted: bool) -> Iterator[Reader]:
    """One for each list in the text, or each run of lines. A counted input says where it ends."""
    source = plain_text(text)
    if not is_counted and re.search(r"[\[{]", source.text):
        found = _literals(source)
    else:
        found = (Reader(source, lines) for lines in _runs(source, is_counted) if lines)
    first = next(found, None)
    if not first:
        raise source.error(0, Message("there is no board here"))
    yield from chain([first], found)


def _runs(source: Text, is_counted: bool) -> list[list[Line]]:
    groups: list[list[Line]] = [[]]
    for found in re.finditer(r"(?m)^.*", source.text):
        if found[0].strip() and not re.fullmatch(TITLE, found[0]):
            groups[-1].append(Line(found.start(), found[0]))
        elif groups[-1] and not is_counted:
            groups.append([])
    return groups


def _literals(source: Text) -> Iterator[Reader]:
    """A reader for each list of rows, with the text on both sides of it."""
    lists = list(_lists_of_rows(source))
    ends = [0, *(end for _, end, _ in lists)]
    starts = [*(start for start, _, _ in lists), len(source.text)]
    gaps = [source.part(end, start) for end, start in zip(ends, starts, strict=True)]
    for number, (_, _, rows) in enumerate(lists):
        yield Reader(source, rows, [gap for gap in gaps[number : number + 2] if gap.text.strip()])


def _lists_of_rows(source: Text) -> Iterator[tuple[int, int, list[Line]]]:
    """Yield the start, the end and the rows of each."""
    rows: list[Line] = []
    depth = start = 0
    for part in re.finditer(LITERAL_PART, source.text):
        if part[0] in "[{":
            start = start if depth else part.start()
            depth += 1
        elif part[0] in "]}" and depth:
            depth -= 1
            if rows and not depth:
                yield start, part.end(), rows
                rows = []
        elif part["row"] and depth:
            rows.append(Line(part.start() + 1, part[0][1:-1]))
        elif depth:
            cause = Message("{text} does not belong here", text=quote(part[0]))
            raise source.error(part.start(), cause)
    if depth:
        cause = Message("the input ends before its last bracket")
        raise source.error(len(source.text.rstrip()), cause)
