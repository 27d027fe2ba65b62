"""Breadth-first searches for one robot whose position is only its cell."""

from carom.games.slide.kernel_board import kernel_board
from carom.games.slide.rules import Slide
from carom.search.budget import Budget
from carom.search.kernels import runs, slider
from carom.search.shortest import Found


def by_runs(rules: Slide, budget: Budget) -> Found | None:
    board = rules.board
    start, goal = start_and_goal(rules)
    actions = runs.search(board.cells, board.rows, board.cols, start, goal, budget, True)
    return None if actions is None else Found(actions, len(actions))


def by_cells(rules: Slide, budget: Budget) -> Found | None:
    start, goal = start_and_goal(rules)
    actions = slider.search(kernel_board(rules.board), start, goal, budget)
    return None if actions is None else Found(actions, len(actions))


def start_and_goal(rules: Slide) -> tuple[int, int]:
    """The indexes of the two cells."""
    board = rules.board
    return board.index(rules.start[0].cell), board.index(rules.puzzle.goals[0].cell)
