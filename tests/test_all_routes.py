import json
from functools import cache
from itertools import pairwise

import pytest
from support import EXAMPLES, random_pivot, random_slide, reference_length, seeds

import carom
from carom.rules import rules_for
from carom.search.all_routes import OptimalRoutes
from carom.search.budget import Budget


def every_route(puzzle, length):
    rules = rules_for(puzzle)

    @cache
    def routes(position, left):
        if not left:
            return [()] if rules.won(position) else []
        return [
            (move, *rest)
            for _, move, after in rules.legal(position)
            for rest in routes(after, left - 1)
        ]

    return set(routes(rules.start, length))


def kinds(routes):
    """The routes in groups, where swapping two neighbouring moves stays within a group."""
    left, groups = set(routes), []
    while left:
        group = [left.pop()]
        for route in group:
            for i in range(len(route) - 1):
                swapped = (*route[:i], route[i + 1], route[i], *route[i + 2 :])
                if swapped in left:
                    left.remove(swapped)
                    group.append(swapped)
        groups.append(set(group))
    return groups


@pytest.mark.kernel
def test_one_route_of_each_kind_and_the_count_of_all(tables):
    merged = 0
    for rng in seeds(200):
        features = {
            "barriers": rng.choice([0, 0.1]),
            "teleporters": rng.choice([0, 0, 0.2]),
            "one_way": rng.choice([0, 0, 0.2]),
            "must_turn": rng.random() < 0.3,
            "no_rebounds": rng.random() < 0.2,
            "no_reversals": rng.random() < 0.2,
        }
        slide = random_slide(
            rng,
            4,
            4,
            robots=rng.randint(1, 3),
            goals=rng.randint(1, 2),
            any_goal=0.3,
            walls=0.1,
            **features,
        )
        for puzzle in (slide, random_pivot(rng, 4, 5, 0.15)):
            result = carom.solve(puzzle, all_routes=10**6)
            assert result.routes_complete
            if not 0 <= result.length <= 7:
                continue
            routes = every_route(puzzle, reference_length(puzzle))
            groups = kinds(routes)
            listed = {tuple(route) for route in result.routes}
            assert len(result.routes) == len(groups)
            assert all(len(group & listed) == 1 for group in groups)
            assert OptimalRoutes(rules_for(puzzle), Budget()).count() == len(routes)
            merged += len(routes) - len(groups)
    assert merged > 10


def test_the_list_says_when_it_is_cut_short(cli):
    record = json.loads(cli("solve", "--json", "--all", "2", "000\n000\n000").out)
    assert (len(record["routes"]), record["routes_complete"]) == (2, False)
    assert "There are more" in cli("solve", "--all", "2", "000\n000\n000").out


def test_all_needs_no_number(cli):
    out = cli("solve", "--all", EXAMPLES / "slide.txt").out
    assert "Route 1: down left up left down right up\n" in out
    assert "no other optimal route" in out


def plainness(route):
    robots = [move.robot for move in route]
    return len(set(robots)), sum(one != other for one, other in pairwise(robots))


def test_the_simplest_route_is_the_best_of_all_optimal_ones():
    gains = 0
    for puzzle in carom.generate("slide", size=5, robots=3, moves="3-4", count=25, seed=1):
        usual, simplest = carom.solve(puzzle), carom.solve(puzzle, simplest=True)
        routes = every_route(puzzle, usual.length)
        assert tuple(simplest.moves) in routes
        assert plainness(simplest.moves) == min(map(plainness, routes))
        gains += plainness(simplest.moves) < plainness(usual.moves)
    assert gains


def test_the_command_gives_the_simplest_route(cli):
    deal = "3C 4A 2B 1B red=13,11 green=13,1 blue=1,5 yellow=13,15 target=yellow-circle"
    moves = json.loads(cli("solve", "--json", "--simplest", deal).out)["moves"]
    assert [move["robot"] for move in moves] == ["yellow"] * 4
