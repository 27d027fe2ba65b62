"""Drawings as PNG or GIF, through Pillow."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from math import dist, sqrt
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from carom.pictures.shapes import Box, Disc, Drawing, Label, Line, Point, Polygon, Shape
from carom.pictures.sheet import PIXELS, Sheet

# Pillow's own font has Latin letters only. These are what Linux, Windows and macOS have for more.
KOREAN_FONTS = ("NotoSansCJK-Regular.ttc", "NanumGothic.ttf", "malgun.ttf", "AppleSDGothicNeo.ttc")
WIDER_FONTS = (*KOREAN_FONTS, "DejaVuSans.ttf")
MAX_PIXELS = 24_000_000  # while it is drawn larger, to be scaled down with smooth edges
MAX_SHEET_PIXELS = 40_000_000  # at four bytes each. A larger sheet gets smaller cells.


def png(drawing: Drawing) -> bytes:
    return _as_png(_image(drawing))


def png_of_sheet(sheet: Sheet) -> bytes:
    """Each drawing is painted by itself, so that only the finished page is ever held whole."""
    width, height = sheet.page.size
    pixels = max(1, min(PIXELS, int(sqrt(MAX_SHEET_PIXELS / (width * height)))))
    page = Image.new("RGB", (round(width * pixels), round(height * pixels)), sheet.page.fill)
    for (left, top), drawing in sheet.drawings:
        page.paste(
            _image(drawing._replace(pixels=pixels)), (round(left * pixels), round(top * pixels))
        )
    return _as_png(page)


def has_korean_font() -> bool:
    return _first_font(KOREAN_FONTS, 10) is not None


def _as_png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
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


def _image(drawing: Drawing) -> Image.Image:
    canvas, fineness = _canvas(drawing)
    for layer in drawing.layers.values():
        Painter(canvas, drawing, fineness).paint(layer)
    return canvas.reduce(fineness) if fineness > 1 else canvas


def _images(drawings: list[Drawing]) -> Iterator[Image.Image]:
    """The frames of an animation have the same first layer, which is painted once."""
    background, fineness = _canvas(drawings[0])
    Painter(background, drawings[0], fineness).paint(next(iter(drawings[0].layers.values())))
    for drawing in drawings:
        canvas = background.copy()
        for layer in list(drawing.layers.values())[1:]:
            Painter(canvas, drawing, fineness).paint(layer)
        yield canvas.reduce(fineness)


def _canvas(drawing: Drawing) -> tuple[Image.Image, int]:
    """An empty image, and how many times larger it is than the picture will be."""
    width, height = (round(side * drawing.pixels) for side in drawing.sheet.size)
    fineness = max(1, min(3, int(sqrt(MAX_PIXELS / (width * height)))))
    mode = "RGB" if drawing.sheet.fill else "RGBA"
    return Image.new(mode, (width * fineness, height * fineness), drawing.sheet.fill), fineness


@lru_cache(32)
def _font(size: int, is_ascii: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return _first_font(() if is_ascii else WIDER_FONTS, size) or ImageFont.load_default(size)


def _first_font(names: Iterable[str], size: int) -> ImageFont.FreeTypeFont | None:
    for name in names:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return None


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
            stroke_width=round(size / 36) if label.bold else 0,
        )
