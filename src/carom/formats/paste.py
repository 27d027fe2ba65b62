"""Undoes what chats, blogs, consoles and word processors do to a board.

Every change keeps the text's length, so an offset into the clean text is also one into the
original, and an error can name the line and the column that the user sees.
"""

import re
from typing import NamedTuple

from carom.model.errors import PuzzleError

GAP = "\x1f"  # stands where something was removed; Python counts it as white space
BREAK = "\x1e"  # ends a row but not a line of the file, as <br> and a typed \n do

LOOK_ALIKES = {
    **dict.fromkeys(map(ord, "“”„‟″«»"), '"'),
    **dict.fromkeys(map(ord, "‘’‚‛′"), "'"),
    **dict.fromkeys([0xA0, 0x202F, 0x205F, 0x3000, *range(0x2000, 0x200B)], " "),
    **dict.fromkeys([0xAD, 0x2060, 0xFEFF, *range(0x200B, 0x2010)], GAP),
    **dict.fromkeys([0x85, 0x2028, 0x2029], BREAK),
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},  # full-width ASCII
    0x22EF: "…",
}
ENTITIES = {"quot": '"', "#34": '"', "apos": "'", "#39": "'", "#x27": "'", "nbsp": " ", "#160": " "}
COLOUR_CODE = r"\x1b\[[0-9;]*m"
# Bounded, or a search that tries them after each bracket would take quadratic time.
LINE_COMMENT = r"(?://|\#)[^\n]{0,400}+(?![^\n])"
BLOCK_COMMENT = r"/\*(?:[^*]|\*(?!/)){0,400}+\*/"
FLOAT = r"[01](?:\.0++)?+(?:[eE][+-]?0++)?+"
TAGS = "pre|code|p|div|span|br|table|thead|tbody|tr|td|th|b|i|em|strong|li|ul|ol|html|body|h[1-6]"


class Text(NamedTuple):
    """Text with newlines for line ends, and the line of the file on which it begins."""

    text: str
    first_line: int = 1

    def locate(self, offset: int) -> tuple[int, int]:
        line = self.first_line + self.text.count("\n", 0, offset)
        return line, offset - self.text.rfind("\n", 0, offset)

    def place(self, offset: int) -> str:
        return "line {}, column {}".format(*self.locate(offset))

    def error(self, offset: int, cause: str) -> PuzzleError:
        line, column = self.locate(offset)
        return PuzzleError(cause, line=line, column=column)


def plain_newlines(text: str) -> str:
    text = text.lstrip("\ufeff").rstrip("\x1a")  # DOS ends a file with Ctrl-Z
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def clean(source: Text) -> Text:
    text = source.text
    if not text.isascii():
        text = text.translate(LOOK_ALIKES)
    if "\x1b" in text:
        text = re.sub(COLOUR_CODE, lambda colour: _padded(colour, ""), text)
    if "<" in text:
        text = re.sub(rf"(?i)<(/?(?:{TAGS}))\b[^<>\n]{{0,300}}>", _tag, text)
    if "&" in text:
        text = re.sub(f"&({'|'.join(ENTITIES)});", lambda m: _padded(m, ENTITIES[m[1]]), text)
    if "\\" in text:
        text = re.sub(r"(?:\\r)?\\n", lambda newline: _padded(newline, BREAK), text)
        text = re.sub(r"""\\{1,7}(["'\[\]_#.])""", lambda escape: _padded(escape, escape[1]), text)
    if "0.0" in text or "e+0" in text or "E+0" in text:  # a matrix that was saved as floats
        text = re.sub(rf"(?m)^ *{FLOAT}(?:[ \t,;]+{FLOAT})+[ \t,;]*$", _whole_numbers, text)
    if '[""' in text or '{""' in text:  # a spreadsheet doubles the quotes inside a cell
        text = text.replace('""', GAP + '"')
    return Text(text, source.first_line)


def _tag(tag: re.Match[str]) -> str:
    name = tag[1].lower()
    if name in ("br", "/p", "/div", "/tr", "/li", "/pre") or name[:2] == "/h":
        return _padded(tag, BREAK)
    return _padded(tag, " " if name in ("/td", "/th") else "")


def _whole_numbers(row: re.Match[str]) -> str:
    return re.sub(FLOAT, lambda number: number[0][0].ljust(len(number[0]), GAP), row[0])


def blanked(pattern: str, text: str) -> str:
    """The text with spaces for each match, so that the rest keeps its place."""
    return re.sub(pattern, lambda found: " " * len(found[0]), text)


def _padded(found: re.Match[str], replacement: str) -> str:
    return replacement.rjust(len(found[0]), GAP)
