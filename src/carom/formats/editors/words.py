"""What the names on a map mean, and the stamps with which Carom writes a map."""

import re
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from carom.formats.editors.level import Thing
from carom.formats.entries import Letters
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import DIRECTIONS
from carom.model.messages import Message
from carom.model.puzzle import ANY, COLORS
from carom.rules import rule_set
from carom.rules.base import Rules
from carom.rules.tiles import Tile

ICE, ROBOT, HELPER, GOAL, IGNORE = "ice", "robot", "helper", "goal", "ignore"
SLANT_NAMES = {"/": "slash", "\\": "backslash"}
STAMP_PIXELS, STAMPS_IN_A_ROW = 32, 8


def plain(name: str) -> str:
    """One spelling for `One_way`, `one-way` and `OneWay`."""
    for slant, word in SLANT_NAMES.items():
        name = name.replace(slant, word)
    return re.sub(r"[\W_]", "", name).lower()


class Stamp(NamedTuple):
    """One meaning that can be put on a cell: a piece's word or a tile, with what more it needs."""

    word: str
    tile: Tile | None = None
    variant: str = ""
    robot: str = ""

    @classmethod
    def of(cls, tile: Tile, variant: str = "", robot: str = "") -> "Stamp":
        return cls(tile.label.lower(), tile, variant, robot)


def variant_property(tile: Tile) -> str:
    """The name of the custom property that chooses among a tile's variants."""
    if tile.on_edge:
        return "side"
    if tile.variants == DIRECTIONS:
        return "direction"
    if set(tile.variants) == set(SLANT_NAMES):
        return "slant"
    return "letter" if all(map(str.isalpha, tile.variants)) else "value"


def variants_of(tile: Tile) -> tuple[str, ...]:
    """A wall may be drawn on any side of its cell."""
    return DIRECTIONS if tile.on_edge else tile.variants


class Vocabulary:
    """The words of a rule set, and a user's legend."""

    def __init__(self, rules: type[Rules], legend: Letters) -> None:
        self._stamps = {word: Stamp(word) for word in (ICE, ROBOT, HELPER, GOAL, IGNORE)}
        for tile in rules.tiles:
            for variant in ("", *variants_of(tile)):
                for name in (tile.name, tile.label):
                    self._stamps[plain(name + variant)] = Stamp.of(tile, variant)
        self._own: dict[str, list[Stamp]] = {}
        for name, meaning in legend:
            if not (stamps := self._stamps_in(meaning)):
                choices = ", ".join(dict.fromkeys(stamp.word for stamp in self._stamps.values()))
                hint = Message("use {choices}", choices=choices)
                raise PuzzleError(
                    Message("a legend cannot mean {word}", word=quote(meaning), hint=hint)
                )
            if self._own.setdefault(name.casefold(), stamps) != stamps:
                raise PuzzleError(
                    Message("the legend gives {letter} two meanings", letter=quote(name))
                )

    def meaning_of(self, thing: Thing) -> list[Stamp]:
        """Empty if it has none."""
        for name in (*thing.aliases, thing.name):
            if name.casefold() in self._own:
                return self._own[name.casefold()]
        return self._stamps_in(thing.name)

    def _stamps_in(self, meaning: str) -> list[Stamp]:
        words = list(map(plain, meaning.split("+")))
        is_known = all(word in self._stamps for word in words)
        return [self._stamps[word] for word in words] if is_known else []


def ignored_names(legend: Letters) -> set[str]:
    return {name.casefold() for name, meaning in legend if plain(meaning) == IGNORE}


class Tileset:
    """Every stamp of some rule sets. `carom.pictures.tileset` draws its image."""

    def __init__(self, rule_names: Iterable[str]) -> None:
        tiles = {tile.name: tile for name in rule_names for tile in rule_set(name).tiles}
        self.stamps = list(self._stamps(tiles.values()))
        self.rows = -(-len(self.stamps) // STAMPS_IN_A_ROW)
        self.width, self.height = STAMP_PIXELS * STAMPS_IN_A_ROW, STAMP_PIXELS * self.rows
        # Maps in one folder share an image. Another set of stamps must not take its place.
        listed = repr([(stamp.word, stamp.variant, stamp.robot) for stamp in self.stamps])
        self.image_name = f"carom-tiles-{zlib.crc32(listed.encode()):08x}.png"

    @staticmethod
    def _stamps(tiles: Iterable[Tile]) -> Iterator[Stamp]:
        yield Stamp(ICE)
        for tile in tiles:
            for variant in tile.variants or [""]:
                robots = COLORS if tile.colored else [""]
                yield from (Stamp.of(tile, variant, robot) for robot in robots)
        yield from (Stamp(ROBOT, robot=name) for name in COLORS)
        yield from (Stamp(GOAL, robot=name) for name in (*COLORS, ANY))

    def number_of(self, stamp: Stamp) -> int:
        """A robot whose name is no colour looks like the last that has one."""
        if stamp not in self.stamps:
            stamp = stamp._replace(robot=COLORS[-1])
        return self.stamps.index(stamp)
