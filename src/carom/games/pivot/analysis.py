"""The compiled graph of a pivot puzzle, and why one has no route."""

from carom.games.pivot.kernels import KNOWN
from carom.model.messages import Message
from carom.search.budget import Budget
from carom.search.connectivity import walled_off_goal
from carom.search.explainer import Explainer
from carom.search.explorer import KernelExplorer
from carom.search.graph import Graph
from carom.search.kernel_graph import KernelGraph
from carom.search.kernels.motion import Pivoting


class PivotExplorer(KernelExplorer):
    knows = KNOWN

    def graph(self, budget: Budget, endless: bool = False) -> Graph:
        board = self.rules.board
        goal = -1 if endless else board.index(self.rules.puzzle.goals[0].cell)
        motion = Pivoting(board.cells, board.rows, board.cols, goal)
        first, last = self.rules.start[0].cells
        start = motion.pose(board.index(first), first[1] == last[1])
        return KernelGraph.whole(self.rules, motion, [start], budget, endless)


class PivotExplainer(Explainer):
    knows = KNOWN

    def why_unsolvable(self, budget: Budget) -> Message:
        if cause := walled_off_goal(self.rules, budget):
            return cause
        return Message("the way to the goal has a corner that is too tight for the robot to turn")
