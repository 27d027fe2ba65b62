"""A puzzle's positions and moves as a graph, from a kernel or, for other rules, from the rules."""

from array import array
from typing import Any, Protocol

from carom.rules.base import Rules
from carom.search import several
from carom.search.budget import Budget
from carom.search.kernels import estimates, general, graph
from carom.search.reference import BYTES_PER_POSITION

KERNEL_RULES = ("slide", "pivot")


class Graph(Protocol):
    """Node 0 is the start. `kernels.general.Search` documents the members."""

    edges_buffer: Any
    edge_count: int
    winner: int

    @property
    def count(self) -> int: ...
    def run(self, patience: int = -1) -> bool: ...
    def depth(self, node: int) -> int: ...
    def cells_of(self, node: int) -> list[int]: ...
    def route_to(self, node: int) -> list[tuple[int, int]]: ...
    def wins(self) -> Any: ...
    def rests(self, robots: int, among: Any = None) -> Any: ...


def shortest_graph(rules: Rules, budget: Budget) -> Graph:
    """A finished graph that holds every shortest route."""
    if rules.puzzle.rules in KERNEL_RULES:
        return several.guided_search(rules, general.ALL_SHORTEST, budget)
    whole = ReferenceGraph(rules, budget)
    whole.run()
    return whole


def whole_graph(rules: Rules, budget: Budget, endless: bool = False) -> Graph:
    """A graph that `run` fills, breadth-first, with all that play can reach.

    In an `endless` one, play goes on after a win, and no edges are kept.
    """
    if rules.puzzle.rules not in KERNEL_RULES:
        return ReferenceGraph(rules, budget, endless)
    motion, names, start, _ = several.setting_of(rules, budget, endless)
    return general.Search(
        motion, estimates.Estimate(), start, len(names), general.EVERYTHING, not endless, budget
    )


class ReferenceGraph:
    def __init__(self, rules: Rules, budget: Budget, endless: bool = False) -> None:
        self.rules, self.budget, self.endless = rules, budget, endless
        self.positions = [rules.start]
        self.nodes = {rules.start: 0}
        self.arrivals = [(0, 0, 0)]  # the parent, the action and the depth
        self.edges_buffer: Any = array("Q")
        self.edge_count = self.expanded = 0
        self.winner = -1

    @property
    def count(self) -> int:
        return len(self.positions)

    def run(self, patience: int = -1) -> bool:
        while self.expanded < self.count and not 0 <= patience < self.count:
            node, position = self.expanded, self.positions[self.expanded]
            self.budget.claim(BYTES_PER_POSITION)
            self.budget.poll()
            self.expanded += 1
            if self.rules.won(position) and not self.endless:
                self.winner = node if self.winner < 0 else self.winner
                continue
            for action, _, after in self.rules.legal(position):
                if self.nodes.setdefault(after, self.count) == self.count:
                    self.positions.append(after)
                    self.arrivals.append((node, action, self.depth(node) + 1))
                self.edges_buffer.append(graph.pack(node, self.nodes[after], action))
                self.edge_count += 1
        return self.expanded == self.count

    def depth(self, node: int) -> int:
        return self.arrivals[node][2]

    def cells_of(self, node: int) -> list[int]:
        return [self.rules.board.index(pose.cells[0]) for pose in self.positions[node]]

    def route_to(self, node: int) -> list[tuple[int, int]]:
        steps = []
        while node:
            node, action, _ = self.arrivals[node]
            steps.append((node, action))
        return steps[::-1]

    def wins(self) -> Any:
        return bytes(map(self.rules.won, self.positions))

    def rests(self, robots: int, among: Any = None) -> Any:
        first = array("I", [0]) * len(self.rules.board.cells)
        counts = None if among is None else memoryview(among).cast("B").cast("I")
        for node, position in reversed(list(enumerate(self.positions))):
            if counts is None or counts[node]:
                for robot, pose in enumerate(position):
                    for cell in pose.cells if robots >> robot & 1 else ():
                        first[self.rules.board.index(cell)] = node + 1
        return first
