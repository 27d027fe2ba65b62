"""Wall drawings, other programs' levels, and the ways in which they write moves."""

import json
from random import Random

import pytest
from support import records

import carom

TEXTS = {record["id"]: record["text"] for record in records("inputs.jsonl")}
WALLED = {
    "rows": 2,
    "cols": 3,
    "walls": [[0, 1, "down"], [1, 1, "right"]],
    "robots": {"red": [0, 0]},
    "goals": [{"cell": [1, 1], "robot": "red"}],
}
DRAWN = "+-+-+-+\n|R    |\n+ +-+ +\n|  G| |\n+-+-+-+"
GAME, GAME_ID = json.loads(TEXTS["moves"]), "0765+42+2E21BD0F+93"


@pytest.mark.parametrize(
    "text",
    [
        DRAWN,
        "+--+--+--+\n|R       |\n+  +--+  +\n|   G |  |\n+--+--+--+",
        "+-----------+\n| R         |\n+   +---+   +\n|     G |   |\n+---+---+---+",
        "┌─┬─┬─┐\n│R    │\n├ ┼─┼ ┤\n│  G│ │\n└─┴─┴─┘",
        "My level\n```\n" + DRAWN.replace("\n", "\n\n") + "\n```",
        "// " + DRAWN.replace("\n", "\n// "),
    ],
)
def test_a_drawing(text):
    puzzle = carom.parse(text)
    assert (puzzle, puzzle.warnings) == (carom.parse(WALLED), ())


@pytest.mark.parametrize("text", [DRAWN, TEXTS["drawing-two-robots"].strip()])
def test_a_drawing_is_written_as_it_is_read(text):
    assert carom.convert(text, "drawing") == text


def test_a_drawing_refuses_what_it_cannot_hold():
    for puzzle in (GAME, WALLED | {"must_turn": True}):
        with pytest.raises(carom.PuzzleError, match="a wall drawing cannot hold"):
            carom.convert(puzzle, "drawing")


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("drawing-one-robot", "|       | |", "|      | |", "line 4, column 8: this is out of line"),
        ("drawing-one-robot", "+-+ + + + +\n", "", "line 7, column 1: a line such as"),
        ("drawing-two-robots", "G", "Q", "line 4, column 4: 'Q' is no robot"),
        ("roboyard", "rb2,0;", "rb2,9;", "(2,9) is off the 6×5 board"),
        ("roboyard", "rb2,0;", "rb1,1;", "line 32, column 1: red and blue share a cell"),
        ("roboyard", "h5,2;", "m5,2;", "'m5,2'"),
        ("skub", "X _|", "X ?|", "line 12, column 13: expected a space"),
        ("skub", "X", "@", "one @, but this has 2"),
        ("ist-rr", "\n4\n", "\n5\n", "cut off"),
        ("ist-rr", "\n4\n", "\n3\n", "line 11, column 1: the puzzle is complete"),
        ("ist-rr", "3 3 r", "3 6 r", "line 9, column 3: expected a number from 1 to 5"),
        ("cox-text", "W C N W W", "W C N W X", "line 4, column 9: expected C, N, W, B"),
    ],
)
def test_a_fault_is_placed(name, old, new, words):
    with pytest.raises(carom.PuzzleError) as caught:
        carom.parse(TEXTS[name].replace(old, new))
    assert words in str(caught.value)


def test_a_published_optimum_is_carried():
    roboyard = carom.parse(TEXTS["roboyard"] + "solution:gE gN\nnum_moves:5")
    skub = carom.parse(TEXTS["skub"].replace("name:", "minMoves: 5\nname:"))
    assert dict(roboyard.extra)["optimal"] == dict(skub.extra)["optimal"] == "5"


def test_a_skub_piece_may_stand_on_the_goal():
    puzzle = carom.parse(TEXTS["skub"].replace("X", "#\u0302"))
    assert (puzzle.goals[0].cell,) in dict(puzzle.robots).values()


