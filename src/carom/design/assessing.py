"""Measures how far a draft is from its order.

The searches are exact, and the cheap ones go first.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from math import inf, log2
from typing import NamedTuple

from carom.design.difficulty import difficulty_of, wrong_turns
from carom.design.order import Order
from carom.model.board import Board
from carom.model.errors import PuzzleError
from carom.model.geometry import Cell
from carom.model.mark import Mark
from carom.model.puzzle import Puzzle
from carom.rules import rules_for
from carom.rules.base import Rules
from carom.rules.route import Route
from carom.search.all_routes import OptimalRoutes
from carom.search.budget import CostCapped, TooCostly
from carom.search.explorer import explorer_for
from carom.search.shortest import Found, shortest_route

IDLE_TILE = 2  # A kind of tile that has no effect is as bad as an optimum that is so far off.


class Draft(NamedTuple):
    """`flaws` is 0 when it has the solutions, the traps and the tiles that the order wants."""

    puzzle: Puzzle
    cost: int
    flaws: float
    roughness: float = 0

    def distance(self, aim: int) -> float:
        return abs(self.cost - aim) + self.flaws + self.roughness

    def meets(self, order: Order) -> bool:
        return order.least <= self.cost <= order.most and not self.flaws


def assess(
    puzzle: Puzzle,
    order: Order,
    budget: CostCapped,
    aim: int,
    tolerated: float,
    looks: bool = False,
) -> Draft | None:
    """None if it breaks the rules, has no route, or is further from the order than is tolerated."""
    try:
        rules = rules_for(puzzle)
    except PuzzleError:
        return None
    found = _route(rules, budget, aim + tolerated)
    if found is None or found.cost < 1:
        return None
    allowance = tolerated - abs(found.cost - aim)
    if allowance < 0:
        return None
    roughness = order.drafts.roughness(rules, found.actions) if looks else 0
    if roughness > allowance:
        return None

    flaws = 0.0
    for flaw in _flaws(rules, found, order, budget):
        flaws += flaw
        if flaws + roughness > allowance:
            return None
    return Draft(puzzle, found.cost, flaws, roughness)


def without(puzzle: Puzzle, marks: Iterable[Mark]) -> Puzzle:
    return puzzle.replace(board=reduce(Board.toggled, marks, puzzle.board))


def _route(rules: Rules, budget: CostCapped, max_cost: float) -> Found | None:
    budget.max_cost = max_cost
    try:
        return shortest_route(rules, budget)
    except TooCostly:
        return None
    finally:
        budget.max_cost = inf


def _flaws(rules: Rules, found: Found, order: Order, budget: CostCapped) -> Iterator[float]:
    """Yield a penalty for each wish that is not met.

    A kind of tile has an effect if the optimum differs without it, and the route enters one.
    """
    for tile in order.board.tiles:
        marks = order.board.placed(rules.puzzle, tile.name)
        if not marks:
            yield inf
        try:
            other = _route(rules_for(without(rules.puzzle, marks)), budget, found.cost)
        except PuzzleError:  # The rules need that tile, as they need a gem where there is no goal.
            continue
        if other and other.cost == found.cost:
            yield IDLE_TILE
    if order.unique or order.wrong_turns:
        with budget.scratch():
            routes = OptimalRoutes(rules, budget)
            count = routes.count() if order.unique else 1
            turns = wrong_turns(routes) if order.wrong_turns else 0
        yield log2(count) / 2
        yield max(0, order.wrong_turns - turns) / 2
    if order.trap_free or order.difficulty:
        with budget.scratch():
            reachable = explorer_for(rules).reachability(budget)
            chance = reachable.win_chance(found.cost) if reachable and order.difficulty else 1
        if order.trap_free:
            yield log2(1 + reachable.traps) / 2 if reachable else inf
        yield max(0, order.difficulty - (difficulty_of(chance) or 0)) / 2
    if wanted := [t.name for t in order.board.tiles if t.name in order.drafts.entered_tiles]:
        entered = set(_entered(Route(rules, found.actions)))
        for name in wanted:
            cells = (c for mark in order.board.placed(rules.puzzle, name) for c in mark.cells)
            if entered.isdisjoint(cells):
                yield IDLE_TILE


def _entered(route: Route) -> Iterator[Cell]:
    for move in route:
        for motion in move.motions:
            yield from motion.cells_entered()
