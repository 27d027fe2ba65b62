"""Gems, keys, doors, cracked blocks, crates and plates, and marbles that must all fall."""

import json
from io import BytesIO

import pytest
from PIL import Image
from support import all_cells, check_against_reference, records, reference_length, seeds

import carom
from carom import Board, Change, Goal, Mark, Puzzle, Robot
from carom.games.slide.changing_search import kernel_input
from carom.games.walk.kernels import input_with_pickups
from carom.rules import rules_for
from carom.search.budget import Budget
from carom.search.explorer import Explorer, explorer_for
from carom.search.kernels import changing
from carom.search.shortest import kernel_for

LEGEND = "a=key:a,A=door:a,b=key:b,B=door:b,P=plate,1=helper"


def level(rows, rules="slide"):
    return carom.parse(rows.split("/"), rules=rules, legend=LEGEND if rules == "slide" else None)


def random_level(rng, rules):
    """Small, and crowded with every tile. Crates, gems and robots also lie on other tiles."""
    rows, cols = rng.randint(2, 5), rng.randint(3, 5)
    while True:
        cells = rng.sample(all_cells(rows, cols), rows * cols)

        def some(most, cells=cells):
            return [cells.pop() for _ in range(min(rng.randint(0, most), len(cells)))]

        def anywhere(most):
            return rng.sample(all_cells(rows, cols), rng.randint(0, most))

        tiles = {"blocks": some(2), "gems": some(3)}
        tiles |= {name: [(*c, rng.choice("ab")) for c in some(2)] for name in ("keys", "doors")}
        if rules == "walk":
            tiles["levers"] = some(1)
        else:
            tiles |= {"cracked": some(2), "holes": some(1), "plates": some(1)}
            tiles |= {"crates": anywhere(2), "floor": anywhere(1)}
            tiles["walls"] = [(*cell, rng.choice(["right", "down"])) for cell in anywhere(2)]
            tiles["one_way"] = [(*cell, rng.choice(["up", "left"])) for cell in some(1)]
            tiles["teleporters"] = [pair for pair in [some(2)] if len(pair) == 2]
        names = ["red", "blue"][: 1 if rules == "walk" else rng.randint(1, 2)]
        robots = [Robot(name, (rng.choice(all_cells(rows, cols)),)) for name in names]
        goals = [Goal(cell, rng.choice([*names, "any"])) for cell in anywhere(len(names))]
        try:
            puzzle = Puzzle(Board.of(rows, cols, **tiles), robots, goals, rules=rules)
            if rules_for(puzzle) and puzzle.board.tiles & {"gems", "keys", "crates"}:
                return puzzle
        except carom.PuzzleError:
            continue


@pytest.mark.kernel
@pytest.mark.parametrize("record", records("world.jsonl"), ids=lambda record: record["id"])
def test_known_optima(record):
    assert carom.min_moves(record) == record["optimal"]
    assert carom.parse(carom.convert(record)) == carom.parse(record)


@pytest.mark.kernel
@pytest.mark.parametrize("rules", ["slide", "walk"])
def test_the_kernel_agrees_with_the_reference_from_any_position(rules):
    costs = set()
    for rng in seeds(900):
        position = carom.start(random_level(rng, rules))
        assert "changing" in kernel_for(position._rules).search or rules == "walk"
        for _ in range(3):
            costs.add(check_against_reference(position))
            position = position.play(rng.choice(position.moves)) if position.moves else position
    assert len(costs) > 6


@pytest.mark.kernel
@pytest.mark.parametrize("rules", ["slide", "walk"])
def test_the_compiled_graph_is_the_plain_one(rules):
    for rng in seeds(200):
        played = rules_for(random_level(rng, rules))
        ours, plain = (
            each.reachability(Budget()) for each in (explorer_for(played), Explorer(played))
        )
        assert (ours.positions, ours.traps) == (plain.positions, plain.traps)
        assert ours.trap_positions() == plain.trap_positions()
        assert ours.trap_cells() == plain.trap_cells()
        assert ours.win_chance(3) == pytest.approx(plain.win_chance(3))


@pytest.mark.kernel
@pytest.mark.parametrize(
    ("rules", "given"), [("slide", kernel_input), ("walk", input_with_pickups)]
)
def test_the_bound_is_0_at_a_win_and_falls_by_1_at_most(rules, given):
    greatest = 0
    for rng in seeds(150):
        first = rules_for(random_level(rng, rules))
        bounds, queue = {}, [first.start]
        for state in queue:
            if state not in bounds and len(bounds) < 150:
                search = changing.Search(given(first.resume(state)), True, False, False, Budget())
                bounds[state] = search.bound_of(0)
                queue += [step.state for _, step in first.steps(state)]
        for state, bound in bounds.items():
            assert bound == 0 or not first.won(state)
            assert all(bounds.get(step.state, bound) >= bound - 1 for _, step in first.steps(state))
        greatest = max(greatest, *(bound for bound in bounds.values() if bound < 255), 0)
    assert greatest > 2


@pytest.mark.kernel
def test_more_flags_than_one_word_holds():
    puzzle = level("R" + ".%" * 70 + "&")
    assert carom.min_moves(puzzle) == 71


