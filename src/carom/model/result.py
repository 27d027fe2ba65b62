"""What a search or a replay found."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from carom.model.errors import warnings_of
from carom.model.moves import Move
from carom.model.notebook import ShownInNotebooks
from carom.model.pickling import pickled_from_carom
from carom.model.puzzle import SWITCHES, Puzzle

Status = Literal["solved", "unsolvable", "stopped", "error"]
Reason = Literal["time", "memory", "interrupt"]


class Priced:
    """A base for values with a `length` and a `cost`. The cost defaults to the length."""

    def __post_init__(self) -> None:
        if self.__dict__.get("cost") is None:
            self.__dict__["cost"] = self.__dict__["length"]

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self.__post_init__()  # The oldest pickles have no cost.


@pickled_from_carom
@dataclass(frozen=True, kw_only=True)
class Result(Priced, ShownInNotebooks):
    """The outcome of a search.

    `cost` is the optimum when solved, -1 when proved unsolvable, and otherwise None. `length`
    counts the route's moves, and is the same unless moves have prices.
    No route costs less than `lower_bound`. `positions` counts what the search visited.
    `routes` is filled on request, and `routes_complete` then says whether it lists them all.
    `source` names the file that the puzzle came from.
    """

    status: Status
    length: int | None = None
    cost: int | None = None
    moves: Sequence[Move] = ()
    lower_bound: int | None = None
    reason: Reason | None = None
    message: str | None = None
    routes: tuple[Sequence[Move], ...] = ()
    routes_complete: bool | None = None
    id: str | int | None = None
    source: str | None = field(default=None, compare=False)
    seconds: float = field(default=0.0, compare=False)
    positions: int = field(default=0, compare=False)
    puzzle: Puzzle | None = field(default=None, repr=False)

    def to_json(self, *, lazy: bool = False) -> dict[str, Any]:
        """The object that `carom solve --json` prints. If `lazy`, each route is an iterator."""

        def listed(route: Sequence[Move]) -> Iterable[dict[str, Any]]:
            return map(Move.to_json, route) if lazy else [move.to_json() for move in route]

        record: dict[str, Any] = {
            "id": self.id,
            "status": self.status,
            "length": self.length,
            "cost": self.cost,
            "lower_bound": self.lower_bound,
            "seconds": round(self.seconds, 6),
            "moves": listed(self.moves),
        }
        if self.routes_complete is not None:
            record["routes"] = list(map(listed, self.routes))
            record["routes_complete"] = self.routes_complete
        if self.source:
            record["source"] = self.source
        if self.reason:
            record["reason"] = self.reason
        if self.message:
            record["message"] = self.message
        if self.puzzle:
            record["rules"] = self.puzzle.rules
            record |= dict.fromkeys(SWITCHES, False) | self.puzzle.settings
        return record | warnings_of(self.puzzle)
