"""Puzzles as text, for those who write many."""

from carom.formats.json_form import to_record
from carom.formats.names import WRITE_FORMATS
from carom.formats.writing import caveat, convert
from carom.model.errors import PuzzleError
from carom.model.puzzle import Puzzle

__all__ = ["caveat", "to_record"]


def formats_holding(puzzle: Puzzle) -> list[str]:
    found = []
    for name in WRITE_FORMATS:
        try:
            convert(puzzle.replace(extra=[("length", "1")]), name)  # or ASP would search for it
        except PuzzleError:
            continue
        found.append(name)
    return found
