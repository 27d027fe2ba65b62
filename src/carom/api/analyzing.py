"""`analyze`."""

from collections.abc import Callable
from typing import Any

from carom.api.positions import rules_of
from carom.api.solving import raise_on_ctrl_c
from carom.design import analysis
from carom.model.limits import Flag
from carom.search.budget import Budget, Progress


def analyze(
    puzzle: Any,
    *,
    details: bool = False,
    targets: bool = False,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    cancel: Flag | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> analysis.Analysis:
    """The optimum, and the exact numbers of solutions, positions and traps.

    `details` adds the way into a trap, the idle blocks and the hardest goal. `targets` adds the
    optimum for each target of a printed game board. The other options are as for `solve`.
    """
    report = report_on(puzzle, Budget(time_limit, memory_limit, cancel, progress), details, targets)
    raise_on_ctrl_c(report.reason, cancel)
    return report


def report_on(puzzle: Any, budget: Budget, details: bool, targets: bool) -> analysis.Analysis:
    """Like `analyze`, but Ctrl-C gives the part that is done."""
    return analysis.analyze(rules_of(puzzle), budget, details, targets)
