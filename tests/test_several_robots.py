"""The game kernel and the general kernel against the reference search."""

from itertools import pairwise
from random import Random

import pytest
from support import (
    check_against_reference,
    check_route,
    goal_after_walk,
    random_slide,
    records,
    reference_length,
    reflected,
    seeds,
)

import carom
from carom.games.slide.bounds import free_stops
from carom.games.slide.graph import guided_graph
from carom.games.slide.kernel_input import input_for_routes
from carom.rules import rules_for
from carom.search import kernels
from carom.search.budget import Budget
from carom.search.shortest import Found
from carom.search.solver import answered

pytestmark = pytest.mark.kernel
compiled_only = pytest.mark.skipif(not kernels.compiled(), reason="too slow uncompiled")


def game(rng):
    robots = rng.randint(2, 7)
    side = {2: 8, 3: 5, 4: 4}.get(robots, 3)
    rows, cols = rng.randint(2 + (robots > 5), side), rng.randint(3, side + (robots == 5))
    features = {"walls": 0.15, "blocks": 0.05, "barriers": rng.choice([0, 0.12])}
    features |= {"must_turn": rng.random() < 0.5, "no_rebounds": robots < 4 and rng.random() < 0.3}
    return random_slide(rng, rows, cols, robots=robots, any_goal=0.3, **features)


def by_general_kernel(puzzle):
    rules, budget = rules_for(puzzle), Budget()
    setting = input_for_routes(rules, rules.names, budget)
    graph = guided_graph(rules, setting, free_stops(rules, setting, budget), False, budget)
    graph.run(-1)
    actions = graph.one_route() if graph.winner >= 0 else None
    return answered(rules, budget, actions and Found(actions, len(actions)))


def mix(rng):
    robots = rng.randint(1, 3)
    rows, cols = rng.randint(1, 7 - robots), rng.randint(2, 7 - robots)
    features = {
        name: rng.choice([0, 0.12]) for name in ("blocks", "walls", "floor", "holes", "barriers")
    }
    features |= {rule: rng.random() < 0.4 for rule in ("must_turn", "no_rebounds", "no_reversals")}
    return random_slide(
        rng, rows, cols, robots=robots, goals=rng.choice([1, 1, 2, 3]), any_goal=0.3, **features
    )


def test_both_kernels_agree_with_the_reference_on_games(tables):
    lengths = set()
    for rng in seeds(140 if kernels.compiled() else 120):
        puzzle = game(rng)
        length = check_against_reference(puzzle)
        lengths.add(length)
        if length:
            general = by_general_kernel(puzzle)
            assert general.length == length, carom.convert(puzzle)
            check_route(general)
    assert len(lengths) > 4


def test_every_mix_of_rules(tables):
    lengths = {check_against_reference(mix(rng)) for rng in seeds(500)}
    assert {-1, 0, 1, 2, 3, 4} <= lengths


def test_mazes_of_barriers():
    for rng in seeds(600):
        features = {"barriers": 0.45, "floor": 0.1, "no_rebounds": rng.random() < 0.3}
        check_against_reference(random_slide(rng, 5, 5, robots=rng.randint(1, 2), **features))


def test_eight_robots_take_several_words():
    for rng in seeds(20):
        puzzle = random_slide(rng, 3, 3, robots=8, must_turn=True, no_rebounds=True)
        wide = carom.Board.of(
            128, 128, walls=[(i, 2, "right") for i in range(3)] + [(2, i, "down") for i in range(3)]
        )
        result = carom.solve(puzzle.replace(board=wide))
        assert result.length == reference_length(puzzle)
        check_route(result)


@compiled_only
def test_both_kernels_agree_on_boards_too_large_for_the_reference(tables):
    compared = 0
    for rng in seeds(40):
        rows, cols = rng.choice([(16, 16), (15, 16), (16, 9), (11, 13), (18, 20), (3, 127)])
        features = {"walls": 0.1, "barriers": rng.choice([0, 0.03])}
        features |= {"must_turn": rng.random() < 0.5, "no_rebounds": rng.random() < 0.2}
        puzzle = random_slide(rng, rows, cols, robots=rng.randint(3, 6), any_goal=0.2, **features)
        puzzle = goal_after_walk(rng, puzzle, 40)
        result = carom.solve(puzzle, memory_limit=60)
        if result.status == "solved" and 0 < result.length < 10:
            check_route(result)
            assert by_general_kernel(puzzle).length == result.length
            compared += 1
    assert compared > len(seeds(40)) // 3


@pytest.mark.parametrize("side", [23, 33, 127, 128])
def test_a_small_game_in_the_far_corner_of_a_large_board(side, tables):
    """The sizes at which a table, the notes or the game kernel itself no longer fit."""
    for rng in seeds(12):
        small = game(rng)
        rows, cols = small.board.rows, small.board.cols

        def shift(cell, down=side - rows, right=side - cols):
            return cell[0] + down, cell[1] + right

        fence = [(0, col, "up") for col in range(cols)] + [(row, 0, "left") for row in range(rows)]
        board = carom.Board.of(
            side,
            side,
            blocks=map(shift, small.board.blocks),
            walls=[(*shift(wall), wall[2]) for wall in (*small.board.walls, *fence)],
            barriers=[b._replace(cell=shift(b.cell)) for b in small.board.barriers],
        )
        robots = [carom.Robot(name, (shift(cell),)) for name, (cell,) in small.robots]
        goals = [goal._replace(cell=shift(goal.cell)) for goal in small.goals]
        result = carom.solve(small.replace(board=board, robots=robots, goals=goals))
        assert result.length == reference_length(small)
        check_route(result)


