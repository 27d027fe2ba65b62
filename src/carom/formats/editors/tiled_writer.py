"""Writes a map for Tiled. Plain tiles go into layers, and what has properties becomes an object."""

import json

from carom.formats.editors.level import Json
from carom.formats.editors.stamping import Stamped, properties_of, stamps_on
from carom.formats.editors.tmx import as_xml
from carom.formats.editors.words import (
    ICE,
    ROBOT,
    STAMP_PIXELS,
    STAMPS_IN_A_ROW,
    Stamp,
    Tileset,
    variant_property,
)
from carom.model.puzzle import Puzzle

TYPES = {bool: "bool", int: "int", str: "string"}
SHOWN = {"x": 0, "y": 0, "opacity": 1, "visible": True}
TILE_SIZE = {"tilewidth": STAMP_PIXELS, "tileheight": STAMP_PIXELS}


def write_tmx(puzzle: Puzzle) -> str:
    return as_xml(_map(puzzle))


def write_tmj(puzzle: Puzzle) -> str:
    return json.dumps(_map(puzzle))


def _map(puzzle: Puzzle) -> Json:
    tileset, board = Tileset([puzzle.rules]), puzzle.board
    stamped = list(stamps_on(puzzle))
    grids = [[1 + tileset.number_of(Stamp(ICE))] * len(board.cells)]
    objects: list[Json] = []
    for each in stamped:
        number, index = 1 + tileset.number_of(each.stamp), board.index(each.cell)
        if each.properties:
            objects.append(_object(each, number, len(objects) + 1))
            continue
        if grids[-1][index]:
            grids.append([0] * len(board.cells))
        next(grid for grid in grids if not grid[index])[index] = number

    size = {"width": board.cols, "height": board.rows}
    names = ["Ice", *(f"Tiles {number}" for number in range(1, len(grids)))]
    layers: list[Json] = [
        {"type": "tilelayer", "name": name, **size, "data": grid}
        for name, grid in zip(names, grids, strict=True)
    ]
    layers.append(
        {"type": "objectgroup", "name": "Pieces", "draworder": "index", "objects": objects}
    )
    return {
        "type": "map",
        "version": "1.8",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        **size,
        **TILE_SIZE,
        "infinite": False,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": len(objects) + 1,
        "properties": _listed(properties_of(puzzle)),
        "tilesets": [_tileset(tileset)],
        "layers": [{"id": id, **SHOWN, **layer} for id, layer in enumerate(layers, 1)],
    }


def _object(stamped: Stamped, number: int, id: int) -> Json:
    """A tile's position is that of its bottom left corner."""
    row, col = stamped.cell
    return {
        "id": id,
        "gid": number,
        "x": col * STAMP_PIXELS,
        "y": (row + 1) * STAMP_PIXELS,
        "width": STAMP_PIXELS,
        "height": STAMP_PIXELS,
        "visible": True,
        "properties": _listed(stamped.properties),
    }


def _tileset(tileset: Tileset) -> Json:
    tiles = []
    for number, stamp in enumerate(tileset.stamps):
        properties = {ROBOT: stamp.robot} if stamp.robot else {}
        if stamp.tile and stamp.variant:
            properties[variant_property(stamp.tile)] = stamp.variant
        tile = {"id": number, "type": stamp.word}
        tiles.append(tile | {"properties": _listed(properties)} if properties else tile)
    return {
        "firstgid": 1,
        "name": "Carom",
        **TILE_SIZE,
        "tilecount": tileset.rows * STAMPS_IN_A_ROW,
        "columns": STAMPS_IN_A_ROW,
        "margin": 0,
        "spacing": 0,
        "image": tileset.image_name,
        "imagewidth": tileset.width,
        "imageheight": tileset.height,
        "tiles": tiles,
    }


def _listed(properties: Json) -> list[Json]:
    return [
        {"name": name, "type": TYPES[type(value)], "value": value}
        for name, value in properties.items()
    ]
