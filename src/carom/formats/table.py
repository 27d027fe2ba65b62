"""The table of formats. A format's module is loaded only when it is needed."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from carom.formats.entries import Reader
from carom.formats.holding import Holds
from carom.model.errors import PuzzleError, quote
from carom.model.loading import resolve
from carom.model.messages import Message


class Format(NamedTuple):
    """`recognises` tells whether a text is worth offering to `read`, when no format is named.

    `write` takes a puzzle, and the user's letters if the format `has_legend`. `read_plan` reads a
    planner's moves. `holds_target` names the format's `Holds`, unless it holds every puzzle or that
    depends on the legend. `write_pack` puts several puzzles into one document.
    """

    name: str
    recognises: Callable[[str], bool]
    read: Reader
    write: Callable[..., str] | None = None
    has_legend: bool = False
    read_plan: Callable[..., Any] | None = None
    holds_target: str | None = None
    holds_one: bool = False  # puzzle in a file
    has_tileset: bool = False  # whose image must lie beside the file
    write_pack: Callable[..., str] | None = None

    @property
    def holds(self) -> Holds | None:
        return resolve(self.holds_target) if self.holds_target else None


def _lazy(module: str, function: str) -> Callable[..., Any]:
    def call(*arguments: Any, **keywords: Any) -> Any:
        return resolve(f"carom.{module}:{function}")(*arguments, **keywords)

    return call


def _sign(needed: str, pattern: str = "") -> Callable[[str], bool]:
    """Recognise a format by a pattern. Looking for the `needed` text first is far quicker."""
    return lambda text: needed in text and bool(re.search(pattern, text))


def _only_by_name(text: str) -> bool:
    return False


def _other_program(name: str, recognises: Callable[[str], bool]) -> Format:
    return Format(name, recognises, _lazy(f"ricochet.formats.{name}", "read"))


def _game(name: str, recognises: Callable[[str], bool], has_plans: bool = False) -> Format:
    module = f"ricochet.formats.{name.replace('-', '_')}"
    return Format(
        name,
        recognises,
        _lazy(module, "read"),
        _lazy(module, "write"),
        read_plan=_lazy(module, "read_plan") if has_plans else None,
        holds_target=f"carom.{module}:HOLDS",
    )


def _literal(language: str) -> Format:
    write = partial(_lazy("formats.grids.writer", "write_literal"), language=language)
    return Format(language, _only_by_name, GRID.read, write)


def _is_deal(text: str) -> bool:
    has_pairs = _sign("=", r"(?i)(?<![\w,=])\d[a-z](?:[\s,]++\w\w\b){1,9}[\s,;]++[a-z]++\s*+=")
    has_only_quarters = text[:40].lstrip()[:1].isdigit() and re.fullmatch(
        r"(?i)\s*+(?:[1-4][a-d]\b[\s,;]*+){4}", text
    )
    return has_pairs(text) or bool(has_only_quarters)


def _is_editors_json(text: str, key: str) -> bool:
    """Carom's own JSON may hold any key in its notes."""
    has_key = re.search(rf'"{key}"\s*:', text)
    return bool(has_key) and not re.search(r'"(?:robots|board)"\s*:', text)


def _is_tiled(text: str) -> bool:
    if "tilewidth" not in text:
        return False
    is_xml = re.search(r"<(?:map|tileset)\s[^<>]{0,999}tilewidth\s*=", text)
    return bool(is_xml) or _is_editors_json(text, "tilewidth")


def _is_ldtk(text: str) -> bool:
    keys = [key for key in ("jsonVersion", "layerInstances") if key in text]
    return any(_is_editors_json(text, key) for key in keys)


def _tiled_map(name: str) -> Format:
    write = _lazy("formats.editors.tiled_writer", f"write_{name}")
    return Format(name, _only_by_name, TILED.read, write, holds_one=True, has_tileset=True)


TILED = Format("tiled", _is_tiled, _lazy("formats.editors.tiled", "read"))
LDTK = Format(
    "ldtk",
    _is_ldtk,
    _lazy("formats.editors.ldtk", "read"),
    _lazy("formats.editors.ldtk_writer", "write"),
    has_tileset=True,
    write_pack=_lazy("formats.editors.ldtk_writer", "write_pack"),
)
JSON = Format(
    "json", _sign("{"), _lazy("formats.json.packs", "read"), _lazy("formats.json.record", "write")
)
GRID = Format(
    "grid",
    _sign(""),
    _lazy("formats.grids.reader", "read"),
    _lazy("formats.grids.writer", "write"),
    has_legend=True,
)

# A text is offered to the formats in this order. Those that have comments of their own come before
# game IDs, which a comment may mention, and grids come last, as they have no sign.
FORMATS = {
    format.name: format
    for format in (
        TILED,
        *map(_tiled_map, ("tmx", "tmj")),
        LDTK,
        JSON,
        Format("jsonl", _only_by_name, JSON.read),
        Format("katomic", _sign("feld_", r"\[Level\d*\]"), _lazy("formats.katomic", "read")),
        _game("pddl", _sign("(", r"(?i)\(\s*define\b"), has_plans=True),
        _game(
            "asp",
            _sign("(", r"\b(?:dim|barrier|pos|target)\s*\([\w\s,.]{1,99}\)\s*\."),
            has_plans=True,
        )._replace(holds_one=True),
        _game(
            "dump",
            _sign("!", r"![\s>]*+D[\s>]*+r[\s>]*+i[\s>]*+f"),
        ),
        _other_program(
            "roboyard",
            _sign(";", r"\bboard:\s*\d+\s*,\s*\d+\s*;(?!\s*\d)|\b(?:[hv]\d+,\d+;\s*){2}"),
        ),
        _other_program("skub", _sign("+ A", r"\+ A B(?: [A-Z])* \+")),
        _other_program("cox", _sign("board", r"\bboard\s+\d+\s+\d+\s+[CNWB]\s")),
        _other_program(
            "ist",
            _sign("Y", r"\d\s+(?:[RGBY][ \t]+\d+[ \t]+\d+\s*?\n\s*+){2}[RGBY][ \t]+\d+[ \t]+\d"),
        ),
        _game(
            "deal",
            _is_deal,
        ),
        _game(
            "game-id",
            _sign("+", r"(?<![\w+])(?=\w{0,3}\d|(?i:[A-F]{4}))\w{4} ?\+ ?\d\w{0,2} ?\+ ?\w"),
        ),
        GRID,
        Format(
            "drawing",
            _only_by_name,
            GRID.read,
            _lazy("formats.grids.drawing", "write"),
            has_legend=True,
        ),
        *map(_literal, ("python", "js", "java", "cpp")),
    )
}
READ_FORMATS = tuple(dict.fromkeys(["json", "grid", "drawing", *sorted(FORMATS)]))
WRITE_FORMATS = tuple(name for name in READ_FORMATS if FORMATS[name].write)


def format_named(name: str, choices: tuple[str, ...]) -> Format:
    if name not in choices:
        hint = Message("use {choices}", choices=", ".join(choices))
        raise PuzzleError(Message("there is no format named {name}", name=quote(name), hint=hint))
    return FORMATS[name]
