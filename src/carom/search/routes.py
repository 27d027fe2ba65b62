"""Every optimal route: how many there are, one of each kind, and their first moves."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from carom.model.moves import Move
from carom.rules.base import Rules, State
from carom.search.budget import Budget, Capped, TooCostly
from carom.search.engine import engine_for, optimum


def best_first_moves(rules: Rules, budget: Capped) -> list[Move]:
    """A move begins an optimal route just if the optimum after it is less by its cost."""
    if (best := optimum(rules, budget)) <= 0:
        return []
    found = []
    for _, move, after in rules.legal(rules.start):
        budget.max_cost = best - move.cost
        try:
            if optimum(rules.resume(after), budget) == budget.max_cost >= 0:
                found.append(move)
        except TooCostly:
            continue
    return found


class OptimalRoutes:
    """The part of a puzzle's graph that optimal routes use. The puzzle has a route."""

    def __init__(self, rules: Rules, budget: Budget) -> None:
        self.rules, self.budget = rules, budget
        self.graph = engine_for(rules).optimal_graph(budget)
        self.onward: dict[int, list[tuple[int, int]]] = defaultdict(list)  # (label, child)
        for parent, label, child in self.graph.optimal_edges():
            self.onward[parent].append((label, child))

    def count(self) -> int:
        """The number of move sequences. Python's integers hold it however large it is."""
        counts: dict[int, int] = defaultdict(int, {0: 1})
        for done, (parent, steps) in enumerate(self.onward.items()):
            if done % 4096 == 4095:
                self.budget.poll()
            here = counts.pop(parent)
            for _, child in steps:
                counts[child] += here
        return sum(counts.values())  # only won nodes are left

    def distinct(self) -> Iterator[tuple[int, ...]]:
        """The routes' actions, with one order only of moves that are independent.

        Once all routes that begin with a move are listed, that move *sleeps*: it stays out of
        later routes for as long as it could be swapped to the front of them.
        """
        actions: list[int] = []
        stack = [self._visit(0, self.rules.start, [])]
        if not self.onward:
            yield ()
        while stack:
            self.budget.poll()
            here = stack[-1]
            del actions[len(stack) - 1 :]
            if not here.choices:
                stack.pop()
                continue
            action, child = here.choices.pop()
            move, after = self.rules.play(here.state, action)
            actions.append(action)
            if child in self.onward:
                asleep = [s for s in here.asleep if self._commute(s, action, move, after)]
                stack.append(self._visit(child, after, asleep))
            else:
                yield tuple(actions)
            here.asleep.append(Sleeper(action, move, after))

    def _visit(self, node: int, state: State, asleep: list["Sleeper"]) -> "Visit":
        steps = [(self.graph.action(node, a, state), c) for a, c in self.onward.get(node, [])]
        asleep = [Sleeper(s.action, *self.rules.play(state, s.action)) for s in asleep]
        sleeping = {sleeper.action for sleeper in asleep}
        return Visit(
            state, sorted((s for s in steps if s[0] not in sleeping), reverse=True), asleep
        )

    def _commute(self, sleeper: "Sleeper", action: int, move: Move, after: State) -> bool:
        """Whether two robots make the very same two moves in either order, to the same end."""
        if self.rules.actions[sleeper.action].robot == self.rules.actions[action].robot:
            return False
        later = self.rules.attempt(after, sleeper.action)
        other = self.rules.attempt(sleeper.after, action)
        if isinstance(later, str) or isinstance(other, str):
            return False
        costs_alike = later[0].cost + move.cost == other[0].cost + sleeper.move.cost
        return costs_alike and (later[0], other[0], later[1]) == (sleeper.move, move, other[1])


class Sleeper(NamedTuple):
    action: int
    move: Move
    after: State


class Visit(NamedTuple):
    state: State
    choices: list[tuple[int, int]]
    asleep: list[Sleeper]
