"""The third stage of reading a grid: from rows to cells, with every character accounted for.

What stands between two cells is a *gap*. A board has one kind of gap throughout. Where it has not,
the odd gaps are blank cells, or the board is refused.
"""

import re
from collections import Counter
from functools import cache
from itertools import groupby
from typing import NamedTuple

from carom.formats.grid import Grid
from carom.formats.legend import Legend
from carom.formats.paste import PAD, Text
from carom.model.errors import PuzzleError, quote

DELIMITERS, QUOTES, BRACKETS = ",;|\t", "\"'`", "[](){}"
SEPARATORS = " \f\v" + DELIMITERS + QUOTES + BRACKETS

Span = tuple[int, int]


class Rows(NamedTuple):
    """Where a board's rows stand. `doubt` is raised if nothing else is wrong with them."""

    source: Text
    spans: list[Span]
    are_quoted: bool = False
    warnings: tuple[str, ...] = ()
    doubt: PuzzleError | None = None


def separators_of(legend: Legend) -> str:
    if not legend.own:
        return SEPARATORS
    return "".join(mark for mark in SEPARATORS if mark == " " or mark not in legend.own)


def cells_in(text: str, legend: Legend) -> str:
    """What is left without separators. It tells a row from a title, but is not yet the row."""
    marks = separators_of(legend)[" " in legend.own :] + PAD
    return text.translate(_deleting(marks)).replace("…", "...")


@cache
def _deleting(marks: str) -> dict[int, int | None]:
    return str.maketrans("", "", marks)


def split(rows: Rows, legend: Legend) -> Grid:
    """A blank cell becomes a space."""
    marks = separators_of(legend)
    texts = [rows.source.text[a:b].replace(PAD, "").replace("…", "...") for a, b in rows.spans]
    cell, joined = f"[^{re.escape(marks)}{PAD}]", "".join(texts)
    if joined.translate(_deleting(marks)) == joined and " " not in legend.own:
        return _grid(rows, texts, cell)

    packed = [text.translate(_deleting(marks)) for text in texts]
    gaps = [_gaps(text, cells, marks) for text, cells in zip(texts, packed, strict=True)]
    kinds = set().union(*gaps)
    # Where no row has two letters, only the margins can show the delimiter.
    margins = "" if kinds else "".join(texts)
    commonest = max(sorted(set(DELIMITERS) & set(marks)), key=margins.count)
    between = {commonest} if commonest in margins else set("".join(kinds))
    if len(between) == 1 and "" not in kinds and (delimiter := min(between)) in DELIMITERS:
        if fields := _with_blanks(texts, delimiter, kinds, marks, legend):
            return _grid(rows, fields, f"(?:^|(?<=[{delimiter}]))(?!^[|])[^{delimiter}]*")
        return _grid(rows, packed, cell)

    bare = [_unframed(text, marks) for text in texts]
    has_spaces = kinds <= {"", " "} and any(" " in text for text in bare)
    if " " in legend.own and kinds <= {"", " "}:
        width = max(map(len, bare))
        return _grid(rows, [text.ljust(width) for text in bare], f"{cell}| ")
    if has_spaces and not legend.spells_ice(packed):
        return _without_ice(rows, bare, packed, cell)
    if len(kinds) > 1 and kinds != {" ", "\t"}:
        return _uneven(rows, bare, packed, marks, cell)
    is_padded = rows.are_quoted and any(text != text.strip(" ") for text in bare)
    widths = {len(gap) for text in bare for gap in re.findall(" {3,}", text.strip())}
    is_ragged = widths and any(re.search(r"\S \S", text) for text in bare)
    return _grid(rows, packed, cell, spaces_in_doubt=bool(has_spaces and (is_padded or is_ragged)))


def kind_of(gap: str) -> str:
    """The gap without the spaces and the quotes that people put around a separator."""
    visible = re.sub(f"[ \f\v{QUOTES}]", "", gap)
    return visible.replace("\t", "") or visible or " " * bool(gap)


def _gaps(text: str, cells: str, marks: str) -> set[str]:
    core = text.strip(marks)
    first = core[1 : len(core) - len(core[1:].lstrip(marks))]
    if first.join(cells) == core:  # so that a large board needs no step for each cell
        return {kind_of(first)} if len(cells) > 1 else set()
    return set(map(kind_of, set(re.split(f"[^{re.escape(marks)}]", core)[1:-1])))


