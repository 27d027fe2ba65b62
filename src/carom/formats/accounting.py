"""Reads a whole text: every part of it is used by a format, or is prose, or the text is refused."""

import re
from collections.abc import Iterator
from functools import partial

from carom.formats.encoding import check_is_text
from carom.formats.entries import Claim, Entry, Reader, ReadOptions, claims_in_turn, gaps_between
from carom.formats.grids import reader as grids
from carom.formats.grids.legend import legend_of
from carom.formats.paste import unwrap
from carom.formats.table import FORMATS, GRID, JSON, LDTK, TILED, Format
from carom.formats.text import Text
from carom.model.errors import PuzzleError
from carom.model.messages import Message, either
from carom.model.puzzle import Puzzle

BETWEEN_ITEMS = r"[\s,\[\]]*+"  # all that stands between the puzzles of a list
PICTURE = r"(?m)^ *0 [\d ]*\n *┏━"  # the ruler and the frame that `carom draw` prints
LEETCODE_MAZE = r"\bmaze\s*=\s*\[[\[\]01,\s]*+start\s*=[\[\]\d,\s]*+destination\s*="
LEETCODE_GRID = r"\s*(?:Example \d:\s*)?(?:Input:\s*)?(?P<name>grid) = \[\[0,0(?:,[01])*\],"


def entries_in(source: Text, options: ReadOptions) -> list[Entry]:
    """The entries of a text in their order. There is at least one, which may be an error."""
    try:
        check_is_text(source)
        _refuse_picture(source)
        _refuse_leetcode(source, options)
        reading = _Reading(source, options)
        if not reading.entries:
            reading = _Reading(source, options, is_last_resort=True)
    except PuzzleError as error:
        return [error]

    entries = reading.entries
    puzzles = [entry for entry in entries if isinstance(entry, Puzzle)]
    if puzzles and (reading.gaps or reading.asides):
        from carom.formats.leftovers import Surroundings, check_leftovers

        try:
            legend = legend_of(options.rules, options.letters)
            check_leftovers(reading.gaps, reading.asides, Surroundings.of(puzzles, legend))
        except PuzzleError as doubt:  # it could concern any of the puzzles, so none is answered
            errors = [entry for entry in entries if isinstance(entry, PuzzleError)]
            return [*errors, doubt]
    return entries or [source.error(0, _nothing_found(options))]


class _Reading:
    """One pass of the formats over a text, with the `gaps` and the `asides` that none has used.

    As a last resort, whatever looks most like a grid is read, so that an error can name its fault.
    """

    def __init__(self, source: Text, options: ReadOptions, is_last_resort: bool = False) -> None:
        self.options = options
        self.entries: list[Entry] = []
        self.gaps: list[Text] = []
        self.asides: list[Text] = []

        formats = _formats_to_try(options.format)
        has_escapes = (TILED.read, LDTK.read, JSON.read)
        first: list[Reader] = [partial(_claims_of, f) for f in formats if f.read in has_escapes]
        readers: list[Reader] = [
            partial(_claims_of, f) for f in formats if f.read not in has_escapes
        ]
        if is_last_resort:
            readers = [grids.read_best_guess] if formats[-1].read is GRID.read else []

        # JSON and XML have escapes of their own, and their strings must stay as they are. So they
        # are read as they were saved, and only what is left is unwrapped for the other formats.
        objects = claims_in_turn(source, first, options)
        done = 0
        for claim in [*objects, Claim(len(source.text), len(source.text))]:
            if not (
                objects and re.compile(BETWEEN_ITEMS).fullmatch(source.text, done, claim.start)
            ):
                rest = unwrap(source.part(done, claim.start), dict(options.letters))
                self._take(rest, claims_in_turn(rest, readers, options))
            self.entries += claim.entries
            done = claim.end

    def _take(self, source: Text, claims: list[Claim]) -> None:
        for claim in claims:
            self.entries += claim.entries
            self.asides += claim.asides
        gaps = (source.part(*span) for span in gaps_between(claims, len(source.text)))
        self.gaps += [gap for gap in gaps if gap.text.strip()]


def _formats_to_try(name: str | None) -> list[Format]:
    if name in ("json", "jsonl"):
        return [JSON, FORMATS["js"]]  # a bare array of rows is JSON too
    return [FORMATS[name]] if name else list(FORMATS.values())


def _claims_of(format: Format, source: Text, options: ReadOptions) -> Iterator[Claim]:
    if options.format is None and not format.recognises(source.text):
        return
    for claim in format.read(source, options):
        yield claim._replace(entries=[_under(options.rules, entry) for entry in claim.entries])


def _under(rules: str | None, entry: Entry) -> Entry:
    if rules and isinstance(entry, Puzzle) and entry.rules != rules:
        return entry.replace(rules=rules)
    return entry


def _refuse_picture(source: Text) -> None:
    if "┏━" in source.text and (picture := re.search(PICTURE, source.text)):
        hint = Message("save a puzzle with carom convert")
        cause = Message("this is a picture, which holds no rules", hint=hint)
        raise source.error(picture.start(), cause)


def _refuse_leetcode(source: Text, options: ReadOptions) -> None:
    """These inputs look like those of other problems, and have other answers."""
    if "=" not in source.text:
        return
    maze = "destination" in source.text and re.search(LEETCODE_MAZE, source.text)
    if maze:
        hint = Message("use {choices}", choices=either(["--problem 490", "--problem 505"]))
        cause = Message("this is LeetCode's maze, for which there are two problems", hint=hint)
        raise source.error(maze.start(), cause)
    if not options.rules and (grid := re.match(LEETCODE_GRID, source.text)):
        hint = Message("use {choices}", choices=either(["--problem 1210", "--rules pivot"]))
        cause = Message("this is written as for LeetCode 1210, which has other rules", hint=hint)
        raise source.error(grid.start("name"), cause)


def _nothing_found(options: ReadOptions) -> Message:
    if options.format and options.format != GRID.name:
        return Message("there is no board here in the format {format}", format=options.format)
    return Message(
        "there is no board here: expected rows such as ..R and G.D, or of 0 and 1, or JSON",
        hint=Message("for other letters, use {flag}", flag="--legend"),
    )
