"""Finds the boards among plain lines, each as a *block* of them.

A *run* is a stretch of rows with nothing between them. A line that touches a run and could be a row
is taken into it, so that the error can name its letter. Runs that only blank lines or comments part
make a *group*, which is one board or several.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from carom.formats.grids import cells, margins
from carom.formats.grids.grid import Grid
from carom.formats.grids.legend import Legend
from carom.formats.grids.lines import Line, lines_in
from carom.formats.grids.wording import (
    LETTERS,
    LONE_NUMBER,
    are_cells,
    could_be_row,
    is_row_of_cells,
    is_word,
    tokens_in,
)
from carom.formats.text import Text
from carom.model.errors import PuzzleError
from carom.model.messages import Message

# Titles that are no row, even where they are as wide as one.
TITLES = r"(?i)#*(?:board|grid|map|maze|input|output|result|level|test|text|code|easy|hard|sep)\W*"

WRITTEN_TITLE = "\nPuzzle "  # which `convert` puts between the boards of a pack

Run = list[int]  # the indices of some lines


class Block(NamedTuple):
    """The lines of one board. `sizes` are the lines above it that announce its size."""

    source: Text
    lines: list[Line]
    heading: Line | None = None
    sizes: tuple[Line, ...] = ()
    asides: tuple[Text, ...] = ()
    fault: PuzzleError | None = None

    @property
    def span(self) -> tuple[int, int]:
        filled = [line for line in (*self.sizes, self.heading, *self.lines) if line and line.cells]
        return filled[0].start, filled[-1].end

    def is_board(self, legend: Legend) -> bool:
        """Whether it has a robot or a goal, or is a matrix. Anything less is some stray rows."""
        rows = [line.cells for line in self.lines if line.cells]
        has_rows = len(rows) > 1 or len(cells.rows_in_line(self.lines[0].row, legend)) > 1
        is_in_pack = WRITTEN_TITLE in self.source.text
        is_matrix = (has_rows or is_in_pack) and re.search("[01]", rows[0])
        lists_directions = "-1" in "".join(rows[:2])  # as in dx = [0, 0, 1, -1]
        return len(legend.lacks(rows)) < 2 or bool(is_matrix and not lists_directions)

    def grid(self, legend: Legend) -> Grid:
        if self.fault:
            raise self.fault
        rows, warnings = margins.rows_of(self.source, self.lines, self.heading, legend)
        if len(rows) == 1:
            rows = cells.rows_in_line(rows[0], legend)
        return cells.grid_of(self.source, rows, legend)._replace(warnings=warnings)

    def check_size(self, rows: int, cols: int) -> None:
        announced = [number for line in self.sizes for number in line.numbers or ()]
        if not announced or announced in ([rows], [rows, cols], [cols, rows]):
            return
        size = self.sizes[-1]
        first, *others = size.numbers or [0]
        if first != rows:
            cause = Message("{count} rows announced, {found} found", count=first, found=rows)
        else:
            cause = Message("{count} columns announced, {found} found", count=others[0], found=cols)
        raise self.source.error(size.start, cause)


def find(source: Text, legend: Legend) -> list[Block]:
    return list(_Finder(source, legend).blocks())


def in_other_letters(source: Text, legend: Legend) -> list[Block]:
    """The most lines of one length in a row, or the only line. No legend may know their letters."""
    lines = [line for line in lines_in(source.text, legend) if line.body.strip()]
    stretches = [lines[:1]]
    for above, line in pairwise(lines):
        if len(line.body) == len(above.body):
            stretches[-1].append(line)
        else:
            stretches.append([line])
    most = max(stretches, key=len)
    has_cells = all(line.cells for line in most)
    is_lone_row = len(lines) == 1 and are_cells(lines[0].cells, legend)
    return [Block(source, most)] if has_cells and (len(most) > 1 or is_lone_row) else []


class _Finder:
    def __init__(self, source: Text, legend: Legend) -> None:
        self.source = source
        self.legend = legend
        self.lines = list(lines_in(source.text, legend))
        self.taken: set[int] = set()  # the lines that are in a run

    def blocks(self) -> Iterator[Block]:
        groups: list[list[Run]] = []
        for run in list(self._runs()):
            between = range(groups[-1][-1][-1] + 1 if groups else 0, run[0])
            is_parted = any(self._parts_boards(index, run[0]) for index in between)
            if groups and not is_parted and not self._is_heading(run[0]):
                groups[-1].append(run)
            else:
                groups.append([run])
        for group in groups:
            yield from self._blocks_of(group)

    def _parts_boards(self, index: int, row_index: int) -> bool:
        """Whether a line is a title or a number. Without a word or a digit it parts nothing."""
        line = self.lines[index]
        if line.is_filler or self._is_empty_row(index, row_index):
            return False
        text = line.margin + line.body + line.remark
        is_numbered = line.numbers is not None or _is_date_or_title(line) or "```" in text
        return is_numbered or any(is_word(word, self.legend) for word in re.findall(LETTERS, text))

    # Runs

    def _runs(self) -> Iterator[Run]:
        is_row = [self._is_sure_row(index) for index in range(len(self.lines))]
        index = 0
        while index < len(self.lines):
            if not is_row[index]:
                index += 1
                continue
            run = [index]
            while (above := self._step(run[0], -1)) is not None and self._joins(above, run[0]):
                run.insert(0, above)
            while (below := self._step(run[-1], 1)) is not None:
                if not (is_row[below] or self._joins(below, run[-1]) or self._splits(below, run)):
                    break
                run.append(below)
            self.taken.update(run)
            index = run[-1] + 1
            yield run

    def _step(self, index: int, direction: int) -> int | None:
        """The next line above or below, past any frame of a table, if it is free."""
        index += direction
        while 0 <= index < len(self.lines) and self.lines[index].is_frame:
            index += direction
        return index if 0 <= index < len(self.lines) and index not in self.taken else None

    def _is_sure_row(self, index: int) -> bool:
        line = self.lines[index]
        if not line.cells or line.is_lone_mark:
            return False
        beside = [self.lines[i] for i in (index - 1, index + 1) if 0 <= i < len(self.lines)]
        is_number = line.numbers is not None or _is_date_or_title(line)
        has_only_cells = are_cells(line.body if is_number else line.cells, self.legend)
        if has_only_cells and any(self._is_alike(line, other) for other in beside):
            return True
        if is_number:  # under a legend of digits, a whole board may be one
            return (has_only_cells and not self._lacks([index])) or self._is_row_of_digits(index)
        without_label = line.body[line.label.end() :] if line.label else ""
        return any(is_row_of_cells(text, self.legend) for text in (line.body, without_label))

    def _is_alike(self, line: Line, other: Line) -> bool:
        return len(other.cells) == len(line.cells) and are_cells(other.cells, self.legend)

    def _is_row_of_digits(self, index: int) -> bool:
        """A line such as 10 is a row if it touches a matrix, or is about as wide as its rows."""
        line = self.lines[index]
        if not are_cells(line.cells, self.legend):
            return False
        for direction in (-1, 1):
            near = [index + steps * direction for steps in (1, 2)]
            filled = [i for i in near if 0 <= i < len(self.lines) and self.lines[i].cells]
            if not filled or not re.search(r"\d", (other := self.lines[filled[0]]).cells):
                continue
            is_matrix = not (line.cells + other.cells).strip("01#>")
            is_near = filled[0] == near[0] or abs(len(line.cells) - len(other.cells)) <= 1
            if (is_matrix and is_near) or self._is_alike(line, other):
                return True
        return False

    def _joins(self, index: int, neighbour: int) -> bool:
        """Whether a line that touches a row is meant as a row too, or as its heading."""
        line, row = self.lines[index], self.lines[neighbour]
        above, below = (line, row) if index < neighbour else (row, line)
        if not line.cells or (index < neighbour and self._is_heading(neighbour)):
            return False
        if margins.continues_numbers(above, below):
            return True
        if index < neighbour and self._is_heading(index):
            return True
        is_title = re.fullmatch(TITLES, line.body.strip())
        if line.numbers is not None or is_title or line.body.lstrip().startswith("```"):
            return False

        widths = {len(row.cells), len(row.cells.lstrip("#>")) or 1}
        tokens = tokens_in(re.sub(r"^\s*[#>] ", "", line.body), self.legend)
        delimiter = max(cells.DELIMITERS, key=row.body.count)
        count = row.body.count(delimiter)
        has_as_many_fields = count > 1 and line.body.count(delimiter) == count
        if has_as_many_fields and all(len(token) == 1 for token in tokens):
            return True
        is_solid = len(tokens) == 1 and not line.remark and not _is_date_or_title(line)
        if is_solid and len(line.cells) in widths and line.mark == row.mark:
            word = line.cells.rstrip(":").lstrip("#")
            is_like_title = word.istitle() or not word.isascii() or word != line.cells
            is_plain_word = is_word(word, self.legend) and is_like_title
            return are_cells(line.cells, self.legend) or not is_plain_word
        return not line.is_lone_mark and could_be_row(line.body, widths, self.legend)

    def _splits(self, index: int, run: Run) -> bool:
        """Whether a lone word stands between two halves of a board."""
        line, row = self.lines[index], self.lines[run[-1]]
        is_lone_word = line.body.strip().isalpha() and abs(len(line.cells) - len(row.cells)) <= 1
        if not is_lone_word or line.mark != row.mark or index + 1 == len(self.lines):
            return False
        return self._is_sure_row(index + 1) and bool(self._lacks(run))

    def _is_heading(self, index: int) -> bool:
        near = self.lines[index + 1 : index + 5]
        below = next((line for line in near if line.cells and not line.is_frame), None)
        return below is not None and margins.is_heading(self.lines[index], below, self.legend)

    # Groups

    def _blocks_of(self, group: list[Run]) -> Iterator[Block]:
        if len(group) == 1:
            yield self._block(group)
        elif len(self._lacks([index for run in group for index in run])) == 2:
            yield from self._matrices(group)
        else:
            yield from self._letter_grids(group)

    def _matrices(self, group: list[Run]) -> Iterator[Block]:
        """A size above settles what a blank line in a matrix means, and so does being square."""

        def is_square(runs: list[Run]) -> bool:
            lines = [self.lines[index] for run in runs for index in run]
            return len(lines[-1].cells.lstrip("#>")) == len(lines)

        whole = self._block(group)
        if whole.sizes and (whole.sizes[-1].numbers or [0])[0] == len(whole.lines):
            yield whole
        elif all(is_square([run]) for run in group):
            yield from (self._block([run]) for run in group)
        elif is_square(group) or all(len(run) == 1 for run in group):
            yield whole
        else:
            yield self._in_doubt(group, group[1])

    def _letter_grids(self, group: list[Run]) -> Iterator[Block]:
        """A new board begins where the robot or the goal comes a second time."""
        codes = self.legend.encode("".join(self.lines[i].cells for run in group for i in run))
        if sum(map(codes.count, self.legend.codes_for("goal"))) <= self.legend.rules.goal_cells:
            yield self._block(group)
            return
        boards: list[list[Run]] = [[]]
        seen: set[str] = set()
        for above, run in pairwise([[], *group]):
            pieces = {"robot", "goal"} - self._lacks(run)
            if pieces & seen:
                if len(self._lacks(above)) == 2:  # those rows could belong to either board
                    yield self._in_doubt(group, above)
                    return
                boards.append([])
                seen = set()
            boards[-1].append(run)
            seen |= pieces
        yield from map(self._block, boards)

    def _lacks(self, run: Run) -> set[str]:
        return self.legend.lacks(self.lines[index].cells for index in run)

    def _in_doubt(self, group: list[Run], run: Run) -> Block:
        cause = Message(
            "a blank line parts the rows here, so this could be one board or two",
            hint=Message("remove the line, or put a title between the boards"),
        )
        return self._block(group)._replace(fault=self.source.error(self.lines[run[0]].start, cause))

    # Blocks

    def _block(self, runs: list[Run]) -> Block:
        rows = [index for run in runs for index in run]
        above = [index for index in self._filled_above(rows[0])[-1:] if index not in self.taken]
        heading = None
        if len(rows) > 1 and self._is_heading(rows[0]):
            heading = self.lines[rows.pop(0)]
        elif above and self._is_heading(above[0]):
            heading = self.lines[above[0]]
        sizes, rows = ((), rows) if heading else self._split_off_size(rows)

        first, last = rows[0], rows[-1]
        while first > 0 and self._is_empty_row(first - 1, rows[0]):
            first -= 1
        while last + 1 < len(self.lines) and self._is_empty_row(last + 1, rows[0]):
            last += 1

        lines, asides, own = [], [], set(rows)
        for index in range(first, last + 1):
            line = self.lines[index]
            is_blank = not line.cells and not line.remark
            is_row_of_spaces = is_blank and " " in self.legend.own
            if index in own or is_row_of_spaces or self._is_empty_row(index, rows[0]):
                lines.append(line)
            elif not is_blank:
                asides.append(self.source.part(line.start, line.start + len(line.body)))
            if line.remark:
                asides.append(self.source.part(line.end - len(line.remark), line.end))
            if line.margin.strip() and not line.mark and index != rows[0]:
                asides.append(self.source.part(line.start - len(line.margin), line.start))
        return Block(self.source, lines, heading, sizes, tuple(asides))

    def _filled_above(self, index: int) -> list[int]:
        return [above for above in range(max(0, index - 4), index) if self.lines[above].cells]

    def _is_empty_row(self, index: int, row_index: int) -> bool:
        """Whether a line has only delimiters, or just as many spaces as a row has cells.

        It may have a remark too, if that stands beyond the row's last cell.
        """
        line, row = self.lines[index], self.lines[row_index]
        if line.cells:
            return False
        delimiter = max(cells.DELIMITERS, key=row.body.count)
        if line.remark:
            return 0 < row.body.count(delimiter) <= line.body.count(delimiter)
        has_delimiters = delimiter in line.body and delimiter in row.body
        return has_delimiters or line.body == " " * len(row.body)

    def _split_off_size(self, rows: Run) -> tuple[tuple[Line, ...], Run]:
        """The lines that give the size above the rows, and the rows without those and an answer."""
        first, second = self.lines[rows[0]], self.lines[rows[:2][-1]]
        # No matrix begins with a block, so a first line such as "10" or "11 11" is its size.
        if (
            len(rows) > 1
            and first.numbers
            and len(self._lacks(rows)) == 2
            and second.cells.isdigit()
        ):
            counts_rows = first.numbers[0] == len(rows) - 1
            if counts_rows or len(first.cells) != len(second.cells):
                return (first,), self._without_answer(rows[1:], first)

        sizes: list[Line] = []
        for index in reversed(self._filled_above(rows[0])[-2:]):
            line = self.lines[index]
            if index in self.taken or not line.numbers or line.mark != first.mark:
                break
            is_apart = not self.lines[index + 1].cells or line.body.lstrip().startswith("#")
            if is_apart and len(rows) not in line.numbers:
                break  # it may be an answer to the board above, or this one's number
            sizes.insert(0, line)
        if not sizes:
            return (), rows
        rows, numbers = self._without_answer(rows, sizes[-1]), sizes[-1].numbers or []
        is_enough = len(numbers) == 2 or numbers == [len(rows)]
        if is_enough or len(sizes[0].numbers or ()) == 2:
            del sizes[:-1]  # The line above is something else, such as the count of boards.
        return tuple(sizes), rows

    def _without_answer(self, rows: Run, size: Line) -> Run:
        """An answer such as 11 below a matrix is told from a short row by the announced size."""
        first, last = self.lines[rows[0]], self.lines[rows[-1]]
        is_answer = last.numbers is not None and len(last.cells) != len(first.cells)
        return rows[:-1] if is_answer and (size.numbers or [0])[0] == len(rows) - 1 else rows


def _is_date_or_title(line: Line) -> bool:
    """Whether it is one number such as 2020-10-01, #10 or L1. A row such as 0.0 or R0 is none."""
    text = line.body.strip(" \t,;")
    has_sign = re.search(r"[2-9-]|^#[1-9]|^[A-Za-z][1-9]", text[:40])
    return len(text) < 40 and bool(has_sign and re.fullmatch(LONE_NUMBER, text))
