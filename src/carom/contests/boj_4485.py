"""BOJ 4485: the cheapest way through a cave in which every cell has a price."""

from collections.abc import Iterator, Sequence

from carom.contests.base import Answer, Problem
from carom.contests.drafts import PriceDrafts
from carom.contests.mistakes import Mistake, first_arrival, right_and_down_only
from carom.contests.reader import Reader
from carom.model.puzzle import Puzzle


class CaveDrafts(PriceDrafts):
    digits = "0123456789"


class Cave(Problem):
    id = "boj-4485"
    title = "BOJ 4485, the cheapest way through a cave"
    names = ("녹색 옷 입은", "젤다", "zelda")
    rules, drafts = "walk", CaveDrafts
    letters = {digit: f"prices:{digit}" for digit in CaveDrafts.digits}
    sides, seconds, megabytes = range(2, 126), 1, 256
    is_square = is_spaced = has_route = has_cases = True
    examples = (
        ("3\n5 5 4\n3 9 1\n3 2 7\n0\n", 20),
        ("5\n3 7 2 0 1\n2 8 0 9 1\n1 2 1 8 1\n9 8 9 2 0\n3 6 5 1 5\n0\n", 19),
    )
    clues = (r"Problem",)

    def read_cases(self, text: Reader) -> Iterator[Puzzle]:
        """The cases end with a 0. A single case is often pasted without it."""
        while text.lines and not text.skips("0"):
            yield self.read(text)

    def write_cases(self, cases: Sequence[str]) -> str:
        return "".join([*cases, "0\n"])

    def answer_for(self, puzzle: Puzzle, cost: int) -> Answer:
        """The first cell is paid for too."""
        return cost + int(puzzle.board.mark_at[0, 0].words[0])

    def printed(self, answer: Answer, number: int) -> Answer:
        return f"Problem {number}: {answer}"

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        yield first_arrival(self)
        yield right_and_down_only(self)
        yield Mistake("first_cell_free", "The first cell's price is left out.", [self.optimum])
