"""Puzzles from wherever a person has them: a file, standard input, an upload, or typed text."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from io import BufferedIOBase, BytesIO
from typing import Any, BinaryIO, cast

from carom.formats import reading
from carom.formats.entries import Entry, ReadOptions, only, raised
from carom.formats.reading import read_options
from carom.formats.streams import TOO_LONG
from carom.formats.table import READ_FORMATS, WRITE_FORMATS
from carom.model.errors import STANDARD_INPUT, PuzzleError, printable
from carom.model.limits import MAX_TEXT_BYTES
from carom.model.messages import Message
from carom.model.puzzle import Puzzle
from carom.rules import rule_set, rule_sets, rules_for
from carom.rules.options import Option

__all__ = ["READ_FORMATS", "WRITE_FORMATS", "Entry", "only", "raised", "read_options"]


def entries(
    source: str, how: ReadOptions, options: Mapping[str, Any], barriers: bool | None = None
) -> Iterator[Entry]:
    """Each puzzle of a file, of `-`, or of the text itself, with those options set."""
    for entry in _entries(source, how):
        if isinstance(entry, Puzzle) and (options or how.rules or barriers is not None):
            try:
                settings = rule_set(entry.rules).read_options(options)
                changed = reading.parse(entry, barriers=barriers)
                changed = changed.replace(options=entry.settings | settings, id=entry.id)
                entry = rules_for(changed).puzzle
            except PuzzleError as error:
                error.id, error.source, entry = entry.id, entry.source, error
        yield entry


def entries_in(
    content: str | bytes, name: str = "", rules: str | None = None, legend: str | None = None
) -> Iterator[Entry]:
    """Each puzzle of a text, or of a file's bytes. Nothing is taken for a path."""
    if isinstance(content, str):
        return reading.entries_of_text(content, read_options(None, rules, legend))
    return reading.entries_of_stream(BytesIO(content), name, read_options(None, rules, legend))


def all_options(installed: bool) -> list[Option]:
    """Every rule set's options. Of two that share a name, the first stands for both."""
    found: dict[str, Option] = {}
    for rules in rule_sets(installed):
        for option in rules.options:
            found.setdefault(option.name, option)
    return list(found.values())


def read_whole(file: BinaryIO) -> bytes:
    if len(data := file.read(MAX_TEXT_BYTES + 1)) > MAX_TEXT_BYTES:
        raise PuzzleError(TOO_LONG)
    return data


def looks_like_path(text: str) -> bool:
    plain = re.fullmatch(r"[^\n\[{\"!]{1,300}", text) and "\\n." not in text
    return bool(
        plain and re.search(r"\w\.[a-z][a-z0-9]{1,5}$|^[/~]|[a-z]{3}/|^[a-z][\w-]{2,}$", text)
    )


def _entries(source: str, how: ReadOptions) -> Iterator[Entry]:
    if source == "-":
        stream = cast(BufferedIOBase, sys.stdin.buffer)
        yield from reading.entries_of_stream(stream, STANDARD_INPUT, how)
    elif os.path.exists(source):
        yield from reading.entries_of_file(source, how)
    else:
        for entry in reading.entries_of_text(source, how):
            if isinstance(entry, PuzzleError) and looks_like_path(source):
                yield PuzzleError(Message("there is no such file"), source=printable(source))
                return
            yield entry
