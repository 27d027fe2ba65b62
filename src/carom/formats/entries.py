"""A reader gives entries: each is a puzzle, or the error that stands in its place."""

from collections.abc import Callable, Iterator
from typing import Any

from carom.model.errors import PuzzleError
from carom.model.puzzle import Puzzle

Entry = Puzzle | PuzzleError  # one faulty puzzle must not cost the others theirs


def attempt(read: Callable[..., Puzzle], *values: Any) -> Entry:
    try:
        return read(*values)
    except PuzzleError as error:
        return error


def raised(entry: Entry) -> Puzzle:
    if isinstance(entry, PuzzleError):
        raise entry
    return entry


def only(entries: Iterator[Entry]) -> Puzzle:
    first = raised(next(entries))
    if (second := next(entries, None)) is not None:
        raised(second)
        raise PuzzleError("there are several puzzles here, where one is needed")
    return first
