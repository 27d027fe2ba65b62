"""A grid in which some cells are left open, each marked by a question mark."""

import os
from typing import Any, NamedTuple

from carom.formats import cells, grid, lines
from carom.formats.encoding import decode
from carom.formats.legend import legend_of
from carom.formats.paste import Text, blanked, clean, plain_newlines
from carom.model.board import Board
from carom.model.errors import PuzzleError, printable, quote
from carom.model.geometry import Cell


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
        name = printable(os.fspath(source))
        try:
            with open(source, "rb") as file:
                return read(decode(file.read()), rules)
        except OSError as error:
            raise PuzzleError(f"cannot be read: {error.strerror}", source=name) from None
        except PuzzleError as error:
            error.source = name
            raise
    if isinstance(source, list | tuple) and all(isinstance(row, str) for row in source):
        source = "\n".join(source)
    if not isinstance(source, str):
        raise PuzzleError(f"a template is a grid with ? for its open cells, not {quote(source)}")
    legend = legend_of(rules, (("?", "ice"),))
    text = clean(Text(blanked(f"(?im)^rules: *{rules} *$", plain_newlines(source))))
    first, *others = lines.find(text, legend)
    if others:
        raise text.error(
            others[0].spans[0][0], "there are several puzzles here, where one is needed"
        )
    found = cells.split(first, legend)
    board, robots, goals = grid.parts_of(found, legend)
    if first.doubt:
        raise first.doubt
    rows = enumerate(found.rows)
    open_cells = {(row, col) for row, line in rows for col, c in enumerate(line) if c == "?"}
    if not open_cells:
        raise found.error((0, 0), "this grid has no ?, so no cell may change")
    return Template(board, frozenset(open_cells), robots, goals, found.warnings)
