"""Several drawings on one page."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil, sqrt
from typing import NamedTuple

from carom.model.messages import joined
from carom.pictures.compose import Composer
from carom.pictures.palette import Palette
from carom.pictures.scene import Scene
from carom.pictures.shapes import Box, Drawing, Point, Shape, shifted

MAX_CELLS = 100_000
PIXELS = 32  # to a cell


class Sheet(NamedTuple):
    """A page, and each drawing on it with the point where its top left corner lies."""

    page: Box
    drawings: list[tuple[Point, Drawing]]

    def as_one_drawing(self) -> Drawing:
        layers: dict[str, list[Shape]] = {}
        for number, ((left, top), drawing) in enumerate(self.drawings, 1):
            corner = drawing.sheet.corner
            by = left - corner[0], top - corner[1]
            shapes = (shape for layer in drawing.layers.values() for shape in layer)
            layers[f"level-{number}"] = [shifted(shape, by) for shape in shapes]
        return Drawing(self.page, layers, PIXELS)


def sheet(levels: Sequence[Sequence[Scene]], palette: Palette) -> Sheet:
    """Each level's panels, in reading order and numbered, in about as many columns as rows."""
    drawings = []
    for number, panels in enumerate(levels, 1):
        for panel in panels:
            caption = panel.caption
            if len(levels) > 1:
                caption = joined([f"{number}.", caption], " ")
            composer = Composer(panel._replace(caption=caption), palette, PIXELS, is_thumbnail=True)
            drawings.append(composer.drawing())
    columns = ceil(sqrt(len(drawings)))
    rows = [drawings[at : at + columns] for at in range(0, len(drawings), columns)]
    widths = (max(each.sheet.size[0] for each in drawings[col::columns]) for col in range(columns))
    lefts = [0, *accumulate(widths)]
    tops = [0, *accumulate(max(each.sheet.size[1] for each in row) for row in rows)]

    corners = ((left, top) for top in tops[:-1] for left in lefts[:-1])
    page = Box((0, 0), (lefts[-1], tops[-1]), palette.paper)
    return Sheet(page, list(zip(corners, drawings, strict=False)))
