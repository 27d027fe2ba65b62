"""What a picture shows, whatever it is drawn on."""

from collections.abc import Collection, Mapping, Sequence
from string import ascii_uppercase
from types import MappingProxyType
from typing import NamedTuple

from carom.model.geometry import Cell, offset
from carom.model.language import render
from carom.model.moves import Move
from carom.model.puzzle import COLORS, Goal
from carom.rules.base import Rules


class Scene(NamedTuple):
    rules: Rules  # the robots stand where these start
    moves: Sequence[Move] = ()
    distances: Mapping[Cell, int] = MappingProxyType({})
    traps: frozenset[Cell] = frozenset()
    layers: Mapping[int, int] = MappingProxyType({})  # for a search: the positions of each cost,
    links: tuple[tuple[Cell, Cell], ...] = ()  # and the move that first reached each cell
    caption: str = ""
    is_edited: bool = False  # Then goals are on their cells, even if they are a shape.
    language: str = "en"  # of the caption
    moves_before: int = 0  # those of the route that earlier panels show

    @property
    def goals_on_board(self) -> tuple[Goal, ...]:
        return () if self.shape else self.rules.puzzle.goals

    @property
    def shape(self) -> dict[Cell, str]:
        """The robot for each cell of a shape that is shown beside the board, counted from its
        corner.
        """
        if self.is_edited or not self.rules.goals_are_a_shape:
            return {}
        goals = self.rules.puzzle.goals
        corner = min(goal.cell[0] for goal in goals), min(goal.cell[1] for goal in goals)
        return {offset(corner, cell): name for cell, name in goals}

    @property
    def shape_size(self) -> tuple[int, int]:
        cells = self.shape or [(-1, -1)]
        return max(row for row, _ in cells) + 1, max(col for _, col in cells) + 1

    @property
    def caption_text(self) -> str:
        return render(self.caption, self.language)


def colors_of(rules: Rules) -> dict[str, str]:
    """A colour for each robot and coloured tile: its name if that is one, or else a free one."""
    marks = (mark for t in rules.tiles if t.colored for mark in rules.board.marks_of(t.name))
    names = list(dict.fromkeys([*rules.puzzle.names, *(mark.words[-1] for mark in marks)]))
    free = iter([color for color in COLORS if color not in names])
    colors = {name: name for name in names if name in COLORS}
    for group in rules.puzzle.alike:  # Alike robots look alike, unless their names say otherwise.
        shared = next((name for name in group if name in COLORS), None) or next(free, "silver")
        colors = dict.fromkeys(group, shared) | colors
    return {name: colors.get(name) or next(free, "silver") for name in names}


def initials_of(rules: Rules) -> dict[str, str]:
    """One letter for each of those, so that colour is never the only cue."""
    initials: dict[str, str] = {}
    for name in colors_of(rules):
        initials[name] = initial_for(name, initials.values())
    return initials


def initial_for(name: str, taken: Collection[str]) -> str:
    """Digits come last, as they also number the moves."""
    letters = [c for c in name.upper() if c in ascii_uppercase] + [*ascii_uppercase, *"123456789"]
    return next((letter for letter in letters if letter not in taken), "?")
