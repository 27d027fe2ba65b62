"""No bound exceeds the true distance, and no move lowers one by more than 1."""

from collections import defaultdict

import pytest
from support import random_slide, seeds, swept

from carom.games.slide.bounds import free_stops, helper_bound
from carom.games.slide.kernel_input import input_for_routes
from carom.rules import rules_for
from carom.search.budget import Budget

pytestmark = pytest.mark.kernel


def true_distances(rules):
    """Every reachable position's successors, and the distance of those that can win."""
    onward, back = {}, defaultdict(list)
    queue = [rules.start]
    for position in queue:
        if position not in onward:
            onward[position] = [after for *_, after in rules.legal(position)]
            queue += onward[position]
            for after in onward[position]:
                back[after].append(position)
    distances = {position: 0 for position in onward if rules.won(position)}
    queue = list(distances)
    for position in queue:
        for before in back[position]:
            if before not in distances:
                distances[before] = distances[position] + 1
                queue.append(before)
    return onward, distances


def check(puzzle, make_heuristic):
    """Returns how many bounds were above 1, to show that the check had something to bite on."""
    budget = Budget()
    setting = input_for_routes(rules := rules_for(puzzle), puzzle.names, budget)
    heuristic = make_heuristic(rules, setting, budget)
    order = [puzzle.names.index(name) for name in setting.names]
    onward, distances = true_distances(rules_for(puzzle))
    known = {}

    def bound(position):
        cells = tuple(puzzle.board.index(position[i].cell) for i in order)
        if cells not in known:
            known[cells] = heuristic.of(cells)
        return known[cells]

    for position, successors in onward.items():
        if bound(position) < 0:
            assert position not in distances
            continue
        assert bound(position) <= distances.get(position, 999)
        assert all(bound(after) >= bound(position) - 1 for after in successors)
    return sum(value > 1 for value in known.values())


def small(rng, robots, **features):
    features |= {name: rng.choice([0, 0.1]) for name in ("blocks", "floor", "holes")}
    rules = {rule: rng.random() < 0.15 for rule in ("must_turn", "no_rebounds")}
    side = 6 if robots == 2 else 4 if not any(rules.values()) else 3
    return random_slide(
        rng, side, side, robots=robots, any_goal=0.3, walls=0.15, **features, **rules
    )


@pytest.mark.parametrize("marks", [0, 0.2])
def test_free_stops(marks):
    tiles = {"barriers": 0.12, "teleporters": marks, "one_way": marks}
    puzzles = [small(rng, rng.randint(2, 3), goals=rng.randint(1, 3), **tiles) for rng in seeds(40)]
    assert sum(check(puzzle, free_stops) for puzzle in puzzles) > 100


@pytest.mark.parametrize(
    ("helpers", "barriers", "goals"),
    [(1, 0.1, 2), (2, 0.2, 1), *swept((1, 0, 1), (2, 0, 1), (1, 0.2, 1), (2, 0.1, 2))],
)
def test_helper_bounds(helpers, barriers, goals):
    def tables(rules, setting, budget):
        return helper_bound(rules, setting, helpers, budget)

    bites = 0
    for rng in seeds(14):
        robots = 3 if helpers == 2 else rng.randint(2, 3)
        bites += check(small(rng, robots, barriers=barriers, goals=goals), tables)
    puzzle = random_slide(rng, 3, 4, robots=4, walls=0.1, barriers=barriers, goals=goals)
    assert bites + check(puzzle, tables) > 100
