"""Teleporters and one-way cells: their rules, the kernels, and their letters."""

import json

import pytest
from support import check_against_reference, random_slide, seeds

import carom
from carom.games.slide.kernel_board import kernel_board
from carom.rules import rules_for
from carom.search.budget import Budget
from carom.search.distances import distances_for
from carom.search.explorer import explorer_for
from carom.search.kernels import slider


def ends(grid, moves, **reading):
    position = carom.start(carom.parse(grid, **reading))
    for move in moves.split():
        position = position.play(move)
    return position.robots[0].cells[0]


@pytest.mark.parametrize(
    ("grid", "moves", "cell"),
    [
        ("R.T./..../.T.G", "right", (2, 1)),
        ("R.T./..../.T.G", "right left", (2, 0)),
        ("R.T./..../.T.G", "right left right", (0, 2)),
        ("R.>./...G", "right", (0, 3)),
        ("R.>./...G", "right left", None),
        ("R..</G...", "right", (0, 2)),
        ("R.>D/G...", "right down", (1, 2)),
        ("R.>D/G...", "right left", (0, 0)),
        ("R.>D/G...", "right down up", None),
        ("RT.T/G...", "right left", None),  # it would come back to where it began
    ],
)
def test_the_rules(grid, moves, cell):
    if cell:
        assert ends(grid, moves) == cell
    else:
        with pytest.raises(carom.PuzzleError, match=r"one-way|where it began"):
            ends(grid, moves)


def test_a_robot_on_the_far_end_forbids_the_move_and_one_on_the_near_end_stops_it():
    record = {"rows": 2, "cols": 4, "teleporters": [[[0, 2], [1, 1]]]}
    record["goals"] = [{"cell": [1, 3], "robot": "red"}]
    assert ends(record | {"robots": {"red": [0, 0], "blue": [0, 2]}}, "red:right") == (0, 1)
    with pytest.raises(carom.PuzzleError, match="blue is there"):
        ends(record | {"robots": {"red": [0, 0], "blue": [1, 1]}}, "red:right")


def test_a_teleport_shows_in_the_route_and_replays(cli):
    out = cli("solve", "--json", grid := "R.TD/DDDD/.T.G").out
    assert [m["kind"] for m in json.loads(out)["moves"][0]["motions"]] == ["glide", "jump"]
    assert cli("verify", grid, "-", stdin=out).out == "Solved in 2 moves; that is optimal.\n"
    assert "walled off" not in cli("solve", "R.TD/DDDD/T.G.").out


def mix(rng, robots):
    shares = {name: rng.choice([0, 0.1]) for name in ("blocks", "walls", "floor", "holes")}
    shares |= {"teleporters": rng.choice([0, 0.2, 0.4]), "one_way": rng.choice([0.05, 0.3])}
    if robots > 1 or rng.random() < 0.5:
        shares |= {"barriers": rng.choice([0, 0.15]), "goals": rng.choice([1, 1, 2])}
        shares |= {r: rng.random() < 0.3 for r in ("must_turn", "no_rebounds", "no_reversals")}
    side = {1: 9, 2: 5, 3: 3}[robots]
    rows, cols = rng.randint(1, side), rng.randint(3, side)
    return random_slide(rng, rows, cols, robots=robots, any_goal=0.2, **shares)


@pytest.mark.kernel
@pytest.mark.parametrize("robots", [1, 2, 3])
def test_the_kernels_agree_with_the_reference_under_every_other_rule(robots):
    puzzles = [mix(rng, robots) for rng in seeds(600 // robots + 150)]
    assert all(explorer_for(rules_for(puzzle)).is_compiled for puzzle in puzzles)
    assert {-1, 1, 2} <= set(map(check_against_reference, puzzles))


@pytest.mark.kernel
def test_the_cells_for_a_goal_of_so_many_moves():
    for rng in seeds(100):
        puzzle = random_slide(rng, 6, 6, blocks=0.15, teleporters=0.06, one_way=0.06)
        ground, start = kernel_board(puzzle.board), puzzle.board.index(puzzle.robots[0].cells[0])
        distances = dict(distances_for(rules_for(puzzle)).find(Budget()))
        moves = min(3, max(distances.values()))
        found = [divmod(at, 6) for at in slider.goals(ground, start, 3, False, Budget())]
        assert found == sorted(cell for cell, n in distances.items() if n == moves > 0)


@pytest.mark.parametrize("to", ["json", "grid", "drawing", "python", "java"])
def test_they_read_back_as_they_were_written(to):
    written = 0
    for rng in seeds(400):
        tiles = {"blocks": 0.1, "floor": 0.2, "holes": 0.05, "teleporters": 0.1, "one_way": 0.25}
        puzzle = random_slide(rng, rng.randint(1, 5), rng.randint(2, 5), **tiles)
        try:
            text = carom.convert(puzzle, to)
        except carom.PuzzleError as error:
            assert "cannot hold" in str(error)
        else:
            read, written = carom.parse(text), written + 1
            assert (read, read.warnings) == (puzzle, ()), text
    assert written > len(seeds(400)) // 4


def test_only_what_is_new_raises_the_version():
    versions = [json.loads(carom.convert(grid))["version"] for grid in ("Q.F", "R>G", "RTGT")]
    assert versions == [1, 2, 2]
    assert carom.parse("Q.G").board.floor == ((0, 0),)


@pytest.mark.parametrize("quote", ["", ">", "> ", ">> "])
def test_an_arrow_that_begins_a_row_is_told_from_a_quotation_mark(quote):
    rows = [">.R.", "..v.", ">>.G"]
    assert carom.parse("\n".join(quote + row for row in rows)) == carom.parse(rows)
    assert len(carom.parse(rows).board.marks) == 4


def test_a_letter_that_marks_no_pair_is_refused_with_the_way_out():
    with pytest.raises(carom.PuzzleError, match=r"line 2, column 1.*--legend"):
        carom.parse("R.G\nT..")


def test_a_slip_in_a_quotation_is_refused():
    with pytest.raises(carom.PuzzleError, match="line 2"):
        carom.parse("> R..D\n> ...\n> G...")
    with pytest.raises(carom.PuzzleError, match="cells or separators"):
        carom.parse("> R..D\n]> ....\n> G...")
