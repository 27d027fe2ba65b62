"""Writes a project for LDtk. The ground is an IntGrid, and all else is an entity."""

import json
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import count
from uuid import NAMESPACE_OID, uuid5

from carom.formats.editors.level import Json
from carom.formats.editors.stamping import Stamped, properties_of, stamps_on
from carom.formats.editors.words import (
    ICE,
    ROBOT,
    SLANT_NAMES,
    STAMP_PIXELS,
    STAMPS_IN_A_ROW,
    Stamp,
    Tileset,
)
from carom.model.puzzle import Puzzle

GROUND_COLORS = {"blocks": "#3B4A66", "floor": "#F0DDB8", "holes": "#111826"}
TYPES = {bool: "Bool", int: "Int", str: "String"}


def write(puzzle: Puzzle) -> str:
    return write_pack([puzzle])


def write_pack(puzzles: Sequence[Puzzle]) -> str:
    return json.dumps(_Project(puzzles).record)


@cache
def _usual(kind: str) -> Json:
    """What LDtk's schema asks of that kind of object, and what says nothing of a puzzle."""
    text = files("carom.formats.editors").joinpath("ldtk_defaults.json").read_text("utf-8")
    return dict(json.loads(text)[kind])


def _identifier(stamp: Stamp) -> str:
    words = [stamp.word, SLANT_NAMES.get(stamp.variant, stamp.variant)]
    return re.sub(r"\W", "_", " ".join(words).strip()).capitalize()


class _Project:
    def __init__(self, puzzles: Sequence[Puzzle]) -> None:
        self.uids = count(1)
        self.seed = uuid5(NAMESPACE_OID, repr(list(puzzles)))
        self.tileset = Tileset(puzzle.rules for puzzle in puzzles)
        self.tileset_uid = next(self.uids)
        self.values: dict[Stamp, Json] = {}
        self.entities: dict[str, Json] = {}
        for stamp in self.tileset.stamps:
            self._define(stamp)
        self.layers = [
            self._layer_definition("Pieces", "Entities", []),
            self._layer_definition("Ground", "IntGrid", list(self.values.values())),
        ]
        properties = list(map(properties_of, puzzles))
        self.level_fields = [
            self._field_definition(name, {type(each[name]) for each in properties if name in each})
            for name in dict.fromkeys(name for each in properties for name in each)
        ]
        levels = [self._level(puzzle, number) for number, puzzle in enumerate(puzzles, 1)]
        definitions = {
            "layers": self.layers,
            "entities": list(self.entities.values()),
            "tilesets": [self._tileset_definition()],
            "levelFields": self.level_fields,
            "enums": [],
            "externalEnums": [],
        }
        self.record = _usual("project") | {
            "iid": self._iid(),
            "dummyWorldIid": self._iid(),
            "nextUid": next(self.uids),
            "defs": definitions,
            "levels": levels,
        }

    def _iid(self) -> str:
        """The same puzzles give the same file."""
        return str(uuid5(NAMESPACE_OID, f"{self.seed} {next(self.uids)}"))

    def _picture(self, stamp: Stamp) -> Json:
        row, col = divmod(self.tileset.number_of(stamp), STAMPS_IN_A_ROW)
        corner = {"x": col * STAMP_PIXELS, "y": row * STAMP_PIXELS}
        return {"tilesetUid": self.tileset_uid, **corner, "w": STAMP_PIXELS, "h": STAMP_PIXELS}

    def _tileset_definition(self) -> Json:
        return _usual("tileset") | {
            "uid": self.tileset_uid,
            "relPath": self.tileset.image_name,
            "pxWid": self.tileset.width,
            "pxHei": self.tileset.height,
            "__cWid": STAMPS_IN_A_ROW,
            "__cHei": self.tileset.rows,
        }

    def _define(self, stamp: Stamp) -> None:
        name = _identifier(stamp)
        if stamp.tile and stamp.tile.name in GROUND_COLORS:
            self.values[stamp] = {
                "value": len(self.values) + 1,
                "identifier": stamp.word,
                "color": GROUND_COLORS[stamp.tile.name],
                "tile": self._picture(stamp),
                "groupUid": 0,
            }
        elif stamp.word != ICE and name not in self.entities:
            fields = [self._field_definition(ROBOT, {str})] if stamp.robot else []
            if stamp.tile and stamp.tile.span > 1:
                fields.append(self._field_definition("pair", {int}))
            self.entities[name] = _usual("entity definition") | {
                "identifier": name,
                "uid": next(self.uids),
                "tilesetId": self.tileset_uid,
                "tileRect": self._picture(stamp),
                "fieldDefs": fields,
            }

    def _layer_definition(self, name: str, kind: str, values: list[Json]) -> Json:
        own = {"identifier": name, "uid": next(self.uids), "type": kind, "__type": kind}
        return _usual("layer definition") | own | {"intGridValues": values}

    def _field_definition(self, name: str, types: set[type]) -> Json:
        kind = TYPES[types.pop() if len(types) == 1 else str]
        own = {"identifier": name, "uid": next(self.uids), "__type": kind, "type": f"F_{kind}"}
        return _usual("field definition") | own | {"canBeNull": kind != "Bool"}

    def _level(self, puzzle: Puzzle, number: int) -> Json:
        board, uid = puzzle.board, next(self.uids)
        values, entities = [0] * len(board.cells), []
        for stamped in stamps_on(puzzle):
            if stamped.stamp in self.values:
                values[board.index(stamped.cell)] = self.values[stamped.stamp]["value"]
            else:
                entities.append(self._entity(stamped))
        layers = [
            _usual("layer")
            | {
                "__identifier": each["identifier"],
                "__type": each["type"],
                "layerDefUid": each["uid"],
            }
            | {"__cWid": board.cols, "__cHei": board.rows, "iid": self._iid(), "levelId": uid}
            for each in self.layers
        ]
        layers[0]["entityInstances"], layers[1]["intGridCsv"] = entities, values
        return _usual("level") | {
            "identifier": f"Level_{number}",
            "iid": self._iid(),
            "uid": uid,
            "pxWid": board.cols * STAMP_PIXELS,
            "pxHei": board.rows * STAMP_PIXELS,
            "fieldInstances": _fields(self.level_fields, properties_of(puzzle)),
            "layerInstances": layers,
        }

    def _entity(self, stamped: Stamped) -> Json:
        definition, (row, col) = self.entities[_identifier(stamped.stamp)], stamped.cell
        return _usual("entity") | {
            "__identifier": definition["identifier"],
            "__grid": [col, row],
            "__tile": definition["tileRect"],
            "iid": self._iid(),
            "defUid": definition["uid"],
            "px": [col * STAMP_PIXELS, row * STAMP_PIXELS],
            "fieldInstances": _fields(definition["fieldDefs"], stamped.properties),
        }


def _fields(definitions: list[Json], properties: Json) -> list[Json]:
    fields = []
    for definition in definitions:
        name, kind = definition["identifier"], definition["__type"]
        value = properties.get(name, False if kind == "Bool" else None)
        if kind == "String" and value is not None:
            value = str(value)
        stored = [] if value is None else [{"id": f"V_{kind}", "params": [value]}]
        own = {"__identifier": name, "__type": kind, "__value": value, "__tile": None}
        fields.append(own | {"defUid": definition["uid"], "realEditorValues": stored})
    return fields
