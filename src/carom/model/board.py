"""The board: everything that never moves."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from carom.model.errors import PuzzleError, quote
from carom.model.geometry import DIRECTIONS, DOWN, LEFT, RIGHT, UP, Cell, as_cell, show
from carom.model.limits import check_size

# One byte describes a cell. The kernels read these bytes as they are.
BLOCK, FLOOR, HOLE, WALL_RIGHT, WALL_DOWN = 1, 2, 4, 8, 16
GROUND = BLOCK | FLOOR | HOLE
GROUND_NAMES = {BLOCK: "a block", FLOOR: "floor", HOLE: "a hole"}
_VALID_BYTES = bytes(
    ground | right | down
    for ground in (0, BLOCK, FLOOR, HOLE)
    for right in (0, WALL_RIGHT)
    for down in (0, WALL_DOWN)
)

Wall = tuple[int, int, str]


class Barrier(NamedTuple):
    """A diagonal that turns every robot but the one named `color`."""

    cell: Cell
    slant: str
    color: str


@dataclass(frozen=True)
class Board:
    """A grid of cells, one byte each, row after row. `Board.of` builds one from lists."""

    rows: int
    cols: int
    cells: bytes = field(repr=False)
    barriers: tuple[Barrier, ...] = ()

    def __post_init__(self) -> None:
        # The kernels trust all of this, and read no byte outside it.
        check_size(self.rows, self.cols)
        if type(self.cells) is not bytes or len(self.cells) != self.rows * self.cols:
            raise PuzzleError(f"a {self.rows}×{self.cols} board needs one byte for each cell")
        if not self.only_blocks_and_ice and self.cells.translate(None, _VALID_BYTES):
            raise PuzzleError("a byte of the board describes no cell")
        for cell, slant, _ in self.barriers:
            self.check_inside(cell, "a barrier", "barriers")
            if slant not in ("/", "\\"):
                cause = f"the barrier at {show(cell)} slants {quote(slant)}; use / or \\"
                raise PuzzleError(cause, field="barriers")
            if ground := self.ground(cell):
                cause = f"{show(cell)} is both {GROUND_NAMES[ground]} and a barrier"
                raise PuzzleError(cause, field="barriers")
        if len(self.barrier_at) < len(self.barriers):
            twice = next(b.cell for b in self.barriers if self.barrier_at[b.cell] is not b)
            raise PuzzleError(f"two barriers share {show(twice)}", field="barriers")

    @classmethod
    def of(
        cls,
        rows: int,
        cols: int,
        *,
        blocks: Iterable[Cell] = (),
        floor: Iterable[Cell] = (),
        holes: Iterable[Cell] = (),
        walls: Iterable[Wall] = (),
        barriers: Iterable[Barrier] = (),
    ) -> "Board":
        """A board from lists of cells. A wall is (row, col, side), from either of its sides."""
        check_size(rows, cols)
        cells = bytearray(rows * cols)
        for key, flag, listed in (
            ("blocks", BLOCK, blocks),
            ("floor", FLOOR, floor),
            ("holes", HOLE, holes),
        ):
            name = GROUND_NAMES[flag]
            for value in listed:
                row, col = cell = as_cell(value, name, key)
                _check_inside(rows, cols, cell, name, key)
                if other := cells[row * cols + col] & ~flag:
                    cause = f"{show(cell)} is both {GROUND_NAMES[other]} and {name}"
                    raise PuzzleError(cause, field=key)
                cells[row * cols + col] = flag
        for wall in walls:
            _add_wall(cells, rows, cols, wall)
        return cls(rows, cols, bytes(cells), tuple(sorted(set(barriers))))

    @cached_property
    def only_blocks_and_ice(self) -> bool:
        return not self.barriers and not self.cells.translate(None, bytes([0, BLOCK]))

    @cached_property
    def barrier_at(self) -> dict[Cell, Barrier]:
        return {barrier.cell: barrier for barrier in self.barriers}

    @property
    def blocks(self) -> tuple[Cell, ...]:
        return tuple(self._cells_with(BLOCK))

    @property
    def floor(self) -> tuple[Cell, ...]:
        return tuple(self._cells_with(FLOOR))

    @property
    def holes(self) -> tuple[Cell, ...]:
        return tuple(self._cells_with(HOLE))

    @property
    def walls(self) -> tuple[Wall, ...]:
        """Each inner wall once, as the right or down side of a cell."""
        right = [(row, col, "right") for row, col in self._cells_with(WALL_RIGHT)]
        down = [(row, col, "down") for row, col in self._cells_with(WALL_DOWN)]
        return tuple(sorted(right + down))

    def flipped(self, cell: Cell, flag: int) -> "Board":
        """A copy in which that cell has gained or lost a flag, such as BLOCK."""
        at = self.index(cell)
        cells = self.cells[:at] + bytes([self.cells[at] ^ flag]) + self.cells[at + 1 :]
        return Board(self.rows, self.cols, cells, self.barriers)

    def index(self, cell: Cell) -> int:
        return cell[0] * self.cols + cell[1]

    def inside(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def check_inside(self, cell: Cell, what: str, key: str) -> None:
        _check_inside(self.rows, self.cols, cell, what, key)

    def ground(self, cell: Cell) -> int:
        """BLOCK, FLOOR, HOLE, or 0 for ice."""
        return self.cells[cell[0] * self.cols + cell[1]] & GROUND

    def walled(self, cell: Cell, direction: int) -> bool:
        """Whether a wall or the edge closes that side of the cell."""
        row, col = cell
        index = row * self.cols + col
        if direction == UP:
            return row == 0 or self.cells[index - self.cols] & WALL_DOWN != 0
        if direction == DOWN:
            return row == self.rows - 1 or self.cells[index] & WALL_DOWN != 0
        if direction == LEFT:
            return col == 0 or self.cells[index - 1] & WALL_RIGHT != 0
        return col == self.cols - 1 or self.cells[index] & WALL_RIGHT != 0

    def _cells_with(self, flag: int) -> Iterator[Cell]:
        flags = self.cells.translate(bytes(byte & flag for byte in range(256)))
        index = -1
        while (index := flags.find(flag, index + 1)) >= 0:
            yield divmod(index, self.cols)


def _check_inside(rows: int, cols: int, cell: Cell, what: str, key: str) -> None:
    if not (0 <= cell[0] < rows and 0 <= cell[1] < cols):
        raise PuzzleError(
            f"{what} is off the board: {show(cell)} lies outside rows 0 to {rows - 1} "
            f"and columns 0 to {cols - 1}",
            field=key,
        )


def _add_wall(cells: bytearray, rows: int, cols: int, wall: Any) -> None:
    shaped = isinstance(wall, list | tuple) and len(wall) == 3 and isinstance(wall[2], str)
    if not shaped or (name := wall[2].strip().lower()) not in DIRECTIONS:
        cause = f'a wall must be [row, col, "right"] or [row, col, "down"], not {quote(wall)}'
        raise PuzzleError(cause, field="walls")
    row, col = as_cell(wall[:2], "a wall", "walls")
    _check_inside(rows, cols, (row, col), "a wall", "walls")
    side = DIRECTIONS.index(name)
    row, col = row - (side == UP), col - (side == LEFT)
    # The edge stops a robot anyway, so a wall on it is dropped.
    if side in (LEFT, RIGHT):
        if 0 <= col < cols - 1:
            cells[row * cols + col] |= WALL_RIGHT
    elif 0 <= row < rows - 1:
        cells[row * cols + col] |= WALL_DOWN
