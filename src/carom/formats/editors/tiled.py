"""Reads a map of Tiled, from XML or from JSON."""

import posixpath
import struct
import sys
import zlib
from base64 import b64decode
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from carom.formats.editors import level as levels
from carom.formats.editors.documents import entry_of, json_in, referred
from carom.formats.editors.level import Json, Level, Link, Thing, Turn, refusing_damage
from carom.formats.editors.meaning import puzzle_of
from carom.formats.editors.tmx import SHAPES, xml_in
from carom.formats.editors.words import ignored_names
from carom.formats.entries import Claim, ReadOptions
from carom.formats.text import Text
from carom.model.errors import PuzzleError, quote
from carom.model.messages import Message
from carom.model.puzzle import Puzzle

ENDINGS = {"tileset": (".tsx", ".tsj", ".json"), "template": (".tx", ".tj", ".json")}
# The top bits of a tile's number flip it, in this order.
FLIPS = {
    1 << 29: levels.mirrored_in_diagonal,
    1 << 31: levels.mirrored_sideways,
    1 << 30: levels.upside_down,
}
NUMBER_BITS = (1 << 28) - 1


def read(source: Text, options: ReadOptions) -> Iterator[Claim]:
    if found := _document_in(source):
        start, end, document = found
        yield Claim(start, end, [entry_of(partial(_puzzle, document, options))])


def _document_in(source: Text) -> tuple[int, int, Json] | None:
    brace, tag = source.text.find("{"), source.text.find("<")
    is_json = brace >= 0 and not 0 <= tag < brace
    with refusing_damage():
        return json_in(source) if is_json else xml_in(source)


def _puzzle(document: Json, options: ReadOptions) -> Puzzle:
    if document.get("type", "map") != "map":
        raise PuzzleError(Message("this file belongs to a level, and is none itself"))
    if (kind := document["orientation"]) != "orthogonal":
        raise PuzzleError(Message("this map is {kind}, and not orthogonal", kind=quote(kind)))
    return puzzle_of(_Map(document, options).level, options)


def _class_of(record: Json) -> str:
    return str(record.get("class") or record.get("type") or "")


def _properties(record: Json) -> Json:
    found = {}
    for each in record.get("properties", ()):
        value = each["value"]
        if each.get("type") == "object":
            value = Link(value) if value else None
        found[str(each["name"])] = value
    return found


class _Tile(NamedTuple):
    name: str = ""
    properties: Mapping[str, Any] = MappingProxyType({})
    turns: tuple[Turn, ...] = ()
    alignment: str = "topleft"  # the point of an object that its x and y give


class _Tileset(NamedTuple):
    first_number: int
    tiles: dict[int, Json]
    alignment: str


