"""What the page sent, checked field by field."""

import json
import os
from collections.abc import Callable
from typing import Any, TypeVar

from carom import Move, Position, Progress, Puzzle, parse
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import Cell, as_cell
from carom.model.limits import Flag
from carom.model.messages import Message
from carom.pictures.compose import check_drawable
from carom.search.budget import Budget
from carom.web import playing

SECONDS, MEGABYTES = 60, 1024  # for one request's search

Value = TypeVar("Value")
Wait = Callable[[str], str | bytes]


class Request:
    """`hung_up` is set once the page has gone, and `tell` sends it a line before the answer.

    `wait` takes the token of a question that was told, and returns the page's reply as JSON text.
    """

    def __init__(
        self, body: Any, hung_up: Flag, tell: Callable[[dict[str, Any]], None], wait: Wait
    ) -> None:
        if not isinstance(body, dict):
            raise PuzzleError(Message("a request must be a JSON object"))
        self.body, self.hung_up, self.tell = body, hung_up, tell
        self._wait = wait

    def get(self, key: str, default: Value) -> Value:
        """The field, which must be of its default's type."""
        value: Value = self.body.get(key, default)
        if type(value) is not type(default):
            raise PuzzleError(
                Message(
                    "{key} must be of type {name}, not {value}",
                    key=key,
                    name=type(default).__name__,
                    value=quote(value),
                )
            )
        return value

    def ask(self, question: dict[str, Any]) -> dict[str, Any]:
        token = os.urandom(16).hex()
        self.tell({"progress": {"question": question, "token": token}})
        reply: dict[str, Any] = json.loads(self._wait(token))
        return reply

    def puzzle(self) -> Puzzle:
        puzzle = parse(self.get("puzzle", dict[str, Any]()))
        check_drawable(puzzle.board.rows, puzzle.board.cols)
        return puzzle

    def cell(self, value: Any, puzzle: Puzzle) -> Cell:
        what = Message("a mark")
        cell = as_cell(value, what, "marks")
        puzzle.board.check_inside(cell, what, "marks")
        return cell

    def cells(self, key: str, puzzle: Puzzle) -> list[Cell]:
        return [self.cell(value, puzzle) for value in self.get(key, list[Any]())]

    def replay(self, key: str, puzzle: Puzzle) -> tuple[list[Move], Position]:
        return playing.replay(puzzle, self.get(key, list[Any]()))

    def budget(self) -> Budget:
        def report(progress: Progress) -> None:
            self.tell({"progress": progress._asdict()})

        return Budget(SECONDS, MEGABYTES, self.hung_up, report)
