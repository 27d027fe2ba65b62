"""A grid in which some cells are left open, each marked by a question mark."""

import os
from io import BytesIO
from typing import Any, NamedTuple

from carom.formats.encoding import TextFile, check_is_text
from carom.formats.entries import SEVERAL_PUZZLES
from carom.formats.grids import blocks, grid
from carom.formats.grids.legend import legend_of
from carom.formats.leftovers import Surroundings, check_leftovers
from carom.formats.paste import unwrap
from carom.formats.reading import unreadable
from carom.formats.text import Text, blanked, plain_newlines
from carom.model.board import Board
from carom.model.errors import PuzzleError, printable, quote
from carom.model.geometry import Cell
from carom.model.messages import Message


class Template(NamedTuple):
    """The open cells are ice on the board. Without a robot or a goal, those are open too."""

    board: Board
    open_cells: frozenset[Cell]
    robots: list[tuple[Cell, ...]]
    goals: tuple[Cell, ...]
    warnings: tuple[str, ...]


def read(source: Any, rules: str) -> Template:
    """From text, a list of rows, or a path."""
    if isinstance(source, os.PathLike):
        return _read_file(source, rules)
    if isinstance(source, list | tuple) and all(isinstance(row, str) for row in source):
        source = "\n".join(source)
    if not isinstance(source, str):
        cause = Message(
            "a template is a grid with ? for its open cells, not {value}", value=quote(source)
        )
        raise PuzzleError(cause)

    legend = legend_of(rules, (("?", "ice"),))
    text = Text(blanked(f"(?im)^rules: *{rules} *$", plain_newlines(source)))
    check_is_text(text)
    text = unwrap(text)
    found = blocks.find(text, legend) or blocks.in_other_letters(text, legend)
    if not found:
        raise text.error(0, Message("there is no board here"))
    if len(found) > 1:
        raise text.error(found[1].span[0], SEVERAL_PUZZLES)

    block = found[0]
    cells = block.grid(legend)
    board, robots, goals = grid.parts_of(cells, legend)
    block.check_size(board.rows, board.cols)
    start, end = block.span
    around = Surroundings({(board.rows, board.cols)}, {rules}, legend)
    check_leftovers([text.part(0, start), text.part(end)], block.asides, around)

    rows = enumerate(cells.rows)
    open_cells = {(row, col) for row, line in rows for col, c in enumerate(line) if c == "?"}
    if not open_cells:
        raise cells.error((0, 0), Message("this grid has no ?, so no cell may change"))
    return Template(board, frozenset(open_cells), robots, goals, cells.warnings)


def _read_file(path: os.PathLike[str], rules: str) -> Template:
    name = printable(os.fspath(path))
    try:
        with open(path, "rb") as stream:
            file = TextFile(BytesIO(stream.read()))
    except OSError as error:
        raise unreadable(name, error) from None
    try:
        return read("".join(file.blocks()), rules)
    except PuzzleError as error:
        file.explain(error).source = name
        raise
