"""Finds the boards that are written as array literals, in any language. Nothing is run."""

import re
from collections.abc import Iterator

from carom.formats.entries import Claim, attempt
from carom.formats.grids import cells, grid
from carom.formats.grids.cells import Row
from carom.formats.grids.legend import Legend
from carom.formats.grids.wording import is_row_of_cells
from carom.formats.text import Text
from carom.model.errors import Doubt, PuzzleError, quote
from carom.model.messages import Message
from carom.model.puzzle import Puzzle

STRING = r"""(?:"[^"\n]*+"|'[^'\n]*+'|`[^`\n]*+`)"""
MAKER = r"(?:new\s+\w+\s*\[\s*\]\s*|[A-Za-z][\w.:<>]{0,30}(?=[({]))?"  # as in `new int[] {0, 1}`
# What may stand between the items of a literal. The repeats are bounded, or a search that tries
# them after each bracket would take quadratic time.
SPACE = r"""(?x:
    \n [ \t]*+ (?://+|[#*>]) (?=[ \t]*+["'\[\]{}])  # the margin of a literal inside a comment
  | \s | \\\n | \.\.\.[ ]                           # and Python's prompt for a further line
  | (?://|\#) [^\n]{0,400}+ (?![^\n])
  | /\* (?:[^*]|\*(?!/)){0,400}+ \*/
){0,400}+"""
FIRST_CELL = r"""(?x:
    \d++ (?:\.0*)? [\s,\])}] | ["'`] [^"'`]? ["'`] | (?i:true|false)\b | [\w"/]++ , \s* [01]\b
)"""
# A literal opens with some strings, or with a list of cells.
OPENING = (
    rf"[\[{{(]{SPACE}(?:(?P<strings>(?:{STRING}(?!\s*:)\s*+,?{SPACE}){{1,20}})"
    rf"|{MAKER}[\[{{(]{SPACE}{FIRST_CELL}|list\(['\"])"
)
# A pasted program also holds directions, such as [(0, 1), (1, 0), (0, -1), (-1, 0)].
DIRECTIONS = r"[\[{(](?:\s*[\[{(][01],\s*[01][\]})],){0,4}\s*[\[{(](?:[01],\s*-1|-1,\s*[01])[\]})]"
ITEM = (
    rf"(?P<string>{STRING})|list\((?P<listed>{STRING})\)"
    rf"|{MAKER}(?P<list>[\[{{(](?:[^\[\]{{}}()\"'`]++|{STRING})*+)(?P<close>[\]}})])?"
    r"|(?P<other>[^\s,;])"
)
# A bracket that closes too early leaves rows behind it, which must not be read as another board.
ROW_BEHIND = rf"""[\s,]*+(?P<row>{STRING}|[\[{{](?:[\d\s,]|["'].["']){{5,}}+[\]}}])"""
ONE_ROW = rf"""[\[{{(]\s*+(?:(?:["'].?["'][\s,]*+)++|{STRING}[\s,]*+)[\]}})]"""
SPELT_DIGIT = r"""(?i)(?<![\w."'`])(?:true|false|[01]\.0*)(?![\w."'`])"""


def claims(source: Text, legend: Legend, is_named: bool) -> Iterator[Claim]:
    """Claim each literal. `is_named` tells that the user has said that the input is one."""
    text, at = source.text, 0
    while opening := re.compile(OPENING).search(text, at):
        start, at = opening.start(), opening.start() + 1
        if not _opens_board(opening, legend) or re.compile(DIRECTIONS).match(text, start):
            continue
        try:
            literal = _without_comments(source, start)
        except PuzzleError as error:
            yield Claim(start, len(text), [error])
            return
        at = start + len(literal.text)
        if _is_one_row_of_many(source, start, literal, legend):
            continue
        entry = attempt(_read, literal, legend, is_named)
        is_flat = re.fullmatch(ONE_ROW, literal.text)
        row = None if is_flat else re.compile(ROW_BEHIND).match(text, at)
        yield Claim(start, at, [entry], [source.part(*row.span("row"))] if row else [])


