"""`parse`, `load` and `load_all`."""

import os
from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from typing import Any, Protocol

from carom.formats.entries import only, raised
from carom.formats.grids.legend import LegendLike
from carom.formats.reading import (
    Path,
    entries_of_file,
    entries_of_stream,
    entries_of_text,
    read_options,
)
from carom.model.puzzle import Puzzle


class Array(Protocol):
    """A NumPy array, or anything that converts to one."""

    def __array__(self) -> Any: ...


Rows = Sequence[str] | Sequence[Sequence[int | str]]
Source = Puzzle | str | bytes | bytearray | os.PathLike[str] | Rows | Array | Mapping[str, Any]


def parse(
    source: Source,
    *,
    format: str | None = None,
    rules: str | None = None,
    legend: LegendLike | None = None,
    barriers: bool | None = None,
    encoding: str | None = None,
) -> Puzzle:
    """Read a puzzle from text or bytes in any format, a list of rows, a NumPy array or a dict.

    `rules` names the rule set, in place of what the source says or implies.
    `legend` gives a grid's letters other meanings, as in `{"O": "block"}` or `"O=block,~=floor"`.
    `barriers` adds those of a printed board's D sides, or if it is false, takes all away.
    `encoding` is that of bytes or of a file. By default it is told from the content.

    Bad input raises PuzzleError, which names the place and the cause.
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

    from carom.ricochet.barriers import with_barriers

    return with_barriers(puzzle, barriers)


def load(
    path: Path,
    *,
    format: str | None = None,
    rules: str | None = None,
    legend: LegendLike | None = None,
    barriers: bool | None = None,
    encoding: str | None = None,
) -> Puzzle:
    """Read the one puzzle in a file. The options are those of `parse`."""
    entries = entries_of_file(path, read_options(format, rules, legend, encoding))
    return parse(only(entries), barriers=barriers)


def load_all(
    path: Path,
    *,
    format: str | None = None,
    rules: str | None = None,
    legend: LegendLike | None = None,
    barriers: bool | None = None,
    encoding: str | None = None,
) -> Iterator[Puzzle]:
    """Yield each puzzle in a file as it is asked for. The first faulty one raises PuzzleError."""
    for entry in entries_of_file(path, read_options(format, rules, legend, encoding)):
        yield parse(raised(entry), barriers=barriers)
