"""Why a puzzle has no route."""

from carom.model.board import HOLE
from carom.model.geometry import show
from carom.model.puzzle import Goal, Puzzle
from carom.search.budget import Budget, LimitReached
from carom.search.kernels import lone
from carom.search.solver import is_lone_slider

EXHAUSTED = "no position that play can reach meets the goal"


def why_unsolvable(puzzle: Puzzle, budget: Budget) -> str:
    """A clause that ends the sentence "There is no route: ...", for a puzzle proved unsolvable."""
    try:
        return _cause(puzzle, budget)
    except LimitReached:
        return EXHAUSTED


def _cause(puzzle: Puzzle, budget: Budget) -> str:
    board = puzzle.board
    for goal in puzzle.goals:
        place = f"the goal at {show(goal.cell)}"
        if board.ground(goal.cell) == HOLE or goal.cell in board.barrier_at:
            return f"{place} lies on a cell where no robot can rest"
        if not _connected(puzzle, goal, budget):
            return f"{place} is walled off"
    if len(puzzle.goals) > 1:
        return "no position that play can reach meets all the goals at once"
    if puzzle.rules == "pivot":
        return "the way to the goal has a corner that is too tight for the robot to turn"
    if puzzle.rules != "slide" or not is_lone_slider(puzzle):
        return EXHAUSTED
    start, end = board.index(puzzle.robots[0].cells[0]), board.index(puzzle.goals[0].cell)
    if lone.crosses(board.cells, board.rows, board.cols, start, end, budget):
        return "the robot can only pass over the goal, and nothing stops it there"
    return "the robot can never stop in line with the goal, so no slide even crosses it"


def _connected(puzzle: Puzzle, goal: Goal, budget: Budget) -> bool:
    board = puzzle.board
    starts = (board.index(cells[0]) for name, cells in puzzle.robots if goal.accepts(name))
    end = board.index(goal.cell)
    return any(lone.connects(board.cells, board.rows, board.cols, s, end, budget) for s in starts)
