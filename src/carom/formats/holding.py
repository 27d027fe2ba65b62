"""A format lists what it holds, and refuses all else, so that a new tile is never lost."""

from collections.abc import Collection, Iterator
from itertools import chain
from typing import NamedTuple

from carom.model.errors import PuzzleError
from carom.model.puzzle import Puzzle


class Holds(NamedTuple):
    rules: Collection[str]
    tiles: Collection[str]
    options: Collection[str] = ()

    def covers(self, puzzle: Puzzle) -> bool:
        return next(_losses(puzzle, self), None) is None


def check_held(puzzle: Puzzle, format: str, holds: Holds, *losses: tuple[object, str]) -> None:
    """Each further loss is a condition and its description."""
    for what in chain(_losses(puzzle, holds), (what for lost, what in losses if lost)):
        raise cannot_hold(format, what)


def _losses(puzzle: Puzzle, holds: Holds) -> Iterator[str]:
    if puzzle.rules not in holds.rules:
        yield f"a {puzzle.rules} puzzle"
    for tile in sorted(puzzle.board.tiles.difference(holds.tiles)):
        yield tile.replace("_", " ")
    for name, value in puzzle.settings.items():
        if name not in holds.options:
            flag = name.replace("_", "-")
            undo = flag[3:] if flag.startswith("no-") else f"no-{flag}"
            yield f"the {flag} rule" + f" (pass --{undo} to drop it)" * (value is True)


def cannot_hold(format: str, what: str) -> PuzzleError:
    return PuzzleError(f"{format} cannot hold {what}; JSON can")
