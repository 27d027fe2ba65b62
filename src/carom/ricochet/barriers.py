"""The printed barriers, for formats that name a D side and leave them out."""

from collections.abc import Sequence

from carom.model.errors import PuzzleError
from carom.model.messages import Message
from carom.model.puzzle import Puzzle
from carom.ricochet import printed

MISSING_BARRIERS = Message(
    "this board has a D side, and is read without its diagonal barriers",
    hint=Message("pass {flag} for the board as printed, or --no-barriers", flag="--barriers"),
)


def barrier_warnings(numbers: Sequence[int]) -> tuple[str, ...]:
    """A game ID and a dump mean what they do in DriftingDroids, which has no barriers."""
    return (MISSING_BARRIERS,) if printed.barriers_of(numbers) else ()


def with_barriers(puzzle: Puzzle, wanted: bool) -> Puzzle:
    """With the printed barriers added, or with no barriers at all."""
    board = puzzle.board
    if wanted:
        numbers = printed.quarters_of(board)
        if numbers is None:
            raise PuzzleError(Message("only a board of four printed quarters has barriers to add"))
        board = board.with_marks(board.marks + printed.as_printed(numbers).marks)
    elif board.barriers:
        board = board.with_marks(mark for mark in board.marks if mark.tile != "barriers")
    warnings = [warning for warning in puzzle.warnings if warning != MISSING_BARRIERS]
    return puzzle.replace(board=board, warnings=warnings)


def with_missing_barriers(puzzle: Puzzle) -> Puzzle | None:
    """Add the barriers if the reader has warned that they are missing, and no robot is on one."""
    if MISSING_BARRIERS not in puzzle.warnings:
        return None
    try:
        return with_barriers(puzzle, True)
    except PuzzleError:
        return None