@compiled_only
def test_a_runner_that_is_shut_in_needs_no_search():
    cell = {"cell": [8, 8], "robot": "red"}
    robots = {name: [i, 3 * i] for i, name in enumerate(["red", "green", "blue", "yellow"])}
    record = {"rows": 16, "cols": 16, "robots": robots, "goals": [cell]}
    for walls in (
        [[0, 0, "right"], [0, 0, "down"]],
        [[8, 8, side] for side in ("up", "down", "left", "right")],
    ):
        result = carom.solve(record | {"walls": walls})
        assert (result.status, result.positions) == ("unsolvable", 0)


@pytest.mark.parametrize("transpose", [False, True])
def test_a_reflected_puzzle_has_the_same_optimum(transpose):
    for rng in seeds(200):
        for puzzle in (mix(rng), game(rng)):
            assert carom.solve(reflected(puzzle, transpose)).length == carom.solve(puzzle).length


@pytest.mark.parametrize("no_rebounds", [False, True])
def test_a_route_of_over_127_moves(no_rebounds, tables):
    """One corridor that turns at every cell, and two robots shut in below it."""
    path = []
    for band in range(7):
        cols = range(16) if band % 2 == 0 else range(15, -1, -1)
        for i, col in enumerate(cols):
            rows = (2 * band, 2 * band + 1) if i % 2 == 0 or i == 15 else (2 * band + 1, 2 * band)
            path += [(row, col) for row in (rows[1:] if i == 15 else rows)]
    joined = {frozenset(pair) for pair in pairwise(path)}
    walls = [
        (row, col, side)
        for row in range(16)
        for col in range(16)
        for side, there in (("right", (row, col + 1)), ("down", (row + 1, col)))
        if frozenset([(row, col), there]) not in joined
    ]
    robots = {"red": path[0], "green": (15, 0), "blue": (15, 1)}
    goals = [{"cell": path[-1], "robot": "red"}]
    record = {"rows": 16, "cols": 16, "walls": walls, "robots": robots, "goals": goals}
    if not kernels.compiled():
        del robots["blue"]  # the two-helper table of a whole board takes minutes uncompiled
    assert check_against_reference(carom.parse(record | {"no_rebounds": no_rebounds})) > 127


@pytest.mark.parametrize("record", records("rule_mix.jsonl"), ids=lambda record: record["id"])
def test_known_rule_mixes(record):
    assert check_against_reference(carom.parse(record)) == record["optimal"]


@compiled_only
@pytest.mark.parametrize("record", records("games.jsonl"), ids=lambda record: record["id"])
def test_known_games(record):
    result = carom.solve(record)
    assert result.length == record["optimal"]
    check_route(result)


@compiled_only
@pytest.mark.parametrize(
    ("game_id", "flags", "length"),
    [
        ("0765+42+2E21BD0F+93", [], 24),
        ("0765+42+2E21BD0F+93", ["--no-rebounds"], 26),
        ("679C+52+2E21860FBF+C6", [], 3),
        ("679C+52+2E21860FBF+C6", ["--no-must-turn"], 1),
        ("679C+52+2E21860FBF+C6", ["--no-reversals"], 4),
    ],
)
def test_rule_flags(cli, game_id, flags, length):
    assert cli("solve", "-q", game_id, "--no-barriers", *flags) == (0, f"{length}\n", "")


@compiled_only
def test_the_work_for_a_record_is_pinned():
    """A change to a bound, a pruning rule or the order of search moves this. Say why it does."""
    assert carom.solve("7650+42+E2302B12+C9", threads=1).positions == 1_487_324


def test_goals_that_no_robots_could_meet_at_once():
    goals = [{"cell": [0, 2], "robot": "red"}, {"cell": [2, 0], "robot": "red"}]
    record = {"rows": 3, "cols": 3, "robots": {"red": [0, 0], "blue": [1, 1]}, "goals": goals}
    assert check_against_reference(carom.parse(record)) == -1


@pytest.mark.parametrize("count", [9, 17, 31, 32])
@pytest.mark.parametrize("no_rebounds", [False, True])
def test_crowds(count, no_rebounds):
    """The goal is a few moves away, so that the reference search can reach it."""
    rng, cols = Random(count), count // 4 + 1
    for _ in range(4):
        cells = rng.sample([[row, col] for row in range(4) for col in range(cols)], count)
        record = {"rows": 4, "cols": cols, "no_rebounds": no_rebounds}
        record["robots"] = {f"r{i}": cell for i, cell in enumerate(cells)}
        position = carom.start(record | {"goals": [{"cell": [0, 0], "robot": "any"}]})
        moves = []
        while len(moves) < 3 and position.moves:
            moves.append(rng.choice(position.moves))
            position = position.play(moves[-1])
        cell = dict(position.robots)[moves[-1].robot][0]
        for goal in ({"cell": cell, "robot": moves[-1].robot}, {"cell": cell, "robot": "any"}):
            check_against_reference(carom.parse(record | {"goals": [goal]}))
