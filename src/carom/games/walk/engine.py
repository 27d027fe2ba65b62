"""Hands a walk to its kernels."""

from typing import TYPE_CHECKING

from carom.games.walk.rules import Walk
from carom.model.geometry import Cell, show
from carom.model.messages import Message
from carom.search.budget import Budget
from carom.search.engine import Engine, Found, KernelEngine
from carom.search.kernels import maze, walk
from carom.search.thin import view_of

if TYPE_CHECKING:
    from carom.search.graph import Graph


class WalkEngine(KernelEngine):
    rules: Walk
    holds = frozenset(("blocks", "levers", "breaks", "bend_price"))

    def __init__(self, rules: Walk) -> None:
        super().__init__(rules)
        # The general kernel knows no prices, and keeps a pose in 32 bits.
        bits = len(rules.board.cells).bit_length() + rules.start.breaks.bit_length()
        self.has_kernel_graph = not rules.priced and bits < 32

    def search(self, budget: Budget) -> Found | None:
        view, walker = view_of(self.rules.board, budget), self.rules.start
        goal = self.rules.puzzle.goals[0].cell
        lever = None if walker.pulled else self.rules.lever
        # With a break for each step of the most direct route, the board is as good as empty.
        direct = _apart(walker.cell, lever or goal) + _apart(lever or goal, goal)
        breaks, price = min(walker.breaks, direct), self.rules.price
        ends = view.place(walker.cell), view.place(goal), view.place(lever) if lever else -1
        axis = walker.axis if walker.axis < 0 else walker.axis ^ view.is_mirrored
        setting = (*view[:3], *ends, breaks)
        has_choice, in_use = not price and maze.fits(view.rows, view.cols, breaks), budget.bytes
        if (found := walk.search(*setting, price, axis, has_choice, budget)) is not False:
            return found and Found(view.actions(found[0]), found[1])
        budget.bytes = in_use
        actions = maze.search(*setting, budget)
        return actions and Found(view.actions(actions), len(actions))

    def whole_graph(self, budget: Budget, endless: bool = False) -> "Graph":
        if not self.has_kernel_graph:
            return Engine.whole_graph(self, budget, endless)
        from carom.search.kernel_graph import KernelGraph
        from carom.search.kernels.motion import Walking

        rules, board, walker = self.rules, self.rules.board, self.rules.start
        goal = -1 if endless else board.index(rules.puzzle.goals[0].cell)
        lever = board.index(rules.lever) if rules.lever else -1
        motion = Walking(board.cells, board.rows, board.cols, goal, lever, walker.breaks)
        start = motion.pose(board.index(walker.cell), walker.breaks, walker.pulled)
        return KernelGraph.whole(rules, motion, [start], budget, endless)

    def why_unsolvable(self, budget: Budget) -> str:
        rules = self.rules
        if rules.setting("breaks"):
            return Message("every way leads through more blocks than may be entered")
        if rules.lever and not self.walled_off(budget):
            return Message("the lever at {cell} is walled off", cell=show(rules.lever))
        return self.walled_off(budget)


def _apart(start: Cell, end: Cell) -> int:
    return abs(start[0] - end[0]) + abs(start[1] - end[1])
