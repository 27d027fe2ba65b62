"""The one-robot kernels against the reference search."""

import os
import random

import pytest
from support import (
    NO_ROUTE,
    PIVOT,
    SLIDE,
    check_against_reference,
    check_route,
    goal_after_walk,
    random_matrix,
    random_pivot,
    random_slide,
    reflected,
    seeds,
)

import carom
from carom.search import kernels, mirroring

pytestmark = pytest.mark.kernel

SHAPES = [(1, 2), (2, 1), (1, 70), (70, 1), (2, 200), (200, 3), (15, 17), (16, 16), (17, 15)]
SHAPES += [(63, 65), (64, 64), (65, 63), (9, 127), (9, 128), (9, 129), (127, 9), (128, 9), (129, 9)]


def test_the_kernels_run_in_the_mode_asked_for():
    assert kernels.compiled() != bool(os.environ.get("CAROM_UNCOMPILED"))


@pytest.mark.parametrize(("board", "answer"), [(SLIDE, 7), (NO_ROUTE, -1), (PIVOT, 7)])
def test_official_examples(board, answer):
    assert carom.min_moves(board) == answer
    assert check_against_reference(carom.parse(board)) == answer


@pytest.mark.parametrize(
    "features", [{"blocks": 0.2}, {"blocks": 0.1, "walls": 0.12, "floor": 0.1, "holes": 0.06}]
)
def test_small_slide_boards(features):
    lengths = {
        check_against_reference(random_slide(rng, rng.randint(1, 9), rng.randint(1, 9), **features))
        for rng in seeds(1500)
    }
    assert {-1, 0, 1, 2, 3, 4} <= lengths


def test_small_pivot_boards():
    lengths = {
        check_against_reference(
            random_pivot(rng, rng.randint(1, 9), rng.randint(2, 9), rng.random() / 3)
        )
        for rng in seeds(1500)
    }
    assert {-1, 0, 1, 5, 8} <= lengths


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_sides_around_a_word(shape):
    for rng in seeds(6):
        for features in ({"blocks": rng.choice([0.01, 0.1, 0.3])}, {"walls": 0.1, "holes": 0.01}):
            puzzle = goal_after_walk(rng, random_slide(rng, *shape, **features), 200)
            assert check_against_reference(puzzle) >= 0
        check_against_reference(random_pivot(rng, *shape, rng.choice([0, 0.1, 0.2, 0.27])))


@pytest.mark.parametrize("shape", [*SHAPES, (128, 128), (130, 127)], ids=str)
def test_the_contest_lists_give_what_the_reader_gives(shape):
    for rng in seeds(4):
        puzzle = goal_after_walk(rng, random_slide(rng, *shape, blocks=0.15), 300)
        if puzzle.goals[0].cell not in puzzle.robots[0].cells:
            rows = carom.convert(puzzle, "grid").split()
            assert carom.min_moves(rows) == check_against_reference(puzzle)
        if shape[1] > 1:
            matrix = random_matrix(rng, *shape, 0.15)
            result = carom.solve(matrix)
            check_route(result)
            assert carom.min_moves(matrix) == result.length


def test_a_pivot_board_of_several_words_each_way():
    puzzle = carom.parse(random_matrix(random.Random(3), 130, 130, 0.24))
    mirrored = reflected(puzzle, False)  # so that nearly every move is a detour
    assert carom.solve(puzzle).length == check_against_reference(mirrored) >= 257


@pytest.mark.parametrize("transpose", [False, True])
def test_a_reflected_puzzle_has_the_same_optimum(transpose):
    for rng in seeds(300):
        rows, cols = rng.randint(2, 20), rng.randint(2, 70)
        for puzzle in (
            goal_after_walk(rng, random_slide(rng, rows, cols, blocks=0.2), 40),
            random_slide(rng, rows, cols, walls=0.2, floor=0.1, holes=0.02),
            random_pivot(rng, rows, cols, 0.2),
        ):
            assert carom.solve(reflected(puzzle, transpose)).length == carom.solve(puzzle).length


@pytest.mark.parametrize("goal", "GF")
def test_a_long_corridor_outgrows_the_first_queue(goal):
    teeth = 2500
    board = ["RD.." + ".D.." * teeth + "D", "...D" * teeth + f"..{goal}DD"]
    result = carom.solve(board)
    assert result.length == 4 * teeth + 2
    check_route(result)


def test_a_very_long_thin_board():
    if not kernels.compiled():
        pytest.skip("five million cells take too long uncompiled")
    assert carom.min_moves(["R" + "." * 5_000_000 + "G"]) == 1


@pytest.mark.parametrize("rules", ["pivot", "walk"])
def test_a_thin_board_is_searched_in_its_mirror_image(rules, monkeypatch):
    monkeypatch.setattr(mirroring, "MANY_ROWS", 0)
    for rng in seeds(200):
        puzzle = random_pivot(rng, rng.randint(2, 9), rng.randint(1, 6), 0.15)
        if rules == "walk":
            options = {"breaks": rng.randint(0, 1), "bend_price": rng.choice([0, 3])}
            robots = [("red", puzzle.robots[0].cells[:1])]
            puzzle = puzzle.replace(rules=rules, robots=robots, options=options)
        check_against_reference(puzzle)
        for move in (position := carom.start(puzzle)).moves[:1]:
            check_against_reference(position.play(move))


@pytest.mark.skipif(not kernels.compiled(), reason="too slow uncompiled")
@pytest.mark.parametrize("rules", ["slide", "pivot", "walk"])
@pytest.mark.parametrize(("rows", "cols"), [(10**6, 2), (2, 10**6), (10**5, 20)])
def test_a_thin_board_is_solved_within_a_few_bytes_a_cell(rules, rows, cols):
    robots = {"red": [[0, 0], [0, 1]][: 1 + (rules == "pivot")]}
    record = {"rules": rules, "rows": rows, "cols": cols, "robots": robots}
    puzzle = record | {"goals": [{"cell": [rows - 1, cols - 1]}]}
    assert carom.solve(puzzle, memory_limit=20).status == "solved"
