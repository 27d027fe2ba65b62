"""Reads the entries of a text, a stream or a file.

An entry is a puzzle, or the error in its place.
"""

import os
from collections.abc import Iterator
from io import BufferedIOBase

from carom.formats.encoding import TextFile, check_encoding
from carom.formats.entries import Entry, ReadOptions
from carom.formats.grids.legend import LegendLike, legend_entries
from carom.formats.streams import entries_in_blocks
from carom.formats.table import READ_FORMATS, format_named
from carom.formats.text import plain_newlines
from carom.model.errors import PuzzleError, printable
from carom.model.messages import Message, system_reason
from carom.rules import rule_set

Path = str | os.PathLike[str]


def read_options(
    format: str | None = None,
    rules: str | None = None,
    legend: LegendLike | None = None,
    encoding: str | None = None,
) -> ReadOptions:
    """Check what the user has said about an input, before any of it is read."""
    if format is not None:
        format_named(format, READ_FORMATS)
    if rules is not None:
        rule_set(rules)
    if encoding is not None:
        check_encoding(encoding)
    return ReadOptions(format, rules, legend_entries(legend), encoding)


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
            for entry in entries_of_stream(file, name, options._replace(path=os.fspath(path))):
                entry.__dict__["source"] = name  # nobody else has it yet, and a copy would be slow
                yield entry
    except OSError as error:
        yield unreadable(name, error)


def unreadable(name: str, error: OSError) -> PuzzleError:
    return PuzzleError(
        Message("cannot be read: {reason}", reason=system_reason(error)), source=name
    )
