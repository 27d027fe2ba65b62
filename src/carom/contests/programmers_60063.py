"""Programmers 60063: a robot of two cells steps and turns."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from carom.contests.base import Problem
from carom.contests.mistakes import Mistake, Model
from carom.contests.search import STEP, Edge, Node, Seen, leaving_out
from carom.model.geometry import Cell
from carom.model.puzzle import Puzzle

SIDEWAYS = {"horizontal": ("up", "down"), "vertical": ("left", "right")}
ENDS = {"horizontal": ("left", "right"), "vertical": ("top", "bottom")}
Kind = Callable[[Node, Edge], bool]


class MovingBlock(Problem):
    id = "programmers-60063"
    title = "Programmers 60063, pivot"
    names = ("블록 이동하기", "블럭 이동하기", "moving block", "move block")
    tag = rules = "pivot"
    takes = list[list[int]]
    sides = range(5, 101)
    is_square = has_route = True
    examples = (
        ([[0, 0, 0, 1, 1], [0, 0, 0, 1, 0], [0, 1, 0, 1, 1], [1, 1, 0, 0, 1], [0, 0, 0, 0, 0]], 7),
    )
    clues = (r"""(?s)\A(?!.*\bmaps\b).*(?:\]\s*\[|\[\w+, ?\w+\]|\benumerate\()""",)

    def mistakes(self) -> Iterator[Mistake]:
        def without(*kinds: Kind) -> list[Model]:
            return [self.model(moves=leaving_out(kind)) for kind in kinds]

        def goes_back(node: Node, edge: Edge) -> bool:
            return edge.toward in ("up", "left")

        yield from super().mistakes()
        yield Mistake(
            "no_sidestep",
            "The robot steps only along its length, but it may step sideways too.",
            without(lambda node, edge: edge.about == STEP and edge.toward in SIDEWAYS[node.lie]),
        )
        yield Mistake(
            "no_diagonal_check",
            "A turn does not check the diagonal cell that the robot sweeps across.",
            [self.model(moves=partial(_unchecked, lambda node, edge: True))],
        )
        yield Mistake(
            "one_pivot_only",
            "The robot turns about only one of its cells, but either may be the pivot.",
            without(lambda node, edge: edge.about == 0, lambda node, edge: edge.about == 1),
        )
        yield Mistake(
            "right_down_only",
            "The robot steps and turns only right and down, but a route may lead up or left.",
            without(goes_back),
        )
        yield Mistake(
            "no_up_left_step",
            "The robot turns every way, but never steps up or left.",
            without(lambda node, edge: goes_back(node, edge) and edge.about == STEP),
        )
        yield Mistake(
            "transposed",
            "Row and column are swapped where the board is read: it is board[row][col].",
            [self._with_axes_swapped],
        )
        yield Mistake(
            "goal_horizontal_only",
            "Only a horizontal robot counts as arrived, but it may arrive upright too.",
            [self.model(won=lambda node: node.won and node.lie == "horizontal")],
        )
        yield from self._of_single_turns()
        yield from self._of_marking()

    def _of_single_turns(self) -> Iterator[Mistake]:
        for lie, side, end in product(SIDEWAYS, (0, 1), (0, 1)):
            details = {"lie": lie, "toward": SIDEWAYS[lie][side], "end": ENDS[lie][end]}
            name = f"{lie[0].upper()}-{details['toward']}-{'ab'[end]}"
            is_it = partial(_is_turn, lie, details["toward"], end)
            yield Mistake(
                f"missing_turn:{name}",
                "One turn is missing: the {lie} robot swinging {toward} about its {end} cell.",
                [self.model(moves=leaving_out(is_it))],
                details=details,
            )
            yield Mistake(
                f"unchecked_turn:{name}",
                "One turn does not check its diagonal cell: the {lie} robot swinging {toward} "
                "about its {end} cell.",
                [self.model(moves=partial(_unchecked, is_it))],
                details=details,
            )

    def _of_marking(self) -> Iterator[Mistake]:
        yield Mistake(
            "visited_per_cell",
            "Cells are marked as visited, but the state is the pair of cells that the robot "
            "covers.",
            self.in_each_order(marks=lambda node: node.cells),
        )
        yield Mistake(
            "visited_no_orientation",
            "`visited` ignores whether the robot lies horizontally or vertically.",
            self.in_each_order(marks=lambda node: node.cells[:1])
            + self.in_each_order(marks=lambda node: node.cells[1:]),
        )
        yield Mistake(
            "visited_per_cell_and_axis",
            "Each of the robot's cells is marked by itself, in a table for each axis. Two poses "
            "can then hide the one between them. Mark the pose as a whole.",
            self.in_each_order(marks=lambda node: [(cell, node.lie) for cell in node.cells]),
        )
        yield Mistake(
            "turn_gated_by_sidestep",
            "A turn is tried only if the step to that side leads to a new pose. The turn may be "
            "new even when the step is not.",
            self.in_each_order(moves=_turns_after_new_steps),
        )

    def _with_axes_swapped(self, puzzle: Puzzle) -> int | None:
        if not puzzle.board.is_free((1, 0)):
            return None
        return self.optimum(self.parse(list(map("".join, zip(*self.rows_of(puzzle), strict=True)))))


def _is_turn(lie: str, toward: str, end: int, node: Node, edge: Edge) -> bool:
    return (node.lie, edge.toward, edge.about) == (lie, toward, end)


def _beside(end: int, node: Node) -> list[Cell]:
    (row, col), is_flat = node.cells[end], node.lie == "horizontal"
    return [(row + side, col) if is_flat else (row, col + side) for side in (-1, 1)]


def _unchecked(kind: Kind, node: Node, edges: list[Edge], is_seen: Seen) -> list[Edge]:
    """A turn about one end sweeps a cell beside the other."""
    for end in (0, 1):
        careless = node.clearing(_beside(1 - end, node))
        edges = edges + [edge for edge in careless if edge.about == end and kind(node, edge)]
    return edges


def _turns_after_new_steps(node: Node, edges: list[Edge], is_seen: Seen) -> list[Edge]:
    fresh = {edge.toward for edge in edges if edge.about == STEP and not is_seen(edge.node)}
    return [edge for edge in edges if edge.toward in fresh]
