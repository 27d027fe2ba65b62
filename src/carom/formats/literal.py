"""The second stage of reading a grid, for array literals: finding the rows. Nothing is run."""

import re
from collections.abc import Iterator

from carom.formats.cells import Rows, Span, cells_in
from carom.formats.legend import Legend
from carom.formats.line import could_be_row, looks_like_cells, passed_over
from carom.formats.paste import BLOCK_COMMENT, BREAK, LINE_COMMENT, PAD, Text
from carom.model.errors import quote

STRING = r"""(?:"[^"\n]*+"|'[^'\n]*+'|`[^`\n]*+`)"""
MAKER = r"(?:new\s+\w+\s*\[\s*\]\s*|[A-Za-z][\w.:<>]{0,30}(?=[({]))?"  # as in `new int[] {0, 1}`
MARGIN = r"\n[ \t]*+(?://+|[#*>])(?=[ \t]*+[\"'\[\]{}])"
SPACE = rf"(?:{MARGIN}|\s|{LINE_COMMENT}|{BLOCK_COMMENT}|\.\.\.[ ]|\\\n){{0,400}}+"
FIRST_CELL = (
    r"""(?:\d++(?:\.0*)?[\s,\])}]|["'`]\x1f*+[^"'`]?\x1f*+["'`]"""
    r"""|(?i:true|false)\b|[\w"/]++,\s*[01]\b)"""
)
OPENING = (
    rf"[\[{{(]{SPACE}(?:(?P<strings>(?:{STRING}(?!\s*:)\s*+,?{SPACE}){{1,20}})"
    rf"|{MAKER}[\[{{(]{SPACE}{FIRST_CELL}|list\(['\"])"
)
# A pasted program also holds directions, such as [(0, 1), (1, 0), (0, -1), (-1, 0)].
VECTORS = r"[\[{(](?:\s*[\[{(][01],\s*[01][\]})],){0,4}\s*[\[{(](?:[01],\s*-1|-1,\s*[01])[\]})]"
ROW = (
    rf"(?P<string>{STRING})|list\((?P<listed>{STRING})\)"
    rf"|{MAKER}(?P<list>[\[{{(](?:[^\[\]{{}}()\"'`]++|{STRING})*+)(?P<close>[\]}})])?"
)
WORDS = r"(?i)(?<![\w.])(?:true|false|[01]\.0*)(?![\w.])"
AFTER = r"""[ ,]{0,99}+\n?[ \t]{0,99}+((?:[\[{](?!\s*+[\[{"']))?[^\n\[{]{0,400})"""
# What makes another board of a literal: a factor, a sum, a slice or a method.
OPERATOR = r"[ \t]*+([*+])\s*[\w\[(]|(\[)[-\d]*:|\)?\.(T|reverse|transpose|concat)\b"


def find(source: Text, legend: Legend) -> list[Rows]:
    """Every board literal in the text, with whatever code or table surrounds it left aside."""
    boards = list(_literals(source, legend))
    if len(boards) > 1 and any(_is_fragment(rows, legend) for rows in boards):
        return []  # one bracketed row a line, which is no literal but a plain grid
    return boards


def _is_fragment(rows: Rows, legend: Legend) -> bool:
    cells = [cells_in(rows.source.text[start:end], legend) for start, end in rows.spans]
    if len(cells) == 1 and cells[0].isdigit():
        return False
    return (len(cells) == 1 or max(map(len, cells)) <= 1) and bool(legend.lacks(cells))


def _literals(source: Text, legend: Legend) -> Iterator[Rows]:
    text, at = source.text, 0
    while opening := re.compile(OPENING).search(text, at):
        start, at = opening.start(), opening.start() + 1
        if not _opens_board(opening, legend) or re.compile(VECTORS).match(text, start):
            continue
        literal = _unwrapped(source, start)
        at = start + len(literal.text)
        if spans := list(_rows(literal)):
            rows = Rows(literal, spans, opening["strings"] is not None)
            yield _with_surroundings(rows, source, start, legend)


