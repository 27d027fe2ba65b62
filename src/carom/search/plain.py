"""The plain search: Dijkstra's algorithm over a rule set's own steps.

Where every move costs 1, one route is found by a simple breadth-first search.

Moves that cost 0 could be repeated for ever. So of two routes with the same cost, the one with
fewer free moves counts as the cheaper. A route's *weight* holds both numbers, which makes every
move's weight positive.
"""

from array import array
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import chain, count
from typing import NamedTuple

from carom.model.geometry import Cell
from carom.rules.base import Rules, State, Step
from carom.search.budget import Budget
from carom.search.graph import BYTES_PER_EDGE, Graph
from carom.search.shortest import Found

# These are roughly what Python's objects take.
BYTES_PER_POSITION = 600
BYTES_IN_FRONTIER = 450
NO_PARENT = -1
POSITIONS_BETWEEN_CHECKS = 64
WEIGHT_OF_COST = 2**32  # A free move weighs 1.


def search(rules: Rules, budget: Budget) -> Found | None:
    if not rules.priced:
        return _breadth_first(rules, budget)
    graph = PlainGraph(rules, budget, keeps_edges=False)
    graph.run_to_win()
    if graph.winner < 0:
        return None
    return Found(graph.one_route(), graph.cost_to(graph.winner))


def _breadth_first(rules: Rules, budget: Budget) -> Found | None:
    step, won, actions = rules.step, rules.won, rules.actions
    parents: dict[State, State] = {rules.start: None}
    layer, depth, claimed = [rules.start], 0, 0
    while layer:
        depth += 1
        next_layer = []
        for number, state in enumerate(layer):
            if number % POSITIONS_BETWEEN_CHECKS == 0:
                budget.claim(BYTES_PER_POSITION * (len(parents) - claimed))
                claimed = len(parents)
                budget.check(depth, claimed)
            for action in actions:
                outcome = step(state, action)
                if type(outcome) is not Step or outcome.cost != 1:
                    if isinstance(outcome, str):
                        continue
                    rules.check_step(outcome)
                after = outcome.state
                if after not in parents:
                    parents[after] = state
                    if won(after):
                        budget.note(depth, len(parents))
                        return Found(_actions_to(after, depth, parents, rules), depth)
                    next_layer.append(after)
        layer = next_layer
    budget.note(0, len(parents))
    return None


def _actions_to(state: State, depth: int, parents: dict[State, State], rules: Rules) -> list[int]:
    actions = []
    for _ in range(depth):
        parent = parents[state]
        actions.append(next(n for n, step in rules.steps(parent) if step.state == state))
        state = parent
    return actions[::-1]


class Edge(NamedTuple):
    """A move between two nodes. `weight` is that of the parent's best route and this move."""

    weight: int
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
        self.edges: list[Edge] = []  # by rising weight
        self.wins: list[int] = []
        # The frontier is a heap of (weight, serial number, parent, action, state). The serial
        # number makes the earlier of two equally cheap entries go first.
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
        while self.frontier and self.frontier[0][0] == self._weight_to(self.winner):
            self._settle_next()

    def _settle_next(self) -> None:
        """Weights are positive, so the first arrival at a state is by a cheapest route."""
        weight, _, parent, action, state = heappop(self.frontier)
        node = self.nodes.setdefault(state, len(self.states))
        edge = Edge(weight, parent, action, node)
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
        lower_bound = self.cost_to(self.winner) if self.wins else weight // WEIGHT_OF_COST
        self.budget.check(lower_bound, node + 1)
        for action, step in self.rules.steps(state):
            if self.keeps_edges or step.state not in self.nodes:
                self.budget.claim(BYTES_IN_FRONTIER)
                added = step.cost * WEIGHT_OF_COST or 1
                entry = weight + added, next(self.serial), node, action, step.state
                heappush(self.frontier, entry)

    @property
    def count(self) -> int:
        return len(self.states)

    @property
    def winner(self) -> int:
        return self.wins[0] if self.wins else -1

    def cost_to(self, node: int) -> int:
        return self._weight_to(node) // WEIGHT_OF_COST

    def _weight_to(self, node: int) -> int:
        return self.best_edges[node].weight

    def last_move(self, node: int) -> tuple[int, int]:
        edge = self.best_edges[node]
        return edge.parent, edge.action

    def optimal_edges(self) -> Sequence[int]:
        optimum = self._weight_to(self.winner)
        on_a_route = {node for node in self.wins if self._weight_to(node) == optimum}
        found = []
        for weight, parent, action, child in reversed(self.edges):
            if child in on_a_route and weight == self._weight_to(child):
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
        """A free move counts as 1 here, or the player could go on for ever."""
        moves_from = defaultdict(list)
        for weight, parent, _, child in self.edges:
            price = (weight - self._weight_to(parent)) // WEIGHT_OF_COST
            moves_from[parent].append((price or 1, child))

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

    def free_moves_to_win(self) -> int:
        return self._weight_to(self.winner) % WEIGHT_OF_COST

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
