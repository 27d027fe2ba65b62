"""BOJ 13460: the marbles of 15653, in ten tilts at most."""

from collections.abc import Iterator
from functools import partial

from carom.contests.boj_15653 import MarbleEscape4
from carom.contests.mistakes import Mistake
from carom.model.puzzle import Puzzle

MOST_TILTS = 10


class MarbleEscape2(MarbleEscape4):
    id = "boj-13460"
    title = "BOJ 13460, marble escape 2"
    names = ("구슬 탈출 2", "marble escape 2", "째로탈출 2")
    clues = (*MarbleEscape4.clues, r"\b(?:9|10|11)\b")

    def answer(self, cost: int) -> int:
        return self.found(cost) if 0 <= cost <= MOST_TILTS else self.found(-1)

    def found(self, cost: int) -> int:
        """What is printed for a route within the cap, or for none."""
        return cost

    def mistakes(self) -> Iterator[Mistake]:
        def capped(cap: int, puzzle: Puzzle) -> int:
            return self.found(cost if (cost := self.optimum(puzzle)) <= cap else -1)

        yield from super().mistakes()
        text = "It gives up after nine tilts, but ten are allowed."
        yield Mistake("cap_of_9", text, [partial(capped, 9)])
        text = "It allows an eleventh tilt, but ten are the most."
        yield Mistake("cap_of_11", text, [partial(capped, 11)])
        text = "It allows any number of tilts, but ten are the most."
        yield Mistake("no_cap", text, [partial(capped, 10**6)])
