"""Looks for a route of one given length to one placement of the goals, from both ends.

A move *spends* e = 1 + ΔhF and d = 1 − ΔhB, each of which is 0, 1 or 2. Along a route of C moves
these add up to E = C − hF(start) and D = C − hB(goal), whichever route it is. A *bucket* (g, e, d)
lists the positions whose distance from the start is g, and whose shortest routes spend e and d. A
*column* (e, d) is the buckets for every g. The backward side is the same with every move undone, so
a route that is in the forward bucket (g, e, d) is in the backward one (C − g, E − e, D − d).

Why no shortest route is lost:

- Lengths are tried in rising order. So a route of C moves is a shortest one, and reaches each of
  its positions by a shortest route from either end.
- Along a route, e and d never fall. A side builds a column only after all with a lower e or d, so
  each of its buckets is complete.
- A position's bounds fix e − g and d − g. If it was reached k moves sooner, it is therefore in the
  bucket (g − k, e − k, d − k), and only such duplicates are dropped.
- In the end each column up to (E, D) belongs to one side: (0, 0) to the forward side, and (E, D) to
  the backward side. So a route has a move from a forward column into a backward one, and every
  such pair of columns is checked.

A column does not depend on C, so it is kept for the next length.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import product
from typing import Any, NamedTuple

from carom.games.slide.shapes.arena import Arena
from carom.games.slide.shapes.bounds import Bounds
from carom.search.budget import Budget
from carom.search.kernels.key_sets import KeySet
from carom.search.kernels.neighbours import Neighbours
from carom.search.threads import Team

Spent = tuple[int, int]  # e and d
Column = dict[int, Any]  # the keys of each bucket that has any, by g

# What a forward move adds to its group's code, 3 hF + hB, for each way to spend.
CHANGES = {(e, d): 3 * (e - 1) + (1 - d) for e, d in product(range(3), repeat=2)}
FREE = (0, 0)
WAVE = 2.0  # Columns are built together if they seem at most so many times as large as the least.
LONG_BATCH = 20_000  # positions
BACKWARD_COST = 1.3  # Undoing moves is slower than making them.
BYTES_PER_BUCKET = 350  # for its Python objects


class Tools:
    def __init__(self, arena: Arena, budget: Budget) -> None:
        self.budget = budget
        self.neighbours = Neighbours(arena, budget)
        self.keys = KeySet(arena.words, budget)


class Workshop:
    """A team, with tools for each of its threads."""

    def __init__(self, arena: Arena, team: Team) -> None:
        self.team = team
        self.tools = cache(lambda seat: Tools(arena, team.budget))

    def run(self, jobs: list[tuple[float, Callable[[Tools], Any]]]) -> list[Any]:
        """Each job comes with its work.

        The largest goes first, but the outcomes keep their order.
        """

        def do(number: int, seat: int) -> Any:
            return jobs[number][1](self.tools(seat))

        order = sorted(range(len(jobs)), key=lambda number: -jobs[number][0])
        is_long = sum(work for work, _ in jobs) >= LONG_BATCH
        outcomes = self.team.run([partial(do, number) for number in order], is_long)
        return [outcome for _, outcome in sorted(zip(order, outcomes, strict=True))]


class Place(NamedTuple):
    """A position, with the bucket that it would have on one side."""

    key: bytes
    moves: int
    spent: Spent


class Side:
    """The columns that one end has built."""

    def __init__(self, key: bytes, bounds: Bounds, is_backward: bool) -> None:
        self.key, self.bounds, self.is_backward = key, bounds, is_backward
        self.columns: dict[Spent, Column] = {}
        self.sizes: dict[Spent, int] = {}
        self.sign = -1 if is_backward else 1

    def build(self, spent: Spent, tools: Tools) -> Column:
        tools.budget.poll()
        tools.neighbours.use(self.bounds)
        sources: dict[int, list[tuple[Any, int]]] = {}
        for step, change in CHANGES.items():
            for moves, keys in self.columns.get(_less(spent, step), {}).items():
                sources.setdefault(moves + 1, []).append((keys, self.sign * change))
        sooner = [self.columns[_less(spent, (k, k))] for k in range(1, min(spent) + 1)]

        column: Column = {0: self.key} if spent == FREE else {}
        moves = min(sources, default=1)
        while sources or moves - 1 in column:
            lists = sources.pop(moves, [])
            if moves - 1 in column:
                lists.append((column[moves - 1], self.sign * CHANGES[FREE]))
            if found := tools.neighbours.of(lists, self.is_backward):
                known = [old[moves - k] for k, old in enumerate(sooner, 1) if moves - k in old]
                if fresh := tools.keys.fresh_keys(found, known):
                    column[moves] = fresh
            moves += 1
        tools.budget.claim(BYTES_PER_BUCKET * (len(column) + 1))
        return column

    def keep(self, spent: Spent, column: Column) -> None:
        self.columns[spent] = column
        self.sizes[spent] = sum(map(len, column.values())) // len(self.key)

    def estimate(self, spent: Spent) -> float:
        """About how much work that column is. It takes the growth along e and d to be steady."""
        if spent in self.columns:
            return 0
        e, d = spent
        size = self.sizes.get
        left, below = size((e - 1, d), 0), size((e, d - 1), 0)
        if e and d:
            guess = left * below / (size((e - 1, d - 1), 0) + 1)
        else:
            guess = (left + below) ** 2 / (size((e - 2, d), 0) + size((e, d - 2), 0) + 1)
        nearby = left + below + size((e - 1, d - 1), 0)
        return (min(guess, 8 * nearby) + nearby / 2) * (BACKWARD_COST if self.is_backward else 1)

    def is_exhausted(self) -> bool:
        """Whether it has every position that this end can reach."""
        columns = self.columns
        return bool(columns) and all(
            (e + 2, d + 2) in columns for (e, d), column in columns.items() if column
        )

    def way_back(self, place: Place, tools: Tools) -> list[bytes]:
        """The keys of a route from there to this side's end."""
        tools.neighbours.use(self.bounds)
        keys = [place.key]
        while place.moves:
            place = next(self._predecessors(place, tools))
            keys.append(place.key)
        return keys

    def _predecessors(self, place: Place, tools: Tools) -> Iterator[Place]:
        for step, change in CHANGES.items():
            spent = _less(place.spent, step)
            if bucket := self.columns.get(spent, {}).get(place.moves - 1):
                lists = [(place.key, -self.sign * change)]
                found = tools.neighbours.of(lists, not self.is_backward)
                if key := tools.keys.shared_key(found, bucket):
                    yield Place(key, place.moves - 1, spent)


