"""Positions, as somebody who writes a bot uses them."""

import dataclasses
import pickle

import pytest
from support import ENDLESS, PIVOT, RECORD, SLIDE, random_slide, reference_length, seeds

import carom


def test_a_position_is_a_value():
    start = carom.start(SLIDE)
    after = start.play("down")
    assert [move.move for move in start.moves] == ["down", "left"]
    assert (after.robots, after.puzzle) == ((("red", ((1, 6),)),), carom.parse(SLIDE))
    assert after == start.play(start.moves[0]) == pickle.loads(pickle.dumps(after)) != start
    assert len({start, after, after.play("up"), carom.start(PIVOT)}) == 3
    assert after._repr_svg_() == carom.draw(after) != carom.draw(start)
    with pytest.raises(AttributeError):
        start.won = True


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("up", "up is illegal: red cannot move up: the edge is in the way"),
        ("sideways", "'sideways' is not a move; use up, down, left or right"),
        ("blue:up", "there is no robot named 'blue'"),
        ("", "there is no move here"),
        (7, "moves are text or a list"),
    ],
)
def test_a_refused_move_says_why(move, cause):
    with pytest.raises(carom.PuzzleError, match=cause):
        carom.start(SLIDE).play(move)


def test_a_move_is_still_a_tuple_of_five():
    move = carom.start(SLIDE).moves[0]
    assert move == carom.Move("red", "down", ((0, 6),), ((1, 6),)) == (*move[:4], ())
    result = carom.solve(PIVOT)
    by_hand = dataclasses.replace(result, moves=[carom.Move(*each) for each in result.moves])
    assert carom.draw(by_hand) == carom.draw(result)
    assert pickle.loads(pickle.dumps(move)).motions == move.motions != ()


@pytest.mark.kernel
def test_a_search_from_the_middle_remembers_turns_and_headings():
    differs = 0
    for rng in seeds(500):
        switches = {"must_turn": rng.random() < 0.7, "no_rebounds": rng.random() < 0.3}
        features = {"robots": rng.randint(1, 3), "any_goal": 0.3, "walls": 0.15, **switches}
        puzzle = random_slide(rng, 4, 3, barriers=rng.choice([0, 0, 0.1]), **features)
        position = carom.start(puzzle)
        for _ in range(rng.randint(1, 4)):
            position = position.play(rng.choice(position.moves)) if position.moves else position
        result = carom.solve(position)
        assert result.cost == reference_length(position), carom.convert(puzzle)
        assert position.play(result.moves).won == (result.cost >= 0)
        assert pickle.loads(pickle.dumps(result)).moves == result.moves
        differs += result.cost != carom.min_moves(puzzle.replace(robots=position.robots))
    assert differs


def test_following_the_best_moves_takes_the_optimum():
    position, made = carom.start("679C+52+2E21860FBF+C6"), 0
    while moves := carom.best_moves(position):
        position, made = position.play(moves[-1]), made + 1
    assert (position.won, made) == (True, 3)
    assert [r.length for r in carom.solve_many([position, carom.start(SLIDE)])] == [0, 7]


def test_best_moves_keeps_to_its_limit():
    with pytest.raises(TimeoutError):
        carom.best_moves(carom.start(ENDLESS), time_limit=0.05)


def test_a_format_does_not_take_a_position_for_its_puzzle():
    with pytest.raises(carom.PuzzleError, match=r"its own is `\.puzzle`"):
        carom.convert(carom.start(RECORD).play("red:up"))
