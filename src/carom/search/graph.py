"""A puzzle's positions and moves as a graph, and the plain search, which builds one for any rules.

The plain search is the reference that every kernel is tested against.
"""

from abc import ABC, abstractmethod
from array import array
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import chain, count

from carom.model.geometry import Cell
from carom.rules.base import Rules, State
from carom.search.budget import Budget

BYTES_PER_POSITION, BYTES_PER_EDGE, BYTES_PER_ARRIVAL = 600, 200, 450  # roughly, in Python


class ShortestRoutes(ABC):
    """What a search that reached a win knows of the routes. Node 0 is the start."""

    @abstractmethod
    def one_route(self) -> Sequence[int]:
        """The actions of an optimal route."""

    @abstractmethod
    def optimal_edges(self) -> Sequence[int]:
        """A parent, a label for the action and a child, in turn for each edge on an optimal route.

        A parent's edges stand together, after all edges into it.
        """

    def action(self, node: int, label: int, state: State) -> int:
        """The action that a label stands for at a node, where play is in that state."""
        return label


class Graph(ShortestRoutes):
    """Play ends at a win, unless the graph is *endless*.

    Where no heuristic guides the search, nodes are numbered by rising cost.
    """

    rules: Rules
    slowness = 1  # the time that one position takes, beside a kernel's

    @abstractmethod
    def run(self, max_positions: int = -1) -> bool:
        """Search to the end, or return False once there are more nodes than that."""

    @property
    @abstractmethod
    def count(self) -> int: ...

    @property
    @abstractmethod
    def winner(self) -> int:
        """The first won node, or -1."""

    @abstractmethod
    def g(self, node: int) -> int:
        """The least cost of reaching the node."""

    @abstractmethod
    def last_move(self, node: int) -> tuple[int, int]:
        """The parent and the label by which a cheapest route reaches the node."""

    @abstractmethod
    def traps(self) -> tuple[int, int]:
        """How many nodes reach no win, and the first of them, or -1."""

    @abstractmethod
    def trap_positions(self) -> list[list[int]]:
        """The robots' cells in each trap, sorted."""

    @abstractmethod
    def win_chance(self, most: int) -> float:
        """That of a player who picks evenly among the legal moves, and may spend so much."""

    @abstractmethod
    def rests(self, names: Collection[str], can_win: bool = False) -> dict[Cell, int]:
        """For each cell, the first node in which one of those robots covers it."""

    @abstractmethod
    def first_wins(self, names: Collection[str]) -> dict[Cell, int]:
        """For each cell, the first node that would be won if the first goal were there."""

    def run_past_win(self) -> None:
        """Search until every optimal route is in the graph."""
        while not self.run(2 * self.count):
            if self.winner >= 0 and self.g(self.count - 1) > self.g(self.winner):
                break

    def one_route(self) -> Sequence[int]:
        return tuple(self.route_to(self.winner))

    def route_to(self, node: int) -> list[int]:
        path = []
        while node:
            node, label = self.last_move(node)
            path.append((node, label))
        if len(self.rules.puzzle.robots) == 1:
            return [label for _, label in reversed(path)]
        actions, state = [], self.rules.start
        for parent, label in reversed(path):
            actions.append(self.action(parent, label, state))
            state = self.rules.play(state, actions[-1])[1]
        return actions