class Meeting:
    """One attempt at one length. `owners` says which side has each column, in forward terms."""

    def __init__(self, forward: Side, backward: Side, length: int) -> None:
        self.forward, self.backward, self.length = forward, backward, length
        self.slack = length - forward.bounds.at_start, length - forward.bounds.at_goal
        self.owners: dict[Spent, Side] = {}
        self.offers: dict[tuple[Side, Spent], float] = {}  # the columns that a side could take next

    def route(self, workshop: Workshop) -> list[bytes] | None:
        """The keys of a route. Nothing here depends on the number of threads."""
        wave = [(self.forward, FREE), (self.backward, FREE)]
        borders: list[tuple[Spent, Spent]] = []
        while wave or borders:
            missing = [(side, spent) for side, spent in wave if spent not in side.columns]
            jobs: list[tuple[float, Callable[[Tools], Any]]] = [
                (side.estimate(spent), partial(side.build, spent)) for side, spent in missing
            ]
            jobs += [(self._work_at(*pair), partial(self._crossing, *pair)) for pair in borders]
            outcomes = workshop.run(jobs)
            for (side, spent), column in zip(missing, outcomes, strict=False):
                side.keep(spent, column)
            if place := next(filter(None, outcomes[len(missing) :]), None):
                return self._route_through(place, workshop.tools(0))
            borders = [pair for side, spent in wave for pair in self._take(side, spent)]
            wave = self._next_wave()
        return None

    def _forward_terms(self, side: Side, spent: Spent) -> Spent:
        """It also turns forward terms into the side's own."""
        return _less(self.slack, spent) if side.is_backward else spent

    def _take(self, side: Side, spent: Spent) -> list[tuple[Spent, Spent]]:
        """Returns each forward column and move that now lead into a backward column."""
        owners, here = self.owners, self._forward_terms(side, spent)
        if here in owners:  # With no slack at all, both sides have the one column.
            return [(FREE, FREE)]
        owners[here] = side
        other = self.forward if side.is_backward else self.backward
        self.offers.pop((side, spent), None)
        self.offers.pop((other, self._forward_terms(other, here)), None)
        for e, d in ((spent[0] + 1, spent[1]), (spent[0], spent[1] + 1)):
            is_inside = e <= self.slack[0] and d <= self.slack[1]
            if is_inside and self._forward_terms(side, (e, d)) not in owners:
                needed = [lower for lower in ((e - 1, d), (e, d - 1)) if min(lower) >= 0]
                if all(owners.get(self._forward_terms(side, lower)) is side for lower in needed):
                    self.offers[side, (e, d)] = side.estimate((e, d))

        if not side.columns[spent]:
            return []
        borders = []
        for step in CHANGES:
            there = here[0] + side.sign * step[0], here[1] + side.sign * step[1]
            if owners.get(there) is other:
                borders.append((there if side.is_backward else here, step))
        return borders

    def _next_wave(self) -> list[tuple[Side, Spent]]:
        """The cheapest columns. If both sides offer one, the cheaper side gets it."""
        limit = WAVE * min(self.offers.values(), default=0)
        wave: dict[Spent, tuple[Side, Spent]] = {}
        cheap = [offer for offer, work in self.offers.items() if work <= limit]
        for side, spent in sorted(cheap, key=self.offers.__getitem__):
            wave.setdefault(self._forward_terms(side, spent), (side, spent))
        return list(wave.values())

    def _beyond(self, spent: Spent, step: Spent) -> Spent:
        """The backward column into which that move leads from a forward one."""
        return _less(_less(self.slack, spent), step)

    def _work_at(self, spent: Spent, step: Spent) -> float:
        return min(self.forward.sizes[spent], self.backward.sizes[self._beyond(spent, step)]) / 4

    def _crossing(self, spent: Spent, step: Spent, tools: Tools) -> Place | None:
        """A position, in forward terms, at one end of a move that joins the two sides."""
        tools.budget.poll()
        tools.neighbours.use(self.forward.bounds)
        beyond = self.backward.columns[self._beyond(spent, step)]
        for moves, before in self.forward.columns[spent].items():
            after = beyond.get(self.length - moves - 1)
            if not after:
                continue
            if len(before) <= BACKWARD_COST * len(after):
                found = tools.neighbours.of([(before, CHANGES[step])], False)
                if key := tools.keys.shared_key(found, after):
                    return Place(key, moves + 1, (spent[0] + step[0], spent[1] + step[1]))
            else:
                found = tools.neighbours.of([(after, -CHANGES[step])], True)
                if key := tools.keys.shared_key(found, before):
                    return Place(key, moves, spent)
        return None

    def _route_through(self, place: Place, tools: Tools) -> list[bytes]:
        mirrored = Place(place.key, self.length - place.moves, _less(self.slack, place.spent))
        to_start = self.forward.way_back(place, tools)
        return to_start[::-1] + self.backward.way_back(mirrored, tools)[1:]


def _less(spent: Spent, step: Spent) -> Spent:
    return spent[0] - step[0], spent[1] - step[1]
