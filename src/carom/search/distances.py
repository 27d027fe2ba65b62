"""The optimum that a puzzle would have with its first goal on each other cell."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from carom.model.geometry import Cell
from carom.rules.base import Rules
from carom.search.budget import Budget
from carom.search.explorer import explorer_for
from carom.search.part import Part
from carom.search.shortest import optimum


class Sweep(NamedTuple):
    """The distances that one search has found. If it is complete, no other cell can be reached."""

    distances: dict[Cell, int]
    is_complete: bool


def distances_for(rules: Rules) -> "GoalDistances":
    return GoalDistances.chosen(rules, rules.parts.distances)


class GoalDistances(Part):
    def find(self, budget: Budget) -> Iterator[tuple[Cell, int]]:
        """Yield each cell on which the goal could be reached, with the optimum there."""
        sweep = Sweep({}, is_complete=False)
        if self._is_swept():
            sweep = self.sweep(budget, explorer_for(self.rules).position_limit())
        yield from sweep.distances.items()
        if not sweep.is_complete:
            missing = (cell for cell in self.all_cells() if cell not in sweep.distances)
            yield from self.one_by_one(missing, budget)

    def search_count(self) -> int:
        """About how many searches `find` takes."""
        return 1 if self._is_swept() else len(self.rules.board.cells)

    def sweep(self, budget: Budget, max_positions: int | None) -> Sweep:
        """Search once with no goal. That is valid only where a goal changes no move."""
        with budget.scratch():
            graph = explorer_for(self.rules).graph(budget, endless=True)
            is_complete = graph.run(max_positions)
            first_nodes = graph.first_wins if self.rules.puzzle.goals else graph.first_covers
            wins = first_nodes(self.rules.runners)
            return Sweep({cell: graph.cost_to(node) for cell, node in wins.items()}, is_complete)

    def one_by_one(self, cells: Iterable[Cell], budget: Budget) -> Iterator[tuple[Cell, int]]:
        """Solve the puzzle once with its goal on each of those cells."""
        for cell in cells:
            budget.poll()
            moved = self.rules.with_goal_on(cell)
            cost = optimum(moved, budget) if moved else -1
            if cost >= 0:
                yield cell, cost

    def _is_swept(self) -> bool:
        """Without any goal, a cell's distance is that of the first robot to cover it."""
        rules = self.rules
        has_a_choice = rules.one_goal_suffices and len(rules.puzzle.goals) > 1
        are_fixed = not (has_a_choice or rules.goals_are_a_shape)
        return not rules.puzzle.goals or (rules.passive_goals and are_fixed)

    def all_cells(self) -> Iterable[Cell]:
        return product(range(self.rules.board.rows), range(self.rules.board.cols))
