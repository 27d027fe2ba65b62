"""The members of a pack. A *wrapper* is an object that is no puzzle, but has puzzles inside it."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from carom.formats.grids.legend import legend_of
from carom.formats.grids.wording import is_row_of_cells
from carom.formats.json.record import KEYS, Record, check_version
from carom.formats.table import FORMATS, GRID, JSON
from carom.model.errors import PuzzleError, quote
from carom.model.messages import Message
from carom.rules import rule_sets

MAX_DEPTH = 20


class Member(NamedTuple):
    """One puzzle of a pack, or the `fault` that stands in its place.

    `record` has the puzzle's own keys, and those that it inherits from its wrappers. `holder` is
    the innermost object around it in the file, and `notes` are the wrappers' other keys.
    """

    record: Record
    holder: Record
    notes: Record = MappingProxyType({})
    fault: PuzzleError | None = None


def members_of(
    value: Any, holder: Record | None = None, rules: str | None = None, depth: int = 0
) -> list[Member]:
    """Every puzzle in a value, in order. There are none if it has nothing like a puzzle.

    `rules` names the rule set that the value inherits, whose letters a bare list of rows has.
    """
    if depth > MAX_DEPTH:
        return []
    if isinstance(value, Mapping):
        if _is_puzzle(value):
            return [Member(value, value)]
        return _members_of_wrapper(value, rules, depth)
    if holder is None or not isinstance(value, list | tuple):
        return []
    if _is_grid(value, rules):
        return [Member({"board": value}, holder)]

    by_item = [members_of(item, holder, rules, depth + 1) for item in value]
    if not any(by_item):
        return []
    members = []
    for item, found in zip(value, by_item, strict=True):
        if found:
            members += found
        elif isinstance(item, Mapping):
            members.append(Member(item, item))  # reading it will name what it lacks
        else:
            members.append(_no_puzzle(item, holder))
    return members


def _members_of_wrapper(wrapper: Record, rules: str | None, depth: int) -> list[Member]:
    if "rules" in wrapper and wrapper["rules"] in [known.name for known in rule_sets()]:
        rules = wrapper["rules"]
    groups = {key: members_of(value, wrapper, rules, depth + 1) for key, value in wrapper.items()}
    groups = {key: members for key, members in groups.items() if members and key != "meta"}
    if not groups:
        return []
    try:
        check_version(wrapper)
    except PuzzleError as error:
        return [Member(wrapper, wrapper, fault=error)]

    rest = {key: value for key, value in wrapper.items() if key not in groups}
    shared_keys = KEYS.union(*(rules.declared_names() for rules in rule_sets(installed=False)))
    shared = {key: value for key, value in rest.items() if key in shared_keys - {"id", "version"}}
    notes = {key: value for key, value in rest.items() if key not in shared_keys}

    members = []
    for key, group in groups.items():
        is_list = isinstance(wrapper[key], list | tuple) and not _is_grid(wrapper[key], rules)
        is_named = len(groups) > 1 and len(group) == 1 and not is_list
        name = {"id": str(key)} if is_named else {}
        for member in group:
            record = {**shared, **name, **member.record}
            members.append(member._replace(record=record, notes={**notes, **member.notes}))
    strays = [value for key, value in notes.items() if key != "meta" and _has_other_format(value)]
    return members + [_no_puzzle(value, wrapper) for value in strays]


def _is_puzzle(record: Record) -> bool:
    has_board = "board" in record and not isinstance(record["board"], Mapping)
    return has_board or "goals" in record or isinstance(record.get("robots"), Mapping)


def _is_grid(rows: Any, rules: str | None) -> bool:
    """Whether a list is a board's rows. A list of cells, such as [[0, 3], [1, 2]], is not."""
    legend = legend_of(rules)
    if rows and all(isinstance(row, list | tuple) and len(row) > 2 for row in rows):
        return all(isinstance(cell, int | str) and len(str(cell)) == 1 for cell in rows[0])
    if rows and all(isinstance(row, str) for row in rows):
        are_cells = [is_row_of_cells(row, legend) and "\n" not in row for row in rows]
        return 2 * sum(are_cells) > len(rows) and (len(rows) > 1 or not legend.lacks(rows))
    return False


def _has_other_format(value: Any) -> bool:
    """Whether a wrapper's value is a text such as a game ID, or a list that has one."""
    if isinstance(value, list | tuple):
        return any(isinstance(item, str) and _has_other_format(item) for item in value)
    others = (format for format in FORMATS.values() if format not in (JSON, GRID))
    return isinstance(value, str) and any(format.recognises(value) for format in others)


def _no_puzzle(value: Any, holder: Record) -> Member:
    cause = Message(
        "{value} stands among the puzzles of a pack, but is no object and no list of rows",
        value=quote(value),
        hint=Message('write it in the JSON form, or move it into "meta"'),
    )
    return Member(holder, holder, fault=PuzzleError(cause))
