"""Reading a format that is a row of words in a fixed order."""

import re

from carom.formats.paste import Text, blanked
from carom.model.board import Board
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import Cell
from carom.model.puzzle import Goal, Puzzle, Robot

ASIDE = r"(?m)(?:```|//|#).*"  # fences and comments


class Words:
    def __init__(self, source: Text) -> None:
        self.source = source
        self._rest = re.finditer(r"\S+", blanked(ASIDE, source.text))
        self.at = 0  # of the last word that was taken

    def one_of(self, *choices: str) -> str:
        """In either letter case."""
        word = self._take()
        if found := [choice for choice in choices if choice.lower() == word.lower()]:
            return found[0]
        raise self._unexpected(", ".join(choices), word)

    def number(self, least: int, most: int) -> int:
        word = self._take()
        if re.fullmatch(r"-?[0-9]{1,9}", word) and least <= int(word) <= most:
            return int(word)
        raise self._unexpected(f"a number from {least} to {most}", word)

    def end(self) -> None:
        if word := self._take():
            raise self.source.error(self.at, f"the puzzle is complete, but {quote(word)} follows")

    def _take(self) -> str:
        word = next(self._rest, None)
        self.at = word.start() if word else len(self.source.text.rstrip())
        return word[0] if word else ""

    def _unexpected(self, wanted: str, word: str) -> PuzzleError:
        if not word:
            return self.source.error(
                self.at, f"expected {wanted}, but the text ends; is it cut off?"
            )
        return self.source.error(self.at, f"expected {wanted}, but found {quote(word)}")


def placed_puzzle(
    source: Text,
    board: Board,
    robots: list[tuple[int, str, Cell]],
    goals: list[tuple[int, str, Cell]],
    **labels: object,
) -> Puzzle:
    """Each robot and goal is its offset, a name and a cell, so that a fault can be placed."""
    pieces = tuple(Robot(name, (cell,)) for _, name, cell in robots)
    at = 0
    try:
        for count, (at, _, cell) in enumerate(robots, 1):  # noqa: B007
            Puzzle(board, pieces[:count], (Goal(cell),))
        at = goals[-1][0] if goals else 0
        puzzle = Puzzle(board, pieces, tuple(Goal(cell, name) for _, name, cell in goals))
    except PuzzleError as error:
        raise source.error(at, error.cause) from None
    return puzzle.replace(**labels)
