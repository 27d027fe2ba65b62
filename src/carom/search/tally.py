"""The distance of every placement of a puzzle's robots, as an engine works it out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from carom.model.geometry import Cell
from carom.rules.base import State

Placement = Sequence[Cell]  # a cell for each robot, in the puzzle's order


class Layer(NamedTuple):
    """The placements of one distance: how many, and some from all over."""

    placements: int
    samples: Callable[[], list[Placement]]


class Tally(ABC):
    total: int  # of the placements

    @abstractmethod
    def layers(self) -> Iterator[Layer]:
        """Does the work, from distance 0 up."""

    @abstractmethod
    def distance(self, state: State) -> int:
        """The optimum or -1, from the kept layers. Raises PuzzleError if it was not counted."""
