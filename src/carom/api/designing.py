"""`analyze` and `generate`."""

import secrets
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from typing import Any

from carom.api.batches import check_jobs, pool_of
from carom.api.solving import raise_on_ctrl_c
from carom.design import analysis
from carom.design.generation import puzzles_to_order
from carom.design.order import order_of
from carom.formats.reading import parse
from carom.model.errors import PuzzleError, quote
from carom.model.puzzle import Puzzle
from carom.search.budget import Budget, Flag, Progress, check_limits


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
    budget = Budget(time_limit, memory_limit, cancel, progress)
    report = analysis.analyze(parse(puzzle), budget, details, targets)
    raise_on_ctrl_c(report.reason, cancel)
    return report


def generate(
    kind: str,
    *,
    size: int | tuple[int, int] | str | None = None,
    moves: int | tuple[int, int] | range | str | None = None,
    robots: int | None = None,
    hardest: bool = False,
    unique: bool = False,
    trap_free: bool = False,
    must_turn: bool | None = None,
    no_rebounds: bool = False,
    count: int = 1,
    seed: int | None = None,
    time_limit: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Iterator[Puzzle]:
    """`count` different puzzles of a kind, "slide", "pivot" or "game", as they come.

    The same `seed` gives the same puzzles, whatever `jobs` or `executor` is. An impossible order
    raises PuzzleError at once, or OrderNotMet after `time_limit` seconds for one puzzle.
    """
    order = order_of(
        kind,
        size=size,
        moves=moves,
        robots=robots,
        hardest=hardest,
        unique=unique,
        trap_free=trap_free,
        must_turn=must_turn,
        no_rebounds=no_rebounds,
    )
    check_limits(time_limit, None)
    check_jobs(jobs)
    if type(count) is not int or count < 0:
        raise PuzzleError(f"count must be a whole number from 0 up, not {quote(count)}")
    chosen = fresh_seed() if seed is None else seed

    def puzzles() -> Iterator[Puzzle]:
        with pool_of(jobs, executor) as pool:
            yield from puzzles_to_order(order, count, chosen, time_limit, pool)

    return puzzles()


def fresh_seed() -> int:
    """Short enough to type, as it shows in each puzzle's id."""
    return secrets.randbelow(10**8)
