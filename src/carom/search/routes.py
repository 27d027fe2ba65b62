"""Every shortest route: how many there are, and one of each kind."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from carom.model.result import Move
from carom.rules.base import Position, Rules
from carom.search import several
from carom.search.budget import Budget
from carom.search.graphs import shortest_graph
from carom.search.kernels import graph as backwards


class ShortestRoutes:
    """The part of a puzzle's graph that shortest routes use. The puzzle has a route."""

    def __init__(self, rules: Rules, budget: Budget) -> None:
        self.rules, self.budget = rules, budget
        self.graph = graph = shortest_graph(rules, budget)
        self.onward: dict[int, list[tuple[int, int]]] = defaultdict(list)  # (action, child)
        edges = (graph.edges_buffer, graph.edge_count)
        distances = backwards.distances_to_win(*edges, graph.wins(), graph.count, budget)
        for edge in backwards.shortest_edges(*edges, distances, graph.count, budget):
            parent, child, action = backwards.unpack(edge)
            self.onward[parent].append((action, child))

    def count(self) -> int:
        """The number of move sequences. Python's integers hold it however large it is."""
        ways: dict[int, int] = defaultdict(int, {0: 1})
        for done, (parent, steps) in enumerate(self.onward.items()):
            if done % 4096 == 4095:
                self.budget.poll()
            here = ways.pop(parent)
            for _, child in steps:
                ways[child] += here
        return sum(ways.values())  # only won nodes are left

    def distinct(self) -> Iterator[bytes]:
        """The routes' actions, with one order only of moves that are independent.

        Once all routes that begin with a move are listed, that move *sleeps*: it stays out of
        later routes for as long as it could be swapped to the front of them.
        """
        actions = bytearray()
        stack = [self._visit(0, self.rules.start, [])]
        if not self.onward:
            yield b""
        while stack:
            self.budget.poll()
            here = stack[-1]
            del actions[len(stack) - 1 :]
            if not here.choices:
                stack.pop()
                continue
            action, child = here.choices.pop()
            move, after = self.rules.play(here.position, action)
            actions.append(action)
            if child in self.onward:
                asleep = [s for s in here.asleep if self._commute(s, action, move, after)]
                stack.append(self._visit(child, after, asleep))
            else:
                yield bytes(actions)
            here.asleep.append(Sleeper(action, move, after))

    def _visit(self, node: int, position: Position, asleep: list["Sleeper"]) -> "Visit":
        steps = self.onward.get(node, [])
        if len(position) > 1 and self.rules.puzzle.rules == "slide":
            cells = self.graph.cells_of(node)
            steps = [
                (several.action_of(self.rules, position, cells, a), child) for a, child in steps
            ]
        asleep = [Sleeper(s.action, *self.rules.play(position, s.action)) for s in asleep]
        sleeping = {sleeper.action for sleeper in asleep}
        return Visit(
            position, sorted((s for s in steps if s[0] not in sleeping), reverse=True), asleep
        )

    def _commute(self, sleeper: "Sleeper", action: int, move: Move, after: Position) -> bool:
        """Whether two robots make the very same two moves in either order."""
        if sleeper.move.robot == move.robot:
            return False
        return (
            self.rules.attempt(after, sleeper.action)[0] == sleeper.move
            and self.rules.attempt(sleeper.after, action)[0] == move
        )


class Sleeper(NamedTuple):
    action: int
    move: Move
    after: Position


class Visit(NamedTuple):
    position: Position
    choices: list[tuple[int, int]]
    asleep: list[Sleeper]
