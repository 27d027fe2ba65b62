"""What every rule set provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from carom.model.geometry import Cell
from carom.model.puzzle import Puzzle
from carom.model.result import Move


class Pose(NamedTuple):
    """Where one robot is, and as much of its past as the rules in force need."""

    cells: tuple[Cell, ...]
    axes: int = 0  # for must_turn: 1 once it has travelled vertically, 2 horizontally, 3 both
    heading: int = -1  # for no_rebounds: the direction in which its last move ended


Position = tuple[Pose, ...]


class Rules(ABC):
    """The rules as they apply to one puzzle.

    An *action* is a small number that names something a player may try. A route is stored as
    one action a byte, which is also how the kernels return it.
    """

    actions: int

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.board = puzzle.board
        self.start: Position = tuple(Pose(robot.cells) for robot in puzzle.robots)

    @abstractmethod
    def describe(self, position: Position, action: int) -> tuple[str, str]:
        """The robot and the move that an action stands for, legal or not: ("red", "down")."""

    @abstractmethod
    def attempt(self, position: Position, action: int) -> tuple[Move, Position] | str:
        """The move and the position after it, or the reason why the action is illegal."""

    @abstractmethod
    def won(self, position: Position) -> bool:
        """Whether every goal is met."""

    def legal(self, position: Position) -> Iterator[tuple[int, Move, Position]]:
        for action in range(self.actions):
            outcome = self.attempt(position, action)
            if not isinstance(outcome, str):
                yield action, *outcome

    def play(self, position: Position, action: int) -> tuple[Move, Position]:
        """Like `attempt`, for an action that a search has found legal."""
        outcome = self.attempt(position, action)
        if isinstance(outcome, str):
            raise RuntimeError(f"a search returned an illegal move: {outcome}")
        return outcome
