"""The ways in which the numbers of an entry could stand for a place on the board.

A *place* is the cells that the robots cover, in the order of `Node.cells`.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import NamedTuple

from carom.judge.tracing.log import Values
from carom.model.board import Board
from carom.model.geometry import VECTORS, Cell, add

Place = tuple[Cell, ...]
NOWHERE = (-99, -99)
# A cell may be packed as `row * width + col`. A width is a constant, or a side plus a margin.
WIDTHS = (
    *(("cols", margin) for margin in (0, 1, 2)),
    ("rows", 0),
    *(("", width) for width in (10, 64, 100, 101, 128, 256, 1000, 1001, 1024, 10_000, 2**16)),
)


class CellField(NamedTuple):
    """The fields of a row and a column, or one field that holds both."""

    fields: tuple[int, ...]
    base: int  # 1 if the program counts from 1, or has a rim around the board
    width: tuple[str, int] | None = None

    def cell(self, values: Values, board: Board) -> Cell:
        if max(self.fields) >= len(values):
            return NOWHERE
        if self.width:
            side, more = self.width
            row, col = divmod(values[self.fields[0]], getattr(board, side, 0) + more)
        else:
            row, col = values[self.fields[0]], values[self.fields[1]]
        return row - self.base, col - self.base


class Layout(NamedTuple):
    """A field for each cell, or for one cell of a long robot and for how it lies."""

    cells: tuple[CellField, ...]
    is_one_robot: bool
    lie_field: int = -1
    shapes: tuple[tuple[int, Place], ...] = ()  # the offsets of the cells, for each of its values

    def place(self, values: Values, board: Board) -> Place:
        cells = [each.cell(values, board) for each in self.cells]
        if self.shapes:
            lie = values[self.lie_field] if self.lie_field < len(values) else None
            offsets = dict(self.shapes).get(lie, (NOWHERE,))  # type: ignore[arg-type]
            cells = [add(cells[0], offset) for offset in offsets]
        return tuple(sorted(cells) if self.is_one_robot else cells)


def cell_fields(count: int) -> Iterator[CellField]:
    """The plainer ones come first, and so win a tie."""
    for base, fields in product((0, 1), permutations(range(count), 2)):
        yield CellField(fields, base)
    for width, base, field in product(WIDTHS, (0, 1), range(count)):
        yield CellField((field,), base, width)


def layouts(
    fields: Sequence[CellField], robots: int, length: int, samples: Sequence[Values]
) -> Iterator[Layout]:
    """Those that can be made of these fields, for so many robots of that length."""
    for chosen in permutations(fields, robots * length):
        used = [index for each in chosen for index in each.fields]
        is_alike = len({(each.base, each.width) for each in chosen}) == 1
        is_repeat = robots == 1 and list(chosen) != sorted(chosen, key=lambda each: each.fields)
        if is_alike and len(set(used)) == len(used) and not is_repeat:
            yield Layout(chosen, robots == 1)

    for lie_field in range(min(map(len, samples)) if length > 1 else 0):
        lies = sorted({values[lie_field] for values in samples})
        for anchor, shapes in product(fields, _shapes(length, len(lies))):
            if lie_field not in anchor.fields:
                yield Layout((anchor,), True, lie_field, tuple(zip(lies, shapes, strict=True)))


def _shapes(length: int, count: int) -> Iterator[Sequence[Place]]:
    """Two values tell the two axes apart. Four say where a robot points from one of its ends."""

    def line(vector: Cell, anchor: int) -> Place:
        return tuple((vector[0] * (n - anchor), vector[1] * (n - anchor)) for n in range(length))

    if count == 2:
        for anchor in range(length):
            yield from permutations([line((0, 1), anchor), line((1, 0), anchor)])
    elif count <= 4 and length == 2:
        yield from permutations([line(vector, 0) for vector in VECTORS], count)
