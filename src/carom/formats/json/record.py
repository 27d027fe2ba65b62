"""Carom's own format, which holds every puzzle."""

import json
from collections.abc import Mapping
from typing import Any

from carom.formats.accounting import entries_in
from carom.formats.entries import ReadOptions, only
from carom.formats.grids import arrays
from carom.formats.grids.legend import legend_of
from carom.formats.holding import Holds
from carom.formats.text import Text, plain_newlines
from carom.formats.vocabulary import nearest
from carom.model.board import Barrier, Board
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import Cell, as_cell, as_text, as_whole, is_listing
from carom.model.messages import Message
from carom.model.moves import place_to_json
from carom.model.puzzle import ANY, DERIVED_KEYS, SWITCHES, Goal, Puzzle, Robot, as_switch
from carom.rules import DEFAULT_RULES, TWO_CELL_RULES, names, rule_set, rules_for
from carom.rules.base import Rules

VERSION = 3
REQUIRED = ("rows", "cols", "robots")
# These keys mean the same under any rules, so rules that lack them refuse them.
TILE_KEYS = ("blocks", "floor", "holes", "walls", "barriers")
KEYS = frozenset(("version", "id", "rules", *REQUIRED, "goals", "alike", *TILE_KEYS, *SWITCHES))
VERSION_1 = Holds(Message("JSON"), ("slide", "pivot"), TILE_KEYS, SWITCHES)
# What a Carom that reads version 2 would not know, and so would leave out of the puzzle.
NEW_IN_VERSION_3 = frozenset(
    ("gems", "keys", "doors", "cracked", "crates", "plates", "all_fall", "anywhere")
) | {"prices", "fire", "leave_board", "knight_jumps", "knight_only", "by_distance", "forward_only"}

Record = Mapping[Any, Any]


def read(record: Record, options: ReadOptions) -> Puzzle:
    """The puzzle of one object, which gives either its size and its pieces, or a "board"."""
    try:
        check_version(record)
        if options.rules:
            record = _under(options.rules, record)
        if "board" in record and "robots" not in record:
            puzzle = _with_settings(_from_board(record, options), record, KEYS | {"board"})
        else:
            puzzle = _with_settings(_from_lists(record), record, KEYS)
        rules_for(puzzle)
    except PuzzleError as error:
        error.id = _identifier(record)
        raise
    return puzzle


def _from_lists(record: Record) -> Puzzle:
    for key in REQUIRED:
        if record.get(key) is None:
            raise _missing(key, record)
    robots = _robots(record["robots"])
    longest = max((len(robot.cells) for robot in robots), default=1)
    rules = rule_set(rules_in(record) or (TWO_CELL_RULES if longest == 2 else DEFAULT_RULES))
    tiles = {key: _list(record, key) for key in _tile_keys(rules) if key in record}
    tiles["barriers"] = [_barrier(item) for item in tiles.get("barriers", ())]
    board = Board.of(record["rows"], record["cols"], **tiles)
    goals = tuple(_goal(item, robots) for item in _list(record, "goals"))
    has_aims = any(tile.is_aim and tile.name in board.tiles for tile in rules.tiles)
    if record.get("goals") is None and rules.needs_goal(record) and not has_aims:
        raise _missing("goals", record)
    options = _options_in(record, rules)  # They decide where a goal may lie.
    alike = _list(record, "alike")
    return Puzzle(board, robots, goals, rules=rules.name, options=options, alike=alike)


def _options_in(record: Record, rules: type[Rules]) -> dict[str, Any]:
    return {o.name: o.read(record[o.name]) for o in rules.options if o.name in record}


def _missing(key: str, record: Record) -> PuzzleError:
    unknown = (str(other) for other in record if other not in KEYS)
    near = next((other for other in unknown if nearest(other, [key])), None)
    hint = Message("is {other} meant for it?", other=quote(near)) if near else None
    return PuzzleError(Message('the key "{key}" is missing', key=key, hint=hint), field=near)


