"""Puzzles as text, for those who write many."""

from carom.formats.json.record import to_record
from carom.formats.table import WRITE_FORMATS
from carom.formats.writing import caveat, convert
from carom.model.errors import PuzzleError
from carom.model.puzzle import Puzzle

__all__ = ["caveat", "to_record"]


def formats_holding(puzzle: Puzzle) -> list[str]:
    extra = dict(puzzle.extra) | {"length": "1"}  # or ASP would search for it
    with_length = puzzle.replace(extra=extra.items())
    found = []
    for name in WRITE_FORMATS:
        try:
            convert(with_length, name)
        except PuzzleError:
            continue
        found.append(name)
    return found
