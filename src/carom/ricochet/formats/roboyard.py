"""Roboyard's levels. Pairs are column first, and count from 0."""

import json
import re
from collections.abc import Iterator

from carom.formats.entries import Claim, ReadOptions, attempt
from carom.formats.text import Text, blanked
from carom.model.board import Board
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import Cell
from carom.model.messages import Message
from carom.model.puzzle import Puzzle
from carom.ricochet.formats.words import ASIDE, placed_puzzle

COLORS = {"r": "red", "g": "green", "b": "blue", "y": "yellow"}
ITEM = (
    r"(?P<kind>board:|[hv]|[rt][rgby])\s*+(?P<x>[0-9]{1,4})\s*,\s*(?P<y>[0-9]{1,4})\s*+(?:;|\Z)"
    r"|solution:(?P<moves>[^\n;]*+);?|num_moves:\s*(?P<optimal>[0-9]{1,9});?|(?P<other>[^\s;]++)"
)


def read(source: Text, options: ReadOptions) -> Iterator[Claim]:
    """Each `board:` begins a level. A title above the first is left, and nothing else."""
    levels: list[list[re.Match[str]]] = []
    for item in re.finditer(ITEM, blanked(ASIDE, source.text)):
        if item["kind"] == "board:":
            levels.append([])
        if item["other"] and not levels and not re.search(r"\d,\d", item[0]):
            continue
        if item["other"] or not levels:
            cause = Message(
                "expected board:8,8 or h3,4 or rr0,1 and a semicolon, but found {text}",
                text=quote(item[0]),
            )
            yield Claim(0, len(source.text), [source.error(item.start(), cause)])
            return
        levels[-1].append(item)
    if levels:
        entries = [attempt(_level, source, *items) for items in levels]
        yield Claim(levels[0][0].start(), len(source.text), entries)


def _level(source: Text, size: re.Match[str], *items: re.Match[str]) -> Puzzle:
    rows, cols = int(size["y"]), int(size["x"])
    walls, extra = [], {}
    pieces: dict[str, list[tuple[int, str, Cell]]] = {"r": [], "t": []}
    for item in items:
        kind = item["kind"]
        if not kind:
            key = item.lastgroup or ""
            extra[key] = json.dumps(int(item[key]) if key == "optimal" else item[key].strip())
            continue
        row, col = int(item["y"]), int(item["x"])
        # A wall may also lie below the last row, or right of the last column.
        last_row = rows if kind == "h" else rows - 1
        last_col = cols if kind == "v" else cols - 1
        if row > last_row or col > last_col:
            raise source.error(
                item.start(),
                Message(
                    "({col},{row}) is off the {cols}×{rows} board",
                    col=col,
                    row=row,
                    cols=cols,
                    rows=rows,
                ),
            )
        if kind[0] in pieces:
            pieces[kind[0]].append((item.start(), COLORS[kind[1]], (row, col)))
        elif row < rows and col < cols:  # the others are the border
            walls.append((row, col, "up" if kind == "h" else "left"))
    try:
        board = Board.of(rows, cols, walls=walls)
    except PuzzleError as error:
        raise source.error(size.start(), error.cause) from None
    if len(pieces["t"]) > 1:
        cause = Message(
            "this is a second target, and a level does not say whether one or all must be met",
            hint=Message('keep one, or write them as "goals" in JSON'),
        )
        raise source.error(pieces["t"][1][0], cause)
    return placed_puzzle(source, board, pieces["r"], pieces["t"], extra=tuple(extra.items()))
