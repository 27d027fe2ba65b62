"""`solve`."""

from collections.abc import Callable
from typing import Any

from carom.api.positions import rules_of
from carom.model.limits import Flag
from carom.model.result import Reason, Result
from carom.search import solver
from carom.search.budget import Budget, Progress


def solve(
    puzzle: Any,
    *,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    all_routes: int = 0,
    cancel: Flag | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Result:
    """The optimum and a route, for a Puzzle, a Position, or anything that `parse` takes.

    The search stops after `time_limit` seconds, at `memory_limit` megabytes (by default, most of
    what is free), or when `cancel` is set. The result is then `stopped`, with a proved lower
    bound. `progress` is called about ten times a second. Ctrl-C raises KeyboardInterrupt.

    With `all_routes=N`, the result's `routes` lists up to N optimal routes. Two that differ only
    in the order of independent moves count as one.
    """
    budget = Budget(time_limit, memory_limit, cancel, progress)
    result = solver.solve(rules_of(puzzle), budget, all_routes)
    raise_on_ctrl_c(result.reason, cancel)
    return result


def raise_on_ctrl_c(reason: Reason | None, cancel: Flag | None) -> None:
    if reason == "interrupt" and not (cancel is not None and cancel.is_set()):
        raise KeyboardInterrupt
