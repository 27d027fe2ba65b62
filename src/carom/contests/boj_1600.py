"""BOJ 1600: a monkey that may jump like a knight, up to K times."""

from collections.abc import Iterator

from carom.contests.base import Problem
from carom.contests.drafts import CountDrafts
from carom.contests.mistakes import Mistake
from carom.contests.reader import Reader
from carom.model.puzzle import Puzzle


class MonkeyDrafts(CountDrafts):
    option, counts = "knight_jumps", range(31)


class Monkey(Problem):
    id = "boj-1600"
    title = "BOJ 1600, the monkey that would be a horse"
    names = ("말이 되고픈 원숭이", "말이 되고 싶은 원숭이")
    rules, drafts = "walk", MonkeyDrafts
    sides, seconds, megabytes = range(1, 201), 2, 256
    is_width_first = is_spaced = True
    examples = (
        ("1\n4 4\n0 0 0 0\n1 0 0 0\n0 0 1 0\n0 1 0 0\n", 4),
        ("2\n5 2\n0 0 1 1 0\n0 0 1 1 0\n", -1),
    )
    corner_cases = ("0\n1 1\n0\n", "30\n200 2\n" + ("0 " * 199 + "0\n") * 2)

    def read(self, text: Reader) -> Puzzle:
        [jumps] = text.numbers("K")
        return self.with_options(super().read(text), knight_jumps=jumps)

    def write(self, puzzle: Puzzle) -> str:
        return f"{puzzle.settings.get('knight_jumps', 0)}\n{super().write(puzzle)}"

    def breaches(self, puzzle: Puzzle) -> Iterator[str]:
        yield from super().breaches(puzzle)
        yield from self.breaches_of(
            "K", puzzle.settings.get("knight_jumps", 0), MonkeyDrafts.counts
        )

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        yield Mistake(
            "shared_visited",
            "One `visited` table serves whatever the jumps that are left. A later arrival that has "
            "more of them may still get further.",
            self.in_each_order(marks=lambda node: node.cells),
        )
