"""The shapes of what never moves: the grid, its rulers, and a printed board's targets."""

from collections.abc import Iterator

from carom.model.board import Board
from carom.model.mark import Mark
from carom.pictures.palette import Palette, mix
from carom.pictures.pen import ShapePen
from carom.pictures.shapes import Box, Drawing, Label, Line, Polygon, Shape, centre, ring_of, square
from carom.ricochet import printed
from carom.rules.tiles import STANDARD, Tile

TARGET_RADII = {
    "circle": [0.19] * 24,
    "triangle": [0.24] * 3,
    "square": [0.17, 0.24] * 4,
    "hexagon": [0.215] * 6,
    "vortex": [0.25, 0.1] * 8,
}


def grid(board: Board, palette: Palette) -> Iterator[Shape]:
    yield Box((0, 0), (board.cols, board.rows), palette.ice)
    for row in range(1, board.rows):
        yield Line([(0, row), (board.cols, row)], palette.grid, 0.025)
    for col in range(1, board.cols):
        yield Line([(col, 0), (col, board.rows)], palette.grid, 0.025)


def targets(
    board: Board, palette: Palette, fading: float = 0.45, size: float = 1.4
) -> Iterator[Shape]:
    """A printed game board has its centre piece and its targets."""
    numbers = printed.quarters_under(board)
    if numbers is None:
        return
    yield square((printed.SIDE / 2, printed.SIDE / 2), 2, palette.block)
    for cell, color, shape in printed.targets_of(numbers):
        fill = mix(palette.robots.get(color, palette.ink), palette.ice, fading)
        yield Polygon(
            ring_of(centre(cell), [size * radius for radius in TARGET_RADII[shape]]), fill
        )
        if color in palette.robots:
            yield Label(centre(cell), color[0].upper(), 0.2 * size, palette.ink)


def frame(board: Board, palette: Palette) -> Shape:
    return Box((0, 0), (board.cols, board.rows), None, 0.04, palette.ink, 0.0975)


def rulers(board: Board, palette: Palette, zoom: float) -> Iterator[Shape]:
    step, size, gap = 1 if max(board.rows, board.cols) <= 32 else 5, 0.27 * zoom, 0.36 * zoom
    for row in range(0, board.rows, step):
        yield Label((-gap, row + 0.5), str(row), size, palette.faint, bold=False)
    for col in range(0, board.cols, step):
        yield Label((col + 0.5, -gap * 0.9), str(col), size, palette.faint, bold=False)


def icon(tile: Tile, palette: Palette) -> Drawing:
    """One cell with the tile on it."""
    words = tile.variants[:1] + (("red",) if tile.colored else ())
    mark = Mark(tile.name, tuple((0, 2 * i) for i in range(tile.span)), words)
    shapes = ShapePen(palette, palette.robots, {"red": ""}).shapes_of(tile, [mark])
    sheet = Box((0.5 if tile.on_edge else 0, 0), (1, 1), palette.ice)
    return Drawing(sheet, {"tile": list(shapes)}, 24)


def quarter(number: int, palette: Palette) -> Drawing:
    """A printed quarter as it lies in the north-west, drawn boldly for a small picture."""
    board, half = printed.as_printed((number,) * 4), printed.SIDE / 2
    pen = ShapePen(palette, palette.robots, dict.fromkeys(palette.robots, ""))
    lines = [
        s for tile in STANDARD.values() for s in pen.shapes_of(tile, board.marks_of(tile.name))
    ]
    shapes = [*grid(board, palette), *targets(board, palette, 0, 1.7), frame(board, palette)]
    shapes += [line._replace(width=1.8 * line.width) for line in lines if isinstance(line, Line)]
    return Drawing(Box((-0.1, -0.1), (half + 0.2, half + 0.2), palette.ice), {"ground": shapes}, 16)
