"""Goals for every robot, alike robots, shapes that may be anywhere, and KAtomic's files."""

from itertools import permutations
from random import Random

import pytest
from support import EXAMPLES, all_cells, check_route, reference_length, seeds
from test_bounds import true_distances

import carom
from carom import Board, Goal, Puzzle, Robot
from carom.games.slide.shapes import meeting, search
from carom.games.slide.shapes.arena import Arena
from carom.games.slide.shapes.bounds import Bounds, Tables
from carom.model.puzzle import ROBOT_NAMES
from carom.rules import rules_for
from carom.search import kernels
from carom.search.budget import Budget
from carom.search.shortest import kernel_for

SHAPE = carom.load(EXAMPLES / "shape.json")
LEVELS = """[LevelSet]
Name=Two levels
LevelCount=2

[Level1]
Name=Bent
Name[ko]=굽은 것
atom_1=1-c
atom_2=3-eg
feld_00=#####
feld_01=#1.1#
feld_02=#...#
feld_03=#.#2#
feld_04=#####
mole_0=12
mole_1=.1

[Level2]
atom_a=1-c
atom_b=1-g
feld_00=a..b
mole_0=ab
"""


def random_shape(rng, rows, cols, robots, walk=12, **tiles):
    """Its goals are where some random moves lead, or else anywhere."""
    cells = rng.sample(all_cells(rows, cols), rows * cols)
    blocks = cells[robots : robots + rng.randint(0, (len(cells) - robots) // 4)]
    walls = [(*cell, rng.choice(["down", "right"])) for cell in cells if rng.random() < 0.08]
    names = rng.sample(ROBOT_NAMES[:robots], robots)
    cuts = sorted(rng.choices(range(robots + 1), k=robots - 1))
    puzzle = Puzzle(
        Board.of(rows, cols, blocks=blocks, walls=walls, **tiles),
        [Robot(name, (cell,)) for name, cell in zip(names, cells, strict=False)],
        [Goal(cells[0], names[0])],
        alike=[sorted(names)[a:b] for a, b in zip([0, *cuts], [*cuts, robots], strict=True)],
        options={"anywhere": rng.random() < 0.5},
    )
    position = carom.start(puzzle)
    for _ in range(walk):
        position = position.play(rng.choice(position.moves)) if position.moves else position
    ends = [robot.cells[0] for robot in position.robots]
    if robots < 5 and rng.random() < 0.3:
        ends = rng.sample([cell for cell in cells if cell not in blocks], robots)
    return puzzle.replace(goals=list(map(Goal, ends, names)))


def grow_groups_at_once(monkeypatch):
    monkeypatch.setattr(search, "POSITIONS_PER_PAIR", 0)
    monkeypatch.setattr(search, "ENTRIES_PER_POSITION", dict.fromkeys((2, 3, 4), 1e9))
    monkeypatch.setattr(search, "LARGEST_TABLE", 10**6 if kernels.compiled() else 300)


@pytest.mark.kernel
@pytest.mark.threads
@pytest.mark.parametrize("threads", [1, 3])
def test_it_agrees_with_the_plain_search(monkeypatch, threads):
    if threads > 1:
        grow_groups_at_once(monkeypatch)
        monkeypatch.setattr(meeting, "LONG_BATCH", 50)
    costs = []
    for rng in [*seeds(120), *map(Random, range(1000, 1030))]:
        puzzle = random_shape(rng, *rng.choice([(4, 5, 2), (4, 4, 3), (3, 3, 4), (1, 7, 3)]))
        assert "shapes" in kernel_for(rules_for(puzzle)).search
        result = carom.solve(puzzle, threads=threads)
        assert result.cost == reference_length(puzzle), carom.convert(puzzle)
        check_route(result)
        costs.append(result.cost)
    assert min(costs) == -1 and max(costs) > 3


@pytest.mark.kernel
@pytest.mark.parametrize(("side", "robots", "words"), [(4, 13, 2), (5, 24, 2), (6, 32, 4)])
def test_keys_of_several_words(side, robots, words):
    for rng in seeds(6):
        puzzle = random_shape(rng, side, side, robots, walk=3)
        assert Arena(rules_for(puzzle)).words in (words - 1, words)
        result = carom.solve(puzzle)
        assert result.cost == reference_length(puzzle)
        check_route(result)


@pytest.mark.parametrize("group_size", [1, 2, 3, 4])
def test_no_move_changes_a_bound_by_more_than_one(group_size):
    tight = 0
    for rng in seeds(25):
        rules = rules_for(random_shape(rng, 3, 3, 4).replace(anywhere=False))
        arena = Arena(rules)
        start = Tables(arena, arena.start, Budget())
        for goal in arena.placements():
            bounds = Bounds(start, goal, group_size)
            onward, distances = true_distances(rules)
            pairs = {}
            for state in onward:
                position = Arena(rules.resume(state)).start
                pairs[state] = [
                    sum(end.distance(group, position) for group in bounds.groups)
                    for end in (bounds.goal, start)
                ]
            assert pairs[rules.start][1] == 0
            for state, distance in distances.items():
                assert pairs[state][0] <= distance
                tight += pairs[state][0] == distance > 2
                for after in onward[state]:
                    assert all(
                        abs(a - b) <= 1 for a, b in zip(pairs[state], pairs[after], strict=True)
                    )
    assert tight > 20


@pytest.mark.threads
def test_the_route_does_not_depend_on_the_threads(monkeypatch):
    monkeypatch.setattr(meeting, "LONG_BATCH", 500)
    puzzle = random_shape(Random(5), 8, 8, 6, walk=40)
    routes = {str(carom.solve(puzzle, threads=threads).moves) for threads in (1, 2, 5)}
    assert len(routes) == 1 and routes.pop().count(":") > 8


@pytest.mark.threads
@pytest.mark.parametrize(
    ("reason", "limit"), [("time", {"time_limit": 0.3}), ("memory", {"memory_limit": 30})]
)
def test_a_limit_leaves_a_true_bound(reason, limit):
    puzzle = random_shape(Random(2), 12, 12, 20, walk=300)
    result = carom.solve(puzzle, threads=2, **limit)
    assert (result.status, result.reason) == ("stopped", reason)
    assert 1 <= result.lower_bound <= 300


def test_a_shape_is_shifted_but_not_turned():
    def is_won(h1, red, h2):
        robots = [Robot("h1", (h1,)), Robot("red", (red,)), Robot("h2", (h2,))]
        return carom.start(SHAPE.replace(robots=robots)).won

    wins = [cells for cells in permutations([(1, 2), (1, 3), (1, 4)]) if is_won(*cells)]
    assert wins == [((1, 2), (1, 3), (1, 4)), ((1, 4), (1, 3), (1, 2))]
    assert not is_won((0, 0), (1, 0), (2, 0))


@pytest.mark.parametrize("tiles", [{"floor": [(1, 1)]}, {"gems": [(1, 1)]}, {"crates": [(1, 1)]}])
def test_other_boards_and_idle_helpers_keep_the_shape(tiles):
    board = Board.of(3, 4, **tiles)
    robots = [Robot("a", ((0, 0),)), Robot("b", ((2, 3),)), Robot("idle", ((2, 0),))]
    puzzle = Puzzle(
        board, robots, [Goal((0, 0), "b"), Goal((0, 1), "a")], options={"anywhere": True}
    )
    result = carom.solve(puzzle, all_routes=5)
    assert 0 < result.cost == reference_length(puzzle) == carom.analyze(puzzle).length
    assert result.cost < carom.min_moves(puzzle.replace(anywhere=False))


def test_it_is_saved_drawn_and_refused_where_it_must_be():
    assert carom.parse(carom.convert(SHAPE)) == SHAPE
    assert "┃  H R A\n" in carom.draw(SHAPE, format="txt")
    for format in ("grid", "drawing", "asp", "pddl", "dump"):
        with pytest.raises(carom.PuzzleError, match="cannot hold"):
            carom.convert(SHAPE, format)
    with pytest.raises(carom.PuzzleError, match="anywhere cannot have must_turn"):
        carom.solve(SHAPE.replace(must_turn=True))
    on_a_block = SHAPE.replace(
        goals=[Goal((row, col + 2), name) for (row, col), name in SHAPE.goals]
    )
    assert carom.min_moves(on_a_block) == carom.min_moves(SHAPE)
    with pytest.raises(carom.PuzzleError, match="on a block"):
        on_a_block.replace(anywhere=False)


def test_shapes_are_made_to_order():
    for level in carom.generate("slide", size=5, moves=6, robots=3, anywhere=True, count=2, seed=1):
        assert (len(level.goals), level.settings, reference_length(level)) == (
            3,
            {"anywhere": True},
            6,
        )
    with pytest.raises(carom.PuzzleError, match="two robots or more"):
        next(carom.generate("slide", size=5, anywhere=True))


def test_katomic_levels(tmp_path):
    (tmp_path / "levels.dat").write_text(LEVELS + "le_0=ab\n", "utf-8")
    bent, pair = carom.load_all(tmp_path / "levels.dat")
    assert (bent.id, bent.alike, dict(bent.extra)) == (
        "Level1",
        (("a1", "a2"),),
        {"title": '"Bent"'},
    )
    assert bent.goals == (((0, 0), "a1"), ((1, 1), "a2"), ((0, 1), "b1"))
    assert (carom.min_moves(bent), carom.min_moves(pair)) == (reference_length(bent), 1)
    assert "line 23, column 1: the key 'le_0' is ignored" in pair.warnings[0]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("feld_02=#...#\n", "", "line 12, column 1: expected feld_2"),
        ("#...#", "#..#", "line 12, column 9: this row is not as long"),
        ("#...#", "#.7.#", "line 12, column 11: this level has no line 'atom_7'"),
        ("mole_1=.1", "mole_1=21", "line 16, column 8: the molecule has more"),
        ("mole_1=.1", "mole_1 .1", "line 16"),
    ],
)
def test_a_faulty_katomic_level_is_refused(old, new, cause):
    with pytest.raises(carom.PuzzleError, match=cause):
        carom.parse(LEVELS.partition("[Level2]")[0].replace(old, new))
