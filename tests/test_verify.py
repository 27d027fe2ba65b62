import json

import pytest
from support import PIVOT, SLIDE

import carom

TWO = {
    "rows": 3, "cols": 3, "robots": {"red": [0, 0], "my bot": [2, 2]},
    "goals": [{"cell": [2, 1], "robot": "my bot"}],
}  # fmt: skip


@pytest.mark.parametrize(
    "moves",
    [
        "down left up left down right up",
        "Down, Left, Up, Left, Down, Right, Up.",
        "DLULDRU",
        "\x1b[1mDLULDRU\x1b[0m",
        "d l u l d r u",
        "↓←↑←↓→↑",
        "south west north west south east north",
        "SWNWSEN",
        "아래 왼쪽 위 왼쪽 아래 오른쪽 위",
        "하좌상좌하우상",
        "down → left → up → left → down → right → up",
        "down -> left -> up -> left -> down -> right -> up",
        "1. down\n2. left\n3. up\n4. left\n5. down\n6. right\n7. up # done",
        '["down", "left", "up", "left", "down", "right", "up"]',
        "red:down red:left up left down right up",
        ["down", "left", "up", "left", "down", "right", "up"],
    ],
)
def test_ways_to_write_moves(moves):
    verdict = carom.verify(SLIDE, moves)
    assert verdict
    assert (verdict.length, verdict.optimum) == (7, 7)


@pytest.mark.parametrize("board", [SLIDE, PIVOT, TWO])
def test_what_solve_gives_verify_takes(board):
    result = carom.solve(board)
    for moves in (result, result.moves, str(result.moves), json.dumps(result.to_json())):
        assert carom.verify(board, moves).message.endswith("that is optimal.")


def test_a_longer_route_is_measured_against_the_optimum():
    verdict = carom.verify(SLIDE, "left right down left up left down right up")
    assert "2 more than the optimum of 7" in verdict.message


@pytest.mark.parametrize(
    ("board", "moves", "step", "cause"),
    [
        (SLIDE, "down down", 2, "a block is in the way"),
        (SLIDE, "up", 1, "the edge is in the way"),
        (["R.o", "..G"], "right", 1, "hole at [0,2]"),
        (PIVOT, "right right", 2, "step onto the block at [0,3]"),
        (PIVOT, "cw@3,3", 1, "no such move"),
        ([[0, 0], [1, 0]], "ccw@0,1", 1, "sweep across the block at [1,0]"),
        (TWO, "red:down right right", 3, "my bot is in the way"),
        (SLIDE, "down", None, "is missed: after 1 move, red is on [1,6]"),
        (SLIDE, "DLULDRU R", None, "met after 7 moves"),
    ],
)
def test_faults(board, moves, step, cause):
    verdict = carom.verify(board, moves)
    assert not verdict
    assert verdict.step == step
    assert cause in verdict.message


@pytest.mark.parametrize(
    ("board", "moves", "message"),
    [
        (SLIDE, "down\nleft sideways", "line 2, column 6: 'sideways' is not a move"),
        (SLIDE, "red", "not a move"),
        (TWO, "down", "say which robot"),
        (TWO, "pink:down", "no robot named 'pink'"),
        (TWO, "red:", "no move follows"),
    ],
)
def test_unreadable_moves(board, moves, message):
    with pytest.raises(carom.PuzzleError, match=message):
        carom.verify(board, moves)


def test_a_json_answer_in_a_fence_with_a_comment_and_a_last_comma():
    text = '```json\n// mine\n{"moves": [{"robot": "red", "move": "right"},]}\n```'
    assert carom.verify("R.G", text).ok
    with pytest.raises(carom.PuzzleError, match=r"^move 1: 'rihgt' is not a move"):
        carom.verify("R.G", text.replace("right", "rihgt"))
