"""What each letter of a grid stands for."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from carom.formats.entries import Letters, letters_in
from carom.model.board import GROUND_TILES
from carom.model.errors import PuzzleError, quote
from carom.model.messages import Message, as_message, either, joined
from carom.rules import DEFAULT_RULES, rule_set
from carom.rules.base import Rules

LegendLike = str | Mapping[str, str]

UNKNOWN = 255
PIECES = ("robot", "helper", "goal")
FIRST_OWN_CODE = 128

DELIMITERS = ",;|\t"
QUOTES = "\"'`"
BRACKETS = "[](){}"


def own_letters(legend: Any) -> Letters:
    return letters_in(legend_entries(legend))


def legend_entries(legend: Any) -> Letters:
    """From text such as `O=block,12=helper`, or from a mapping such as {"O": "block"}."""
    if legend is None:
        return ()
    if isinstance(legend, str):
        items = [item.rpartition("=") for item in legend.split(",") if item.strip()]
        pairs = [(left.strip() or left, right) for left, _, right in items]
    elif isinstance(legend, Mapping):
        pairs = [(str(left), right) for left, right in legend.items()]
    else:
        raise PuzzleError(
            Message("a legend looks like O=block,space=ice, not {value}", value=quote(legend))
        )
    if not all(left and isinstance(meaning, str) for left, meaning in pairs):
        raise PuzzleError(
            Message("a legend looks like O=block,space=ice, not {value}", value=quote(legend))
        )
    return tuple(pairs)


class Legend:
    """A meaning is "ice", one of the pieces or a tile's name, or several of those joined by +.

    A tile with variants has one after a colon, as in "keys:a".

    A letter is read in either case, unless the other case has a meaning of its own. Of the letters
    that mean the same, the first is written. A blank cell is ice.
    """

    def __init__(self, rules: type[Rules], is_implied: bool, own: Letters = ()) -> None:
        self.rules, self.is_implied = rules, is_implied
        self.tiles = {tile.name: tile for tile in rules.tiles}
        self.own = {letter: self._checked(meaning) for letter, meaning in own}
        usual = {
            letter: meaning
            for letter, meaning in _letters_of(rules).items()
            if letter not in self.own
        }
        self.meanings = self.own | usual
        self.aims = [tile.name for tile in rules.tiles if tile.is_aim]

        # A board is handled as bytes. A usual letter is its capital. A user's own letter has a
        # code, and so has a small letter whose capital means something else.
        coded = {
            c: meaning for c, meaning in usual.items() if usual.get(c.upper(), meaning) != meaning
        }
        by_code = {ord(c.upper()): meaning for c, meaning in usual.items() if c not in coded}
        coded |= self.own
        codes = {m: code for code, m in enumerate(set(coded.values()), FIRST_OWN_CODE)}
        by_code |= {code: meaning for meaning, code in codes.items()}
        self._codes = dict.fromkeys(range(FIRST_OWN_CODE, 256), ord("?")) if coded else {}
        for letter, meaning in coded.items():
            other = letter.swapcase()
            if len(other) == 1 and other not in self.meanings:
                self._codes[ord(other)] = codes[meaning]
            self._codes[ord(letter)] = codes[meaning]
        self._variants: dict[tuple[int, str], str] = {}
        grounds = bytearray([UNKNOWN]) * 256
        self._by_part: dict[str, bytes] = {}
        for code, meaning in ({ord(" "): "ice"} | by_code).items():
            parts = meaning.split("+")
            grounds[code] = sum(GROUND_TILES.get(part, 0) for part in parts)
            for part in parts:
                name, _, variant = part.partition(":")
                self._by_part[name] = self._by_part.get(name, b"") + bytes([code])
                self._variants[code, name] = variant
        self.grounds = bytes(grounds)  # for bytes.translate: from a code to a board's byte
        letters = "".join(self.meanings)
        # Two tables for str.translate: one deletes all cells, and the other all separators.
        self.no_cells = str.maketrans("", "", letters.upper() + letters.lower() + "01")
        marks = [mark for mark in DELIMITERS + QUOTES + BRACKETS + " /" if mark not in self.own]
        self.no_separators = str.maketrans("", "", "".join(marks))
        self.token_pattern = re.compile(f"[^ {re.escape(''.join(marks))}]+")

    def meaning_of(self, letter: str) -> str | None:
        return self.meanings.get(letter) or self.meanings.get(letter.swapcase())

    def encode(self, cells: str) -> bytes:
        if self._codes:
            return cells.translate(self._codes).encode("latin-1", "replace").upper()
        return cells.encode("ascii", "replace").upper()

    def codes_for(self, part: str) -> bytes:
        """The codes that stand for it, alone or with something else."""
        return self._by_part.get(part, b"")

    def words_for(self, code: int, tile: str) -> tuple[str, ...]:
        """The words of a mark of that tile, when it is written with that code."""
        variant = self._variants[code, tile]
        return (variant,) if variant else ()

    def letter_for(self, *parts: str) -> str | None:
        """The letter that stands for just those."""
        wanted = set(parts) or {"ice"}
        return next((c for c, m in self.meanings.items() if set(m.split("+")) == wanted), None)

    def lacks(self, rows: Iterable[str]) -> set[str]:
        """Which of "robot" and "goal" the rows do not hold. A gem, say, will do for a goal."""
        codes = self.encode("".join(rows))
        has = {
            p for p in ("robot", "goal", *self.aims) if any(c in codes for c in self.codes_for(p))
        }
        needs_no_goal = 0 in self.rules.goal_counts and not self.aims
        if "robot" in has and (needs_no_goal or has.intersection(self.aims)):
            return set()
        return {"robot", "goal"} - has

    def spells_ice(self, rows: Iterable[str]) -> bool:
        """Whether the rows have a letter for ice. If not, their blanks may stand for it."""
        codes = self.encode("".join(rows))
        return any(code in codes for code in (self.codes_for("ice") + b"0").replace(b" ", b""))

    def described(self) -> Message:
        """List the letters with their meanings, as in ". ice, R or S robot, F goal on floor"."""
        by_meaning: dict[str, list[str]] = {}
        for letter, meaning in sorted(self.meanings.items(), key=lambda item: item[1] != "ice"):
            meaning = re.sub(r":[^+]*", "", meaning)  # All variants of a tile are listed together.
            by_meaning.setdefault(meaning, []).append("space" if letter == " " else letter)
        items = []
        for meaning, letters in by_meaning.items():
            term, *below = (as_message(self._noun(part)) for part in meaning.split("+"))
            for ground in below:
                term = Message("{piece} on {ground}", piece=term, ground=ground)
            items.append(joined([either(letters), term], " "))
        return joined(items)

    def _noun(self, part: str) -> str:
        return self.tiles[part].label.lower() if part in self.tiles else part

    def _checked(self, meaning: str) -> str:
        # A letter cannot say which side or colour is meant.
        known = {piece: piece for piece in ("ice", *PIECES)}
        plain = []
        for name, tile in self.tiles.items():
            if not (tile.on_edge or tile.colored):
                for ending in [f":{variant}" for variant in tile.variants] or [""]:
                    known[self._noun(name) + ending] = name + ending
                    plain.append(name + ending)
        parts = []
        for word in re.split(r"\s*\+\s*", meaning.strip().lower()):
            if word not in known and word not in plain:
                raise PuzzleError(
                    Message(
                        "a legend cannot mean {word}",
                        word=quote(word),
                        hint=Message("use {choices}", choices=", ".join(known)),
                    )
                )
            parts.append(known.get(word, word))
        tiles = {part.partition(":")[0] for part in parts} - set(PIECES)
        on_top = {name for name in tiles - {"ice"} if tiles.intersection(self.tiles[name].lies_on)}
        if len(tiles - on_top) > 1 or {"robot", "helper"} <= set(parts):
            raise PuzzleError(Message("one cell cannot be {meaning}", meaning=quote(meaning)))
        return "+".join(dict.fromkeys(part for part in parts if part != "ice")) or "ice"


def _letters_of(rules: type[Rules]) -> dict[str, str]:
    """The rule set's own letters, and then those that all rule sets share, where they are free."""
    own = dict(rules.letters)
    shared = {".": "ice", "R": "robot", "G": "goal"}
    of_tiles: dict[str, str] = {}
    for tile in rules.tiles:
        variants = [f":{variant}" for variant in tile.variants] + [""] * len(tile.letters)
        meanings = {
            letter: tile.name + v for letter, v in zip(tile.letters, variants, strict=False)
        }
        (shared if tile in rules.STANDARD_TILES.values() else of_tiles).update(meanings)
    taken = {letter.upper() for letter in own}
    free = {letter: meaning for letter, meaning in shared.items() if letter.upper() not in taken}
    return own | free | of_tiles


_legend = lru_cache(64)(Legend)


def legend_of(name: str | None, own: Letters = ()) -> Legend:
    """Without a name, that for a grid whose letters imply its rules."""
    return _legend(rule_set(name or DEFAULT_RULES), name is None, own)
