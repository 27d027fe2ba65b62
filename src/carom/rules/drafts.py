"""Random puzzles of one kind, called *drafts*, and the small changes that annealing tries."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import product
from math import ceil
from random import Random
from typing import Any, ClassVar

from carom.model.board import BLOCK, GROUND, Board
from carom.model.errors import PuzzleError
from carom.model.geometry import VECTORS, Cell, add, offset
from carom.model.messages import Message
from carom.model.puzzle import Goal, Puzzle, Robot, Setting
from carom.rules.base import Rules
from carom.rules.validation import check_robot_count

DENSITY = 0.17  # of blocks. Where they make no difference, changes drift toward it.


class Drafts:
    """Puzzles of one size under one rule set. By default: blocks, and pieces anywhere.

    Only `rng` may steer a draft, so that a seed always gives the same puzzles.
    """

    title: ClassVar[str] = ""  # in the app; by default the rule set's
    usual_side: ClassVar[int] = 10
    usual_robots: ClassVar[int | None] = None  # by default, the fewest that the rules allow
    usual_settings: ClassVar[Mapping[str, Setting]] = {}
    moves_pieces: ClassVar[bool] = True
    has_own_boards: ClassVar[bool] = False  # in a form that an order may not change
    entered_tiles: ClassVar[Collection[str]] = ()  # those that a route must enter, to use them

    def __init__(
        self, rules: type[Rules], rows: int, cols: int, robots: int, settings: Mapping[str, Setting]
    ) -> None:
        """Raises PuzzleError if there is no such puzzle."""
        self.rules, self.rows, self.cols, self.robots = rules, rows, cols, robots
        self.settings = settings
        self.steps_before_restart = 150 * rows * cols  # if annealing makes no progress
        check_robot_count(rules.name, robots, rules.robot_counts)
        longest = max(rules.robot_cells, rules.goal_cells)
        if rows * cols < robots * rules.robot_cells + rules.goal_cells or max(rows, cols) < longest:
            raise PuzzleError(
                Message(
                    "a {rows}×{cols} board has no room for the robots and a goal",
                    rows=rows,
                    cols=cols,
                )
            )

    def usual_moves(self) -> tuple[int, int]:
        """The optima to aim for when the order names none."""
        short = min(self.rows, self.cols)
        return max(1, short // 2), 2 * short

    def fewest_moves(self) -> int:
        return 1

    def most_positions(self) -> int | None:
        """How many positions such a puzzle can have, if that is known and each move costs 1."""
        return None

    def labels(self, puzzle: Puzzle) -> dict[str, str]:
        """Keys to write beside a finished puzzle."""
        return {}

    def hard_starts(self, aim: int | None, rng: Random, budget: Any) -> Iterable[Puzzle]:
        """Drafts to try first, if annealing would be slow to reach `aim` moves, or the most."""
        return ()

    def first(self, rng: Random, density: float = DENSITY) -> Puzzle:
        """A random puzzle to start from. It need not have a route."""
        cells = self.random_blocks(rng, density)
        sizes = [self.rules.robot_cells] * self.robots + [self.rules.goal_cells]
        while True:
            spots = rng.sample(range(len(cells)), len(sizes))
            pieces = [self._line(spot, n, rng) for spot, n in zip(spots, sizes, strict=True)]
            covered = {cell for piece in pieces for cell in piece}
            fits = all(row < self.rows and col < self.cols for row, col in covered)
            if fits and len(covered) == sum(sizes):
                return self.puzzle_of(cells, pieces[:-1], pieces[-1])

    def changed(self, puzzle: Puzzle, rng: Random) -> Puzzle:
        """A puzzle that differs a little, or the same one where the change does not fit."""
        try:
            return self.change(puzzle, rng)
        except PuzzleError:  # such as a block on a robot
            return puzzle

    def change(self, puzzle: Puzzle, rng: Random) -> Puzzle:
        """Make one small change.

        It may raise PuzzleError, or give a puzzle that the rules refuse.
        """
        if rng.random() < 0.15 or not self._has_blocks:
            return self.with_piece_moved(puzzle, rng)
        return puzzle.replace(board=with_block_changed(puzzle.board, rng))

    def with_piece_moved(self, puzzle: Puzzle, rng: Random) -> Puzzle:
        luck, cell = rng.random(), any_cell(puzzle.board, rng)
        if luck < 0.4:
            return with_robot_on(cell, puzzle, rng)
        moved = self.rules.of(puzzle).with_goal_on(self.far_cell(puzzle, cell, luck))
        return moved.puzzle if moved else puzzle

    def far_cell(self, puzzle: Puzzle, otherwise: Cell, luck: float) -> Cell:
        """Where the goal goes. A rule set that can find a distant cell cheaply may offer it."""
        return otherwise

    def goal_cells(self, puzzle: Puzzle, board: Board, moves: int, catches: bool) -> list[Cell]:
        """Where on that board the goal would take so many moves, if that is cheap to tell."""
        return []

    def polishing_steps(self, moves: int) -> int:
        """How many changes are worth trying on a puzzle that meets its order, for its looks."""
        return 0

    def roughness(self, rules: Any, actions: Sequence[int]) -> float:
        """How far a puzzle with that optimal route is from a pleasing one. A poor move adds 1."""
        return 0

    def random_blocks(self, rng: Random, density: float) -> bytearray:
        share = ceil(256 * density) if self._has_blocks else 0
        blocks = (bytes([BLOCK]) * share).ljust(256, b"\0")  # from a random byte to a cell
        return bytearray(rng.randbytes(self.rows * self.cols).translate(blocks))

    def puzzle_of(
        self, cells: bytearray, robots: list[tuple[Cell, ...]], goals: tuple[Cell, ...]
    ) -> Puzzle:
        """The pieces clear the blocks beneath them."""
        goals = goals if self.rules.needs_goal(self.settings) else ()
        for row, col in (cell for piece in (*robots, goals) for cell in piece):
            cells[row * self.cols + col] = 0
        return Puzzle(
            Board(self.rows, self.cols, bytes(cells)),
            tuple(map(Robot, self.rules.robot_names, robots)),
            [Goal(cell, self.rules.robot_names[0]) for cell in goals],
            rules=self.rules.name,
            options=self.settings,
        )

    def across(self, cells: bytearray) -> Puzzle:
        """A puzzle of those blocks, with the robots top left and the goal bottom right."""
        if self.robots > self.rows:
            raise PuzzleError(Message("the board has no room for all that is ordered"))
        length, last = self.rules.robot_cells, (self.rows - 1, self.cols - 1)
        robots = [tuple((row, col) for col in range(length)) for row in range(self.robots)]
        goals = tuple(add(last, (0, -back)) for back in reversed(range(self.rules.goal_cells)))
        return self.puzzle_of(cells, robots, goals)

    def blank(self) -> Puzzle:
        return self.across(bytearray(self.rows * self.cols))

    def winding(self, is_upright: bool = False) -> Puzzle:
        """One passage that winds over the whole board."""
        if is_upright:
            columns = self.passage(self.cols, self.rows)
            rows = [bytes(row) for row in zip(*columns, strict=True)]
        else:
            rows = self.passage(self.rows, self.cols)
        puzzle = self.across(bytearray(b"".join(rows)))
        if not puzzle.goals:
            return puzzle
        far = self.far_cell(puzzle, puzzle.goals[0].cell, 0)
        return (self.rules.of(puzzle).with_goal_on(far) or self.rules.of(puzzle)).puzzle

    def passage(self, rows: int, cols: int) -> list[bytes]:
        """The rows of that board. A long robot steps sideways through each gap."""
        wall = bytes(self.rules.robot_cells).rjust(cols, bytes([BLOCK]))[:cols]
        lines = [bytes(cols)] * rows
        for turn, row in enumerate(range(1, rows - 1, 2)):
            lines[row] = wall[::-1] if turn % 2 else wall
        return lines

    @cached_property
    def _has_blocks(self) -> bool:
        return any(tile.name == "blocks" for tile in self.rules.tiles)

    def _line(self, spot: int, length: int, rng: Random) -> tuple[Cell, ...]:
        row, col = divmod(spot, self.cols)
        upright = length > 1 and rng.random() < 0.5
        return tuple((row + i, col) if upright else (row, col + i) for i in range(length))


class CornerDrafts(Drafts):
    """In the contests' form: from the top left to the bottom right. Only the blocks change."""

    moves_pieces = False

    def usual_moves(self) -> tuple[int, int]:
        return max(1, self.fewest_moves()), 3 * (self.rows + self.cols)

    def fewest_moves(self) -> int:
        return self.rows + self.cols - 1 - self.rules.robot_cells

    def first(self, rng: Random, density: float = DENSITY) -> Puzzle:
        return self.across(self.random_blocks(rng, density))

    def change(self, puzzle: Puzzle, rng: Random) -> Puzzle:
        return puzzle.replace(board=with_block_changed(puzzle.board, rng))

    def backwards(self, inner: Board) -> Puzzle:
        """A smaller board upside down, so that its route leads up and left.

        One corridor leads to its bottom right, and another on from its top left. Walls two cells
        thick part them, so each side is longer by 4 and twice the robot's length.
        """
        width, cells = self.rules.robot_cells, bytearray([BLOCK]) * self.rows * self.cols
        top, left, right = 3, width + 2, width + 2 + inner.cols

        def clear(rows: range, cols: range) -> None:
            for row, col in product(rows, cols):
                cells[row * self.cols + col] = 0

        clear(range(self.rows), range(width))
        clear(range(self.rows - 1, self.rows), range(right))
        clear(range(top + inner.rows, self.rows), range(right - width, right))
        clear(range(top), range(left, left + width))
        clear(range(1), range(left, self.cols))
        clear(range(self.rows), range(self.cols - width, self.cols))
        turned = inner.cells[::-1]
        for row in range(inner.rows):
            at = (top + row) * self.cols + left
            cells[at : at + inner.cols] = turned[row * inner.cols : (row + 1) * inner.cols]
        return self.across(cells)


def any_cell(board: Board, rng: Random) -> Cell:
    return divmod(rng.randrange(len(board.cells)), board.cols)


def with_block_changed(board: Board, rng: Random) -> Board:
    """A block is added, removed or pushed aside."""
    cells = board.cells
    at = rng.randrange(len(cells))
    while not cells[at] & GROUND and rng.random() > DENSITY / 2:
        at = rng.randrange(len(cells))
    cell = divmod(at, board.cols)
    beside = add(cell, rng.choice(VECTORS))
    if cells[at] & GROUND and rng.random() < 0.5 and board.inside(beside):
        board = board.flipped(beside, BLOCK)
    return board.flipped(cell, BLOCK)


def with_robot_on(cell: Cell, puzzle: Puzzle, rng: Random) -> Puzzle:
    mover = rng.choice(puzzle.robots)
    shift = offset(mover.cells[0], cell)
    moved = Robot(mover.name, tuple(add(own, shift) for own in mover.cells))
    return puzzle.replace(robots=tuple(moved if r is mover else r for r in puzzle.robots))
