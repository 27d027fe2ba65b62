"""Every part of an input is used, or is plainly prose, or the input is refused."""

import json
from random import Random

import pytest
from dresses import DRESSES, random_rows, slipped
from support import SWEEP, records

import carom
from carom.formats.reading import entries_of_text

BOARD, MATRIX = ["R..D", "..#.", "G..."], ["0001", "0100", "0000"]
SAYS = {
    "capital-o": "a hole or a stone",
    "unknown-letters": "--legend",
    "decimal-comma": "'0;0'",
    "empty-cells": "the rim is empty",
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
        assert (puzzle, said) == (meant, "") or ("blank" in dress and "the rim" in said), text
        if "blank" in dress:
            continue  # there a letter that is lost leaves another sound board
        puzzle, said = outcome(text := slipped(rng, text))
        draws_a_wall = dress == "drawing" and puzzle and puzzle.board.walls
        assert puzzle in (meant, None) or draws_a_wall, text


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
    ("text", "rows"),
    [
        ("R\t\t\tD\n\t\t#\t\nG\t\t\t", BOARD),
        ("R  D\n  # \nG   ", BOARD),
        (["R  D", "  # ", "G   "], BOARD),
        ([["R", "", " ", "G"]], ["R..G"]),
        (",,,,,\n,#,#,#,#,#\n,#,R,,G,#\n,#,#,#,#,#", ["#####", "#R.G#", "#####"]),
    ],
)
def test_blanks_are_ice_where_the_size_is_certain(text, rows):
    assert outcome(text) == (carom.parse(rows), "")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (",,,\nR,,,G\n,,,", "line 1, column 1: the rim is empty"),
        ("R,,,G\nD,,,\n,,,", "line 3, column 1: the rim is empty"),
        ("R,,.\n.,.,G", "line 1, column 3: this cell is blank"),
        ("R G", "space=ice"),
        ("0000 0000\n0000 0000", "cells or separators"),
        ("0 0 0 1\n0 1 0 0\n# 1 1 1 1\n0 0 0 0", "line 3, column 1: this row is commented out"),
        ("R..D\n// ....\nG...", "commented out"),
        ("R..D\n..#.\nG...\nxxxx", "line 4, column 1: 'x' is not a cell"),
        ("R..D\n..#.\nG...// ....", "could be a row"),
        ("+-+-+\n|R|G|\n+-+-+", "--format grid or --format drawing"),
        ("+-+-+\n R G|\n+-+-+", "line 2, column 1: the edge is open"),
        ("R  D\n  #\nG", "space=ice"),
        ("R··D\n··#·\nG···", "line 1, column 2: '·' is not a cell; say what it means"),
        ("4\nabc\nbca\ncab", "'a' is not a cell"),
        ("R..D\n..#.\n" * 1 + "G.,..", "line 3, column 3: ','"),
        (["R.|.", "..G"], "'|'"),
        ("[[0,0,0,1],[0,1,0,0]] + [[0,0,0,0]]", "column 23: '+'"),
        ("np.array([[0,0,0,1],[0,1,0,0]]).T", "'T' changes the board"),
        ("3 * [[0, 0]]", "'*' changes the board"),
    ],
)
def test_a_doubt_is_refused_by_name(text, words):
    puzzle, said = outcome(text)
    assert puzzle is None
    assert words in said


def test_each_faulty_board_of_a_wrapper_is_placed_on_its_own_line():
    levels = ",\n".join(json.dumps({"board": ["R" + "." * n + "XG"]}) for n in range(3))
    errors = entries_of_text(f'{{"levels": [\n{levels}]}}')
    assert [(error.line, error.column) for error in errors] == [(2, 14), (3, 15), (4, 16)]
