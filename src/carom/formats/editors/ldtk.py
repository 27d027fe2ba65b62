"""Reads a project of LDtk. Each of its levels is a puzzle."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from carom.formats.editors.documents import entry_of, json_in, referred
from carom.formats.editors.level import Json, Level, Link, Thing, cells_by_value, refusing_damage
from carom.formats.editors.meaning import puzzle_of
from carom.formats.editors.words import ignored_names
from carom.formats.entries import Claim, ReadOptions
from carom.formats.text import Text
from carom.model.errors import PuzzleError, quote
from carom.model.messages import Message
from carom.model.puzzle import Puzzle


def read(source: Text, options: ReadOptions) -> Iterator[Claim]:
    if not (found := json_in(source)):
        return
    start, end, project = found
    if "layerInstances" in project:
        raise source.error(start, Message("this file belongs to a project, so give its .ldtk file"))
    entries = []
    with refusing_damage():
        worlds = project.get("worlds") or [project]
        for world in worlds:
            for level in world["levels"]:
                name = str(level["identifier"])
                if len(worlds) > 1:
                    name = f"{world['identifier']}/{name}"
                entries.append(entry_of(partial(_puzzle, project, level, name, options), name))
    yield Claim(start, end, entries or [source.error(start, Message("there is no board here"))])


def _puzzle(project: Json, record: Json, name: str, options: ReadOptions) -> Puzzle:
    if record.get("layerInstances") is None:
        record = referred(record["externalRelPath"], (".ldtkl",), options, _level_in)
    ignored = ignored_names(options.legend)
    # LDtk lists the top layer first. An auto-layer only dresses what an IntGrid says.
    layers = [
        layer
        for layer in reversed(record["layerInstances"])
        if layer["__identifier"].casefold() not in ignored and layer["__type"] != "AutoLayer"
    ]
    side = _cell_side(layers, project)
    size = ceil(record["pxHei"] / side), ceil(record["pxWid"] / side)
    level = Level(name, size, _fields(record))
    for layer in layers:
        shift = layer["__pxTotalOffsetY"] / side, layer["__pxTotalOffsetX"] / side
        if layer["__type"] == "IntGrid":
            _add_values(level, layer, project, shift)
        if layer["gridTiles"]:
            fault = Message("painted tiles have no meaning in LDtk, so their layer must be ignored")
            level.things.append(Thing(layer["__identifier"], "", ("tiles",), [], fault=fault))
        for entity in layer["entityInstances"]:
            _add_entity(level, entity, layer["__identifier"], side, shift)
    return puzzle_of(level, options)


def _level_in(text: Text) -> Json | None:
    found = json_in(text)
    return found[2] if found and "layerInstances" in found[2] else None


def _cell_side(layers: list[Json], project: Json) -> int:
    """That of the IntGrid layers, in pixels. Entities may snap to a finer grid."""
    grids = [layer for layer in layers if layer["__type"] == "IntGrid"]
    used = [layer for layer in grids if any(layer["intGridCsv"])]
    for layer in used:
        if layer["__gridSize"] != used[0]["__gridSize"]:
            cause = Message(
                "the layers {one} and {other} have cells of different sizes",
                one=quote(used[0]["__identifier"]),
                other=quote(layer["__identifier"]),
                hint=Message("ignore one with {flag}", flag="--legend"),
            )
            raise PuzzleError(cause)
    telling = used or grids or layers
    return int(telling[0]["__gridSize"] if telling else project["defaultGridSize"])


def _fields(record: Json) -> Json:
    found = {}
    for field in record.get("fieldInstances", ()):
        value = field["__value"]
        is_link = value and field["__type"] == "EntityRef"
        found[str(field["__identifier"])] = Link(value["entityIid"]) if is_link else value
    return found


def _add_values(level: Level, layer: Json, project: Json, shift: tuple[float, float]) -> None:
    definitions = {each["uid"]: each for each in project["defs"]["layers"]}
    values = definitions[layer["layerDefUid"]]["intGridValues"]
    names = {each["value"]: each["identifier"] for each in values}
    size = layer["__cHei"], layer["__cWid"]
    level.make_room(*size)
    for value, cells in cells_by_value(layer["intGridCsv"], *size).items():
        thing = Thing(layer["__identifier"], names.get(value) or "", (str(value),), cells)
        level.add_tiles(thing, *shift)


def _add_entity(
    level: Level, entity: Json, layer: str, side: int, shift: tuple[float, float]
) -> None:
    """An entity's position is that of its pivot."""
    (x, y), (pivot_x, pivot_y) = entity["px"], entity["__pivot"]
    height, width = entity["height"] / side, entity["width"] / side
    thing = Thing(layer, entity["__identifier"], (), [], _fields(entity))
    top, left = shift[0] + y / side - pivot_y * height, shift[1] + x / side - pivot_x * width
    level.add_object(thing._replace(object_id=entity.get("iid", "")), top, left, height, width)
