"""A puzzle and its answer, as a terminal shows them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from carom.api.positions import rules_of
from carom.model.errors import PuzzleError, printable
from carom.model.geometry import Cell
from carom.model.messages import Message, as_message, joined, labelled
from carom.model.moves import Move, measure
from carom.model.puzzle import Puzzle
from carom.pictures import terminal
from carom.pictures.scene import Scene
from carom.rules import route
from carom.search.budget import Budget, LimitReached
from carom.search.engine import EXHAUSTED, engine_for

__all__ = ["Scene"]


def heading(puzzle: Puzzle) -> Message:
    """The puzzle's name and size, and the rules in force."""
    parts = [puzzle.rules, f"{puzzle.board.rows}x{puzzle.board.cols}"]
    if len(puzzle.robots) > 1:
        parts.append(Message("{count} robots", count=len(puzzle.robots)))
    name = None if puzzle.id is None else printable(str(puzzle.id))
    return labelled(name, joined([*parts, *map(as_message, rules_of(puzzle).summary())]))


def one_line(puzzle: Puzzle) -> str:
    """As a deal where that holds it, with the flags that it then needs, and otherwise as JSON."""
    from carom.formats.writing import convert

    try:
        deal = convert(
            puzzle.replace(must_turn=True, no_rebounds=False, no_reversals=False), "deal"
        )
    except PuzzleError:
        return convert(puzzle)
    flags = ["no_must_turn"] * (not puzzle.must_turn) + [
        n for n in puzzle.settings if n != "must_turn"
    ]
    return f"'{deal}'" + "".join(f" --{flag.replace('_', '-')}" for flag in flags)


def words(puzzle: Puzzle, moves: Iterable[Move]) -> Iterator[str]:
    return route.words(rules_of(puzzle), moves)


def is_priced(puzzle: Puzzle) -> bool:
    return rules_of(puzzle).priced


def amount(puzzle: Puzzle, cost: int, length: int | None = None) -> Message:
    """An optimum or a bound in words, such as "7 moves" or "5 moves at a cost of 15"."""
    return measure(cost, is_priced(puzzle), length)


def why_unsolvable(puzzle: Puzzle, seconds: float | None, megabytes: float | None) -> str:
    """A clause that ends "There is no route: ...", for a puzzle that was proved to have none."""
    try:
        return as_message(engine_for(rules_of(puzzle)).why_unsolvable(Budget(seconds, megabytes)))
    except LimitReached:
        return EXHAUSTED


def remark(puzzle: Puzzle, cost: int, seconds: float | None, megabytes: float | None) -> str:
    """Anything that would surprise a person who is told this optimum."""
    try:
        return engine_for(rules_of(puzzle)).remark(cost, Budget(seconds, megabytes))
    except LimitReached:
        return ""


def sketch(puzzle: Any, moves: Sequence[Move], traps: frozenset[Cell] | None = None) -> Scene:
    return Scene(rules_of(puzzle), moves, traps=traps or frozenset())


def spans(scene: Scene, columns: int, lines: int, is_ascii: bool) -> list[terminal.Span] | None:
    """The scene as styled text, if it fits."""
    if (layout := terminal.layout_for(scene, columns, lines)) is None:
        return None
    drawn = terminal.spans(scene, layout)
    return (
        [(text.translate(terminal.TO_ASCII), style) for text, style in drawn] if is_ascii else drawn
    )
