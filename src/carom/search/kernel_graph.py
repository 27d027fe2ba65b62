"""The search of the general or the changing kernel as a Graph. Each of its moves costs 1."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any, Self

from carom.model.geometry import Cell
from carom.rules.base import Rules
from carom.search.budget import Budget
from carom.search.graph import Graph
from carom.search.kernels import changing, general, graph, motion

BYTES_PER_CELL = 300  # in a dict, and in a set that is made from it


class KernelGraph(Graph):
    def __init__(
        self,
        rules: Rules,
        search: general.Search | changing.Search,
        budget: Budget,
        names: Sequence[str],
    ) -> None:
        """`names` has the robots in the kernel's order."""
        self.rules = rules
        self.search = search
        self.budget = budget
        self.names = names

    @classmethod
    def whole(
        cls,
        rules: Rules,
        moves: motion.Motion,
        start: list[int],
        budget: Budget,
        endless: bool,
    ) -> Self:
        """A graph whose `run` fills it, breadth-first, with all that play can reach."""
        search = general.Search(
            moves, None, start, len(start), general.EVERYTHING, not endless, budget
        )
        return cls(rules, search, budget, rules.puzzle.names)

    def run(self, max_positions: int | None = None) -> bool:
        return self.search.run(-1 if max_positions is None else max_positions)

    @property
    def count(self) -> int:
        return self.search.count

    @property
    def winner(self) -> int:
        node: int = self.search.winner
        return node

    def cost_to(self, node: int) -> int:
        cost: int = self.search.g(node)
        return cost

    def last_move(self, node: int) -> tuple[int, int]:
        return self.search.last_move(node)

    def optimal_edges(self) -> Sequence[int]:
        edges = self.search.edges_buffer, self.search.edge_count
        found: Sequence[int] = graph.shortest_edges(
            *edges, self._distances, self.count, self.budget
        )
        return found

    def traps(self) -> tuple[int, int]:
        return graph.zeros(self._distances, self.count)

    def trap_positions(self) -> list[list[int]]:
        distances = memoryview(self._distances).cast("B").cast("I")[: self.count]
        nodes = (node for node, distance in enumerate(distances) if not distance)
        traps, _ = self.traps()
        self.budget.claim(traps * (100 + 40 * len(self.names)))
        return sorted(map(self.search.cells_of, nodes)) if traps else []

    def win_chance(self, max_cost: int) -> float:
        edges = self.search.edges_buffer, self.search.edge_count
        return graph.win_chance(*edges, self.search.wins(), self.count, max_cost, self.budget)

    def first_covers(self, names: Collection[str], can_win: bool = False) -> dict[Cell, int]:
        return self._first_nodes(names, self._distances if can_win else None, False)

    def first_wins(self, names: Collection[str]) -> dict[Cell, int]:
        other_goals = {goal.cell for goal in self.rules.puzzle.goals[1:]}
        return {
            cell: node
            for cell, node in self._first_nodes(names, None, True).items()
            if self.rules.board.is_free(cell) and cell not in other_goals
        }

    def _first_nodes(self, names: Collection[str], among: Any, ready: bool) -> dict[Cell, int]:
        """For each cell, the first node in which one of those robots rests there.

        `among` has a nonzero entry for each node that counts, or is None for all of them. If
        `ready` is set, the robot must also be in a state to meet a goal, such as having turned.
        """
        board = self.rules.board
        robots = sum(1 << number for number, name in enumerate(self.names) if name in names)
        with self.budget.scratch():
            firsts = memoryview(self.search.rests(robots, among, ready)).cast("B").cast("I")
            self.budget.claim(BYTES_PER_CELL * min(len(board.cells), self.count * 2 * len(names)))
            return {divmod(at, board.cols): node - 1 for at, node in enumerate(firsts) if node}

    @cached_property
    def _distances(self) -> Any:
        """For each node, one more than its distance to a win, or 0 for a trap."""
        search = self.search
        return graph.distances_to_win(
            search.edges_buffer, search.edge_count, search.wins(), search.count, self.budget
        )
