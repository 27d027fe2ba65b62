"""Several drawings on one page."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil, sqrt

from carom.pictures.compose import Composer
from carom.pictures.palette import Palette
from carom.pictures.scene import Scene
from carom.pictures.shapes import Box, Drawing, Shape, shifted

MAX_CELLS = 100_000
PIXELS = 32  # to a cell


def sheet(scenes: Sequence[Scene], palette: Palette) -> Drawing:
    """In reading order, and numbered, in about as many columns as rows."""
    drawings = []
    for number, scene in enumerate(scenes, 1):
        numbered = scene._replace(caption=f"{number}. {scene.caption}")
        drawings.append(Composer(numbered, palette, PIXELS, is_thumbnail=True).drawing())
    columns = ceil(sqrt(len(drawings)))
    rows = [drawings[at : at + columns] for at in range(0, len(drawings), columns)]
    widths = (max(each.sheet.size[0] for each in drawings[col::columns]) for col in range(columns))
    lefts = [0, *accumulate(widths)]
    tops = [0, *accumulate(max(each.sheet.size[1] for each in row) for row in rows)]
    layers: dict[str, list[Shape]] = {}
    for number, drawing in enumerate(drawings):
        (row, col), corner = divmod(number, columns), drawing.sheet.corner
        by = lefts[col] - corner[0], tops[row] - corner[1]
        shapes = (shape for layer in drawing.layers.values() for shape in layer)
        layers[f"level-{number + 1}"] = [shifted(shape, by) for shape in shapes]
    return Drawing(Box((0, 0), (lefts[-1], tops[-1]), palette.paper), layers, PIXELS)
