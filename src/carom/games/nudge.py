"""Coins that all move one cell at each press of a button: BOJ 16197."""

from carom.model.geometry import add
from carom.model.limits import MAX_ROBOTS
from carom.model.messages import Message
from carom.model.moves import Pose
from carom.rules.base import Action, Rules, Step

State = tuple[Pose | None, ...]  # None for the coin that has fallen


class Nudge(Rules):
    """A coin that faces a block stays, and two coins may share a cell. Exactly one must fall."""

    name = "nudge"
    title = "Nudging coins"
    aim = "Drop exactly one coin off the board. Each move nudges all the coins by one cell."
    letters = {"o": "robot", "#": "blocks"}  # noqa: RUF012
    robot_counts = range(2, MAX_ROBOTS + 1)
    goal_counts = range(1)

    def step(self, state: State, action: Action) -> Step | str:
        if self.won(state):
            return Message("the game is over")
        after: list[Pose | None] = []
        for pose in filter(None, state):
            ahead = add(pose.cells[0], action.vector)
            if self.board.is_free(ahead):
                after.append(Pose((ahead,)))
            else:
                after.append(pose if self.board.inside(ahead) else None)
        if after.count(None) > 1:
            return Message("more than one coin would fall")
        if tuple(after) == state:
            return Message("no coin can move that way")
        return Step(tuple(after))

    def won(self, state: State) -> bool:
        return None in state