class _Map:
    def __init__(self, document: Json, options: ReadOptions) -> None:
        self.options, self.ignored = options, ignored_names(options.legend)
        self.files: dict[str, Json] = {}
        self.cell_size = float(document["tileheight"]), float(document["tilewidth"])
        self.tilesets = [self._tileset(each, "") for each in document.get("tilesets", ())]
        is_infinite = document.get("infinite") in (True, "1")
        size = None if is_infinite else (int(document["height"]), int(document["width"]))
        name = Path(options.path).stem if options.path else None
        self.level = Level(name, size, _properties(document))
        self._add_layers(document, 0, 0)

    def _file(self, name: str, kind: str) -> Json:
        def parse(text: Text) -> Json | None:
            found = _document_in(text)
            return found[2] if found and found[2].get("type") == kind else None

        if name not in self.files:
            self.files[name] = referred(name, ENDINGS[kind], self.options, parse)
        return self.files[name]

    def _tileset(self, record: Json, folder: str) -> _Tileset:
        first_number = int(record["firstgid"])
        if "source" in record:
            record = self._file(posixpath.join(folder, record["source"]), "tileset")
        alignment = record.get("objectalignment", "unspecified")
        tiles = {int(tile["id"]): tile for tile in record.get("tiles", ())}
        return _Tileset(first_number, tiles, alignment.replace("unspecified", "bottomleft"))

    def _tile(self, flagged: int, tilesets: Sequence[_Tileset]) -> _Tile:
        number = flagged & NUMBER_BITS
        turns = tuple(flip for bit, flip in FLIPS.items() if flagged & bit)
        earlier = [tileset for tileset in tilesets if tileset.first_number <= number]
        if not earlier:
            return _Tile(turns=turns, alignment="bottomleft")
        tileset = max(earlier, key=lambda each: each.first_number)
        record = tileset.tiles.get(number - tileset.first_number, {})
        return _Tile(_class_of(record), _properties(record), turns, tileset.alignment)

    def _add_layers(self, group: Json, down: float, right: float) -> None:
        """Hidden layers count too, as a game's collisions are often hidden."""
        for layer in group.get("layers", ()):
            name = str(layer.get("name", ""))
            if name.casefold() in self.ignored:
                continue
            shift = (
                down + float(layer.get("offsety", 0)) / self.cell_size[0],
                right + float(layer.get("offsetx", 0)) / self.cell_size[1],
            )
            self._add_layers(layer, *shift)
            for record in layer.get("objects", ()):
                self._add_object(record, name, *shift)
            if layer["type"] == "tilelayer":
                chunks = layer.get("chunks", ()) if self.level.size is None else [layer]
                for chunk in chunks:
                    self._add_tiles(chunk, layer, *shift)

    def _add_tiles(self, chunk: Json, layer: Json, down: float, right: float) -> None:
        rows, cols = self.level.size or (int(chunk["height"]), int(chunk["width"]))
        self.level.make_room(rows, cols)
        numbers = _numbers(chunk["data"], layer, rows * cols)
        down, right = down + int(chunk.get("y", 0)), right + int(chunk.get("x", 0))
        for flagged, cells in levels.cells_by_value(numbers, rows, cols).items():
            if flagged & NUMBER_BITS:
                tile, aliases = self._tile(flagged, self.tilesets), (str(flagged & NUMBER_BITS),)
                name = str(layer.get("name", ""))
                thing = Thing(name, tile.name, aliases, cells, tile.properties, tile.turns)
                self.level.add_tiles(thing, down, right)

    def _add_object(self, own: Json, layer: str, down: float, right: float) -> None:
        template = self._file(own["template"], "template") if "template" in own else {}
        inherited = template.get("object", {})
        record, tile = inherited | own, _Tile()
        aliases = [str(record.get("name", ""))]
        if "gid" in own:
            tile = self._tile(int(own["gid"]), self.tilesets)
            aliases.insert(0, str(int(own["gid"]) & NUMBER_BITS))
        elif "gid" in inherited:
            tileset = self._tileset(template["tileset"], posixpath.dirname(own["template"]))
            tile = self._tile(int(inherited["gid"]), [tileset])
        name = _class_of(own) or _class_of(inherited)
        if name:
            aliases = []
        elif tile.name:
            aliases = aliases[:-1]

        properties = dict(tile.properties) | _properties(inherited) | _properties(own)
        properties["object name"] = record.get("name")
        quarters, rest = divmod(float(record.get("rotation", 0)) % 360, 90)
        rotation = (levels.turned_clockwise,) * int(quarters)
        thing = Thing(layer, name or tile.name, tuple(aliases), [], properties)
        thing = thing._replace(turns=tile.turns + rotation, object_id=int(own.get("id", 0)))
        if rest or any(shape in record for shape in SHAPES):
            fault = Message(
                "only a rectangle, a point or a tile that is square to the grid has cells"
            )
            self.level.things.append(thing._replace(fault=fault))
            return

        usual_size = self.cell_size if "gid" in record else (0, 0)
        height = float(record.get("height", usual_size[0]))
        width = float(record.get("width", usual_size[1]))
        top, left, bottom, end = _outline(height, width, tile.alignment, int(quarters))
        cell_height, cell_width = self.cell_size
        self.level.add_object(
            thing,
            down + (float(record.get("y", 0)) + top) / cell_height,
            right + (float(record.get("x", 0)) + left) / cell_width,
            (bottom - top) / cell_height,
            (end - left) / cell_width,
        )


def _outline(height: float, width: float, alignment: str, quarters: int) -> list[float]:
    """An object's top, left, bottom and right, from the point about which it is turned."""
    top = 0 if "top" in alignment else -height if "bottom" in alignment else -height / 2
    left = 0 if "left" in alignment else -width if "right" in alignment else -width / 2
    bottom, right = top + height, left + width
    for _ in range(quarters):
        top, left, bottom, right = left, -bottom, right, -top
    return [top, left, bottom, right]


def _numbers(data: str | list[int], layer: Json, count: int) -> Sequence[int]:
    if isinstance(data, list):
        return data
    if layer.get("encoding") != "base64":
        return [int(number) for number in data.split(",") if number.strip()]
    packed = b64decode(data)
    if method := layer.get("compression"):
        packed = _decompressed(packed, method, 4 * count + 1)
    if len(packed) != 4 * count:
        cause = Message("the layer {layer} is not as large as its map", layer=quote(layer["name"]))
        raise PuzzleError(cause)
    return struct.unpack(f"<{count}I", packed)


def _decompressed(data: bytes, method: str, most_bytes: int) -> bytes:
    """No more than so many bytes are unpacked, however many the data would give."""
    damaged = PuzzleError(Message("a layer is not compressed by {method}", method=quote(method)))
    if method == "zstd":
        if sys.platform == "emscripten":
            raise PuzzleError(Message("this page cannot unpack zstd, so save the map with zlib"))
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd
        try:
            return zstd.ZstdDecompressor().decompress(data, most_bytes)
        except zstd.ZstdError:
            raise damaged from None
    try:
        either_header = zlib.MAX_WBITS + 32  # that of zlib, or that of gzip
        return zlib.decompressobj(either_header).decompress(data, most_bytes)
    except zlib.error:
        raise damaged from None