def _opens_board(opening: re.Match[str], legend: Legend) -> bool:
    if opening["strings"] is None:
        return True
    strings = [string[1:-1] for string in re.findall(STRING, opening["strings"])]
    if (opening[0][0] == "(" and len(strings) < 2) or BREAK in strings[0]:
        return False  # the argument of a call such as print("..."), or a whole board in one string
    return any(looks_like_cells(cells_in(string, legend), legend) for string in strings)


def _unwrapped(source: Text, start: int) -> Text:
    """The literal that opens there, as one line without comments, and with 1 and 0 for words."""
    text = source.text
    # Where the literal's own line is commented out, that mark only begins each of its lines.
    line = text[max(0, start - 200) : start].rpartition("\n")[2].lstrip()
    mark = "#" if line.startswith("#") else "//+" if line.startswith("//") else "[*]"
    tokens = (
        rf"(?P<skip>\\?\n[ \t]*+(?:{mark}|[*>]+(?!/)|\.\.\.[ ])?|{BREAK}"
        rf"|(?://|#(?![^\s\"']*+[\"'],?\n)).*+|/\*(?s:.*?)(?:\*/|\Z))"
        rf"|{STRING}|(?P<open>[\[{{(])|(?P<close>[\]}})])|(?P<unclosed>[\"'`])"
        rf"|(?P<plain>[^\[\]{{}}()\"'`/#\\\n{BREAK}]++|.)"
    )
    parts, depth = [], 0
    for token in re.compile(tokens).finditer(text, start):
        if token["unclosed"]:
            break
        part = " " * len(token[0]) if token["skip"] else token[0]
        parts.append(
            re.sub(WORDS, _digit, part) if re.search("[.eE]", token["plain"] or "") else part
        )
        depth += bool(token["open"]) - bool(token["close"])
        if not depth:
            return source.part(start, "".join(parts))
    cause = f"the literal that opens at {source.place(start)} is not closed; is it cut off?"
    raise source.error(start + len("".join(parts).rstrip()) + bool(token["unclosed"]), cause)


def _digit(word: re.Match[str]) -> str:
    return ("1" if word[0][0] in "1tT" else "0").ljust(len(word[0]), PAD)


def _rows(literal: Text) -> Iterator[Span]:
    text = literal.text
    for found in re.compile(rf"{ROW}|(?P<other>[^\s,;])").finditer(text, 1, len(text) - 1):
        if found["other"]:
            cause = f"expected a row or a closing bracket, but found {quote(found['other'])}"
            raise literal.error(found.start(), cause)
        if found["list"] and not found["close"]:
            cause = "this is nested too deeply; a board is a list of rows of cells"
            raise literal.error(found.end(), cause)
        start, end = found.span(next(name for name in ("string", "listed", "list") if found[name]))
        yield start + 1, end - (not found["list"])


def _with_surroundings(rows: Rows, source: Text, start: int, legend: Legend) -> Rows:
    """Code around a literal is passed over, unless it may belong to the board."""
    text, end = source.text, start + len(rows.source.text)
    factor = re.compile(r"\d[ \t]*(\*)[ \t]*$").search(text, max(0, start - 9), start)
    if operator := factor or re.compile(OPERATOR).match(text, end):
        at, word = operator.start(operator.lastindex or 0), operator[operator.lastindex or 0]
        cause = f"{quote(word)} changes the board, and code is not run; write out every row"
        return rows._replace(doubt=source.error(at, cause))
    width = len(cells_in(rows.source.text[slice(*rows.spans[-1])], legend))
    # A bracket that closes too early leaves rows behind it. Two brackets open another board.
    after = re.compile(AFTER).match(text, end)
    if after and could_be_row(after[1], width, legend):
        return rows._replace(warnings=(passed_over(source, after.start(1), after[1]),))
    return rows
