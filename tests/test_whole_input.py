"""No reader answers for a part of its input: what it does not use is prose, or is refused."""

import json
from random import Random

import pytest
from dresses import DRESSES, random_rows
from support import SWEEP, random_slide, records

import carom
from carom.formats.reading import entries_of_text

BOARD = ["D..G.", "....R", ".....", "..D.."]
MATRIX = [[0, 0, 0, 1], [0, 1, 0, 0], [0, 0, 0, 0], [1, 0, 0, 0]]
GRID, LITERAL = "\n".join(BOARD), json.dumps(BOARD)
DIGITS = "\n".join(" ".join(map(str, row)) for row in MATRIX)
RECORD = json.loads(carom.convert(BOARD))
LEVELS = {record["id"]: record["text"] for record in records("inputs.jsonl")}


def answered(text):
    """The puzzles for which an optimum would be stated."""
    puzzles = (entry for entry in entries_of_text(text) if isinstance(entry, carom.Puzzle))
    return [puzzle for puzzle in puzzles if not puzzle.doubts]


def sheet(pattern, between=",", rows=BOARD, notes=("",) * 4):
    """`pattern` may use a row's `cells`, its number `n` from 0 or `m` from 1, and its `note`."""
    return "\n".join(
        pattern.format(cells=between.join(map(str, row)), n=n, m=n + 1, note=notes[n])
        for n, row in enumerate(rows)
    )


@pytest.mark.parametrize("case", records("misread.jsonl"), ids=lambda case: case["id"])
def test_collected_inputs_are_answered_rightly_or_refused(cli, case):
    code, out, err = cli("solve", "-q", "-", *case["flags"], stdin=case["text"])
    if code == 0 or case["want"] == "answer":
        assert (code, out.split(), err) == (0, list(map(str, case["optimal"])), "")
    else:
        assert (code, set(out.split()) - {"error"}) == (2, set())
        assert "line " in err
        assert cli("check", "-", *case["flags"], stdin=case["text"]).code == 2


def any_text(rng, kind):
    """A puzzle as a format or a dress writes it."""
    if kind in LEVELS:
        return LEVELS[kind].strip()
    if kind in DRESSES:
        return DRESSES[kind](random_rows(rng))
    if kind in ("deal", "game-id"):
        deal = f"1A 2B 3C 4A red=0,{rng.randrange(16)} green=3,4 target=red-circle"
        return carom.convert(deal, kind)
    side = rng.randint(3, 6)
    puzzle = random_slide(rng, side, side, robots=2, walls=0.2, must_turn=kind == "dump")
    return carom.convert(puzzle, kind)


KINDS = [kind for kind in DRESSES if "blank" not in kind]
KINDS += ["deal", "game-id", "dump", "asp", "pddl", "roboyard", "skub", "ist-rr", "cox-text"]
SETTINGS = ["must_turn: true", "no_rebounds = 1", "breaks: 2", "rules: tilt", "--no-reversals"]
SETTINGS += ["start = [1, 1]", '{"must_turn": true}', "goal: row 1, col 2"]


@pytest.mark.parametrize("addition", ["a second board", "a stray row", "a setting"])
@pytest.mark.parametrize("kind", KINDS)
def test_what_is_added_to_an_input_is_used_or_refused(kind, addition):
    rng = Random(kind + addition)
    for _ in range(120 if SWEEP else 20):
        text = any_text(rng, kind)
        puzzle = carom.parse(text)
        if addition == "a second board":
            added = any_text(rng, rng.choice(KINDS))
        elif addition == "a stray row":
            cells = rng.choices(rng.choice(["..D", "01", ".x"]), k=puzzle.board.cols)
            added = rng.choice(["", " ", ","]).join(cells)
        else:
            added = rng.choice(SETTINGS)
        parts = rng.sample([text, added], 2)
        both = rng.choice(["\n", "\n\n"]).join(parts)

        entries = list(entries_of_text(both))
        if len(answered(both)) < len(entries):
            continue
        if addition == "a second board" and len(entries) == 2:
            assert entries == list(map(carom.parse, parts)), both
        elif addition != "a second board" or carom.parse(added) != puzzle:
            assert entries != [puzzle], both  # it has become a part of the puzzle


