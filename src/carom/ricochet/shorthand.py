"""A puzzle in one line, as a player would type it after `carom solve`."""

from carom.formats.writing import write
from carom.model.errors import PuzzleError
from carom.model.puzzle import Puzzle


def one_line(puzzle: Puzzle) -> str:
    """A deal with the flags that it needs, if a deal can hold the puzzle. Otherwise its JSON."""
    try:
        deal = write(puzzle.replace(must_turn=True, no_rebounds=False, no_reversals=False), "deal")
    except PuzzleError:
        return write(puzzle, "json")
    flags = [name for name in puzzle.settings if name != "must_turn"]
    if not puzzle.must_turn:
        flags.insert(0, "no_must_turn")
    return " ".join([f"'{deal}'", *(f"--{flag.replace('_', '-')}" for flag in flags)])
