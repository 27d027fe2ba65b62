"""BOJ 2206: a maze from corner to corner, in which one wall may be broken."""

from collections.abc import Iterator
from functools import partial

from carom.contests.base import Problem
from carom.contests.mistakes import Mistake
from carom.contests.search import leaving_out
from carom.model.puzzle import Puzzle
from carom.rules.drafts import CornerDrafts


class BreakingWalls(Problem):
    id = "boj-2206"
    title = "BOJ 2206, breaking a wall"
    names = ("벽 부수고 이동하기", "break wall", "breaking wall")
    rules, settings, drafts = "walk", {"breaks": 1}, CornerDrafts
    sides, seconds, megabytes = range(1, 1001), 2, 192
    examples = (
        ("6 4\n0100\n1110\n1000\n0000\n0111\n0000\n", 15),
        ("4 4\n0111\n1111\n1111\n1110\n", -1),
    )
    corner_cases = ("1 1\n0\n", "1 2\n00\n", "2 1\n0\n0\n")

    def answer(self, cost: int) -> int:
        """The cells on the route, with both ends."""
        return cost + 1 if cost >= 0 else -1

    def mistakes(self) -> Iterator[Mistake]:
        def on_one_cell(value: int, puzzle: Puzzle) -> int | str:
            return self.expected(puzzle) if len(puzzle.board.cells) > 1 else value

        yield from super().mistakes()
        yield Mistake(
            "shared_visited",
            "One `visited` table serves whether or not a wall was broken. A later arrival that "
            "has not broken one may still get further.",
            self.in_each_order(marks=lambda node: node.cells),
        )
        yield Mistake(
            "never_breaks",
            "No wall is ever broken, but one may be.",
            [self.model(moves=leaving_out(lambda node, edge: not edge.node.state.breaks))],
        )
        yield Mistake(
            "one_cell",
            "On a 1×1 board the start is the goal, and the answer is 1.",
            [partial(on_one_cell, value) for value in (-1, 0, 2)],
            boards=1,
        )
        yield Mistake(
            "search_per_block",
            "It searches afresh for each wall. One search will do, if its state says "
            "whether a wall was broken.",
        )
