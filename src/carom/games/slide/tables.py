"""The helper bounds of a puzzle, built from tables that deals on one board share."""

from collections.abc import Hashable
from typing import Any

from carom.games.slide.rules import Slide
from carom.games.slide.setting import Setting
from carom.search.budget import Budget
from carom.search.kernels import bounds, heuristics, lines

MOST_GOALS = 4  # that get a table


def helper_bound(
    rules: Slide, setting: Setting, helpers: int, budget: Budget
) -> heuristics.Heuristic:
    """The greatest of the goals' bounds with that many helpers."""
    goals = rules.puzzle.goals
    bound: heuristics.Heuristic | None = None
    if len(goals) > 1:  # free stops add up over the goals, which the tables do not
        bound = heuristics.FreeStops(setting.motion, budget)
    for number in range(min(len(goals), MOST_GOALS)):
        table = _table(rules, setting, number, helpers, budget)
        bound = heuristics.Helpers(setting.motion, number, table, helpers, bound, budget)
    assert bound
    return bound


def _table(rules: Slide, setting: Setting, number: int, helpers: int, budget: Budget) -> Any:
    board, goal = rules.board, rules.puzzle.goals[number]
    runners = [name for name in setting.names if goal.accepts(name)]
    others = [name for name in setting.names if name != goal.robot]

    def build() -> tuple[Any, int]:
        runner = _paths(rules, setting, runners, budget)
        is_alike = _colors(rules, runners) == _colors(rules, others)
        helper = runner if is_alike else _paths(rules, setting, others, budget)
        builder = bounds.Builder(runner, helper, board.index(goal.cell), budget)
        table = builder.one_helper() if helpers == 1 else builder.two_helpers()
        return table, len(table)

    key = board, goal.cell, helpers, _colors(rules, runners), _colors(rules, others)
    return budget.shared(key, build)


def _paths(rules: Slide, setting: Setting, names: list[str], budget: Budget) -> Any:
    """The lines of those robots, and their free-stop distances."""

    def build() -> tuple[Any, int]:
        robots = sum(1 << setting.names.index(name) for name in names)
        found = lines.Lines(setting.motion, robots, budget)
        free = bounds.free_stops(found, budget)
        return (found, free), len(found.buffer) + len(free)

    return budget.shared((rules.board, _colors(rules, names)), build)


def _colors(rules: Slide, names: list[str]) -> Hashable:
    """All that sets the paths of those robots apart from any other's."""
    colors = {barrier.color for barrier in rules.board.barriers}
    return frozenset(name if name in colors else None for name in names)