@pytest.mark.parametrize(
    "text",
    [
        "110\n3 3\n...\n..R\nG##",
        "110\n3\n...\n..R\nG##",
        f"{LEVELS['roboyard']}\n# 0011\n# 0100",
        f"// [0, 0, 1]\n// [1, 0, 0]\n\n{LEVELS['cox-text']}",
    ],
)
def test_rows_of_digits_beside_a_board_are_not_passed_over(text):
    assert not answered(text)


@pytest.mark.parametrize("text", ["#R./..G", "# R . / . . G", "2\n2 3\n#R.\n..G"])
def test_a_first_block_is_no_comment_mark_where_its_row_needs_it(text):
    puzzle = carom.parse(text)
    assert (puzzle, puzzle.warnings) == (carom.parse(["#R.", "..G"]), ())


SHEETS = {
    "Excel's headings": ",A,B,C,D,E\n" + sheet("{m},{cells}"),
    "columns only": "A,B,C,D,E\n" + sheet("{cells}"),
    "lettered rows": ",1,2,3,4,5\n" + sheet("{note},{cells}", notes="ABCD"),
    "pandas again": "Unnamed: 0,0,1,2,3,4\n" + sheet("{n},{cells}"),
    "pandas as Markdown": "| | 0 | 1 | 2 | 3 | 4 |\n|---|---|---|---|---|---|\n"
    + sheet("| {n} | {cells} |", " | "),
    "pandas as HTML": "<table>\n<tr>\n<th></th>"
    + "".join(f"<th>{col}</th>" for col in range(5))
    + "</tr>\n"
    + sheet("  <tr>\n <th>{n}</th>\n <td>{cells}</td>\n</tr>", "</td>\n <td>"),
    "R's CSV": '"","V1","V2","V3","V4","V5"\n' + sheet('"{m}","{cells}"', '","'),
    "R's matrix": "     [,1] [,2] [,3] [,4] [,5]\n" + sheet('[{m},] "{cells}" ', '"  "'),
    "R's frame": "  V1 V2 V3 V4 V5\n" + sheet("{m}  {cells}", "  "),
    "a ruler": "  01234\n" + sheet("{n} {cells}", ""),
    "Excel's first line": "sep=;\n" + sheet("{cells}", ";"),
    "remarks": sheet("{cells},{note}", notes=["goal row", "start", "", "ok"]),
    "remarks apart": sheet("{cells},,{note}", notes=['"goal, top"', "a start", "", "3 moves"]),
    "remarks beside blanks": sheet("{cells},{note}", notes=["top", "", "empty row", ""]).replace(
        ".", ""
    ),
    "a margin and notes": "Level 7,,,,,,\n,,,,,,\n" + sheet(",{cells},") + "\n,,,,,,\n,by Kim,,,,,",
    "one column": sheet("{cells},,", ""),
}
PROSE = {
    "a question": f"Solvable?\n\n{GRID}\n\nI think... 3 moves.\nBy: Kim\nDate: 2024-01-10",
    "a key that agrees": f"R = robot, G = goal, D = wall, . = ice\n{GRID}",
    "a size that agrees": f"Size: 4x5\n{GRID}",
    "a description": f"Goal: reach G in 3 moves\nRules: slide until you hit a wall\n{GRID}",
    "Markdown": f"# Ice\n\n```text\n{GRID}\n```\n\n- left up\n- https://example.com/a.html\n---",
    "a Python solution": "def solution(board):\n    dx = [-1, 1, 0, 0]\n    start = (0, 0)\n"
    "    seen = [[0] * 5 for _ in board]\n    board[0][0] = 'D'\n    return -1\n\n"
    f"board = {LITERAL}\nprint(solution(board))  # 3",
    "a JavaScript solution": "function solution(board) {\n  const q = [[0, 0]];\n"
    "  q.push([0, 1]);\n}\n"
    f"console.log(solution({LITERAL}));",
    "a C array": f"int main() {{\n    char b[4][6] = {{{LITERAL[1:-1]}}};\n"
    "    return solution(b);\n}",
    **{
        f"the note {word}": f"{GRID}\n\n{word}"
        for word in ["TODO", "DONE", "GOOD", "ok", "draft", "끝"]
    },
}


