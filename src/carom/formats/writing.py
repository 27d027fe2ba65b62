"""`convert`: a puzzle as text in any format."""

from typing import Any

from carom.formats import asp, dump, game_id, grid, json_form, literal, pddl
from carom.formats.names import LANGUAGES, WRITE_FORMATS
from carom.formats.reading import parse
from carom.model.errors import PuzzleError, quote
from carom.model.puzzle import Puzzle

WRITERS = {
    "json": json_form.write,
    "grid": grid.write,
    "game-id": game_id.write,
    "dump": dump.write,
    "asp": asp.write,
    "pddl": pddl.write,
}


def convert(puzzle: Any, to: str = "json") -> str:
    """The puzzle as text. Raises PuzzleError if that format cannot hold it."""
    puzzle = parse(puzzle)
    if to not in WRITE_FORMATS:
        raise PuzzleError(f"there is no format named {quote(to)}; use {', '.join(WRITE_FORMATS)}")
    return literal.write(puzzle, to) if to in LANGUAGES else WRITERS[to](puzzle)


def caveat(puzzle: Puzzle, to: str) -> str | None:
    """How the text will play differently when it is read back, if it will."""
    if to in ("game-id", "dump") and not puzzle.must_turn:
        return "this format is read with the must-turn rule on; pass --no-must-turn when you do"
    return None
