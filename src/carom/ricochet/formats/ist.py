"""The coursework files of Instituto Superior Técnico. Rows come first, and count from 1."""

from collections.abc import Iterator

from carom.formats.entries import Claim, ReadOptions, attempt
from carom.formats.text import Text
from carom.model.board import Board
from carom.model.geometry import Cell
from carom.model.limits import MAX_SIDE_FOR_SEVERAL
from carom.model.puzzle import Puzzle
from carom.ricochet.formats.words import Words, placed_puzzle

COLORS = {"R": "red", "G": "green", "B": "blue", "Y": "yellow"}
SIDES = {"u": "up", "d": "down", "l": "left", "r": "right"}


def read(source: Text, options: ReadOptions) -> Iterator[Claim]:
    yield Claim(0, len(source.text), [attempt(_read, source)])


def _read(source: Text) -> Puzzle:
    words = Words(source)
    side = words.number(1, MAX_SIDE_FOR_SEVERAL)

    def cell() -> Cell:
        return words.number(1, side) - 1, words.number(1, side) - 1

    def piece() -> tuple[int, str, Cell]:
        name = COLORS[words.one_of(*COLORS)]
        return words.at, name, cell()

    *robots, goal = (piece() for _ in range(len(COLORS) + 1))
    walls = [(*cell(), SIDES[words.one_of(*SIDES)]) for _ in range(words.number(0, 4 * side**2))]
    words.end()
    return placed_puzzle(source, Board.of(side, side, walls=walls), robots, [goal])
