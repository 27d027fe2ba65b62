"""Lower bounds on the moves from the start (hB) and to a placement of the goals (hF).

The robots are split into groups. In a group's own game its robots may stop anywhere, and only the
board and the group block them. A real move is one such move in exactly one group, so a sum of the
groups' distances is 0 at its own end, and changes by 1 at most with each move. It is therefore
never too high. Cutting a table off at FAR keeps both properties.

A group has whole classes, and its table has the same entry for every order of alike robots. A class
that is too large falls into single robots, each of which heads for the nearest of the class's
cells. Either way, sorting a class changes no sum.
"""

from array import array
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, chain, combinations, product

from carom.games.slide.shapes.arena import Arena, Position
from carom.search.budget import Budget
from carom.search.kernels import group_tables
from carom.search.memory import Buffer

FAR = 254
UNREACHABLE = 10**6
GAIN_AT_THE_ENDS = 1.0  # how much a move that is gained there counts, beside one on average
SEEDS = 12
SHORTLIST = 3  # so many triples for each class are measured, and the rest are estimated

Group = tuple[int, ...]


class Tables:
    """The distances of any group from one position."""

    def __init__(self, arena: Arena, position: Position, budget: Budget) -> None:
        self.arena, self.position, self.budget = arena, position, budget
        self._tables: dict[Group, Buffer] = {}
        self._means: dict[Group, float] = {}

    def of(self, group: Group) -> Buffer:
        if group not in self._tables:
            arena = self.arena
            choices = [[self.position[like] for like in arena.class_of[robot]] for robot in group]
            sources = [self._entry(c) for c in product(*choices) if len(set(c)) == len(group)]
            self._tables[group] = group_tables.distances(
                arena.rays, len(arena.cells), len(group), sources, self.budget
            )
        return self._tables[group]

    def distance(self, group: Group, position: Position) -> int:
        table = self.of(group)
        moves = table[self._entry(tuple(position[robot] for robot in group))]
        # If no entry is just short of FAR, then none was cut off.
        is_unreachable = moves == FAR and table.find(bytes([FAR - 1])) < 0
        return UNREACHABLE if is_unreachable else moves

    def mean(self, group: Group) -> float:
        if group not in self._means:
            entries = len(self.arena.cells) ** len(group)
            self._means[group] = group_tables.mean(self.of(group), entries)
        return self._means[group]

    def forget(self) -> None:
        for table in self._tables.values():
            self.budget.release(table)
        self._tables.clear()

    def _entry(self, cells: tuple[int, ...]) -> int:
        return sum(cell * len(self.arena.cells) ** axis for axis, cell in enumerate(cells))


class Bounds:
    """Both bounds for one placement, with groups of up to `group_size` robots."""

    def __init__(self, start: Tables, goal: Position, group_size: int) -> None:
        self.start, self.group_size = start, group_size
        self.goal = Tables(start.arena, goal, start.budget)
        self.groups = self._best_groups()
        self.at_start = sum(self.goal.distance(group, start.position) for group in self.groups)
        self.at_goal = sum(start.distance(group, goal) for group in self.groups)

        # `Neighbours` reads these.
        cells = len(start.arena.cells)
        sizes = [cells ** len(group) for group in self.groups]
        self.offsets = array("I", accumulate(sizes[:-1], initial=0))
        self.group_of, self.strides = array("I", goal), array("I", goal)
        self.codes = start.budget.allocate(sum(sizes), is_dense=True)
        for number, group in enumerate(self.groups):
            tables = self.goal.of(group), start.of(group)
            group_tables.write_codes(*tables, sizes[number], self.codes, self.offsets[number])
            for axis, robot in enumerate(group):
                self.group_of[robot], self.strides[robot] = number, cells**axis
        self.goal.forget()

    def _best_groups(self) -> list[Group]:
        """Any split is sound. This looks for one whose robots are most in each other's way."""
        classes = self.start.arena.classes
        units = [tuple(robots) for robots in classes if len(robots) <= self.group_size]
        singles = [(r,) for robots in classes if len(robots) > self.group_size for r in robots]
        worth = {group: self._worth(group) for group in self._unions(units)}
        if self.group_size == 3:
            for group in sorted(worth, key=worth.__getitem__)[::-1][: SHORTLIST * len(units)]:
                worth[group] += self._correction(group)
        ranked = sorted(worth, key=worth.__getitem__, reverse=True)
        splits = [_greedy_split([seed, *ranked]) for seed in ranked[:SEEDS]]
        best = max(splits, key=lambda split: sum(map(worth.__getitem__, split)), default=[])
        return best + singles

    def _unions(self, units: list[Group]) -> Iterator[Group]:
        for count in range(1, self.group_size + 1):
            for some in combinations(units, count):
                if sum(map(len, some)) <= self.group_size:
                    yield tuple(chain(*some))

    def _worth(self, group: Group) -> float:
        return sum(self._gains[pair] for pair in combinations(group, 2))

    def _correction(self, group: Group) -> float:
        """What the group really gains at the ends, beyond what its pairs suggest."""

        def gain(robots: Group) -> int:
            alone = sum(self.start.distance((robot,), self.goal.position) for robot in robots)
            return self.start.distance(robots, self.goal.position) - alone

        return 2 * GAIN_AT_THE_ENDS * (gain(group) - sum(map(gain, combinations(group, 2))))

    @cached_property
    def _gains(self) -> dict[Group, float]:
        """How much higher the bounds are for each pair than for its two robots apart."""
        start, goal, class_of = self.start, self.goal, self.start.arena.class_of

        def height(group: Group) -> float:
            at_ends = goal.distance(group, start.position) + start.distance(group, goal.position)
            return GAIN_AT_THE_ENDS * at_ends + goal.mean(group) + start.mean(group)

        robots = range(len(class_of))
        alone = [height((robot,)) for robot in robots]
        return {
            (one, other): height((one, other)) - alone[one] - alone[other]
            for one, other in combinations(robots, 2)
        }


def _greedy_split(ranked: list[Group]) -> list[Group]:
    taken: set[int] = set()
    split = []
    for group in ranked:
        if taken.isdisjoint(group):
            taken.update(group)
            split.append(group)
    return split
