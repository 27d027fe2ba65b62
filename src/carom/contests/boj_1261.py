"""BOJ 1261: the fewest walls to break on the way through a maze."""

from collections.abc import Iterator

from carom.contests.base import Problem
from carom.contests.drafts import PriceDrafts
from carom.contests.mistakes import Mistake, first_arrival, right_and_down_only
from carom.model.messages import Message
from carom.model.puzzle import Puzzle


class WallDrafts(PriceDrafts):
    digits = "01"

    def with_prices(self, prices: list[str]) -> Puzzle:
        prices[0] = prices[-1] = "0"
        return super().with_prices(prices)


class Algospot(Problem):
    id = "boj-1261"
    title = "BOJ 1261, the fewest walls"
    names = ("알고스팟",)
    rules, drafts = "walk", WallDrafts
    letters = {"0": "prices:0", "1": "prices:1"}
    sides, seconds, megabytes = range(1, 101), 1, 128
    is_width_first = has_route = True
    examples = (
        ("3 3\n011\n111\n110\n", 3),
        ("4 2\n0001\n1000\n", 0),
        ("6 6\n001111\n010000\n001111\n110001\n011010\n100010\n", 2),
    )
    corner_cases = ("1 1\n0\n", "1 3\n0\n1\n0\n")

    def breaches(self, puzzle: Puzzle) -> Iterator[str]:
        yield from super().breaches(puzzle)
        marks = puzzle.board.marks
        if any(mark.words != ("0",) for mark in marks[:1] + marks[-1:]):
            yield Message("the problem allows no wall on the first or the last cell")

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        yield first_arrival(self)
        yield right_and_down_only(self)
