"""Making one puzzle to order, by simulated annealing on how far a draft is from the order."""

from collections.abc import Iterator
from math import inf, log, log2
from random import Random
from typing import NamedTuple

from carom.design.order import Order
from carom.model.errors import PuzzleError
from carom.model.limits import Flag
from carom.model.puzzle import Puzzle
from carom.model.result import Reason
from carom.rules import rules_for
from carom.search import solver
from carom.search.budget import Capped, TooCostly
from carom.search.engine import engine_for, optimum
from carom.search.routes import OptimalRoutes

TEMPERATURE = 0.2  # in moves: a draft one move worse is taken about once in 150
# The steps before any number of moves in the order's range will do, with one robot and several.
SETTLE, SETTLE_SEVERAL = 2000, 100


class Draft(NamedTuple):
    """`flaws` is 0 when it has as few solutions and traps as the order wants."""

    puzzle: Puzzle
    cost: int
    flaws: float

    def distance(self, aim: int) -> float:
        return abs(self.cost - aim) + self.flaws


class Attempt(NamedTuple):
    """The puzzle if the order was met, else the nearest; and why the climb was stopped."""

    best: Draft | None
    met: bool
    reason: Reason | None = None


def climb(order: Order, seed: str, time_limit: float, cancel: Flag | None = None) -> Attempt:
    """Only the seed steers the climb. The clock can end it, but never changes its course."""
    rng, budget = Random(seed), Capped(time_limit, cancel=cancel)
    aim = order.most if order.hardest else rng.randint(order.least, order.most)
    settle = SETTLE if order.drafts.robots == 1 else SETTLE_SEVERAL
    best: Draft | None = None

    def rank(draft: Draft) -> tuple[bool, float]:
        return not meets(draft, order), draft.distance(aim)

    try:
        for steps, draft in enumerate(anneal(order, aim, rng, budget), 1):
            best = min(best or draft, draft, key=rank)
            if not order.hardest and meets(best, order) and (best.cost == aim or steps > settle):
                break
    except solver.STOPS as stop:
        return Attempt(best, best is not None and meets(best, order), solver.reason_for(stop))
    return Attempt(best, True)


def anneal(
    order: Order, aim: int, rng: Random, budget: Capped, first: Puzzle | None = None
) -> Iterator[Draft]:
    """The draft after each step, without end. One that stalls gives way to a fresh one."""
    draft = Draft(first, optimum(rules_for(first), budget), 0) if first else None
    for leap in () if first else order.drafts.leaps(None if order.hardest else aim, rng, budget):
        tolerated = draft.distance(aim) if draft else inf
        if draft := assess(leap, order, budget, aim, tolerated) or draft:
            yield draft
    idle, nearest = 0, inf
    while True:
        budget.poll()
        idle += 1
        if draft is None or idle > order.drafts.stall:
            draft, nearest, idle = _first_draft(order, aim, rng, budget), inf, 0
        else:
            tolerated = draft.distance(aim) - TEMPERATURE * log(1 - rng.random())
            other = order.drafts.changed(draft.puzzle, rng)
            if other is not draft.puzzle:
                draft = assess(other, order, budget, aim, tolerated) or draft
        if draft.distance(aim) < nearest:
            nearest, idle = draft.distance(aim), 0
        yield draft


def meets(draft: Draft, order: Order) -> bool:
    return order.least <= draft.cost <= order.most and not draft.flaws


def _first_draft(order: Order, aim: int, rng: Random, budget: Capped) -> Draft:
    tolerated = inf if order.drafts.robots == 1 else aim + 3
    while not (draft := assess(order.drafts.first(rng), order, budget, aim, tolerated)):
        budget.poll()
    return draft


def assess(
    puzzle: Puzzle, order: Order, budget: Capped, aim: int, tolerated: float
) -> Draft | None:
    """None if it breaks the rules, has no route, or is further from the order than is tolerated."""
    try:
        rules = rules_for(puzzle)
    except PuzzleError:
        return None
    budget.max_cost = aim + tolerated
    try:
        cost = optimum(rules, budget)
    except TooCostly:
        return None
    finally:
        budget.max_cost = inf
    room, flaws = tolerated - abs(cost - aim), 0.0
    if cost < 1 or room < 0:
        return None
    if order.unique:
        with budget.scratch():
            flaws += log2(OptimalRoutes(rules, budget).count()) / 2
    if order.trap_free and flaws <= room:
        with budget.scratch():
            whole = engine_for(rules).survey(budget, -1)
            flaws += log2(1 + whole.traps) / 2 if whole else inf
    return Draft(puzzle, cost, flaws) if flaws <= room else None
