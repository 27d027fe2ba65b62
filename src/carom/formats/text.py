"""Text that can say where in the user's file each of its characters stands."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property

from carom.model.errors import PuzzleError, place
from carom.model.messages import Message


class Text:
    """An input with "\\n" for its line ends, or a text that was derived from one.

    A derived text remembers how its offsets map to those of its parent. So an error names the line
    and the column that the user sees, however much was cut away or replaced in between.
    """

    def __init__(self, text: str, first_line: int = 1) -> None:
        self.text = text
        self.first_line = first_line
        self._parent: Text | None = None
        # From offset `_starts[i]` on, this text follows its parent from offset `_origins[i]`.
        self._starts = [0]
        self._origins = [0]

    def part(self, start: int, end: int | None = None) -> "Text":
        return self._derived(self.text[start:end], [0], [start])

    def rewritten(self, text: str) -> "Text":
        """A text in which characters were changed, but none has moved."""
        return self._derived(text, [0], [0])

    def replaced(self, pattern: str, replacement: str | Callable[[re.Match[str]], str]) -> "Text":
        """Replace each match, as `re.sub` does. A string is put in as it is."""
        starts, origins = [0], [0]

        def replace(found: re.Match[str]) -> str:
            new = replacement if isinstance(replacement, str) else replacement(found)
            new_start = starts[-1] + found.start() - origins[-1]
            starts.append(new_start + len(new))
            origins.append(found.end())
            return new

        text = re.sub(pattern, replace, self.text)
        return self._derived(text, starts, origins) if len(starts) > 1 else self

    def locate(self, offset: int) -> tuple[int, int]:
        """The line and the column in the user's file, both counted from 1."""
        if self._parent:
            stretch = bisect_right(self._starts, offset) - 1
            return self._parent.locate(self._origins[stretch] + offset - self._starts[stretch])
        line = bisect_right(self._line_starts, offset) - 1
        return self.first_line + line, offset - self._line_starts[line] + 1

    def place(self, offset: int) -> Message:
        return place(*self.locate(offset))

    def error(self, offset: int, cause: str) -> PuzzleError:
        line, column = self.locate(offset)
        return PuzzleError(cause, line=line, column=column)

    def _derived(self, text: str, starts: list[int], origins: list[int]) -> "Text":
        derived = Text(text, self.first_line)
        derived._parent, derived._starts, derived._origins = self, starts, origins
        return derived

    @cached_property
    def _line_starts(self) -> list[int]:
        """These are found once, so that each of many errors costs no more than one."""
        return [0, *(found.end() for found in re.finditer("\n", self.text))]


def plain_newlines(text: str) -> str:
    """Make each line end "\\n". Drop a byte order mark, and the Ctrl-Z that ends a DOS file."""
    text = text.lstrip("\ufeff").rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def blanked(pattern: str, text: str) -> str:
    """Put spaces in place of each match, so that the rest keeps its offsets."""
    return re.sub(pattern, lambda found: " " * len(found[0]), text)
