"""Random inputs for the problems that have more than blocks on their boards."""

from random import Random
from typing import ClassVar

from carom.model.board import Board
from carom.model.geometry import Cell
from carom.model.mark import Mark
from carom.model.puzzle import Puzzle
from carom.rules.drafts import DENSITY, CornerDrafts, Drafts, any_cell


class PriceDrafts(CornerDrafts):
    """Every cell has a price. Where another board would have a block, this has the highest."""

    digits: ClassVar[str]

    def fewest_moves(self) -> int:
        return 0

    def usual_moves(self) -> tuple[int, int]:
        return 1, (self.rows + self.cols) * int(self.digits[-1]) // 2 + 1

    def first(self, rng: Random, density: float = DENSITY) -> Puzzle:
        dear = self.random_blocks(rng, min(0.9, 0.2 + 1.5 * density))
        cheap = self.digits[: 1 + len(self.digits) // 3]
        return self.with_prices([rng.choice(self.digits[1:] if d else cheap) for d in dear])

    def change(self, puzzle: Puzzle, rng: Random) -> Puzzle:
        prices = [mark.words[0] for mark in puzzle.board.marks]
        prices[rng.randrange(len(prices))] = rng.choice(self.digits)
        return self.with_prices(prices)

    def across(self, cells: bytearray) -> Puzzle:
        return self.with_prices([self.digits[-1] if block else self.digits[0] for block in cells])

    def with_prices(self, prices: list[str]) -> Puzzle:
        marks = [Mark("prices", (divmod(at, self.cols),), (p,)) for at, p in enumerate(prices)]
        puzzle = super().across(bytearray(len(prices)))
        return puzzle.replace(board=puzzle.board.with_marks(marks))


class CountDrafts(CornerDrafts):
    """The input gives a number for one `option`. It varies, unless the order has set it."""

    option: ClassVar[str]
    counts: ClassVar[range]

    def fewest_moves(self) -> int:
        return 0

    def first(self, rng: Random, density: float = DENSITY) -> Puzzle:
        """A count that is too generous makes the blocks no obstacle, so most are small."""
        counts = self.counts if rng.random() < 0.15 else self.counts[:3]
        return self._with_count(super().first(rng, min(0.8, 1.4 * density)), rng.choice(counts))

    def across(self, cells: bytearray) -> Puzzle:
        return self._with_count(super().across(cells), 1)

    def _with_count(self, puzzle: Puzzle, count: int) -> Puzzle:
        return puzzle if self.option in self.settings else puzzle.replace(**{self.option: count})


class TileDrafts(Drafts):
    """Tiles lie about, each on a cell of its own."""

    def new_marks(self, board: Board, rng: Random) -> list[Mark]:
        """A few tiles that belong together. They may lie anywhere."""
        raise NotImplementedError

    def first(self, rng: Random, density: float = DENSITY) -> Puzzle:
        puzzle = super().first(rng, density)
        for _ in range(rng.choice((0, 1, 1, 2, 3))):
            puzzle = self._with_more(puzzle, rng)
        return puzzle

    def change(self, puzzle: Puzzle, rng: Random) -> Puzzle:
        luck, board = rng.random(), puzzle.board
        if luck < 0.1 and len(board.marks) < 8:
            return self._with_more(puzzle, rng)
        if luck < 0.2 and board.marks:
            return puzzle.replace(board=board.toggled(rng.choice(board.marks)))
        other = super().change(puzzle, rng)
        pieces = _piece_cells(other)
        is_apart = len(set(pieces) - other.board.mark_at.keys()) == len(pieces)
        return other if is_apart else puzzle

    def _with_more(self, puzzle: Puzzle, rng: Random) -> Puzzle:
        board = puzzle.board
        for mark in self.new_marks(board, rng):
            cell = mark.cells[0]
            if not (board.ground(cell) or cell in board.mark_at or cell in _piece_cells(puzzle)):
                board = board.toggled(mark)
        return puzzle.replace(board=board)


class FireDrafts(TileDrafts):
    def new_marks(self, board: Board, rng: Random) -> list[Mark]:
        return [Mark("fire", (any_cell(board, rng),))]


def _piece_cells(puzzle: Puzzle) -> list[Cell]:
    return [*puzzle.robots[0].cells, *(goal.cell for goal in puzzle.goals)]
