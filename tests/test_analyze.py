"""Every figure of an analysis, held to a plain search over the rules."""

import json
import pickle
import threading
from collections import Counter
from functools import cache
from math import comb

import pytest
from support import (
    ENDLESS,
    NO_ROUTE,
    RECORD,
    all_cells,
    random_pivot,
    random_slide,
    reference_length,
    seeds,
)

import carom
from carom import Goal
from carom.design import analysis
from carom.games.slide import explorer
from carom.model.board import BLOCK
from carom.rules import rules_for
from carom.rules.replay import attempt_named
from carom.search.budget import Budget
from carom.search.distances import distances_for


def explore(puzzle):
    """Each position's depth, the number of optimal sequences, and the traps."""
    rules = rules_for(puzzle)
    depths, onward, layer, solutions = {}, {}, Counter([rules.start]), 0
    while layer:
        depths |= dict.fromkeys(layer, max(depths.values(), default=-1) + 1)
        solutions = solutions or sum(ways for at, ways in layer.items() if rules.won(at))
        following = Counter()
        for at, ways in layer.items():
            onward[at] = [] if rules.won(at) else [after for *_, after in rules.legal(at)]
            for after in onward[at]:
                if after not in depths:
                    following[after] += ways
        layer = following
    traps = {at for at in depths if not rules.won(at)}
    while escaping := {at for at in traps if not traps.issuperset(onward[at])}:
        traps -= escaping
    return depths, solutions, traps


def random_puzzle(rng, most=6):
    if rng.random() < 0.2:
        return random_pivot(rng, rng.randint(2, most), rng.randint(2, most), 0.15)
    robots = rng.choice([1, 1, 1, 2, 2, 3])
    sides = [rng.randint(2, (most, 4, 3)[robots - 1]) for _ in range(2)]
    elements = ("walls", "floor", "holes", "barriers", "teleporters", "one_way")
    return random_slide(
        rng,
        *sides,
        robots=robots,
        goals=rng.choice([1, 1, 2]),
        any_goal=0.2,
        blocks=0.15,
        must_turn=rng.random() < 0.25,
        no_rebounds=robots < 3 and rng.random() < 0.2,
        **{element: 0.1 * (rng.random() < 0.3) for element in elements},
    )


@pytest.mark.kernel
def test_the_counts_agree_with_the_rules():
    trapped = 0
    for rng in seeds(400):
        puzzle = random_puzzle(rng)
        depths, solutions, traps = explore(puzzle)
        report = carom.analyze(puzzle)
        assert (report.length, report.solutions, report.reachable, report.traps) == (
            reference_length(puzzle),
            solutions,
            len(depths),
            len(traps),
        ), carom.convert(puzzle)
        trapped += 0 < len(traps) < len(depths)
    assert trapped


def chance_by_the_rules(rules, optimum):
    @cache
    def chance(state, left):
        if left < 0 or rules.won(state):
            return float(left >= 0)
        steps = [step for _, step in rules.steps(state)]
        return sum(chance(step.state, left - step.cost) / len(steps) for step in steps)

    return chance(rules.start, 3 * optimum)


@pytest.mark.kernel
def test_the_chance_of_a_win_agrees_with_the_rules(monkeypatch):
    priced = carom.parse("rules: walk\nS..\n.X.\n..E").replace(bend_price=2)
    chances = set()
    for number, puzzle in enumerate([priced, *map(random_puzzle, seeds(150))]):
        monkeypatch.setattr(explorer, "GRAPH_BEFORE_SETS", 3000 if number % 2 else 0)
        report = carom.analyze(puzzle)
        assert report.win_chance == pytest.approx(
            chance_by_the_rules(rules_for(puzzle), report.cost)
        )
        chances.add(report.win_chance)
    assert len(chances) > 5


def test_the_chance_of_a_win_by_hand(cli):
    """Right wins at once. Down, up, right and down, right, up are the ways of three moves."""
    assert json.loads(cli("analyze", "--json", "RG/..").out)["win_chance"] == 1 / 2 + 2 / 8
    assert "Win chance:   75%" in cli("analyze", "RG/..").out


