"""Carom's own format, which holds every puzzle."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from carom.formats.holding import Holds
from carom.model.board import Barrier, Board
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import Cell, as_cell, as_whole
from carom.model.moves import place_to_json
from carom.model.puzzle import ANY, COLORS, DERIVED_KEYS, SWITCHES, Goal, Puzzle, Robot, as_switch
from carom.rules import IMPLIED, names, rule_set, rule_sets
from carom.rules.base import Rules

VERSION = 2
REQUIRED = ("rows", "cols", "robots", "goals")
# These keys mean the same under any rules, so rules that lack them refuse them.
TILE_KEYS = ("blocks", "floor", "holes", "walls", "barriers")
KEYS = frozenset(("version", "id", "rules", *REQUIRED, *TILE_KEYS, *SWITCHES))
USUAL_EXTRAS = ("optimal", "game_id", "deal", "title", "moves", "length")
VERSION_1 = Holds(("slide", "pivot"), TILE_KEYS, SWITCHES)

Record = Mapping[Any, Any]


def read(record: Record) -> Puzzle:
    check_version(record)
    for key in REQUIRED:
        if record.get(key) is None:
            near = [other for other in record if _meant(other, KEYS) == key]
            hint = f"; is {quote(near[0])} meant for it?" if near else ""
            raise PuzzleError(f'the key "{key}" is missing{hint}', field=near[0] if near else None)
    robots = _robots(record["robots"])
    longest = max((len(robot.cells) for robot in robots), default=1)
    rules = rule_set(rules_in(record) or IMPLIED.get(longest, IMPLIED[1]))
    tiles = {key: _list(record, key) for key in _tile_keys(rules) if key in record}
    tiles["barriers"] = [_barrier(item) for item in tiles.get("barriers", ())]
    board = Board.of(record["rows"], record["cols"], **tiles)
    goals = tuple(_goal(item, robots) for item in _list(record, "goals"))
    settings = _settings(record, rules, KEYS)
    settings["warnings"] += tuple(_color_doubts(board, [robot.name for robot in robots]))
    return Puzzle(board, robots, goals, **settings)


def _color_doubts(board: Board, names: list[str]) -> Iterator[str]:
    """A barrier lets only the robot of exactly its colour pass."""
    for color in dict.fromkeys(b.color for b in board.barriers if b.color not in (*names, *COLORS)):
        by_lower = {name.lower(): name for name in names}
        if near := _meant(color + " ", frozenset(by_lower)):
            meant = quote(by_lower[near])
            yield f"a barrier's color {quote(color)} names no robot; did you mean {meant}?"


def beside_board(record: Record, puzzle: Puzzle) -> Puzzle:
    """The puzzle of a record's "board", with what else the record says."""
    rules = rule_set(rules_in(record) or puzzle.rules)
    for key in ("goals", *_tile_keys(rules)):
        if record.get(key):
            cause = f'"{key}" cannot stand beside "board"; use "rows", "cols" and "robots"'
            raise PuzzleError(cause, field=key)
    return puzzle.replace(**_settings(record, rules, KEYS | {"board"}))


def rules_in(record: Record) -> str | None:
    name = record.get("rules")
    return None if name is None else rule_set(_text(name, "the rules", "rules").lower()).name


def under(name: str, record: Record) -> Record:
    """The record under other rules. What only its own rules know must not be lost on the way."""
    own = rule_set(record["rules"]).declared_names() if record.get("rules") in names() else []
    for key in own:
        if record.get(key) and key not in (*rule_set(name).declared_names(), *KEYS):
            raise PuzzleError(f"{name} has no {key}, which this puzzle uses", field=key)
    stale = DERIVED_KEYS if record.get("rules", IMPLIED[1]) != name else ()
    return {key: value for key, value in record.items() if key not in stale} | {"rules": name}


def _tile_keys(rules: type[Rules]) -> list[str]:
    return [*TILE_KEYS, *(tile.name for tile in rules.tiles if tile.name not in TILE_KEYS)]


def check_version(record: Record) -> None:
    if record.get("version") is None:
        return
    version = as_whole(record["version"], "the version", "version")
    if version > VERSION:
        cause = f"version {version} is newer than this Carom, which reads up to version {VERSION}"
        raise PuzzleError(f"{cause}; upgrade Carom", field="version")
    if version < 1:
        raise PuzzleError(f"there is no version {version}; the first is 1", field="version")


def _settings(record: Record, rules: type[Rules], keys: frozenset[str]) -> dict[str, Any]:
    """The Puzzle fields that a record sets beside its board, robots and goals."""
    options: dict[str, Any] = {
        key: as_switch(record[key], key) for key in SWITCHES if key in record
    }
    options |= {o.name: o.read(record[o.name]) for o in rules.options if o.name in record}
    known = keys.union(rules.declared_names())
    unknown = [key for key in record if key not in known]
    return {
        "rules": rules.name,
        "options": options or (),
        "id": identifier(record),
        "extra": tuple((str(key), _as_json(key, record[key])) for key in unknown),
        "warnings": tuple(filter(None, (_doubt(key, rules, known) for key in unknown))),
    }


