"""The shapes of what never moves: the grid, blocks, floor, holes, walls and printed targets."""

from collections.abc import Iterator

from carom.formats import tiles
from carom.model.board import Board
from carom.pictures.palette import Palette, mix
from carom.pictures.shapes import Box, Disc, Label, Line, Polygon, Shape, centre, ring_of, square

WALL = 0.13
TARGET_RADII = {
    "circle": [0.19] * 24,
    "triangle": [0.24] * 3,
    "square": [0.17, 0.24] * 4,
    "hexagon": [0.215] * 6,
    "vortex": [0.25, 0.1] * 8,
}


def ground(board: Board, palette: Palette) -> Iterator[Shape]:
    yield Box((0, 0), (board.cols, board.rows), palette.ice)
    for cell in board.floor:
        across, down = centre(cell)
        yield square((across, down), 1, palette.floor)
        for right, below in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
            dot = (across + right / 4, down + below / 4)
            yield Disc(dot, 0.04, mix(palette.floor, palette.ink, 0.35))
    for row in range(1, board.rows):
        yield Line([(0, row), (board.cols, row)], palette.grid, 0.025)
    for col in range(1, board.cols):
        yield Line([(col, 0), (col, board.rows)], palette.grid, 0.025)
    for cell in board.blocks:
        yield square(centre(cell), 0.9, palette.block, 0.13)
    for cell in board.holes:
        yield Disc(centre(cell), 0.37, palette.hole, mix(palette.ice, palette.block, 0.5), 0.08)


def printed(
    board: Board, palette: Palette, fading: float = 0.45, size: float = 1
) -> Iterator[Shape]:
    """A printed game board has its centre piece and its targets."""
    if (numbers := tiles.tiles_of(board)) is None:
        return
    yield square((tiles.SIDE / 2, tiles.SIDE / 2), 2, palette.block)
    for cell, color, shape in tiles.targets_of(numbers):
        fill = mix(palette.robots.get(color, palette.ink), palette.ice, fading)
        yield Polygon(
            ring_of(centre(cell), [size * radius for radius in TARGET_RADII[shape]]), fill
        )


def walls(board: Board, palette: Palette, weight: float = 1) -> Iterator[Shape]:
    for row, col, side in board.walls:
        start = (col + 1, row) if side == "right" else (col, row + 1)
        yield Line([start, (col + 1, row + 1)], palette.ink, WALL * weight)
    yield Box((0, 0), (board.cols, board.rows), None, 0.04, palette.ink, WALL * 0.75)


def rulers(board: Board, palette: Palette, zoom: float) -> Iterator[Shape]:
    step, size, gap = 1 if max(board.rows, board.cols) <= 32 else 5, 0.27 * zoom, 0.36 * zoom
    for row in range(0, board.rows, step):
        yield Label((-gap, row + 0.5), str(row), size, palette.faint, bold=False)
    for col in range(0, board.cols, step):
        yield Label((col + 0.5, -gap * 0.9), str(col), size, palette.faint, bold=False)
