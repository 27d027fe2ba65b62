"""`solve_many`, and the workers that share a batch."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from carom.api.position import PuzzleLike, rules_of
from carom.formats.grids.legend import LegendLike
from carom.model.errors import OutOfMemory, PuzzleError, origin, quote
from carom.model.limits import MAX_JOBS, Flag
from carom.model.messages import Message
from carom.model.puzzle import Puzzle
from carom.model.result import Result
from carom.search import solver
from carom.search.budget import Budget, Progress, check_limits

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from carom.machine.pools import Setup, Workers

# Easy puzzles go to a worker in chunks. These limit one chunk.
CHUNK_SECONDS = 0.02
CHUNK_PUZZLES = 256
CHUNK_CELLS = 2**20
TOO_LARGE = Message("this puzzle is too large for a worker's memory limit")


class Job(NamedTuple):
    """How to solve each puzzle of a batch. `sharers` searches run at once on this machine."""

    time_limit: float | None = None
    memory_limit: float | None = None
    all_routes: int = 0
    cancel: Flag | None = None
    progress: Callable[[Progress], None] | None = None
    sharers: int = 1
    rules: str | None = None
    legend: LegendLike | None = None
    threads: int | None = None
    simplest: bool = False

    def run(self, puzzle: Any) -> Result:
        try:
            if isinstance(puzzle, PuzzleError):
                raise puzzle
            rules = rules_of(puzzle, self.rules, self.legend)
            budget = Budget(
                self.time_limit, self.memory_limit, self.cancel, self.progress, self.threads
            )
            budget.sharers = self.sharers
            return solver.solve(rules, budget, self.all_routes, self.simplest)
        except PuzzleError as error:
            return failure(error, puzzle if hasattr(puzzle, "id") else error)


def failure(error: PuzzleError, puzzle: Any) -> Result:
    """The result for a puzzle that no search could begin on."""
    return Result(
        status=error.status,
        reason=error.reason,
        lower_bound=0 if error.reason else None,
        message=error.message,
        **origin(puzzle),
    )


def solve_many(
    puzzles: Iterable[PuzzleLike],
    *,
    rules: str | None = None,
    legend: LegendLike | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    all_routes: int = 0,
    simplest: bool = False,
) -> Iterator[Result]:
    """A result for each puzzle, in order, as they come. The input may be endless.

    A faulty puzzle gives an `error` result, and the limits hold for each puzzle by itself.
    `jobs` threads share the work, or else any `executor`, for which `jobs` tells how many
    workers to keep busy.
    """
    check_limits(time_limit, memory_limit)
    check_jobs(jobs)
    if isinstance(puzzles, str | bytes | dict):
        raise PuzzleError(
            Message("solve_many takes a list of puzzles", hint=Message("use load_all for a file"))
        )
    job = Job(time_limit, memory_limit, all_routes, rules=rules, legend=legend, simplest=simplest)
    return results(puzzles, job, threads(jobs, executor))


def check_jobs(jobs: int | None) -> None:
    if jobs is not None and not (isinstance(jobs, int) and 1 <= jobs <= MAX_JOBS):
        raise PuzzleError(
            Message(
                "jobs must be a whole number from 1 to {most}, not {value}",
                most=MAX_JOBS,
                value=quote(jobs),
            )
        )


Pool = AbstractContextManager["Workers | None"]  # None stands for working in this thread


def threads(jobs: int | None, executor: "Executor | None") -> Pool:
    """The kernels let go of the GIL, and threads ask nothing of the calling program."""
    from carom.machine import pools

    if executor:
        return nullcontext(pools.borrowed(executor, jobs))
    return pools.threads(jobs) if jobs and jobs > 1 else nullcontext()


def processes(
    jobs: int | None, scheduler: str | None, memory_limit: float | None, setup: "Setup"
) -> Pool:
    if scheduler is not None:
        from carom.machine.cluster import cluster

        return cluster(scheduler, setup)
    if jobs is None or jobs == 1:
        return nullcontext()
    from carom.machine import pools

    return pools.processes(jobs, memory_limit, setup)


def results(puzzles: Iterable[Any], job: Job, workers: Pool) -> Generator[Result, None, None]:
    """After Ctrl-C, the bound that was proved so far comes before the KeyboardInterrupt."""
    with workers as pool:
        if pool:
            yield from _solve_on(pool, puzzles, job)
            return
        for puzzle in puzzles:
            result = job.run(puzzle)
            yield result
            if result.reason == "interrupt":
                raise KeyboardInterrupt


def _solve_on(pool: "Workers", puzzles: Iterable[Any], job: Job) -> Iterator[Result]:
    """Easy puzzles travel together, or the executor would cost more than they do."""
    from carom.machine.ordered import in_order

    job = job._replace(cancel=pool.cancel, sharers=pool.sharers, progress=None)
    job = job._replace(threads=job.threads or pool.threads)
    remaining, size = iter(puzzles), 1
    chunks = iter(lambda: _next_chunk(remaining, size, pool.max_cells), [])
    with closing(in_order(partial(_solve_chunk, job), chunks, pool)) as finished:
        for chunk, future in finished:
            try:
                solved = future.result()
            except MemoryError:
                solved = [failure(OutOfMemory(TOO_LARGE), puzzle) for puzzle in chunk]
            except Exception as error:  # the worker died, or could not be reached
                cause = Message(
                    "a worker failed: {name}: {error}", name=type(error).__name__, error=str(error)
                )
                solved = [failure(PuzzleError(cause), puzzle) for puzzle in chunk]
            seconds_each = max(1e-6, sum(result.seconds for result in solved) / len(solved))
            size = max(1, min(2 * len(solved), CHUNK_PUZZLES, int(CHUNK_SECONDS / seconds_each)))
            yield from solved


def _next_chunk(puzzles: Iterator[Any], size: int, max_cells: float) -> list[Any]:
    """Up to `size` puzzles, or fewer if they are large. One that no worker can take is stopped."""
    chunk: list[Any] = []
    total = 0
    for puzzle in islice(puzzles, size):
        cells = len(puzzle.board.cells) if isinstance(puzzle, Puzzle) else 0
        if cells > max_cells:
            stop = OutOfMemory(TOO_LARGE, source=puzzle.source)
            stop.id = puzzle.id
            puzzle = stop
        chunk.append(puzzle)
        total += cells
        if total > CHUNK_CELLS:
            break
    return chunk


def _solve_chunk(job: Job, chunk: list[Any]) -> list[Result]:
    return list(map(job.run, chunk))
