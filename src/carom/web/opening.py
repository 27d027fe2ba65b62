"""Reads what a person has pasted, dropped or linked."""

import re
from base64 import b64decode
from collections.abc import Iterable, Sequence
from io import BytesIO
from itertools import islice
from typing import Any

from carom import Puzzle, PuzzleError
from carom.contests import problem, problems
from carom.formats.encoding import decode
from carom.formats.entries import Entry, raised
from carom.formats.json.record import to_record
from carom.formats.reading import entries_of_stream, entries_of_text, read_options
from carom.model.messages import Message
from carom.pictures.compose import check_drawable
from carom.ricochet.barriers import with_missing_barriers
from carom.web import link, playing
from carom.web.request import Request

Json = dict[str, Any]

MAX_PUZZLES = 5000  # from one text
MAX_CONTEST_INPUT = 20_000  # characters, up to which a refused text is offered to the problems
NAMES_RULES = r'"rules"\s*:|(?m:^\s*rules:)'


def read(request: Request) -> Json:
    """The puzzles in a pasted text or link, or in a file's bytes as Base64.

    A faulty one among others becomes a warning.
    """
    text = request.get("text", "")
    if address := link.address_in(text):
        token, moves = address
        return _linked(link.read(token), moves)
    try:
        content = b64decode(request.get("data", ""))
        companions = request.get("companions", dict[str, str]()).items()
        decoded = tuple((name, b64decode(data)) for name, data in companions)
    except (TypeError, ValueError):
        raise PuzzleError(Message("data must be Base64")) from None
    if id := request.get("problem", ""):
        return _of_entries(problem(id).entries(decode(content) if content else text))

    has_own_rules = re.search(NAMES_RULES, text or content.decode("latin-1"))
    rules = None if has_own_rules else request.get("rules", "") or None
    options = read_options(rules=rules, legend=request.get("legend", ""))
    options = options._replace(companions=decoded)
    if content:
        return _of_entries(entries_of_stream(BytesIO(content), request.get("name", ""), options))
    return _of_entries(entries_of_text(text, options))


def problems_for(request: Request) -> Json:
    """The contest problems of which that text is a legal input."""
    text, found = request.get("text", ""), []
    for each in problems() if len(text) <= MAX_CONTEST_INPUT else ():
        entries = list(each.entries(text))
        puzzles = [entry for entry in entries if isinstance(entry, Puzzle)]
        if entries and puzzles == entries and not any(any(each.breaches(p)) for p in puzzles):
            found.append(each.id)
    return {"problems": found}


def _of_entries(entries: Iterable[Entry]) -> Json:
    puzzles, faults = [], []
    for entry in islice(entries, MAX_PUZZLES + 1):
        try:
            puzzle = raised(entry)
            check_drawable(puzzle.board.rows, puzzle.board.cols)
            puzzles.append(puzzle)
        except PuzzleError as error:
            faults.append(error)
    if not puzzles:
        raise faults[0]
    notes = [fault.message for fault in faults]
    if len(faults) > 1:
        notes.insert(0, Message("{count} puzzles could not be opened", count=len(faults)))
    if len(puzzles) + len(faults) > MAX_PUZZLES:
        notes.insert(0, Message("only the first {most} puzzles were opened", most=MAX_PUZZLES))
    return _opened(puzzles[:MAX_PUZZLES], notes)


def _linked(puzzle: Puzzle, moves: list[int]) -> Json:
    """With as many of the moves as are legal."""
    check_drawable(puzzle.board.rows, puzzle.board.cols)
    legal = playing.legal_part(puzzle, moves)
    note = Message(
        "move {number} of the link is illegal, so play stops before it", number=len(legal) + 1
    )
    return _opened([puzzle], [] if legal == moves else [note]) | {"moves": legal}


def _opened(puzzles: list[Puzzle], notes: Sequence[str]) -> Json:
    warnings = dict.fromkeys([*notes, *(note for puzzle in puzzles for note in puzzle.warnings)])
    printed = with_missing_barriers(puzzles[0]) if len(puzzles) == 1 else None
    return {
        "puzzles": list(map(to_record, puzzles)),
        "warnings": list(warnings)[:3],
        "with_barriers": printed and to_record(printed),
    }
