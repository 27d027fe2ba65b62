import dataclasses
import pickle
import re

import numpy as np
import pytest
from mypy import api as mypy
from support import NO_ROUTE, PIVOT, SLIDE

import carom
from carom.cli.describing import why_unsolvable


@pytest.mark.parametrize(
    "board",
    [
        tuple(SLIDE),
        [row.lower() for row in SLIDE],
        [row + "\n" for row in SLIDE],
        [list(row) for row in SLIDE],
        np.array(SLIDE),
        np.array([list(row) for row in SLIDE]),
        {"board": SLIDE},
        np.array(PIVOT),
        np.array(PIVOT, dtype=bool),
        np.array(PIVOT, dtype=float),
        list(np.array(PIVOT)),
        [list(row) for row in np.array(PIVOT)],
        [[bool(cell) for cell in row] for row in PIVOT],
    ],
)
def test_every_kind_of_value(board):
    assert carom.min_moves(board) == 7


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ([], "no board"),
        ([""], "no board"),
        ([[]], "no board"),
        (None, "not None"),
        ([1, 0], "a row must be"),
        (["R.", "G"], "line 2, column 2: this row is shorter"),
        (["R.G", "G.."], "two goals"),
        (["R.R", "G.."], "two robots"),
        (["R.é", "G.."], "'é' is not a cell"),
        (["R.G", 5], "a row must be"),
        ([[0, 0], [0]], "shorter"),
        ([[0, 0], [2, 0]], "line 2, column 1: '2'"),
        ([[0, 0], [None, 0]], "None is not a cell"),
        ([[0, 1], [0, 0]], "start cell"),
        ([[0, 0], [0, 1]], "goal cell"),
        ([[0] * 20_000] * 20_000, "100 million cells"),
    ],
)
def test_min_moves_refuses_what_parse_refuses(board, cause):
    with pytest.raises(carom.PuzzleError, match=cause):
        carom.min_moves(board)


def test_values_are_immutable_and_can_be_pickled():
    result = carom.solve(SLIDE)
    for value in (result, result.puzzle):
        assert pickle.loads(pickle.dumps(value)) == value
        assert isinstance(hash(value), int)
        with pytest.raises(dataclasses.FrozenInstanceError):
            value.id = "other"


def test_an_error_keeps_its_place_through_pickling():
    error = pickle.loads(pickle.dumps(carom.PuzzleError("bad", line=2, column=3)))
    assert isinstance(error, ValueError)
    assert str(error) == "line 2, column 3: bad"


def test_a_route_is_a_sequence():
    moves = carom.solve(SLIDE).moves
    assert moves[0] == carom.Move("red", "down", ((0, 6),), ((1, 6),))
    assert moves[-1].after == ((1, 3),)
    assert moves == list(moves)
    assert str(moves).split() == [move.move for move in moves]


def test_the_library_prints_nothing(capsys):
    assert carom.parse({"board": SLIDE, "must_trun": True}).warnings
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (NO_ROUTE, "can only pass over the goal"),
        (["R.D.", "..DG"], "walled off"),
        (["R..", ".G.", "..."], "no slide even crosses it"),
        ([[0, 0, 0], [1, 1, 0], [1, 1, 0]], "too tight"),
        ([[0, 0, 1], [0, 1, 0], [1, 0, 0]], "walled off"),
    ],
)
def test_why_there_is_no_route(board, cause):
    assert carom.min_moves(board) == -1
    assert cause in why_unsolvable(carom.parse(board), None, None)


def test_each_function_takes_rules_and_a_legend():
    maze, how = "A~./.~./..Z", {"rules": "walk", "legend": "A=robot,Z=goal,~=block"}
    assert carom.min_moves(maze, **how) == carom.solve(maze, **how).cost == 4
    assert carom.analyze(maze, **how).cost == carom.check(maze, **how).cost == 4
    assert [result.cost for result in carom.solve_many([maze], **how)] == [4]
    assert [move.move for move in carom.best_moves(maze, **how)] == ["down"]
    assert carom.verify(maze, "down down right right", **how).optimum == 4
    assert carom.start(maze, **how) == carom.start(carom.parse(maze, **how))
    assert carom.draw(maze, **how) == carom.draw(carom.parse(maze, **how))
    assert carom.convert(maze, **how) == carom.convert(carom.parse(maze, **how))
    assert carom.census("R1/G.", legend="1=helper").counts[0] == 3
    assert carom.min_moves(["R..G"], rules="walk") == 3
    with pytest.raises(carom.PuzzleError, match="cannot change its rules"):
        carom.solve(carom.start("R.G"), rules="walk")


def test_a_type_checker_knows_what_the_functions_take():
    program = """import carom
carom.solve(["R.G"]).moves[0].robot.upper()
carom.min_moves([[0, 0], [0, 0]])
carom.solve(3.5)
carom.verify("R.G", 7)
"""
    report, _, _ = mypy.run(["--config-file=", "--follow-imports=silent", "-c", program])
    assert re.findall(r":(\d+): error", report) == ["4", "5"]
