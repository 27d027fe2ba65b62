"""Every character of a board is a cell or an even separator, or Carom says what it made of it."""

import json
from random import Random

import pytest
from dresses import DRESSES, random_rows, slipped
from support import SWEEP, records

import carom
from carom.formats.reading import entries_of_text

BOARD, MATRIX = ["R..D", "..#.", "G..."], ["0001", "0100", "0000"]
SAYS = {
    "capital-o": "O as a hole",
    "unknown-letters": "--legend",
    "decimal-comma": "';'",
    "repeated-row": "'*'",
    "stray-bar": "'|'",
    "row-of-marks": "'*'",
    "barrier-colour": "'Red'",
}


def outcome(text, **how):
    """The puzzle or None, and what Carom said."""
    try:
        puzzle = carom.parse(text, **how)
    except carom.PuzzleError as error:
        return None, str(error)
    return puzzle, " ".join(puzzle.warnings)


@pytest.mark.parametrize("record", records("inputs.jsonl"), ids=lambda record: record["id"])
def test_collected_inputs(record):
    puzzle, said = outcome(record["text"], legend=record["legend"])
    if record["id"] in SAYS:
        assert SAYS[record["id"]] in said
    else:
        assert carom.min_moves(puzzle) == record["optimal"]
        assert not said or record["want"] != "answer"


@pytest.mark.parametrize("dress", DRESSES)
def test_a_slip_never_gives_another_board_in_silence(dress):
    rng = Random(dress)
    for _ in range(400 if SWEEP else 120):
        rows = random_rows(rng)
        meant, text = carom.parse(rows), DRESSES[dress](rows)
        puzzle, said = outcome(text)
        assert puzzle == meant or (puzzle and said), text
        puzzle, said = outcome(text := slipped(rng, text))
        draws_a_wall = dress == "drawing" and puzzle and puzzle.board.walls
        assert puzzle == meant or said or draws_a_wall, text


@pytest.mark.parametrize(
    "text",
    [
        "R . . D   <- start here\n. . # .\nG . . .",
        "R . . D\n. . # . # wall here\nG . . .",
        "1. R..D\n2. ..#.\n3. G...",
        "1 R..D\n2 ..#.\n3 G...",
        "row 1: R..D\nrow 2: ..#.\nrow 3: G...",
        "3\n4\nR..D\n..#.\nG...",
        "[R][.][.][D]\n[.][.][#][.]\n[G][.][.][.]",
        '"R..D\\n" +\n"..#.\\n" +\n"G..."',
        "[[R, ., ., D], [., ., #, .], [G, ., ., .]]",
        "board:\n  - R..D\n  - ..#.\n  - G...",
        "board = R..D/..#./G...",
        "┌───────┐\n│R . . D│\n│. . # .│\n│G . . .│\n└───────┘",
        ">>> b = ['R..D',\n...      '..#.',\n...      'G...']",
        f"{json.dumps(BOARD)}\n\nR..D\n..#.\nG...",
    ],
)
def test_typed_boards(text):
    assert outcome(text) == (carom.parse(BOARD), "")


@pytest.mark.parametrize(
    ("text", "rows", "words"),
    [
        ("R\t\t\tD\n\t\t#\t\nG\t\t\t", BOARD, "blank cells"),
        ("R  D\n  # \nG   ", BOARD, "blank cells"),
        (",,,\nR,,,G\n,,,", ["....", "R..G", "...."], "3×4"),
        (["R  D", "  # ", "G   "], BOARD, "blank cells"),
        ([["R", "", " ", "G"]], ["R..G"], "blank cells"),
        ("R G", ["RG"], "space=ice"),
        ("0 0 0 1\n0 1 0 0\n# 1 1 1 1\n0 0 0 0", MATRIX, "line 3, column 2: passed over"),
        ("R..D\n..#.\nG...\nxxxx", BOARD, "'xxxx'"),
        ("R..D\n..#.\nG...// ....", BOARD, "could be a row"),
        ("R..D\n..#.\nG...\n\n[[0,0],[0,0]]", ["00", "00"], "only the literals"),
        ("R  D\n  #\nG", None, "space=ice"),
        ("R··D\n··#·\nG···", None, "line 1, column 2: '·' is not a cell; say what it means"),
        ("4\nabc\nbca\ncab", None, "'a' is not a cell"),
        ("R..D\n..#.\n" * 1 + "G.,..", None, "line 3, column 3: ','"),
        (["R.|.", "..G"], None, "'|'"),
        ("[[0,0,0,1],[0,1,0,0]] + [[0,0,0,0]]", None, "column 23: '+'"),
        ("np.array([[0,0,0,1],[0,1,0,0]]).T", None, "'T' changes the board"),
        ("3 * [[0, 0]]", None, "'*' changes the board"),
    ],
)
def test_a_doubt_is_named(text, rows, words):
    puzzle, said = outcome(text)
    assert puzzle == (rows and carom.parse(rows))
    assert words in said


def test_each_faulty_board_of_a_wrapper_is_placed_on_its_own_line():
    levels = ",\n".join(json.dumps({"board": ["R" + "." * n + "XG"]}) for n in range(3))
    errors = entries_of_text(f'{{"levels": [\n{levels}]}}')
    assert [(error.line, error.column) for error in errors] == [(2, 14), (3, 15), (4, 16)]
