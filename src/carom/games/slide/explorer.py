"""Finds all optimal routes, all positions and the traps of a slide puzzle, with the kernels."""

from carom.games.slide import astar
from carom.games.slide.graph import whole_graph
from carom.games.slide.kernel_board import can_retrace_slides
from carom.games.slide.kernels import KNOWN
from carom.games.slide.reachability import GRAPH_BEFORE_SETS, SetReachability, fits_sets
from carom.games.slide.rules import Slide, most_positions
from carom.model.geometry import Cell
from carom.search.budget import Budget
from carom.search.explorer import KernelExplorer, NoRoute
from carom.search.graph import Graph, ShortestRoutes
from carom.search.reachability import Reachability

# Four robots on a game board have about a billion positions, which would only fill the memory. So
# where there could be more than the first number, counting stops at the second.
MAX_COUNTABLE_POSITIONS = 70_000_000
POSITIONS_WORTH_A_TRY = 1_000_000


class SlideExplorer(KernelExplorer):
    rules: Slide
    knows = KNOWN

    def graph(self, budget: Budget, endless: bool = False) -> Graph:
        return whole_graph(self.rules, endless, budget)

    def shortest_routes(self, budget: Budget) -> ShortestRoutes:
        rules = self.rules
        if rules.no_reversals and not self._could_a_reversal_help():
            rules = rules.with_reversals()
        routes = astar.shortest_routes(rules, budget, finds_all=True)
        if routes is None:
            raise NoRoute
        return routes

    def finds_all_routes_quickly(self) -> bool:
        """One robot, several goals and no_reversals each have a quicker way to a single route."""
        puzzle = self.rules.puzzle
        return len(puzzle.robots) > 1 and len(puzzle.goals) == 1 and not self.rules.no_reversals

    def reachability(self, budget: Budget, max_positions: int | None = None) -> Reachability | None:
        if not fits_sets(self.rules, max_robots=3):
            return super().reachability(budget, max_positions)
        with budget.scratch() as memory:
            if by_graph := super().reachability(budget, GRAPH_BEFORE_SETS):
                memory.keep()
                return by_graph
        return SetReachability(self.rules, budget)

    def position_limit(self) -> int | None:
        puzzle = self.rules.puzzle
        most = most_positions(len(puzzle.board.cells), len(puzzle.robots), puzzle.settings)
        if len(puzzle.robots) == 1 or most <= MAX_COUNTABLE_POSITIONS:
            return None
        return POSITIONS_WORTH_A_TRY

    def cells_where_moves_end(self, reachability: Reachability) -> set[Cell]:
        """A slide that is refused may have ended on a barrier or on a goal."""
        barriers = {barrier.cell for barrier in self.rules.board.barriers}
        goals = {goal.cell for goal in self.rules.puzzle.goals}
        return super().cells_where_moves_end(reachability) | barriers | goals

    def _could_a_reversal_help(self) -> bool:
        """Whether an optimal route could have a robot go straight back.

        Where slides can be retraced, that saves a move only if it makes the robot turn, or if it is
        the first move after play has been resumed.
        """
        rules = self.rules
        return (
            rules.resumed or bool(rules.robots_held_back()) or not can_retrace_slides(rules.board)
        )
