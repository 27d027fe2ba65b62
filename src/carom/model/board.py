"""The board: everything that never moves."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from carom.model.errors import PuzzleError, quote
from carom.model.geometry import (
    DIRECTIONS,
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Cell,
    as_cell,
    as_items,
    as_text,
    as_whole,
    is_listing,
    show,
)
from carom.model.limits import check_size
from carom.model.messages import Message

# One byte describes a cell. The kernels read these bytes as they are.
BLOCK, FLOOR, HOLE, WALL_RIGHT, WALL_DOWN = 1, 2, 4, 8, 16
GROUND = BLOCK | FLOOR | HOLE
GROUND_NAMES = {BLOCK: Message("a block"), FLOOR: Message("floor"), HOLE: Message("a hole")}
GROUND_TILES = {"blocks": BLOCK, "floor": FLOOR, "holes": HOLE}
_FLAGS = GROUND_TILES | {"walls": WALL_RIGHT | WALL_DOWN}
_VALID_BYTES = bytes(
    ground | right | down
    for ground in (0, BLOCK, FLOOR, HOLE)
    for right in (0, WALL_RIGHT)
    for down in (0, WALL_DOWN)
)
_BARE, _BLOCKS_ONLY = frozenset[str](), frozenset({"blocks"})

Wall = tuple[int, int, str]


class Barrier(NamedTuple):
    """A diagonal that turns every robot but the one named `color`."""

    cell: Cell
    slant: str
    color: str


class Mark(NamedTuple):
    """One tile on a board: the tile's name, its cells, and any words, such as a wall's side."""

    tile: str
    cells: tuple[Cell, ...]
    words: tuple[str, ...] = ()

    @classmethod
    def of(cls, tile: str, value: Any) -> "Mark":
        """From `[row, col]` or a list of those, with any words after."""
        items = list(value) if is_listing(value) else [value]
        words: list[str] = []
        while items and isinstance(items[-1], str) and not items[-1].strip().isdecimal():
            words.insert(0, as_text(items.pop(), Message("a word"), tile).strip())
        places = items if items and is_listing(items[0]) else [items or value]
        cells = sorted(
            as_cell(place, Message("each of the {key}", key=tile), tile) for place in places
        )
        return cls(tile, tuple(cells), tuple(words))

    def to_json(self) -> list[Any]:
        return [*(self.cells[0] if len(self.cells) == 1 else map(list, self.cells)), *self.words]


@dataclass(frozen=True)
class Board:
    """A grid of cells, one byte each, row after row. `Board.of` builds one from lists.

    `marks` holds the tiles that have neither a bit in those bytes nor a field of their own.
    """

    rows: int
    cols: int
    cells: bytes = field(repr=False)
    barriers: tuple[Barrier, ...] = ()
    marks: tuple[Mark, ...] = ()

    def __post_init__(self) -> None:
        # The kernels trust all of this, and read no byte outside it.
        fields = self.__dict__
        if type(self.rows) is not int or type(self.cols) is not int:
            fields.update({side: as_whole(fields[side], side, side) for side in ("rows", "cols")})
        check_size(self.rows, self.cols)
        if type(self.cells) is not bytes or len(self.cells) != self.rows * self.cols:
            raise PuzzleError(
                Message(
                    "a {rows}×{cols} board needs one byte for each cell",
                    rows=self.rows,
                    cols=self.cols,
                )
            )
        tiles = _BLOCKS_ONLY if BLOCK in self.cells else _BARE
        if others := self.cells.translate(None, b"\0\1"):
            if others.translate(None, _VALID_BYTES):
                raise PuzzleError(Message("a byte of the board describes no cell"))
            found = [byte for byte in _VALID_BYTES if byte in others]
            tiles |= {name for name, flag in _FLAGS.items() if any(b & flag for b in found)}
        if self.barriers != () or self.marks != ():
            self._check_marks()
            tiles |= {mark.tile for mark in self.marks} | {"barriers" for _ in self.barriers}
        fields["_tiles"] = tiles

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_tiles" not in state:  # pickled in format version 1, when less was checked
            state = vars(Board(state["rows"], state["cols"], state["cells"], state["barriers"]))
        self.__dict__.update(state)

    def _check_marks(self) -> None:
        barriers = dict.fromkeys(map(_as_barrier, as_items(self.barriers, "barriers", "barriers")))
        marks = {_as_mark(mark) for mark in as_items(self.marks, "marks", "marks")}
        self.__dict__.update(barriers=tuple(barriers), marks=tuple(sorted(marks)))
        placed = [(barrier.cell, Message("a barrier"), "barriers") for barrier in barriers]
        placed += [
            (c, Message("one of the {key}", key=m.tile), m.tile)
            for m in self.marks
            for c in m.cells
        ]
        taken: dict[Cell, str] = {}
        for cell, what, key in placed:
            self.check_inside(cell, what, key)
            if other := taken.get(cell) or GROUND_NAMES.get(self.ground(cell)):
                cause = Message(
                    "{cell} is both {other} and {what}", cell=show(cell), other=other, what=what
                )
                cause = (
                    Message("two {key} share {cell}", key=key, cell=show(cell))
                    if other == what
                    else cause
                )
                raise PuzzleError(cause, field=key)
            taken[cell] = what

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
        **tiles: Iterable[Any],
    ) -> "Board":
        """A board from lists of cells. A wall is (row, col, side), from either of its sides.

        Any other tile goes by its name, as in `levers=[(2, 3)]`.
        """
        rows, cols = as_whole(rows, "rows", "rows"), as_whole(cols, "cols", "cols")
        check_size(rows, cols)
        cells = bytearray(rows * cols)
        for (key, flag), listed in zip(GROUND_TILES.items(), (blocks, floor, holes), strict=True):
            name = GROUND_NAMES[flag]
            for value in as_items(listed, key, key):
                row, col = cell = as_cell(value, name, key)
                _check_inside(rows, cols, cell, name, key)
                if other := cells[row * cols + col] & ~flag:
                    cause = Message(
                        "{cell} is both {other} and {what}",
                        cell=show(cell),
                        other=GROUND_NAMES[other],
                        what=name,
                    )
                    raise PuzzleError(cause, field=key)
                cells[row * cols + col] = flag
        for wall in as_items(walls, "walls", "walls"):
            _add_wall(cells, rows, cols, wall)
        diagonals = sorted(map(_as_barrier, as_items(barriers, "barriers", "barriers")))
        marks = (Mark.of(key, item) for key in tiles for item in as_items(tiles[key], key, key))
        return cls(rows, cols, bytes(cells), tuple(diagonals), tuple(marks))

    @classmethod
    def _of_checked_bits(cls, rows: int, cols: int, cells: bytes) -> "Board":
        """For a caller that has made sure of the size, and that each byte is 0 or BLOCK."""
        board, tiles = object.__new__(cls), _BLOCKS_ONLY if BLOCK in cells else _BARE
        board.__dict__.update(
            rows=rows, cols=cols, cells=cells, barriers=(), marks=(), _tiles=tiles
        )
        return board

    @classmethod
    def of_marks(cls, rows: int, cols: int, marks: Iterable[Mark]) -> "Board":
        listed: dict[str, Any] = {}
        for mark in marks:
            value = (*mark.cells, *mark.words) if mark.tile == "barriers" else mark.to_json()
            listed.setdefault(mark.tile, []).append(value)
        return cls.of(rows, cols, **listed)

    @property
    def tiles(self) -> frozenset[str]:
        """The names of the tiles that lie on the board."""
        names: frozenset[str] = self.__dict__["_tiles"]
        return names

    def marks_of(self, tile: str) -> list[Mark]:
        """Each tile of one kind, however the board keeps it."""
        if tile not in self.tiles:
            return []
        if tile == "barriers":
            return [Mark(tile, (cell,), (slant, color)) for cell, slant, color in self.barriers]
        if tile == "walls":
            return [Mark(tile, ((row, col),), (side,)) for row, col, side in self.walls]
        if tile in GROUND_TILES:
            return [Mark(tile, (cell,)) for cell in self._cells_with(GROUND_TILES[tile])]
        return [mark for mark in self.marks if mark.tile == tile]

    @cached_property
    def mark_at(self) -> dict[Cell, Mark]:
        return {cell: mark for mark in self.marks for cell in mark.cells}

    @property
    def only_blocks_and_ice(self) -> bool:
        return self.tiles <= _BLOCKS_ONLY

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
        if flag == BLOCK and self.only_blocks_and_ice and self.inside(cell):
            return Board._of_checked_bits(self.rows, self.cols, cells)
        return self.with_cells(cells)

    def toggled(self, mark: Mark) -> "Board":
        """A copy that has gained or lost one tile. A wall is the right or down side of its cell."""
        tile, (cell, *_), words = mark
        if tile in _FLAGS:
            sides = {"right": WALL_RIGHT, "down": WALL_DOWN}
            return self.flipped(cell, GROUND_TILES.get(tile) or sides[words[0]])
        barriers, marks = set(self.barriers), set(self.marks)
        if tile == "barriers":
            barriers ^= {Barrier(cell, *words)}
        else:
            marks ^= {mark}
        return Board(self.rows, self.cols, self.cells, tuple(sorted(barriers)), tuple(marks))

    def with_cells(self, cells: bytes) -> "Board":
        """A copy with other bytes. Marks are only checked for what now lies under them."""
        board = Board(self.rows, self.cols, cells)
        if not (self.barriers or self.marks):
            return board
        if any(map(board.ground, (*self.barrier_at, *self.mark_at))):
            return Board(self.rows, self.cols, cells, self.barriers, self.marks)  # which says why
        tiles = board.tiles | self.tiles.difference(_FLAGS)
        board.__dict__.update(barriers=self.barriers, marks=self.marks, _tiles=tiles)
        return board

    def index(self, cell: Cell) -> int:
        return cell[0] * self.cols + cell[1]

    def inside(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def check_inside(self, cell: Cell, what: str, key: str) -> None:
        _check_inside(self.rows, self.cols, cell, what, key)

    def ground(self, cell: Cell) -> int:
        """BLOCK, FLOOR, HOLE, or 0 for ice."""
        return self.cells[cell[0] * self.cols + cell[1]] & GROUND

    def is_free(self, cell: Cell) -> bool:
        """Whether the cell is on the board, and no block."""
        row, col = cell
        inside = 0 <= row < self.rows and 0 <= col < self.cols
        return inside and not self.cells[row * self.cols + col] & BLOCK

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
            Message(
                "{what} is off the board: {cell} lies outside rows 0 to {last_row} "
                "and columns 0 to {last_col}",
                what=what,
                cell=show(cell),
                last_row=rows - 1,
                last_col=cols - 1,
            ),
            field=key,
        )


def _as_barrier(value: Any) -> Barrier:
    if not is_listing(value) or len(value) != 3:
        cause = Message(
            "a barrier must be a cell, a slant and a color, not {value}", value=quote(value)
        )
        raise PuzzleError(cause, field="barriers")
    cell = as_cell(value[0], Message("a barrier"), "barriers")
    slant = as_text(value[1], Message("a barrier's slant"), "barriers")
    if slant not in ("/", "\\"):
        cause = Message(
            "the barrier at {cell} slants {slant}",
            cell=show(cell),
            slant=quote(slant),
            hint=Message("use / or \\"),
        )
        raise PuzzleError(cause, field="barriers")
    return Barrier(cell, slant, as_text(value[2], Message("a barrier's color"), "barriers"))


def _as_mark(value: Any) -> Mark:
    if not isinstance(value, Mark) or value.tile in (*_FLAGS, "barriers"):
        raise PuzzleError(
            Message(
                "{value} is no mark",
                value=quote(value),
                hint=Message("Board.of takes tiles by their names"),
            )
        )
    tile = as_text(value.tile, Message("a tile's name"), "marks")
    return Mark.of(tile, [*as_items(value.cells, tile, tile), *as_items(value.words, tile, tile)])


def _add_wall(cells: bytearray, rows: int, cols: int, wall: Any) -> None:
    shaped = is_listing(wall) and len(wall) == 3 and isinstance(wall[2], str)
    if not shaped or (name := wall[2].strip().lower()) not in DIRECTIONS:
        cause = Message(
            'a wall must be [row, col, "right"] or [row, col, "down"], not {value}',
            value=quote(wall),
        )
        raise PuzzleError(cause, field="walls")
    row, col = as_cell(wall[:2], Message("a wall"), "walls")
    _check_inside(rows, cols, (row, col), Message("a wall"), "walls")
    side = DIRECTIONS.index(name)
    row, col = row - (side == UP), col - (side == LEFT)
    # The edge stops a robot anyway, so a wall on it is dropped.
    if side in (LEFT, RIGHT):
        if 0 <= col < cols - 1:
            cells[row * cols + col] |= WALL_RIGHT
    elif 0 <= row < rows - 1:
        cells[row * cols + col] |= WALL_DOWN
