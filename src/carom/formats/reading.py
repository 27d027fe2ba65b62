"""`parse`, `load` and `load_all`: puzzles from values, text, files and streams."""

import os
from collections.abc import Iterable, Iterator
from functools import partial
from io import BytesIO, RawIOBase, StringIO
from itertools import chain, islice
from typing import Any

from carom.formats.encoding import TOO_LONG, decode, lines_of
from carom.formats.entries import Entry, only, raised
from carom.formats.legend import own_letters
from carom.formats.paste import Text, plain_newlines
from carom.formats.recognise import check_format, entries_in
from carom.formats.records import from_value
from carom.model.errors import PuzzleError, printable
from carom.model.limits import MAX_TEXT_BYTES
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
) -> Puzzle:
    """A puzzle from text or bytes in any format, a list of rows, a NumPy array or a dict.

    `rules` names the rule set, in place of what the source says or implies.
    `legend` gives a grid's letters other meanings, as in `{"O": "block"}` or `"O=block,~=floor"`.
    `barriers` adds those of a printed board's D sides, or if it is false, takes all away.
    Raises PuzzleError, which names the place and the cause.
    """
    if isinstance(source, bytes | bytearray):
        source = decode(bytes(source))
    if isinstance(source, Puzzle):
        puzzle = source.replace(rules=rules) if rules else source
    elif isinstance(source, str):
        puzzle = only(entries_of_text(source, format, rules, legend))
    elif isinstance(source, os.PathLike):
        puzzle = only(entries_of_file(source, format, rules, legend))
    else:
        puzzle = from_value(source, rules, own_letters(legend))
    if barriers is None:
        return puzzle
    from carom.formats.barriers import with_barriers

    return with_barriers(puzzle, barriers)


def load(
    path: Path,
    *,
    format: str | None = None,
    rules: str | None = None,
    legend: Any = None,
    barriers: bool | None = None,
) -> Puzzle:
    """The one puzzle in a file."""
    return parse(only(entries_of_file(path, format, rules, legend)), barriers=barriers)


def load_all(
    path: Path,
    *,
    format: str | None = None,
    rules: str | None = None,
    legend: Any = None,
    barriers: bool | None = None,
) -> Iterator[Puzzle]:
    """Every puzzle in a file, read as it is asked for. Raises at the first faulty one."""
    puzzles = map(raised, entries_of_file(path, format, rules, legend))
    return map(partial(parse, barriers=barriers), puzzles)


def entries_of_text(
    text: str, format: str | None = None, rules: str | None = None, legend: Any = None
) -> Iterator[Entry]:
    return _entries(StringIO(text, newline=None), format, rules, legend)


def entries_of_stream(
    stream: RawIOBase | BytesIO,
    name: str,
    format: str | None,
    rules: str | None = None,
    legend: Any = None,
) -> Iterator[Entry]:
    for entry in _entries(lines_of(stream), format, rules, legend):
        if isinstance(entry, PuzzleError):
            entry.source = name
        yield entry


def entries_of_file(
    path: Path, format: str | None = None, rules: str | None = None, legend: Any = None
) -> Iterator[Entry]:
    name = printable(os.fspath(path))
    try:
        with open(path, "rb", buffering=0) as file:
            for entry in entries_of_stream(file, name, format, rules, legend):
                entry.__dict__["source"] = name  # nobody else has it yet, and a copy would be slow
                yield entry
    except OSError as error:
        yield PuzzleError(f"cannot be read: {error.strerror}", source=name)


def _entries(
    lines: Iterable[str], format: str | None, rules: str | None, legend: Any
) -> Iterator[Entry]:
    """JSON Lines is read line by line, so that it may have any length. The rest is read whole."""
    check_format(format)
    if rules is not None:
        rule_set(rules)
    lines, own = iter(lines), own_letters(legend)
    try:
        head: list[str] = []
        by_line = format == "jsonl" or (format in (None, "json") and _is_json_lines(lines, head))
        if not by_line:
            yield from entries_in(_whole(chain(head, lines)), format, rules, own)
            return
        from carom.formats.contest_lists import from_line

        count = 0
        for number, line in enumerate(chain(head, lines), 1):
            if not (rules or own) and (puzzle := from_line(line)):
                count += 1
                yield puzzle
            elif (line := plain_newlines(line)).strip() and not line.lstrip().startswith(
                ("#", "//", "```")
            ):
                count += 1
                yield from entries_in(Text(line, number), "jsonl", rules, own)
        if not count:
            yield PuzzleError("there is no board here", line=1, column=1)
    except PuzzleError as error:
        yield error


def _is_json_lines(lines: Iterator[str], head: list[str]) -> bool:
    """Whether the first lines, which this moves into `head`, each hold a puzzle of their own."""
    records = others = 0
    for line in islice(lines, 100):
        head.append(line)
        line = plain_newlines(line).strip()
        if not line or line.startswith(("#", "//")):
            continue
        closed = line.count("[") == line.count("]") and line.count("{") == line.count("}")
        is_grid = line.startswith("[[") or (line.startswith('["') and line.find('"', 2) > 3)
        records += closed and line[-1] in "]}" and (line[0] == "{" or (is_grid and "," in line))
        others += 1
        # A damaged first line must not cost the rest, but a lone bracket opens one large value.
        if others == 1 and (line[0] not in "[{" or line[-1] in "[{,:"):
            return False
        if records > 1 or others > 2:
            break
    return records > 1


def _whole(lines: Iterable[str]) -> Text:
    kept: list[str] = []
    size = 0
    for line in lines:
        size += len(line)
        if size > MAX_TEXT_BYTES:
            raise PuzzleError(TOO_LONG, line=len(kept) + 1, column=1)
        kept.append(line)
    return Text(plain_newlines("".join(kept)))
