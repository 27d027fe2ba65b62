"""Programmers 1844: a maze from corner to corner, given as a matrix in which 1 is open."""

from collections.abc import Iterator

from carom.contests.base import Problem
from carom.model.messages import Message
from carom.model.puzzle import Puzzle
from carom.rules.drafts import CornerDrafts


class GameMap(Problem):
    id = "programmers-1844"
    title = "Programmers 1844, shortest way on a game map"
    names = ("게임 맵 최단거리", "game map")
    rules, drafts = "walk", CornerDrafts
    takes = list[list[int]]
    letters = {"1": "ice", "0": "blocks"}
    sides = range(1, 101)
    may_block_goal = True
    examples = (
        ([[1, 0, 1, 1, 1], [1, 0, 1, 0, 1], [1, 0, 1, 1, 1], [1, 1, 1, 0, 1], [0, 0, 0, 0, 1]], 11),
        ([[1, 0, 1, 1, 1], [1, 0, 1, 0, 1], [1, 0, 1, 1, 1], [1, 1, 1, 0, 0], [0, 0, 0, 0, 1]], -1),
    )
    corner_cases = ([[1, 1]], [[1], [1]])
    clues = (r"\bmaps\b", r"\]\s*\[")

    def breaches(self, puzzle: Puzzle) -> Iterator[str]:
        yield from super().breaches(puzzle)
        if len(puzzle.board.cells) == 1:
            yield Message("the problem allows no board of one cell")

    def answer(self, cost: int) -> int:
        """The cells on the route, with both ends."""
        return cost + 1 if cost >= 0 else -1
