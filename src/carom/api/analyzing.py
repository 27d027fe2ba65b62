"""`analyze` and `census`."""

from collections.abc import Callable

from carom.api.position import PuzzleLike, rules_of
from carom.api.solving import raise_on_ctrl_c
from carom.design import analysis
from carom.design.census import Census, take_census
from carom.formats.grids.legend import LegendLike
from carom.model.limits import Flag
from carom.search.budget import Budget, Progress, builtin_errors


def analyze(
    puzzle: PuzzleLike,
    *,
    rules: str | None = None,
    legend: LegendLike | None = None,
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
    budget = Budget(time_limit, memory_limit, cancel, progress)
    report = analysis.analyze(rules_of(puzzle, rules, legend), budget, details, targets)
    raise_on_ctrl_c(report.reason, cancel)
    return report


def census(
    puzzle: PuzzleLike,
    *,
    rules: str | None = None,
    legend: LegendLike | None = None,
    lookups: bool = True,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    cancel: Flag | None = None,
    progress: Callable[[Progress], None] | None = None,
    threads: int | None = None,
) -> Census:
    """Solve every placement of two to four sliding robots, on a board of up to 16×16.

    Without `lookups` it has no `distance`, and takes under a third of the memory. A puzzle that it
    cannot take raises PuzzleError, a limit TimeoutError or MemoryError, and `cancel`
    InterruptedError.
    """
    with builtin_errors():
        budget = Budget(time_limit, memory_limit, cancel, progress, threads)
        return take_census(rules_of(puzzle, rules, legend), lookups, budget)