def _from_board(record: Record, options: ReadOptions) -> Puzzle:
    board, rules = record["board"], rules_in(record)
    try:
        if isinstance(board, str):
            as_grid = ReadOptions(rules=rules, legend=options.legend)
            puzzle = only(entries_in(Text(plain_newlines(board)), as_grid))
        elif is_listing(board):
            puzzle = arrays.read(board, legend_of(rules, options.letters))
        else:
            raise PuzzleError(Message('"board" must be a list of rows'))
    except PuzzleError as error:
        error.field = "board"
        raise

    for key in ("goals", "alike", *_tile_keys(rule_set(puzzle.rules))):
        if record.get(key):
            hint = Message('use "rows", "cols" and "robots"')
            cause = Message('"{key}" cannot stand beside "board"', key=key, hint=hint)
            raise PuzzleError(cause, field=key)
    for key, found in (("rows", puzzle.board.rows), ("cols", puzzle.board.cols)):
        if record.get(key) is not None and as_whole(record[key], key, key) != found:
            cause = Message(
                '"{key}" is {value}, but the board has {found}',
                key=key,
                value=quote(record[key]),
                found=found,
            )
            raise PuzzleError(cause, field=key)
    return puzzle


def _with_settings(puzzle: Puzzle, record: Record, keys: frozenset[str]) -> Puzzle:
    """Add the record's options, its id and its unknown keys to the puzzle."""
    rules = rule_set(puzzle.rules)
    settings: dict[str, Any] = puzzle.settings
    settings |= {key: as_switch(record[key], key) for key in SWITCHES if key in record}
    settings |= _options_in(record, rules)

    known = keys.union(rules.declared_names())
    unknown = {key: value for key, value in record.items() if key not in known}
    extra = tuple((str(key), _as_json(key, value)) for key, value in unknown.items())
    puzzle = puzzle.replace(options=settings, id=_identifier(record), extra=extra)
    if unknown.keys() <= set(DERIVED_KEYS) and not puzzle.board.marks:
        return puzzle

    from carom.formats.json.keys import doubts_about, doubts_about_colors

    doubts = [*doubts_about(unknown, puzzle), *doubts_about_colors(puzzle)]
    return puzzle.in_doubt(doubts) if doubts else puzzle


def rules_in(record: Record) -> str | None:
    name = record.get("rules")
    return (
        None if name is None else rule_set(_text(name, Message("the rules"), "rules").lower()).name
    )


def _under(name: str, record: Record) -> Record:
    """The record under other rules. What only its own rules know must not be lost on the way."""
    own = rule_set(record["rules"]).declared_names() if record.get("rules") in names() else []
    for key in own:
        if record.get(key) and key not in (*rule_set(name).declared_names(), *KEYS):
            raise PuzzleError(
                Message("{rules} has no {key}, which this puzzle uses", rules=name, key=key),
                field=key,
            )
    stale = DERIVED_KEYS if record.get("rules", DEFAULT_RULES) != name else ()
    return {key: value for key, value in record.items() if key not in stale} | {"rules": name}


def _tile_keys(rules: type[Rules]) -> list[str]:
    return [*TILE_KEYS, *(tile.name for tile in rules.tiles if tile.name not in TILE_KEYS)]


def check_version(record: Record) -> None:
    if record.get("version") is None:
        return
    version = as_whole(record["version"], Message("the version"), "version")
    if version > VERSION:
        cause = Message(
            "version {version} is newer than this Carom, which reads up to version {newest}",
            version=version,
            newest=VERSION,
            hint=Message("upgrade Carom"),
        )
        raise PuzzleError(cause, field="version")
    if version < 1:
        hint = Message("the first is 1")
        cause = Message("there is no version {version}", version=version, hint=hint)
        raise PuzzleError(cause, field="version")


def _identifier(record: Record) -> str | int | None:
    value = record.get("id")
    if value is None or isinstance(value, str):
        return value
    return value if type(value) is int and value.bit_length() < 200 else _as_json("id", value)


