"""Prepares a puzzle for the `placements` kernel, which searches by sets of bits.

For each placement of the helpers, a set of 256 bits holds the runner's cells. Under must_turn there
are four such sets, called *phases*: one for each combination of axes that the runner has travelled.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from carom.games.slide.rules import Slide
from carom.model.geometry import Cell
from carom.model.messages import Message
from carom.rules.options import advice_to_drop
from carom.rules.tiles import tile_term
from carom.search.budget import Budget
from carom.search.kernels import placements, sets
from carom.search.kernels.layout import SET_BYTES, SET_SIDE
from carom.search.threads import Team

TILES = frozenset(("blocks", "walls", "floor", "holes"))
OPTIONS = frozenset(("must_turn", "no_reversals"))


def obstacle_to_sets(rules: Slide) -> Message | None:
    """Why sets cannot hold the puzzle's positions, if they cannot."""
    puzzle, board = rules.puzzle, rules.board
    if not 2 <= len(puzzle.robots) <= 4:
        return Message("a census takes 2 to 4 robots, not {count}", count=len(puzzle.robots))
    if max(board.rows, board.cols) > SET_SIDE:
        return Message(
            "a census takes boards of up to 16×16, not {rows}×{cols}",
            rows=board.rows,
            cols=board.cols,
        )
    if len(puzzle.goals) > 1:
        return Message("a census takes one goal, not {count}", count=len(puzzle.goals))
    if others := sorted(board.tiles - TILES):
        return Message(
            "a census takes blocks, walls, floor and holes, but no {tiles}",
            tiles=tile_term(others[0]),
        )
    if puzzle.alike:
        return Message("a census takes no groups of alike robots")
    if others := sorted(puzzle.settings.keys() - OPTIONS):
        return Message(
            "a census cannot keep the {option} rule",
            option=others[0].replace("_", "-"),
            hint=advice_to_drop(others[0]),
        )
    return None


def bit_of(cell: Cell) -> int:
    return SET_SIDE * cell[0] + cell[1]


def set_of(cells: Iterable[Cell]) -> int:
    return sum(1 << bit_of(cell) for cell in cells)


def bits_in(bits: int) -> Iterator[int]:
    """Yield the index of each bit that is set."""
    digits, at = f"{bits:b}"[::-1], -1
    while (at := digits.find("1", at + 1)) >= 0:
        yield at


class Space:
    """The placements of the robots on the cells that they could walk to.

    A position's *index* is that of its bit, among all sets of all phases.
    """

    def __init__(self, rules: Slide, are_alike: bool, budget: Budget) -> None:
        """If the helpers `are_alike`, placements that only swap them count as one."""
        self.rules = rules
        self.are_alike = are_alike
        self.budget = budget
        self.runner = rules.names.index(rules.runners[0])
        board, starts = rules.board, [bit_of(robot.cell) for robot in rules.start]
        walked = sets.Slides(board.cells, board.rows, board.cols, True, budget).walked(starts)
        self.cells = [divmod(bit, SET_SIDE) for bit in bits_in(walked)]
        self.rank = {cell: rank for rank, cell in enumerate(self.cells)}
        self.everywhere: int = walked

    def masks_before_turning(self) -> list[int]:
        """The runner's cells in each phase in which must_turn still holds it back.

        It may not stop on its goal then, so it is there only if it has not moved at all.
        """
        if not self.rules.must_turn:
            return []
        elsewhere = self.everywhere & ~set_of([self.rules.puzzle.goals[0].cell])
        return [self.everywhere, elsewhere, elsewhere]

    def search(self, forward: bool, masks: Sequence[int], keeps_layers: bool = False) -> Any:
        """`masks` has the runner's cells in each phase."""
        board = self.rules.board
        return placements.Placements(
            partial(sets.Slides, board.cells, board.rows, board.cols, forward, self.budget),
            list(map(bit_of, self.cells)),
            len(self.rules.names) - 1,
            self.are_alike,
            b"".join(mask.to_bytes(SET_BYTES, "little") for mask in masks),
            keeps_layers,
            Team(self.budget, None if len(self.rules.names) == 4 else 1),  # Fewer take no time.
        )

    def index(self, search: Any, placement: Sequence[Cell], phase: int = 0) -> int:
        ranks = [self.rank[cell] for i, cell in enumerate(placement) if i != self.runner]
        number: int = phase * search.count + search.index_of(ranks)
        return 8 * SET_BYTES * number + bit_of(placement[self.runner])

    def from_start(self, masks: Sequence[int], phase: int = 0) -> Any:
        search = self.search(True, masks)
        index = self.index(search, [robot.cell for robot in self.rules.start], phase)
        search.found_buffer[index // 8] = 1 << (index % 8)
        return search
