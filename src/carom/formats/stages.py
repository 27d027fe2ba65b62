"""Every grid in a text, read in four stages.

`paste` unwraps the text, `literal` or `lines` finds the rows, `cells` splits them, and `grid`
applies the legend.
"""

import re
from collections.abc import Iterator

from carom.formats import cells, grid, lines
from carom.formats.entries import Entry, attempt
from carom.formats.legend import Legend, Letters, legend_of
from carom.formats.paste import Text
from carom.model.errors import PuzzleError
from carom.model.puzzle import Puzzle
from carom.rules import rule_set

HEADED = (
    r"(?im)^(?:[ \t>#]|//)*+rules[ \t]*:[ \t]*(?P<name>[\w-]+)(?:[ \t]*+\n(?:\n)*+|[ \t]*+\Z)"
    r"(?P<rows>(?:(?!(?:[ \t>#]|//)*+rules[ \t]*:)(?:[ \t]*+\S.*+| ++)\n?)*+)"
)


def headed_grids(
    source: Text, format: str | None, rules: str | None, own: Letters
) -> Iterator[Entry]:
    """A line such as `rules: walk` holds for the rows below it, up to a blank line."""

    def around(start: int, end: int | None) -> Iterator[Entry]:
        """Beside a headed grid there may be other boards, or only titles."""
        part = source.part(start, source.text[start:end])
        for entry in grids_in(part, legend_of(rules, own), format) if part.text.strip() else ():
            if isinstance(entry, Puzzle) or entry.cause != lines.NO_BOARD:
                yield entry

    done = 0
    for found in re.finditer(HEADED, source.text) if ":" in source.text else ():
        yield from around(done, found.start())
        try:
            legend = legend_of(rule_set(rules or found["name"].lower()).name, own)
        except PuzzleError as error:
            yield source.error(found.start("name"), error.cause)
        else:
            yield from grids_in(source.part(found.start("rows"), found["rows"]), legend, format)
        done = found.end()
    yield from around(done, None) if done else grids_in(source, legend_of(rules, own), format)


def grids_in(source: Text, legend: Legend, format: str | None = None) -> Iterator[Entry]:
    """The drawings in a clean text, or else its literals, or else its rows."""
    text, found, notes = source.text, [], []
    if format == "drawing" or (format is None and "+" in text):
        from carom.formats import drawing

        drawn = list(drawing.find(source))
        if format or not all(map(drawing.is_table, drawn)):
            yield from (attempt(drawing.read, source, each, legend) for each in drawn)
            yield from () if drawn else [source.error(0, "there is no board here")]
            return
        note = "read the lines as those of a table; if they are walls, pass --format drawing"
        notes = [
            f"{source.place(each[0].start)}: {note}" for each in drawn if "+-+" in each[0].text
        ]
    try:
        if any(bracket in text for bracket in "[{("):
            from carom.formats import json_text, literal

            if re.search(r"[\[{]\s*[\[{]\s*[\[{]\s*[\[{]", text):
                json_text.check_depth(source)
            if found := literal.find(source, legend):
                notes += _grid_among_literals(source, found, legend)
        found = found or lines.find(source, legend)
    except PuzzleError as error:
        yield error
    for rows in found:
        yield attempt(_read_rows, rows._replace(warnings=(*rows.warnings, *notes[:1])), legend)


def _grid_among_literals(source: Text, literals: list[cells.Rows], legend: Legend) -> list[str]:
    """A page often shows its literal as a plain grid too. Another board is worth a warning."""
    between, done = [], 0
    for rows in literals:
        start = rows.source.start - source.start
        between += [source.text[done:start], " " * len(rows.source.text)]
        done = start + len(rows.source.text)
    rest = source.part(0, "".join(between) + source.text[done:])
    if rest.text.strip().count("\n") == 0:
        return []
    try:
        grids = [rows for rows in lines.find(rest, legend) if len(rows.spans) > 1]
    except PuzzleError:
        return []
    known = {attempt(_read_rows, rows, legend) for rows in literals} if grids else set()
    for rows in grids:
        if isinstance(entry := attempt(_read_rows, rows, legend), Puzzle) and entry not in known:
            note = "passed over this board, and read only the literals"
            return [f"{rest.place(rows.spans[0][0])}: {note}"]
    return []


def _read_rows(rows: cells.Rows, legend: Legend) -> Puzzle:
    puzzle = grid.read(cells.split(rows, legend), legend)
    if rows.doubt:
        raise rows.doubt
    return puzzle
