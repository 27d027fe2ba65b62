"""The searches by sets of bits, against the plain search."""

import json
import pickle
from collections import Counter, defaultdict
from itertools import permutations

import pytest
from support import SLIDE, all_cells, random_slide, seeds

import carom
from carom.games.slide.reachability import SetReachability, runner_distances
from carom.games.slide.rules import Slider
from carom.rules import rules_for
from carom.search import kernels
from carom.search.budget import Budget
from carom.search.census import placed
from carom.search.explorer import Explorer
from carom.search.plain import PlainGraph

pytestmark = pytest.mark.kernel
compiled_only = pytest.mark.skipif(not kernels.compiled(), reason="too slow uncompiled")
DEAL = "1A 2B 3C 4A red=0,0 green=3,4 blue=5,5 target=red-circle"


def small(rng, robots, any_goal=0.0, **features):
    rows, cols = rng.choice(
        {2: [(2, 16), (16, 1), (5, 6)], 3: [(3, 4), (5, 2)], 4: [(2, 4)]}[robots]
    )
    features |= {name: rng.choice([0, 0.12]) for name in ("blocks", "floor", "holes", "walls")}
    return random_slide(rng, rows, cols, robots=robots, any_goal=any_goal, **features)


def walkable(puzzle):
    board, cells = puzzle.board, [robot.cells[0] for robot in puzzle.robots]
    free = set(all_cells(board.rows, board.cols)) - {*board.blocks, *board.holes}
    for row, col in cells:
        steps = enumerate([(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)])
        cells += [
            c for way, c in steps if c in free - {*cells} and not board.walled((row, col), way)
        ]
    return cells


def plain_distances(puzzle):
    """Of every placement, by the rules' own steps."""
    rules, back = rules_for(puzzle), defaultdict(list)
    starts = [tuple(map(Slider, c)) for c in permutations(walkable(puzzle), len(puzzle.robots))]
    states, seen = list(starts), set(starts)
    for state in states:
        for _, step in rules.steps(state):
            back[step.state].append(state)
            if step.state not in seen:
                seen.add(step.state)
                states.append(step.state)
    distances = {state: 0 for state in states if rules.won(state)}
    for state in (queue := list(distances)):
        for before in back[state]:
            if before not in distances:
                distances[before] = distances[state] + 1
                queue.append(before)
    return {tuple(s.cell for s in state): distances.get(state, -1) for state in starts}


@pytest.mark.parametrize("option", ["", "must_turn", "no_reversals"])
@pytest.mark.parametrize("robots", [2, 3, 4])
def test_every_placement_has_its_true_distance(robots, option):
    deepest = 0
    for rng in seeds(30):
        puzzle = small(rng, robots, any_goal=0 if option else 0.3, **{option: True})
        census, plain = carom.census(puzzle), plain_distances(puzzle)
        runner = [i for i, name in enumerate(puzzle.names) if name == puzzle.goals[0].robot]
        alike = {(frozenset(p), *(p[i] for i in runner)): d for p, d in plain.items()}
        counts = Counter(alike.values())
        assert census.unsolvable == counts.pop(-1, 0), carom.convert(puzzle)
        assert +Counter(dict(enumerate(census.counts))) == counts, carom.convert(puzzle)
        for placement in rng.sample(list(plain), min(40, len(plain))):
            assert census.distance(placed(puzzle, placement)) == plain[placement]
        assert {carom.min_moves(p) for p in census.hardest} == set(sorted(counts)[-1:])
        deepest = max(deepest, len(census.counts))
    assert deepest > 3


@compiled_only
def test_distances_of_over_a_hundred_moves():
    floor = set(all_cells(16, 16))
    blocks = [(r, c) for r, c in floor if r % 2 and c != (15 if r % 4 == 1 else 0)]
    record = {"rows": 16, "cols": 16, "blocks": blocks, "floor": sorted(floor - set(blocks))}
    record |= {"robots": {"red": [0, 1], "blue": [0, 0]}}
    puzzle = carom.parse(record | {"goals": [{"cell": [14, 0], "robot": "red"}]})
    census = carom.census(puzzle)
    assert census.distance(puzzle) == carom.min_moves(puzzle) > 100
    assert carom.min_moves(census.hardest[0]) == len(census.counts) - 1