def _opens_board(opening: re.Match[str], legend: Legend) -> bool:
    if opening["strings"] is None:
        return True
    strings = [string[1:-1] for string in re.findall(STRING, opening["strings"])]
    if opening[0][0] == "(" and len(strings) < 2:
        return False  # it is the argument of a call, such as print("...")
    return any(is_row_of_cells(string, legend) for string in strings)


def _is_one_row_of_many(source: Text, start: int, literal: Text, legend: Legend) -> bool:
    """Whether this list is one row, as when a program prints `['R', '.', 'G']` on each line."""
    if not re.fullmatch(ONE_ROW, literal.text):
        return False
    end, reach = start + len(literal.text), 2 * len(literal.text) + 40
    before = re.compile(rf"({ONE_ROW})[\s,]*+\Z").search(source.text, max(0, start - reach), start)
    after = re.compile(rf"[\s,]*+({ONE_ROW})").match(source.text, end)
    siblings = [found[1] for found in (before, after) if found]
    return bool(siblings) and any(legend.lacks([row]) for row in (literal.text, *siblings))


def _without_comments(source: Text, start: int) -> Text:
    """The literal that opens there, with spaces in place of its comments and line ends."""
    text = source.text
    # Where the literal's own line is commented out, that mark only begins each of its lines.
    line = text[max(0, start - 200) : start].rpartition("\n")[2].lstrip()
    mark = line[0] if line.startswith(("#", "//")) else "*"
    tokens = rf"""(?x)
        (?P<skip> \\?\n [ \t]*+ (?:[{mark}]+|[*>]+(?!/)|\.\.\.[ ])?
          | (?://|\#(?![^\s"']*+["'],?\n)) .*+ | /\*(?s:.*?)(?:\*/|\Z) )
      | {STRING} | (?P<open>[\[{{(]) | (?P<close>[\]}})]) | (?P<unclosed>["'`])
      | [^\[\]{{}}()"'`/\#\\\n]++ | .
    """
    parts, depth, end = [], 0, start
    for token in re.compile(tokens).finditer(text, start):
        if token["unclosed"]:
            end = token.start()
            break
        parts.append(" " * len(token[0]) if token["skip"] else token[0])
        if parts[-1].strip():
            end = token.end()
        if token["open"]:
            depth += 1
        elif token["close"]:
            depth -= 1
        if depth == 0:
            return source.part(start, end).rewritten("".join(parts))
    cause = Message(
        "the literal that opens at {place} is not closed",
        place=source.place(start),
        hint=Message("is it cut off?"),
    )
    raise source.error(end, cause)


def _read(literal: Text, legend: Legend, is_named: bool) -> Puzzle:
    has_strings_for_rows = bool(re.match(r""".\s*+(?:list\()?["'`]""", literal.text))
    if not has_strings_for_rows and re.search("[.eE]", literal.text):
        literal = literal.replaced(SPELT_DIGIT, lambda word: "1" if word[0][0] in "1tT" else "0")
    rows = list(_rows_in(literal))
    puzzle = grid.read(cells.grid_of(literal, rows, legend, is_enclosed=True), legend)

    count = puzzle.board.rows
    could_be_rectangle = any(count % side == 0 for side in range(2, int(count**0.5) + 1))
    if has_strings_for_rows and puzzle.board.cols == 1 and could_be_rectangle and not is_named:
        cause = Message(
            "this flat list does not show where its rows end",
            hint=Message(
                "write a list of rows, or if it is one column, use {flag}", flag="--format js"
            ),
        )
        return puzzle.in_doubt([Doubt(cause, None, *literal.locate(0))])
    return puzzle


def _rows_in(literal: Text) -> Iterator[Row]:
    text = literal.text
    for item in re.compile(ITEM).finditer(text, 1, len(text) - 1):
        if item["other"]:
            cause = Message(
                "expected a row or a closing bracket, but found {text}", text=quote(item["other"])
            )
            raise literal.error(item.start(), cause)
        if item["list"] and not item["close"]:
            raise literal.error(item.end(), grid.NESTED_TOO_DEEPLY)
        if item["list"]:
            yield Row(item.start("list") + 1, item["list"][1:]).stripped(" ")
        else:
            group = "string" if item["string"] else "listed"
            yield Row(item.start(group) + 1, item[group][1:-1])
