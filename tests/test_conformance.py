"""Every rule set works with every part of Carom: the built-in, the installed and some odd ones."""

import json
import pickle
from collections import Counter
from io import BytesIO
from itertools import islice
from math import inf
from random import Random
from xml.etree import ElementTree

import pytest
from odd_rules import ODD_RULES
from pages import in_address, point, settled, tab
from PIL import Image
from playwright.sync_api import expect
from support import SWEEP, check_route, reference_length, seeds

import carom
from carom import Board, Mark
from carom.formats.table import WRITE_FORMATS
from carom.rules import BUILT_IN, names, rule_set, rules_for
from carom.search.budget import Budget
from carom.search.distances import distances_for

NAMES = [*names(), *(rules.name for rules in ODD_RULES)]
pytestmark = pytest.mark.usefixtures("odd_rules")


@pytest.fixture(params=NAMES)
def name(request):
    return request.param


def random_puzzle(name, rng):
    """Small, with any of the options on, and any of the tiles."""
    rules = rule_set(name)
    settings = {o.name: rng.choice(o.values[:4] or [False, True]) for o in rules.options}
    robots = rng.choice(rules.robot_counts[:2])
    if robots == 1 or settings.get("must_turn"):  # A shape is refused then.
        settings.pop("anywhere", None)
    sides = [rng.randint(3, 5 if robots == 1 else 4) for _ in range(2)]
    drafts = rules.kinds()[name](rules, *sides, robots, settings if rng.random() < 0.6 else {})
    puzzle = drafts.first(rng, rng.choice([0.05, 0.2]))
    for _ in range(rng.randint(0, 3)):
        tile = rng.choice(rules.tiles)
        cells = sorted((rng.randrange(sides[0]), rng.randrange(sides[1])) for _ in range(tile.span))
        words = [rng.choice(tile.variants)] if tile.variants else []
        mark = Mark(tile.name, tuple(cells), (*words, *["red"] * tile.colored))
        marks = [m for each in puzzle.board.tiles for m in puzzle.board.marks_of(each)]
        try:
            puzzle = rules_for(puzzle.replace(board=Board.of_marks(*sides, [*marks, mark]))).puzzle
        except carom.PuzzleError:
            continue
    return puzzle


def samples(name, count):
    return [random_puzzle(name, rng) for rng in seeds(count)]


def solvable(name):
    puzzles = (random_puzzle(name, Random(seed)) for seed in range(999))
    return (puzzle for puzzle in puzzles if carom.solve(puzzle).length > 2)


def costs_to_win(puzzle):
    """For each position that play reaches, by the public names and no search of Carom's."""
    onward, queue = {}, [carom.start(puzzle)]
    for at in queue:
        if at not in onward:
            onward[at] = [] if at.won else [(move, at.play(move)) for move in at.moves]
            queue += [after for _, after in onward[at]]
    costs, before = {at: 0 if at.won else inf for at in onward}, None
    while costs != before:
        before = dict(costs)
        for at in reversed(onward):
            costs[at] = min([costs[at], *(move.cost + costs[after] for move, after in onward[at])])
    return costs, onward


def test_the_example_is_among_them(name):
    assert (name in BUILT_IN) != (name in ("heading", "portals", "leaps"))
    assert "heading" in NAMES


def test_text_reads_back_or_is_refused(name):
    written = Counter()
    for puzzle in samples(name, 300):
        assert pickle.loads(pickle.dumps(puzzle)) == puzzle
        for to in WRITE_FORMATS:
            try:
                text = carom.convert(puzzle, to)
            except carom.PuzzleError as refusal:
                assert to != "json"
                assert "cannot hold" in refusal.cause or "--must-turn" in refusal.cause
                continue
            written[to] += 1
            back = carom.parse(text)
            if to in ("dump", "asp", "pddl"):  # these write a block as four walls
                back = back.replace(must_turn=puzzle.must_turn)
                assert (back.rules, carom.min_moves(back)) == (name, carom.min_moves(puzzle))
            else:
                same = puzzle.in_reading_order() if name == "nudge" and back != puzzle else puzzle
                assert (back, back.warnings) == (same, ()), text
        has_new_tile = not puzzle.board.tiles.isdisjoint({"teleporters", "one_way"})
        is_old = name in ("slide", "pivot") and not (puzzle.options or has_new_tile)
        newest = {"gems", "keys", "doors", "cracked", "crates", "plates", "all_fall", "anywhere"}
        newest |= {"prices", "fire", "knight_jumps", "knight_only", "by_distance", "forward_only"}
        newest |= {"facing", "leave_board"} if name == "walk" else set()
        used = {*puzzle.board.tiles, *puzzle.settings}
        is_new = newest & used or puzzle.alike or not puzzle.goals
        version = 3 if is_new else 1 if is_old else 2
        assert json.loads(carom.convert(puzzle))["version"] == version
    assert written["grid"] > 5


@pytest.mark.kernel
def test_the_engine_agrees_with_the_plain_search_and_each_route_wins(name):
    costs = set()
    for puzzle, rng in zip(samples(name, 150), seeds(150), strict=True):
        position = carom.start(puzzle)
        for _ in range(3):
            result = carom.solve(position)
            assert result.cost == reference_length(position), carom.convert(puzzle)
            check_route(result)
            costs.add(result.cost)
            if result.cost > 0:
                for moves in (result, str(result.moves), json.dumps(result.to_json())):
                    verdict = carom.verify(position, moves)
                    assert (verdict.ok, verdict.cost, verdict.optimum) == (True, *[result.cost] * 2)
                assert position.play(result.moves).won
            position = position.play(rng.choice(position.moves)) if position.moves else position
    assert len(costs) > 2


