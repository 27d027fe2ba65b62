"""A log of three cells that steps, or turns about its middle: BOJ 1938."""

from itertools import product

from carom.model.geometry import add, show
from carom.model.messages import Message
from carom.model.moves import Pose
from carom.rules.base import ARROWS, Action, Rules, Step

TURN = Action("turn", "↻", "t")


class Log(Rules):
    """The log must cover its three goals at once, or else just one."""

    name = "log"
    title = "Log"
    aim = "Lay the log on the goal. It turns only where the 3×3 square around it is free."
    letters = {"B": "robot", "E": "goal", "0": "ice", "1": "blocks"}  # noqa: RUF012
    robot_cells = goal_cells = 3
    goal_counts = range(1, 4, 2)
    passive_goals = True
    actions = (*ARROWS, TURN)

    def step(self, state: tuple[Pose], action: Action) -> Step | str:
        before = state[0].cells
        if action == TURN:
            row, col = before[1]
            after = [(row + c - col, col + r - row) for r, c in before]
            needed = [(row + r, col + c) for r, c in product((-1, 0, 1), repeat=2)]
        else:
            after = needed = [add(cell, action.vector) for cell in before]
        for cell in needed:
            if not self.board.inside(cell):
                return Message("the log would leave the board")
            if not self.board.is_free(cell):
                return Message("the block at {cell} is in the way", cell=show(cell))
        return Step((Pose(tuple(after)),))
