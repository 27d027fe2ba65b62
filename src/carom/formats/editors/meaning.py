"""Makes a puzzle of an editor's level. Whatever has no meaning is refused."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from carom.formats.editors.level import Json, Level, Link, Thing, check_size
from carom.formats.editors.words import (
    GOAL,
    HELPER,
    ICE,
    IGNORE,
    ROBOT,
    Stamp,
    Vocabulary,
    ignored_names,
    plain,
    variant_property,
    variants_of,
)
from carom.formats.entries import ReadOptions
from carom.formats.vocabulary import nearest
from carom.model.board import GROUND_TILES, Board
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import DIRECTIONS, VECTORS, Cell, as_whole, show
from carom.model.mark import Mark
from carom.model.messages import Message, either, joined
from carom.model.puzzle import ANY, COLORS, Goal, Puzzle, Robot
from carom.rules import DEFAULT_RULES, rule_set, rule_sets, rules_for
from carom.rules.base import Rules
from carom.rules.tiles import Tile

MOST_LISTED = 30
NAME_OF_VECTOR = dict(zip(VECTORS, DIRECTIONS, strict=True))

Placed = list[tuple[Thing, Stamp]]


def puzzle_of(level: Level, options: ReadOptions) -> Puzzle:
    ignored = ignored_names(options.legend)
    properties = {
        name: value
        for name, value in level.properties.items()
        if value not in (None, "") and name.casefold() not in ignored
    }
    own_rules = str(_property(properties, "rules") or DEFAULT_RULES).strip().lower()
    rules = rule_set(options.rules or own_rules)
    placed = _with_meanings(level, Vocabulary(rules, options.legend))
    size, placed = (level.size, placed) if level.size else _cropped(placed)

    board = Board.of_marks(*size, [*_ground(placed, size), *_marks(placed)])
    runners, helpers = _robots(placed, rules)
    if not runners:
        raise PuzzleError(Message("nothing on this map means {word}", word=ROBOT))
    # As in a grid, a goal accepts each robot that is no helper.
    owner = ANY if len(runners) > 1 and not helpers else runners[0].name
    alike = json.loads(_property(properties, "alike") or "[]")
    if len(runners) > 1 and helpers and not alike:
        alike = [[robot.name for robot in runners]]
    goals = [
        Goal(cell, _robot_named_by(thing) or owner)
        for thing, stamp in placed
        if stamp.word == GOAL
        for cell in thing.cells
    ]
    settings = _settings(properties, rules)
    has_aims = any(tile.is_aim and tile.name in board.tiles for tile in rules.tiles)
    if not goals and not has_aims and rules.needs_goal(settings):
        raise PuzzleError(Message("nothing on this map means {word}", word=GOAL))
    name = _property(properties, "name")
    optimal = _property(properties, "optimal") if rules.name == own_rules else None
    puzzle = Puzzle(
        board,
        [*runners, *helpers],
        list(dict.fromkeys(goals)),
        rules=rules.name,
        options=settings,
        alike=alike,
        id=name if type(name) in (str, int) else level.name,
        extra=[] if optimal is None else [("optimal", str(as_whole(optimal, "optimal", "")))],
    )
    return rules_for(puzzle).puzzle._from_editor()


def _property(properties: Mapping[str, Any], name: str) -> Any:
    return next((value for key, value in properties.items() if plain(key) == plain(name)), None)


def _settings(properties: Json, rules: type[Rules]) -> Json:
    """A game's own properties are passed over, unless one could be meant for a rule."""
    own = {plain(option.name): option for option in rules.options}
    known = ["rules", *(option.name for each in rule_sets() for option in each.options)]
    settings = {}
    for name, value in properties.items():
        if option := own.get(plain(name)):
            settings[option.name] = option.read(value)
        elif value and plain(name) != "rules" and (meant := nearest(name, known)):
            flag = "--legend " + quote(name + "=ignore")
            cause = Message(
                "the property {name} could mean {meant}, and {rules} does not use it",
                name=quote(name),
                meant=meant,
                rules=rules.name,
                hint=Message("correct it, or pass {flag}", flag=flag),
            )
            raise PuzzleError(cause)
    return settings


