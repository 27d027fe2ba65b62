"""The printed game: sixteen quarters, of which four make a board."""

import json
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from carom.model.board import Barrier, Board, Wall
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import Cell
from carom.model.messages import Message

SIDE = 16
ROBOT_NAMES = ("red", "green", "blue", "yellow", "silver")
CENTRE = ((7, 7), (7, 8), (8, 7), (8, 8))
FENCE: tuple[Wall, ...] = ((6, 7, "down"), (7, 6, "right"))  # one quarter's part of it
OTHER_SLANT = {"/": "\\", "\\": "/"}
CLOCKWISE = {"up": "right", "right": "down", "down": "left", "left": "up"}


class Target(NamedTuple):
    cell: Cell
    color: str
    shape: str

    @property
    def name(self) -> str:
        return self.shape if self.shape == "vortex" else f"{self.color}-{self.shape}"


class Quarter(NamedTuple):
    """A quarter as it lies in the north-west. Those whose numbers agree modulo 4 share a card."""

    name: str
    walls: tuple[Wall, ...]
    targets: tuple[Target, ...]
    barriers: tuple[Barrier, ...]  # only a D side has any


@cache
def all_quarters() -> tuple[Quarter, ...]:
    """The quarters, by their numbers."""
    records = json.loads(files(__package__).joinpath("printed.json").read_bytes())["quarters"]
    return tuple(
        Quarter(
            record["name"],
            (*map(tuple, record["walls"]), *FENCE),
            tuple(Target(tuple(t["cell"]), t["color"], t["shape"]) for t in record["targets"]),
            tuple(Barrier(**b | {"cell": tuple(b["cell"])}) for b in record.get("barriers", ())),
        )
        for record in sorted(records, key=lambda record: record["number"])
    )


def number_of(name: str) -> int:
    names = [quarter.name for quarter in all_quarters()]
    if name not in names:
        raise PuzzleError(
            Message(
                "there is no quarter named {name}",
                name=quote(name),
                hint=Message("they are 1A to 4D"),
            )
        )
    return names.index(name)


@lru_cache(256)
def board_of(numbers: tuple[int, ...], barriers: bool = False) -> Board:
    """The board of four quarters, clockwise from the north-west, with or without its barriers."""
    walls = [wall for turns, number in enumerate(numbers) for wall in _walls(number, turns)]
    return Board.of(SIDE, SIDE, walls=walls, barriers=barriers_of(numbers) if barriers else ())


def as_printed(numbers: tuple[int, ...]) -> Board:
    return board_of(numbers, barriers=True)


def barriers_of(numbers: Sequence[int]) -> list[Barrier]:
    return [
        Barrier(_turned(cell, turns), OTHER_SLANT[slant] if turns % 2 else slant, color)
        for turns, number in enumerate(numbers)
        for cell, slant, color in all_quarters()[number].barriers
    ]


def targets_of(numbers: Sequence[int]) -> list[Target]:
    return [
        target._replace(cell=_turned(target.cell, turns))
        for turns, number in enumerate(numbers)
        for target in all_quarters()[number].targets
    ]


@lru_cache(256)
def quarters_of(board: Board) -> tuple[int, ...] | None:
    """The four quarters that make this board, if any do, whatever barriers it has."""
    has_other_marks = any(mark.tile != "barriers" for mark in board.marks)
    numbers = None if has_other_marks else quarters_under(board)
    return numbers if numbers and board_of(numbers).cells == board.cells else None


def required_quarters(board: Board) -> tuple[int, ...]:
    """Like `quarters_of`, but raise PuzzleError for any other board."""
    numbers = quarters_of(board)
    if numbers is None:
        raise PuzzleError(Message("only a board of four printed quarters has targets"))
    return numbers


def quarters_under(board: Board) -> tuple[int, ...] | None:
    """The four quarters whose walls it has, whatever else was added."""
    if (board.rows, board.cols) != (SIDE, SIDE):
        return None
    walls = set(board.walls)
    numbers = []
    for turns in range(4):
        fitting = [n for n in range(len(all_quarters())) if _inner_walls(n, turns) <= walls]
        if not fitting:
            return None
        numbers.append(max(fitting, key=lambda n: len(all_quarters()[n].walls)))
    added = walls.difference(board_of(tuple(numbers)).walls)
    return tuple(numbers) if len(added) < SIDE else None  # a dense maze has the walls of any


@cache
def _inner_walls(number: int, turns: int) -> frozenset[Wall]:
    return frozenset(Board.of(SIDE, SIDE, walls=_walls(number, turns)).walls)


def _walls(number: int, turns: int) -> Iterable[Wall]:
    for row, col, side in all_quarters()[number].walls:
        for _ in range(turns):
            side = CLOCKWISE[side]
        yield (*_turned((row, col), turns), side)


def _turned(cell: Cell, turns: int) -> Cell:
    for _ in range(turns):
        cell = cell[1], SIDE - 1 - cell[0]
    return cell
