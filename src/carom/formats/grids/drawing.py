"""Wall drawings: a grid with + at the corners, and - and | for the walls between its cells."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from carom.formats.entries import Claim, attempt
from carom.formats.grids import grid
from carom.formats.grids.grid import Grid
from carom.formats.grids.legend import Legend
from carom.formats.grids.writer import heading_of, rows_of
from carom.formats.holding import Holds, cannot_hold
from carom.formats.text import Text
from carom.model.board import BLOCK, FLOOR, WALL_DOWN, WALL_RIGHT
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import DOWN, RIGHT, Cell
from carom.model.messages import Message
from carom.model.puzzle import ANY, Goal, Puzzle, Robot
from carom.rules import DEFAULT_RULES, rules_for

WALL_LINE = r"[^\w+|]{0,40}\+[-=+| ]*\+\W{0,9}"
ROBOTS = {"R": "red", "G": "green", "B": "blue", "Y": "yellow", "V": "violet"}  # beside a *
MAX_CELL_WIDTH = 5
TITLE = Message("a wall drawing")


class Line(NamedTuple):
    start: int
    text: str

    @property
    def is_walls(self) -> bool:
        return bool(re.fullmatch(WALL_LINE, self.text))


def claims(source: Text, legend: Legend, is_named: bool) -> Iterator[Claim]:
    """Claim each drawing. Unless the user has named this format, a table is left to the rows."""
    for lines in _find(source):
        span = lines[0].start, lines[-1].start + len(lines[-1].text)
        if is_named or not _is_table(lines):
            yield Claim(*span, [attempt(_read, source, lines, legend)])
        elif "+-+" in lines[0].text:  # this is how a drawing with every wall is written too
            cause = Message(
                "these lines could be a table's, or walls all round every cell",
                hint=Message("say which with {flag} grid or {flag} drawing", flag="--format"),
            )
            yield Claim(*span, [source.error(lines[0].start, cause)])


def _find(source: Text) -> Iterator[list[Line]]:
    """Each stretch of lines that begins as a drawing does: with walls, cells and walls."""
    run: list[Line] = []
    for found in re.finditer(r"[^\n]+|\Z", source.text):
        line = Line(found.start(), found[0].rstrip())
        if found[0] and not line.text:
            continue
        goes_on = line.is_walls or "|" in line.text or "+" in line.text
        is_next = (
            run
            and line.is_walls
            and run[-1].is_walls
            and line.start > run[-1].start + len(run[-1].text) + 1
        )
        if is_next or not goes_on:
            if len(run) > 2 and run[0].is_walls and any(each.is_walls for each in run[2:4]):
                yield run
            run = []
        if goes_on and (run or line.is_walls):
            run.append(line)


def _is_table(lines: list[Line]) -> bool:
    """Whether the lines only frame or rule a grid. Walls all round every cell make no puzzle."""
    walls = [line.text.strip() for line in lines if line.is_walls]
    rows = [line.text for line in lines if not line.is_walls]
    if any(" " in text[text.index("+") :] for text in walls):
        return False
    corners = max(text.count("+") for text in walls)
    alternates = len(walls) == len(rows) + 1
    return not alternates or all(text.count("|") == corners for text in rows)


def _read(source: Text, lines: list[Line], legend: Legend) -> Puzzle:
    corners = _corners(source, lines)
    rows, walls = [], bytearray()
    for cells, below in zip(lines[1::2], lines[2::2], strict=True):
        rows.append("".join(_cell(source, cells, *ends) for ends in pairwise(corners)))
        for left, right in pairwise(corners):
            beside = _is_wall(source, cells, right, right + 1, "|") and right < corners[-1]
            under = _is_wall(source, below, left + 1, right, "-=") and below is not lines[-1]
            walls.append(WALL_RIGHT * beside | WALL_DOWN * under)

    def locate(row: int, col: int) -> tuple[int, int]:
        line = lines[2 * row + 1]
        text = line.text[corners[col] + 1 : corners[col + 1]]
        return source.locate(line.start + corners[col] + 1 + len(text) - len(text.lstrip()))

    if " " not in legend.own and not legend.spells_ice(rows):  # or a blank is a doubt
        rows = [row.replace(" ", legend.letter_for() or " ") for row in rows]
    _check_rim_is_closed(source, lines, corners)
    found = Grid(rows, locate)
    is_starred = "*" not in legend.meanings and any("*" in row for row in rows)
    puzzle = _starred(found, legend) if is_starred else grid.read(found, legend)
    board = puzzle.board
    walled = bytes(a | b for a, b in zip(board.cells, walls, strict=True))
    try:
        return rules_for(puzzle.replace(board=replace(board, cells=walled))).puzzle
    except PuzzleError as error:
        raise source.error(lines[0].start, error.cause) from None


def _corners(source: Text, lines: list[Line]) -> list[int]:
    """The columns of the corners, once the lines are seen to make a drawing."""
    for number, line in enumerate(lines):
        if line.is_walls == bool(number % 2):
            wanted = "|R  |" if number % 2 else "+-+ +"
            raise source.error(
                line.start,
                Message("a line such as {wanted} belongs here in a wall drawing", wanted=wanted),
            )
    if not re.search("[-=]", lines[0].text):
        raise source.error(
            lines[0].start,
            Message("the wall drawing has no top edge", hint=Message("is it cut off?")),
        )
    if len(lines) % 2 == 0:
        raise source.error(
            lines[-1].start,
            Message("the wall drawing has no bottom edge", hint=Message("is it cut off?")),
        )
    columns = Counter(at for line in lines[::2] for at, mark in enumerate(line.text) if mark == "+")
    left, right = lines[0].text.index("+"), lines[0].text.rindex("+")
    step = min([right, *(at for at, count in columns.items() if at > left and count > 1)]) - left
    corners = list(range(left, right + 1, step))
    for number, line in enumerate(lines):
        marks = (
            found.start() for found in re.finditer("[+|]" if number % 2 == 0 else "[|]", line.text)
        )
        strays = [at for at in marks if (at - left) % step or not left <= at <= right]
        if re.search(r"[\w.#*+-]", line.text[right + 1 :]):
            strays.append(right + 1)
        if re.search(r"[\w.]", line.text[:left]):
            strays.append(0)
        if strays or not 1 < step <= MAX_CELL_WIDTH + 1:
            cause = Message("this is out of line with the corners of the wall drawing")
            raise source.error(line.start + min(strays, default=left), cause)
    return corners


def _cell(source: Text, line: Line, left: int, right: int) -> str:
    text = line.text[left + 1 : right].strip()
    if len(text) > 1 and text.strip("#"):  # a wide block may be filled in
        cause = Message(
            "{text} is not a cell", text=quote(text), hint=Message("each is one letter, or 0 or 1")
        )
        raise source.error(line.start + left + 1, cause)
    return text[:1] or " "


def _is_wall(source: Text, line: Line, start: int, end: int, marks: str) -> bool:
    text = line.text[start:end].strip()
    if text.strip(marks + " "):
        cause = Message(
            "{text} stands where a wall drawing has {marks} or a space",
            text=quote(text),
            marks=marks[0],
        )
        raise source.error(line.start + start, cause)
    return bool(text)


def _check_rim_is_closed(source: Text, lines: list[Line], corners: list[int]) -> None:
    sides = [(line, at, at + 1) for line in lines[1::2] for at in (corners[0], corners[-1])]
    sides += [(line, a + 1, b) for line in (lines[0], lines[-1]) for a, b in pairwise(corners)]
    for line, start, end in sides:
        if not _is_wall(source, line, start, end, "-=" if line.is_walls else "|"):
            cause = Message(
                "the edge is open here, which could be a way in or out",
                hint=Message("close it, and mark the robot and the goal with their letters"),
            )
            raise source.error(line.start + min(start, len(line.text)), cause)


def _starred(found: Grid, legend: Legend) -> Puzzle:
    """A * is a goal for any robot, and the letters are then robots."""
    robots: dict[str, Cell] = {}
    rows = [list(row) for row in found.rows]
    for row, cells in enumerate(rows):
        for col, letter in enumerate(cells):
            if letter == "*":
                cells[col] = legend.letter_for("goal") or letter
            elif letter.isalpha() and letter not in legend.own:
                if letter.upper() not in ROBOTS:
                    cause = Message(
                        "{letter} is no robot",
                        letter=quote(letter),
                        hint=Message("beside a *, use {choices}", choices=", ".join(ROBOTS)),
                    )
                    raise found.error((row, col), cause)
                name = ROBOTS[letter.upper()]
                if name in robots:
                    raise found.error((row, col), Message("two robots are named {name}", name=name))
                cells[col] = (
                    legend.letter_for() if robots else legend.letter_for("robot")
                ) or letter
                robots[name] = row, col
    puzzle = grid.read(found._replace(rows=list(map("".join, rows))), legend)
    return puzzle.replace(
        robots=[Robot(name, (robots[name],)) for name in ROBOTS.values() if name in robots]
        or puzzle.robots,
        goals=[Goal(goal.cell, ANY) for goal in puzzle.goals],
    )


def write(puzzle: Puzzle, legend: Legend) -> str:
    board = puzzle.board
    no_walls = bytes(byte & ~(WALL_RIGHT | WALL_DOWN) for byte in range(256))
    plain = puzzle.replace(board=replace(board, cells=board.cells.translate(no_walls)))
    heading: list[str]
    is_for_any = bool(puzzle.goals) and puzzle.goals[0].robot == ANY and not puzzle.board.marks
    is_starred = is_for_any and set(puzzle.names) <= set(ROBOTS.values())
    if is_starred and puzzle.rules == DEFAULT_RULES and not legend.own:
        heading, rows = [], _starred_rows(plain)
    else:
        heading = heading_of(puzzle)
        rows = [
            list(row.replace(legend.letter_for() or " ", " "))
            for row in rows_of(plain, legend, TITLE)
        ]
    lines = ["+-" * board.cols + "+"]
    for row, cells in enumerate(rows):
        bars = (" |"[board.walled((row, col), RIGHT)] for col in range(board.cols))
        lines.append("|" + "".join(cell + bar for cell, bar in zip(cells, bars, strict=True)))
        lines.append(
            "+" + "".join(" -"[board.walled((row, col), DOWN)] + "+" for col in range(board.cols))
        )
    return "\n".join(heading + lines)


def _starred_rows(puzzle: Puzzle) -> list[list[str]]:
    board = puzzle.board
    letters = {name: letter for letter, name in ROBOTS.items()}
    pieces = [(goal.cell, "*") for goal in puzzle.goals]
    pieces += [(cells[0], letters[name]) for name, cells in puzzle.robots]
    Holds(TITLE, [puzzle.rules], ["blocks", "floor"]).check(puzzle)
    if len(puzzle.goals) > 1:
        raise cannot_hold(TITLE, Message("several goals"))
    if len(dict(pieces)) < len(pieces) or any(board.ground(cell) for cell, _ in pieces):
        raise cannot_hold(TITLE, Message("two things on one cell"))
    text = board.cells.translate(bytes.maketrans(bytes([0, BLOCK, FLOOR]), b" #_")).decode()
    rows = [list(text[at : at + board.cols]) for at in range(0, len(text), board.cols)]
    for (row, col), letter in pieces:
        rows[row][col] = letter
    return rows
