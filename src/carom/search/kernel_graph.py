"""The general kernel's search as a Graph. Each of its moves costs 1."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any, Self

from carom.model.geometry import Cell
from carom.rules.base import Rules
from carom.search.budget import Budget
from carom.search.graph import Graph
from carom.search.kernels import general, graph, motion

BYTES_PER_CELL = 300  # in a dict, and in a set that is made from it


class KernelGraph(Graph):
    def __init__(
        self, rules: Rules, search: general.Search, budget: Budget, names: Sequence[str]
    ) -> None:
        """`names` has the robots in the kernel's order."""
        self.rules, self.search, self.budget, self.names = rules, search, budget, names

    @classmethod
    def whole(
        cls,
        rules: Rules,
        moves: motion.Motion,
        start: list[int],
        budget: Budget,
        endless: bool,
    ) -> Self:
        """One that `run` fills, breadth-first, with all that play can reach."""
        search = general.Search(
            moves, None, start, len(start), general.EVERYTHING, not endless, budget
        )
        return cls(rules, search, budget, rules.puzzle.names)

    def run(self, max_positions: int = -1) -> bool:
        return self.search.run(max_positions)

    @property
    def count(self) -> int:
        return self.search.count

    @property
    def winner(self) -> int:
        node: int = self.search.winner
        return node

    def g(self, node: int) -> int:
        g: int = self.search.g(node)
        return g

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
        self.budget.claim((traps := self.traps()[0]) * (100 + 40 * len(self.names)))
        return sorted(map(self.search.cells_of, nodes)) if traps else []

    def win_chance(self, most: int) -> float:
        edges = self.search.edges_buffer, self.search.edge_count
        return graph.win_chance(*edges, self.search.wins(), self.count, most, self.budget)

    def rests(self, names: Collection[str], can_win: bool = False) -> dict[Cell, int]:
        return self._first_nodes(names, self._distances if can_win else None, False)

    def first_wins(self, names: Collection[str]) -> dict[Cell, int]:
        is_free = self.rules.board.is_free
        return {c: node for c, node in self._first_nodes(names, None, True).items() if is_free(c)}

    def _first_nodes(self, names: Collection[str], among: Any, ready: bool) -> dict[Cell, int]:
        board = self.rules.board
        robots = sum(1 << number for number, name in enumerate(self.names) if name in names)
        with self.budget.scratch():
            firsts = memoryview(self.search.rests(robots, among, ready)).cast("B").cast("I")
            self.budget.claim(BYTES_PER_CELL * min(len(board.cells), self.count * 2 * len(names)))
            return {divmod(at, board.cols): node - 1 for at, node in enumerate(firsts) if node}

    @cached_property
    def _distances(self) -> Any:
        search = self.search
        return graph.distances_to_win(
            search.edges_buffer, search.edge_count, search.wins(), search.count, self.budget
        )