def test_a_chance_that_would_take_long_needs_a_time_limit(monkeypatch):
    monkeypatch.setattr(analysis, "CHANCE_SECONDS", 0)
    report = carom.analyze("RG/..", time_limit=99)
    assert (report.win_chance, report.traps, "chance" in report.message) == (None, 0, True)
    assert carom.analyze("RG/..", details=True, time_limit=99).win_chance == 0.75


@pytest.mark.kernel
def test_the_details_agree_with_the_rules():
    for rng in seeds(120):
        puzzle = random_puzzle(rng, 5)
        board, rules = puzzle.board, rules_for(puzzle)
        (depths, _, traps), report = explore(puzzle), carom.analyze(puzzle, details=True)
        assert (report.trap_route is None) == (not traps)
        position = rules.start
        for move in report.trap_route or ():
            position = attempt_named(rules, position, move[:2])[1]
        if traps:
            assert position in traps
            assert len(report.trap_route) == min(map(depths.get, traps))

        without = {cell: puzzle.replace(board=board.flipped(cell, BLOCK)) for cell in board.blocks}
        assert report.idle_blocks == tuple(
            cell
            for cell, other in without.items()
            if reference_length(other) == report.length and explore(other)[2] == traps
        ), carom.convert(puzzle)

        first, *rest = puzzle.goals
        lengths = {
            cell: reference_length(puzzle.replace(goals=(Goal(cell, first.robot), *rest)))
            for cell in all_cells(board.rows, board.cols)
            if cell not in (*board.blocks, *(goal.cell for goal in rest))
        }
        lengths = {cell: length for cell, length in lengths.items() if length >= 0}
        assert dict(distances_for(rules).find(Budget())) == lengths, carom.convert(puzzle)
        hardest = max(lengths.items(), key=lambda item: item[1], default=None)
        assert report.hardest_goal == hardest


def test_the_number_of_solutions_can_pass_64_bits(cli):
    """On floor a robot walks, so the routes across a square are a binomial coefficient."""
    floor = {"rows": 40, "cols": 40, "floor": all_cells(40, 40), "robots": {"red": [0, 0]}}
    text = json.dumps(floor | {"goals": [{"cell": [39, 39]}]})
    assert json.loads(cli("analyze", "--json", text).out)["solutions"] == comb(78, 39) > 2**64


def test_no_route_means_that_every_position_is_a_trap():
    report = carom.analyze(NO_ROUTE)
    assert (report.status, report.solutions, report.reachable, report.traps) == (
        "unsolvable",
        0,
        7,
        7,
    )
    assert pickle.loads(pickle.dumps(report)) == report


@pytest.mark.parametrize(("flag", "amount"), [("time", "1"), ("memory", "60")])
def test_an_unfinished_count_is_null_and_the_optimum_stays(cli, flag, amount):
    code, out, _ = cli("analyze", "--json", "679C+52+2E21860FBF+C6", f"--{flag}-limit", amount)
    report = json.loads(out)
    assert (code, report["reason"], report["status"], report["length"]) == (3, flag, "solved", 3)
    assert report["reachable"] is report["traps"] is None


def test_a_stopped_search_gives_a_bound_and_no_counts():
    (cancel := threading.Event()).set()
    report = carom.analyze(ENDLESS, cancel=cancel)
    assert (report.status, report.reason, report.solutions) == ("stopped", "interrupt", None)


def test_each_target_of_a_printed_board(cli):
    puzzle = carom.parse("A439+40+C7079289+39")
    code, out, _ = cli("analyze", "--json", "--targets", carom.convert(puzzle))
    report = json.loads(out)
    assert (code, len(report["targets"]), report["reachable"]) == (0, 17, None)
    assert "positions" in report["message"]
    for target in report["targets"]:
        goal = Goal(tuple(target["cell"]), target["color"])
        assert target["length"] == carom.solve(puzzle.replace(goals=[goal])).length
    assert "printed" in cli("analyze", "--targets", "R.G").err


def test_a_bad_puzzle_in_a_batch_costs_no_other(cli):
    code, out, _ = cli("analyze", "--json", "R.G", "R?G", RECORD, "--time-limit", "0")
    assert code == 2
    assert [json.loads(line)["status"] for line in out.splitlines()] == [
        "solved",
        "error",
        "stopped",
    ]
