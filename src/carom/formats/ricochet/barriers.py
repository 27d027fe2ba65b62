"""The printed barriers, for formats that name a D side and leave them out."""

from collections.abc import Sequence
from dataclasses import replace

from carom.model import printed
from carom.model.errors import PuzzleError
from carom.model.messages import Message
from carom.model.puzzle import Puzzle

DOUBT = Message(
    "this board has a D side, and is read without its diagonal barriers",
    hint=Message("pass {flag} for the board as printed, or --no-barriers", flag="--barriers"),
)


def barrier_doubts(numbers: Sequence[int]) -> tuple[str, ...]:
    """A game ID and a dump mean what they do in DriftingDroids, which has no barriers."""
    return (DOUBT,) if printed.barriers_of(numbers) else ()


def with_barriers(puzzle: Puzzle, wanted: bool) -> Puzzle:
    """With the printed barriers added, or with no barriers at all."""
    board, barriers = puzzle.board, set()
    if wanted:
        if (numbers := printed.quarters_of(board)) is None:
            raise PuzzleError(Message("only a board of four printed quarters has barriers to add"))
        barriers = {*board.barriers, *printed.barriers_of(numbers)}
    if barriers != set(board.barriers):
        board = replace(board, barriers=tuple(sorted(barriers)))
    return puzzle.replace(board=board, warnings=[w for w in puzzle.warnings if w != DOUBT])
