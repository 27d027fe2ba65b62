"""Reading a format that is a row of words in a fixed order."""

import re

from carom.formats.text import Text, blanked
from carom.model.board import Board
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import Cell
from carom.model.messages import Message
from carom.model.puzzle import Goal, Puzzle, Robot

# A fence or a comment. A line such as #..G# is neither, since it could be a row of another board.
ASIDE = r"""(?mx)
    ```.*
  | (?: // | \# )
    (?! [ ,\[\]01]{2,} \n \W* [01] [ ,\[\]01]+ $ )    # Nor are two rows of a matrix.
    (?= .*[^\W_A-Z] | \W?\s*$ | [ A-Z]{4,}$ ) .*
"""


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
        raise self._unexpected(
            Message("a number from {least} to {most}", least=least, most=most), word
        )

    def end(self) -> None:
        if word := self._take():
            raise self.source.error(
                self.at, Message("the puzzle is complete, but {text} follows", text=quote(word))
            )

    def _take(self) -> str:
        word = next(self._rest, None)
        self.at = word.start() if word else len(self.source.text.rstrip())
        return word[0] if word else ""

    def _unexpected(self, wanted: str, word: str) -> PuzzleError:
        if not word:
            return self.source.error(
                self.at,
                Message(
                    "expected {wanted}, but the text ends",
                    wanted=wanted,
                    hint=Message("is it cut off?"),
                ),
            )
        return self.source.error(
            self.at, Message("expected {wanted}, but found {text}", wanted=wanted, text=quote(word))
        )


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
