"""BOJ 7562: a knight's fewest moves on an empty board."""

from collections.abc import Iterator, Sequence
from random import Random

from carom.contests.base import Problem
from carom.contests.reader import Reader
from carom.model.board import Board
from carom.model.geometry import Cell
from carom.model.limits import check_size
from carom.model.messages import Message
from carom.model.puzzle import Puzzle
from carom.rules.drafts import DENSITY, Drafts


class KnightDrafts(Drafts):
    def usual_moves(self) -> tuple[int, int]:
        return 2, self.rows

    def first(self, rng: Random, density: float = DENSITY) -> Puzzle:
        return super().first(rng, 0)

    def change(self, puzzle: Puzzle, rng: Random) -> Puzzle:
        return self.with_piece_moved(puzzle, rng)


class Knight(Problem):
    id = "boj-7562"
    title = "BOJ 7562, a knight's moves"
    names = ("나이트의 이동", "knight moves")
    rules, settings, drafts = "walk", {"knight_only": True}, KnightDrafts
    sides, seconds, megabytes = range(4, 301), 1, 256
    is_square = has_route = has_cases = True
    examples = (("1\n8\n0 0\n7 0\n", 5), ("1\n100\n0 0\n30 50\n", 28), ("1\n10\n1 1\n1 1\n", 0))
    corner_cases = ("1\n4\n0 0\n1 1\n", "1\n4\n0 0\n0 3\n")

    def read_cases(self, text: Reader) -> Iterator[Puzzle]:
        [count] = text.numbers("T")
        return (self.read(text) for _ in range(count))

    def write_cases(self, cases: Sequence[str]) -> str:
        return "".join([f"{len(cases)}\n", *cases])

    def read(self, text: Reader) -> Puzzle:
        [side] = text.numbers("l")
        check_size(side, side)
        cells: list[Cell] = []
        for _ in ("start", "goal"):
            row, col = text.numbers("row", "column")
            if max(row, col) >= side:
                raise text.error(Message("this cell is off the board"))
            cells.append((row, col))
        return self.puzzle_of(Board.of(side, side), [cells[:1]], cells[1:])

    def write(self, puzzle: Puzzle) -> str:
        (row, col), (goal_row, goal_col) = puzzle.robots[0].cells[0], puzzle.goals[0].cell
        return f"{puzzle.board.rows}\n{row} {col}\n{goal_row} {goal_col}\n"
