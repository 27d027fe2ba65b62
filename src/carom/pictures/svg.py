"""A drawing as SVG."""

from collections.abc import Collection, Sequence
from html import escape

from carom.pictures.shapes import Box, Disc, Drawing, Line, Point, Polygon, Shape

UNIT = 100  # to a cell. Some viewers cannot set text at a size below 1.
FONTS = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif"


def write(drawing: Drawing, hidden: Collection[str] = ()) -> str:
    """The `hidden` layers are written, but are transparent."""
    (left, top), (width, height) = drawing.sheet.corner, drawing.sheet.size
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" role="img" '
        f'width="{round(width * drawing.pixels)}" height="{round(height * drawing.pixels)}" '
        f'viewBox="{_n(left)} {_n(top)} {_n(width)} {_n(height)}" font-family="{FONTS}" '
        'stroke-linecap="round" stroke-linejoin="round">',
        f"<title>{escape(drawing.title)}</title>" if drawing.title else "",
        _element(drawing.sheet),
    ]
    for name, shapes in drawing.layers.items():
        if shapes:
            opacity = ' opacity="0"' if name in hidden else ""
            parts += [f'<g class="{name}"{opacity}>', *map(_element, shapes), "</g>"]
    return "\n".join(filter(None, [*parts, "</svg>\n"]))


def _n(cells: float) -> str:
    return f"{round(cells * UNIT, 1):g}"


def _points(points: Sequence[Point]) -> str:
    return " ".join(f"{_n(across)},{_n(down)}" for across, down in points)


def _paint(fill: str | None, stroke: str | None = None, width: float = 0) -> str:
    outline = f' stroke="{stroke}" stroke-width="{_n(width)}"' if stroke else ""
    return f'fill="{fill or "none"}"{outline}'


def _element(shape: Shape) -> str:
    match shape:
        case Box((across, down), (wide, high), fill, rounding, stroke, width):
            place = f'x="{_n(across)}" y="{_n(down)}" width="{_n(wide)}" height="{_n(high)}"'
            return f'<rect {place} rx="{_n(rounding)}" {_paint(fill, stroke, width)}/>'
        case Disc((across, down), radius, fill, stroke, width):
            place = f'cx="{_n(across)}" cy="{_n(down)}" r="{_n(radius)}"'
            return f"<circle {place} {_paint(fill, stroke, width)}/>"
        case Line(points, stroke, width):
            return f'<polyline points="{_points(points)}" {_paint(None, stroke, width)}/>'
        case Polygon(points, fill):
            return f'<polygon points="{_points(points)}" {_paint(fill)}/>'
    (across, down), text, size, fill, bold, centred = shape
    weight = ' font-weight="700"' if bold else ""
    anchor = ' text-anchor="middle"' if centred else ""
    place = f'x="{_n(across)}" y="{_n(down + 0.36 * size)}" font-size="{_n(size)}"'
    return f"<text {place} {_paint(fill)}{weight}{anchor}>{escape(text)}</text>"
