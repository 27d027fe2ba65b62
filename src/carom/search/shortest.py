"""Finds one optimal route, with the first kernel in the rule set's table that takes the puzzle."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from carom.model.loading import resolve
from carom.rules.base import Rules
from carom.search.budget import Budget


class Found(NamedTuple):
    """An optimal route, as the numbers of its actions."""

    actions: Sequence[int]
    cost: int


class Kernel(NamedTuple):
    """One way to search.

    `search` names a function as "module:name". It takes the rules and a budget, and returns a
    `Found`, or None if there is no route. The start is never won.

    A kernel would take a tile that it does not know for ice. So it gets only puzzles whose tiles
    and options are all among those that it `knows`, and that meet its further `condition`.
    """

    search: str
    knows: frozenset[str]
    condition: Callable[[Any], bool] = lambda rules: True

    def supports(self, rules: Rules) -> bool:
        return rules.features <= self.knows and self.condition(rules)


PLAIN_SEARCH = "carom.search.plain:search"


def kernel_for(rules: Rules) -> Kernel | None:
    """The kernel that will search this puzzle, or None if the plain search will."""
    table: Sequence[Kernel] = resolve(rules.parts.kernels) if rules.parts.kernels else ()
    for kernel in table:
        if kernel.supports(rules):
            return kernel
    return None


def shortest_route(rules: Rules, budget: Budget) -> Found | None:
    """An optimal route, or None if there is none. Raises LimitReached at the budget's limits."""
    rules.puzzle.check_is_certain()
    if rules.won(rules.start):
        return Found(b"", 0)

    budget.note(lower_bound=0 if rules.priced else 1, positions=1)
    kernel = kernel_for(rules)
    search = resolve(kernel.search if kernel else PLAIN_SEARCH)
    with budget.scratch():
        found: Found | None = search(rules, budget)
    return found


def optimum(rules: Rules, budget: Budget) -> int:
    """The least cost of a route, or -1 if there is none."""
    found = shortest_route(rules, budget)
    return found.cost if found else -1
