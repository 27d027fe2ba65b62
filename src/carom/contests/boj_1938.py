"""BOJ 1938: a log of three cells steps and turns."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from carom.contests.base import Problem
from carom.contests.mistakes import Mistake
from carom.contests.reader import Reader
from carom.contests.search import STEP, Node, ignoring
from carom.model.geometry import VECTORS, Cell, add
from carom.model.messages import Message
from carom.model.puzzle import Puzzle
from carom.rules.validation import is_line

CORNERS = list(product((-1, 1), (-1, 1)))
SQUARE = [*CORNERS, *VECTORS]
# Each cell alone, the corners, a pair of corners, and each side of the square.
UNCHECKED = [
    *([cell] for cell in SQUARE),
    CORNERS,
    SQUARE,
    *([c for c in CORNERS if c[0] * c[1] == sign] for sign in (-1, 1)),
    *([c for c in SQUARE if c[axis] == sign] for axis, sign in product((0, 1), (-1, 1))),
    [cell for cell in SQUARE if 1 in cell],
]


class MovingLog(Problem):
    id = "boj-1938"
    title = "BOJ 1938, moving a log"
    names = ("통나무 옮기기", "moving log", "move log")
    rules = "log"
    letters = {"0": "ice", "1": "blocks", "B": "robot", "E": "goal"}
    sides, seconds, megabytes = range(4, 51), 2, 128
    is_square = True
    examples = (("5\nB0011\nB0000\nB0000\n11000\nEEE00\n", 9),)
    clues = (r"""["']B["']""", r"""["']E["']""")

    def read(self, text: Reader) -> Puzzle:
        puzzle = super().read(text)
        cells = [goal.cell for goal in puzzle.goals]
        if not is_line(cells):
            raise text.error(Message("the three E must lie in a line"), cells[0][0])
        return puzzle

    def answer(self, cost: int) -> int:
        return max(0, cost)

    def mistakes(self) -> Iterator[Mistake]:
        def around(offsets: list[Cell], node: Node) -> list[Cell]:
            return [add(node.cells[1], each) for each in offsets]

        def on_middle(node: Node) -> bool:
            return node.cells[1] == node.space.rules.puzzle.goals[1].cell

        yield from super().mistakes()
        yield Mistake(
            "square_unchecked",
            "A turn checks only a part of the 3×3 square around the log's middle. All of it must "
            "be free.",
            [
                self.model(moves=ignoring(partial(around, part), lambda _, e: e.about != STEP))
                for part in UNCHECKED
            ],
        )
        yield Mistake(
            "middle_alone",
            "It arrives when the log's middle is on the middle E, even if the log lies across.",
            [self.model(won=on_middle)],
        )
        yield Mistake(
            "visited_no_orientation",
            "`visited` ignores whether the log lies horizontally or vertically.",
            self.in_each_order(marks=lambda node: node.cells[1:2]),
        )
