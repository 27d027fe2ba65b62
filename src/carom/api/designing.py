"""`generate` and `generate_pack`."""

import os
import secrets
from collections.abc import Collection, Generator, Iterator, Sequence
from concurrent.futures import Executor
from typing import Any

from carom.api.batches import Pool, check_jobs, threads
from carom.design.generation import puzzles_to_order
from carom.design.order import Kind, Moves, Order, kind_named
from carom.design.plans import Plan, pack_of, read_plan
from carom.formats.encoding import decode
from carom.formats.reading import unreadable
from carom.formats.table import FORMATS
from carom.formats.writing import changes_optimum, write
from carom.model.errors import PuzzleError, printable, quote
from carom.model.limits import Flag
from carom.model.loading import resolve
from carom.model.messages import Message
from carom.model.puzzle import Puzzle, Setting
from carom.search.budget import check_limits

MAX_PLAN_BYTES = 2**20
ONLY_A_GAME = Message("only a game has the printed barriers")


def generate(
    kind: str,
    *,
    size: int | tuple[int, int] | str | None = None,
    moves: Moves | None = None,
    robots: int | None = None,
    hardest: bool = False,
    unique: bool = False,
    trap_free: bool = False,
    must_turn: bool | None = None,
    no_rebounds: bool = False,
    barriers: bool = False,
    ramp: bool = False,
    lean: bool = False,
    catching_goal: bool = False,
    symmetry: str | None = None,
    tiles: str | Collection[str] = (),
    like: str | Sequence[str] | os.PathLike[str] | None = None,
    wrong_turns: int = 0,
    difficulty: float = 0,
    count: int = 1,
    seed: int | None = None,
    time_limit: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    **options: Setting | None,
) -> Iterator[Puzzle]:
    """`count` different puzzles of a kind, as they come. A kind is a rule set's name, or "game".

    A game has no D side, unless `barriers` asks for some with their barriers. With `ramp` the
    optima rise evenly through `moves`. A `lean` puzzle has no block to spare, and a `catching_goal`
    lies on floor. `symmetry` is "mirror" or "turn", `tiles` names what to place besides blocks, and
    `like` is a grid, or a Path to one, in which only the `?` cells may change. `wrong_turns` and
    `difficulty` are the least that `analyze` may report.

    Any other keyword sets an option of the rule set. The same `seed` gives the same puzzles,
    whatever `jobs` or `executor` is. An impossible order raises PuzzleError at once, or
    OrderNotMet after `time_limit` seconds for one puzzle.
    """
    options |= {"must_turn": must_turn, "no_rebounds": no_rebounds}
    order = Order(
        kind_for(kind, barriers),
        size=size,
        moves=moves,
        robots=robots,
        hardest=hardest,
        unique=unique,
        trap_free=trap_free,
        options=options,
        ramp=ramp,
        lean=lean,
        catching_goal=catching_goal,
        symmetry=symmetry,
        tiles=tiles,
        like=like,
        wrong_turns=wrong_turns,
        difficulty=difficulty,
    )
    check_limits(time_limit, None)
    check_jobs(jobs)
    if type(count) is not int or count < 0:
        raise PuzzleError(
            Message("count must be a whole number from 0 up, not {value}", value=quote(count))
        )
    return fill(order, count, seed, time_limit, threads(jobs, executor))


def generate_pack(
    plan: str | os.PathLike[str],
    *,
    seed: int | None = None,
    time_limit: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Iterator[Puzzle]:
    """The levels of the plan in that TOML file, stage by stage. The rest is as for `generate`."""
    check_limits(time_limit, None)
    check_jobs(jobs)
    return follow(load_plan(plan), seed, time_limit, threads(jobs, executor))


def load_plan(path: str | os.PathLike[str]) -> Plan:
    name = printable(os.fspath(path))
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_PLAN_BYTES + 1)
        if len(data) > MAX_PLAN_BYTES:
            raise PuzzleError(Message("a plan has 1 MB at most"))
        return read_plan(decode(data))
    except OSError as error:
        raise unreadable(name, error) from None
    except PuzzleError as error:
        error.source = name
        raise


def follow(
    plan: Plan, seed: int | None, time_limit: float | None, workers: Pool
) -> Generator[Puzzle, None, None]:
    """A `seed` takes the place of the plan's own."""
    if seed is None:
        seed = _fresh_seed() if plan.seed is None else plan.seed
    with workers as pool:
        yield from pack_of(plan, seed, time_limit, pool)


def _fresh_seed() -> int:
    return secrets.randbelow(10**8)  # short enough to type, as it shows in each puzzle's id


def kind_for(name: str, barriers: bool) -> Kind:
    kind = kind_named(name)
    if not barriers:
        return kind
    if name != "game":
        raise PuzzleError(ONLY_A_GAME)
    return kind._replace(drafts=resolve("carom.games.slide.deals:DealsWithBarriers"))


def order_for_format(to: str, kind: Kind, options: dict[str, Any], **wishes: Any) -> Order:
    """Add the options that the format is read with, so that the optimum stays as ordered.

    What the format would refuse later is refused now.
    """
    order = Order(kind, options=options, **wishes)
    if holds := FORMATS[to].holds:
        for name in holds.always_on:
            if options.get(name) is False:
                raise changes_optimum(holds, name)
        drafts = order.drafts
        switches = {option.name for option in drafts.rules.options if not option.values}
        implied = {name: False for name in drafts.usual_settings if name not in holds.options}
        implied |= dict.fromkeys(switches.intersection(holds.always_on), True)
        order = Order(kind, options=implied | options, **wishes)
    write(order.sample, to)
    return order


def fill(
    order: Order,
    count: int,
    seed: int | None,
    time_limit: float | None,
    workers: Pool,
    cancel: Flag | None = None,
) -> Generator[Puzzle, None, None]:
    if seed is None:
        seed = _fresh_seed()
    with workers as pool:
        yield from puzzles_to_order(order, count, seed, time_limit, pool, cancel)
