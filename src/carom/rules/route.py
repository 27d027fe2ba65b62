"""A route, kept as one byte a move and replayed through the rules when it is read."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import overload

from carom.model.puzzle import Puzzle
from carom.model.result import Move
from carom.rules import rules_for


class Route(Sequence[Move]):
    """A sequence of moves. `str(route)` is the text that `carom verify` reads.

    A route can have tens of millions of moves, so iterating over it keeps none of them.
    """

    def __init__(self, puzzle: Puzzle, actions: bytes) -> None:
        self._puzzle = puzzle
        self._actions = actions

    def __len__(self) -> int:
        return len(self._actions)

    def __iter__(self) -> Iterator[Move]:
        rules = rules_for(self._puzzle)
        position = rules.start
        for action in self._actions:
            move, position = rules.play(position, action)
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
        return " ".join(words(self._puzzle, self))

    def __repr__(self) -> str:
        first = " ".join(islice(words(self._puzzle, self), 30))
        return f"<Route {first}{' ...' if len(self) > 30 else ''}>"

    @cached_property
    def _moves(self) -> tuple[Move, ...]:
        return tuple(self)


def words(puzzle: Puzzle, moves: Iterable[Move]) -> Iterator[str]:
    """Each move as text. A lone robot needs no name."""
    several = len(puzzle.robots) > 1
    return (str(move) if several else move.move for move in moves)


def count_moves(count: int) -> str:
    return "1 move" if count == 1 else f"{count} moves"
