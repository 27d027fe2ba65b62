"""A puzzle and its answer, as a terminal shows them."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from unicodedata import east_asian_width

from carom.api.position import rules_of
from carom.model.errors import printable
from carom.model.geometry import Cell
from carom.model.messages import Message, as_message, joined, labelled
from carom.model.moves import Move, measure
from carom.model.puzzle import Puzzle
from carom.pictures import terminal
from carom.pictures.scene import Scene
from carom.rules import route
from carom.search.budget import Budget, LimitReached
from carom.search.explainer import EXHAUSTED, explainer_for


def heading(puzzle: Puzzle) -> Message:
    """The puzzle's name and size, and the rules in force."""
    parts = [puzzle.rules, f"{puzzle.board.rows}x{puzzle.board.cols}"]
    if len(puzzle.robots) > 1:
        parts.append(Message("{count} robots", count=len(puzzle.robots)))
    name = None if puzzle.id is None else printable(str(puzzle.id))
    return labelled(name, joined([*parts, *map(as_message, rules_of(puzzle).summary())]))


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
        return explainer_for(rules_of(puzzle)).why_unsolvable(Budget(seconds, megabytes))
    except LimitReached:
        return EXHAUSTED


def remark(puzzle: Puzzle, cost: int, seconds: float | None, megabytes: float | None) -> str | None:
    """Anything that would surprise a person who is told this optimum."""
    try:
        return explainer_for(rules_of(puzzle)).remark(cost, Budget(seconds, megabytes))
    except LimitReached:
        return None


def sketch(puzzle: Any, moves: Sequence[Move], traps: frozenset[Cell] | None = None) -> Scene:
    return Scene(rules_of(puzzle), moves, traps=traps or frozenset())


def print_scene(scene: Scene) -> bool:
    """Show a scene, and return whether the terminal has room for it."""
    layout = terminal.layout_for(scene, *shutil.get_terminal_size())
    if layout is None:
        return False
    spans = terminal.spans(scene, layout)
    if not (sys.stdout.encoding or "utf").lower().startswith("utf"):
        spans = [(text.translate(terminal.TO_ASCII), style) for text, style in spans]
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        from rich.console import Console
        from rich.text import Text

        Console().print(Text.assemble(*spans), end="", soft_wrap=True)
    else:
        sys.stdout.write("".join(text for text, _ in spans))
    return True


def print_wrapped(lead: str, words: Iterable[str]) -> None:
    """Print words that may be too many to hold at once, in lines as wide as the terminal."""
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    sys.stdout.write(lead)
    column = indent = width_of(lead)
    for word in words:
        if column + len(word) >= width and column > indent:
            sys.stdout.write("\n" + " " * indent)
            column = indent
        column += sys.stdout.write(f" {word}")
    print()


def width_of(text: str) -> int:
    """The columns that a terminal needs for it. A Korean syllable takes two."""
    return sum(2 if east_asian_width(character) == "W" else 1 for character in text)


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))
