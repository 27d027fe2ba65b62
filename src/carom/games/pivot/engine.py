"""Hands a pivot puzzle to its kernel."""

from typing import TYPE_CHECKING

from carom.model.messages import Message
from carom.search.budget import Budget
from carom.search.engine import Found, KernelEngine
from carom.search.kernels import pivot
from carom.search.thin import MIRRORED_STEPS, view_of

if TYPE_CHECKING:
    from carom.search.graph import Graph

MIRRORED = MIRRORED_STEPS + bytes([5, 4, 7, 6])  # a turn keeps its end, and changes its sense


class PivotEngine(KernelEngine):
    holds = frozenset({"blocks"})

    def search(self, budget: Budget) -> Found | None:
        view, (tail, lead) = view_of(self.rules.board, budget), self.rules.start[0].cells
        upright = (lead[0] != tail[0]) != view.is_mirrored
        goal = view.place(self.rules.puzzle.goals[0].cell)
        actions = pivot.search(*view[:3], view.place(lead), upright, goal, budget, True)
        return None if actions is None else Found(view.actions(actions, MIRRORED), len(actions))

    def whole_graph(self, budget: Budget, endless: bool = False) -> "Graph":
        from carom.search.kernel_graph import KernelGraph
        from carom.search.kernels.motion import Pivoting

        board, (first, second) = self.rules.board, self.rules.start[0].cells
        goal = -1 if endless else board.index(self.rules.puzzle.goals[0].cell)
        motion = Pivoting(board.cells, board.rows, board.cols, goal)
        start = motion.pose(board.index(first), second[0] - first[0])
        return KernelGraph.whole(self.rules, motion, [start], budget, endless)

    def why_unsolvable(self, budget: Budget) -> str:
        too_tight = Message(
            "the way to the goal has a corner that is too tight for the robot to turn"
        )
        return self.walled_off(budget) or too_tight
