"""Making one puzzle to order, by simulated annealing on how far a draft is from the order."""

from math import inf, log, log2
from random import Random
from typing import NamedTuple

from carom.design import drafts
from carom.design.order import Order
from carom.design.survey import survey
from carom.model.puzzle import Puzzle
from carom.model.result import Reason
from carom.rules import rules_for
from carom.search import solver
from carom.search.budget import Budget, Flag
from carom.search.routes import ShortestRoutes

TEMPERATURE = 0.2  # in moves: a draft one move worse is taken about once in 150
STALL = 150  # steps without progress for each cell, before the climb starts afresh
GAME_STALL = 150  # a deal has far less to change, and its board sets the ceiling
# The steps before any number of moves in the order's range will do, with one robot and several.
SETTLE, SETTLE_SEVERAL = 2000, 100


class TooLong(Exception):
    pass


class Capped(Budget):
    """Ends a search as soon as it has proved that the route is too long to be of use."""

    most_moves = inf

    def note(self, lower_bound: int, positions: int) -> None:
        if lower_bound > self.most_moves:
            raise TooLong


class Draft(NamedTuple):
    """`flaws` is 0 when it has as few solutions and traps as the order wants."""

    puzzle: Puzzle
    length: int
    flaws: float


class Attempt(NamedTuple):
    """The puzzle if the order was met, else the nearest; and why the climb was stopped."""

    best: Draft | None
    met: bool
    reason: Reason | None = None


def climb(order: Order, seed: str, time_limit: float, cancel: Flag | None = None) -> Attempt:
    """Only the seed steers the climb. The clock can end it, but never changes its course."""
    rng, budget = Random(seed), Capped(time_limit, cancel=cancel)
    aim = order.most if order.hardest else rng.randint(order.least, order.most)
    settle = SETTLE if order.robots == 1 else SETTLE_SEVERAL
    stall = GAME_STALL if order.kind == "game" else STALL * order.rows * order.cols
    best: Draft | None = None
    draft: Draft | None = None
    steps = idle = 0
    peak = inf

    def cost(of: Draft) -> float:
        return abs(of.length - aim) + of.flaws

    def rank(of: Draft) -> tuple[bool, float]:
        return not meets(of, order), cost(of)

    try:
        while True:
            budget.poll()
            steps, idle = steps + 1, idle + 1
            if draft is None or idle > stall:
                draft, peak, idle = _first_draft(order, aim, rng, budget), inf, 0
            else:
                tolerated = cost(draft) - TEMPERATURE * log(1 - rng.random())
                other = drafts.changed(draft.puzzle, order, rng, budget)
                draft = assess(other, order, budget, aim, tolerated) or draft
            if cost(draft) < peak:
                peak, idle = cost(draft), 0
            best = min(best or draft, draft, key=rank)
            if not order.hardest and meets(best, order) and (best.length == aim or steps > settle):
                return Attempt(best, True)
    except solver.STOPS as stop:
        met = best is not None and meets(best, order)
        return Attempt(best, met, solver.reason_for(stop))


def meets(draft: Draft, order: Order) -> bool:
    return order.least <= draft.length <= order.most and not draft.flaws


def _first_draft(order: Order, aim: int, rng: Random, budget: Capped) -> Draft:
    tolerated = inf if order.robots == 1 else aim + 3
    while not (draft := assess(drafts.random_puzzle(order, rng), order, budget, aim, tolerated)):
        budget.poll()
    return draft


def assess(
    puzzle: Puzzle, order: Order, budget: Capped, aim: int, tolerated: float
) -> Draft | None:
    """None if the puzzle has no route, or would cost more than is tolerated."""
    budget.most_moves = aim + tolerated
    try:
        length = solver.optimum(puzzle, budget)
    except TooLong:
        return None
    finally:
        budget.most_moves = inf
    room, flaws = tolerated - abs(length - aim), 0.0
    if length < 1 or room < 0:
        return None
    if order.unique:
        with budget.scratch():
            flaws += log2(ShortestRoutes(rules_for(puzzle), budget).count()) / 2
    if order.trap_free and flaws <= room:
        with budget.scratch():
            whole = survey(rules_for(puzzle), budget)
            flaws += log2(1 + whole.traps) / 2 if whole else inf
    return Draft(puzzle, length, flaws) if flaws <= room else None
