"""LeetCode 505: the fewest cells that the ball of 490 travels."""

from collections.abc import Iterator

from carom.contests.leetcode_490 import INPUTS, Maze
from carom.contests.mistakes import Mistake, first_arrival


class Maze2(Maze):
    id = "leetcode-505"
    title = "LeetCode 505, the maze II"
    settings = {"by_distance": True}
    function = "shortestDistance"
    examples = tuple(zip(INPUTS, (12, -1, -1), strict=True))

    def answer(self, cost: int) -> int:
        return cost

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        yield first_arrival(self)
