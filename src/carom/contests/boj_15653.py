"""BOJ 15653: tilt a box until the red marble falls into the hole, and the blue one does not."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import ClassVar, Literal

from carom.contests.base import Problem
from carom.contests.mistakes import Mistake, Model
from carom.contests.search import TOWARD, Edge, Node, Seen, Space
from carom.model.errors import PuzzleError
from carom.model.geometry import Cell, add
from carom.model.messages import Message
from carom.model.puzzle import Puzzle, Setting
from carom.rules.base import Rules
from carom.rules.drafts import DENSITY, Drafts

BOXES = (  # the examples of 13460
    "5 5\n#####\n#..B#\n#.#.#\n#RO.#\n#####\n",
    "7 7\n#######\n#...RB#\n#.#####\n#.....#\n#####.#\n#O....#\n#######\n",
    "7 7\n#######\n#..R#B#\n#.#####\n#.....#\n#####.#\n#O....#\n#######\n",
    "10 10\n##########\n#R#...##B#\n#...#.##.#\n#####.##.#\n#......#.#\n#.######.#\n"
    "#.#....#.#\n#.#.#.#..#\n#...#.O#.#\n##########\n",
    "3 7\n#######\n#R.O.B#\n#######\n",
    "10 10\n##########\n#R#...##B#\n#...#.##.#\n#####.##.#\n#......#.#\n#.######.#\n"
    "#.#....#.#\n#.#.##...#\n#O..#....#\n##########\n",
    "3 10\n##########\n#.O....RB#\n##########\n",
)
Slip = Literal["front", "red", "blue", "neither", "goes on", "stays", "both stay", "both fall"]


class BoxDrafts(Drafts):
    """Two marbles and the hole, inside a rim of blocks."""

    usual_robots = 2

    def __init__(
        self, rules: type[Rules], rows: int, cols: int, robots: int, settings: Mapping[str, Setting]
    ) -> None:
        super().__init__(rules, rows, cols, robots, settings)
        self.inside = [(row, col) for row in range(1, rows - 1) for col in range(1, cols - 1)]
        if len(self.inside) <= robots:
            raise PuzzleError(
                Message(
                    "a {rows}×{cols} board has no room for the robots and a goal",
                    rows=rows,
                    cols=cols,
                )
            )

    def usual_moves(self) -> tuple[int, int]:
        return 1, min(self.rows, self.cols) + 2

    def first(self, rng: Random, density: float = DENSITY) -> Puzzle:
        blocks, cells = self.random_blocks(rng, density), bytearray([1]) * self.rows * self.cols
        for row, col in self.inside:
            cells[row * self.cols + col] = blocks[row * self.cols + col]
        *marbles, hole = zip(rng.sample(self.inside, self.robots + 1))
        return self.puzzle_of(cells, [*marbles], hole)

    def change(self, puzzle: Puzzle, rng: Random) -> Puzzle:
        other = super().change(puzzle, rng)
        return other if _has_rim(self.rules(other).puzzle) else puzzle


class MarbleEscape4(Problem):
    id = "boj-15653"
    title = "BOJ 15653, marble escape 4"
    names: ClassVar[Sequence[str]] = ("구슬 탈출 4", "marble escape 4")
    rules, drafts = "tilt", BoxDrafts
    letters = {".": "ice", "#": "blocks", "R": "robot", "B": "helper", "O": "goal"}
    sides, seconds, megabytes = range(3, 11), 2, 512
    examples = tuple(zip(BOXES, (1, 5, 5, -1, 1, 7, -1), strict=True))
    corner_cases = (  # 14 tilts, which tell the three problems apart
        "8 8\n########\n#......#\n#....#.#\n#.#...##\n#.....B#\n#O.#.R.#\n#...#..#\n########\n",
    )
    clues: ClassVar[Sequence[str]] = (r"""["']R["']""", r"""["']B["']""", r"""["'][O#]["']""")

    def breaches(self, puzzle: Puzzle) -> Iterator[str]:
        yield from super().breaches(puzzle)
        if not _has_rim(puzzle):
            yield Message("the problem allows only boards with a rim of #")

    def mistakes(self) -> Iterator[Mistake]:
        def slipping(*slips: Slip) -> list[Model]:
            return [self.model(moves=partial(_tilts, slip)) for slip in slips]

        yield from super().mistakes()
        yield Mistake(
            "wrong_marble_steps_back",
            "When both marbles end on one cell, the wrong one steps back. It must be the one "
            "that rolled further.",
            slipping("front", "red", "blue"),
        )
        yield Mistake(
            "marbles_overlap",
            "Both marbles can end on one cell, but the one behind must stop beside the other.",
            slipping("neither"),
        )
        yield Mistake(
            "goes_on_after_blue_falls",
            "The search goes on after the blue marble has fallen, but that tilt loses.",
            slipping("goes on", "stays", "both stay"),
        )
        yield Mistake(
            "both_fall_wins",
            "It wins as soon as the red marble falls, even if the blue one falls on that tilt.",
            slipping("both fall"),
        )
        yield Mistake(
            "marks_red_alone",
            "`visited` holds only the red marble's cell, but the blue one's matters too.",
            self.in_each_order(marks=lambda node: node.state[:1]),
        )


def _has_rim(puzzle: Puzzle) -> bool:
    cells, cols = puzzle.board.cells, puzzle.board.cols
    return all(cells[:cols] + cells[-cols:] + cells[::cols] + cells[cols - 1 :: cols])


def _rolled(space: Space, cell: Cell, vector: Cell) -> tuple[Cell, int]:
    """Where a marble would end if it were alone, and how far it rolls."""
    distance = 0
    while space.board.is_free(add(cell, vector)) and not (distance and cell == space.goal):
        cell, distance = add(cell, vector), distance + 1
    return cell, distance


def _tilts(slip: Slip, node: Node, edges: list[Edge], is_seen: Seen) -> Iterator[Edge]:
    """As most programs tilt: each marble rolls alone, and on a shared cell one steps back."""
    space, hole = node.space, node.space.goal
    for action, (vector, toward) in enumerate(TOWARD.items()):
        (red, reds), (blue, blues) = (_rolled(space, cell, vector) for cell in node.state)
        if slip in ("stays", "both stay"):  # in the hole, once they have fallen
            red, reds = (hole, 0) if node.state[0] == hole else (red, reds)
            blue, blues = (hole, 0) if node.state[1] == hole else (blue, blues)
        blue_falls = blue == hole and (blues > 0 or slip == "both stay")
        if red == hole and (not blue_falls or slip == "both fall"):
            yield Edge(space[None, blue], action, toward)
        elif slip == "both stay" or (
            red != hole and (not blue_falls or slip in ("goes on", "stays"))
        ):
            if red == blue and slip != "neither":
                back = -vector[0], -vector[1]
                is_red = {"front": reds < blues, "red": True, "blue": False}.get(slip, reds > blues)
                red, blue = (add(red, back), blue) if is_red else (red, add(blue, back))
            if space.board.is_free(red) and space.board.is_free(blue):
                yield Edge(space[red, blue], action, toward)