@compiled_only
def test_a_printed_board_agrees_with_the_search():
    puzzle = carom.parse(DEAL)
    census, rng = carom.census(DEAL), seeds(1)[0]
    assert (sum(census.counts), census.unsolvable) == (252 * 251 * 250 // 2, 0)
    for each in (*census.hardest, *(placed(puzzle, rng.sample(walkable(puzzle), 3)) for _ in "ab")):
        position = carom.start(each)
        for left, move in reversed(list(enumerate(reversed(carom.solve(each).moves), 1))):
            assert census.distance(position) == left
            position = position.play(move)


@pytest.mark.parametrize("must_turn", [False, True])
def test_reachability_by_sets_agrees_with_the_plain_search(must_turn):
    with_traps = carom.parse(".D.../1.2.D/....o/DoG.D", legend="1=robot,2=helper")
    puzzles = [small(rng, rng.randint(2, 3)) for rng in seeds(70)]
    traps = 0
    for puzzle in [with_traps, *puzzles]:
        rules = rules_for(puzzle.replace(must_turn=must_turn))
        if rules.won(rules.start):
            continue
        plain, sets = Explorer(rules).reachability(Budget()), SetReachability(rules, Budget())
        assert (sets.positions, sets.traps) == (plain.positions, plain.traps)
        assert sets.trap_positions() == plain.trap_positions()
        assert sets.trap_cells() == plain.trap_cells()
        assert sets.cells_covered(rules.names) == plain.cells_covered(rules.names)
        if route := sets.route_into_trap():
            assert len(route) == len(plain.route_into_trap())
            assert carom.solve(carom.start(rules.puzzle).play(str(route))).status == "unsolvable"
            traps += 1
    assert traps


def test_distances_by_sets_agree_with_the_plain_search():
    for rng in seeds(60):
        rules = rules_for(small(rng, rng.randint(2, 4)))
        graph = PlainGraph(rules, Budget(), keeps_edges=False, endless=True)
        graph.run()
        plain = {cell: graph.cost_to(n) for cell, n in graph.first_wins(rules.runners).items()}
        assert runner_distances(rules, Budget()) == plain


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["/".join(SLIDE)], "2 to 4 robots, not 1"),
        (["679C+52+2E21860FBF+C6", "--no-barriers"], "2 to 4 robots, not 5"),
        ([DEAL.replace("2B", "2D")], "but no barriers"),
        ([DEAL, "--no-rebounds"], "no-rebounds"),
        ([DEAL, "--no-reversals"], "pass --no-must-turn"),
        (["1A 2B 3C 4A red=0,0 green=3,4 target=vortex"], "pass --no-must-turn"),
        (["12" + "." * 14 + "G", "--legend", "1=robot,2=helper"], "up to 16×16, not 1×17"),
        (["000/000/000"], "only slide puzzles"),
    ],
)
def test_what_a_census_refuses(cli, words, cause):
    code, out, err = cli("census", *words)
    assert (code, out) == (2, "")
    assert cause in err


def test_the_command_prints_puzzles_that_can_be_solved(cli):
    words = "1.../..2./...G", "--legend", "1=robot,2=helper"
    record = json.loads(cli("census", "--json", *words).out)
    assert sum(record["counts"]) + record["unsolvable"] == 12 * 11
    assert {carom.min_moves(p) for p in record["hardest"]} == {len(record["counts"]) - 1}
    assert "132 placements" in cli("census", *words).out
    assert cli("census", DEAL, "--memory-limit", "0.1").code == 3


def test_a_lookup_is_only_for_the_puzzle_that_was_counted():
    puzzle = carom.parse("1.D./..D./2GD.", legend="1=robot,2=helper")
    census = carom.census(puzzle)
    with pytest.raises(carom.PuzzleError, match="its own board"):
        census.distance(puzzle.replace(goals=[carom.Goal((0, 1), "red")]))
    with pytest.raises(carom.PuzzleError, match=r"could get to \[0,3\]"):
        census.distance(placed(puzzle, [(0, 3), (0, 0)]))
    copy = pickle.loads(pickle.dumps(census))
    assert copy == census
    with pytest.raises(carom.PuzzleError, match="kept no distances"):
        copy.distance(puzzle)


def test_the_counts_and_the_hardest_keep_must_turn(cli):
    record = json.loads(
        cli("census", "--json", "R.G/.../..2", "--legend=2=helper", "--must-turn").out
    )
    assert record["counts"] == [0, 0, 28, 28, 16]
    assert {(p["must_turn"], carom.min_moves(p)) for p in record["hardest"]} == {(True, 4)}