def _with_meanings(level: Level, vocabulary: Vocabulary) -> Placed:
    placed: Placed = []
    unknown: dict[str, list[str]] = defaultdict(list)
    for thing in level.things:
        stamps = vocabulary.meaning_of(thing)
        if not stamps:
            unknown[thing.layer].append(quote(thing.label))
        elif Stamp(IGNORE) not in stamps:
            placed += [(thing, stamp) for stamp in stamps]
    if not unknown:
        for thing, _ in placed:
            if thing.fault:
                raise thing.error(thing.fault)
        return placed

    def listed(names: list[str]) -> str:
        first = list(islice(dict.fromkeys(names), MOST_LISTED + 1))
        return ", ".join(first[:MOST_LISTED] + ["…"] * len(first[MOST_LISTED:]))

    layers = [
        Message("{name} in the layer {layer}", name=listed(names), layer=quote(layer))
        for layer, names in unknown.items()
    ]
    hint = Message(
        "say what each means with {flag}, where a layer can be ignored too",
        flag="--legend 'NAME=block,NAME=ignore'",
    )
    raise PuzzleError(
        Message("these have no meaning: {things}", things=joined(layers, "; "), hint=hint)
    )


def _cropped(placed: Placed) -> tuple[tuple[int, int], Placed]:
    """The size of the smallest board that holds all things, and the things on that board."""
    cells = [cell for thing, _ in placed for cell in thing.cells] or [(0, 0)]
    (top, bottom), (left, right) = ((min(each), max(each)) for each in zip(*cells, strict=True))
    size = bottom - top + 1, right - left + 1
    check_size(*size)
    return size, [
        (thing._replace(cells=[(row - top, col - left) for row, col in thing.cells]), stamp)
        for thing, stamp in placed
    ]


def _ground(placed: Placed, size: tuple[int, int]) -> Iterator[Mark]:
    """An upper layer covers ice or floor. Whether it would cover a block or a hole is in doubt."""
    ground: dict[Cell, str] = {}
    for thing, stamp in placed:
        name = stamp.tile.name if stamp.tile else stamp.word
        for cell in thing.cells:
            if not (0 <= cell[0] < size[0] and 0 <= cell[1] < size[1]):
                raise thing.error(Message("{cell} is outside the map", cell=show(cell)))
            if name != ICE and name not in GROUND_TILES:
                continue
            if ground.get(cell, ICE) not in (ICE, "floor", name):
                cause = Message("it covers a block or a hole at {cell}", cell=show(cell))
                raise thing.error(cause)
            ground[cell] = name
    return (Mark(name, (cell,)) for cell, name in ground.items() if name != ICE)


def _marks(placed: Placed) -> Iterator[Mark]:
    paired: dict[Tile, Placed] = defaultdict(list)
    for thing, stamp in placed:
        if stamp.tile is None or stamp.tile.name in GROUND_TILES:
            continue
        if stamp.tile.span > 1:
            paired[stamp.tile].append((thing, stamp))
        else:
            words = _words(thing, stamp.tile, stamp.variant)
            yield from (Mark(stamp.tile.name, (cell,), words) for cell in thing.cells)
    for tile, each in paired.items():
        yield from _pairs(tile, each)


def _words(thing: Thing, tile: Tile, variant: str) -> tuple[str, ...]:
    words = []
    if tile.variants:
        name = variant_property(tile)
        given = _property(thing.properties, name)
        spelt = plain(variant if given in (None, "") else str(given))
        found = next((each for each in variants_of(tile) if plain(each) == spelt), None)
        if found is None:
            raise _needs(thing, name, either(variants_of(tile)))
        words.append(_turned(found, thing))
    if tile.colored:
        if not (robot := _robot_named_by(thing)):
            raise _needs(thing, ROBOT, Message("a robot's name"))
        words.append(robot)
    return tuple(words)


