"""Classifies the text that no format has used: it is plainly prose, or it could be data."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from carom.formats.code import check_code, could_place, without_functions
from carom.formats.grids.legend import Legend
from carom.formats.grids.wording import could_be_row, is_word, tokens_in
from carom.formats.text import Text, blanked
from carom.formats.vocabulary import MEANINGS, PLACE_WORDS, RULES_WORDS, nearest, words_in
from carom.model.errors import quote
from carom.model.messages import Message
from carom.model.puzzle import Puzzle
from carom.rules import rule_set, rule_sets

MARKUP = r"""^<[a-z]{2}\S*|<t[rdh]\b>?|</\w[\w:]*>?|<[\w:?]+\s+[\w:-]+\s*=\s*["'\d]|<\w+\s*/>"""
CELL = r"[\[({]\s*\d+(?:\s*,\s*|\s+)\d+\s*[\])}]"
# A program lists the four directions, as in [(0, 1), (1, 0), (0, -1), (-1, 0)].
BRACKETED_NUMBERS = r"[\[({][-+01 \t,\[\](){}]{4,200}+"
KEY_TO_LETTER = r"""(?<![\w.])["']?(?P<letter>[^\s"'=:])["']? *[=:] *(?P<word>[^\W\d_]+)"""
SIZE = r"(?i)(\d{1,9}) ?[x×*] ?(\d{1,9})"

SIGNS = (":", "=")
SWITCH_VALUES = ("true", "false", "on", "off", "yes", "no")
SIZE_WORDS = {"size", "rows", "cols", "columns", "width", "height", "n", "m", "w", "h"}
COORDINATE_WORDS = {"x", "y", "r", "c", "row", "col", "column", "sx", "sy", "sr", "sc", "ex", "ey"}
CONTEST_OPTIONS = {"k"}  # what contests call a further argument, such as the walls to break


class Surroundings(NamedTuple):
    """What was read beside the leftovers. A note that agrees with it raises no doubt."""

    sizes: set[tuple[int, int]]
    rules: set[str]
    legend: Legend

    @classmethod
    def of(cls, puzzles: Sequence[Puzzle], legend: Legend) -> "Surroundings":
        sizes = {(puzzle.board.rows, puzzle.board.cols) for puzzle in puzzles}
        return cls(sizes, {puzzle.rules for puzzle in puzzles}, legend)


def check_leftovers(gaps: Sequence[Text], asides: Sequence[Text], around: Surroundings) -> None:
    """Raise PuzzleError at the first text that could change one of the puzzles, or be another.

    The `gaps` stand between the puzzles, in order. The `asides` stand inside them.
    """
    gaps = [without_functions(gap) for gap in gaps]
    check_code(gaps, around.sizes)
    classifier = _Classifier(around)
    for source in (*gaps, *asides):
        for at, cause in classifier.doubts_about(source.text):
            raise source.error(at, cause)


class _Classifier:
    def __init__(self, around: Surroundings) -> None:
        self.legend = around.legend
        self.sides = {str(side) for size in around.sizes for side in size}
        self.widths = {cols for _, cols in around.sizes}
        self.rules_in_use = around.rules
        known = [*rule_sets(installed=False), *map(rule_set, around.rules)]
        self.other_rules = {rules.name for rules in known} - self.rules_in_use
        self.options = {option.name for rules in known for option in rules.options}

    def doubts_about(self, text: str) -> Iterator[tuple[int, Message]]:
        """Yield the offset and the cause of each doubt."""
        text = re.sub(BRACKETED_NUMBERS, _blank_if_directions, text)
        lines = list(re.finditer(r"\S.*", text))
        for line in lines:
            if cause := self._doubt_about(line[0].rstrip()):
                yield line.start(), cause
        for _, alike in groupby(lines, key=lambda line: len(line[0])):
            block = list(alike)
            if self._are_rows_in_other_letters(block):
                yield block[0].start(), _stray_row(block[0][0])

    def _doubt_about(self, line: str) -> Message | None:
        if markup := re.search(MARKUP, line):
            return Message(
                "{text} is markup that Carom does not read, and it could describe the board",
                text=quote(markup[0]),
                hint=Message("give only the board's rows, or write the puzzle as JSON"),
            )
        words = words_in(line)
        if any(self._is_setting(words, at, line) for at in range(len(words))):
            return Message(
                "{text} could be a setting, but none is read here",
                text=quote(line),
                hint=Message("set it with its flag or as a key in JSON, and remove it here"),
            )
        if re.search(CELL, line) or any(_is_place(words, at) for at in range(len(words))):
            return could_place(line.lstrip(", "))
        if self._contradicts_legend(line):
            return Message(
                "{text} gives a letter another meaning than Carom does",
                text=quote(line),
                hint=Message("say what it means with {flag}", flag="--legend"),
            )
        if self._contradicts_size(line, words):
            return Message("{text} gives a size that no board here has", text=quote(line))
        return _stray_row(line) if could_be_row(line, self.widths, self.legend) else None

    def _is_setting(self, words: list[str], at: int, line: str) -> bool:
        """Whether the word at that index begins an option, or a choice of rules."""
        word, has_sign, value = words[at], *_value_after(words, at)
        if word in RULES_WORDS:
            is_only_value = has_sign and len(words) == at + 3 and word.startswith("rule")
            return value in self.other_rules or (is_only_value and value not in self.rules_in_use)
        if words[at + 1 : at + 3] in ([":", "true"], [":", "false"], [":", "on"], [":", "off"]):
            return True

        for length in (1, 2):
            name = "_".join(words[at : at + length])
            has_sign, value = _value_after(words, at + length - 1)
            has_value = value.isdigit() or value in SWITCH_VALUES
            if name in self.options:
                is_identifier = length == 2 and name.replace("_", " ") not in line.lower()
                if has_sign or has_value or is_identifier or (len(words), length) == (2, 2):
                    return True
            elif (
                has_sign and has_value and (name in CONTEST_OPTIONS or nearest(name, self.options))
            ):
                return True
        return False

    def _contradicts_legend(self, line: str) -> bool:
        """Whether a key such as "0 = wall, 1 = path" disagrees with the legend in use."""
        usual = {"0": "ice", "1": "blocks"} | self.legend.meanings
        for pair in re.finditer(KEY_TO_LETTER, line):
            said, meant = MEANINGS.get(pair["word"].lower()), usual.get(pair["letter"])
            is_numbered_item = pair["letter"].isdigit() and ":" in pair[0] and said == "robot"
            if said and meant and said not in meant.split("+") and not is_numbered_item:
                return True
        return False

    def _contradicts_size(self, line: str, words: list[str]) -> bool:
        stated = [
            value
            for at, word in enumerate(words)
            for has_sign, value in [_value_after(words, at)]
            if word in SIZE_WORDS and has_sign and value.isdigit()
        ]
        if size := re.fullmatch(SIZE, line.strip(" ,;#/")):
            stated += size.groups()
        return not self.sides.issuperset(stated)

    def _are_rows_in_other_letters(self, block: list[re.Match[str]]) -> bool:
        """Whether lines of one length, each a single token, could be a board of their own."""
        rows = [line[0] for line in block if tokens_in(line[0], self.legend) == [line[0]]]
        is_unbroken = block[-1].end() - block[0].start() < len(block) * (len(block[0][0]) + 1)
        if len(rows) < 2 or len(rows[0]) < 3 or not is_unbroken:
            return False
        return len(rows) > 2 or not all(is_word(row.rstrip(":"), self.legend) for row in rows)


def _value_after(words: list[str], at: int) -> tuple[bool, str]:
    """Whether a sign follows the word at that index, and the word that comes after both."""
    following = [*words[at + 1 : at + 3], "", ""]
    has_sign = following[0] in SIGNS
    return has_sign, following[1] if has_sign else following[0]


def _is_place(words: list[str], at: int) -> bool:
    """Whether the word at that index begins something like `x: 3` or `start at row 2, col 3`."""
    has_sign, value = _value_after(words, at)
    if words[at] in COORDINATE_WORDS:
        return has_sign and value.isdigit()
    if words[at] not in PLACE_WORDS:
        return False
    filler = {*SIGNS, *COORDINATE_WORDS, "at", "on", "in", "is", "cell"}
    first, second = [*(word for word in words[at + 1 : at + 9] if word not in filler), "", ""][:2]
    is_cell_name = has_sign and len(first) == 1  # as in `start: B2`
    return second.isdigit() and (first.isdigit() or is_cell_name)


def _blank_if_directions(numbers: re.Match[str]) -> str:
    return blanked(".+", numbers[0]) if "-1" in numbers[0] else numbers[0]


def _stray_row(text: str) -> Message:
    return Message(
        "{text} could be a row, but it is no part of a board",
        text=quote(text),
        hint=Message("put it in its board if it is a row, or else remove it"),
    )
