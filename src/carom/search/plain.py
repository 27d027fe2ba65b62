"""The plain search: Dijkstra's algorithm over a rule set's own steps.

It is slow, and short enough to check by eye. Every kernel is tested against it.
"""

from array import array
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import chain, count
from typing import NamedTuple

from carom.model.geometry import Cell
from carom.rules.base import Rules, State
from carom.search.budget import Budget
from carom.search.graph import BYTES_PER_EDGE, Graph
from carom.search.shortest import Found

# These are roughly what Python's objects take.
BYTES_PER_POSITION = 600
BYTES_IN_FRONTIER = 450
NO_PARENT = -1


def search(rules: Rules, budget: Budget) -> Found | None:
    graph = PlainGraph(rules, budget, keeps_edges=False)
    graph.run_to_win()
    if graph.winner < 0:
        return None
    return Found(graph.one_route(), graph.cost_to(graph.winner))


class Edge(NamedTuple):
    """A move between two nodes. `cost` is that of the parent's cheapest route, plus this move."""

    cost: int
    parent: int
    action: int
    child: int


class PlainGraph(Graph):
    relative_cost = 100

    def __init__(
        self, rules: Rules, budget: Budget, keeps_edges: bool = True, endless: bool = False
    ) -> None:
        self.rules = rules
        self.budget = budget
        self.keeps_edges = keeps_edges
        self.endless = endless
        self.nodes: dict[State, int] = {}  # the closed set
        self.states: list[State] = []
        self.best_edges: list[Edge] = []  # for each node, the last move of a cheapest route
        self.edges: list[Edge] = []  # by rising cost
        self.wins: list[int] = []
        # The frontier is a heap of (cost, serial number, parent, action, state). The serial number
        # makes the earlier of two equally cheap entries go first.
        self.serial = count(1)
        self.frontier = [(0, 0, NO_PARENT, -1, rules.start)]

    def run(self, max_positions: int | None = None) -> bool:
        while self.frontier and (max_positions is None or self.count <= max_positions):
            self._settle_next()
        return not self.frontier

    def run_to_win(self) -> None:
        while self.frontier and not self.wins:
            self._settle_next()

    def run_past_win(self) -> None:
        self.run_to_win()
        while self.frontier and self.frontier[0][0] == self.cost_to(self.winner):
            self._settle_next()

    def _settle_next(self) -> None:
        """Costs are positive, so the first arrival at a state is by a cheapest route."""
        cost, _, parent, action, state = heappop(self.frontier)
        node = self.nodes.setdefault(state, len(self.states))
        edge = Edge(cost, parent, action, node)
        if parent != NO_PARENT:
            self.budget.unclaim(BYTES_IN_FRONTIER)
            if self.keeps_edges:
                self.budget.claim(BYTES_PER_EDGE)
                self.edges.append(edge)
        if node < len(self.states):
            return

        self.states.append(state)
        self.best_edges.append(edge)
        if not self.endless and self.rules.won(state):
            self.wins.append(node)
            return

        self.budget.claim(BYTES_PER_POSITION)
        lower_bound = self.cost_to(self.winner) if self.wins else cost
        self.budget.check(lower_bound, node + 1)
        for action, step in self.rules.steps(state):
            if self.keeps_edges or step.state not in self.nodes:
                self.budget.claim(BYTES_IN_FRONTIER)
                entry = cost + step.cost, next(self.serial), node, action, step.state
                heappush(self.frontier, entry)

    @property
    def count(self) -> int:
        return len(self.states)

    @property
    def winner(self) -> int:
        return self.wins[0] if self.wins else -1

    def cost_to(self, node: int) -> int:
        return self.best_edges[node].cost

    def last_move(self, node: int) -> tuple[int, int]:
        edge = self.best_edges[node]
        return edge.parent, edge.action

    def optimal_edges(self) -> Sequence[int]:
        optimum = self.cost_to(self.winner)
        on_a_route = {node for node in self.wins if self.cost_to(node) == optimum}
        found = []
        for cost, parent, action, child in reversed(self.edges):
            if child in on_a_route and cost == self.cost_to(child):
                on_a_route.add(parent)
                found.append((parent, action, child))
        return array("I", chain.from_iterable(sorted(found)))

    def traps(self) -> tuple[int, int]:
        return self.count - len(self._can_win), next(self._traps(), -1)

    def trap_positions(self) -> list[list[int]]:
        positions = []
        for node in self._traps():
            poses = self.rules.poses(self.states[node]).values()
            positions.append([self.rules.board.index(cell) for p in poses for cell in p.cells])
        return sorted(positions)

    def win_chance(self, max_cost: int) -> float:
        moves_from = defaultdict(list)
        for cost, parent, _, child in self.edges:
            moves_from[parent].append((cost - self.cost_to(parent), child))

        wins = set(self.wins)
        total = 0.0
        # For each cost that was spent, the chance that the player is on each node.
        chances: dict[int, dict[int, float]] = {0: {0: 1.0}}
        while chances and min(chances) <= max_cost:
            spent = min(chances)
            for node, chance in chances.pop(spent).items():
                self.budget.poll()
                if node in wins:
                    total += chance
                for price, child in moves_from[node]:
                    later = chances.setdefault(spent + price, defaultdict(float))
                    later[child] += chance / len(moves_from[node])
        return min(total, 1.0)

    def first_covers(self, names: Collection[str], can_win: bool = False) -> dict[Cell, int]:
        first: dict[Cell, int] = {}
        for node, cell in self._covers(names):
            if not can_win or node in self._can_win:
                first.setdefault(cell, node)
        return first

    def first_wins(self, names: Collection[str]) -> dict[Cell, int]:
        first: dict[Cell, int] = {}
        with_goal_on: dict[Cell, Rules | None] = {}
        for node, cell in self._covers(names):
            if cell not in with_goal_on:
                with_goal_on[cell] = self.rules.with_goal_on(cell)
            rules = with_goal_on[cell]
            if cell not in first and rules and rules.won(self.states[node]):
                first[cell] = node
        return first

    def _covers(self, names: Collection[str]) -> Iterator[tuple[int, Cell]]:
        """Yield each node with each cell that one of those robots covers there."""
        for node, state in enumerate(self.states):
            self.budget.poll()
            for name, pose in self.rules.poses(state).items():
                if name in names:
                    yield from ((node, cell) for cell in pose.cells)

    def _traps(self) -> Iterator[int]:
        return (node for node in range(self.count) if node not in self._can_win)

    @cached_property
    def _can_win(self) -> set[int]:
        """Search backwards from the wins."""
        parents = defaultdict(set)
        for edge in self.edges:
            parents[edge.child].add(edge.parent)
        found = set(self.wins)
        queue = list(self.wins)
        for child in queue:
            self.budget.poll()
            new = parents[child] - found
            queue += new
            found |= new
        return found
