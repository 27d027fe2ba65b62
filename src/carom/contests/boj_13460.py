"""BOJ 13460: the marbles of 15653, in ten tilts at most."""

from collections.abc import Iterator

from carom.contests.boj_15653 import MarbleEscape4
from carom.contests.mistakes import Mistake, wrong_caps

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
        yield from super().mistakes()
        yield from wrong_caps(self, self.found)
