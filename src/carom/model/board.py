"""The board: a grid of cells, and the tiles that lie on it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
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
from carom.model.mark import Mark
from carom.model.messages import Message
from carom.model.pickling import pickled_from_carom

# One byte describes a cell. The kernels read these bytes as they are.
BLOCK, FLOOR, HOLE, WALL_RIGHT, WALL_DOWN = 1, 2, 4, 8, 16
GROUND = BLOCK | FLOOR | HOLE
GROUND_NAMES = {BLOCK: Message("a block"), FLOOR: Message("floor"), HOLE: Message("a hole")}
GROUND_TILES = {"blocks": BLOCK, "floor": FLOOR, "holes": HOLE}
_BITS_OF_TILE = GROUND_TILES | {"walls": WALL_RIGHT | WALL_DOWN}
_BIT_OF_WALL = {"right": WALL_RIGHT, "down": WALL_DOWN}
_VALID_BYTES = bytes(
    ground | right | down
    for ground in (0, BLOCK, FLOOR, HOLE)
    for right in (0, WALL_RIGHT)
    for down in (0, WALL_DOWN)
)
_NO_TILES = frozenset[str]()
_BLOCKS_ONLY = frozenset({"blocks"})
_MAX_CELLS_REMEMBERED = 2**16
_A_TILES_NAME = Message("a tile's name")
_A_WORD = Message("a word")
_CELLS_IN_REPR = 1024  # A larger board shows a checksum in place of its tiles.

Wall = tuple[int, int, str]


@pickled_from_carom
class Barrier(NamedTuple):
    """A diagonal that turns every robot but the one named `color`."""

    cell: Cell
    slant: str
    color: str


@pickled_from_carom
@dataclass(frozen=True, repr=False)
class Board:
    """A grid and its tiles. `Board.of` builds one from lists, and `marks_of` lists a tile's marks.

    Every tile is a `Mark`. Since a board may have 100 million blocks, the four plain tiles (blocks,
    floor, holes and walls) are packed into `cells`, which has one byte for each cell, row after
    row. All other tiles are listed in `marks`.
    """

    rows: int
    cols: int
    cells: bytes
    marks: tuple[Mark, ...] = ()
    tiles: frozenset[str] = field(init=False, compare=False)  # the names of all that it has

    def __post_init__(self) -> None:
        """The kernels trust what is checked here, and would otherwise read outside the board."""
        values = self.__dict__
        if type(self.rows) is not int or type(self.cols) is not int:
            values["rows"] = as_whole(self.rows, "rows", "rows")
            values["cols"] = as_whole(self.cols, "cols", "cols")
        check_size(self.rows, self.cols)
        if type(self.cells) is not bytes or len(self.cells) != self.rows * self.cols:
            cause = Message(
                "a {rows}×{cols} board needs one byte for each cell", rows=self.rows, cols=self.cols
            )
            raise PuzzleError(cause)

        values["tiles"] = _tiles_packed_in(self.cells)
        if self.marks != ():
            marks = set(map(_as_mark, as_items(self.marks, "marks", "marks")))
            values["marks"] = tuple(sorted(marks))
            values["tiles"] |= {mark.tile for mark in marks}
            self._check_marks_are_apart()

    def __getstate__(self) -> dict[str, Any]:
        return {name: self.__dict__[name] for name in ("rows", "cols", "cells", "marks", "tiles")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "barriers" in state:  # Older pickles keep the barriers apart from the other marks.
            marks = (*state.get("marks", ()), *map(_barrier_mark, state["barriers"]))
            state = vars(Board(state["rows"], state["cols"], state["cells"], marks))
        self.__dict__.update(state)

    def __repr__(self) -> str:
        parts = [f"rows={self.rows}", f"cols={self.cols}"]
        if len(self.cells) > _CELLS_IN_REPR:
            import zlib  # Loading it would add a millisecond to every start-up.

            checksum = zlib.crc32(repr(self.marks).encode(), zlib.crc32(self.cells))
            parts.append(f"checksum={checksum:08x}")
        else:
            for tile in sorted(self.tiles):
                parts.append(f"{tile}={[mark.to_json() for mark in self.marks_of(tile)]}")
        return f"Board({', '.join(parts)})"

    def _check_marks_are_apart(self) -> None:
        """Nothing lies on a block or a hole. The rule set says which other tiles may overlap."""
        taken: set[tuple[str, Cell]] = set()
        for tile, cells, _ in self.marks:
            for cell in cells:
                if not self.inside(cell):
                    self.check_inside(cell, one_of(tile), tile)
                if (tile, cell) in taken:
                    cause = Message("two {key} share {cell}", key=tile, cell=show(cell))
                    raise PuzzleError(cause, field=tile)
                if self.ground(cell) in (BLOCK, HOLE):
                    ground = GROUND_NAMES[self.ground(cell)]
                    raise PuzzleError(is_both(cell, ground, one_of(tile)), field=tile)
                taken.add((tile, cell))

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
        for tile, listed in (("blocks", blocks), ("floor", floor), ("holes", holes)):
            for cell in as_items(listed, tile, tile):
                _add_ground(cells, rows, cols, tile, cell)
        for wall in as_items(walls, "walls", "walls"):
            _add_wall(cells, rows, cols, wall)

        marks = list(map(_barrier_mark, as_items(barriers, "barriers", "barriers")))
        for tile, listed in tiles.items():
            marks += [Mark.of(tile, item) for item in as_items(listed, tile, tile)]
        return cls(rows, cols, bytes(cells), tuple(marks))

    @classmethod
    def of_marks(cls, rows: int, cols: int, marks: Iterable[Mark]) -> "Board":
        """A board from marks of any tiles."""
        packed: dict[str, Any] = {tile: [] for tile in _BITS_OF_TILE}
        others = []
        for mark in marks:
            if mark.tile in packed:
                packed[mark.tile].append(mark.to_json())
            else:
                others.append(mark)
        return cls(rows, cols, cls.of(rows, cols, **packed).cells, tuple(others))

    @classmethod
    def _of_checked_bits(cls, rows: int, cols: int, cells: bytes) -> "Board":
        """Skip the checks, for a caller that knows the size fits and each byte is 0 or BLOCK."""
        board = object.__new__(cls)
        tiles = _BLOCKS_ONLY if BLOCK in cells else _NO_TILES
        board.__dict__.update(rows=rows, cols=cols, cells=cells, marks=(), tiles=tiles)
        return board

    @property
    def only_blocks_and_ice(self) -> bool:
        return self.tiles <= _BLOCKS_ONLY

    def marks_of(self, tile: str) -> list[Mark]:
        """Every mark of one kind of tile."""
        if tile not in self.tiles:
            return []
        if tile == "walls":
            return [Mark(tile, ((row, col),), (side,)) for row, col, side in self.walls]
        if tile in GROUND_TILES:
            return [Mark(tile, (cell,)) for cell in self._cells_with(GROUND_TILES[tile])]
        return [mark for mark in self.marks if mark.tile == tile]

    @cached_property
    def mark_at(self) -> dict[Cell, Mark]:
        """The mark on each cell, for all tiles but the four plain ones."""
        return {cell: mark for mark in self.marks for cell in mark.cells}

    @cached_property
    def overlaps(self) -> list[tuple[Cell, str, str]]:
        """Each cell on which two tiles lie, with their names."""
        found = []
        tiles_on: dict[Cell, list[str]] = {}
        for tile, cells, _ in self.marks:
            for cell in cells:
                others = tiles_on.setdefault(cell, ["floor"] if self.ground(cell) else [])
                found += [(cell, other, tile) for other in others]
                others.append(tile)
        return found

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

    @cached_property
    def barriers(self) -> tuple[Barrier, ...]:
        marks = [mark for mark in self.marks if mark.tile == "barriers"]
        return tuple([Barrier(mark.cells[0], *mark.words) for mark in marks])

    def flipped(self, cell: Cell, flag: int) -> "Board":
        """A copy in which that cell has gained or lost a flag, such as BLOCK."""
        at = self.index(cell)
        cells = self.cells[:at] + bytes([self.cells[at] ^ flag]) + self.cells[at + 1 :]
        if flag == BLOCK and self.only_blocks_and_ice and self.inside(cell):
            return Board._of_checked_bits(self.rows, self.cols, cells)
        return self.with_cells(cells)

    def toggled(self, mark: Mark) -> "Board":
        """A copy that has gained or lost one tile. A wall is the right or down side of its cell."""
        if mark.tile in GROUND_TILES:
            return self.flipped(mark.cells[0], GROUND_TILES[mark.tile])
        if mark.tile == "walls":
            return self.flipped(mark.cells[0], _BIT_OF_WALL[mark.words[0]])
        return self.with_marks(set(self.marks) ^ {mark})

    def with_marks(self, marks: Iterable[Mark]) -> "Board":
        """A copy with the same plain tiles, and these marks in place of its own."""
        return Board(self.rows, self.cols, self.cells, tuple(marks))

    def with_tiles(self, tiles: Mapping[str, Iterable[Mark]]) -> "Board":
        """A copy in which each of those tiles has just the marks that are listed for it."""
        board = self
        for tile in tiles.keys() & _BITS_OF_TILE.keys():
            for mark in set(self.marks_of(tile)) ^ set(tiles[tile]):
                board = board.toggled(mark)
        kept = [mark for mark in self.marks if mark.tile not in tiles]
        listed = [mark for tile in tiles.keys() - _BITS_OF_TILE.keys() for mark in tiles[tile]]
        return board.with_marks(kept + listed)

    def with_cells(self, cells: bytes) -> "Board":
        """A copy with other plain tiles.

        The marks are only checked for what now lies under them.
        """
        board = Board(self.rows, self.cols, cells)
        if not self.marks:
            return board
        if any(map(board.ground, self.mark_at)):
            return board.with_marks(self.marks)  # This raises the error that names the cell.
        tiles = board.tiles | self.tiles.difference(_BITS_OF_TILE)
        board.__dict__.update(marks=self.marks, tiles=tiles)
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

    @cached_property
    def is_free(self) -> Callable[[Cell], bool]:
        """Tells whether a cell is on the board, and no block.

        A rule set asks this at every step, so a small board remembers its answers.
        """
        is_small = len(self.cells) <= _MAX_CELLS_REMEMBERED
        return _Answers(self._is_free).__getitem__ if is_small else self._is_free

    def _is_free(self, cell: Cell) -> bool:
        row, col = cell
        inside = 0 <= row < self.rows and 0 <= col < self.cols
        return inside and not self.cells[row * self.cols + col] & BLOCK

    def obstacle_to_rest(self, cell: Cell) -> Message | None:
        """Name the tile on this cell, if it is one on which no robot can stand."""
        ground = self.ground(cell)
        if ground in (BLOCK, HOLE):
            return GROUND_NAMES[ground]
        mark = self.mark_at.get(cell) if self.marks else None
        return one_of(mark.tile) if mark and mark.tile == "barriers" else None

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
        flags = self.cells.translate(_only(flag))
        index = -1
        while (index := flags.find(flag, index + 1)) >= 0:
            yield divmod(index, self.cols)


@cache
def _only(flag: int) -> bytes:
    """A table for `bytes.translate` that clears every other bit."""
    return bytes(byte & flag for byte in range(256))


class _Answers(dict[Cell, bool]):
    """Remembers a function's answers. A lookup is twice as quick as with `functools.cache`."""

    def __init__(self, function: Callable[[Cell], bool]) -> None:
        self.function = function

    def __missing__(self, cell: Cell) -> bool:
        answer = self[cell] = self.function(cell)
        return answer


