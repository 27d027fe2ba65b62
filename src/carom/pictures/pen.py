"""A `Pen` that turns what tiles draw into shapes."""

from collections.abc import Iterable, Mapping

from carom.model.errors import PuzzleError, quote
from carom.model.mark import Mark
from carom.model.messages import Message
from carom.pictures import palette as palettes
from carom.pictures.shapes import Disc, Label, Line, Point, Polygon, Shape, centre, square
from carom.rules.tiles import Tile


class ShapePen:
    def __init__(
        self, palette: palettes.Palette, colors: Mapping[str, str], initials: Mapping[str, str]
    ) -> None:
        self._palette, self._colors, self._initials = palette, colors, initials
        self._shapes: list[Shape] = []
        self._origin: Point = (0, 0)
        self.number = 0

    def shapes_of(self, tile: Tile, marks: Iterable[Mark]) -> list[Shape]:
        self._shapes = []
        for self.number, mark in enumerate(marks, 1):
            for cell in mark.cells:
                self._origin = centre(cell)
                if tile.draw:
                    tile.draw(self, mark)
                else:
                    self.disc(0.36, "floor", outline="ink", width=0.04)
                    self.text(str(self.number) if tile.span > 1 else tile.glyph(mark), 0.4, "ink")
        return self._shapes

    def square(self, side: float, color: str, *, rounding: float = 0, at: Point = (0, 0)) -> None:
        self._shapes.append(square(self._at(at), side, self._color(color), rounding))

    def disc(
        self,
        radius: float,
        color: str | None,
        *,
        outline: str | None = None,
        width: float = 0.06,
        at: Point = (0, 0),
    ) -> None:
        fill, stroke = color and self._color(color), outline and self._color(outline)
        self._shapes.append(Disc(self._at(at), radius, fill, stroke, width if outline else 0))

    def line(self, points: Iterable[Point], color: str, width: float = 0.08) -> None:
        self._shapes.append(Line(list(map(self._at, points)), self._color(color), width))

    def polygon(self, points: Iterable[Point], color: str) -> None:
        self._shapes.append(Polygon(list(map(self._at, points)), self._color(color)))

    def text(self, text: str, size: float, color: str, *, at: Point = (0, 0)) -> None:
        self._shapes.append(Label(self._at(at), text, size, self._color(color)))

    def mix(self, first: str, second: str, share: float) -> str:
        return palettes.mix(self._color(first), self._color(second), share)

    def color_of(self, robot: str) -> str:
        return self._colors[robot]

    def initial_of(self, robot: str) -> str:
        return self._initials[robot]

    def _at(self, point: Point) -> Point:
        return self._origin[0] + point[0], self._origin[1] + point[1]

    def _color(self, name: str) -> str:
        if name.startswith("#"):
            return "#" + bytes.fromhex(name[1:]).hex()
        color = self._palette.robots.get(name) or self._palette._asdict().get(name)
        if not isinstance(color, str):
            raise PuzzleError(
                Message(
                    "a tile is drawn in {name}, which is no colour",
                    name=quote(name),
                    hint=Message("use #rrggbb"),
                )
            )
        return color
