"""LeetCode 490: whether a rolling ball can stop on its destination."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from carom.contests.base import Answer
from carom.contests.leetcode import LeetCodeProblem
from carom.model.messages import Message
from carom.model.puzzle import Puzzle

MAZE = "maze = [[0,0,1,0,0],[0,0,0,0,0],[0,0,0,1,0],[1,1,0,1,1],[0,0,0,0,0]], start = [0,4]"
INPUTS = (
    f"{MAZE}, destination = [4,4]\n",
    f"{MAZE}, destination = [3,2]\n",
    "maze = [[0,0,0,0,0],[1,1,0,0,1],[0,0,0,0,0],[0,1,0,0,1],[0,1,0,0,0]], start = [4,3], "
    "destination = [0,1]\n",
)


class Maze(LeetCodeProblem):
    id = "leetcode-490"
    title = "LeetCode 490, the maze"
    rules = "slide"
    function, parameters = "hasPath", ("maze", "start", "destination")
    sides = range(1, 101)
    examples: ClassVar[Sequence[tuple[Any, Answer]]] = tuple(
        zip(INPUTS, ("true", "false", "false"), strict=True)
    )

    def breaches(self, puzzle: Puzzle) -> Iterator[str]:
        yield from super().breaches(puzzle)
        if puzzle.robots[0].cells[0] == puzzle.goals[0].cell:
            yield Message("the problem allows no start on the goal")

    def answer(self, cost: int) -> Answer:
        return "true" if cost >= 0 else "false"
