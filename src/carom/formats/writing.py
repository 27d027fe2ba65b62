"""`convert`: a puzzle as text in any format."""

from typing import Any

from carom.formats import asp, deal, drawing, dump, game_id, grid_writer, json_form, pddl
from carom.formats.legend import legend_of, own_letters
from carom.formats.names import LANGUAGES, READ_WITH, WRITE_FORMATS
from carom.formats.reading import parse
from carom.model.errors import PuzzleError, quote
from carom.model.puzzle import Puzzle
from carom.rules import rules_for

WRITERS = {
    "json": json_form.write,
    "deal": deal.write,
    "game-id": game_id.write,
    "dump": dump.write,
    "asp": asp.write,
    "pddl": pddl.write,
}


def convert(puzzle: Any, to: str = "json", *, legend: Any = None) -> str:
    """The puzzle as text. Raises PuzzleError if that format cannot hold it.

    `legend` chooses the letters of a grid or a wall drawing, as it does for `parse`.
    """
    puzzle = rules_for(parse(puzzle, legend=legend)).puzzle
    if to not in WRITE_FORMATS:
        raise PuzzleError(f"there is no format named {quote(to)}; use {', '.join(WRITE_FORMATS)}")
    if to in ("grid", "drawing"):
        writer = grid_writer.write if to == "grid" else drawing.write
        return writer(puzzle, legend_of(puzzle.rules, own_letters(legend)))
    return grid_writer.write_literal(puzzle, to) if to in LANGUAGES else WRITERS[to](puzzle)


def caveat(puzzle: Puzzle, to: str) -> str | None:
    """How the text will play differently when it is read back, if it will."""
    if READ_WITH.get(to, {}).get("must_turn") and not puzzle.must_turn:
        return "this format is read with the must-turn rule on; pass --no-must-turn when you do"
    return None
