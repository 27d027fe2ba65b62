"""Makes one puzzle to order, by simulated annealing on how far a draft is from the order."""

from collections.abc import Iterator
from math import inf, log
from random import Random
from typing import NamedTuple

from carom.design.assessing import Draft, assess
from carom.design.finishing import polished, pruned
from carom.design.order import Order
from carom.model.limits import Flag
from carom.model.puzzle import Puzzle
from carom.model.result import Reason
from carom.rules import rules_for
from carom.search.budget import STOPS, CostCapped, reason_for
from carom.search.shortest import optimum

TEMPERATURE = 0.2  # in moves: a draft one move worse is taken about once in 150
# Annealing aims at one optimum in the order's range. After so many steps, any in the range will do.
STEPS_BEFORE_SETTLING = 2000
STEPS_BEFORE_SETTLING_SEVERAL = 100  # with several robots, where each step is slower
PRUNING_SHARE = 0.15  # of the time limit, which is kept for taking away what is idle


class Attempt(NamedTuple):
    """`best` is the puzzle if the order was `met`, or else the nearest miss."""

    best: Draft | None
    met: bool
    reason: Reason | None = None


def make_one(
    order: Order, seed: str, polishes: bool, time_limit: float, cancel: Flag | None = None
) -> Attempt:
    """Only the seed steers the work. The clock can end it, but never changes its course."""
    budget, best, reason = CostCapped(time_limit, cancel=cancel), None, None
    try:
        for best in _ever_nearer(order, Random(seed), polishes, budget):
            if (order.lean or order.board.tiles) and best.meets(order):
                budget.time_limit = time_limit * (1 - PRUNING_SHARE)
    except STOPS as stop:
        reason = reason_for(stop)
    if not (best and best.meets(order)):
        return Attempt(best, False, reason)
    try:
        budget.time_limit = time_limit
        return Attempt(pruned(best, order, budget), True, reason)
    except STOPS as stop:
        return Attempt(best, False, reason_for(stop))


def _ever_nearer(order: Order, rng: Random, polishes: bool, budget: CostCapped) -> Iterator[Draft]:
    aim = order.most if order.hardest else rng.randint(order.least, order.most)
    settle = STEPS_BEFORE_SETTLING if order.drafts.robots == 1 else STEPS_BEFORE_SETTLING_SEVERAL
    best: Draft | None = None

    def rank(draft: Draft) -> tuple[bool, float]:
        return not draft.meets(order), draft.distance(aim)

    for steps, draft in enumerate(anneal(order, aim, rng, budget), 1):
        best = min(best or draft, draft, key=rank)
        yield best
        if not order.hardest and best.meets(order) and (best.cost == aim or steps > settle):
            if polishes:
                yield from polished(best, order, rng, budget)
            return


def anneal(
    order: Order, aim: int, rng: Random, budget: CostCapped, first: Puzzle | None = None
) -> Iterator[Draft]:
    """Yield the draft after each step, without end. One that stalls gives way to a fresh one."""
    draft = Draft(first, optimum(rules_for(first), budget), 0) if first else None
    if order.board.is_plain and not first:
        for start in order.drafts.hard_starts(None if order.hardest else aim, rng, budget):
            tolerated = draft.distance(aim) if draft else inf
            draft = assess(start, order, budget, aim, tolerated) or draft
            if draft:
                yield draft

    idle, nearest = 0, inf
    while True:
        budget.poll()
        idle += 1
        if draft is None or idle > order.drafts.steps_before_restart:
            draft, nearest, idle = _first_draft(order, aim, rng, budget), inf, 0
        else:
            tolerated = draft.distance(aim) - TEMPERATURE * log(1 - rng.random())
            other = order.board.changed(draft.puzzle, rng)
            if other is not draft.puzzle:
                draft = assess(other, order, budget, aim, tolerated) or draft
        if draft.distance(aim) < nearest:
            nearest, idle = draft.distance(aim), 0
        yield draft


def _first_draft(order: Order, aim: int, rng: Random, budget: CostCapped) -> Draft:
    tolerated = inf if order.drafts.robots == 1 else aim + 3
    while not (draft := assess(order.board.first(rng), order, budget, aim, tolerated)):
        budget.poll()
    return draft
