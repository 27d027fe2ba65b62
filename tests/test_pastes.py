"""Boards as people really paste and save them."""

import json

import pytest
from support import PIVOT, SLIDE, records

import carom
from carom.formats import streams
from carom.formats.reading import entries_of_text

ROWS = "\n".join(SLIDE)
DIGITS = "\n".join("".join(map(str, row)) for row in PIVOT)
LITERAL = json.dumps(SLIDE)
MATRIX = json.dumps(PIVOT)
BRACES = MATRIX.replace("[", "{").replace("]", "}")


def each(pattern, rows=SLIDE, between="", join="\n"):
    return join.join(pattern.format(between.join(map(str, row))) for row in rows)


SLIDE_PASTES = {
    "old Mac line ends": ROWS.replace("\n", "\r"),
    "indented": each("    {}"),
    "fenced": f"```text\n{ROWS}\n```",
    "quoted in a mail": each("> {}"),
    "block comment": "/*\n" + each(" * {}") + "\n */",
    "numbered": "\n".join(f"{i}: {row}" for i, row in enumerate(SLIDE)),
    "commas": each("{}", between=","),
    "semicolons": each("{};", between=";"),
    "markdown table": each("| {} |", SLIDE[:1], " | ")
    + "\n"
    + "|---" * 7
    + "|\n"
    + each("| {} |", SLIDE[1:], " | "),
    "framed": f"+-------+\n{each('|{}|')}\n+-------+",
    "br": each("{}", join="<br>"),
    "html table": "<table>"
    + each("<tr><td>{}</td></tr>", between="</td><td>", join="")
    + "</table>",
    "html entities": LITERAL.replace('"', "&quot;"),
    "no-break spaces": each("{}", between="\xa0"),
    "zero-width spaces": each("{}\u200b"),
    "full width": ROWS.translate({c: c + 0xFEE0 for c in b".DRG"}),
    "coloured": ROWS.replace("R", "\x1b[31mR\x1b[0m"),
    "typed newlines": ROWS.replace("\n", "\\n"),
    "JSON string": json.dumps(ROWS),
    "one line": " ".join(SLIDE),
    "slashes": "/".join(SLIDE),
    "triple quotes": f'board = """{ROWS}"""',
    "rows without brackets": each('"{}",'),
    "printed rows": "\n".join(str(list(row)) for row in SLIDE),
    "lists of letters": str([list(row) for row in SLIDE]),
    "list calls": "[" + each('list("{}")', join=", ") + "]",
    "tuple": f"solution({tuple(SLIDE)})",
    "backticks": LITERAL.replace('"', "`"),
    "comments inside": "[\n" + each('  "{}", // a row') + "\n]",
    "python comments inside": "[  # first\n" + each("  '{}',  # a row") + "\n]",
    "commented out": "# [\n" + each('#   "{}",') + "\n# ]",
    "pretty": json.dumps(SLIDE, indent=2),
    "pretty object": json.dumps({"board": SLIDE}, indent=2),
    "python dict": str({"board": SLIDE, "must_turn": False}),
    "javascript object": f"const test = {{board: {LITERAL},}};",
    "asList": f"Arrays.asList({LITERAL[1:-1]})",
    "spreadsheet cell": '"' + LITERAL.replace('"', '""') + '",7',
    "the site's console": f"테스트 1\n입력값 〉\t{LITERAL}\n기댓값 〉\t7",
    "whole program": f'D = [(0, 1), (1, 0), (0, -1), (-1, 0)]\nprint("...")\nsolution({LITERAL})',
    "answer below": f"{ROWS}\n7",
    "answer after a label": f"Input:\n{ROWS}\n\nOutput:\n7",
    "size with x": f"5x7\n{ROWS}",
    "columns first": f"7 5\n{ROWS}",
    "title as wide as a row": f"Level 1\n{ROWS}",
    "label of cell letters": f"board\n{ROWS}",
    "comment lines": f"# my level\n{ROWS}\n# the end",
    "comment between rows": ROWS.replace("\n", "\n// note\n", 1),
    "comment after a row": ROWS.replace("\n", "  // the robot\n", 1),
}
PIVOT_PASTES = {
    "numpy print": "[" + each("[{}]", PIVOT, " ", "\n ") + "]",
    "numpy repr": f"array({MATRIX}, dtype=int8)",
    "numpy floats": "[" + each("[{}.]", PIVOT, ". ", "\n ") + "]",
    "booleans": str([[bool(cell) for cell in row] for row in PIVOT]),
    "tuples": str(tuple(map(tuple, PIVOT))),
    "printed rows": "\n".join(map(str, PIVOT)),
    "java rows": "new int[][] {" + each("new int[] {{{}}}", PIVOT, ", ", ", ") + "}",
    "kotlin": "arrayOf(" + each("intArrayOf({})", PIVOT, ", ", ", ") + ")",
    "c array": f"int board[5][5] = {BRACES};",
    "with directions": f"int d[4][2] = {{{{-1, 0}}, {{1, 0}}}};\nsolution({BRACES});",
    "pretty": json.dumps(PIVOT, indent=1),
    "quoted cells": each('"{}"', PIVOT, '","'),
    "hash comment": each("#{}", PIVOT, " "),
    "floats": each("{}.0", PIVOT, ".0,"),
    "numpy savetxt": each("{}.000e+00", PIVOT, ".000e+00 "),
    "a stray blank line": DIGITS.replace("\n", "\n\n", 1),
    "dated": f"# Exported 2024-01-10\nSaved 2020-10-01\n{DIGITS}",
    "two sizes": f"5 5\n{DIGITS}",
    "size and a gap": f"5\n\n{DIGITS}",
    "answer below": f"{DIGITS}\n7",
    "double spaced": DIGITS.replace("\n", "\n\n"),
}
REFUSALS = [
    ("..R\n....\nG..", 2, 4, "longer"),
    ("..\n..R\nG..", 1, 3, "shorter"),
    ("XXX\n..R\nG..", 1, 1, "'X'"),
    ("..R\nG..\nXYZ", 3, 1, "'X'"),
    ("..R\nwhat\nG..", 2, 1, "'w'"),
    ("title\n\n// . . R\n// . ? G", 4, 6, "'?'"),
    ("….R\n…xG", 2, 2, "'x'"),
    ("<pre>..R\n<b>.</b>가G</pre>", 2, 9, "'가'"),
    ('["..R",\n ".*G"]', 2, 4, "'*'"),
    ('{"board": ["..R",\n ".*G"]}', 2, 4, "'*'"),
    ('["..R", "G.', 1, 9, "not closed"),
    ("R0.\n..G", 1, 2, "only in a grid that has S and F"),
    ("RR_\n..G", 1, 3, "no floor"),
    ("RRR\n..G", 1, 3, "two robots"),
    ("[[0,0],[0,10]]", 1, 11, "'10'"),
    ("[[0,0,0],[0,-1,0]]", 1, 13, "'-1'"),
    ("[[0,0],[0,[0]]]", 1, 11, "nested"),
    ("000\n000\n001", 3, 3, "goal cell [2,2] is blocked"),
    ("100\n000\n000", 1, 1, "start cell [0,0] is blocked"),
    ("0\n0", 1, 1, "two columns"),
    ("000\n000\n11", 3, 3, "shorter"),
    ("000\n000\n\n000\n000", 4, 1, "one board or two"),
    ("3 4\n..R\n...\nG..", 1, 1, "4 columns announced, 3 found"),
    ("[" * 100_000, 1, 51, "nested too deeply"),
    ('{"rows":' + "[" * 100_000, 1, 58, "nested too deeply"),
    ("..R\n.\0.\nG..", 2, 2, "binary"),
    ("exit(print(name))", 1, 1, "no board"),
    ("n/a,0,0,0\n0,0,0,0\n0,0,0,0", 1, 1, "'n/a'"),
    ("about 0,0,1,0\n0,0,0,0\n0,0,0,0", 1, 1, "'about 0'"),
    ("oops....\nR...\n...G", 1, 3, "'p'"),
    ("[[null, 0], [0, 0]]", 1, 3, "'null' is not a cell"),
    ('{"rows": 3,\n "cols" 3}', 2, 9, "JSON is broken"),
    ('{"rows": 3, "cols": 3', 1, 22, "cut off"),
    ('{"rows": ' + "9" * 5000 + "}", 1, 10, "too long"),
]


