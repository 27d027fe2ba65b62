"""The one statement of the rules. Everything else asks here, or is tested against it."""

from carom.model.errors import PuzzleError, quote
from carom.model.puzzle import Puzzle
from carom.rules.base import Rules
from carom.rules.pivot import Pivot
from carom.rules.slide import Slide

RULE_SETS: dict[str, type[Rules]] = {"slide": Slide, "pivot": Pivot}


def rules_for(puzzle: Puzzle) -> Rules:
    """The puzzle's rules. Raises PuzzleError if it has something that they do not know."""
    if puzzle.rules not in RULE_SETS:
        cause = f"there are no rules named {quote(puzzle.rules)}; use {' or '.join(RULE_SETS)}"
        raise PuzzleError(cause, field="rules")
    return RULE_SETS[puzzle.rules](puzzle)
