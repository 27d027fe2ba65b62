"""Drawings as PNG or GIF, through Pillow."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from math import dist
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from carom.pictures.shapes import Box, Disc, Drawing, Label, Line, Point, Polygon, Shape

# Pillow's own font has Latin letters only. These are what Linux, Windows and macOS have for more.
WIDER_FONTS = ("NotoSansCJK-Regular.ttc", "malgun.ttf", "AppleSDGothicNeo.ttc", "DejaVuSans.ttf")
MAX_PIXELS = 24_000_000  # while it is drawn larger, to be scaled down with smooth edges


def png(drawing: Drawing) -> bytes:
    file = BytesIO()
    next(_images([drawing])).save(file, "PNG")
    return file.getvalue()


def gif(frames: list[tuple[Drawing, float]]) -> bytes:
    """Each frame comes with its seconds. They share a palette, so that nothing flickers."""
    drawings = [drawing for drawing, _ in frames]
    palette = _palette_of(_images([drawings[0], drawings[len(frames) // 2], drawings[-1]]))
    first, *rest = (
        i.quantize(palette=palette, dither=Image.Dither.NONE) for i in _images(drawings)
    )
    times = [max(20, round(seconds * 100) * 10) for _, seconds in frames]
    file = BytesIO()
    first.save(
        file, "GIF", save_all=True, append_images=rest, duration=times if rest else 0, loop=0
    )
    return file.getvalue()


def _palette_of(samples: Iterable[Image.Image]) -> Image.Image:
    """The commonest colours exactly. Pillow would confuse two that lie close together."""
    counts: Counter[Any] = Counter()
    for sample in samples:
        counts.update({color: n for n, color in sample.getcolors(2**24) or ()})
    chosen: list[tuple[int, ...]] = []
    for color, _ in counts.most_common(4000):
        if len(chosen) < 255 and all(dist(color, other) > 9 for other in chosen):
            chosen.append(color)
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for color in chosen for part in color])
    return palette


def _images(drawings: Iterable[Drawing]) -> Iterator[Image.Image]:
    """The drawings have the same first layer, which is drawn once."""
    background = None
    for drawing in drawings:
        width, height = (round(side * drawing.pixels) for side in drawing.sheet.size)
        fineness = max(1, min(3, int((MAX_PIXELS / (width * height)) ** 0.5)))
        first, *others = drawing.layers.values()
        if background is None:
            background = Image.new("RGB", (width * fineness, height * fineness), drawing.sheet.fill)
            Painter(background, drawing, fineness).paint(first)
        image = background.copy()
        Painter(image, drawing, fineness).paint(shape for layer in others for shape in layer)
        yield image.reduce(fineness)


@lru_cache(32)
def _font(size: int, is_ascii: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in () if is_ascii else WIDER_FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)


class Painter:
    def __init__(self, image: Image.Image, drawing: Drawing, fineness: int) -> None:
        self.pen = ImageDraw.Draw(image)
        self.origin, self.scale = drawing.sheet.corner, drawing.pixels * fineness

    def at(self, point: Point, shift: float = 0) -> Point:
        across, down = point[0] + shift - self.origin[0], point[1] + shift - self.origin[1]
        return across * self.scale, down * self.scale

    def span(self, cells: float) -> int:
        return max(1, round(cells * self.scale)) if cells else 0

    def paint(self, shapes: Iterable[Shape]) -> None:
        # Pillow draws an outline inside its shape, and SVG astride the edge.
        for shape in shapes:
            match shape:
                case Box((left, top), (wide, high), fill, rounding, stroke, width):
                    ends = (
                        self.at((left, top), -width / 2),
                        self.at((left + wide, top + high), width / 2),
                    )
                    radius = self.span(rounding + width / 2)
                    self.pen.rounded_rectangle(ends, radius, fill, stroke, self.span(width))
                case Disc(point, radius_in_cells, fill, stroke, width):
                    reach = radius_in_cells + width / 2
                    ends = self.at(point, -reach), self.at(point, reach)
                    self.pen.ellipse(ends, fill, stroke, self.span(width))
                case Line(points, stroke, width):
                    self.pen.line(list(map(self.at, points)), stroke, self.span(width))
                    self.paint(Disc(point, width * 0.48, stroke) for point in points)
                case Polygon(points, fill):
                    self.pen.polygon(list(map(self.at, points)), fill)
                case Label():
                    self.write(shape)

    def write(self, label: Label) -> None:
        size = max(2, self.span(label.size))
        self.pen.text(
            self.at((label.at[0], label.at[1] + 0.36 * label.size)),
            label.text,
            label.fill,
            _font(size, label.text.isascii()),
            anchor="ms" if label.centred else "ls",
            stroke_width=round(size / 36) * label.bold,
        )
