"""Whatever the public constructors accept is a plain, checked value."""

import pickle

import numpy as np
import pytest
from support import random_slide, seeds

import carom
from carom import Board, Goal, Mark, Puzzle, Robot

BOARD = Board.of(3, 3)
ROBOTS, GOALS = (Robot("red", ((0, 0),)),), (Goal((2, 2)),)


@pytest.mark.sanitized
@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int64, np.uint64, np.float32, float])
def test_numbers_of_any_type_give_the_same_puzzle(kind):
    for rng in seeds(20):
        plain = random_slide(rng, 20, 20, robots=rng.randint(1, 2), blocks=0.2, barriers=0.01)
        board = plain.board
        marks = [Mark(m.tile, np.array(m.cells, kind), np.array(m.words)) for m in board.marks]
        odd = Puzzle(
            Board(kind(20), kind(20), board.cells, marks),
            [Robot(np.str_(name), np.array(cells, kind)) for name, cells in plain.robots],
            [Goal(tuple(map(kind, cell)), robot) for cell, robot in plain.goals],
            must_turn=np.False_,
        )
        assert repr(odd) == repr(plain)
        assert (carom.convert(odd), carom.solve(odd)) == (carom.convert(plain), carom.solve(plain))


def test_options_and_labels_become_plain_too():
    board = Board.of(np.int8(3), 3, blocks=np.array([[1, 1]]), levers=np.array([[0, 2]], np.uint8))
    puzzle = Puzzle(
        board, ROBOTS, GOALS, rules="walk", options={"breaks": np.int8(1)}, id=np.int8(7)
    )
    assert carom.convert(puzzle).endswith('"robot": "any"}], "breaks": 1}')
    assert carom.parse(carom.convert(puzzle)).id == 7
    assert puzzle.replace(breaks=0) == puzzle.replace(options={}) != puzzle
    assert Puzzle(BOARD, ROBOTS, GOALS, must_turn=2 > 1).settings == {"must_turn": True}
    assert not carom.parse("0765+42+2E21BD0F+93").replace(must_turn=False).settings


@pytest.mark.parametrize(
    "build",
    [
        lambda: Puzzle(None, ROBOTS, GOALS),
        lambda: Puzzle(BOARD, None, GOALS),
        lambda: Puzzle(BOARD, [Robot("red", ())], GOALS),
        lambda: Puzzle(BOARD, [Robot("red", (0, 0))], GOALS),
        lambda: Puzzle(BOARD, [Robot("red", ((0.5, 0),))], GOALS),
        lambda: Puzzle(BOARD, [Robot("red", ((0, 0, 0),))], GOALS),
        lambda: Puzzle(BOARD, [Robot(7, ((0, 0),))], GOALS),
        lambda: Puzzle(BOARD, ROBOTS, [Goal((2, None))]),
        lambda: Puzzle(BOARD, ROBOTS, [Goal({1, 2})]),
        lambda: Puzzle(BOARD, ROBOTS, Goal((2, 2))),
        lambda: Puzzle(BOARD, ROBOTS, GOALS, rules=["slide"]),
        lambda: Puzzle(BOARD, ROBOTS, GOALS, must_turn=[]),
        lambda: Puzzle(BOARD, ROBOTS, GOALS, options={"breaks": 1.5}),
        lambda: Puzzle(BOARD, ROBOTS, GOALS, extra=[("title", 7)]),
        lambda: Board(1.5, 2, bytes(3)),
        lambda: Board(1, 2, bytearray(2)),
        lambda: Board(1, 2, b"\0\3"),
        lambda: Board.of(1, 2, barriers=[((0, 5), "/", "red")]),
        lambda: Board.of(1, 2, barriers=[((0, 1), "/", 3)]),
        lambda: Board(1, 2, bytes(2), marks=[Mark("levers", ((0, -1),))]),
        lambda: Board(1, 2, bytes(2), marks=[Mark("blocks", ((0, 1),))]),
        lambda: Board.of(2, 2, blocks=7),
        lambda: Board.of(2, 2, blocks=[(0, 0)], levers=[(0, 0)]),
    ],
)
def test_a_faulty_value_is_refused_as_it_is_built(build):
    with pytest.raises(carom.PuzzleError):
        build()


@pytest.mark.parametrize(
    "changes",
    [
        {"rules": "walk", "breaks": -1},
        {"rules": "walk", "breaks": "2"},
        {"rules": "walk", "bend_price": 2**62},
        {"rules": "walk", "board": Board.of(3, 3, levers=[[(0, 1), (0, 2)]])},
        {"board": Board.of(3, 3, levers=[(0, 1)])},
        {"must_trun": True},
    ],
)
def test_what_its_rules_do_not_allow_reaches_no_search_and_no_file(changes):
    for use in (carom.solve, carom.start, carom.analyze, carom.draw, carom.convert):
        with pytest.raises(carom.PuzzleError):
            use(Puzzle(BOARD, ROBOTS, GOALS).replace(**changes))


def test_a_pickle_of_format_version_1_is_checked_as_it_opens():
    old = object.__new__(Puzzle)
    vars(old).update(board=BOARD, robots=(Robot("red", ((np.int8(0), np.int8(0)),)),), goals=GOALS)
    vars(old).update(must_turn=False, no_rebounds=False)
    assert repr(pickle.loads(pickle.dumps(old))) == repr(Puzzle(BOARD, ROBOTS, GOALS))


def test_different_puzzles_have_different_reprs():
    large = Board.of(50, 50, blocks=[(9, 9)])
    boards = [BOARD, Board.of(3, 3, blocks=[(1, 1)]), Board.of(3, 3, floor=[(1, 1)])]
    boards += [large, large.flipped((9, 8), 1), large.toggled(Mark("one_way", ((1, 1),), ("up",)))]
    puzzles = [Puzzle(board, ROBOTS, GOALS) for board in boards]
    puzzles += [puzzles[0].replace(no_reversals=True), puzzles[0].replace(rules="walk")]
    assert len(set(map(repr, puzzles))) == len(puzzles)
