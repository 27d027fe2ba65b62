"""Compares a replayed search with the true one, on a board on which the program fails.

Each function returns None unless it is sure.
"""

from collections import Counter, defaultdict
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from carom.contests.search import Edge, Node
from carom.judge.tracing.inference import CostField
from carom.judge.tracing.replay import Costs, Replay
from carom.judge.tracing.searches import Entry

REPEATS = 8  # So many entries for each position are too many.


class Progress(NamedTuple):
    """How far along the optimal routes a search has come, and the move that should follow."""

    node: Node
    next_move: Edge | None  # None if the position is won


def progress_of(replay: Replay) -> Progress | None:
    """None if there is no route. Of the optimal positions that it has, the furthest counts."""
    costs, onward = _optimal_routes(replay.space.start)
    reached = {node for node in onward if replay.best.get(node) == costs[node]}
    ends = [node for node in reached if not any(edge.node in reached for edge in onward[node])]
    last_taken = replay.last_taken[-1:]

    def rank(node: Node) -> tuple[object, ...]:
        is_winning = any(edge.node.won for edge in onward[node])
        was_last = replay.taken.get(node) in last_taken
        return node.won, is_winning and was_last, costs[node], node in replay.taken, node.cells

    if not ends:
        return None
    node = max(ends, key=rank)
    return Progress(node, onward[node][0] if onward[node] else None)


def illegal_step(replay: Replay, stops_before_goal: bool) -> Entry | None:
    """The first illegal entry on a chain that the answer may rest on."""
    space = replay.space
    goals = {goal.cell for goal in space.rules.puzzle.goals}

    def is_on_goal(entry: Entry) -> bool:
        place = replay.places[entry]
        return goals.issuperset(place) if len(goals) > 1 else not goals.isdisjoint(place)

    ends = [*filter(is_on_goal, replay.places), *replay.last_taken]
    if stops_before_goal:
        ends.reverse()
    illegal = set(replay.illegal)
    for end in ends:
        entry: Entry | None = end
        while entry and not replay.costs[entry] and entry not in illegal:
            entry = entry.parent
        if entry in illegal:
            return entry
    return None


def mispriced_step(replay: Replay, field: CostField) -> tuple[Entry, int, int] | None:
    """The entry, what the program added for its move, and what it should have added."""
    for entry, price in replay.legal:
        parent = entry.parent
        assert parent
        if field.position >= min(len(entry.values), len(parent.values)):
            continue
        rise = entry.values[field.position] - parent.values[field.position]
        place = replay.places[entry]
        edges = (edge for node in replay.costs[parent] for edge in node.edges)
        if all(rise != field.unit * e.cost for e in edges if replay.is_at(e.node, place)):
            sign = 1 if field.unit > 0 else -1
            return entry, sign * rise, abs(field.unit) * price
    return None


def most_repeated(replay: Replay) -> tuple[Entry, int] | None:
    """An entry of the position that is queued most often, and how often."""
    positions = {entry: frozenset(costs) for entry, costs in replay.costs.items() if costs}
    counts = Counter(position for entry, position in positions.items() if entry.has_children)
    if counts.total() <= REPEATS * len(counts):
        return None
    [(position, _)] = counts.most_common(1)
    entries = [entry for entry in positions if positions[entry] == position]
    return entries[-1], len(entries)


def repeats_only_ties(replay: Replay) -> bool:
    """Whether nearly every entry is as cheap as the best route to its position so far.

    A queue that is marked late also holds entries that are one move longer.
    """
    slack = 0 if replay.space.rules.priced else 1
    best: Costs = {}
    dearer = 0
    for entry, price in replay.legal:
        assert entry.parent
        for node in replay.costs[entry]:
            cost = min(replay.costs[entry.parent].values()) + price
            dearer += cost > best.get(node, inf) + slack
            best[node] = min(cost, best.get(node, cost))
    return 10 * dearer < len(replay.legal)


def _optimal_routes(start: Node) -> tuple[Costs, dict[Node, list[Edge]]]:
    """The true costs, and the moves of the optimal routes from each position on one of them."""
    costs: Costs = {}
    arrivals: dict[Node, list[tuple[Node, Edge]]] = defaultdict(list)
    serial, optimum = count(1), inf
    waiting = [(0, 0, start)]
    while waiting and waiting[0][0] <= optimum:
        cost, _, node = heappop(waiting)
        if node in costs:
            continue
        costs[node] = cost
        if node.won:
            optimum = cost
        for edge in () if node.won else node.edges:
            # A free move back to a settled position could make a circle.
            if edge.node not in costs:
                arrivals[edge.node].append((node, edge))
                heappush(waiting, (cost + edge.cost, next(serial), edge.node))

    onward: dict[Node, list[Edge]] = {node: [] for node in costs if node.won}
    for node in (queue := list(onward)):
        for parent, edge in arrivals[node]:
            if costs[parent] + edge.cost == costs[node]:
                if parent not in onward:
                    queue.append(parent)
                onward.setdefault(parent, []).append(edge)
    return costs, onward
