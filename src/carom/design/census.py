"""The optimum of every placement of a puzzle's robots."""

import json
from dataclasses import dataclass, field
from typing import Any

from carom.formats.json import record as json_form
from carom.model.errors import PuzzleError, origin, warnings_of
from carom.model.messages import Message
from carom.model.pickling import pickled_from_carom
from carom.model.puzzle import Puzzle
from carom.rules import rules_for
from carom.rules.base import Rules
from carom.search.budget import Budget
from carom.search.census import CensusSearch, census_search_for, placed

MAX_HARDEST = 10


@pickled_from_carom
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
    _search: CensusSearch | None = field(default=None, compare=False, repr=False)

    def distance(self, position: Any) -> int:
        """The optimum, or -1, of a Position or a Puzzle with the same board, robots and goal."""
        if self._search is None:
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
        return self._search.distance(tuple(by_name[name] for name in self.puzzle.names))

    def to_json(self) -> dict[str, Any]:
        """The object that `carom census --json` prints."""
        return {
            **origin(self.puzzle),
            "counts": list(self.counts),
            "unsolvable": self.unsolvable,
            "hardest": [json_form.to_record(puzzle) for puzzle in self.hardest],
            "seconds": round(self.seconds, 6),
            **warnings_of(self.puzzle),
        }

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_search": None}


def take_census(rules: Rules, lookups: bool, budget: Budget) -> Census:
    """Raises LimitReached at a limit."""
    search = census_search_for(rules, lookups, budget)
    layers = list(search.layers())
    samples = layers[-1].samples() if layers else []
    optimal = (("optimal", json.dumps(len(layers) - 1)),)
    counts = tuple(layer.placements for layer in layers)
    return Census(
        counts=counts,
        unsolvable=search.total_placements - sum(counts),
        hardest=tuple(
            placed(rules.puzzle, each).replace(id=None, extra=optimal, warnings=())
            for each in samples[:: max(1, len(samples) // MAX_HARDEST)][:MAX_HARDEST]
        ),
        puzzle=rules.puzzle,
        seconds=budget.seconds,
        _search=search if lookups else None,
    )


def _setting(puzzle: Puzzle) -> object:
    return puzzle.rules, puzzle.board, puzzle.goals, set(puzzle.names), puzzle.settings
