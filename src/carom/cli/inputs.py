"""What a command's INPUT stands for: a file, a folder, standard input, or the text itself."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from io import BufferedIOBase
from typing import Any, BinaryIO, cast

from carom.formats import reading
from carom.formats.entries import Entry, ReadOptions
from carom.formats.streams import TOO_LONG
from carom.model.errors import STANDARD_INPUT, PuzzleError, printable
from carom.model.limits import MAX_TEXT_BYTES
from carom.model.messages import Message
from carom.model.puzzle import Puzzle
from carom.rules import rule_set, rules_for

# These lie beside the levels in a folder, and are none themselves.
OTHER_ENDINGS = (
    *(".svg", ".png", ".gif", ".jpg", ".jpeg", ".bmp", ".webp", ".pdf", ".psd", ".xcf", ".ase"),
    *(".aseprite", ".wav", ".ogg", ".mp3", ".ttf", ".otf", ".toml", ".import", ".meta", ".ldtkl"),
    *(".tsx", ".tsj", ".tx", ".tj", ".world", ".tiled-project", ".tiled-session"),
)
OTHER_NAMES = (".", "readme", "license", "licence")
# LDtk puts these into the folder that is named after a project. They repeat its levels.
LDTK_COPIES = ("backups", "simplified", "tiled")


def with_options(
    entry: Entry, options: Mapping[str, Any], change: Callable[[Puzzle], Puzzle]
) -> Entry:
    """Apply a change and then set the options. An error takes the place of the puzzle."""
    if not isinstance(entry, Puzzle):
        return entry
    try:
        settings = entry.settings | rule_set(entry.rules).read_options(options)
        return rules_for(change(entry).replace(options=settings, id=entry.id)).puzzle
    except PuzzleError as error:
        error.id, error.source = entry.id, entry.source
        return error


def read_whole(file: BinaryIO) -> bytes:
    data = file.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise PuzzleError(TOO_LONG)
    return data


def looks_like_path(text: str) -> bool:
    plain = re.fullmatch(r"[^\n\[{\"!]{1,300}", text) and "\\n." not in text
    return bool(
        plain and re.search(r"\w\.[a-z][a-z0-9]{1,5}$|^[/~]|[a-z]{3}/|^[a-z][\w-]{2,}$", text)
    )


def entries(source: str, how: ReadOptions) -> Iterator[Entry]:
    """Yield each puzzle of a file, of `-`, or of the text itself."""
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


def level_files(source: str) -> list[str]:
    """List the files in a folder and below it, by name. Anything else stands for itself."""
    if not os.path.isdir(source):
        return [source]
    found = list(_files_in(source))
    if not found:
        raise PuzzleError(Message("this folder holds no levels"), source=printable(source))
    return found


def _files_in(folder: str) -> Iterator[str]:
    from carom.formats.editors.documents import is_companion

    for name in sorted(os.listdir(folder), key=_natural_order):
        if name.lower().startswith(OTHER_NAMES) or name.lower().endswith(OTHER_ENDINGS):
            continue
        path = os.path.join(folder, name)
        if os.path.isdir(path):
            is_ldtk_copy = name in LDTK_COPIES and os.path.isfile(f"{folder}.ldtk")
            if not is_ldtk_copy:
                yield from _files_in(path)
        elif not is_companion(path):
            yield path


def _natural_order(name: str) -> tuple[list[str | int], str]:
    """Level 2 comes before level 10."""
    parts = re.split(r"([0-9]+)", name)
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], name
