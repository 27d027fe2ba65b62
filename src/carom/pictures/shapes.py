"""The few shapes of which every picture is made. SVG and pixels are two ways to write them.

A point is (across, down), measured in cells from the board's top left corner.
"""

from collections.abc import Sequence
from math import cos, pi, sin
from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    corner: Point
    size: Point
    fill: str | None
    rounding: float = 0
    stroke: str | None = None
    width: float = 0


class Disc(NamedTuple):
    centre: Point
    radius: float
    fill: str | None
    stroke: str | None = None
    width: float = 0


class Line(NamedTuple):
    """Its ends and corners are round."""

    points: Sequence[Point]
    stroke: str
    width: float


class Polygon(NamedTuple):
    points: Sequence[Point]
    fill: str


class Label(NamedTuple):
    """Text centred on a point, or else beginning there."""

    at: Point
    text: str
    size: float
    fill: str
    bold: bool = True
    centred: bool = True


Shape = Box | Disc | Line | Polygon | Label


class Drawing(NamedTuple):
    """Shapes in named layers, from the back to the front, on a sheet."""

    sheet: Box
    layers: dict[str, list[Shape]]
    pixels: int  # to a cell
    title: str = ""


def centre(cell: Sequence[float]) -> Point:
    return cell[1] + 0.5, cell[0] + 0.5


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def shifted(shape: Shape, by: Point) -> Shape:
    def moved(point: Point) -> Point:
        return point[0] + by[0], point[1] + by[1]

    if isinstance(shape, Line | Polygon):
        return shape._replace(points=list(map(moved, shape.points)))
    if isinstance(shape, Box):
        return shape._replace(corner=moved(shape.corner))
    if isinstance(shape, Disc):
        return shape._replace(centre=moved(shape.centre))
    return shape._replace(at=moved(shape.at))


def square(at: Point, side: float, fill: str | None, rounding: float = 0) -> Box:
    return Box((at[0] - side / 2, at[1] - side / 2), (side, side), fill, rounding)


def ring_of(at: Point, radii: Sequence[float]) -> list[Point]:
    """Corners at even angles and at these distances, the first straight above."""
    step = 2 * pi / len(radii)
    return [(at[0] + r * sin(i * step), at[1] - r * cos(i * step)) for i, r in enumerate(radii)]
