"""`check`."""

from carom.api.position import PuzzleLike, rules_of
from carom.api.solving import raise_on_ctrl_c
from carom.design import checking
from carom.design.checking import Check
from carom.design.order import Moves, moves_of
from carom.formats.grids.legend import LegendLike
from carom.search.budget import Budget


def check(
    puzzle: PuzzleLike,
    *,
    rules: str | None = None,
    legend: LegendLike | None = None,
    moves: Moves | None = None,
    unique: bool = False,
    trap_free: bool = False,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Check:
    """Whether a level has a route, any "optimal" stored with it is right, and it is as asked."""
    budget = Budget(time_limit, memory_limit)
    wanted = None if moves is None else moves_of(moves)
    found = checking.check(rules_of(puzzle, rules, legend), budget, wanted, unique, trap_free)
    raise_on_ctrl_c(found.reason, None)
    return found