@pytest.mark.parametrize("text", (SHEETS | PROSE).values(), ids=list(SHEETS | PROSE))
def test_ordinary_sheets_and_prose_give_the_clean_result(text):
    puzzle = carom.parse(text)
    assert (puzzle, puzzle.warnings) == (carom.parse(BOARD), ())


@pytest.mark.parametrize(
    "text",
    [
        ",0,1,2,3\n" + sheet("{n},{cells}", rows=MATRIX),
        ",0,1,2,3\n" + sheet("{n},{cells}.0", ".0,", MATRIX),
        "   0  1  2  3\n" + sheet("{n}  {cells}", "  ", MATRIX) + "\n\n[4 rows x 4 columns]",
        "     [,1] [,2] [,3] [,4]\n" + sheet("[{m},]    {cells}", "    ", MATRIX),
        ",,,,\n" + sheet(",{cells},a note", rows=MATRIX),
        f"n = 4\nboard = {MATRIX}\nanswer = 5",
    ],
)
def test_a_matrix_among_headings_and_notes(text):
    assert carom.parse(text) == carom.parse(MATRIX)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        *(
            (f"{line}\n{GRID}", "could be a setting")
            for line in ("mustTurn: 1", "Must turn", "wrap: true")
        ),
        *((f"{line}\n{GRID}", "could be a setting") for line in ("rules = walk", "# breaks 1")),
        (f"grid = {MATRIX}, k = 1", "could be a setting"),
        (f"rules: walk\n{json.dumps({'board': BOARD})}", "could be a setting"),
        (f"rules: walk\n\n{GRID}\n\nLevel 2\n{GRID}", "the next board only"),
        *((f"{line}\n{DIGITS}", "could place") for line in ("Start at 1,2", "start: B2", "sx = 2")),
        (f"maze = {MATRIX}\nwalls = [[1, 2], [2, 2]]", "could place"),
        (f"Size: 9x9\n{GRID}", "a size that no board here has"),
        (f"1 = path, 0 = wall\n{DIGITS}", "another meaning"),
        (f'<map width="4"><data>\n{DIGITS}\n</data></map>', "is not a cell"),
        ('<table><tr><td>R</td><td bgcolor="black"></td><td>G</td></tr></table>', "no board here"),
        *((f"{GRID}\n\n{rest}", "could be a row") for rest in ("xxxxx", "abc\nbca\ncab")),
        (f"{GRID}\n\nadd ..D.. too", "line 6"),
        ("R,.,wall\n.,G,wall", "'wall' is not a cell"),
        *(
            (f"board = {MATRIX}\n{code}", "changes the board")
            for code in (
                "board[1][2] ^= 1",
                "board.append([0, 0, 0, 0])",
                "del board[0]",
                "solution(board[1:])",
                "solution(list(zip(*board)))",
                "for row in board:\n    row[2] = 1",
            )
        ),
        *(
            (code.format(MATRIX), "changes the board")
            for code in ("np.rot90({})", "1 - np.array({})")
        ),
        (f"level = {json.dumps({'board': BOARD})}\nlevel['board'][0] = 'x'", "changes the board"),
        ("int b[9][9] = {{0, 0, 0}, {0, 0, 0}}", "declared as 9×9"),
        ("[0,0,0,0,1,0,0,0,0]", "flat list"),
        (json.dumps({"maze": MATRIX, "start": [0, 1]}), "'start' is not used"),
        (json.dumps({"board": BOARD, "rows": 9}), '"rows" is 9'),
        (json.dumps({"version": 9, "levels": [{"board": BOARD}]}), "newer than this Carom"),
        (
            json.dumps(RECORD | {"goals": [{"cell": [0, 3], "robot": "red", "in": 2}]}),
            "must look like",
        ),
        (LEVELS["roboyard"] + "tb1,1;", "a second target"),
    ],
    ids=lambda value: value[-24:],
)
def test_what_could_be_data_is_refused_with_its_place(cli, text, words):
    code, out, err = cli("solve", "-q", "-", stdin=text)
    assert (code, set(out.split()) - {"error"}) == (2, set())
    assert words in err
    assert ", column " in err