def _unframed(text: str, marks: str) -> str:
    """Spaces inside quotes or bars are kept, and so are those of a row that has neither."""
    frame = marks.replace(" ", "")
    return text if text.strip() == text.strip(marks) else text.strip().strip(frame)


def _with_blanks(
    texts: list[str], delimiter: str, kinds: set[str], marks: str, legend: Legend
) -> list[str] | None:
    """The rows of a spreadsheet that leaves some cells empty."""
    if delimiter == "|" and all(re.fullmatch(r"\s*\|.*\|\s*", text) for text in texts):
        texts = [text.strip()[1:-1] for text in texts]
    indents = {text[: len(text) - len(text.lstrip(marks))].count(delimiter) for text in texts}
    if kinds <= {delimiter} and len(indents) == 1 and legend.spells_ice(texts):
        return None
    return ["".join(field.strip(marks) or " " for field in text.split(delimiter)) for text in texts]


def _without_ice(rows: Rows, bare: list[str], packed: list[str], cell: str) -> Grid:
    """In a board with no letter for ice, spaces may be the ice."""
    indents = {len(text) - len(text.lstrip()) for text in bare}
    trimmed = [text.strip() for text in bare]
    is_spaced = trimmed == list(map(" ".join, packed))
    if len(indents) == 1 and (is_spaced or trimmed == packed) and not rows.are_quoted:
        return _grid(rows, packed, cell, spaces_in_doubt=is_spaced)
    if len(set(map(len, bare))) == 1:
        return _grid(rows, bare, f"{cell}| ")
    start = next(a for a, b in rows.spans if " " in rows.source.text[a:b])
    cause = "the spaces do not part the cells evenly; if they are cells, pass --legend space=ice"
    raise rows.source.error(rows.source.text.index(" ", start), cause)


def _uneven(rows: Rows, bare: list[str], packed: list[str], marks: str, cell: str) -> Grid:
    """Cells in the same groups in every row, as in 0000 0000, are read. All else is refused."""
    shapes = {re.sub(cell, "x", text.strip()) for text in bare}
    if len(bare) > 1 and len(shapes) == 1 and set(min(shapes)) == {"x", " "}:
        return _grid(rows, packed, cell, spaces_in_doubt=True)
    text, between = rows.source.text, f"{cell}(?=([{re.escape(marks)}{PAD}]*+){cell})"
    gaps = [
        (kind_of(found[1].replace(PAD, "")), found)
        for span in rows.spans
        for found in re.compile(between).finditer(text, *span)
    ]
    # The letters of one word count once.
    counts = Counter(kind for kind, _ in gaps if kind)
    counts[""] = sum(not kind for kind, _ in groupby(kind for kind, _ in gaps))
    usual = max(sorted(counts), key=counts.__getitem__)
    odd, found = next((gap for gap in gaps if gap[0] != usual), ("", gaps[0][1]))
    if not odd:
        word = re.compile(f"(?:{cell}|{PAD})+").match(text, found.start(), found.endpos)
        letters = quote((word or found)[0].replace(PAD, ""))
        cause = f"{letters} is not a cell; each is one letter, or 0 or 1"
        raise rows.source.error(found.start(), cause)
    cause = f"{quote(odd)} parts the cells here, but not throughout the board"
    if odd == " ":
        cause += "; if spaces are cells, pass --legend space=ice"
    elif odd == "|":
        cause += "; for a wall, use a wall drawing"
    raise rows.source.error(found.end() + max(0, found[1].find(odd[0])), cause)


def _grid(rows: Rows, cells: list[str], cell: str, spaces_in_doubt: bool = False) -> Grid:
    """`cell` is a pattern that finds a row's cells in its text, to place an error."""
    source, warnings = rows.source, rows.warnings

    def locate(row: int, col: int) -> tuple[int, int]:
        start, end = rows.spans[row]
        after = 0
        for found in re.finditer(cell, source.text[start:end]):
            col, after = col - (3 if found[0] == "…" else 1), found.end()
            if col < 0:
                return source.locate(start + found.start())
        return source.locate(start + after)

    if spaces_in_doubt:
        note = "read the spaces as separators; if they are cells, pass --legend space=ice"
        warnings += (f"{source.place(rows.spans[0][0])}: {note}",)
    return Grid(cells, locate, warnings)
