"""`verify`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal

from carom.api.position import Position, PuzzleLike, rules_of
from carom.api.solving import solve
from carom.formats.grids.legend import LegendLike
from carom.formats.moves import read_moves
from carom.model.messages import Message
from carom.model.moves import Move, measure
from carom.model.pickling import pickled_from_carom
from carom.model.result import Priced, Result
from carom.rules.replay import replay


@pickled_from_carom
@dataclass(frozen=True, kw_only=True)
class Verdict(Priced):
    """What a replay showed. It is true when the moves solve the puzzle.

    `step` numbers the illegal move, from 1. `optimum` is known when the moves solve the puzzle,
    unless its search was stopped. `cost` is the price of the moves, to set beside it.
    """

    status: Literal["solved", "illegal", "missed"]
    length: int
    message: str
    step: int | None = None
    optimum: int | None = None
    cost: int | None = None

    @property
    def ok(self) -> bool:
        return self.status == "solved"

    def __bool__(self) -> bool:
        return self.ok

    def to_json(self) -> dict[str, Any]:
        return {"ok": self.ok} | {each.name: getattr(self, each.name) for each in fields(self)}


def verify(
    puzzle: PuzzleLike,
    moves: str | bytes | Result | Mapping[str, Any] | Iterable[Move | str | Mapping[str, Any]],
    *,
    rules: str | None = None,
    legend: LegendLike | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Verdict:
    """Replay moves: text, a Result, or a list of Move values or words.

    The limits bound the search for the optimum that the moves are measured against.
    """
    played = rules_of(puzzle, rules, legend)
    played.puzzle.check_is_certain()
    named = read_moves(moves.moves if isinstance(moves, Result) else moves, played)
    length = len(named)
    cost, fault, step = replay(played, named)
    if not played.priced:
        cost = length
    if fault:
        status: Literal["illegal", "missed"] = "illegal" if step else "missed"
        return Verdict(status=status, length=length, cost=cost, step=step, message=fault)

    best = solve(Position(played), time_limit=time_limit, memory_limit=memory_limit)
    optimum = cost if best.lower_bound == cost else best.cost
    amount = measure(cost, played.priced, length)
    if optimum is None:
        message = Message(
            "Solved in {amount}; the search for the optimum stopped, but it is at least {bound}.",
            amount=amount,
            bound=best.lower_bound,
        )
    elif optimum == cost:
        message = Message("Solved in {amount}; that is optimal.", amount=amount)
    else:
        message = Message(
            "Solved in {amount}; that is {excess} more than the optimum of {optimum}.",
            amount=amount,
            excess=cost - optimum,
            optimum=optimum,
        )
    return Verdict(status="solved", length=length, cost=cost, optimum=optimum, message=message)
