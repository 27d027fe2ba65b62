"""Plays a program's entries through the rules.

An entry shows only a place. Its chain of parents gives the rest of the true position, such as the
keys and the breaks, and its true cost. Where two moves lead to one place, both positions are kept.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import inf

from carom.contests.search import Node, space_of
from carom.judge.tracing.layouts import Layout, Place
from carom.judge.tracing.log import Values
from carom.judge.tracing.searches import Entry, Step
from carom.model.errors import PuzzleError
from carom.model.puzzle import Puzzle, Robot

Costs = dict[Node, int]


class Replay:
    def __init__(self, puzzle: Puzzle, layout: Layout, steps: Sequence[Step]) -> None:
        self.puzzle, self.space, self.layout = puzzle, space_of(puzzle), layout
        self.places: dict[Entry, Place] = {}
        self.costs: dict[Entry, Costs] = {}  # empty for an entry that no legal route leads to
        self.best: Costs = {}
        self.taken: dict[Node, Entry] = {}  # the entry of each position's cheapest expansion
        self.last_taken: list[Entry] = []  # one for each search, if there are several
        self.legal: list[tuple[Entry, int]] = []  # each with the price of its move
        self.illegal: list[Entry] = []
        self.wrong_starts: list[Entry] = []
        self._taken_at: Costs = {}
        self._by_values: dict[Values, Costs] = defaultdict(dict)
        self._are_robots_alike = len(set(puzzle._roles())) == 1
        for entry, is_take in steps:
            self._take(entry) if is_take else self._put(entry)

    def is_at(self, node: Node, place: Place) -> bool:
        """For the program, a robot that has gone is in the goal or off the board.

        It may list robots in any order, if the same goals accept them.
        """
        if len(node.cells) >= len(place):
            if self._are_robots_alike:
                return sorted(node.cells) == sorted(place)
            return node.cells == place
        gone = Counter(place) - Counter(node.cells)
        is_out = (cell == self.space.goal or not self.space.board.inside(cell) for cell in gone)
        return gone.total() == len(place) - len(node.cells) and all(is_out)

    def _put(self, entry: Entry) -> None:
        place = self.places[entry] = self.layout.place(entry.values, self.space.board)
        costs = self._of_child(entry, entry.parent, place) if entry.parent else self._of_root(entry)
        self.costs[entry] = costs
        for known in (self.best, self._by_values[entry.values]):
            known.update({n: cost for n, cost in costs.items() if cost < known.get(n, inf)})

    def _of_child(self, entry: Entry, parent: Entry, place: Place) -> Costs:
        costs: Costs = {}
        for node, cost in self.costs[parent].items():
            for edge in node.edges:
                if self.is_at(edge.node, place) and cost + edge.cost < costs.get(edge.node, inf):
                    costs[edge.node], price = cost + edge.cost, edge.cost
        if costs:
            self.legal.append((entry, price))
        elif place == self.places[parent]:  # A move that is blocked does no harm.
            return {node: cost + 1 for node, cost in self.costs[parent].items()}
        elif self.costs[parent]:
            self.illegal.append(entry)
        return costs

    def _of_root(self, entry: Entry) -> Costs:
        """It may be the start, or follow it, or begin the second leg of a route."""
        place, start = self.places[entry], self.space.start
        if self.is_at(start, place):
            return {start: 0}
        if self.last_taken and entry.line is not None:
            self.last_taken.append(self.last_taken[-1])
        arrivals = [*self.best.items()]
        for node, cost in (self._taken_at or {start: 0}).items():
            arrivals += [(edge.node, cost + edge.cost) for edge in node.edges]
        arrivals.sort(key=lambda arrival: arrival[1], reverse=True)
        costs = {node: cost for node, cost in arrivals if self.is_at(node, place)}
        if not self.best:
            self.wrong_starts.append(entry)
        return costs

    def _take(self, entry: Entry) -> None:
        """A program that keeps its costs in a table goes on with the best that it knows by now."""
        if self.costs[entry]:
            self.costs[entry] = dict(self._by_values[entry.values])
        for node, cost in self.costs[entry].items():
            if cost < self._taken_at.get(node, inf):
                self._taken_at[node], self.taken[node] = cost, entry
        self.last_taken[-1:] = [entry]


@lru_cache(256)
def started_at(puzzle: Puzzle, place: Place) -> Puzzle | None:
    """The puzzle with its one robot there, if that can be."""
    if len(place) > 1:
        return None
    try:
        return space_of(puzzle).rules.vary(robots=[Robot(puzzle.names[0], place)]).puzzle
    except PuzzleError:
        return None
