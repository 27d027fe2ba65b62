"""Programmers 159993: out of a maze, by way of a lever."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from random import Random

from carom.contests.base import Problem
from carom.contests.mistakes import Mistake
from carom.contests.search import Edge, Node, Search, leaving_out, space_of
from carom.model.board import Board
from carom.model.errors import PuzzleError
from carom.model.geometry import Cell
from carom.model.mark import Mark
from carom.model.messages import Message
from carom.model.puzzle import Puzzle
from carom.rules.drafts import DENSITY, Drafts, any_cell


class LeverDrafts(Drafts):
    """Each piece has a cell of its own, the lever too."""

    def first(self, rng: Random, density: float = DENSITY) -> Puzzle:
        while True:
            puzzle = super().first(rng, density)
            puzzle = _with_lever(puzzle, any_cell(puzzle.board, rng))
            if _is_apart(puzzle):
                return puzzle

    def change(self, puzzle: Puzzle, rng: Random) -> Puzzle:
        moves_lever, cell = rng.random() < 0.08, any_cell(puzzle.board, rng)
        other = _with_lever(puzzle, cell) if moves_lever else super().change(puzzle, rng)
        if not _is_apart(other):
            raise PuzzleError(Message("two pieces share a cell"))
        return other

    def across(self, cells: bytearray) -> Puzzle:
        return _with_lever(super().across(cells), (0, self.cols - 1))


class MazeEscape(Problem):
    id = "programmers-159993"
    title = "Programmers 159993, maze with a lever"
    names = ("미로 탈출", "maze escape", "escape maze")
    rules, drafts = "walk", LeverDrafts
    takes = list[str]
    letters = {"O": "ice", "X": "blocks", "S": "robot", "L": "levers", "E": "goal"}
    sides = range(5, 101)
    has_several_goals = False
    examples = (
        (["SOOOL", "XXXXO", "OOOOO", "OXXXX", "OOOOE"], 16),
        (["LOOXS", "OOOOX", "OOOOO", "OOOOO", "EOOOO"], -1),
    )
    clues = (r"""["']L["']""", r"""["']E["']""", r"""["']S["']""")

    def mistakes(self) -> Iterator[Mistake]:
        def enters_start(node: Node, edge: Edge) -> bool:
            return edge.node.cells == node.space.start.cells

        def crosses_exit(node: Node, edge: Edge) -> bool:
            return edge.node.cells[0] == node.space.goal and not edge.node.won

        yield from super().mistakes()
        yield Mistake(
            "shared_visited",
            "One `visited` table serves both legs, but the way from the lever may cross cells "
            "that the way to it has visited.",
            self.in_each_order(marks=lambda node: node.cells)
            + [
                partial(_sharing_marks, Search(order=order, wins_early=is_early))
                for order, is_early in product(self.orders, (False, True))
            ],
        )
        yield Mistake(
            "start_is_wall",
            "The cell marked S acts as a wall, but the way from the lever may cross it.",
            [self.model(moves=leaving_out(enters_start))],
        )
        yield Mistake(
            "exit_is_wall",
            "The cell marked E acts as a wall on the way to the lever, but it may be crossed.",
            [self.model(moves=leaving_out(crosses_exit))],
        )
        yield Mistake(
            "start_and_exit_are_walls",
            "Only O counts as open on the way, but S and E may be crossed too.",
            [
                self.model(
                    moves=leaving_out(lambda *move: enters_start(*move) or crosses_exit(*move))
                )
            ],
        )
        yield Mistake(
            "adds_missing_leg",
            "The two legs are added even if one of them is -1. The answer is then -1.",
            [partial(_added, first, more) for first, more in product((False, True), repeat=2)],
        )
        yield Mistake(
            "no_lever",
            "It leaves by E at once, but the lever must be pulled first.",
            [self.model(won=lambda node: node.cells[0] == node.space.goal)],
        )


def _with_lever(puzzle: Puzzle, cell: Cell) -> Puzzle:
    board = puzzle.board
    cells = bytearray(board.cells)
    cells[board.index(cell)] = 0
    marks = (Mark("levers", (cell,)),)
    return puzzle.replace(board=Board(board.rows, board.cols, bytes(cells), marks))


def _is_apart(puzzle: Puzzle) -> bool:
    return len({puzzle.robots[0].cells[0], puzzle.goals[0].cell, *puzzle.board.mark_at}) == 3


def _legs(search: Search, puzzle: Puzzle, seen: set[Hashable] | None) -> tuple[int, int]:
    space, by_cell = space_of(puzzle), replace(search, marks=lambda node: node.cells)
    lever = space[space.start.state._replace(cell=puzzle.board.marks[0].cells[0], pulled=True)]
    first = replace(by_cell, won=lambda node: node is lever).cost(space.start, seen)
    return first, by_cell.cost(lever, seen)


def _sharing_marks(search: Search, puzzle: Puzzle) -> int:
    legs = _legs(search, puzzle, set())
    return -1 if -1 in legs else sum(legs)


def _added(checks_first: bool, checks_more: bool, puzzle: Puzzle) -> int:
    """`checks_more` is a test of the other leg alone, or with `checks_first`, of both at once."""
    first, second = _legs(Search(), puzzle, None)
    if checks_first and checks_more:
        return -1 if (first, second) == (-1, -1) else first + second
    is_caught = (checks_first and first < 0) or (checks_more and second < 0)
    return -1 if is_caught else first + second
