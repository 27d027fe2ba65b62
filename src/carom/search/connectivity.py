"""Finds a goal that is walled off, for robots that pass from cell to neighbouring cell."""

from typing import Any

from carom.model.geometry import show
from carom.model.messages import Message
from carom.rules.base import Rules
from carom.search.budget import Budget
from carom.search.kernels import slider


def walled_off_goal(rules: Rules, budget: Budget, kernel_board: Any = None) -> Message | None:
    """Name a goal that none of its robots could even walk to, if there is one.

    `kernel_board` is the board as the `slider` kernel takes it. It is needed for teleporters.
    """
    board = rules.board
    walkable: Any = kernel_board or (board.cells, board.rows, board.cols, [])
    poses = rules.poses(rules.start)
    for goal in rules.puzzle.goals:
        runners = [name for name in poses if rules.puzzle.accepts(goal, name)]
        starts = [board.index(poses[name].cells[0]) for name in runners]
        end = board.index(goal.cell)
        if not any(slider.connects(walkable, start, end, budget) for start in starts):
            return Message("the goal at {cell} is walled off", cell=show(goal.cell))
    return None