def _as_json(key: object, value: Any) -> str:
    try:
        return json.dumps(value, default=lambda other: other.tolist())
    except (AttributeError, TypeError, ValueError, RecursionError):
        raise PuzzleError(
            Message("JSON cannot hold the value of {key}", key=quote(key)), field=str(key)
        ) from None


def _text(value: Any, what: Message, key: str) -> str:
    return as_text(value, what, key).strip()


def _list(record: Record, key: str) -> Any:
    value = record.get(key)
    if hasattr(value, "tolist"):
        value = record[key].tolist()
    if value is not None and not isinstance(value, list | tuple | set):
        raise PuzzleError(
            Message("{what} must be a list, not {value}", what=key, value=quote(value)), field=key
        )
    return value or ()


def _robots(value: Any) -> tuple[Robot, ...]:
    if not isinstance(value, Mapping):
        cause = Message(
            "robots must look like {example}, not {value}",
            example='{"red": [0, 0]}',
            value=quote(value),
        )
        raise PuzzleError(cause, field="robots")
    return tuple(
        Robot(_text(name, Message("a robot's name"), "robots"), _cells(place, name))
        for name, place in value.items()
    )


def _cells(place: Any, name: str) -> tuple[Cell, ...]:
    what = Message("robot {name}", name=quote(name))
    if isinstance(place, list | tuple) and place and isinstance(place[0], list | tuple):
        return tuple(as_cell(cell, what, "robots") for cell in place)
    return (as_cell(place, what, "robots"),)


def _fields(item: Any, key: str, example: dict[str, Any], optional: str = "") -> Record:
    """An entry of a list, which has the example's keys and no other. One may be optional."""
    if isinstance(item, Mapping) and set(item) in (set(example), set(example) - {optional}):
        return item
    cause = Message(
        "each of the {key} must look like {example}, not {value}",
        key=key,
        example=json.dumps(example),
        value=quote(item),
    )
    raise PuzzleError(cause, field=key)


def _goal(item: Any, robots: tuple[Robot, ...]) -> Goal:
    example = {"cell": [1, 1], "robot": "red"}
    item = _fields(item, "goals", example, optional="robot" if len(robots) == 1 else "")
    robot = _text(item.get("robot", ANY), Message("a goal's robot"), "goals")
    return Goal(as_cell(item["cell"], Message("a goal"), "goals"), robot)


def _barrier(item: Any) -> Barrier:
    item = _fields(item, "barriers", {"cell": [2, 2], "slant": "/", "color": "blue"})
    return Barrier(
        as_cell(item["cell"], Message("a barrier"), "barriers"),
        _text(item["slant"], Message("a barrier's slant"), "barriers"),
        _text(item["color"], Message("a barrier's color"), "barriers"),
    )


def to_record(puzzle: Puzzle) -> dict[str, Any]:
    board, settings = puzzle.board, puzzle.settings
    record: dict[str, Any] = {"version": _least_version(puzzle)}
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
    if puzzle.alike:
        record["alike"] = list(map(list, puzzle.alike))
    record |= settings
    for key, text in puzzle.extra:
        if key in KEYS or key in rule_set(puzzle.rules).declared_names():
            raise PuzzleError(
                Message("the extra key {key} would change the puzzle", key=quote(key)), field=key
            )
        try:  # Python writes NaN and Infinity, which are not JSON
            record[key] = json.loads(text, parse_constant=lambda _: None)
        except ValueError:
            raise PuzzleError(
                Message("the extra key {key} holds no JSON text", key=quote(key)), field=key
            ) from None
    return record


def _least_version(puzzle: Puzzle) -> int:
    """An older Carom then opens all that it can play, and refuses the rest."""
    used = puzzle.board.tiles.union(puzzle.settings)
    is_new_walk = puzzle.rules == "walk" and ("facing" in used or len(puzzle.goals) > 1)
    if puzzle.alike or not puzzle.goals or is_new_walk or not used.isdisjoint(NEW_IN_VERSION_3):
        return 3
    return 1 if VERSION_1.covers(puzzle) else 2


def write(puzzle: Puzzle) -> str:
    return json.dumps(to_record(puzzle))
