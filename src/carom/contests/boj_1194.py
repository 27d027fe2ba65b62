"""BOJ 1194: to any exit of a maze in which the keys a to f open the doors A to F."""

from collections.abc import Iterator
from random import Random

from carom.contests.base import Problem
from carom.contests.drafts import TileDrafts
from carom.contests.mistakes import Mistake
from carom.model.board import Board
from carom.model.mark import Mark
from carom.rules.drafts import any_cell
from carom.rules.pickups import LETTERS


class KeyDrafts(TileDrafts):
    def new_marks(self, board: Board, rng: Random) -> list[Mark]:
        letter = rng.choice(LETTERS)
        tiles = ("keys", "doors", "doors", "doors")
        return [Mark(tile, (any_cell(board, rng),), (letter,)) for tile in tiles]


class Moon(Problem):
    id = "boj-1194"
    title = "BOJ 1194, the moon is rising"
    names = ("달이 차오른다",)
    rules, drafts = "walk", KeyDrafts
    letters = {".": "ice", "#": "blocks", "0": "robot", "1": "goal"}
    letters |= {letter: f"keys:{letter}" for letter in LETTERS}
    letters |= {letter.upper(): f"doors:{letter}" for letter in LETTERS}
    sides, seconds, megabytes = range(1, 51), 2, 128
    examples = (("1 7\nf0.F..1\n", 7), ("5 5\n....1\n#1###\n.1.#0\n....A\n.1.#.\n", -1))
    corner_cases = (
        "1 6\n1..0.1\n",  # the nearer of two exits
        "1 7\n0aaAA.1\n",  # A key may be found twice, and used twice.
        "1 14\nfedcba0ABCDEF1\n",
        "1 14\n1ECAb0aBDFdcef\n",
        "1 13\n0aAbBcCdDeEF1\n",
    )
    clues = (r"""["']#["']""", r"""["'](?:[aA]|abcdef|ABCDEF)["']|\b(?:97|65)\b""")

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        yield Mistake(
            "shared_visited",
            "One `visited` table serves whatever the keys in hand, but a route may cross a cell "
            "again with a new key.",
            self.in_each_order(marks=lambda node: node.cells),
        )
