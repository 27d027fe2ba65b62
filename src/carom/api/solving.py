"""`solve`."""

from collections.abc import Callable
from typing import Any

from carom.formats.reading import parse
from carom.model.result import Result
from carom.search import solver
from carom.search.budget import Budget, Flag, Progress


def solve(
    puzzle: Any,
    *,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    cancel: Flag | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Result:
    """The fewest moves and a route, for a Puzzle or anything that `parse` takes.

    The search stops after `time_limit` seconds, at `memory_limit` megabytes (by default, most of
    what is free), when `cancel` is set, or on Ctrl-C. The result is then `stopped`, with a proved
    lower bound. `progress` is called about ten times a second.
    """
    return solver.solve(parse(puzzle), Budget(time_limit, memory_limit, cancel, progress))
