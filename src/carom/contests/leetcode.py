"""LeetCode's inputs: a matrix and any cells, each with or without its name."""

import json
import re
from collections.abc import Iterator
from typing import Any, ClassVar

from carom.contests.base import Problem
from carom.contests.reader import Line, Reader, plain_text
from carom.formats.text import Text
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import Cell, show
from carom.model.messages import Message
from carom.model.puzzle import Puzzle

# What a statement has around an example's input.
LABELS = r"(?im)^[ \t]*(?:(?:output|explanation|the length|example \d|```).*|input:?)"
NAME = r"[\s,;]*+(?:(?P<name>\w+)\s*[=:]\s*)?"
MATRIX = re.compile(NAME + r"\[(?P<rows>(?:[\s,]*+\[[^\[\]]*+\])++)[\s,]*+\]")
CELL = re.compile(NAME + r"[\[(]\s*(?P<row>\d{1,9})\s*,\s*(?P<col>\d{1,9})\s*[\])]")


class LeetCodeProblem(Problem):
    """`parameters` names the matrix, and then any cells: the start and the goal."""

    takes = list[list[int]]
    parameters: ClassVar[tuple[str, ...]]

    def arguments(self, puzzle: Puzzle) -> list[Any]:
        matrix = [list(map(int, row)) for row in self.rows_of(puzzle)]
        values = [matrix, list(puzzle.robots[0].cells[0]), list(puzzle.goals[0].cell)]
        return values[: len(self.parameters)]

    def write(self, puzzle: Puzzle) -> str:
        texts = (json.dumps(value, separators=(",", ":")) for value in self.arguments(puzzle))
        named = zip(self.parameters, texts, strict=True)
        return ", ".join(f"{name} = {text}" for name, text in named) + "\n"

    def puzzles_in(self, text: str) -> Iterator[Puzzle | PuzzleError]:
        source = plain_text(text).replaced(LABELS, "")
        at, end = 0, len(source.text.rstrip(" \t\n,;"))
        while at < end or not at:
            matrix = self._argument(MATRIX, self.parameters[0], source, at)
            at, cells = matrix.end(), []
            for name in self.parameters[1:]:
                cells.append(cell := self._argument(CELL, name, source, at))
                at = cell.end()
            yield self._puzzle(source, matrix, cells)

    def _argument(self, form: re.Pattern[str], name: str, source: Text, at: int) -> re.Match[str]:
        found = form.match(source.text, at)
        if not found or found["name"] not in (None, name):
            rest = source.text[at:].lstrip(" \t\n,;")
            cause = Message("{name} should stand here, not {text}", name=name, text=quote(rest))
            raise source.error(len(source.text) - len(rest), cause)
        return found

    def _puzzle(self, source: Text, matrix: re.Match[str], cells: list[re.Match[str]]) -> Puzzle:
        rows = re.compile(r"\[([^\]]*)\]").finditer(source.text, *matrix.span("rows"))
        reader = Reader(source, [Line(row.start(1), row[1]) for row in rows])
        if not cells:
            return self.read(reader)
        board = self.board_of(reader.rows("01"))
        places: list[Cell] = [(int(cell["row"]), int(cell["col"])) for cell in cells]
        for found, place in zip(cells, places, strict=True):
            if not board.is_free(place):
                cause = Message(
                    "{cell} must be open, as the route begins or ends there", cell=show(place)
                )
                raise source.error(found.start("row"), cause)
        return self.puzzle_of(board, [places[:1]], places[1:])