def _tiles_packed_in(cells: bytes) -> frozenset[str]:
    tiles = _BLOCKS_ONLY if BLOCK in cells else _NO_TILES
    others = cells.translate(None, bytes([0, BLOCK]))
    if not others:
        return tiles
    if others.translate(None, _VALID_BYTES):
        raise PuzzleError(Message("a byte of the board describes no cell"))
    bits = 0
    for byte in _VALID_BYTES:
        if byte in others:
            bits |= byte
    return tiles | {tile for tile, own_bits in _BITS_OF_TILE.items() if bits & own_bits}


def one_of(tile: str) -> Message:
    """What an error calls one mark of this tile."""
    if tile in GROUND_TILES:
        return GROUND_NAMES[GROUND_TILES[tile]]
    return Message("a barrier") if tile == "barriers" else Message("one of the {key}", key=tile)


def is_both(cell: Cell, other: Message, what: Message) -> Message:
    return Message("{cell} is both {other} and {what}", cell=show(cell), other=other, what=what)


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


def _barrier_mark(value: Any) -> Mark:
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
    color = as_text(value[2], Message("a barrier's color"), "barriers")
    return Mark("barriers", (cell,), (slant, color))


@lru_cache(64)
def _each_of(tile: str) -> Message:
    return Message("each of the {key}", key=tile)


