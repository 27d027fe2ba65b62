"""A slide puzzle as the kernels for several robots take it."""

from collections.abc import Sequence
from typing import NamedTuple

from carom.games.slide.kernel_board import kernel_board
from carom.games.slide.rules import TURNED, Slide
from carom.model.puzzle import ANY
from carom.search.budget import Budget
from carom.search.kernels import motion

GOAL_FOR_NOBODY = (0, 0)  # a cell, and the empty set of robots


class KernelInput(NamedTuple):
    """A kernel knows each robot by its place in `names`.

    The robots from `first_alike` on can be swapped with each other. The first `tracked` robots have
    yet to turn, so a position must remember along which axes they have travelled.
    """

    motion: motion.Sliding
    names: Sequence[str]
    start: list[int]
    first_alike: int
    tracked: int


def input_for_routes(rules: Slide, names: Sequence[str], budget: Budget) -> KernelInput:
    """Keep those robots only, and no more of their past than can change a route."""
    tracked = [name for name in rules.robots_held_back() if name in names]
    # A robot that no goal or barrier names can be swapped with another such robot.
    named = [goal.robot for goal in rules.puzzle.goals]
    named += [barrier.color for barrier in rules.board.barriers]
    distinct = tracked.copy()
    for name in named:
        if name in names and name not in distinct:
            distinct.append(name)
    order = distinct + [name for name in names if name not in distinct]

    sliding = motion_of(rules, order, budget, must_turn=bool(tracked))
    start = []
    for name in order:
        cell, axes, heading = rules.start[rules.names.index(name)]
        if tracked and name not in tracked and rules.goals_of(name):
            axes = TURNED  # It will have turned by the time that it arrives.
        start.append(sliding.pose(rules.board.index(cell), axes, heading))
    return KernelInput(sliding, order, start, len(distinct), len(tracked))


def input_for_positions(rules: Slide, endless: bool, budget: Budget) -> KernelInput:
    """Keep apart all positions that the rules tell apart. If it is `endless`, none of them wins."""
    sliding = motion_of(rules, rules.names, budget, must_turn=rules.must_turn, endless=endless)
    start = [
        sliding.pose(rules.board.index(cell), axes, heading) for cell, axes, heading in rules.start
    ]
    return KernelInput(sliding, rules.names, start, first_alike=len(start), tracked=0)


def motion_of(
    rules: Slide,
    names: Sequence[str],
    budget: Budget,
    must_turn: bool = False,
    endless: bool = False,
    has_one_ways: bool = True,
) -> motion.Sliding:
    """The compiled rules of motion for those robots."""
    board = rules.board
    barriers = [
        (board.index(cell), slant == "\\", names.index(color) if color in names else -1)
        for cell, slant, color in board.barriers
    ]
    every_robot = (1 << len(names)) - 1
    goals = [
        (board.index(cell), every_robot if name == ANY else 1 << names.index(name))
        for cell, name in rules.puzzle.goals
    ]
    cells, rows, cols, teleporters = kernel_board(board, has_one_ways)
    return motion.Sliding(
        cells,
        rows,
        cols,
        len(names),
        barriers,
        teleporters,
        [GOAL_FOR_NOBODY] if endless else goals,
        must_turn,
        rules.no_rebounds,
        rules.no_reversals,
        budget,
    )
