"""A slide puzzle as the kernels take it."""

from collections.abc import Sequence
from typing import NamedTuple

from carom.games.slide.ground import ground_of
from carom.games.slide.rules import TURNED, Slide, State
from carom.games.slide.tiles import ONE_WAY, TELEPORTERS
from carom.model.puzzle import ANY
from carom.search.budget import Budget
from carom.search.kernels import heuristics, motion


class Setting(NamedTuple):
    """The robots go by their place in `names`. Those from `first_alike` on can be swapped."""

    motion: motion.Sliding
    names: Sequence[str]
    start: list[int]
    first_alike: int
    tracked: int  # the first so many have yet to turn


def unturned(rules: Slide) -> list[str]:
    """The robots that must_turn can hold back.

    One that is off the row and the column of its goal will have turned when it arrives, unless a
    teleporter takes it there.
    """
    if not rules.puzzle.must_turn:
        return []
    jumps = TELEPORTERS.name in rules.board.tiles
    return [
        name
        for name, ((row, col), axes, _) in zip(rules.names, rules.start, strict=True)
        if axes != TURNED
        and any(jumps or row == goal[0] or col == goal[1] for goal in rules.goals_of(name))
    ]


def for_routes(rules: Slide, names: Sequence[str], budget: Budget) -> Setting:
    """With those robots only, and no more of their past than can change a route."""
    puzzle, cols = rules.puzzle, rules.board.cols
    tracked = [name for name in unturned(rules) if name in names] if puzzle.must_turn else []
    distinct = tracked.copy()
    for name in [goal.robot for goal in puzzle.goals] + [b.color for b in puzzle.board.barriers]:
        if name in names and name not in distinct:
            distinct.append(name)
    order = distinct + [name for name in names if name not in distinct]
    sliding, start = _sliding(rules, order, bool(tracked), False, budget), []
    for name in order:
        (row, col), axes, heading = rules.start[rules.names.index(name)]
        if tracked and name not in tracked and rules.goals_of(name):
            axes = TURNED
        start.append(sliding.pose(row * cols + col, axes, heading))
    return Setting(sliding, order, start, len(distinct), len(tracked))


def for_positions(rules: Slide, endless: bool, budget: Budget) -> Setting:
    """With every position that the rules tell apart. In an `endless` setting none wins."""
    sliding = _sliding(rules, rules.names, rules.puzzle.must_turn, endless, budget)
    start = [sliding.pose(rules.board.index(cell), *past) for cell, *past in rules.start]
    return Setting(sliding, rules.names, start, len(start), 0)


def free_stops(rules: Slide, setting: Setting, budget: Budget) -> heuristics.FreeStops:
    """With free stops, ice allows every move that a one-way cell does."""
    sliding = setting.motion
    if ONE_WAY.name in rules.board.tiles:
        sliding = _sliding(rules, setting.names, False, False, budget, has_one_ways=False)
    return heuristics.FreeStops(sliding, budget)


def action_from(rules: Slide, state: State, cell: int, direction: int) -> int:
    """A kernel keeps the robots in an order of its own, so the mover is known by its cell."""
    return 4 * [rules.board.index(robot.cell) for robot in state].index(cell) + direction


def _sliding(
    rules: Slide,
    names: Sequence[str],
    must_turn: bool,
    endless: bool,
    budget: Budget,
    has_one_ways: bool = True,
) -> motion.Sliding:
    puzzle, board = rules.puzzle, rules.board
    barriers = [
        (board.index(cell), slant == "\\", names.index(color) if color in names else -1)
        for cell, slant, color in board.barriers
    ]
    everyone = (1 << len(names)) - 1
    goals = [
        (board.index(cell), everyone if name == ANY else 1 << names.index(name))
        for cell, name in puzzle.goals
    ]
    cells, rows, cols, pairs = ground_of(board, has_one_ways)
    return motion.Sliding(
        cells,
        rows,
        cols,
        len(names),
        barriers,
        pairs,
        [(0, 0)] if endless else goals,  # a goal that accepts nobody
        must_turn,
        puzzle.no_rebounds,
        rules.no_reversals,
        budget,
    )
