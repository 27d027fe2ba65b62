"""The search behind a census, which finds the optimum of every placement of the robots."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from carom.model.errors import PuzzleError
from carom.model.geometry import Cell
from carom.model.loading import resolve
from carom.model.messages import Message
from carom.model.puzzle import Puzzle, Robot
from carom.rules.base import Rules, State
from carom.search.budget import Budget

Placement = Sequence[Cell]  # a cell for each robot, in the puzzle's order


class Layer(NamedTuple):
    """The placements that have one optimum: their number, and a way to get some of them."""

    placements: int
    samples: Callable[[], list[Placement]]


class CensusSearch(ABC):
    """A subclass is built from the rules, `keeps_layers` and a budget.

    It raises PuzzleError then if it cannot take the puzzle.
    """

    total_placements: int

    @abstractmethod
    def layers(self) -> Iterator[Layer]:
        """Run the search, and yield its layers from distance 0 up."""

    @abstractmethod
    def distance(self, state: State) -> int:
        """Look up a state's optimum, or -1. Raises PuzzleError if that state was not counted."""


def census_search_for(rules: Rules, keeps_layers: bool, budget: Budget) -> CensusSearch:
    rules.puzzle.check_is_certain()
    if rules.parts.census is None:
        cause = Message("a census takes only slide puzzles, with blocks, walls, floor and holes")
        raise PuzzleError(cause)
    search: CensusSearch = resolve(rules.parts.census)(rules, keeps_layers, budget)
    return search


def placed(puzzle: Puzzle, placement: Placement) -> Puzzle:
    """The puzzle with its robots on those cells."""
    robots = [Robot(name, (cell,)) for name, cell in zip(puzzle.names, placement, strict=True)]
    return puzzle.replace(robots=robots)
