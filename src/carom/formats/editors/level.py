"""A level as an editor holds it: named things on cells. Both editors are read into this form."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import product
from math import floor
from types import MappingProxyType
from typing import Any, NamedTuple

from carom.model.errors import PuzzleError, quote
from carom.model.geometry import Cell
from carom.model.messages import Message

MAX_CELLS = 1_000_000  # of a level
MAX_CELLS_OF_LAYERS = 4 * MAX_CELLS  # of all its layers and objects together
TOLERANCE = 0.26  # how far off the grid an object may lie, in cells

Json = dict[str, Any]
Turn = Callable[[Cell], Cell]  # what becomes of a direction, as (down, right)


def mirrored_in_diagonal(vector: Cell) -> Cell:
    return vector[1], vector[0]


def mirrored_sideways(vector: Cell) -> Cell:
    return vector[0], -vector[1]


def upside_down(vector: Cell) -> Cell:
    return -vector[0], vector[1]


def turned_clockwise(vector: Cell) -> Cell:
    return vector[1], -vector[0]


class Link(NamedTuple):
    """A property that points to another object."""

    target: object


class Thing(NamedTuple):
    """An object, or all the tiles of one kind in a layer.

    `name` is its class or identifier. `aliases` mean something only through a legend.
    """

    layer: str
    name: str
    aliases: tuple[str, ...]
    cells: Sequence[Cell]
    properties: Mapping[str, Any] = MappingProxyType({})
    turns: tuple[Turn, ...] = ()
    object_id: object = None
    fault: Message | None = None  # why its cells are in doubt

    @property
    def label(self) -> str:
        return self.name or next(filter(None, self.aliases), "")

    def error(self, cause: str) -> PuzzleError:
        place = Message(
            "{name} in the layer {layer}", name=quote(self.label), layer=quote(self.layer)
        )
        return PuzzleError(Message("{place}: {cause}", place=place, cause=cause))


@dataclass
class Level:
    """The things are listed from the lowest layer up. Without a `size` it ends where they do."""

    name: str | None
    size: tuple[int, int] | None
    properties: Mapping[str, Any]
    things: list[Thing] = field(default_factory=list)
    _cells_read: int = 0

    def __post_init__(self) -> None:
        if self.size:
            check_size(*self.size)

    def make_room(self, rows: int, cols: int) -> None:
        """Call this before so many cells are unpacked, so that a huge layer is refused at once."""
        check_size(rows, cols)
        self._cells_read += rows * cols
        if self._cells_read > MAX_CELLS_OF_LAYERS:
            cause = Message(
                "its layers have over {most:,} cells together", most=MAX_CELLS_OF_LAYERS
            )
            raise PuzzleError(cause)

    def add_object(
        self, thing: Thing, top: float, left: float, height: float, width: float
    ) -> None:
        """Add a thing on the cells under a rectangle, which is measured in cells."""
        rows, cols = _span(top, height), _span(left, width)
        if rows is None or cols is None:
            corner = floor(top), floor(left)
            fault = Message("it lies between cells, near {cell}", cell=str(list(corner)))
            self.things.append(thing._replace(cells=[corner], fault=fault))
        else:
            self.make_room(len(rows), len(cols))
            self.things.append(thing._replace(cells=list(product(rows, cols))))

    def add_tiles(self, thing: Thing, down: float, right: float) -> None:
        """Add tiles of a layer that is shifted by so many cells."""
        rows, cols = _span(down, 1), _span(right, 1)
        if rows is None or cols is None:
            thing = thing._replace(fault=Message("its layer is shifted by a part of a cell"))
        elif rows[0] or cols[0]:
            thing = thing._replace(cells=[(r + rows[0], c + cols[0]) for r, c in thing.cells])
        self.things.append(thing)


def check_size(rows: int, cols: int) -> None:
    if rows < 1 or cols < 1 or rows * cols > MAX_CELLS:
        cause = Message(
            "a map has from 1 to {most:,} cells, not {rows}×{cols}",
            most=MAX_CELLS,
            rows=rows,
            cols=cols,
        )
        raise PuzzleError(cause)


def _span(start: float, length: float) -> range | None:
    """The rows or columns that an object covers, unless that is in doubt."""
    if start + length <= floor(start) + 1:
        return range(floor(start), floor(start) + 1)
    count = max(1, round(length))
    first = start + (length - count) / 2
    if abs(first - round(first)) > TOLERANCE or length - count > TOLERANCE:
        return None
    if count > 1 and count - length > TOLERANCE:
        return None
    return range(round(first), round(first) + count)


def cells_by_value(values: Sequence[int], rows: int, cols: int) -> dict[int, list[Cell]]:
    """The cells of each value of a layer but 0, which stands for none."""
    if len(values) != rows * cols:
        cause = Message(
            "a layer has {found} cells, where {rows}×{cols} are needed",
            found=len(values),
            rows=rows,
            cols=cols,
        )
        raise PuzzleError(cause)
    cells: dict[int, list[Cell]] = {}
    for index, value in enumerate(values):
        if value:
            cells.setdefault(value, []).append(divmod(index, cols))
    return cells


@contextmanager
def refusing_damage() -> Iterator[None]:
    """The readers take a file's form for granted. Where it is broken, this gives the error."""
    try:
        yield
    except PuzzleError:
        raise
    except KeyError as error:
        raise PuzzleError(Message('the key "{key}" is missing', key=error.args[0])) from None
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        cause = Message("a value in this file is not one that its editor writes")
        raise PuzzleError(cause) from None
