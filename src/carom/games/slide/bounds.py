"""Builds a puzzle's lower bounds for A*. `docs/search.md` says why they lose no shortest route.

A *runner* is a robot that a goal accepts, and the other robots are its *helpers*.
"""

from collections.abc import Hashable
from typing import Any

from carom.games.slide.kernel_input import KernelInput, motion_of
from carom.games.slide.rules import Slide
from carom.games.slide.tiles import ONE_WAY
from carom.search.budget import Budget
from carom.search.kernels import bounds, heuristics, lines
from carom.search.table_cache import TABLES, Table
from carom.search.threads import Team

MAX_GOALS_WITH_TABLES = 4


def bound_for(
    rules: Slide, given: KernelInput, helpers: int, budget: Budget
) -> heuristics.Heuristic | None:
    """The bound that takes so many helpers into account. A single robot needs none."""
    if helpers:
        return helper_bound(rules, given, helpers, budget)
    return free_stops(rules, given, budget) if len(given.names) > 1 else None


def free_stops(rules: Slide, given: KernelInput, budget: Budget) -> heuristics.FreeStops:
    """The moves that the runners would need if they could stop anywhere.

    One-way cells count as ice, which then allows every move that they do.
    """
    motion = given.motion
    if ONE_WAY.name in rules.board.tiles:
        motion = motion_of(rules, given.names, budget, has_one_ways=False)
    return heuristics.FreeStops(motion, budget)


def helper_bound(
    rules: Slide, given: KernelInput, helpers: int, budget: Budget
) -> heuristics.Heuristic:
    """The greatest of the goals' bounds with that many helpers."""
    goals = rules.puzzle.goals
    bound: heuristics.Heuristic | None = None
    if len(goals) > 1:  # Free stops add up over the goals, which the tables do not.
        bound = heuristics.FreeStops(given.motion, budget)
    for number in range(min(len(goals), MAX_GOALS_WITH_TABLES)):
        table = _table(rules, given, number, helpers, budget)
        bound = heuristics.Helpers(given.motion, number, table, helpers, bound, budget)
    assert bound
    return bound


def _table(rules: Slide, given: KernelInput, number: int, helpers: int, budget: Budget) -> Any:
    """The table for the goal with that number."""
    board, goal = rules.board, rules.puzzle.goals[number]
    runners = [name for name in given.names if goal.accepts(name)]
    others = [name for name in given.names if name != goal.robot]
    runner_colors, helper_colors = _colors(rules, runners), _colors(rules, others)

    def build() -> Table:
        runner_paths = helper_paths = _paths(rules, given, runners, budget)
        if helper_colors != runner_colors:
            helper_paths = _paths(rules, given, others, budget)
        builder = bounds.Builder(runner_paths, helper_paths, board.index(goal.cell), budget)
        table = builder.one_helper() if helpers == 1 else builder.two_helpers(Team(budget))
        return Table(table, len(table))

    return TABLES.get((board, goal.cell, helpers, runner_colors, helper_colors), build, budget)


def _paths(rules: Slide, given: KernelInput, names: list[str], budget: Budget) -> Any:
    """The lines along which those robots slide, and their free-stop distances."""

    def build() -> Table:
        robots = sum(1 << given.names.index(name) for name in names)
        found = lines.Lines(given.motion, robots, budget)
        distances = bounds.free_stops(found, budget)
        return Table((found, distances), len(found.buffer) + len(distances))

    return TABLES.get((rules.board, _colors(rules, names)), build, budget)


def _colors(rules: Slide, names: list[str]) -> Hashable:
    """Only barriers of their own colours make the paths of some robots differ from others'."""
    colors = {barrier.color for barrier in rules.board.barriers}
    return frozenset(name if name in colors else None for name in names)
