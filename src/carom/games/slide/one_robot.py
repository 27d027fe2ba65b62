"""The search for one robot among any tiles but barriers."""

from carom.games.slide.kernel_board import kernel_board
from carom.games.slide.kernels import start_and_goal
from carom.games.slide.rules import Slide
from carom.search.budget import Budget
from carom.search.kernels import slider
from carom.search.shortest import Found


def search(rules: Slide, budget: Budget) -> Found | None:
    start, goal = start_and_goal(rules)
    actions = slider.search(kernel_board(rules.board), start, goal, budget)
    return None if actions is None else Found(actions, len(actions))
