"""Writes a puzzle in any format, unless that would lose something or change its optimum."""

from functools import lru_cache

from carom.formats.grids.legend import LegendLike, legend_of, own_letters
from carom.formats.holding import Holds
from carom.formats.table import FORMATS, JSON, WRITE_FORMATS, format_named
from carom.model.errors import PuzzleError
from carom.model.messages import Message
from carom.model.puzzle import Puzzle
from carom.rules import rules_for
from carom.rules.options import advice_to_set
from carom.search.budget import Budget, LimitReached
from carom.search.explainer import explainer_for

SEARCH_SECONDS = 10  # to prove that a format's own options leave the optimum as it is


def write(puzzle: Puzzle, to: str, legend: LegendLike | None = None) -> str:
    rules_for(puzzle)  # This checks that its rules allow the puzzle.
    format = format_named(to, WRITE_FORMATS)
    assert format.write
    if format is not JSON:
        puzzle.check_is_certain()  # only JSON keeps the keys that raise a doubt
    if format.holds:
        format.holds.check(puzzle)
    if format.has_legend:
        letters = () if puzzle._is_from_editor else own_letters(legend)
        return format.write(puzzle, legend_of(puzzle.rules, letters))
    text = format.write(puzzle)
    for option in options_gained(puzzle, to):
        if not _keeps_optimum(puzzle, option):
            assert format.holds
            raise changes_optimum(format.holds, option)
    return text


def options_gained(puzzle: Puzzle, to: str) -> list[str]:
    """The options that the puzzle lacks, and would have when it is read back from that format."""
    holds = FORMATS[to].holds
    return [name for name in holds.always_on if name not in puzzle.settings] if holds else []


def caveat(puzzle: Puzzle, to: str) -> Message | None:
    """How the text will play differently when it is read back, if it will."""
    for option in options_gained(puzzle, to):
        return Message(
            "this format is read with the {option} rule on, which leaves this optimum as it is",
            option=option.replace("_", "-"),
        )
    return None


def changes_optimum(holds: Holds, option: str) -> PuzzleError:
    cause = Message(
        "{format} is always read with the {option} rule, which could change this optimum",
        format=holds.title,
        option=option.replace("_", "-"),
        hint=advice_to_set(option),
    )
    return PuzzleError(cause)


@lru_cache(16)
def _keeps_optimum(puzzle: Puzzle, option: str) -> bool:
    stricter = explainer_for(rules_for(puzzle.replace(**{option: True})))
    try:
        return not stricter.option_matters(option, Budget(SEARCH_SECONDS))
    except LimitReached:
        return False
