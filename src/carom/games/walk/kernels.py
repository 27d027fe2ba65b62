"""Hands a walk to its kernels."""

from contextlib import suppress
from typing import Any

from carom.games.walk.rules import Walk
from carom.model.geometry import Cell
from carom.model.loading import resolve
from carom.rules.pickups import KEYS, NAMES
from carom.search import changing
from carom.search.budget import Budget
from carom.search.kernels import maze, walk
from carom.search.mirroring import view_of
from carom.search.shortest import Found, Kernel

KNOWN = frozenset({"blocks", "levers", "breaks", "bend_price"})
KNOWN_WITH_PICKUPS = NAMES | {"blocks", "levers"}
KNOWN_TO_TABLES = KNOWN | {"keys", "doors", "prices", "fire"}
KNOWN_TO_TABLES |= {"facing", "knight_jumps", "knight_only", "leave_board"}


def has_one_goal(rules: Walk) -> bool:
    return len(rules.puzzle.goals) == 1


def fits_changing(rules: Walk) -> bool:
    """That kernel takes several goals to mean all of them, and has a bit for each key."""
    is_small = changing.fits(rules) and len(rules.pickups.keys) <= (KEYS.most or 0)
    return is_small and len(rules.puzzle.goals) <= 1


def _fits_tables(rules: Walk) -> bool:
    return bool(resolve("carom.games.walk.tables:fits")(rules))


KERNELS = (
    Kernel("carom.games.walk.kernels:search", KNOWN, has_one_goal),
    Kernel("carom.games.walk.tables:search", KNOWN_TO_TABLES, _fits_tables),
    Kernel("carom.games.walk.kernels:search_with_pickups", KNOWN_WITH_PICKUPS, fits_changing),
)


def search(rules: Walk, budget: Budget) -> Found | None:
    """Flood 64 cells at a time. If the passages prove narrow, start again cell by cell."""
    view = view_of(rules.board, budget)
    walker, goal = rules.start, rules.puzzle.goals[0].cell
    lever = None if walker.pulled else rules.lever
    # With a break for each step of the most direct route, the board is as good as empty.
    most_direct = _steps_between(walker.cell, lever or goal) + _steps_between(lever or goal, goal)
    breaks = min(walker.breaks, most_direct)
    axis = 1 - walker.axis if view.is_mirrored and walker.axis >= 0 else walker.axis
    places = view.index_of(walker.cell), view.index_of(goal), view.index_of(lever) if lever else -1
    puzzle = (view.cells, view.rows, view.cols, *places, breaks)

    may_give_up = not rules.priced and maze.fits(view.rows, view.cols, breaks)
    with suppress(walk.TooNarrow), budget.scratch():
        flooded = walk.search(*puzzle, rules.price, axis, may_give_up, budget)
        if flooded is None:
            return None
        actions, cost = flooded
        return Found(view.board_actions(actions), cost)

    actions = maze.search(*puzzle, budget)
    return None if actions is None else Found(view.board_actions(actions), len(actions))


def search_with_pickups(rules: Walk, budget: Budget) -> Found | None:
    return changing.search(input_with_pickups(rules), budget)


def input_with_pickups(rules: Walk) -> changing.WorldInput:
    """A lever has to be visited before the win, just as a gem has."""
    board, walker = rules.board, rules.start
    cells: Any = board.cells, board.rows, board.cols, []
    given = changing.world_input(rules, cells, True, rules.pickups, walker.gone)
    if rules.lever and not walker.pulled:
        return given._replace(gems=[*given.gems, board.index(rules.lever)])
    return given


def _steps_between(start: Cell, end: Cell) -> int:
    return abs(start[0] - end[0]) + abs(start[1] - end[1])
