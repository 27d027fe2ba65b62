"""`solve_many`."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial
from itertools import islice
from typing import Any

from carom.formats.reading import parse
from carom.model.errors import PuzzleError, quote
from carom.model.limits import MAX_JOBS
from carom.model.result import Result
from carom.search import workers
from carom.search.batch import in_order
from carom.search.budget import check_limits
from carom.search.solver import Job

CHUNK_SECONDS, MAX_CHUNK = 0.02, 256


def solve_many(
    puzzles: Iterable[Any],
    *,
    jobs: int | None = None,
    executor: Executor | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    all_routes: int = 0,
) -> Iterator[Result]:
    """A result for each puzzle, in order, as they come. The input may be endless.

    A faulty puzzle gives an `error` result, and the limits hold for each puzzle by itself.
    `jobs` threads share the work, or else any `executor`, for which `jobs` tells how many
    workers to keep busy.
    """
    check_limits(time_limit, memory_limit)
    check_jobs(jobs)
    if isinstance(puzzles, str | bytes | dict):
        raise PuzzleError("solve_many takes a list of puzzles; use load_all for a file")
    return _results(puzzles, Job(time_limit, memory_limit, all_routes), jobs, executor)


def check_jobs(jobs: int | None) -> None:
    if jobs is not None and not (isinstance(jobs, int) and 1 <= jobs <= MAX_JOBS):
        raise PuzzleError(f"jobs must be a whole number from 1 to {MAX_JOBS}, not {quote(jobs)}")


def pool_of(
    jobs: int | None, executor: Executor | None
) -> AbstractContextManager[workers.Workers | None]:
    if executor:
        return nullcontext(workers.borrowed(executor, jobs))
    # The kernels let go of the GIL, and threads ask nothing of the calling program.
    return workers.threads(jobs) if jobs and jobs > 1 else nullcontext()


def _results(
    puzzles: Iterable[Any], job: Job, jobs: int | None, executor: Executor | None
) -> Iterator[Result]:
    with pool_of(jobs, executor) as pool:
        if pool:
            yield from solve_on(pool, puzzles, job)
            return
        for puzzle in puzzles:
            yield (result := _solve_one(job, puzzle))
            if result.reason == "interrupt":
                raise KeyboardInterrupt


def solve_on(pool: workers.Workers, puzzles: Iterable[Any], job: Job) -> Iterator[Result]:
    """Easy puzzles travel together, or the executor would cost more than they do."""
    job = job._replace(cancel=pool.cancel, sharers=pool.sharers, progress=None)
    remaining, size = iter(puzzles), 1
    chunks = iter(lambda: list(islice(remaining, size)), [])
    with closing(in_order(partial(_solve_chunk, job), chunks, pool)) as finished:
        for chunk, future in finished:
            try:
                solved = future.result()
            except Exception as error:  # the worker died, or could not be reached
                message = f"the worker failed: {type(error).__name__}: {error}"
                solved = [
                    Result(status="error", message=message, id=getattr(p, "id", None))
                    for p in chunk
                ]
            each = sum(result.seconds for result in solved) / len(solved)
            size = max(1, min(2 * len(solved), MAX_CHUNK, int(CHUNK_SECONDS / max(each, 1e-6))))
            yield from solved


def _solve_chunk(job: Job, chunk: list[Any]) -> list[Result]:
    return [_solve_one(job, puzzle) for puzzle in chunk]


def _solve_one(job: Job, puzzle: Any) -> Result:
    try:
        return job.run(puzzle if isinstance(puzzle, PuzzleError) else parse(puzzle))
    except PuzzleError as error:
        return job.run(error)