def _doubt(key: object, rules: type[Rules], known: frozenset[str]) -> str | None:
    if key in USUAL_EXTRAS:
        return None
    if owners := [
        other.name for other in rule_sets(installed=False) if key in other.declared_names()
    ]:
        return f"the key {quote(key)} is not used by {rules.name}, but by {' and '.join(owners)}"
    meant = _meant(key, known)
    return meant and f'the key {quote(key)} is not used; did you mean "{meant}"?'


def identifier(record: Record) -> str | int | None:
    value = record.get("id")
    if value is None or isinstance(value, str):
        return value
    return value if type(value) is int and value.bit_length() < 200 else _as_json("id", value)


def _meant(key: object, known: frozenset[str]) -> str | None:
    """The known key that an unknown one resembles."""
    if not isinstance(key, str) or key in known or key in USUAL_EXTRAS:
        return None
    from difflib import get_close_matches

    plain = key[:40].strip().lower().replace("columns", "cols").replace("-", "_")
    return next(iter(get_close_matches(plain, sorted(known), 1, 0.75)), None)


def _as_json(key: object, value: Any) -> str:
    try:
        return json.dumps(value, default=lambda other: other.tolist())
    except (AttributeError, TypeError, ValueError, RecursionError):
        raise PuzzleError(f"JSON cannot hold the value of {quote(key)}", field=str(key)) from None


def _text(value: Any, what: str, key: str) -> str:
    if not isinstance(value, str):
        raise PuzzleError(f"{what} must be text, not {quote(value)}", field=key)
    return value.strip()


def _list(record: Record, key: str) -> Any:
    value = record.get(key)
    if hasattr(value, "tolist"):
        value = record[key].tolist()
    if value is not None and not isinstance(value, list | tuple | set):
        raise PuzzleError(f"{key} must be a list, not {quote(value)}", field=key)
    return value or ()


def _robots(value: Any) -> tuple[Robot, ...]:
    if not isinstance(value, Mapping):
        cause = f'robots must look like {{"red": [0, 0]}}, not {quote(value)}'
        raise PuzzleError(cause, field="robots")
    return tuple(
        Robot(_text(name, "a robot's name", "robots"), _cells(place, f"robot {quote(name)}"))
        for name, place in value.items()
    )


def _cells(place: Any, what: str) -> tuple[Cell, ...]:
    if isinstance(place, list | tuple) and place and isinstance(place[0], list | tuple):
        return tuple(as_cell(cell, what, "robots") for cell in place)
    return (as_cell(place, what, "robots"),)


def _fields(item: Any, key: str, example: dict[str, Any], optional: str = "") -> Record:
    """An entry of a list, with the example's keys. A stray key may be a misspelt optional one."""
    if isinstance(item, Mapping):
        missing = [name for name in example if name not in item]
        if not missing or (missing == [optional] and len(item) < len(example)):
            return item
    cause = f"each of the {key} must look like {json.dumps(example)}, not {quote(item)}"
    raise PuzzleError(cause, field=key)


def _goal(item: Any, robots: tuple[Robot, ...]) -> Goal:
    example = {"cell": [1, 1], "robot": "red"}
    item = _fields(item, "goals", example, optional="robot" if len(robots) == 1 else "")
    robot = _text(item.get("robot", ANY), "a goal's robot", "goals")
    return Goal(as_cell(item["cell"], "a goal", "goals"), robot)


def _barrier(item: Any) -> Barrier:
    item = _fields(item, "barriers", {"cell": [2, 2], "slant": "/", "color": "blue"})
    return Barrier(
        as_cell(item["cell"], "a barrier", "barriers"),
        _text(item["slant"], "a barrier's slant", "barriers"),
        _text(item["color"], "a barrier's color", "barriers"),
    )


def to_record(puzzle: Puzzle) -> dict[str, Any]:
    """Version 2 only where it is needed, so that a Carom that reads version 1 opens the rest."""
    board, settings = puzzle.board, puzzle.settings
    record: dict[str, Any] = {"version": 1 if VERSION_1.covers(puzzle) else VERSION}
    if puzzle.id is not None:
        record["id"] = puzzle.id
    record |= {"rules": puzzle.rules, "rows": board.rows, "cols": board.cols}
    for key in (*TILE_KEYS, *sorted(board.tiles.difference(TILE_KEYS))):
        if key == "barriers" and board.barriers:
            record[key] = [b._asdict() | {"cell": list(b.cell)} for b in board.barriers]
        elif key in board.tiles:
            record[key] = [mark.to_json() for mark in board.marks_of(key)]
    record["robots"] = {name: place_to_json(cells) for name, cells in puzzle.robots}
    record["goals"] = [{"cell": list(cell), "robot": robot} for cell, robot in puzzle.goals]
    record |= settings
    for key, text in puzzle.extra:
        if key in KEYS or key in rule_set(puzzle.rules).declared_names():
            raise PuzzleError(f"the extra key {quote(key)} would change the puzzle", field=key)
        try:  # Python writes NaN and Infinity, which are not JSON
            record[key] = json.loads(text, parse_constant=lambda _: None)
        except ValueError:
            raise PuzzleError(f"the extra key {quote(key)} holds no JSON text", field=key) from None
    return record


def write(puzzle: Puzzle) -> str:
    return json.dumps(to_record(puzzle))
