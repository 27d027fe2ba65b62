"""What the page sent, checked field by field."""

from collections.abc import Callable
from typing import Any, TypeVar

from carom.formats.reading import parse
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import Cell, as_cell
from carom.model.puzzle import Puzzle
from carom.model.result import Move
from carom.pictures.compose import check_drawable
from carom.pictures.staging import MAX_MOVES
from carom.rules.base import Position, Rules
from carom.search.budget import Budget, Flag, Progress

SECONDS, MEGABYTES = 60, 1024  # for one request's search

Value = TypeVar("Value")


class Request:
    """`hung_up` is set once the page has gone, and `tell` sends it a line before the answer."""

    def __init__(self, body: Any, hung_up: Flag, tell: Callable[[dict[str, Any]], None]) -> None:
        if not isinstance(body, dict):
            raise PuzzleError("a request must be a JSON object")
        self.body, self.hung_up, self.tell = body, hung_up, tell

    def get(self, key: str, default: Value) -> Value:
        """The field, which must be of its default's type."""
        value: Value = self.body.get(key, default)
        if type(value) is not type(default):
            raise PuzzleError(f"{key} must be of type {type(default).__name__}, not {quote(value)}")
        return value

    def puzzle(self) -> Puzzle:
        puzzle = parse(self.get("puzzle", dict[str, Any]()))
        check_drawable(puzzle.board.rows, puzzle.board.cols)
        return puzzle

    def cell(self, value: Any, puzzle: Puzzle) -> Cell:
        puzzle.board.check_inside(cell := as_cell(value, "a mark", "marks"), "a mark", "marks")
        return cell

    def replay(self, key: str, rules: Rules) -> tuple[list[Move], Position]:
        """The moves and the position that a list of action numbers leads to."""
        actions, moves, position = self.get(key, list[Any]()), [], rules.start
        if len(actions) > MAX_MOVES:
            raise PuzzleError(f"over {MAX_MOVES:,} moves are too many to show")
        for number, action in enumerate(actions, 1):
            known = type(action) is int and 0 <= action < rules.actions
            outcome = rules.attempt(position, action) if known else "there is no such move"
            if isinstance(outcome, str):
                raise PuzzleError(f"move {number} is illegal: {outcome}")
            moves.append(outcome[0])
            position = outcome[1]
        return moves, position

    def budget(self) -> Budget:
        def report(progress: Progress) -> None:
            self.tell({"progress": progress._asdict()})

        return Budget(SECONDS, MEGABYTES, self.hung_up, report)
