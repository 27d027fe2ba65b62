"""The optimum of every placement of a puzzle's robots."""

import json
from dataclasses import dataclass, field
from typing import Any

from carom.model.errors import PuzzleError, origin, warnings_of
from carom.model.messages import Message
from carom.model.puzzle import Puzzle, Robot
from carom.rules import rules_for
from carom.rules.base import Rules
from carom.search.budget import Budget
from carom.search.engine import engine_for
from carom.search.tally import Placement, Tally

HARDEST = 10


@dataclass(frozen=True, kw_only=True)
class Census:
    """`counts` has the placements at distance 0, 1 and so on, and `unsolvable` the rest.

    `hardest` is up to ten puzzles of the greatest distance. Helpers count as alike.
    """

    counts: tuple[int, ...]
    unsolvable: int
    hardest: tuple[Puzzle, ...]
    puzzle: Puzzle = field(repr=False)
    seconds: float = field(default=0.0, compare=False)
    _tally: Tally | None = field(default=None, compare=False, repr=False)

    def distance(self, position: Any) -> int:
        """The optimum, or -1, of a Position or a Puzzle with the same board, robots and goal."""
        if self._tally is None:
            raise PuzzleError(
                Message(
                    "this census kept no distances",
                    hint=Message("it needs lookups=True, and no pickling"),
                )
            )
        puzzle = getattr(position, "puzzle", position)
        if not isinstance(puzzle, Puzzle) or _setting(puzzle) != _setting(self.puzzle):
            raise PuzzleError(
                Message(
                    "a census looks up only positions with its own board, robots, goal and options"
                )
            )
        rules = rules_for(puzzle) if position is puzzle else position._rules
        by_name = dict(zip(puzzle.names, rules.start, strict=True))
        return self._tally.distance(tuple(by_name[name] for name in self.puzzle.names))

    def to_json(self) -> dict[str, Any]:
        """The object that `carom census --json` prints."""
        from carom.formats.json import record as json_form

        return {
            **origin(self.puzzle),
            "counts": list(self.counts),
            "unsolvable": self.unsolvable,
            "hardest": [json_form.to_record(puzzle) for puzzle in self.hardest],
            "seconds": round(self.seconds, 6),
            **warnings_of(self.puzzle),
        }

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_tally": None}


def take_census(rules: Rules, lookups: bool, budget: Budget) -> Census:
    """Raises LimitReached at a limit."""
    tally = engine_for(rules).tally(lookups, budget)
    layers = list(tally.layers())
    samples = layers[-1].samples() if layers else []
    optimal = (("optimal", json.dumps(len(layers) - 1)),)
    return Census(
        counts=(counts := tuple(layer.placements for layer in layers)),
        unsolvable=tally.total - sum(counts),
        hardest=tuple(
            placed(rules.puzzle, each).replace(id=None, extra=optimal, warnings=())
            for each in samples[:: max(1, len(samples) // HARDEST)][:HARDEST]
        ),
        puzzle=rules.puzzle,
        seconds=budget.seconds,
        _tally=tally if lookups else None,
    )


def placed(puzzle: Puzzle, placement: Placement) -> Puzzle:
    return puzzle.replace(robots=tuple(map(Robot, puzzle.names, zip(placement))))


def _setting(puzzle: Puzzle) -> object:
    return puzzle.rules, puzzle.board, puzzle.goals, set(puzzle.names), puzzle.settings
