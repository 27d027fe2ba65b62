"""BOJ 4179: out of a burning maze, by any open cell of its rim."""

from collections.abc import Iterator
from random import Random

from carom.contests.base import Answer, Problem
from carom.contests.drafts import FireDrafts
from carom.contests.mistakes import Mistake, danger_comes_late
from carom.model.board import BLOCK
from carom.model.puzzle import Puzzle


class RimDrafts(FireDrafts):
    """With an open rim, every way out would be a few steps long."""

    def random_blocks(self, rng: Random, density: float) -> bytearray:
        cells, share = super().random_blocks(rng, density / 2), rng.choice((0.3, 0.8, 0.9))
        for at in self._rim():
            cells[at] = BLOCK if rng.random() < share else 0
        return cells

    def across(self, cells: bytearray) -> Puzzle:
        """From inside the top left corner to a gap beside the bottom right."""
        for at in self._rim():
            cells[at] = BLOCK
        start = min(1, self.rows - 1), min(1, self.cols - 1)
        cells[-2] = 0
        return self.puzzle_of(cells, [(start,)], ())

    def _rim(self) -> list[int]:
        rows, cols = self.rows, self.cols
        ends = [row * cols + col for row in range(rows) for col in (0, cols - 1)]
        return [*range(cols), *ends, *range((rows - 1) * cols, rows * cols)]


class BurningMaze(Problem):
    id = "boj-4179"
    title = "BOJ 4179, fire"
    rules, settings, drafts = "walk", {"leave_board": True}, RimDrafts
    letters = {".": "ice", "#": "blocks", "F": "fire", "J": "robot"}
    sides, seconds, megabytes = range(1, 1001), 1, 256
    examples = (("4 4\n####\n#JF#\n#..#\n#..#\n", 3),)
    corner_cases = ("1 1\nJ\n", "3 3\nFFF\nFJF\nFFF\n", "2 2\nJF\nFF\n")
    clues = ("IMPOSSIBLE", r"""["']J["']""")

    def answer(self, cost: int) -> Answer:
        return cost if cost >= 0 else "IMPOSSIBLE"

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        yield danger_comes_late(self)
