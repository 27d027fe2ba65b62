"""`convert`: a puzzle as text in any format."""

from typing import Any

from carom.formats import grid, json_form, literal
from carom.formats.names import LANGUAGES, WRITE_FORMATS
from carom.formats.reading import parse
from carom.model.errors import PuzzleError, quote


def convert(puzzle: Any, to: str = "json") -> str:
    """The puzzle as text. Raises PuzzleError if that format cannot hold all of it."""
    puzzle = parse(puzzle)
    if to not in WRITE_FORMATS:
        raise PuzzleError(f"there is no format named {quote(to)}; use {', '.join(WRITE_FORMATS)}")
    if to in LANGUAGES:
        return literal.write(puzzle, to)
    return grid.write(puzzle) if to == "grid" else json_form.write(puzzle)
