"""`Position` and `start`, and the rules of anything that stands for a puzzle."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from carom.api.reading import Source, parse
from carom.formats.grids.legend import LegendLike
from carom.model.board import Board
from carom.model.errors import PuzzleError
from carom.model.messages import Message
from carom.model.moves import Move, Pose
from carom.model.notebook import ShownInNotebooks
from carom.model.pickling import pickled_from_carom
from carom.model.puzzle import Puzzle, Robot
from carom.rules import rules_for
from carom.rules.base import Rules, State


@pickled_from_carom
class Position(ShownInNotebooks):
    """A moment of play. It remembers all that the rules need, such as who has turned.

    Two positions are equal when their puzzles are, and they play alike.
    """

    _rules: Rules

    def __init__(self, puzzle: "PuzzleLike | Rules") -> None:
        self.__dict__["_rules"] = rules_of(puzzle)

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle as it was before any move."""
        return self._rules.puzzle

    @property
    def board(self) -> Board:
        """The board with its tiles as they are now."""
        return self._rules.board_now(self._rules.start)

    @property
    def poses(self) -> Mapping[str, Pose]:
        return self._rules.poses(self._rules.start)

    @property
    def robots(self) -> tuple[Robot, ...]:
        """Those that are on the board, with the cells that they cover now."""
        return tuple(Robot(name, pose.cells) for name, pose in self.poses.items())

    @property
    def won(self) -> bool:
        return self._rules.won(self._rules.start)

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """The legal moves."""
        return tuple(move for _, move, _ in self._rules.legal(self._rules.start))

    def play(self, move: Move | str | Iterable[Move | str]) -> "Position":
        """The position after a Move or its text, or after several. PuzzleError says why not."""
        from carom.rules.replay import attempt_named

        rules, state = self._rules, self._rules.start
        if isinstance(move, Move):
            moves = [(move.robot, move.move)]
        else:
            from carom.formats.moves import read_moves

            moves = read_moves(move, rules)
            if not moves and isinstance(move, str):
                raise PuzzleError(Message("there is no move here"))
        for robot, word in moves:
            outcome = attempt_named(rules, state, (robot, word))
            if isinstance(outcome, str):
                text = f"{robot}:{word}" if rules.names_robots else word
                raise PuzzleError(Message("{move} is illegal: {reason}", move=text, reason=outcome))
            state = outcome[1]
        return Position(rules.resume(state))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        same_puzzle = self.puzzle is other.puzzle or self.puzzle == other.puzzle
        return bool(self._rules.start == other._rules.start) and same_puzzle

    def __hash__(self) -> int:
        return hash(self._rules.start)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Position cannot be changed; `play` gives the next one")

    def __getstate__(self) -> tuple[Puzzle, State]:
        return self.puzzle, self._rules.start

    def __setstate__(self, saved: tuple[Puzzle, State]) -> None:
        self.__dict__["_rules"] = rules_for(saved[0]).resume(saved[1])

    def __repr__(self) -> str:
        places = (f"{name} on {' '.join(map(str, cells))}" for name, cells in self.robots)
        return f"<Position {', '.join(places)}{', won' if self.won else ''}>"


PuzzleLike = Source | Position


def start(
    puzzle: PuzzleLike, *, rules: str | None = None, legend: LegendLike | None = None
) -> Position:
    """The position before any move, for a Puzzle or anything that `parse` takes."""
    return Position(rules_of(puzzle, rules, legend))


def rules_of(
    value: PuzzleLike | Rules, name: str | None = None, legend: LegendLike | None = None
) -> Rules:
    """The rules at a position, or at the start of anything that `parse` takes."""
    if isinstance(value, Puzzle) and name is None:
        return rules_for(value)
    if not isinstance(value, Position | Rules):
        return rules_for(parse(value, rules=name, legend=legend))
    rules = value._rules if isinstance(value, Position) else value
    if name not in (None, rules.name):
        raise PuzzleError(
            Message("a position of {rules} cannot change its rules", rules=rules.name)
        )
    return rules
