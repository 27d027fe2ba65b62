"""Why a program takes long on a board."""

from collections.abc import Callable

from carom.contests.base import Problem
from carom.contests.mistakes import Mistake
from carom.judge.boards import made
from carom.judge.program import Outcome
from carom.model.puzzle import Puzzle
from carom.rules.drafts import Drafts

STEPS_A_SECOND = 100_000  # fewer than any program takes
LESS_WORK, LESS_TIME = 200, 8  # on the boards that are compared


def costly_mistake(
    problem: Problem, puzzle: Puzzle, seconds: float, run: Callable[[Puzzle, float], Outcome]
) -> Mistake | None:
    """One whose work on this board explains those seconds, if the program is quick without it.

    The boards compared are as large, so that mere size is ruled out. One is small and open, which
    rules out a search that tries every way.
    """
    sides = puzzle.board.rows, puzzle.board.cols
    for mistake in problem.mistakes():
        if not mistake.work or (work := mistake.work(puzzle)) < STEPS_A_SECOND * seconds:
            continue
        most = min(work // LESS_WORK, 200 * len(puzzle.board.cells))
        boards = (made(problem, sides, make) for make in (Drafts.winding, Drafts.blank))
        compared = [board for board in boards if board and mistake.work(board) <= most]
        if not compared:
            continue
        smaller = (made(problem, (side, side), Drafts.blank) for side in range(8, 3, -1))
        compared += [board for board in smaller if board and mistake.work(board) <= 20_000][:1]
        if all(
            run(board, seconds / LESS_TIME).value == problem.expected(board) for board in compared
        ):
            return mistake
    return None
