"""Unknown keys. Most are notes, but some could have been meant to change the puzzle."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from carom.formats.grids.legend import Legend, legend_of
from carom.formats.grids.wording import is_row_of_cells
from carom.formats.vocabulary import PLACE_WORDS, RULES_WORDS, nearest, words_in
from carom.model.errors import Doubt, quote
from carom.model.messages import Message, either
from carom.model.puzzle import COLORS, DERIVED_KEYS, Puzzle
from carom.rules import rule_set, rule_sets

FREE_KEY = "meta"  # whatever it holds is carried along, and never looked at
NOTE_KEYS = frozenset((FREE_KEY, *DERIVED_KEYS, "title", "name", "solution"))
CELL_IN_TEXT = r"\(\s*\d+\s*,\s*\d+\s*\)|\[\s*\d+\s*,\s*\d+\s*\]|^\d+, ?\d\d?(?:$|[; ]+\d)"
COORDINATE_KEYS = ({"x", "y"}, {"row", "col"}, {"row", "column"}, {"r", "c"})


def doubts_about(unknown: Mapping[Any, Any], puzzle: Puzzle) -> Iterator[Doubt]:
    """Yield a doubt for each of a puzzle's unknown keys that could have been meant to count."""
    for key, value in unknown.items():
        if key not in NOTE_KEYS and (cause := _doubt_about(str(key), value, puzzle)):
            yield Doubt(cause, str(key))


def _doubt_about(key: str, value: Any, puzzle: Puzzle) -> Message | None:
    rules = rule_set(puzzle.rules)
    if key in rules.declared_names():  # it stands where it is not read, as in a wrapper
        return _holds_data(key) if value else None
    others = [other for other in rule_sets() if other is not rules]
    if owners := [other.name for other in others if key in other.declared_names()]:
        if not value:  # off or empty means the same under any rules
            return None
        return Message(
            "the key {key} is not used by {rules}, but by {owners}",
            key=quote(key),
            rules=rules.name,
            owners=either(owners),
            hint=Message('set "rules", or move the key into "meta"'),
        )

    declared = [name for each in (rules, *others) for name in each.declared_names()]
    if meant := nearest(key, ["rules", *declared]):
        return Message(
            "the key {key} is not used",
            key=quote(key),
            hint=Message('did you mean "{meant}"? If not, move it into "meta"', meant=meant),
        )
    switched_off = {option.name for each in (rules, *others) for option in each.options}
    switched_off -= puzzle.settings.keys()
    inspector = _Inspector(puzzle, switched_off, {other.name for other in others})
    return _holds_data(key) if inspector.holds_data(key, value) else None


def _holds_data(key: str) -> Message:
    return Message(
        "the key {key} is not used, but it could hold cells, a grid or options",
        key=quote(key),
        hint=Message('use the keys of the JSON form, or move it into "meta"'),
    )


class _Inspector:
    def __init__(self, puzzle: Puzzle, options: set[str], other_rules: set[str]) -> None:
        self.longest_side = max(puzzle.board.rows, puzzle.board.cols)
        self.legend: Legend = legend_of(puzzle.rules)
        self.options = options
        self.other_rules = other_rules

    def holds_data(self, key: str, value: Any) -> bool:
        """Whether the value, or anything inside it, is a cell, a grid or an option."""
        if hasattr(value, "tolist"):
            value = value.tolist()
        words = words_in(key)
        if isinstance(value, Mapping):
            names = {str(name).lower() for name in value}
            if any(pair <= names for pair in COORDINATE_KEYS):
                return True
            return any(self._item_holds_data(str(name), item) for name, item in value.items())
        if isinstance(value, list | tuple | set):
            items = list(value)
            if self._is_cell(items) or self._is_grid(items):
                return True
            names_places = bool(PLACE_WORDS.intersection(words))
            if names_places and any(re.search(r"\d", str(item)) for item in items[:9]):
                return True
            return any(self.holds_data(key, item) for item in items)
        if isinstance(value, str):
            return self._text_holds_data(words, value.strip())
        is_coordinate = any(words[-1:] == [name] for pair in COORDINATE_KEYS for name in pair)
        return type(value) is int and is_coordinate and bool(PLACE_WORDS.intersection(words))

    def _item_holds_data(self, key: str, value: Any) -> bool:
        return bool(value and nearest(key, self.options)) or self.holds_data(key, value)

    def _text_holds_data(self, key_words: list[str], text: str) -> bool:
        if RULES_WORDS.intersection(key_words) and text.lower() in self.other_rules:
            return True
        if "_".join(words_in(text[:40])) in self.options:
            return True
        is_only_cells = not re.search(r"[^\W\d]", text) and re.search(CELL_IN_TEXT, text)
        is_cell_name = PLACE_WORDS.intersection(key_words) and re.fullmatch(r"[A-Za-z]\d+", text)
        return bool(is_only_cells or is_cell_name) or self._is_grid(re.split(r"[\n/]", text))

    def _is_cell(self, items: list[Any]) -> bool:
        """Whether it is a row and a column, counted from 0 or 1, with any words after them."""
        numbers, words = items[:2], items[2:]
        if len(numbers) < 2 or not all(isinstance(word, str) for word in words):
            return False
        return all(type(n) in (int, float) and 0 <= n <= self.longest_side for n in numbers)

    def _is_grid(self, rows: list[Any]) -> bool:
        if rows and all(isinstance(row, list | tuple) and len(row) > 1 for row in rows):
            return all(len(str(cell)) == 1 for row in rows for cell in row)
        if not rows or not all(isinstance(row, str) and len(row) > 1 for row in rows):
            return False
        if len(rows) == 1:
            return is_row_of_cells(rows[0], self.legend) and not self.legend.lacks(rows)
        is_rectangle = len(set(map(len, rows))) == 1
        return is_rectangle and any(is_row_of_cells(row, self.legend) for row in rows)


def doubts_about_colors(puzzle: Puzzle) -> Iterator[Doubt]:
    """A coloured tile belongs to the robot of exactly that name, so "red" is not "Red"."""
    by_lower_case = {name.lower(): name for name in puzzle.names}
    for tile in rule_set(puzzle.rules).tiles:
        marks = puzzle.board.marks_of(tile.name) if tile.colored else []
        for color in dict.fromkeys(mark.words[-1] for mark in marks if mark.words):
            is_other_color = color in COLORS and color not in by_lower_case
            if color in puzzle.names or is_other_color:
                continue
            if near := nearest(color, by_lower_case):
                cause = Message(
                    "the color {color} in {key} names no robot",
                    color=quote(color),
                    key=tile.name,
                    hint=Message("did you mean {name}?", name=quote(by_lower_case[near])),
                )
                yield Doubt(cause, tile.name)
