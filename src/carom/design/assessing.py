"""How far a draft is from its order, by exact searches, the cheap ones first."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import pairwise, product
from math import inf, log2
from typing import NamedTuple

from carom.design.order import Order
from carom.model.board import Board, Mark
from carom.model.errors import PuzzleError
from carom.model.geometry import Cell
from carom.model.puzzle import Puzzle
from carom.rules import rules_for
from carom.rules.base import Rules
from carom.rules.route import Route
from carom.search.budget import Capped, TooCostly
from carom.search.engine import Found, engine_for
from carom.search.routes import OptimalRoutes

IDLE_TILE = 2  # in moves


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
    puzzle: Puzzle, order: Order, budget: Capped, aim: int, tolerated: float, looks: bool = False
) -> Draft | None:
    """None if it breaks the rules, has no route, or is further from the order than is tolerated."""
    try:
        rules = rules_for(puzzle)
    except PuzzleError:
        return None
    found = _route(rules, budget, aim + tolerated)
    if not found or found.cost < 1 or (room := tolerated - abs(found.cost - aim)) < 0:
        return None
    roughness, flaws = order.drafts.roughness(rules, found.actions) if looks else 0, 0.0
    for flaw in _flaws(rules, found, order, budget) if roughness <= room else [inf]:
        if (flaws := flaws + flaw) + roughness > room:
            return None
    return Draft(puzzle, found.cost, flaws, roughness)


def without(puzzle: Puzzle, marks: Iterable[Mark]) -> Puzzle:
    return puzzle.replace(board=reduce(Board.toggled, marks, puzzle.board))


def _route(rules: Rules, budget: Capped, max_cost: float) -> Found | None:
    budget.max_cost = max_cost
    try:
        return engine_for(rules).route(budget)
    except TooCostly:
        return None
    finally:
        budget.max_cost = inf


def _flaws(rules: Rules, found: Found, order: Order, budget: Capped) -> Iterator[float]:
    """A kind of tile matters if the optimum is another without it, and the route enters one."""
    for tile in order.layout.tiles:
        marks = order.layout.placed(rules.puzzle, tile.name)
        other = _route(rules_for(without(rules.puzzle, marks)), budget, found.cost)
        yield IDLE_TILE * bool(other and other.cost == found.cost)
    if order.unique:
        with budget.scratch():
            count = OptimalRoutes(rules, budget).count()
        yield log2(count) / 2
    if order.trap_free:
        with budget.scratch():
            whole = engine_for(rules).survey(budget, -1)
        yield log2(1 + whole.traps) / 2 if whole else inf
    if wanted := [t.name for t in order.layout.tiles if t.name in order.drafts.entered_tiles]:
        entered = set(_entered(Route(rules, found.actions)))
        for name in wanted:
            cells = (c for mark in order.layout.placed(rules.puzzle, name) for c in mark.cells)
            yield IDLE_TILE * entered.isdisjoint(cells)


def _entered(route: Route) -> Iterator[Cell]:
    for motion in (motion for move in route for motion in move.motions if motion.kind == "glide"):
        for ends in pairwise((motion.before.cells[0], *motion.via, motion.after.cells[0])):
            spans = (range(min(pair), max(pair) + 1) for pair in zip(*ends, strict=True))
            yield from ((row, col) for row, col in product(*spans) if (row, col) != ends[0])
