"""BOJ 14442: the maze of 2206, in which up to K walls may be broken."""

from collections.abc import Iterator

from carom.contests.base import Problem
from carom.contests.drafts import CountDrafts
from carom.contests.mistakes import Mistake
from carom.contests.reader import Reader
from carom.model.puzzle import Puzzle

MAZE = "\n0100\n1110\n1000\n0000\n0111\n0000\n"


class BreakDrafts(CountDrafts):
    option, counts = "breaks", range(1, 11)


class BreakingWalls2(Problem):
    id = "boj-14442"
    title = "BOJ 14442, breaking walls 2"
    names = ("벽 부수고 이동하기 2", "break wall 2", "breaking wall 2")
    rules, drafts = "walk", BreakDrafts
    sides, seconds, megabytes = range(1, 1001), 2, 512
    examples = ((f"6 4 1{MAZE}", 15), (f"6 4 2{MAZE}", 9), ("4 4 3\n0111\n1111\n1111\n1110\n", -1))
    corner_cases = ("1 1 1\n0\n", "1 12 10\n011111111110\n", "1 13 10\n0111111111110\n")

    def read(self, text: Reader) -> Puzzle:
        rows, cols, breaks = text.numbers("N", "M", "K")
        return self.with_options(self.read_rows(text, rows, cols), breaks=breaks)

    def write(self, puzzle: Puzzle) -> str:
        return str(super().write(puzzle)).replace("\n", f" {puzzle.settings.get('breaks', 0)}\n", 1)

    def breaches(self, puzzle: Puzzle) -> Iterator[str]:
        yield from super().breaches(puzzle)
        yield from self.breaches_of("K", puzzle.settings.get("breaks", 0), BreakDrafts.counts)

    def answer(self, cost: int) -> int:
        """The cells on the route, with both ends."""
        return cost + 1 if cost >= 0 else -1

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        yield Mistake(
            "shared_visited",
            "One `visited` table serves whatever the walls that were broken. A later arrival that "
            "has broken fewer may still get further.",
            self.in_each_order(marks=lambda node: node.cells),
        )
