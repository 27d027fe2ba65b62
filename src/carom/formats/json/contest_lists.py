"""A short cut for the contests' own lists, of which a batch can have millions.

It takes only what is clean. All else goes the long way, which says what is wrong and where.
"""

import json
import re
from typing import Any

from carom.model.board import Board
from carom.model.limits import MAX_CELLS
from carom.model.puzzle import Puzzle
from carom.rules import DEFAULT_RULES, TWO_CELL_RULES
from carom.search.kernels import lists

LIST = r'\[(?:[".DRG, ]*+|(?:\[[01, ]*+\],? ?)*+)\]'
ID = r'"id": ?(?P<id>0|[1-9][0-9]{0,17}|"[\w .-]*+"), ?'
LINE = re.compile(rf'(?P<object>\{{(?:{ID})?"board": ?)?(?P<list>{LIST})(?(object)\}})', re.ASCII)
_decode = json.JSONDecoder().raw_decode


def from_line(line: str) -> Puzzle | None:
    """A list in JSON, alone or as an object's "board"."""
    found = LINE.fullmatch(line)
    if not found:
        return None
    try:
        rows, _ = _decode(found["list"])
    except ValueError:
        return None
    return from_rows(rows, found["id"] and _decode(found["id"])[0])


def from_rows(rows: Any, id: str | int | None = None) -> Puzzle | None:
    """Strings of `.`, `D`, one `R` and one `G`; or lists of 0 and 1."""
    kind = type(rows[0]) if type(rows) is list and rows else None
    cols = len(rows[0]) if kind is str or kind is list else 0
    if cols < 2 or len(rows) * cols > MAX_CELLS:
        return None
    if kind is str:
        read = lists.read_letters(rows, cols)
        if not read:
            return None
        cells, rules, robot, goal = read[0], DEFAULT_RULES, [divmod(read[1], cols)], read[2]
    else:
        cells = lists.read_bits(rows, cols)
        if cells is None or cells[0] or cells[1] or cells[-1]:
            return None
        rules, robot, goal = TWO_CELL_RULES, [(0, 0), (0, 1)], len(cells) - 1
    board = Board._of_checked_bits(len(rows), cols, bytes(cells))
    return Puzzle._of_checked_cells(board, tuple(robot), divmod(goal, cols), rules, id)
