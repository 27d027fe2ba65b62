"""BOJ 16197: drop exactly one of two coins off the board, in ten presses at most."""

from collections.abc import Iterator
from random import Random

from carom.contests.base import Problem
from carom.contests.mistakes import Mistake, wrong_caps
from carom.model.puzzle import Puzzle
from carom.rules.drafts import DENSITY, Drafts

MOST_PRESSES = 10


class CoinDrafts(Drafts):
    def usual_moves(self) -> tuple[int, int]:
        return 2, MOST_PRESSES

    def first(self, rng: Random, density: float = DENSITY) -> Puzzle:
        """Among few blocks, a coin falls within a few presses."""
        return super().first(rng, min(0.7, 0.2 + density))


class TwoCoins(Problem):
    id = "boj-16197"
    title = "BOJ 16197, two coins"
    names = ("두 동전", "two coins")
    rules, drafts = "nudge", CoinDrafts
    letters = {".": "ice", "#": "blocks", "o": "robot"}
    sides, seconds, megabytes = range(1, 21), 2, 512
    examples = (
        ("1 2\noo\n", 1),
        ("6 2\n.#\n.#\n.#\no#\no#\n##\n", 4),
        ("6 2\n..\n..\n..\no#\no#\n##\n", 3),
    )
    clues = (r"""["']o["']""", r"""["']#["']""")

    def answer(self, cost: int) -> int:
        return cost if cost <= MOST_PRESSES else -1

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        yield from wrong_caps(self)
