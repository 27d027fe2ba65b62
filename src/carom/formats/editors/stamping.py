"""A puzzle as stamps on cells and as properties, which is what both editors' writers need."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from carom.formats.editors.level import Json, check_size
from carom.formats.editors.words import GOAL, ROBOT, Stamp
from carom.model.geometry import Cell
from carom.model.puzzle import Puzzle
from carom.rules import rule_set


class Stamped(NamedTuple):
    stamp: Stamp
    cell: Cell
    pair: int | None = None

    @property
    def properties(self) -> Json:
        """What it needs besides its word and its variant."""
        found = {ROBOT: self.stamp.robot, "pair": self.pair}
        return {name: value for name, value in found.items() if value}


def stamps_on(puzzle: Puzzle) -> Iterator[Stamped]:
    """From the lowest up."""
    check_size(puzzle.board.rows, puzzle.board.cols)
    for tile in rule_set(puzzle.rules).tiles:
        for number, (_, cells, words) in enumerate(puzzle.board.marks_of(tile.name), 1):
            stamp = Stamp.of(
                tile, words[0] if tile.variants else "", words[-1] if tile.colored else ""
            )
            yield from (Stamped(stamp, cell, number if tile.span > 1 else None) for cell in cells)
    for cell, robot in puzzle.goals:
        yield Stamped(Stamp(GOAL, robot=robot), cell)
    for name, cells in puzzle.robots:
        yield from (Stamped(Stamp(ROBOT, robot=name), cell) for cell in cells)


def properties_of(puzzle: Puzzle) -> Json:
    optimal = dict(puzzle.extra).get("optimal", "")
    found = {
        "name": puzzle.id,
        "rules": puzzle.rules,
        **puzzle.settings,
        "alike": json.dumps(puzzle.alike) if puzzle.alike else None,
        "optimal": int(optimal) if optimal.removeprefix("-").isdecimal() else None,
    }
    return {name: value for name, value in found.items() if value is not None}
