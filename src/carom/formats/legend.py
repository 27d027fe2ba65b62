"""What each letter of a grid stands for, as a rule set declares it."""

from collections.abc import Iterable
from functools import cache

from carom.model.board import GROUND_TILES
from carom.rules import IMPLIED, rule_set
from carom.rules.base import Rules

UNKNOWN = 255
PIECES = ("robot", "helper", "goal")


class Legend:
    """A meaning is "ice", one of the pieces or a tile's name, or several of those joined by +.

    Either letter case is read. Of the letters that mean the same, the first is written.
    """

    def __init__(self, rules: type[Rules], is_implied: bool) -> None:
        self.rules, self.is_implied = rules, is_implied
        self.tiles = {tile.name: tile for tile in rules.tiles}
        usual = {".": "ice", "R": "robot", "G": "goal"}
        usual |= {letter: tile.name for tile in rules.tiles for letter in tile.letters}
        self.meanings = dict(rules.letters)
        for letter, meaning in usual.items():
            if letter.upper() not in map(str.upper, self.meanings):
                self.meanings[letter] = meaning

        grounds = bytearray([UNKNOWN]) * 256
        self._letters: dict[str, str] = {}
        for letter, meaning in self.meanings.items():
            parts = meaning.split("+")
            grounds[ord(letter.upper())] = sum(GROUND_TILES.get(part, 0) for part in parts)
            for part in parts:
                self._letters[part] = self._letters.get(part, "") + letter.upper()
        self.grounds = bytes(grounds)  # for bytes.translate: from a capital to a board's byte
        letters = "".join(self.meanings)
        self.no_cells = str.maketrans("", "", letters.upper() + letters.lower() + "01…")

    def letters_for(self, part: str) -> str:
        """The capitals that stand for it, alone or with something else."""
        return self._letters.get(part, "")

    def letter_for(self, *parts: str) -> str | None:
        """The letter that stands for just those."""
        wanted = set(parts) or {"ice"}
        return next((c for c, m in self.meanings.items() if set(m.split("+")) == wanted), None)

    def is_whole(self, rows: Iterable[str]) -> bool:
        """Whether the rows hold both a robot and a goal."""
        cells = "".join(rows).upper()
        return all(any(c in cells for c in self.letters_for(part)) for part in ("robot", "goal"))

    def __str__(self) -> str:
        by_meaning: dict[str, list[str]] = {}
        for letter, meaning in sorted(self.meanings.items(), key=lambda item: item[1] != "ice"):
            by_meaning.setdefault(meaning, []).append(letter)
        return ", ".join(
            f"{' or '.join(letters)} {' on '.join(map(self._noun, meaning.split('+')))}"
            for meaning, letters in by_meaning.items()
        )

    def _noun(self, part: str) -> str:
        return self.tiles[part].label.lower() if part in self.tiles else part


_legend = cache(Legend)


def legend_of(name: str | None) -> Legend:
    """Without a name, that for a grid whose letters imply its rules."""
    return _legend(rule_set(name or IMPLIED[1]), name is None)
