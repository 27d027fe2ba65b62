"""Reads JSON Lines one line at a time, so that it may have any length. The rest is read whole."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from carom.formats.accounting import entries_in
from carom.formats.encoding import check_is_text
from carom.formats.entries import Entry, ReadOptions
from carom.formats.text import Text, plain_newlines
from carom.model.errors import OutOfMemory, PuzzleError
from carom.model.limits import MAX_TEXT_BYTES
from carom.model.messages import Message

TOO_LONG = Message("the text is past the limit of 256 MB for one puzzle")
OUT_OF_MEMORY = Message("this puzzle cannot be read within the memory limit")
COMMENT_MARKS = ("#", "//", "```")
COPIES_OF_A_LINE = 3  # while it is read: in blocks, joined, and as a board

Line = str | None  # None stands for a line that is too long for the memory limit


def entries_in_blocks(blocks: Iterable[str], options: ReadOptions) -> Iterator[Entry]:
    """Yield at least one entry for a text that arrives in blocks of any length."""
    lines = _lines_in(blocks, options.memory_limit)
    try:
        head: list[Line] = []
        may_be_json = options.format in (None, "json")
        if options.format == "jsonl" or (may_be_json and _is_json_lines(lines, head)):
            yield from _entries_by_line(chain(head, lines), options._replace(format="jsonl"))
        else:
            yield from entries_in(_whole(chain(head, lines)), options)
    except PuzzleError as error:
        yield error
    except MemoryError:
        yield OutOfMemory(OUT_OF_MEMORY)


def _lines_in(blocks: Iterable[str], memory_limit: float | None) -> Iterator[Line]:
    """Yield each line without its end, as soon as it has arrived."""
    room = MAX_TEXT_BYTES if memory_limit is None else memory_limit * 2**20 / COPIES_OF_A_LINE
    room = max(room, 2**20)
    unfinished: list[str] = []
    length, number = 0, 1
    for block in chain(blocks, ["\n"]):
        first, *others = block.split("\n")
        unfinished.append(first)
        length += len(first)
        if length > MAX_TEXT_BYTES:
            check_is_text(Text(first, number))
            raise PuzzleError(TOO_LONG, line=number, column=1)
        if length > room:
            unfinished.clear()
        if others:
            line = None if length > room else "".join(unfinished)
            unfinished, length = [others[-1]], len(others[-1])
            number += len(others)
            yield line
            yield from others[:-1]


def _is_json_lines(lines: Iterator[Line], head: list[Line]) -> bool:
    """Whether the first lines each hold a puzzle of their own. They are moved into `head`."""
    seen = records = 0
    for line in islice(lines, 100):
        head.append(line)
        if line is None:
            return True
        line = plain_newlines(line).strip()
        if _is_comment_or_blank(line):
            continue
        seen += 1
        # A damaged first line must not cost the rest, but a lone bracket opens one large value.
        if seen == 1 and (line[0] not in "[{" or line[-1] in "[{,:"):
            return False
        if _is_record(line):
            records += 1
        if records == 2 or seen == 3:
            break
    return records == 2


def _is_record(line: str) -> bool:
    is_closed = line.count("[") == line.count("]") and line.count("{") == line.count("}")
    is_list_of_rows = line.startswith("[[") or (line.startswith('["') and line.find('"', 2) > 3)
    return is_closed and line[-1] in "]}" and (line[0] == "{" or (is_list_of_rows and "," in line))


def _entries_by_line(lines: Iterable[Line], options: ReadOptions) -> Iterator[Entry]:
    from carom.formats.json.contest_lists import from_line

    def entries_of(line: Line, number: int) -> list[Entry]:
        if line is not None:
            with suppress(MemoryError):
                puzzle = None if options.rules or options.legend else from_line(line)
                return [puzzle] if puzzle else entries_in(Text(line, number), options)
        return [OutOfMemory(OUT_OF_MEMORY, line=number)]

    is_empty = True
    for number, line in enumerate(lines, 1):
        line = line and plain_newlines(line)
        if line is None or not _is_comment_or_blank(line):
            is_empty = False
            yield from entries_of(line, number)
    if is_empty:
        yield PuzzleError(Message("there is no board here"), line=1, column=1)


def _is_comment_or_blank(line: str) -> bool:
    return not line or line.isspace() or line[:100].lstrip().startswith(COMMENT_MARKS)


def _whole(lines: Iterable[Line]) -> Text:
    kept: list[str] = []
    size = 0
    for line in lines:
        if line is None:
            raise MemoryError
        size += len(line) + 1
        if size > MAX_TEXT_BYTES:
            raise PuzzleError(TOO_LONG, line=len(kept) + 1, column=1)
        kept.append(line)
    return Text(plain_newlines("\n".join(kept)))