def test_cox_parks_absent_robots_in_the_centre():
    text = TEXTS["cox-text"].replace("robots 5\n9 6\n13 7", "robots 5\n7 7\n7 7")
    assert carom.parse(text).names == ("green", "yellow", "blue")


@pytest.mark.parametrize(
    "moves",
    [
        "bW rN rE rS",
        "BL RU RR RD",
        "B:L, R:U, R:R, R:D",
        "4\nB l\nR u\nR r\nR d\n",
        "1: ← blue West\n2: ↑ red North\n3: → red East\n4: ↓ red South",
        "blue L red URD",
        "clingo version 5.8\nAnswer: 1\ngo(red,east,1)\nAnswer: 2\ngo(blue,west,-1,1) pos(red,1,1) "
        "go(blue,west,1) go(red,north,2) go(red,south,4) go(red,east,3)\nSATISFIABLE",
        '{\n "Solver": "clingo version 5.8", "Call": [{"Witnesses": [{"Value": ["go(blue,west,1)", '
        '"go(red,north,2)", "go(red,east,3)", "go(red,south,4)"]}]}], "Result": "SATISFIABLE"}',
    ],
)
def test_notations(moves):
    assert carom.verify(GAME, moves).message == "Solved in 4 moves; that is optimal."


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ("bW yN", "'y' does not name one robot"),
        ("bW rX", "'rX' is not a robot's initial"),
        ("3\nB l\nR u", "3 moves announced, 2 found"),
        ("1: ← blue East", "disagree"),
        ("clingo version 5.8\nSolving...\nUNSATISFIABLE", "no plan"),
    ],
)
def test_faulty_moves(moves, words):
    with pytest.raises(carom.PuzzleError, match=words):
        carom.verify(GAME, moves)


def test_a_planner_may_send_a_robot_that_is_blocked():
    verdict = carom.verify("R.G", "(go robot-1 north)\n(go robot-1 east)")
    assert (verdict.ok, verdict.length, verdict.cost, verdict.optimum) == (True, 2, 2, 1)
    assert carom.verify("R.G", "up right").status == "illegal"


@pytest.mark.parametrize("flag", [[], ["--json"], ["--all"]])
def test_what_solve_prints_is_read_whatever_the_robots_are_called(cli, flag):
    odd = [
        "go(a",
        "(go b",
        "{",
        "#1",
        "// c",
        "a:b",
        "a",
        "A",
        "up",
        "0 moves",
        "1",
        "→",
        "빨강",
        "Moves",
    ]
    rng = Random(1)
    for _ in range(25):
        red, green, blue = rng.sample(odd, 3)
        robots = dict(zip((red, green, blue), GAME["robots"].values(), strict=True))
        goals = [{"cell": [3, 1], "robot": red}]
        text = json.dumps(GAME | {"id": rng.choice(odd), "robots": robots, "goals": goals})
        assert carom.verify(text, cli("solve", text, *flag).out).optimum == 4


def test_asp_always_has_a_length():
    assert carom.convert(GAME, "asp").endswith("length(4).")
    assert carom.convert(GAME | {"length": 9}, "asp").endswith("length(9).")
    assert carom.convert(["R..", ".G.", "..."], "asp").endswith("length(1).")


def test_a_game_id_and_an_optimum_do_not_outlive_a_change():
    game = carom.parse(GAME_ID)
    game = game.replace(extra=(*game.extra, ("optimal", "24"), ("title", '"a"')))
    assert (game.replace(must_turn=True).id, len(game.replace().extra)) == (GAME_ID, 3)
    for changed in (game.replace(must_turn=False), game.replace(robots=game.robots[::-1])):
        assert (changed.id, changed.extra) == (None, (("title", '"a"'),))


def test_a_picture_is_never_read_as_the_puzzle_that_its_caption_names():
    with pytest.raises(carom.PuzzleError, match="this is a picture"):
        carom.parse(carom.draw(GAME_ID, format="txt"))
