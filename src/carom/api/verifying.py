"""`verify`."""

from dataclasses import dataclass, fields
from typing import Any, Literal

from carom.api.positions import rules_of
from carom.api.solving import solve
from carom.formats.moves import read_moves
from carom.model.messages import Message
from carom.model.moves import measure
from carom.model.result import Priced, Result
from carom.rules.replay import replay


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
    puzzle: Any, moves: Any, *, time_limit: float | None = None, memory_limit: float | None = None
) -> Verdict:
    """Replay moves: text, a Result, or a list of Move values or words.

    The limits bound the search for the optimum that the moves are measured against.
    """
    rules = rules_of(puzzle)
    rules.puzzle.check_is_certain()
    named = read_moves(moves.moves if isinstance(moves, Result) else moves, rules)
    length, (cost, fault, step) = len(named), replay(rules, named)
    cost = cost if rules.priced else length
    if fault:
        status: Literal["illegal", "missed"] = "illegal" if step else "missed"
        return Verdict(status=status, length=length, cost=cost, step=step, message=fault)
    best = solve(rules, time_limit=time_limit, memory_limit=memory_limit)
    optimum = cost if best.lower_bound == cost else best.cost
    amount = measure(cost, rules.priced, length)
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
