"""What a search or a replay found."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from carom.model.geometry import Cell
from carom.model.puzzle import Puzzle, picture_of

Status = Literal["solved", "unsolvable", "stopped", "error"]
Reason = Literal["time", "memory", "interrupt"]


class Move(NamedTuple):
    """One move, with the cells that the robot covers before and after it.

    `move` is a direction, or a turn such as "cw@2,3". `via` lists the barriers that turned it.
    """

    robot: str
    move: str
    before: tuple[Cell, ...]
    after: tuple[Cell, ...]
    via: tuple[Cell, ...] = ()

    def __str__(self) -> str:
        return f"{self.robot}:{self.move}"

    def to_json(self) -> dict[str, Any]:
        record = {
            "robot": self.robot,
            "move": self.move,
            "from": place_to_json(self.before),
            "to": place_to_json(self.after),
        }
        return record | {"via": [list(cell) for cell in self.via]} if self.via else record


def place_to_json(cells: tuple[Cell, ...]) -> list[Any]:
    """One cell as [row, col]; several as a list of those."""
    return list(cells[0]) if len(cells) == 1 else [list(cell) for cell in cells]


@dataclass(frozen=True, kw_only=True)
class Result:
    """The outcome of a search.

    `length` is the optimum when solved, -1 when proved unsolvable, and otherwise None.
    No route is shorter than `lower_bound`. `positions` counts what the search visited.
    `routes` is filled on request, and `routes_complete` then says whether it lists them all.
    """

    status: Status
    length: int | None = None
    moves: Sequence[Move] = ()
    lower_bound: int | None = None
    reason: Reason | None = None
    message: str | None = None
    routes: tuple[Sequence[Move], ...] = ()
    routes_complete: bool | None = None
    id: str | int | None = None
    seconds: float = field(default=0.0, compare=False)
    positions: int = field(default=0, compare=False)
    puzzle: Puzzle | None = field(default=None, repr=False)

    def _repr_svg_(self) -> str | None:
        return picture_of(self)

    def to_json(self) -> dict[str, Any]:
        """The object that `carom solve --json` prints."""
        record: dict[str, Any] = {
            "id": self.id,
            "status": self.status,
            "length": self.length,
            "lower_bound": self.lower_bound,
            "seconds": round(self.seconds, 6),
            "moves": [move.to_json() for move in self.moves],
        }
        if self.routes_complete is not None:
            record["routes"] = [[move.to_json() for move in route] for route in self.routes]
            record["routes_complete"] = self.routes_complete
        if self.reason:
            record["reason"] = self.reason
        if self.message:
            record["message"] = self.message
        if self.puzzle:
            record["rules"] = self.puzzle.rules
            record["must_turn"] = self.puzzle.must_turn
            record["no_rebounds"] = self.puzzle.no_rebounds
        return record