@pytest.mark.kernel
def test_all_routes_the_counts_and_the_best_moves(name):
    for puzzle in samples(name, 25):
        costs, onward = costs_to_win(puzzle)
        best = {
            at: [(m, a) for m, a in onward[at] if m.cost + costs[a] == costs[at] < inf]
            for at in onward
        }

        def routes(at, best=best):
            rest = ((move, *route) for move, after in best[at] for route in routes(after))
            return [()] if at.won else list(rest)

        start = carom.start(puzzle)
        every = routes(start)
        report, result = carom.analyze(puzzle, details=True), carom.solve(puzzle, all_routes=10**4)
        assert (report.cost, report.solutions, report.reachable, report.traps) == (
            costs[start] if every else -1,
            len(every),
            len(costs),
            list(costs.values()).count(inf),
        ), carom.convert(puzzle)
        assert not report.traps or costs[start.play(report.trap_route)] == inf
        assert result.routes_complete
        assert set(map(tuple, result.routes)) <= set(every)
        if rules_for(puzzle).names_robots:
            assert {tuple(sorted(r)) for r in result.routes} == {tuple(sorted(r)) for r in every}
        else:
            assert len(result.routes) == len(every)
        for at in islice((at for at in onward if not at.won), 4):
            assert list(carom.best_moves(at)) == [move for move, _ in best[at]]


def test_distances_are_the_optima_with_the_goal_moved(name):
    for puzzle in filter(lambda sample: sample.goals, samples(name, 20)):
        rules, optima = rules_for(puzzle), {}
        for at in range(len(puzzle.board.cells)):
            if moved := rules.with_goal_on(cell := divmod(at, puzzle.board.cols)):
                optima[cell] = reference_length(moved.puzzle)
        wanted = {cell: cost for cell, cost in optima.items() if cost >= 0}
        assert dict(distances_for(rules).find(Budget())) == wanted, carom.convert(puzzle)


def test_every_kind_of_picture(name, cli):
    for number, puzzle in enumerate(islice(solvable(name), 12 if SWEEP else 4)):
        result = carom.solve(puzzle)
        parts = [part for move in result.moves for part in enumerate(move.motions)]
        motions = [m for later, m in parts if not (later and m.kind == "jump")]  # those are dotted
        picture = ElementTree.fromstring(carom.draw(result))
        assert len(picture.findall("{*}g[@class='arrows']/{*}polygon")) == len(motions)
        later = carom.start(puzzle).play(result.moves[:-1])
        assert carom.draw(carom.solve(later)).count("1 move") == 2
        for overlay in ("solution", "distances", "traps", "search"):
            assert "┏" in carom.draw(puzzle, format="txt", **{overlay: True})
            assert carom.draw(later, **{overlay: True}).startswith("<svg")
        assert str(result.moves) in cli("solve", carom.convert(puzzle)).out
        assert "Solutions:" in cli("analyze", carom.convert(puzzle)).out
        if number == 0 and (SWEEP or name in ("log", "heading", "portals")):
            assert carom.draw(result, format="png", traps=True).startswith(b"\x89PNG")
            assert Image.open(BytesIO(carom.draw(puzzle, format="gif"))).n_frames > result.length


def test_a_puzzle_to_order(name, cli):
    moves = {"leaps": 9 if SWEEP else 7, "nudge": 3}.get(name, 9)  # more take long to find
    code, out, _ = cli("generate", name, "--size=6", f"--moves={moves}", "--trap-free", "--seed=1")
    puzzle = carom.parse(out)
    assert (code, puzzle.rules, reference_length(puzzle)) == (0, name, moves)
    assert inf not in costs_to_win(puzzle)[0].values()
    assert carom.solve(next(carom.generate(name, seed=1))).cost > 0


@pytest.mark.parametrize("name", NAMES if SWEEP else ["tilt", "heading", "portals"])
def test_a_win_and_an_edit_in_the_browser(name, visit):
    puzzle = max(islice(solvable(name), 8), key=lambda p: (len(p.robots), len(p.board.tiles)))
    result, page = carom.solve(puzzle), visit(puzzle)
    expect(page.locator("#optimum")).to_have_text(str(result.cost))
    rules = rules_for(puzzle)
    for action in result.moves._actions:
        if rules.names_robots:
            settled(page).locator(f"#robots [title={rules.actions[action].robot}]").click()
        settled(page).locator(f"#pad [data-action='{action}']").click()
    expect(page.locator("#aim")).not_to_be_empty()
    expect(page.locator("#win-text")).to_contain_text("Nobody can do better")

    tab(page, "Edit")
    page.locator("#blanks").get_by_role("button", name=rules.title or name, exact=True).click()
    for tile in rules.tiles:  # one at a time, as some cannot be mixed
        settled(page).locator("#tools").get_by_role("button", name=tile.label, exact=True).click()
        for col in range(tile.span):
            page.mouse.click(*point(page, 2, 3 + col))
        assert (in_address(page).rules, in_address(page).board.tiles) == (name, {tile.name})
        page.click("#undo-edit")
    for option in rules.options:
        field = settled(page).locator(f"#options [data-option={option.name}]")
        if isinstance(option.values, range):
            field.fill("2")
            field.press("Enter")
        else:
            field.select_option(option.values[2]) if option.values else field.check()
        value = option.values[2] if option.values else True
        assert in_address(page).settings == {option.name: value}
        page.click("#undo-edit")
