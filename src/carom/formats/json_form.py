"""Carom's own format, which holds every puzzle."""

import json
from collections.abc import Mapping
from typing import Any

from carom.model.board import Barrier, Board
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import Cell, as_cell, as_whole
from carom.model.puzzle import ANY, Goal, Puzzle, Robot
from carom.model.result import place_to_json

VERSION = 1
REQUIRED = ("rows", "cols", "robots", "goals")
GROUND_KEYS = ("blocks", "floor", "holes", "walls")
SWITCHES = ("must_turn", "no_rebounds")
KEYS = frozenset(("version", "id", "rules", "barriers", *REQUIRED, *GROUND_KEYS, *SWITCHES))

Record = Mapping[Any, Any]


def read(record: Record) -> Puzzle:
    check_version(record)
    for key in REQUIRED:
        if record.get(key) is None:
            near = [other for other in record if _meant(other, KEYS) == key]
            hint = f"; is {quote(near[0])} meant for it?" if near else ""
            raise PuzzleError(f'the key "{key}" is missing{hint}', field=near[0] if near else None)
    board = Board.of(
        as_whole(record["rows"], "rows", "rows"),
        as_whole(record["cols"], "cols", "cols"),
        barriers=[_barrier(item) for item in _list(record, "barriers")],
        **{key: _list(record, key) for key in GROUND_KEYS},
    )
    robots = _robots(record["robots"])
    goals = tuple(_goal(item, robots) for item in _list(record, "goals"))
    default = "pivot" if any(len(robot.cells) == 2 for robot in robots) else "slide"
    fields = settings(record, KEYS)
    return Puzzle(board, robots, goals, rules=fields.pop("rules", default), **fields)


def check_version(record: Record) -> None:
    if record.get("version") is None:
        return
    version = as_whole(record["version"], "the version", "version")
    if version > VERSION:
        cause = f"version {version} is newer than this Carom, which reads version {VERSION}"
        raise PuzzleError(f"{cause}; upgrade Carom", field="version")
    if version < 1:
        raise PuzzleError(f"there is no version {version}; the first is 1", field="version")


def settings(record: Record, known: frozenset[str]) -> dict[str, Any]:
    """The Puzzle fields that a record sets beside its board, robots and goals."""
    fields: dict[str, Any] = {key: _switch(record, key) for key in SWITCHES if key in record}
    if record.get("rules") is not None:
        fields["rules"] = _text(record["rules"], "the rules", "rules").lower()
    fields["id"] = identifier(record)
    unknown = [key for key in record if key not in known]
    fields["extra"] = tuple((str(key), _as_json(key, record[key])) for key in unknown)
    fields["warnings"] = tuple(
        f'the key {quote(key)} is not used; did you mean "{meant}"?'
        for key in unknown
        if (meant := _meant(key, known))
    )
    return fields


def identifier(record: Record) -> str | int | None:
    value = record.get("id")
    if value is None or isinstance(value, str):
        return value
    return value if type(value) is int and value.bit_length() < 200 else _as_json("id", value)


def _meant(key: object, known: frozenset[str]) -> str | None:
    """The known key that an unknown one resembles."""
    if not isinstance(key, str) or key in known or key in ("optimal", "game_id", "title", "moves"):
        return None
    from difflib import get_close_matches

    plain = key[:40].strip().lower().replace("columns", "cols").replace("-", "_")
    return next(iter(get_close_matches(plain, sorted(known), 1, 0.75)), None)


def _as_json(key: object, value: Any) -> str:
    try:
        return json.dumps(value, default=lambda other: other.tolist())
    except (AttributeError, TypeError, ValueError, RecursionError):
        raise PuzzleError(f"JSON cannot hold the value of {quote(key)}", field=str(key)) from None


def _switch(record: Record, key: str) -> bool:
    value = record[key]
    if isinstance(value, str):
        value = {"true": True, "false": False}.get(value.strip().lower(), value)
    if value is not None and not (isinstance(value, int) and value in (0, 1)):
        raise PuzzleError(f"{key} must be true or false, not {quote(value)}", field=key)
    return bool(value)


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
    board = puzzle.board
    record: dict[str, Any] = {"version": VERSION}
    if puzzle.id is not None:
        record["id"] = puzzle.id
    record |= {"rules": puzzle.rules, "rows": board.rows, "cols": board.cols}
    for key in GROUND_KEYS:
        if listed := getattr(board, key):
            record[key] = [list(item) for item in listed]
    if board.barriers:
        record["barriers"] = [b._asdict() | {"cell": list(b.cell)} for b in board.barriers]
    record["robots"] = {name: place_to_json(cells) for name, cells in puzzle.robots}
    record["goals"] = [{"cell": list(cell), "robot": robot} for cell, robot in puzzle.goals]
    record |= {key: True for key in SWITCHES if getattr(puzzle, key)}
    # Python writes NaN and Infinity, which are not JSON.
    return record | {k: json.loads(text, parse_constant=lambda _: None) for k, text in puzzle.extra}


def write(puzzle: Puzzle) -> str:
    return json.dumps(to_record(puzzle))