@pytest.mark.parametrize(
    ("rows", "optimum"),
    [
        ("R.&.", 1),  # A gem is taken in passing.
        ("RaA.G", 1),  # The door opens within the slide.
        ("RbA.G", -1),
        ("R%G", -1),  # A block breaks only for a robot that has slid.
        ("R.%G", 2),
        ("R_%G", -1),  # Floor has stopped the robot.
        ("R$..P", 1),
        ("R$.P.", -1),
        ("R$o.G", 2),  # The crate fills the hole.
        ("R$.%P", -1),  # A crate breaks nothing.
        ("R$&D", -1),  # And it takes nothing.
        ("R$T#/T.../...P", -1),
    ],
)
def test_the_rules(rows, optimum):
    assert carom.min_moves(level(rows)) == reference_length(level(rows)) == optimum


def test_a_position_says_what_its_tiles_are_and_a_move_what_it_changes():
    start = carom.start(level("R$.o&"))
    (push,) = start.moves
    crate, sunk = Mark("crates", ((0, 1),)), Mark("crates", ((0, 3),))
    assert push.changes == (
        Change(crate, sunk, leaves=True),
        Change(Mark("holes", ((0, 3),)), None),
    )
    assert ([motion.kind for motion in push.motions], push.after) == (["stay"], push.before)
    assert push.to_json()["changes"][1] == {"tile": "holes", "from": [0, 3], "to": None}
    assert start.play("right").board.tiles == {"gems"}
    assert start.play("right right").board.tiles == set()
    assert "Gems still to be taken: 1." in carom.verify(start, "right").message

    pulled = carom.start(level("RL.G", "walk")).play("right right")
    assert pulled.board.marks == (Mark("levers", ((0, 1),), ("pulled",)),)
    assert "✓" in carom.draw(pulled, format="txt")
    assert carom.next_round(start.play("right right"), "red@0,0").board.tiles == set()


def test_a_gif_shows_the_crate_on_its_way():
    gif = Image.open(BytesIO(carom.draw(level("R$.....P"), format="gif")))
    places = set()
    for frame in range(gif.n_frames):
        gif.seek(frame)
        row = [gif.convert("RGB").getpixel((x, gif.height * 2 // 5)) for x in range(gif.width)]
        places.add(
            next(
                x
                for x, (r, g, b) in enumerate(row)
                if abs(r - 138) + abs(g - 90) + abs(b - 34) < 25
            )
        )
    assert len(places) > 4


def test_grids_with_a_legend_line_read_back():
    for rng in seeds(300):
        puzzle = random_level(rng, rng.choice(["slide", "walk"]))
        try:
            text = carom.convert(puzzle, "grid")
        except carom.PuzzleError as refusal:
            assert "cannot hold" in refusal.cause
            continue
        read = carom.parse(text)
        assert (read.board, reference_length(read)) == (puzzle.board, reference_length(puzzle)), (
            text
        )
    assert carom.convert(level("RaA$P"), "grid").startswith("rules: slide\nlegend: ")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"gems": []}, "no goal"),
        ({"must_turn": True}, "cannot have must_turn"),
        ({"barriers": [{"cell": [5, 5], "slant": "/", "color": "red"}]}, "cannot have barriers"),
        ({"crates": [[0, 0]]}, "red starts on"),
        ({"keys": [[1, 1, "a"]]}, "is both"),
        ({"keys": [[2, 2, "z"]]}, "must be"),
        ({"crates": all_cells(9, 9)[20:37]}, "16 at most"),
        ({"gems": all_cells(9, 9)[1:66]}, "64 at most"),
    ],
)
def test_what_is_refused(changes, cause):
    record = {"rows": 9, "cols": 9, "robots": {"red": [0, 0]}, "goals": [], "gems": [[1, 1]]}
    with pytest.raises(carom.PuzzleError, match=cause):
        carom.parse(record | changes)


@pytest.mark.parametrize("format", ["dump", "asp", "pddl", "deal", "game-id"])
def test_other_formats_refuse_them(format):
    with pytest.raises(carom.PuzzleError, match="cannot hold gems"):
        carom.convert(level("R&G/.../..."), format)


def test_all_marbles_that_the_goal_accepts_must_fall():
    puzzle = carom.parse(["R.O", "..R", "B##"], rules="tilt")
    assert puzzle.alike == (("red", "blue"),)
    assert (carom.min_moves(puzzle), carom.min_moves(puzzle.replace(all_fall=True))) == (1, 2)
    assert json.loads(carom.convert(puzzle.replace(all_fall=True)))["version"] == 3
    assert carom.parse(carom.convert(puzzle, "grid")) == puzzle
    assert carom.min_moves(carom.parse(["RRO"], rules="tilt").replace(all_fall=True)) == 1


@pytest.mark.parametrize(
    ("kind", "tiles"),
    [
        ("slide", "crate=2,gem=3"),
        ("slide", "plate"),
        ("slide", "key,cracked"),
        ("walk", "door,gem=2"),
    ],
)
def test_levels_to_order(kind, tiles):
    (puzzle,) = carom.generate(kind, size=6, moves=9, tiles=tiles, seed=1)
    assert reference_length(puzzle) == 9
    for name, _, count in (item.partition("=") for item in tiles.split(",")):
        marks = puzzle.board.marks_of(name if name == "cracked" else name + "s")
        assert len(marks) == int(count) if count else marks
