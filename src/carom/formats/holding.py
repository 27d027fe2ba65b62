"""A format lists what it holds, and refuses all else, so that a new tile is never lost."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from carom.model.errors import PuzzleError
from carom.model.messages import Message
from carom.model.puzzle import Puzzle
from carom.rules.options import advice_to_drop
from carom.rules.tiles import tile_term


class Holds(NamedTuple):
    """`title` names the format in a message. It is read with the options in `always_on` on."""

    title: Message
    rules: Collection[str]
    tiles: Collection[str]
    options: Collection[str] = ()
    always_on: Collection[str] = ()
    has_groups: bool = False  # of alike robots

    def covers(self, puzzle: Puzzle) -> bool:
        return next(self._refusals(puzzle), None) is None

    def check(self, puzzle: Puzzle) -> None:
        for refusal in self._refusals(puzzle):
            raise refusal

    def _refusals(self, puzzle: Puzzle) -> Iterator[PuzzleError]:
        if puzzle.rules not in self.rules:
            yield cannot_hold(self.title, Message("a {rules} puzzle", rules=puzzle.rules))
        for tile in sorted(puzzle.board.tiles.difference(self.tiles)):
            yield cannot_hold(self.title, tile_term(tile))
        if puzzle.alike and not self.has_groups:
            yield cannot_hold(self.title, Message("alike robots"))
        for name, value in puzzle.settings.items():
            if name not in self.options:
                rule = Message("the {option} rule", option=name.replace("_", "-"))
                yield cannot_hold(self.title, rule, advice_to_drop(name) if value is True else None)


def cannot_hold(title: Message, what: Message, hint: Message | None = None) -> PuzzleError:
    hint = hint or Message("JSON can")
    return PuzzleError(Message("{format} cannot hold {what}", format=title, what=what, hint=hint))
