"""The image from which a level editor takes Carom's tiles."""

from carom.formats.editors.words import GOAL, ROBOT, STAMP_PIXELS, STAMPS_IN_A_ROW, Stamp, Tileset
from carom.model.mark import Mark
from carom.pictures.palette import Palette, ink_on, palette_of
from carom.pictures.pen import ShapePen
from carom.pictures.shapes import (
    Box,
    Disc,
    Drawing,
    Label,
    Polygon,
    Shape,
    centre,
    ring_of,
    shifted,
    square,
)

WALL_INSET = 0.07  # A wall lies on the edge, and must keep inside its own stamp.


def tileset_drawing(tileset: Tileset) -> Drawing:
    """It has no background, so that one stamp can lie on another."""
    palette = palette_of("light")
    shapes = []
    for number, stamp in enumerate(tileset.stamps):
        row, col = divmod(number, STAMPS_IN_A_ROW)
        shapes += [shifted(shape, (col, row)) for shape in _shapes_of(stamp, palette)]
    sheet = Box((0, 0), (STAMPS_IN_A_ROW, tileset.rows), None)
    return Drawing(sheet, {"stamps": shapes}, STAMP_PIXELS)


def _shapes_of(stamp: Stamp, palette: Palette) -> list[Shape]:
    at, color = centre((0, 0)), palette.robots.get(stamp.robot, palette.ink)
    if stamp.tile and stamp.tile.on_edge:
        corner = 1 - 2 * WALL_INSET
        if stamp.variant == "right":
            return [Box((corner, 0), (1 - corner, 1), palette.ink)]
        return [Box((0, corner), (1, 1 - corner), palette.ink)]
    if stamp.tile:
        pen = ShapePen(palette, palette.robots, {name: name[0].upper() for name in palette.robots})
        words = tuple(filter(None, (stamp.variant, stamp.robot)))
        return pen.shapes_of(stamp.tile, [Mark(stamp.tile.name, ((0, 0),), words)])
    if stamp.word == ROBOT:
        initial = Label(at, stamp.robot[0].upper(), 0.38, ink_on(color, palette))
        return [Disc(at, 0.36, color), initial]
    if stamp.word == GOAL:
        frame = square(at, 0.8, None, 0.16)._replace(stroke=color, width=0.075)
        return [frame, Polygon(ring_of(at, [0.28, 0.12] * 5), color)]
    return [square(at, 0.96, palette.ice)]
