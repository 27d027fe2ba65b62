"""Many different puzzles to one order, in the same sequence however many workers make them."""

import json
import time
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from functools import partial

from carom.design.climb import Attempt, Draft, climb
from carom.design.order import Order
from carom.machine.ordered import in_order
from carom.machine.pools import Workers
from carom.model.limits import Flag
from carom.model.moves import measure
from carom.model.puzzle import Puzzle
from carom.model.result import Reason

TIME_LIMIT, HARDEST_TIME_LIMIT = 30, 10


class OrderNotMet(RuntimeError):
    """A limit was reached before the next puzzle was found. `best` is the nearest miss, if any."""

    def __init__(self, message: str, best: Puzzle | None = None) -> None:
        super().__init__(message)
        self.best = best


def puzzles_to_order(
    order: Order,
    count: int,
    seed: int,
    time_limit: float | None,
    pool: Workers | None,
    cancel: Flag | None = None,
) -> Generator[Puzzle, None, None]:
    if time_limit is None:
        time_limit = HARDEST_TIME_LIMIT if order.hardest else TIME_LIMIT
    work = partial(climb, order, time_limit=time_limit, cancel=(pool and pool.cancel) or cancel)
    made: set[Puzzle] = set()
    tried, last_new = 0, time.monotonic()
    while len(made) < count:  # another round makes up for the doubles of the last
        numbers = range(tried, tried + count - len(made))
        tried = numbers.stop
        seeds = (f"{seed} {number}" for number in numbers)
        with closing(_attempts(work, seeds, pool)) as attempts:
            for best, met, reason in attempts:
                if best and met and best.puzzle not in made:
                    made.add(best.puzzle)
                    yield _labelled(best, order, f"{order.kind}-{seed}-{len(made)}")
                    last_new = time.monotonic()
                if reason == "interrupt":
                    raise KeyboardInterrupt
                if not met:
                    raise _missed(order, best, reason, time_limit)
                if time.monotonic() - last_new > (2 if order.hardest else 1) * time_limit + 0.1:
                    message = f"found no more than {len(made)} different puzzles with {order}"
                    raise OrderNotMet(f"{message}; there may be no more")


def _attempts(
    work: Callable[[str], Attempt], seeds: Iterable[str], pool: Workers | None
) -> Generator[Attempt, None, None]:
    if pool is None:
        yield from map(work, seeds)
        return
    with closing(in_order(work, seeds, pool)) as finished:
        for _, future in finished:
            if error := future.exception():
                raise OrderNotMet(f"a worker failed: {type(error).__name__}: {error}") from error
            yield future.result()


def _labelled(draft: Draft, order: Order, id: str | None) -> Puzzle:
    extra = {"optimal": draft.cost, **order.drafts.labels(draft.puzzle)}
    return draft.puzzle.replace(id=id, extra=[(k, json.dumps(v)) for k, v in extra.items()])


def _missed(order: Order, best: Draft | None, reason: Reason | None, seconds: float) -> OrderNotMet:
    within = f"in {seconds:g} s" if reason == "time" else "before memory ran out"
    message = f"found no puzzle with {order} {within}"
    if best is None:
        return OrderNotMet(message)
    flaws = ", but too many solutions or traps" if best.flaws else ""
    message += f"; the best had {measure(best.cost, order.priced)}{flaws}"
    return OrderNotMet(message, _labelled(best, order, None))
