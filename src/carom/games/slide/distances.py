"""The optimum of a slide puzzle with its goal on each other cell."""

from collections.abc import Iterator

from carom.games.slide.kernels import KNOWN
from carom.games.slide.reachability import GRAPH_BEFORE_SETS, fits_sets, runner_distances
from carom.games.slide.rules import Slide
from carom.games.slide.tiles import TELEPORTERS
from carom.model.geometry import Cell
from carom.search.budget import Budget
from carom.search.distances import GoalDistances, Sweep
from carom.search.explorer import explorer_for


class SlideDistances(GoalDistances):
    rules: Slide
    knows = KNOWN

    def find(self, budget: Budget) -> Iterator[tuple[Cell, int]]:
        """One search without must_turn answers for all cells on which that rule has no effect."""
        sweep = Sweep({}, is_complete=False)
        if len(self.rules.puzzle.goals) == 1:
            without_rule = self.rules.vary(must_turn=False)
            limit = explorer_for(without_rule).position_limit()
            sweep = SlideDistances(without_rule).sweep(budget, limit)

        settled = {
            cell: distance
            for cell, distance in sweep.distances.items()
            if not self._could_must_turn_matter(cell)
        }
        yield from settled.items()
        cells = sweep.distances if sweep.is_complete else self.all_cells()
        yield from self.one_by_one((cell for cell in cells if cell not in settled), budget)

    def search_count(self) -> int:
        return 1 if len(self.rules.puzzle.goals) == 1 else len(self.rules.board.cells)

    def sweep(self, budget: Budget, max_positions: int | None) -> Sweep:
        if self.rules.must_turn or not fits_sets(self.rules, max_robots=4):
            return super().sweep(budget, max_positions)
        by_graph = super().sweep(budget, GRAPH_BEFORE_SETS)
        if by_graph.is_complete:
            return by_graph
        with budget.scratch():
            return Sweep(runner_distances(self.rules, budget), is_complete=True)

    def _could_must_turn_matter(self, goal: Cell) -> bool:
        """A runner has to turn anyway, unless it starts in line with the goal or can teleport."""
        rules = self.rules
        if not rules.must_turn:
            return False
        if TELEPORTERS.name in rules.board.tiles:
            return True
        starts = [rules.start[rules.names.index(name)].cell for name in rules.runners]
        return any(row == goal[0] or col == goal[1] for row, col in starts)
