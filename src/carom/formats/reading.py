"""`parse`, `load` and `load_all`: puzzles from values, text, files and streams."""

import os
from collections.abc import Iterator
from io import BufferedIOBase, BytesIO
from typing import Any

from carom.formats.encoding import TextFile, check_encoding
from carom.formats.entries import Entry, ReadOptions, only, raised
from carom.formats.grids.legend import own_letters
from carom.formats.streams import entries_in_blocks
from carom.formats.table import READ_FORMATS, format_named
from carom.formats.text import plain_newlines
from carom.model.errors import PuzzleError, printable
from carom.model.messages import Message, system_reason
from carom.model.puzzle import Puzzle
from carom.rules import rule_set

Path = str | os.PathLike[str]


def parse(
    source: Any,
    *,
    format: str | None = None,
    rules: str | None = None,
    legend: Any = None,
    barriers: bool | None = None,
    encoding: str | None = None,
) -> Puzzle:
    """A puzzle from text or bytes in any format, a list of rows, a NumPy array or a dict.

    `rules` names the rule set, in place of what the source says or implies.
    `legend` gives a grid's letters other meanings, as in `{"O": "block"}` or `"O=block,~=floor"`.
    `barriers` adds those of a printed board's D sides, or if it is false, takes all away.
    `encoding` is that of bytes or of a file. By default it is told from the content.
    Raises PuzzleError, which names the place and the cause.
    """
    options = read_options(format, rules, legend, encoding)
    if isinstance(source, Puzzle):
        puzzle = source.replace(rules=rules) if rules else source
    elif isinstance(source, str):
        puzzle = only(entries_of_text(source, options))
    elif isinstance(source, bytes | bytearray):
        puzzle = only(entries_of_stream(BytesIO(source), None, options))
    elif isinstance(source, os.PathLike):
        puzzle = only(entries_of_file(source, options))
    else:
        from carom.formats.json.packs import puzzle_of_value

        puzzle = puzzle_of_value(source, options)
    if barriers is None:
        return puzzle
    from carom.formats.ricochet.barriers import with_barriers

    return with_barriers(puzzle, barriers)


def load(
    path: Path,
    *,
    format: str | None = None,
    rules: str | None = None,
    legend: Any = None,
    barriers: bool | None = None,
    encoding: str | None = None,
) -> Puzzle:
    """The one puzzle in a file."""
    entries = entries_of_file(path, read_options(format, rules, legend, encoding))
    return parse(only(entries), barriers=barriers)


def load_all(
    path: Path,
    *,
    format: str | None = None,
    rules: str | None = None,
    legend: Any = None,
    barriers: bool | None = None,
    encoding: str | None = None,
) -> Iterator[Puzzle]:
    """Every puzzle in a file, read as it is asked for. Raises at the first faulty one."""
    for entry in entries_of_file(path, read_options(format, rules, legend, encoding)):
        yield raised(entry) if barriers is None else parse(raised(entry), barriers=barriers)


def read_options(
    format: str | None = None,
    rules: str | None = None,
    legend: Any = None,
    encoding: str | None = None,
) -> ReadOptions:
    """Check what the user has said about an input, before any of it is read."""
    if format is not None:
        format_named(format, READ_FORMATS)
    if rules is not None:
        rule_set(rules)
    if encoding is not None:
        check_encoding(encoding)
    return ReadOptions(format, rules, own_letters(legend), encoding)


def entries_of_text(text: str, options: ReadOptions | None = None) -> Iterator[Entry]:
    return entries_in_blocks([plain_newlines(text)], options or ReadOptions())


def entries_of_stream(
    stream: BufferedIOBase, name: str | None, options: ReadOptions
) -> Iterator[Entry]:
    """`name` is what an error calls the stream."""
    file = TextFile(stream, options.encoding)
    for entry in entries_in_blocks(file.blocks(), options):
        if isinstance(entry, PuzzleError):
            file.explain(entry).source = name
        yield entry


def entries_of_file(path: Path, options: ReadOptions) -> Iterator[Entry]:
    name = printable(os.fspath(path))
    try:
        with open(path, "rb") as file:
            for entry in entries_of_stream(file, name, options):
                entry.__dict__["source"] = name  # nobody else has it yet, and a copy would be slow
                yield entry
    except OSError as error:
        yield unreadable(name, error)


def unreadable(name: str, error: OSError) -> PuzzleError:
    return PuzzleError(
        Message("cannot be read: {reason}", reason=system_reason(error)), source=name
    )
