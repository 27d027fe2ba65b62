"""The first stage of reading: undoing what chats, blogs, consoles and word processors do to text.

Every change keeps the text's length, so an offset into the clean text is also one into the
original, and an error can name the line and the column that the user sees.
"""

import re
from bisect import bisect_right
from collections.abc import Container
from functools import cached_property

from carom.model.errors import PuzzleError

PAD = "\x1f"  # stands where something was removed; Python counts it as white space
BREAK = "\x1e"  # ends a row but not a line of the file, as <br> and a typed \n do

LOOK_ALIKES = {
    **dict.fromkeys(map(ord, "“”„‟″«»"), '"'),
    **dict.fromkeys(map(ord, "‘’‚‛′"), "'"),
    **dict.fromkeys([0xA0, 0x202F, 0x205F, 0x3000, *range(0x2000, 0x200B)], " "),
    **dict.fromkeys([0xAD, 0x2060, 0xFEFF, *range(0x200B, 0x2010)], PAD),
    **dict.fromkeys([0x85, 0x2028, 0x2029], BREAK),
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **dict.fromkeys(map(ord, "─━═"), "-"),
    **dict.fromkeys(map(ord, "│┃║"), "|"),
    **dict.fromkeys(map(ord, "┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋╔╗╚╝╠╣╦╩╬"), "+"),
    0x22EF: "…",
    0xFE0F: PAD,  # asks for an emoji's colours
}
ENTITIES = {"quot": '"', "#34": '"', "apos": "'", "#39": "'", "#x27": "'", "nbsp": " ", "#160": " "}
COLOUR_CODE = r"\x1b\[[0-9;]*m"
# Bounded, or a search that tries them after each bracket would take quadratic time.
LINE_COMMENT = r"(?://|\#)[^\n]{0,400}+(?![^\n])"
BLOCK_COMMENT = r"/\*(?:[^*]|\*(?!/)){0,400}+\*/"
FLOAT = r"[01](?:\.0++)?+(?:[eE][+-]?0++)?+"
TAGS = "pre|code|p|div|span|br|table|thead|tbody|tr|td|th|b|i|em|strong|li|ul|ol|html|body|h[1-6]"


class Text:
    """Text with newlines for line ends, which can say where in the file an offset lies."""

    def __init__(self, text: str, first_line: int = 1) -> None:
        self.text, self.first_line = text, first_line
        self._file: Text | None = None  # if this is a part
        self.start = 0  # in the file

    def part(self, start: int, text: str) -> "Text":
        """What stands at `start`, perhaps with some characters replaced."""
        part = Text(text, self.first_line)
        part._file, part.start = self._file or self, self.start + start
        return part

    @cached_property
    def _line_starts(self) -> list[int]:
        """Found once, so that many errors cost no more each than one."""
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def locate(self, offset: int) -> tuple[int, int]:
        starts, offset = (self._file or self)._line_starts, self.start + offset
        line = bisect_right(starts, offset) - 1
        return self.first_line + line, offset - starts[line] + 1

    def place(self, offset: int) -> str:
        return "line {}, column {}".format(*self.locate(offset))

    def error(self, offset: int, cause: str) -> PuzzleError:
        line, column = self.locate(offset)
        return PuzzleError(cause, line=line, column=column)


def plain_newlines(text: str) -> str:
    text = text.lstrip("\ufeff").rstrip("\x1a")  # DOS ends a file with Ctrl-Z
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def clean(source: Text, letters: Container[str] = ()) -> Text:
    """A legend's `letters` stay as they are."""
    text = source.text
    if not text.isascii():
        text = text.translate(
            {code: c for code, c in LOOK_ALIKES.items() if chr(code) not in letters}
        )
    if "\x1b" in text:
        text = re.sub(COLOUR_CODE, lambda colour: _padded(colour, ""), text)
    if "<" in text:
        text = re.sub(r"(?i)</t[dh]>\s*+(?=<t[dh]\b)", lambda gap: _padded(gap, "\t"), text)
        text = re.sub(r"(?i)(?<=<tr>)\s++|(?<=</t[dh]>)\s++", lambda gap: _padded(gap, ""), text)
        text = re.sub(rf"(?i)<(/?(?:{TAGS}))\b[^<>\n]{{0,300}}>", _tag, text)
    if "&" in text:
        text = re.sub(f"&({'|'.join(ENTITIES)});", lambda m: _padded(m, ENTITIES[m[1]]), text)
    if "\\" in text and "\\" not in letters:
        text = re.sub(r"(?:\\r)?\\n", lambda newline: _padded(newline, BREAK), text)
        text = re.sub(r"""\\{1,7}(["'\[\]_#.])""", lambda escape: _padded(escape, escape[1]), text)
    if "0.0" in text or "e+0" in text or "E+0" in text:  # a matrix that was saved as floats
        text = re.sub(rf"(?m)^ *{FLOAT}(?:[ \t,;]+{FLOAT})+[ \t,;]*$", _whole_numbers, text)
    if '[""' in text or '{""' in text:  # a spreadsheet doubles the quotes inside a cell
        text = text.replace('""', PAD + '"')
    return source.part(0, text)


def _tag(tag: re.Match[str]) -> str:
    name = tag[1].lower()
    if name in ("br", "/p", "/div", "/tr", "/li", "/pre") or name[:2] == "/h":
        return _padded(tag, BREAK)
    return _padded(tag, "")


def _whole_numbers(row: re.Match[str]) -> str:
    return re.sub(FLOAT, lambda number: number[0][0].ljust(len(number[0]), PAD), row[0])


def blanked(pattern: str, text: str) -> str:
    """The text with spaces for each match, so that the rest keeps its place."""
    return re.sub(pattern, lambda found: " " * len(found[0]), text)


def _padded(found: re.Match[str], replacement: str) -> str:
    return replacement.rjust(len(found[0]), PAD)
