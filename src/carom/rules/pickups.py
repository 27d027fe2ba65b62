"""Gems, keys and doors, for any rule set whose robots take things as they enter cells."""

from typing import NamedTuple

from carom.model.board import Board
from carom.model.geometry import Cell
from carom.model.mark import Mark
from carom.model.messages import Message
from carom.rules.pen import Pen
from carom.rules.tiles import Tile

LETTERS = tuple("abcdef")
COLORS = dict(zip(LETTERS, ("orange", "purple", "green", "blue", "pink", "silver"), strict=True))


def _draw_gem(pen: Pen, mark: Mark) -> None:
    pen.polygon([(-0.16, -0.22), (0.16, -0.22), (0.3, -0.05), (0, 0.3), (-0.3, -0.05)], "green")
    pen.polygon([(0, -0.22), (0.12, -0.05), (0, 0.3), (-0.12, -0.05)], pen.mix("green", "ice", 0.5))


def _draw_key(pen: Pen, mark: Mark) -> None:
    letter = mark.words[0]
    color = COLORS[letter]
    pen.line([(0, 0), (0.37, 0), (0.37, 0.16)], color, 0.09)
    pen.line([(0.22, 0), (0.22, 0.13)], color, 0.08)
    pen.disc(0.23, color, at=(-0.17, 0))
    pen.text(letter, 0.32, "paper", at=(-0.17, -0.02))


def _draw_door(pen: Pen, mark: Mark) -> None:
    letter = mark.words[0]
    pen.square(0.9, "block", rounding=0.13)
    pen.square(0.68, COLORS[letter], rounding=0.08)
    pen.text(letter.upper(), 0.44, "paper")


GEMS = Tile(
    "gems",
    "Gem",
    "&",
    ("◆",),
    _draw_gem,
    most=64,
    lies_on=("floor",),
    is_aim=True,
    help="Every gem must be taken, even in passing.",
)
KEYS = Tile(
    "keys",
    "Key",
    "",
    LETTERS,
    _draw_key,
    LETTERS,
    most=32,
    lies_on=("floor",),
    needs=("doors",),
    help="A key opens the doors of its letter.",
)
DOORS = Tile(
    "doors",
    "Door",
    "",
    tuple(f"█{letter.upper()}█" for letter in LETTERS),
    _draw_door,
    LETTERS,
    is_solid=True,
    needs=("keys",),
    help="A locked door is a block.",
)
NAMES = frozenset((GEMS.name, KEYS.name, DOORS.name))


class TilesLeft(NamedTuple):
    """Each tile is listed as in JSON."""

    gems: list[Cell]
    keys: list[tuple[int, int, str]]
    doors: list[tuple[int, int, str]]


class Pickups:
    """A board's gems, keys and doors. `gone` is always the set of cells whose thing was taken."""

    def __init__(self, board: Board) -> None:
        self.gems = frozenset(mark.cells[0] for mark in board.marks_of(GEMS.name))
        self.keys = {mark.cells[0]: mark.words[0] for mark in board.marks_of(KEYS.name)}
        self.doors = {mark.cells[0]: mark.words[0] for mark in board.marks_of(DOORS.name)}

    def after_entering(self, cell: Cell, gone: frozenset[Cell]) -> frozenset[Cell]:
        return gone | {cell} if cell in self.gems or cell in self.keys else gone

    def is_locked(self, cell: Cell, gone: frozenset[Cell]) -> bool:
        """Whether the cell has a door, and no key of its letter has been taken."""
        letter = self.doors.get(cell)
        return letter is not None and all(self.keys.get(taken) != letter for taken in gone)

    def tiles_left(self, gone: frozenset[Cell]) -> TilesLeft:
        return TilesLeft(
            sorted(self.gems - gone),
            [(*cell, letter) for cell, letter in self.keys.items() if cell not in gone],
            [(*cell, letter) for cell, letter in self.doors.items() if self.is_locked(cell, gone)],
        )

    def shortfall(self, gone: frozenset[Cell]) -> str:
        count = len(self.gems - gone)
        return Message("Gems still to be taken: {count}.", count=count) if count else ""
