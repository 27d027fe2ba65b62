"""Game IDs, dumps, ASP facts and PDDL problems."""

import base64
import struct
import textwrap
import zlib

import pytest
from support import RECORD, SLIDE, random_slide, records, seeds

import carom
from carom.formats.reading import entries_of_text
from carom.ricochet import printed
from carom.ricochet.formats.dump import MARK

TINY = carom.parse(
    {
        "rows": 3, "cols": 3, "walls": [[0, 1, "right"], [1, 0, "down"]],
        "robots": {"red": [0, 0], "blue": [2, 2]}, "goals": [{"cell": [2, 1], "robot": "red"}],
    }
)  # fmt: skip
DUMP = f"{MARK}E918CA50!AAAAS3jaY2BgYGAGYSYGCOAAEYyMjCASzALTUC4jSAIqBFXADmYBSUYABuoAMQ==!"
PAYLOAD = zlib.decompress(base64.b64decode(DUMP.split("!")[3])[4:])
ASP = """% a comment with pos(pink,9,9).
dim(1..3). %* and another,
over two lines *% barrier(3, 1, west). barrier(1,2,south). barrier(1,1,north).
pos(red,1,1). pos(blue,3,3). target(red,2,3). length(5).
"""
PDDL = carom.convert(TINY, "pddl")


def dump_of(payload, length=None):
    body = base64.b64encode(struct.pack(">I", length or len(payload)) + zlib.compress(payload))
    return f"{MARK}{zlib.crc32(body):08X}!{body.decode()}!"


@pytest.mark.parametrize("record", records("games.jsonl"), ids=lambda record: record["id"])
def test_printed_boards(record):
    puzzle = carom.parse(record).replace(must_turn=True)
    assert carom.parse(record["game_id"]) == puzzle
    assert carom.convert(puzzle, "game-id") == record["game_id"]
    assert carom.parse(carom.convert(puzzle, "dump")) == puzzle


def test_every_quarter_is_recognised_in_every_corner():
    for number in range(16):
        numbers = (number,) * 4
        assert printed.quarters_of(printed.board_of(numbers)) == numbers
    assert len(printed.targets_of((0, 1, 2, 3))) == 17


def test_the_tiny_puzzle_in_each_format():
    assert carom.parse(ASP) == carom.parse(PDDL) == carom.parse(PDDL.upper()) == TINY
    assert carom.convert(TINY, "dump") == DUMP
    assert carom.parse(DUMP).board == TINY.board
    assert carom.parse(DUMP).names == ("red", "green")
    assert carom.parse(DUMP).must_turn


def test_pddl_cells_are_placed_by_their_neighbours_and_not_their_names():
    assert carom.parse(PDDL.replace("cell-1-1", "home").replace("cell-3-", "cell-9-")) == TINY


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        (f"My game ID is {RECORD.lower()}.", RECORD),
        (RECORD.replace("+", " + "), RECORD),
        ("> " + "\n> ".join(textwrap.wrap(DUMP, 7)), DUMP),
        (f"Try this one!\n<pre>{DUMP}</pre>\nGood luck!", DUMP),
        (f"```asp\n{ASP}```", ASP),
    ],
)
def test_as_pasted_from_a_forum(text, clean):
    assert carom.parse(text) == carom.parse(clean)


def test_a_list_of_ids_is_a_batch():
    entries = list(entries_of_text(f"{RECORD}\n0765+42+2E21BD0F+00\n{RECORD}\n"))
    assert entries[0] == entries[2] == carom.parse(RECORD)
    assert entries[1].line == 2


