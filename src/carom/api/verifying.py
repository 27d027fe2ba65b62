"""`verify`."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from carom.api.solving import solve
from carom.formats.moves import read_moves
from carom.formats.reading import parse
from carom.model.result import Result
from carom.rules import rules_for
from carom.rules.replay import replay
from carom.rules.route import count_moves


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What a replay showed. It is true when the moves solve the puzzle.

    `step` numbers the illegal move, from 1. `optimum` is known when the moves solve the puzzle,
    unless its search was stopped.
    """

    status: Literal["solved", "illegal", "missed"]
    length: int
    message: str
    step: int | None = None
    optimum: int | None = None

    @property
    def ok(self) -> bool:
        return self.status == "solved"

    def __bool__(self) -> bool:
        return self.ok

    def to_json(self) -> dict[str, Any]:
        return {"ok": self.ok, **asdict(self)}


def verify(
    puzzle: Any, moves: Any, *, time_limit: float | None = None, memory_limit: float | None = None
) -> Verdict:
    """Replay moves: text, a Result, or a list of Move values or words.

    The limits bound the search for the optimum that the moves are measured against.
    """
    puzzle = parse(puzzle)
    steps = read_moves(moves.moves if isinstance(moves, Result) else moves, puzzle)
    length = len(steps)
    if fault := replay(rules_for(puzzle), steps):
        status: Literal["illegal", "missed"] = "illegal" if fault.step else "missed"
        return Verdict(status=status, length=length, step=fault.step, message=fault.message)
    best = solve(puzzle, time_limit=time_limit, memory_limit=memory_limit)
    optimum = length if best.lower_bound == length else best.length
    if optimum is None:
        how_far = f"the search for the optimum stopped, but it is at least {best.lower_bound}"
    elif optimum == length:
        how_far = "that is optimal"
    else:
        how_far = f"that is {length - optimum} more than the optimum of {optimum}"
    message = f"Solved in {count_moves(length)}; {how_far}."
    return Verdict(status="solved", length=length, optimum=optimum, message=message)