class PlainGraph(Graph):
    """Dijkstra's search over the rules' own steps: slow, and short enough to check by eye."""

    slowness = 100

    def __init__(
        self, rules: Rules, budget: Budget, keeps_edges: bool = True, endless: bool = False
    ) -> None:
        self.rules, self.budget = rules, budget
        self.keeps_edges, self.endless = keeps_edges, endless
        self.nodes: dict[State, int] = {}  # the closed set
        self.states: list[State] = []
        self.arrivals: list[tuple[int, int, int]] = []  # each node's g, parent and action
        self.edges: list[tuple[int, int, int, int]] = []  # g on arrival, parent, action, child
        self.wins: list[int] = []
        self.serial = count(1)  # the earlier of two equal arrivals goes first
        self.frontier: list[tuple[int, int, int, int, State]] = [(0, 0, -1, -1, rules.start)]

    def run(self, max_positions: int = -1) -> bool:
        while self.frontier and not 0 <= max_positions < self.count:
            self._settle_next()
        return not self.frontier

    def run_to_win(self) -> None:
        while self.frontier and not self.wins:
            self._settle_next()

    def run_past_win(self) -> None:
        self.run_to_win()
        while self.frontier and self.frontier[0][0] == self.g(self.winner):
            self._settle_next()

    def _settle_next(self) -> None:
        """Costs are positive, so the first arrival at a state is by a cheapest route."""
        g, _, parent, action, state = heappop(self.frontier)
        self.budget.bytes -= BYTES_PER_ARRIVAL * (parent >= 0)
        node = self.nodes.setdefault(state, len(self.states))
        if self.keeps_edges and parent >= 0:
            self.budget.claim(BYTES_PER_EDGE)
            self.edges.append((g, parent, action, node))
        if node < len(self.states):
            return
        self.states.append(state)
        self.arrivals.append((g, parent, action))
        if not self.endless and self.rules.won(state):
            self.wins.append(node)
            return
        self.budget.claim(BYTES_PER_POSITION)
        self.budget.check(self.g(self.winner) if self.wins else g, node + 1)
        for number, step in self.rules.steps(state):
            if self.keeps_edges or step.state not in self.nodes:
                self.budget.claim(BYTES_PER_ARRIVAL)
                heappush(
                    self.frontier, (g + step.cost, next(self.serial), node, number, step.state)
                )

    @property
    def count(self) -> int:
        return len(self.states)

    @property
    def winner(self) -> int:
        return self.wins[0] if self.wins else -1

    def g(self, node: int) -> int:
        return self.arrivals[node][0]

    def last_move(self, node: int) -> tuple[int, int]:
        return self.arrivals[node][1:]

    def optimal_edges(self) -> Sequence[int]:
        useful = {node for node in self.wins if self.g(node) == self.g(self.winner)}
        found = []
        for g, parent, action, child in reversed(self.edges):  # they are listed by rising g
            if child in useful and g == self.g(child):
                useful.add(parent)
                found.append((parent, action, child))
        return array("I", chain.from_iterable(sorted(found)))

    def traps(self) -> tuple[int, int]:
        return self.count - len(self._can_win), next(self._traps(), -1)

    def trap_positions(self) -> list[list[int]]:
        index, poses = self.rules.board.index, self.rules.poses
        return sorted(
            [index(cell) for pose in poses(self.states[node]).values() for cell in pose.cells]
            for node in self._traps()
        )

    def win_chance(self, most: int) -> float:
        onward = defaultdict(list)
        for g, parent, _, child in self.edges:
            onward[parent].append((g - self.g(parent), child))
        chance, wins = 0.0, set(self.wins)
        by_cost: dict[int, dict[int, float]] = {0: {0: 1.0}}  # the chance of being on each node
        while by_cost and (spent := min(by_cost)) <= most:
            for node, share in by_cost.pop(spent).items():
                self.budget.poll()
                chance += share * (node in wins)
                for cost, child in onward[node]:
                    later = by_cost.setdefault(spent + cost, defaultdict(float))
                    later[child] += share / len(onward[node])
        return min(chance, 1.0)

    def rests(self, names: Collection[str], can_win: bool = False) -> dict[Cell, int]:
        first: dict[Cell, int] = {}
        for node, cell in self._covers(names):
            if not can_win or node in self._can_win:
                first.setdefault(cell, node)
        return first

    def first_wins(self, names: Collection[str]) -> dict[Cell, int]:
        first: dict[Cell, int] = {}
        moved: dict[Cell, Rules | None] = {}
        for node, cell in self._covers(names):
            if cell not in moved:
                moved[cell] = self.rules.with_goal_on(cell)
            if cell not in first and (rules := moved[cell]) and rules.won(self.states[node]):
                first[cell] = node
        return first

    def _covers(self, names: Collection[str]) -> Iterator[tuple[int, Cell]]:
        for node, state in enumerate(self.states):
            self.budget.poll()
            for name, pose in self.rules.poses(state).items():
                yield from ((node, cell) for cell in pose.cells if name in names)

    def _traps(self) -> Iterator[int]:
        return (node for node in range(self.count) if node not in self._can_win)

    @cached_property
    def _can_win(self) -> set[int]:
        parents = defaultdict(list)
        for _, parent, _, child in self.edges:
            parents[child].append(parent)
        found, queue = set(self.wins), list(self.wins)
        for child in queue:
            self.budget.poll()
            queue += (fresh := set(parents[child]) - found)
            found |= fresh
        return found
