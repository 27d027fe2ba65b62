"""A route, kept as the numbers of its actions and replayed through the rules when it is read."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, overload

from carom.model.moves import Move
from carom.model.pickling import pickled_from_carom
from carom.rules import rules_for
from carom.rules.base import Rules, State


@pickled_from_carom
class Route(Sequence[Move]):
    """A sequence of moves. `str(route)` is the text that `carom verify` reads.

    A route can have tens of millions of moves, so iterating over it keeps none of them.
    """

    _start: tuple[State, ...] = ()  # the state, if the route begins in the middle of play

    def __init__(self, rules: Rules, actions: Sequence[int]) -> None:
        self._puzzle = rules.puzzle
        self._actions = actions
        if rules.resumed:
            self._start = (rules.start,)
        self.rules = rules

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in self.__dict__.items() if key != "rules"}

    @cached_property
    def rules(self) -> Rules:
        """The rules, starting where the route does."""
        rules = rules_for(self._puzzle)
        return rules.resume(self._start[0]) if self._start else rules

    def __len__(self) -> int:
        return len(self._actions)

    def __iter__(self) -> Iterator[Move]:
        if not self._actions:
            return
        rules = self.rules
        state = rules.start
        for action in self._actions:
            move, state = rules.play(state, action)
            yield move

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | Sequence[Move]:
        return self._moves[index]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route | tuple | list):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __hash__(self) -> int:
        return hash(self._moves)

    def __str__(self) -> str:
        return " ".join(words(self.rules, self))

    def __repr__(self) -> str:
        first = " ".join(islice(words(self.rules, self), 30))
        return f"<Route {first}{' ...' if len(self) > 30 else ''}>"

    @cached_property
    def _moves(self) -> tuple[Move, ...]:
        return tuple(self)


def words(rules: Rules, moves: Iterable[Move]) -> Iterator[str]:
    """Each move as text, with its robot's name where there is a choice."""
    named = rules.names_robots
    return (str(move) if named else move.move for move in moves)
