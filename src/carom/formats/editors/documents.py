"""Finds an editor's document in a text, and in the files to which a map refers."""

import json
import os
import re
from collections.abc import Callable
from pathlib import Path, PureWindowsPath

from carom.formats.editors.level import Json, refusing_damage
from carom.formats.encoding import decode
from carom.formats.entries import Entry, ReadOptions
from carom.formats.text import Text
from carom.model.errors import PuzzleError, quote
from carom.model.limits import MAX_TEXT_BYTES
from carom.model.messages import Message, either, system_reason
from carom.model.puzzle import Puzzle


def json_in(source: Text) -> tuple[int, int, Json] | None:
    """The first object in a text, with its span."""
    start = source.text.find("{")
    if start < 0:
        return None
    try:
        with refusing_damage():
            try:
                document, end = json.JSONDecoder().raw_decode(source.text, start)
            except json.JSONDecodeError as error:
                raise source.error(error.pos, Message("this JSON is damaged or cut off")) from None
    except PuzzleError as error:
        raise placed(error, source, start) from None
    return start, end, document


def placed(error: PuzzleError, source: Text, offset: int) -> PuzzleError:
    if error.line is None:
        error.line, error.column = source.locate(offset)
    return error


def entry_of(read: Callable[[], Puzzle], name: str | None = None) -> Entry:
    """The puzzle, or the error in its place. A level's `name` helps to find it in a project."""
    try:
        with refusing_damage():
            return read()
    except PuzzleError as error:
        error.id = name
        return error


def referred_text(name: str, endings: tuple[str, ...], options: ReadOptions) -> Text:
    """The text of a file that a map names. It needs one of those endings, even behind a link."""
    path = PureWindowsPath(name)
    if path.anchor or path.suffix.lower() not in endings:
        raise _not_of_its_kind(name, endings)
    if (data := dict(options.companions).get(path.name)) is not None:
        return Text(decode(data).lstrip("\ufeff"))
    if options.path is None:
        hint = Message("open that file together with it, or give the command the map's file name")
        raise PuzzleError(Message("this map needs the file {name}", name=quote(name), hint=hint))
    try:
        target = Path(options.path).parent.joinpath(*path.parts).resolve(strict=True)
        is_fit = target.suffix.lower() in endings and target.is_file()
        if not is_fit or os.path.getsize(target) > MAX_TEXT_BYTES:
            raise _not_of_its_kind(name, endings)
        return Text(decode(target.read_bytes()).lstrip("\ufeff"))
    except OSError as error:
        reason = Message("cannot be read: {reason}", reason=system_reason(error))
        raise PuzzleError(Message("{place}: {cause}", place=quote(name), cause=reason)) from None


def referred(
    name: str, endings: tuple[str, ...], options: ReadOptions, parse: Callable[[Text], Json | None]
) -> Json:
    """The document in such a file. No error shows anything of a file that holds none."""
    text = referred_text(name, endings, options)
    try:
        with refusing_damage():
            document = parse(text)
    except PuzzleError:
        document = None
    if document is None:
        cause = Message("{name} is damaged, or is not what the map takes it for", name=quote(name))
        raise PuzzleError(cause)
    return document


def _not_of_its_kind(name: str, endings: tuple[str, ...]) -> PuzzleError:
    cause = Message(
        "the map names {name}, where only a relative path to a {endings} file is read",
        name=quote(name),
        endings=either(endings),
    )
    return PuzzleError(cause)


def is_companion(path: str) -> bool:
    """Whether a file is one that Tiled saves as JSON beside its maps, such as a tileset."""
    if not path.lower().endswith(".json") or not os.path.isfile(path):
        return False
    try:
        data = Path(path).read_bytes() if os.path.getsize(path) <= MAX_TEXT_BYTES else b""
        kinds = ("tileset", "template", "world")
        has_sign = re.search(rb'"type"\s*:\s*"(?:tileset|template|world)"', data)
        document = json.loads(data) if has_sign else {}
        return document.get("type") in kinds and document.keys().isdisjoint(("robots", "board"))
    except (OSError, ValueError, AttributeError, RecursionError):
        return False  # Reading it as a level will name the fault.
