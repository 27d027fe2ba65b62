"""Tries each length in turn, for every placement of the goals."""

from itertools import pairwise

from carom.games.slide.rules import Slide
from carom.games.slide.shapes.arena import Arena, Position
from carom.games.slide.shapes.bounds import UNREACHABLE, Bounds, Tables
from carom.games.slide.shapes.meeting import Meeting, Side, Workshop
from carom.model.geometry import VECTORS, offset
from carom.search.budget import Budget
from carom.search.shortest import Found
from carom.search.threads import Team

LARGEST_GROUP = 4
LARGEST_TABLE = 2**26
# Larger groups are built once the search has cost about as much as they will.
ENTRIES_PER_POSITION = {2: 12, 3: 12, 4: 3}  # by their size. Large tables miss the cache.
POSITIONS_PER_PAIR = 150


def search(rules: Slide, budget: Budget) -> Found | None:
    arena = Arena(rules)
    start = Tables(arena, arena.start, budget)
    placements = [Placement(start, goal) for goal in arena.placements()]
    length = 0
    workshop = Workshop(arena, Team(budget))
    while placements := [each for each in placements if each.is_possible()]:
        placements.sort(key=lambda each: each.lower_bound)
        length = max(length + 1, placements[0].lower_bound)
        for placement in placements:
            budget.check(length, budget.positions)
            if keys := placement.route(length, workshop):
                return Found(_actions(arena, keys), length)
    return None


class Placement:
    """The search for one winning position."""

    def __init__(self, start: Tables, goal: Position) -> None:
        self.start, self.goal = start, goal
        self.lower_bound = 0
        self.positions = 0
        self._begin(group_size=1)

    def is_possible(self) -> bool:
        """If either end has run out of positions, the last length would have found any route."""
        is_exhausted = any(side.is_exhausted() for side in self.sides)
        return self.lower_bound < UNREACHABLE and not is_exhausted

    def route(self, length: int, workshop: Workshop) -> list[bytes] | None:
        if self._has_earned_larger_groups():
            self._forget()
            self._begin(self.bounds.group_size + 1)
        if length < self.lower_bound:
            return None
        try:
            return Meeting(*self.sides, length).route(workshop)
        finally:
            positions = sum(sum(side.sizes.values()) for side in self.sides)
            self.start.budget.positions += positions - self.positions
            self.positions = positions

    def _begin(self, group_size: int) -> None:
        arena = self.start.arena
        self.bounds = bounds = Bounds(self.start, self.goal, group_size)
        self.lower_bound = max(self.lower_bound, bounds.at_start, bounds.at_goal)
        self.positions = 0
        self.sides = (
            Side(arena.pack(arena.start), bounds, is_backward=False),
            Side(arena.pack(self.goal), bounds, is_backward=True),
        )

    def _forget(self) -> None:
        budget = self.start.budget
        budget.release(self.bounds.codes)
        for side in self.sides:
            budget.unclaim(len(side.key) * sum(side.sizes.values()))

    def _has_earned_larger_groups(self) -> bool:
        size, robots = self.bounds.group_size + 1, len(self.goal)
        entries: int = len(self.start.arena.cells) ** size
        if size > min(LARGEST_GROUP, robots) or entries > LARGEST_TABLE:
            return False
        cost = entries * robots / ENTRIES_PER_POSITION[size] + POSITIONS_PER_PAIR * robots**2 / 2
        return self.positions > cost


def _actions(arena: Arena, keys: list[bytes]) -> list[int]:
    """A key does not tell alike robots apart, so this follows each robot from the start."""
    robot_on = {slider.cell: robot for robot, slider in enumerate(arena.rules.start)}
    actions = []
    for before, after in pairwise(map(arena.cells_in, keys)):
        (source,), (target,) = before - after, after - before
        down, right = (max(-1, min(1, part)) for part in offset(source, target))
        robot = robot_on[target] = robot_on.pop(source)
        actions.append(4 * robot + VECTORS.index((down, right)))
    return actions
