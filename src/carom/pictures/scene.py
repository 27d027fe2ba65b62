"""What a picture shows, whatever it is drawn on."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from carom.model.geometry import Cell
from carom.model.puzzle import COLORS, Puzzle
from carom.model.result import Move


class Scene(NamedTuple):
    puzzle: Puzzle
    moves: Sequence[Move] = ()
    distances: Mapping[Cell, int] = MappingProxyType({})
    traps: frozenset[Cell] = frozenset()
    layers: tuple[int, ...] = ()  # for a search: the positions at each distance,
    links: tuple[tuple[Cell, Cell], ...] = ()  # and the slide that first reached each cell
    caption: str = ""


def colors_of(puzzle: Puzzle) -> dict[str, str]:
    """A colour for each robot and barrier: its name if that is one, or else one that is free."""
    names = list(dict.fromkeys([*puzzle.names, *(b.color for b in puzzle.board.barriers)]))
    free = iter([color for color in COLORS if color not in names])
    return {name: name if name in COLORS else next(free, "silver") for name in names}


def initials_of(puzzle: Puzzle) -> dict[str, str]:
    """One letter for each robot and barrier, so that colour is never the only cue."""
    initials: dict[str, str] = {}
    for name in colors_of(puzzle):
        letters = (c for c in f"{name.upper()}ABCDEFHIJKLMN" if c.isascii() and c.isalpha())
        initials[name] = next((c for c in letters if c not in initials.values()), "?")
    return initials
