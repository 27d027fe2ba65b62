"""`solve` and `best_moves`."""

from collections.abc import Callable

from carom.api.position import PuzzleLike, rules_of
from carom.formats.grids.legend import LegendLike
from carom.model.limits import Flag
from carom.model.moves import Move
from carom.model.result import Reason, Result
from carom.search import solver
from carom.search.all_routes import best_first_moves
from carom.search.budget import Budget, CostCapped, Progress, builtin_errors


def solve(
    puzzle: PuzzleLike,
    *,
    rules: str | None = None,
    legend: LegendLike | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    all_routes: int = 0,
    simplest: bool = False,
    cancel: Flag | None = None,
    progress: Callable[[Progress], None] | None = None,
    threads: int | None = None,
) -> Result:
    """Find the optimum and a route, for a Puzzle, a Position, or anything that `parse` takes.

    `rules` and `legend` are as for `parse`.

    The search stops after `time_limit` seconds, at `memory_limit` megabytes (by default, most of
    what is free), or when `cancel` is set. The result is then `stopped`, with a proved lower
    bound. `progress` is called about ten times a second. Ctrl-C raises KeyboardInterrupt.

    A long search runs on so many `threads`, by default one for each core.

    With `all_routes=N`, the result's `routes` lists up to N optimal routes. Two that differ only
    in the order of independent moves count as one.

    With `simplest`, the route moves the fewest robots that an optimal one can, and then changes
    robot least often.
    """
    budget = Budget(time_limit, memory_limit, cancel, progress, threads)
    result = solver.solve(rules_of(puzzle, rules, legend), budget, all_routes, simplest)
    raise_on_ctrl_c(result.reason, cancel)
    return result


def best_moves(
    position: PuzzleLike,
    *,
    rules: str | None = None,
    legend: LegendLike | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    cancel: Flag | None = None,
) -> tuple[Move, ...]:
    """Every first move of some optimal route. There is none if the position is won, or cannot be.

    A limit raises TimeoutError or MemoryError, and `cancel` raises InterruptedError.
    """
    budget = CostCapped(time_limit, memory_limit, cancel)
    with builtin_errors():
        return tuple(best_first_moves(rules_of(position, rules, legend), budget))


def raise_on_ctrl_c(reason: Reason | None, cancel: Flag | None) -> None:
    """A search reports Ctrl-C as a result, but a library function must pass it on."""
    if reason == "interrupt" and not (cancel is not None and cancel.is_set()):
        raise KeyboardInterrupt