@pytest.mark.parametrize("record", records("pastes.jsonl"), ids=lambda record: record["id"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp949"])
def test_collected_pastes(record, encoding, tmp_path):
    path = tmp_path / "board.txt"
    text = record["text"].lstrip("\ufeff").replace("\r", "").replace("\n", "\r\n")
    path.write_bytes(text.encode(encoding))
    # Quotation marks with no Korean beside them are taken for CP1252, and then refused.
    if "optimal" in record and (encoding, record["id"]) != ("cp949", "slide-smart-quotes"):
        assert (
            carom.min_moves(record["text"])
            == carom.min_moves(carom.load(path))
            == record["optimal"]
        )
    else:
        with pytest.raises(carom.PuzzleError, match=r"board.txt, line \d+, column \d+: "):
            carom.load(path)


@pytest.mark.parametrize("name", SLIDE_PASTES)
def test_slide_pastes(name):
    assert carom.parse(SLIDE_PASTES[name]) == carom.parse(SLIDE)


@pytest.mark.parametrize("name", PIVOT_PASTES)
def test_pivot_pastes(name):
    assert carom.parse(PIVOT_PASTES[name]) == carom.parse(PIVOT)


@pytest.mark.parametrize(("text", "line", "column", "cause"), REFUSALS, ids=lambda v: str(v)[:20])
def test_refusals_name_the_place_and_the_cause(text, line, column, cause):
    with pytest.raises(carom.PuzzleError) as caught:
        carom.parse(text)
    assert cause in caught.value.cause
    assert (caught.value.line, caught.value.column) == (line, column)


def test_windows_punctuation_is_not_taken_for_korean():
    assert carom.parse("[“…D..R”, “…G…”]".encode("cp1252")) == carom.parse(["...D..R", "...G..."])


def test_western_letters_are_not_taken_for_korean():
    assert carom.parse('{"id": "Äpfel", "board": ["R.G"]}'.encode("cp1252")).id == "Äpfel"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_mark_is_refused_by_name(encoding):
    with pytest.raises(carom.PuzzleError, match="UTF-16 with no byte order mark"):
        carom.parse("R.G\n...".encode(encoding))


@pytest.mark.parametrize("size", ["10", "10 10", "11\n" + "0" * 11])
def test_a_size_of_ones_and_zeros_is_no_row(size):
    side = int(size[:2])
    board = carom.parse(size + ("\n" + "0" * side) * 10).board
    assert (board.rows, board.cols) == (side, side)


def test_zero_is_a_block_beside_s_and_f():
    assert carom.parse("000\nS.0\n0.F").board.blocks == ((0, 0), (0, 1), (0, 2), (1, 2), (2, 0))


@pytest.mark.parametrize(("text", "cols"), [("#..R\n#G..", 4), ("# . . R\n# G . .", 3)])
def test_a_hash_that_could_be_either_is_never_guessed_silently(text, cols):
    puzzle = carom.parse(text)
    assert puzzle.board.cols == cols
    assert "comment mark" in puzzle.warnings[0]


@pytest.mark.parametrize(
    "text",
    [
        f"{ROWS}\n\n{ROWS}",
        f"{DIGITS}\n\n{DIGITS}",
        f"Example 1\n{DIGITS}\nExample 2\n{DIGITS}",
        f"|{LITERAL}|7|\n|{LITERAL}|7|",
        f"[{LITERAL}, {LITERAL}]",
        f"{MATRIX}\n{json.dumps({'board': SLIDE})}",
        json.dumps([{"board": SLIDE}] * 2, indent=2),
        json.dumps({"levels": [{"board": SLIDE}] * 2}),
    ],
)
def test_several_boards_are_a_batch_and_never_one_of_them(text):
    assert [carom.min_moves(entry) for entry in entries_of_text(text)] == [7, 7]
    with pytest.raises(carom.PuzzleError, match="several puzzles"):
        carom.parse(text)


def test_the_limit_on_text_holds_for_a_puzzle_and_not_for_a_batch(monkeypatch):
    monkeypatch.setattr(streams, "MAX_TEXT_BYTES", 1000)
    with pytest.raises(carom.PuzzleError, match="256 MB"):
        carom.parse("..R\n" + "...\n" * 300 + "G..")
    assert list(entries_of_text(f"{LITERAL}\n" * 300)) == [carom.parse(SLIDE)] * 300