def test_the_margin_around_a_fenced_sheet_is_no_part_of_it():
    assert carom.parse(",,,,,\n,#,#,#,#,#\n,#,R,,G,#\n,#,#,#,#,#") == carom.parse(
        "#####/#R.G#/#####"
    )


def test_a_contest_input_is_not_read_past_a_start_beside_it(cli):
    run = cli("solve", "-q", "--problem=60063", "-", stdin=f"board = {MATRIX}, start = [1, 0]")
    assert (run.code, run.out) == (2, "")


def test_a_wrapper_passes_on_its_settings_and_names():
    pack = {"rules": "walk", "breaks": 1, "easy": {"board": ["SXE"]}, "hard": ["SXXE"]}
    pack |= {"more": {"levels": [{"board": ["R.G"], "rules": "slide", "breaks": 0}] * 2}}
    puzzles = answered(json.dumps(pack))
    assert [(p.id, carom.min_moves(p)) for p in puzzles] == [
        ("easy", 2),
        ("hard", -1),
        (None, 1),
        (None, 1),
    ]


DOUBTFUL_KEYS = [
    {"wall": [[0, 0, "right"]]},
    {"mustTurn": True},
    {"rebounds": False},
    {"rule": "walk"},
    {"mode": "walk"},
    {"breaks": 1},
    {"facing": "up"},
    {"flags": ["must_turn"]},
    {"rocks": [3, 7, 11]},
    {"helper": {"row": 1, "col": 1}},
    {"map": GRID},
    {"layers": {"ground": MATRIX}},
    {"bonus": {"board": BOARD}},
]


@pytest.mark.parametrize("extra", DOUBTFUL_KEYS, ids=lambda extra: next(iter(extra)))
def test_a_doubtful_key_opens_and_converts_whole_but_gets_no_optimum(cli, extra):
    text, (key,) = json.dumps(RECORD | extra), extra
    code, out, err = cli("convert", text)
    assert (code, json.loads(out)) == (0, RECORD | extra)
    assert f"the key '{key}' is not used" in err
    assert cli("draw", text).code == 0
    for command in (
        ["solve"],
        ["analyze"],
        ["check"],
        ["draw", "--solution"],
        ["convert", "--to=grid"],
    ):
        run = cli(*command, text)
        assert run.code == 2
        assert f"the key '{key}' is not used" in run.out + run.err
    assert cli("verify", text, "left").code == 2
    with pytest.raises(carom.PuzzleError, match="is not used"):
        carom.solve(RECORD | extra)
    assert carom.min_moves(carom.parse(text).replace(extra=())) == 3
    assert carom.min_moves(RECORD | {"meta": extra}) == 3


def test_notes_in_json_raise_no_doubt():
    notes = {"author": "Kim", "tags": ["ice"], "published": True, "par": 3, "color": [255, 0, 0]}
    notes |= {"revision": 2, "hint": "go left", "solution": [[1, 0], [0, 0]], "breaks": 0}
    puzzle = carom.parse(RECORD | notes)
    assert (carom.min_moves(puzzle), puzzle.warnings) == (3, ())


def test_a_column_that_was_written_as_a_literal_still_opens(cli):
    text = carom.convert(["R", ".", ".", "G"], "java")
    assert carom.parse(text).board.rows == 4
    assert "flat list" in cli("solve", text).err
    assert cli("solve", "-q", text, "--format=java").out == "1\n"


@pytest.mark.parametrize("command", ["solve", "analyze", "check", "convert --to=dump"])
def test_json_results_carry_the_warnings(cli, command):
    record = json.loads(cli(*command.split(), "--json", "0D6B+10+00+14").out)
    assert "D side" in record["warnings"][0]