def _is_plain(mark: Mark) -> bool:
    """Whether it has one cell and only plain values. Most marks come from another board, and do."""
    tile, cells, words = mark
    if not (type(tile) is str and type(cells) is tuple and type(words) is tuple):
        return False
    if len(cells) != 1:
        return False
    cell = cells[0]
    is_cell = type(cell) is tuple and len(cell) == 2 and type(cell[0]) is type(cell[1]) is int
    return is_cell and (not words or (len(words) == 1 and type(words[0]) is str))


def _as_mark(value: Any) -> Mark:
    if not isinstance(value, Mark) or value.tile in _BITS_OF_TILE:
        raise PuzzleError(
            Message(
                "{value} is no mark",
                value=quote(value),
                hint=Message("Board.of takes tiles by their names"),
            )
        )
    if _is_plain(value):
        return value
    tile = as_text(value.tile, _A_TILES_NAME, "marks")
    what = _each_of(tile)
    cells = sorted(as_cell(cell, what, tile) for cell in as_items(value.cells, tile, tile))
    words = [as_text(word, _A_WORD, tile) for word in as_items(value.words, tile, tile)]
    return Mark(tile, tuple(cells), tuple(words))


def _add_ground(cells: bytearray, rows: int, cols: int, tile: str, value: Any) -> None:
    flag = GROUND_TILES[tile]
    what = GROUND_NAMES[flag]
    row, col = cell = as_cell(value, what, tile)
    _check_inside(rows, cols, cell, what, tile)
    if other := cells[row * cols + col] & ~flag:
        raise PuzzleError(is_both(cell, GROUND_NAMES[other], what), field=tile)
    cells[row * cols + col] = flag


def _add_wall(cells: bytearray, rows: int, cols: int, wall: Any) -> None:
    has_side = is_listing(wall) and len(wall) == 3 and isinstance(wall[2], str)
    name = wall[2].strip().lower() if has_side else ""
    if name not in DIRECTIONS:
        cause = Message(
            'a wall must be [row, col, "right"] or [row, col, "down"], not {value}',
            value=quote(wall),
        )
        raise PuzzleError(cause, field="walls")
    row, col = as_cell(wall[:2], Message("a wall"), "walls")
    _check_inside(rows, cols, (row, col), Message("a wall"), "walls")
    side = DIRECTIONS.index(name)
    # A wall belongs to the cell above it, or to the left of it.
    if side == UP:
        row -= 1
    elif side == LEFT:
        col -= 1
    # The edge stops a robot anyway, so a wall on it is dropped.
    if side in (LEFT, RIGHT):
        if 0 <= col < cols - 1:
            cells[row * cols + col] |= WALL_RIGHT
    elif 0 <= row < rows - 1:
        cells[row * cols + col] |= WALL_DOWN
