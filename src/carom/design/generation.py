"""Many different puzzles to one order, in the same sequence however many workers make them."""

import json
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import repeat
from math import inf

from carom.design.analysis import analyze
from carom.design.annealing import Attempt, make_one
from carom.design.assessing import Draft
from carom.design.difficulty import difficulty_of
from carom.design.order import Order
from carom.machine.ordered import in_order
from carom.machine.pools import Workers
from carom.model.limits import Flag
from carom.model.messages import Message, followed_by
from carom.model.moves import measure
from carom.model.pickling import pickled_from_carom
from carom.model.puzzle import Puzzle
from carom.model.result import Reason
from carom.rules import rules_for
from carom.search.budget import Budget

TIME_LIMIT, HARDEST_TIME_LIMIT = 30, 10

Task = tuple[Order, str, bool]  # with its seed, and whether to polish
Work = Callable[[Task], Attempt]


@pickled_from_carom
class OrderNotMet(RuntimeError):
    """A limit was reached before the next puzzle was found. `best` is the nearest miss, if any."""

    def __init__(self, message: str, best: Puzzle | None = None) -> None:
        super().__init__(message)
        self.message = message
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
    orders = order.steps_of_ramp(count) if order.ramp else repeat(order, count)
    with closing(Series(time_limit, pool, cancel).drafts(orders, str(seed))) as drafts:
        in_turn = _easier_first(drafts) if order.ramp else drafts
        for number, draft in enumerate(in_turn, 1):
            yield labelled_puzzle(draft, order, f"{order.kind}-{seed}-{number}")


class Series:
    """Makes puzzles that all differ from each other."""

    def __init__(self, time_limit: float, pool: Workers | None, cancel: Flag | None = None) -> None:
        self._time_limit, self._pool = time_limit, pool
        self._work = partial(_make, time_limit=time_limit, cancel=(pool and pool.cancel) or cancel)
        self._made: set[Puzzle] = set()

    def drafts(self, orders: Iterable[Order], seed: str) -> Generator[Draft, None, None]:
        tasks = ((order, f"{seed} {number}", True) for number, order in enumerate(orders))
        return _different(self._work, tasks, self._pool, self._time_limit, self._made)


def _make(task: Task, time_limit: float, cancel: Flag | None) -> Attempt:
    return make_one(*task, time_limit, cancel)


def _different(
    work: Work, tasks: Iterable[Task], pool: Workers | None, time_limit: float, made: set[Puzzle]
) -> Generator[Draft, None, None]:
    """Yield the puzzles without doubles. A double is made again from another seed.

    From the second try on it is left unpolished, since unpolished puzzles differ more.
    """
    with closing(_attempts(work, tasks, pool)) as attempts:
        for (order, seed, _), (best, met, reason) in attempts:
            deadline, again = time.monotonic() + time_limit + 0.1, 0
            while best and met and best.puzzle in made and reason != "interrupt":
                if time.monotonic() > deadline:
                    message = Message(
                        "found no more than {count} different puzzles with {wishes}",
                        count=len(made),
                        wishes=order.wishes(),
                        hint=Message("there may be no more"),
                    )
                    raise OrderNotMet(message)
                again += 1
                task = order, f"{seed} {again}", again == 1
                [(_, attempt)] = _attempts(work, [task], pool)
                best, met, reason = attempt
            # An interrupted search has not reached the puzzle of its seed.
            is_final = reason != "interrupt" or order.hardest
            if best and met and is_final and best.puzzle not in made:
                made.add(best.puzzle)
                yield best
            if reason == "interrupt":
                raise KeyboardInterrupt
            if not met:
                raise _missed(order, best, reason, time_limit)


def _attempts(
    work: Work, tasks: Iterable[Task], pool: Workers | None
) -> Generator[tuple[Task, Attempt], None, None]:
    if pool is None:
        yield from ((task, work(task)) for task in tasks)
        return
    with closing(in_order(work, tasks, pool)) as finished:
        for task, future in finished:
            if error := future.exception():
                raise OrderNotMet(
                    Message(
                        "a worker failed: {name}: {error}",
                        name=type(error).__name__,
                        error=str(error),
                    )
                ) from error
            yield task, future.result()


def _easier_first(drafts: Iterable[Draft]) -> Iterator[Draft]:
    """Sort the puzzles of one optimum by ease. None is lost if the next one cannot be made."""
    waiting: list[Draft] = []

    def by_ease() -> list[Draft]:
        return sorted(waiting, key=_win_chance, reverse=True) if len(waiting) > 1 else waiting

    try:
        for draft in drafts:
            if waiting and draft.cost != waiting[0].cost:
                ready, waiting = by_ease(), []
                yield from ready
            waiting.append(draft)
    except (OrderNotMet, KeyboardInterrupt):
        yield from by_ease()
        raise
    yield from by_ease()


def _win_chance(draft: Draft) -> float:
    """0 where there are too many positions to tell."""
    report = analyze(rules_for(draft.puzzle), Budget(), False, False)
    if report.reason == "interrupt":
        raise KeyboardInterrupt
    return report.win_chance or 0


def difficulty(draft: Draft) -> float:
    """Infinite where there are too many positions to tell."""
    points = difficulty_of(_win_chance(draft))
    return inf if points is None else points


def labelled_puzzle(draft: Draft, order: Order, id: str | None) -> Puzzle:
    extra = {"optimal": draft.cost, **order.drafts.labels(draft.puzzle)}
    return draft.puzzle.replace(id=id, extra=[(k, json.dumps(v)) for k, v in extra.items()])


def _missed(order: Order, best: Draft | None, reason: Reason | None, seconds: float) -> OrderNotMet:
    if reason == "time":
        missed = Message(
            "found no puzzle with {wishes} in {seconds:g} s", wishes=order.wishes(), seconds=seconds
        )
    else:
        missed = Message(
            "found no puzzle with {wishes} before memory ran out", wishes=order.wishes()
        )
    if best is None:
        return OrderNotMet(missed)
    return OrderNotMet(
        followed_by(missed, _nearest_miss(order, best)), labelled_puzzle(best, order, None)
    )


def _nearest_miss(order: Order, best: Draft) -> Message:
    amount = measure(best.cost, order.priced)
    if best.flaws and (order.wrong_turns or order.difficulty):
        return Message("the best had {amount}, but missed another wish", amount=amount)
    if best.flaws and order.board.tiles:
        return Message(
            "the best had {amount}, but too many solutions or traps, or an idle tile", amount=amount
        )
    if best.flaws:
        return Message("the best had {amount}, but too many solutions or traps", amount=amount)
    if best.meets(order):
        return Message(
            "the best had {amount}, but there was no time to take away what is idle", amount=amount
        )
    return Message("the best had {amount}", amount=amount)
