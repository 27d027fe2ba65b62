"""Roboyard's levels. Pairs are column first, and count from 0."""

import json
import re
from collections.abc import Iterator

from carom.formats.paste import Text, blanked
from carom.formats.words import ASIDE, placed_puzzle
from carom.model.board import Board
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import Cell
from carom.model.puzzle import Puzzle

COLORS = {"r": "red", "g": "green", "b": "blue", "y": "yellow"}
ITEM = (
    r"(?P<kind>board:|[hv]|[rt][rgby])\s*+(?P<x>[0-9]{1,4})\s*,\s*(?P<y>[0-9]{1,4})\s*+(?:;|\Z)"
    r"|solution:(?P<moves>[^\n;]*+);?|num_moves:\s*(?P<optimal>[0-9]{1,9});?|(?P<other>[^\s;]++)"
)


def read_all(source: Text) -> Iterator[Puzzle]:
    """Each `board:` begins a level."""
    levels: list[list[re.Match[str]]] = []
    for item in re.finditer(ITEM, blanked(ASIDE, source.text)):
        if item["kind"] == "board:":
            levels.append([])
        if item["other"] and not levels and not re.search(r"\d,", item[0]):
            continue  # a title
        if item["other"] or not levels:
            cause = (
                f"expected board:8,8 or h3,4 or rr0,1 and a semicolon, but found {quote(item[0])}"
            )
            raise source.error(item.start(), cause)
        levels[-1].append(item)
    if not levels:
        raise source.error(0, "there is no board here")
    return (_level(source, *items) for items in levels)


def _level(source: Text, size: re.Match[str], *items: re.Match[str]) -> Puzzle:
    rows, cols = int(size["y"]), int(size["x"])
    walls, extra = [], {}
    pieces: dict[str, list[tuple[int, str, Cell]]] = {"r": [], "t": []}
    for item in items:
        if not (kind := item["kind"]):
            key = item.lastgroup or ""
            extra[key] = json.dumps(int(item[key]) if key == "optimal" else item[key].strip())
            continue
        row, col = int(item["y"]), int(item["x"])
        if row >= rows + (kind == "h") or col >= cols + (kind == "v"):
            raise source.error(item.start(), f"({col},{row}) is off the {cols}×{rows} board")
        if kind[0] in pieces:
            pieces[kind[0]].append((item.start(), COLORS[kind[1]], (row, col)))
        elif row < rows and col < cols:  # the others are the border
            walls.append((row, col, "up" if kind == "h" else "left"))
    try:
        board = Board.of(rows, cols, walls=walls)
    except PuzzleError as error:
        raise source.error(size.start(), error.cause) from None
    note = f"{source.place(size.start())}: read the targets as goals that must all be met"
    warnings = [note] * (len(pieces["t"]) > 1)
    return placed_puzzle(
        source, board, pieces["r"], pieces["t"], extra=tuple(extra.items()), warnings=warnings
    )
