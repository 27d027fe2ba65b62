"""Drafts for `generate slide`: ice puzzles."""

from collections.abc import Iterable, Sequence
from random import Random

from carom.games.slide import looks
from carom.games.slide.census import census_obstacle
from carom.games.slide.hard_starts import hardest_boards
from carom.games.slide.kernel_board import kernel_board
from carom.games.slide.kernels import KNOWN, KNOWN_TO_ONE_ROBOT
from carom.games.slide.rules import Slide, most_positions
from carom.model.board import Board
from carom.model.errors import PuzzleError
from carom.model.geometry import VECTORS, Cell, add
from carom.model.messages import Message
from carom.model.puzzle import Goal, Puzzle
from carom.rules.base import Rules
from carom.rules.drafts import DENSITY, Drafts
from carom.search.budget import Budget
from carom.search.kernels import slider

POLISHING_STEPS = 1000


class SlideDrafts(Drafts):
    entered_tiles = ("floor", "teleporters", "one_way")

    def usual_moves(self) -> tuple[int, int]:
        short = min(self.rows, self.cols)
        return short, 2 * short

    def first(self, rng: Random, density: float = DENSITY) -> Puzzle:
        puzzle = super().first(rng, density)
        if not self.settings.get("anywhere"):
            return puzzle
        if self.robots == 1:
            hint = Message("use {choices}", choices="--robots")
            raise PuzzleError(Message("a shape needs two robots or more", hint=hint))
        shape = [puzzle.goals[0].cell]
        while len(shape) < self.robots:
            cell = add(rng.choice(shape), rng.choice(VECTORS))
            if cell not in shape and puzzle.board.inside(cell):
                shape.append(cell)
        return puzzle.replace(goals=list(map(Goal, shape, puzzle.names)))

    def most_positions(self) -> int | None:
        if self.settings.get("by_distance"):
            return None
        return most_positions(self.rows * self.cols, self.robots, self.settings)

    def hard_starts(self, aim: int | None, rng: Random, budget: Budget) -> Iterable[Puzzle]:
        # A census of four robots takes longer than annealing to the same depth.
        if aim is not None or self.robots > 3 or census_obstacle(Slide(self.first(Random(0)))):
            return ()
        return hardest_boards(self, rng, budget)

    def passage(self, rows: int, cols: int) -> list[bytes]:
        """Bands of two rows, in which the robot zigzags."""
        width = (cols - 3) // 4 * 4 + 3
        upper, lower = (b"\0\1\0\0" * cols)[:width], (b"\0\0\0\1" * cols)[:width]
        divider = b"\0".rjust(width, b"\1")
        lines = []
        for band in range((rows + 1) // 3):
            lines += [line[::-1] if band % 2 else line for line in (upper, lower, divider)]
        lines = lines[:-1]
        return [line.ljust(cols, b"\1") for line in (lines + [b""] * rows)[:rows]]

    def far_cell(self, puzzle: Puzzle, otherwise: Cell, luck: float) -> Cell:
        if luck >= 0.7 or not puzzle.board.tiles <= KNOWN:
            return otherwise
        board = puzzle.board
        start = board.index(puzzle.robots[0].cells[0])
        return divmod(slider.farthest(kernel_board(board), start, Budget()), board.cols)

    def goal_cells(self, puzzle: Puzzle, board: Board, moves: int, catches: bool) -> list[Cell]:
        if self.robots > 1 or puzzle.settings or not board.tiles <= KNOWN_TO_ONE_ROBOT:
            return []
        start = board.index(puzzle.robots[0].cells[0])
        found = slider.goals(kernel_board(board), start, moves, catches, Budget())
        return [divmod(at, board.cols) for at in found]

    def polishing_steps(self, moves: int) -> int:
        """Fewer where a step takes longer: with more cells, and far more with more robots."""
        relative_cost: int = (1 + self.rows * self.cols // 1000) * 6 ** (self.robots - 1)
        steps = min(POLISHING_STEPS + 150 * moves, 8 * POLISHING_STEPS, 40 * self.rows * self.cols)
        return steps // relative_cost

    def roughness(self, rules: Rules, actions: Sequence[int]) -> float:
        return looks.roughness(rules, actions)