@pytest.mark.parametrize("to", ["dump", "asp", "pddl"])
def test_what_is_written_plays_the_same(to):
    for rng in seeds(150):
        side = rng.randint(3, 6)
        puzzle = random_slide(
            rng,
            side,
            side,
            robots=rng.randint(1, 4),
            walls=0.15,
            blocks=0.1,
            must_turn=to == "dump",
        )
        back = carom.parse(carom.convert(puzzle, to))
        assert {robot.cells for robot in back.robots} == {robot.cells for robot in puzzle.robots}
        assert carom.min_moves(back) == carom.min_moves(puzzle)
        assert carom.parse(carom.convert(back, to)) == back


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0765+42+2E21BD0F+9O", "column 19: 'O' is no hexadecimal digit"),
        ("0765+42+2E21BD0F", "two digits belong here"),
        ("0765+62+2E21BD0F+93", "1 to 5 robots"),
        ("0765+44+2E21BD0F+93", "the robots are 0 to 3"),
        ("0765+42+2E21BD+93", "4 robots need 8 digits"),
        ("0765+42+2E2EBD0F+93", "column 11: red and green share a cell"),
        ("0765+42+7721BD0F+93", "inside the centre"),
        ("0765+42+2E21BD0F+00", "no printed target"),
        ("0765+41+2E21BD0F+93", "is for blue, not for green"),
        (DUMP.replace("AAAAS", "AAAAT"), "checksum"),
        (DUMP[:-9], "cut off"),
        (dump_of(bytes(10**7)), "past the limit"),
        (dump_of(bytes(10**7), 75), "inflates past"),
        (dump_of(PAYLOAD, 99), "ends before"),
        (dump_of(PAYLOAD[:-3]), "too short"),
        (dump_of(b"\1" + PAYLOAD[1:]), "version 1"),
        (dump_of(PAYLOAD[:-7] + b"\xff\xff\xff\xff\0\0\1"), "no active target"),
        (dump_of(PAYLOAD[:25] + b"\1" + PAYLOAD[26:]), "one way only"),
        (ASP.replace("1..3", "2..3"), "count up from 1"),
        (ASP.replace("1..3", "1..99999"), "100 million"),
        (ASP.replace("pos(blue,3,3)", "pos(blue,4,3)"), "line 4, column 15: .* off the 3×3 board"),
        (ASP.replace("pos(blue,3,3)", "pos(blue,1,1)"), "share a cell"),
        (ASP.replace("west", "left"), "a barrier fact looks like"),
        (ASP.replace("length(5).", "length(5)"), "full stop"),
        (ASP.replace("target", "goal"), "'goal' is none of"),
        (PDDL[:-1], "not closed"),
        (
            PDDL.replace("(:metric", "(:constraints (always (free cell-2-2))) (:metric"),
            "is none of",
        ),
        (PDDL.replace("(BLOCKED cell-2-1 east)", ""), "one side only"),
        (PDDL.replace("(BLOCKED cell-1-1 west)", ""), "edge west of 'cell-1-1'"),
        (PDDL.replace("(free cell-2-2)", ""), "free or hold a robot"),
        (PDDL.replace("(step-cost) 0", "(step-cost) 1"), "counts moves"),
        (PDDL.replace("(NEXT cell-2-2 cell-2-1 north)", ""), "whole rectangle"),
        (PDDL.replace(" (nothing-is-moving)))", "))"), "mid-slide"),
        ("(define (domain ricochet-robots))", "not the domain"),
        ("(define " + "(" * 9999, "nested too deeply"),
    ],
    ids=lambda value: value[:24],
)
def test_refusals(text, cause):
    with pytest.raises(carom.PuzzleError, match=cause) as caught:
        carom.parse(text)
    assert caught.value.line


@pytest.mark.parametrize(
    ("puzzle", "to", "cause"),
    [
        (TINY, "game-id", "printed quarters"),
        (RECORD, "asp", "must-turn"),
        (RECORD, "pddl", "must-turn"),
        (RECORD, "grid", "walls"),
        (SLIDE, "asp", "not square"),
        (["R_.", "...", "..G"], "dump", "floor"),
        (TINY.replace(no_rebounds=True), "dump", "no-rebounds"),
        (TINY.replace(goals=[carom.Goal((2, 1))]), "pddl", "any robot"),
    ],
)
def test_a_format_refuses_what_it_cannot_hold(puzzle, to, cause):
    with pytest.raises(carom.PuzzleError, match=cause):
        carom.convert(puzzle, to)


def test_a_format_that_turns_must_turn_on_takes_only_a_puzzle_whose_optimum_stays(cli):
    assert "leaves this optimum as it is" in cli("convert", ASP, "--to", "dump").err
    straight = "679C+52+2E21860FBF+C6", "--no-must-turn"
    for to in ("dump", "game-id"):
        code, out, err = cli("convert", *straight, "--to", to)
        assert (code, out) == (2, "")
        assert "pass --must-turn" in err
    assert cli("convert", "R.G/.../...", "--to", "dump", "--must-turn").code == 0
    assert cli("generate", "game", "--no-must-turn", "--to", "deal").code == 2
    assert "game_id" not in cli("generate", "game", "--no-must-turn", "--moves=2").out


@pytest.mark.parametrize("name", ["not", "007", "Red"])
def test_asp_refuses_a_name_that_clingo_would_misread(name):
    puzzle = TINY.replace(robots=[(name, ((0, 0),))], goals=[carom.Goal((2, 1), name)])
    with pytest.raises(carom.PuzzleError, match=f"cannot hold the name '{name}'"):
        carom.convert(puzzle, "asp")


@pytest.mark.parametrize(
    "plan",
    [
        "; 2\n(go robot-1 east)\n(stop-at-barrier robot-1 b east)\n(GO ROBOT-1 SOUTH)",
        "Answer: 1\ngo(blue,west,1)\nAnswer: 2\ngo(red,south,2) go(red,east,1)\nSATISFIABLE",
    ],
)
def test_plans(plan):
    assert carom.verify(TINY, plan).optimum == 2


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ("go(red,east,1) go(red,south,3)", "2 is not next"),
        ("go(red,east,1) go(red,south,1)", "two moves"),
        ("(go robot-4 east)", "no robot named"),
        ("(go robot-1 east", "not closed"),
    ],
)
def test_faulty_plans(plan, cause):
    with pytest.raises(carom.PuzzleError, match=cause):
        carom.verify(TINY, plan)


def test_the_output_names_the_rules_and_the_plain_optimum(cli):
    out = cli("solve", "679C+52+2E21860FBF+C6").out
    assert "must turn, rebounds allowed" in out
    assert "the optimum is 1 move." in out
    assert cli("verify", "679C+52+2E21860FBF+C6", out).code == 0
    assert "Without the rule" not in cli("solve", RECORD).out
