"""Undoes what chats, web pages, consoles and word processors do to pasted text."""

import re
from collections.abc import Container

from carom.formats.text import Text

# Each of these stands for one plain character.
LOOK_ALIKES = {
    **dict.fromkeys(map(ord, "“”„‟″«»"), '"'),
    **dict.fromkeys(map(ord, "‘’‚‛′"), "'"),
    **dict.fromkeys([0xA0, 0x202F, 0x205F, 0x3000, *range(0x2000, 0x200B), 0x0B, 0x0C], " "),
    **dict.fromkeys([0x85, 0x2028, 0x2029], "\n"),
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **dict.fromkeys(map(ord, "─━═"), "-"),
    **dict.fromkeys(map(ord, "│┃║"), "|"),
    **dict.fromkeys(map(ord, "┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋╔╗╚╝╠╣╦╩╬"), "+"),
}
# A soft hyphen, marks of no width, and the selector that asks for an emoji's colours.
INVISIBLE = "[\xad\u2060\ufeff\u200b-\u200f\ufe0f]+"
ELLIPSES = "…⋯"
COLOUR_CODE = r"\x1b\[[0-9;]*m"

# A cell that is merged or coloured says more than its text, so its tag is not among these. It stays
# in the text, and the input is then refused.
ATTRIBUTES = r"(?![^<>]{0,300}(?:span=|bgcolor|background))\b[^<>\n]{0,300}>"
TABLE_PART = rf"""(?ix)
    (?P<between_cells> </t[dh]> \s*+ <t[dh]{ATTRIBUTES} \s*+ )
  | (?P<row_end> </t[dh]> \s*+ </tr> (?:\s++(?=<))? )
  | (?m:^[ \t]*+)? <tr{ATTRIBUTES} \s*+ <t[dh]{ATTRIBUTES} \s*+
"""
LINE_BREAK = rf"(?i)<(?:br|/p|/div|/li|/pre|/h[1-6]){ATTRIBUTES}\n?"
LAYOUT_TAGS = "pre|code|p|div|span|table|thead|tbody|b|i|em|strong|li|ul|ol|html|body|h[1-6]"
LAYOUT_TAG = rf"(?i)</?(?:{LAYOUT_TAGS}){ATTRIBUTES}"
ENTITY = r"&(?:[a-z]{2,8}|#\d{2,6}|#x[\da-fA-F]{2,5});"

TYPED_NEWLINE = r"(?:\\r)?\\n"
FLOAT = r"[01](?:\.0++(?:[eE][+-]?0++)?+)"
ROW_OF_FLOATS = rf"(?m)^(?:\d*+[ \t,;]++)?{FLOAT}(?:[ \t,;]++{FLOAT})++[ \t,;]*+$"
ROW_OF_BOXES = r"(?m)^ *+(?:\[[^\[\]\n]\] ?){2,}+$"  # as in [R][.][G]


def unwrap(source: Text, letters: Container[str] = ()) -> Text:
    """Give the plain text that was meant. A legend's own `letters` stay as they are.

    Each step first looks for a character that it needs, which is far quicker on a large board.
    """
    if "\x1b" in source.text:
        source = source.replaced(COLOUR_CODE, "")
    if "<" in source.text and re.search("(?i)</|<br", source.text):
        source = _without_html(source)
    if "&" in source.text:
        from html import unescape

        source = source.replaced(ENTITY, lambda entity: unescape(entity[0]))
    if not source.text.isascii() or "\f" in source.text:
        source = _with_plain_characters(source, letters)
    if "\\" in source.text and "\\" not in letters:
        source = _without_escapes(source)
    if '"' in source.text and re.search(r'[\[{]""', source.text):
        source = source.replaced('""', '"')  # a spreadsheet doubles the quotes inside a cell
    if "0" in source.text and "." in source.text:
        source = source.replaced(ROW_OF_FLOATS, _whole_numbers)
    if "[" in source.text:
        source = source.replaced(ROW_OF_BOXES, lambda row: re.sub(r"\] ?\[|[\[\]]", "|", row[0]))
    return source


def _without_html(source: Text) -> Text:
    """A table becomes lines with tabs between the cells, as when it is copied from a browser."""
    separators = {"between_cells": "\t", "row_end": "\n", None: ""}
    source = source.replaced(TABLE_PART, lambda part: separators[part.lastgroup])
    source = source.replaced(LINE_BREAK, "\n")
    return source.replaced(LAYOUT_TAG, "")


def _with_plain_characters(source: Text, letters: Container[str]) -> Text:
    plain = {code: meant for code, meant in LOOK_ALIKES.items() if chr(code) not in letters}
    source = source.rewritten(source.text.translate(plain)).replaced(INVISIBLE, "")
    for ellipsis in ELLIPSES:
        if ellipsis not in letters:
            source = source.replaced(ellipsis, "...")
    return source


def _without_escapes(source: Text) -> Text:
    source = source.replaced(r"""\\{1,7}["'\[\]_#.]""", lambda escape: escape[0][-1])
    # In code, a row may be a string that ends in \n, and is joined to the next or listed before it.
    source = source.replaced(rf"""{TYPED_NEWLINE}(["'])\s*+\+?\s*+\1""", "\n")
    source = source.replaced(rf"""{TYPED_NEWLINE}(?=["'])""", "")
    return source.replaced(TYPED_NEWLINE, "\n")


def _whole_numbers(row: re.Match[str]) -> str:
    return re.sub(FLOAT, lambda number: number[0][0], row[0])
