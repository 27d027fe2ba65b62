"""Boards in the contest's form: from the top left to the bottom right."""

from collections.abc import Mapping
from random import Random

from carom.model.errors import PuzzleError
from carom.model.puzzle import Puzzle, Setting
from carom.rules.base import Rules
from carom.rules.drafts import DENSITY, Drafts, with_block_changed


class PivotDrafts(Drafts):
    def __init__(
        self, rules: type[Rules], rows: int, cols: int, robots: int, settings: Mapping[str, Setting]
    ) -> None:
        if cols < 2 or rows * cols < 3:
            raise PuzzleError(f"a {rows}×{cols} board is too narrow for a pivot robot")
        super().__init__(rules, rows, cols, robots, settings)

    def usual_moves(self) -> tuple[int, int]:
        short = min(self.rows, self.cols)
        return max(1, self.fewest_moves() + short // 5), self.rows + self.cols + short

    def fewest_moves(self) -> int:
        return self.rows + self.cols - 3

    def most_positions(self) -> int:
        return 2 * self.rows * self.cols

    def first(self, rng: Random, density: float = DENSITY) -> Puzzle:
        goal = (self.rows - 1, self.cols - 1)
        return self.puzzle_of(self.random_blocks(rng, density), [((0, 0), (0, 1))], (goal,))

    def change(self, puzzle: Puzzle, rng: Random) -> Puzzle:
        return puzzle.replace(board=with_block_changed(puzzle.board, rng))
