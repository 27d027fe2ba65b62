"""Prices, jumps, fire and a facing: the kernel for them, against the plain search."""

import pytest
from support import check_route, reference_length, seeds

import carom
from carom import Board, Goal, Puzzle, Robot
from carom.rules import rules_for
from carom.search.shortest import kernel_for


def random_walk(rng):
    rows, cols = rng.randint(2, 7), rng.randint(3, 7)
    cells = rng.sample([(r, c) for r in range(rows) for c in range(cols)], rows * cols)
    start, goals = cells.pop(), [Goal(cells.pop()) for _ in range(rng.randint(1, 2))]

    def some(most):
        return [cells.pop() for _ in range(min(len(cells), rng.randint(0, most)))]

    has_fire = rng.random() < 0.4
    tiles = {"blocks": some(rows * cols // 3), "levers": some(1)}
    tiles |= {tile: [(*cell, rng.choice("ab")) for cell in some(2)] for tile in ("keys", "doors")}
    if has_fire:
        tiles["fire"] = some(2)
    else:
        tiles["prices"] = [(*cell, rng.randrange(10)) for cell in some(20)]
    options = {
        "breaks": rng.choice([0, 0, 1]),
        "bend_price": 0 if has_fire else rng.choice([0, 3]),
        "facing": rng.choice([None, "up", "right"]),
        "knight_jumps": rng.choice([0, 0, 2]),
        "knight_only": rng.random() < 0.1,
        "leave_board": rng.random() < 0.2,
    }
    board = Board.of(rows, cols, **tiles)
    return Puzzle(board, [Robot("red", (start,))], goals, rules="walk", options=options)


@pytest.mark.kernel
def test_the_kernel_agrees_with_the_plain_search():
    costs, kernels = set(), []
    for rng in seeds(1800):
        position = carom.start(puzzle := random_walk(rng))
        kernels.append(kernel_for(rules_for(puzzle)).search)
        for _ in range(3):
            result = carom.solve(position)
            assert result.cost == reference_length(position), carom.convert(puzzle)
            check_route(result)
            costs.add(result.cost)
            position = position.play(rng.choice(position.moves)) if position.moves else position
    assert len(costs) > 10
    assert kernels.count("carom.games.walk.tables:search") > len(kernels) / 2


@pytest.mark.parametrize(
    ("grid", "facing", "cost"),
    [("..E/.../S##", "right", 2004), ("..E/.../S##", "up", 1004), ("E.S", "right", 2002)],
)
def test_a_robot_with_a_front_pays_for_its_first_bend(cli, grid, facing, cost):
    words = "--rules=walk", "--facing", facing, "--bend-price=1000", grid
    assert cli("solve", "-q", *words).out == f"{cost}\n"


def test_fire_spreads_in_the_moves_and_spares_the_goal():
    puzzle = carom.parse(["E.*", "...", ".S."], rules="walk", legend="*=fire")
    position = carom.start(puzzle).play("left up")
    burning = {mark.cells[0] for mark in position.board.marks_of("fire")}
    assert burning == {(0, 1), (0, 2), (1, 1), (1, 2), (2, 2)}
    assert len(carom.solve(puzzle).moves[0].changes) == 2


def test_a_price_is_a_number_in_json():
    puzzle = carom.parse("S9E", rules="walk", legend="9=price:9")
    assert '"prices": [[0, 1, 9]]' in carom.convert(puzzle)
    assert carom.min_moves(carom.convert(puzzle)) == 10
