"""Every optimal route: how many there are, one of each kind, and their first moves."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from carom.model.moves import Move
from carom.rules.base import Rules, State
from carom.search.budget import Budget, CostCapped, TooCostly
from carom.search.explorer import NoRoute, explorer_for
from carom.search.shortest import optimum

BYTES_PER_VISIT = 2000
POLL_EVERY = 4096


def best_first_moves(rules: Rules, budget: CostCapped) -> list[Move]:
    """A move begins an optimal route exactly if it lowers the optimum by its own cost."""
    if explorer_for(rules).finds_all_routes_quickly() and not rules.won(rules.start):
        return _first_moves_of_all_routes(rules, budget)
    best = optimum(rules, budget)
    if best < 0 or rules.won(rules.start):
        return []
    if rules.priced:  # A move that is free lowers nothing, so only the routes themselves can tell.
        return _first_moves_of_all_routes(rules, budget)
    found = []
    for _, move, after in rules.legal(rules.start):
        budget.max_cost = best - move.cost
        try:
            rest = optimum(rules.resume(after), budget)
        except TooCostly:
            continue
        if rest >= 0 and move.cost + rest == best:
            found.append(move)
    return found


def _first_moves_of_all_routes(rules: Rules, budget: Budget) -> list[Move]:
    try:
        actions = OptimalRoutes(rules, budget).steps_from(0, rules.start)
    except NoRoute:
        return []
    return [rules.play(rules.start, action)[0] for action in sorted(actions)]


class OptimalRoutes:
    """The part of a puzzle's graph that optimal routes use. The puzzle has a route."""

    def __init__(self, rules: Rules, budget: Budget) -> None:
        self.rules, self.budget = rules, budget
        self.graph = explorer_for(rules).shortest_routes(budget)
        self.edges = self.graph.optimal_edges()

    def count(self) -> int:
        """The number of move sequences. Python's integers hold it however large it is."""
        counts: dict[int, int] = defaultdict(int, {0: 1})
        last_parent, routes_to_parent = -1, 0
        numbers = iter(self.edges)
        for parent, _, child in zip(numbers, numbers, numbers, strict=True):
            if parent != last_parent:
                last_parent, routes_to_parent = parent, counts.pop(parent)
                if (parent + 1) % POLL_EVERY == 0:
                    self.budget.poll()
            counts[child] += routes_to_parent
        return sum(counts.values())  # Only the won nodes are left.

    @cached_property
    def _first_edge(self) -> Sequence[int]:
        """For each node, where its edges begin, plus 1. A won node has none."""
        nodes = max(self.edges[2::3], default=0) + 1
        first = memoryview(self.budget.allocate(4 * nodes)).cast("B").cast("I")
        for at in reversed(range(0, len(self.edges), 3)):
            first[self.edges[at]] = at + 1
            if (at + 1) % POLL_EVERY == 0:
                self.budget.poll()
        return first

    def distinct(self) -> Iterator[tuple[int, ...]]:
        """Yield the routes' actions, with one order only of moves that are independent.

        This is a depth-first search with sleep sets. Once all routes that begin with a move are
        listed, that move *sleeps*: it stays out of later routes for as long as it could be swapped
        to the front of them.
        """
        actions: list[int] = []
        stack, deepest = [self._visit(0, self.rules.start, [])], 0
        if not self.edges:
            yield ()
        while stack:
            self.budget.poll()
            here = stack[-1]
            del actions[len(stack) - 1 :]
            if not here.choices:
                stack.pop()
                continue
            taken = self._take(here.state, *here.choices.pop())
            actions.append(taken.action)
            if self._first_edge[taken.node]:
                if len(stack) > deepest:
                    deepest += 1
                    self.budget.claim(BYTES_PER_VISIT)
                asleep = [s.action for s in here.asleep if self._commute(s, taken)]
                stack.append(self._visit(taken.node, taken.after, asleep))
            else:
                yield tuple(actions)
            here.asleep.append(taken)

    def steps_from(self, node: int, state: State) -> dict[int, int]:
        """The node to which each action of an optimal route leads."""
        edges, steps = self.edges, {}
        at = self._first_edge[node] - 1
        while 0 <= at < len(edges) and edges[at] == node:
            steps[self.graph.action(node, edges[at + 1], state)] = edges[at + 2]
            at += 3
        return steps

    def _take(self, state: State, action: int, child: int) -> "Taken":
        move, after = self.rules.play(state, action)
        return Taken(action, move, child, after)

    def _visit(self, node: int, state: State, asleep: list[int]) -> "Visit":
        steps = self.steps_from(node, state)
        sleepers = [self._take(state, a, steps.pop(a)) for a in asleep if a in steps]
        return Visit(state, sorted(steps.items(), reverse=True), sleepers)

    def _commute(self, one: "Taken", other: "Taken") -> bool:
        """Whether two robots make the very same two moves in either order, to the same effect."""
        if self.rules.actions[one.action].robot == self.rules.actions[other.action].robot:
            return False
        one_later = self._after(other, one.action)
        other_later = self._after(one, other.action)
        if not (one_later and other_later):
            return False
        if one_later.move != one.move or other_later.move != other.move:
            return False
        if one_later.after == other_later.after:
            return True
        return self._sequels(one_later) == self._sequels(other_later)

    def _after(self, first: "Taken", action: int) -> "Taken | None":
        child = self.steps_from(first.node, first.after).get(action)
        return None if child is None else self._take(first.after, action, child)

    def _sequels(self, taken: "Taken") -> dict[int, State]:
        """Positions that differ only in who moved last may still go on in the same ways."""
        steps = self.steps_from(taken.node, taken.after)
        return {action: self.rules.play(taken.after, action)[1] for action in steps}


class Taken(NamedTuple):
    """A move of an optimal route, with the node and the state that it leads to."""

    action: int
    move: Move
    node: int
    after: State


class Visit(NamedTuple):
    """A level of the depth-first search.

    `choices` has the actions left to try, with their nodes.
    """

    state: State
    choices: list[tuple[int, int]]
    asleep: list[Taken]
