"""When a spreading fire reaches each cell. That does not depend on what the walker does."""

from array import array
from collections.abc import Iterable

from carom.games.walk.tiles import FIRE
from carom.model.board import Board
from carom.model.geometry import Cell
from carom.model.mark import Mark
from carom.model.moves import Change

NEVER = 2**32 - 1


class Fire:
    """`minutes` has the first minute in which each cell burns, by the cell's index."""

    def __init__(self, board: Board, spared: Iterable[Cell]) -> None:
        self.cols = cols = board.cols
        self.minutes = minutes = array("I", [NEVER]) * len(board.cells)
        self._fronts: list[list[int]] = []  # the cells that catch fire in each minute
        self._changes: dict[int, tuple[Change, ...]] = {}

        front = [board.index(mark.cells[0]) for mark in board.marks_of(FIRE.name)]
        is_closed = bytearray(board.cells)
        for index in [*front, *map(board.index, spared)]:
            is_closed[index] = True
        while front:
            following = []
            for index in front:
                minutes[index] = len(self._fronts)
                left = index - 1 if index % cols else index
                right = index + 1 if (index + 1) % cols else index
                for beside in (index - cols, index + cols, left, right):
                    if 0 <= beside < len(is_closed) and not is_closed[beside]:
                        is_closed[beside] = True
                        following.append(beside)
            self._fronts.append(front)
            front = following
        self.last_minute = len(self._fronts) - 1

    def burns(self, cell: Cell, minute: int) -> bool:
        return self.minutes[cell[0] * self.cols + cell[1]] <= minute

    def cells_at(self, minute: int) -> list[Cell]:
        return [divmod(index, self.cols) for front in self._fronts[: minute + 1] for index in front]

    def changes_in(self, minute: int) -> tuple[Change, ...]:
        if minute not in self._changes:
            cells = (divmod(index, self.cols) for index in sorted(self._fronts[minute]))
            self._changes[minute] = tuple(Change(None, Mark(FIRE.name, (c,))) for c in cells)
        return self._changes[minute]
