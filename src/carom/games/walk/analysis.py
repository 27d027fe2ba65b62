"""The compiled graph of a walk, and why one has no route."""

from carom.games.walk.kernels import (
    KNOWN,
    KNOWN_WITH_PICKUPS,
    fits_changing,
    has_one_goal,
    input_with_pickups,
)
from carom.games.walk.rules import Walk
from carom.model.geometry import show
from carom.model.messages import Message
from carom.search import changing
from carom.search.budget import Budget
from carom.search.connectivity import walled_off_goal
from carom.search.explainer import Explainer
from carom.search.explorer import KernelExplorer
from carom.search.graph import Graph
from carom.search.kernel_graph import KernelGraph
from carom.search.kernels.motion import Walking


class WalkExplorer(KernelExplorer):
    rules: Walk
    knows = KNOWN | KNOWN_WITH_PICKUPS

    def __init__(self, rules: Walk) -> None:
        super().__init__(rules)
        # The general kernel knows no prices, and keeps a pose in 32 bits.
        bits = len(rules.board.cells).bit_length() + rules.start.breaks.bit_length()
        self.is_compiled = not rules.priced and bits < 32 and has_one_goal(rules)
        if rules.has_pickups:
            self.is_compiled = rules.features <= KNOWN_WITH_PICKUPS and fits_changing(rules)

    def position_limit(self) -> int | None:
        if self.is_compiled and self.rules.has_pickups:
            return changing.POSITION_LIMIT
        return super().position_limit()

    def graph(self, budget: Budget, endless: bool = False) -> Graph:
        if not self.is_compiled:
            return super().graph(budget, endless)
        if self.rules.has_pickups:
            return changing.whole_graph(self.rules, input_with_pickups(self.rules), endless, budget)
        rules, board, walker = self.rules, self.rules.board, self.rules.start
        goal = -1 if endless else board.index(rules.puzzle.goals[0].cell)
        lever = board.index(rules.lever) if rules.lever else -1
        motion = Walking(board.cells, board.rows, board.cols, goal, lever, walker.breaks)
        start = motion.pose(board.index(walker.cell), walker.breaks, walker.pulled)
        return KernelGraph.whole(rules, motion, [start], budget, endless)


class WalkExplainer(Explainer):
    rules: Walk
    knows = KNOWN

    def why_unsolvable(self, budget: Budget) -> Message:
        rules = self.rules
        if not has_one_goal(rules):
            return super().why_unsolvable(budget)
        if rules.setting("breaks"):
            return Message("every way leads through more blocks than may be entered")
        if cause := walled_off_goal(self.rules, budget):
            return cause
        if rules.lever:
            return Message("the lever at {cell} is walled off", cell=show(rules.lever))
        return super().why_unsolvable(budget)
