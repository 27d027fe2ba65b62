"""KAtomic's level files. Each `[LevelN]` section draws a field, and the molecule to form on it."""

import json
import re
from collections.abc import Iterator
from string import ascii_lowercase

from carom.formats.entries import Claim, ReadOptions, attempt
from carom.formats.text import Text
from carom.model.board import Board
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import Cell
from carom.model.messages import Message
from carom.model.puzzle import Goal, Puzzle, Robot

# A row that has lost its `=` still belongs to its level, which is then refused.
LINE_START = r"#|[\w@\[\]-]+[ \t]*=|(?:feld|mole)_"
SECTION = rf"(?m)^[ \t]*\[(Level(?:Set|\d*))\][ \t]*$(?:\n\s*+(?:{LINE_START}).*)*"
SETTING = r"(?m)^[ \t]*(?P<key>[\w@\[\]-]+)[ \t]*=[ \t]*(?P<value>.*?)[ \t]*$"
KNOWN_KEY = r"(?:Name|Description|Comment)(?:\[.*\])?|atom_\w|(?:feld|mole)_\d{1,3}"

Line = re.Match[str]  # of a setting


def read(source: Text, options: ReadOptions) -> Iterator[Claim]:
    for section in re.finditer(SECTION, source.text):
        levels = [] if section[1] == "LevelSet" else [attempt(_level, source, section)]
        yield Claim(*section.span(), levels)


def _level(source: Text, section: re.Match[str]) -> Puzzle:
    lines = list(re.compile(SETTING).finditer(source.text, *section.span()))
    settings = {line["key"]: line["value"] for line in lines}
    if broken := re.compile(r"(?m)^[ \t]*(?:feld|mole)_[^=\n]*$").search(
        source.text, *section.span()
    ):
        cause = Message("expected {wanted}, but found {text}", wanted="=", text=quote(broken[0]))
        raise source.error(broken.start(), cause)
    warnings = [
        Message(
            "{place}: the key {key} is ignored, as in KAtomic",
            place=source.place(line.start("key")),
            key=quote(line["key"]),
        )
        for line in lines
        if not re.fullmatch(KNOWN_KEY, line["key"])
    ]
    field, molecule = (_rows(source, section, lines, key) for key in ("feld", "mole"))
    width = len(field[0]["value"])
    for line in field:
        if len(line["value"]) != width:
            cause = Message(
                "this row is not as long as the first, which has {count} cells", count=width
            )
            raise source.error(line.start("value"), cause)

    atoms = _cells_by_letter(source, field, "#.", settings)
    blocks = atoms.pop("#", [])
    names = {
        atom: [f"{_letters(rank)}{number}" for number in range(1, len(atoms[atom]) + 1)]
        for rank, atom in enumerate(sorted(atoms))
    }
    robots = [
        Robot(name, (cell,))
        for atom in names
        for name, cell in zip(names[atom], atoms[atom], strict=True)
    ]
    goals: list[Goal] = []
    for atom, cells in sorted(_cells_by_letter(source, molecule, ".", settings).items()):
        if len(cells) > len(names.get(atom, ())):
            cause = Message(
                "the molecule has more of the atom {atom} than the field", atom=quote(atom)
            )
            raise source.error(molecule[cells[-1][0]].start("value") + cells[-1][1], cause)
        goals += map(Goal, cells, names[atom])
    title = [("title", json.dumps(settings["Name"]))] if "Name" in settings else []
    try:
        board = Board.of(len(field), width, blocks=blocks)
        shape = {"anywhere": True}
        return Puzzle(
            board,
            robots,
            goals,
            options=shape,
            alike=names.values(),
            id=section[1],
            extra=title,
            warnings=warnings,
        )
    except PuzzleError as error:
        raise source.error(section.start(), error.cause) from None


def _rows(source: Text, section: re.Match[str], lines: list[Line], key: str) -> list[Line]:
    """The lines `key_0`, `key_1` and on. KAtomic sorts keys as text, so any order will do."""
    numbered = [
        (int(line["key"][len(key) + 1 :]), line)
        for line in lines
        if re.fullmatch(key + r"_\d{1,3}", line["key"])
    ]
    numbered.sort(key=lambda pair: pair[0])
    if not numbered:
        raise source.error(section.start(), Message("this level has no line {key}", key=key + "_0"))
    for expected, (number, line) in enumerate(numbered):
        if number != expected:
            wanted = f"{key}_{expected}"
            cause = Message(
                "expected {wanted}, but found {text}",
                wanted=wanted,
                text=quote(line["key"]),
            )
            raise source.error(line.start("key"), cause)
    return [line for _, line in numbered]


def _cells_by_letter(
    source: Text, rows: list[Line], ground: str, settings: dict[str, str]
) -> dict[str, list[Cell]]:
    """Each letter is one of `ground`, or an atom that the level defines. Dots are left out."""
    cells: dict[str, list[Cell]] = {}
    for row, line in enumerate(rows):
        for col, letter in enumerate(line["value"]):
            if letter not in ground and f"atom_{letter}" not in settings:
                cause = Message("this level has no line {key}", key=quote(f"atom_{letter}"))
                raise source.error(line.start("value") + col, cause)
            if letter != ".":
                cells.setdefault(letter, []).append((row, col))
    return cells


def _letters(rank: int) -> str:
    """a to z, and then aa, bb and on."""
    return ascii_lowercase[rank % 26] * (1 + rank // 26)
