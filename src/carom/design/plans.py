"""A plan for a whole pack: stages that each teach their new tiles, and then combine them."""

import tomllib
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from itertools import combinations, cycle, islice
from typing import Any, NamedTuple

from carom.design.board_wishes import tile_named
from carom.design.generation import TIME_LIMIT, OrderNotMet, Series, difficulty, labelled_puzzle
from carom.design.order import Order, kind_named
from carom.formats.vocabulary import nearest
from carom.machine.pools import Workers
from carom.model.errors import PuzzleError, quote
from carom.model.messages import Message, labelled
from carom.model.puzzle import Puzzle
from carom.rules import DEFAULT_RULES

Table = dict[str, Any]

# The keys of a stage, with the types that each may have. They may stand above the stages too.
KEYS: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(("name", "kind", "symmetry"), (str,)),
    **dict.fromkeys(("size", "moves"), (str, int, list)),
    **dict.fromkeys(("count", "robots", "wrong_turns"), (int,)),
    **dict.fromkeys(("unique", "trap_free", "lean", "catching_goal"), (bool,)),
    "difficulty": (int, float),
    "tiles": (str, list),
}
MAX_COUNT = 1000  # of a stage


class Stage(NamedTuple):
    """`lessons` has an order for each new tile, and `others` those for the rest of the levels."""

    name: str
    lessons: list[Order]
    others: list[Order]


class Plan(NamedTuple):
    stages: list[Stage]
    seed: int | None

    @property
    def orders(self) -> list[Order]:
        return [order for stage in self.stages for order in (*stage.lessons, *stage.others)]


def read_plan(text: str) -> Plan:
    """Raises PuzzleError for any fault, before a level is made."""
    try:
        shared = tomllib.loads(text.lstrip("\ufeff"))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise PuzzleError(Message("this is not TOML: {reason}", reason=str(error))) from None
    tables, seed = shared.pop("stage", None), shared.pop("seed", None)
    if not (isinstance(tables, list) and tables and all(isinstance(t, dict) for t in tables)):
        raise PuzzleError(Message("a plan needs stages, each under the heading [[stage]]"))
    if seed is not None and type(seed) is not int:
        raise _wrong_value("seed", seed)

    stages: list[Stage] = []
    known: list[str] = []
    for number, table in enumerate(tables, 1):
        name = str(table.get("name") or f"Stage {number}")
        try:
            if name in (stage.name for stage in stages):
                raise PuzzleError(Message("an earlier stage has this name"))
            stages.append(_stage(name, shared | table, known))
        except PuzzleError as error:
            raise PuzzleError(labelled(name, error.cause)) from None
    return Plan(stages, seed)


def _wrong_value(key: str, value: Any) -> PuzzleError:
    return PuzzleError(Message("{key} cannot be {value}", key=key, value=quote(value)))


def _stage(name: str, table: Table, known: list[str]) -> Stage:
    """`known` lists the tiles that were taught, and gains those of this stage."""
    wishes = {key.replace("-", "_"): value for key, value in table.items()}
    kind = kind_named(wishes.pop("kind", DEFAULT_RULES))
    options = {o.name: wishes.pop(o.name) for o in kind.rules.options if o.name in wishes}
    for key, value in wishes.items():
        if key not in KEYS:
            meant = nearest(key, KEYS)
            hint = Message("use {choices}", choices=meant or ", ".join(KEYS))
            raise PuzzleError(Message("the key {key} is not used", key=quote(key), hint=hint))
        if type(value) not in KEYS[key]:
            raise _wrong_value(key, value)
    wishes.pop("name", None)
    count, tiles = wishes.pop("count", 1), wishes.pop("tiles", [])
    tiles = [str(tile).strip() for tile in (tiles.split(",") if isinstance(tiles, str) else tiles)]

    def order(tiles: Sequence[str], **changes: Any) -> Order:
        return Order(kind, tiles=tiles, options=options, **(wishes | changes))

    def kinds_in(tile: str) -> frozenset[object]:
        return frozenset(order([tile]).board.tiles)

    # An earlier stage may have had other rules, with tiles that these lack.
    usable = [tile for tile in known if tile_named(tile.partition("=")[0], kind.rules.tiles)]
    taught = set(map(kinds_in, usable))
    new = [tile for tile in tiles if kinds_in(tile) not in taught]
    if not max(1, len(new)) <= count <= MAX_COUNT:
        cause = Message(
            "{option} must be from {least} to {most}, not {value}",
            option="count",
            least=max(1, len(new)),
            most=MAX_COUNT,
            value=count,
        )
        raise PuzzleError(cause)

    plain = order([])
    least, most = plain.least, plain.most
    lessons = [order([tile], moves=least, wrong_turns=0, difficulty=0) for tile in new]
    earlier = [tile for tile in tiles if tile not in new] or usable
    mixes = islice(cycle(_mixes(new, earlier)), count - len(new))
    others = []
    for place, mix in enumerate(mixes, len(new)):
        rise = round(place * (most - least) / max(1, count - 1))
        others.append(order(mix, moves=least + rise))
    known += new
    return Stage(name, lessons, others)


def _mixes(new: list[str], earlier: list[str]) -> Iterator[Sequence[str]]:
    """Each new tile with an earlier one, the latest first. Without new tiles, any two."""
    if new and earlier:
        yield from ((tile, other) for other in reversed(earlier) for tile in new)
    else:
        tiles = new or earlier[::-1]
        yield from combinations(tiles, min(2, len(tiles)))


def pack_of(
    plan: Plan, seed: int, time_limit: float | None, pool: Workers | None
) -> Generator[Puzzle, None, None]:
    """Each stage begins with its lessons. No other level is easier, and they come by difficulty."""
    series = Series(TIME_LIMIT if time_limit is None else time_limit, pool)
    for number, (name, lessons, others) in enumerate(plan.stages, 1):
        try:
            with closing(series.drafts(lessons, f"{seed} {number} lesson")) as made:
                drafts = sorted(made, key=difficulty)
            floor = difficulty(drafts[-1]) if drafts else 0
            orders = [order.at_least(floor) for order in others]
            with closing(series.drafts(orders, f"{seed} {number}")) as made:
                drafts += sorted(made, key=difficulty)
        except OrderNotMet as miss:
            raise OrderNotMet(labelled(name, miss.message), miss.best) from None
        for place, draft in enumerate(drafts, 1):
            yield labelled_puzzle(draft, (lessons or others)[0], f"{name} {place}")
