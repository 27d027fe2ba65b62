"""The last work on a puzzle that meets its order: better looks, and nothing idle."""

from collections.abc import Iterator
from itertools import chain, count
from math import inf, log
from random import Random

from carom.design.assessing import Draft, assess, without
from carom.design.order import Order
from carom.rules import rules_for
from carom.search.budget import CostCapped

HOT, COLD = 0.35, 0.04  # the first and the last temperature, in moves
COST_OF_CHANGING_TILES = 4  # how many times as long a step takes with them
PLAIN_STEPS = 1500  # at most, for an order that does not ask for a level's looks


def polished(draft: Draft, order: Order, rng: Random, budget: CostCapped) -> Iterator[Draft]:
    """Yield ever more pleasing puzzles of the same optimum, by annealing that cools as it goes."""
    aim, wishes = draft.cost, order.board
    steps = order.drafts.polishing_steps(aim)
    if wishes.is_plain and not (order.lean or order.ramp):
        steps = min(steps // 2, PLAIN_STEPS)
    rules = rules_for(draft.puzzle)
    if rules.tiles_now(rules.start):
        steps //= COST_OF_CHANGING_TILES
    if steps:
        draft = assess(draft.puzzle, order, budget, aim, inf, looks=True) or draft
    best = draft
    for step in range(steps):
        budget.poll()
        heat = HOT * (COLD / HOT) ** (step / steps)
        tolerated = draft.distance(aim) - heat * log(1 - rng.random())
        other = wishes.changed(draft.puzzle, rng)
        if other is not draft.puzzle:
            other = wishes.aimed(other, aim, rng)
            draft = assess(other, order, budget, aim, tolerated, looks=True) or draft
            if draft.cost == aim and not draft.flaws and draft.roughness < best.roughness:
                best = draft
                yield best


def pruned(draft: Draft, order: Order, budget: CostCapped) -> Draft:
    """Take away each placed tile that the order can spare. For a lean order, do so with blocks too.

    Taking one away may make another idle, so it goes round until none can go. On a large board
    most can, so it tries many at a time at first.
    """
    for attempt in count():
        before, removals = draft, list(order.board.removals(draft.puzzle, order.lean))
        size = max(1, len(removals) // (32 << attempt))
        for at in range(0, len(removals), size):
            budget.poll()
            lighter = without(draft.puzzle, chain(*removals[at : at + size]))
            draft = assess(lighter, order, budget, draft.cost, 0) or draft
        if size == 1 and draft is before:
            break
    return draft