def _needs(thing: Thing, name: str, values: str) -> PuzzleError:
    hint = Message("or give it another meaning with {flag}", flag="--legend")
    cause = Message("it needs the property {name}: {values}", name=name, values=values, hint=hint)
    return thing.error(cause)


def _turned(variant: str, thing: Thing) -> str:
    """An arrow, a wall and a barrier count as they are seen, after any flips."""
    vectors = dict(zip(DIRECTIONS, VECTORS, strict=True)) | {"/": (-1, 1), "\\": (1, 1)}
    if variant not in vectors:
        return variant
    vector = vectors[variant]
    for turn in thing.turns:
        vector = turn(vector)
    return NAME_OF_VECTOR.get(vector) or ("\\" if vector[0] == vector[1] else "/")


def _pairs(tile: Tile, placed: Placed) -> Iterator[Mark]:
    """Twins share their property `pair`, or one points to the other, or they alone share a name."""
    values = [_property(thing.properties, "pair") for thing, _ in placed]
    keys: dict[object, object] = {}
    for (thing, _), value in zip(placed, values, strict=True):
        if isinstance(value, Link):
            keys[thing.object_id] = keys[value.target] = frozenset((thing.object_id, value.target))
    is_one_pair = sum(len(thing.cells) for thing, _ in placed) == tile.span
    groups: dict[object, Placed] = defaultdict(list)
    for (thing, stamp), value in zip(placed, values, strict=True):
        by_name = None if is_one_pair else (thing.label,)
        key = keys.get(thing.object_id) or (by_name if value in (None, "") else str(value))
        groups[key].append((thing, stamp))
    for group in groups.values():
        cells = sorted(cell for thing, _ in group for cell in thing.cells)
        thing, stamp = group[0]
        if len(cells) != tile.span:
            wanted = Message("one value on just {count} cells", count=tile.span)
            raise _needs(thing, "pair", wanted)
        yield Mark(tile.name, tuple(cells), _words(thing, tile, stamp.variant))


def _robot_named_by(thing: Thing) -> str:
    """The property `robot`, or else a colour that is its `color` or its own name."""
    name = _property(thing.properties, ROBOT)
    if name and isinstance(name, str):
        return name.lower() if name.lower() in (*COLORS, ANY) else name
    others = (_property(thing.properties, "color"), _property(thing.properties, "object name"))
    return next((str(each).lower() for each in others if str(each).lower() in COLORS), "")


def _robots(placed: Placed, rules: type[Rules]) -> tuple[list[Robot], list[Robot]]:
    """Those that may meet a goal, and the helpers. A long robot may be several things."""
    found: list[tuple[str, str, list[Cell]]] = []
    for word in (ROBOT, HELPER):
        for thing in (thing for thing, stamp in placed if stamp.word == word):
            name = _robot_named_by(thing)
            if rules.robot_cells > 1:
                known = next((each for each in found if each[:2] == (word, name)), None)
                if known is None:
                    found.append(known := (word, name, []))
                known[2].extend(thing.cells)
            elif thing.object_id is not None and len(thing.cells) > 1:
                hint = Message("for a long robot, set the map's property rules")
                raise thing.error(Message("it covers several cells", hint=hint))
            else:
                found += [(word, name, [cell]) for cell in thing.cells]
    if len(found) > rules.robot_counts[-1]:
        most = rules.robot_counts[-1]
        raise PuzzleError(Message("{rules} has {most} robots at most", rules=rules.name, most=most))

    taken = {name for _, name, _ in found}
    free = (name for name in rules.robot_names if name not in taken)
    robots: dict[str, list[Robot]] = {ROBOT: [], HELPER: []}
    for word, name, cells in found:
        robots[word].append(Robot(name or next(free), tuple(sorted(cells))))
    return robots[ROBOT], robots[HELPER]
