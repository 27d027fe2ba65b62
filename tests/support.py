"""Sample puzzles, random ones, and the check that holds a kernel to the reference search."""

import itertools
import json
import os
import random
import shutil
import sys
import time
from heapq import heappop, heappush
from pathlib import Path

import pytest

import carom
from carom import Barrier, Board, Goal, Puzzle, Robot
from carom.api.position import rules_of
from carom.model.geometry import DIRECTIONS
from carom.model.puzzle import COLORS
from carom.rules import rules_for
from carom.rules.replay import replay
from carom.search import kernels

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
EXAMPLES = ROOT / "examples"
SITE = os.environ.get("CAROM_SITE")  # the folder of the static site, if that is what is tested
SWEEP = bool(os.environ.get("CAROM_SWEEP"))  # every seed and every case, as `make sweep` runs them
COMMAND = [sys.executable, "-m", "carom"]

SLIDE = ["...D..R", ".D.G...", "....D.D", "D....D.", "..D...."]
NO_ROUTE = [".D.R", "....", ".G..", "...D"]
PIVOT = [[0, 0, 0, 1, 1], [0, 0, 0, 1, 0], [0, 1, 0, 1, 1], [1, 1, 0, 0, 1], [0, 0, 0, 0, 0]]
RECORD = "0765+42+2E21BD0F+93"  # 24 moves
# Eight robots on an empty board, with goals that no search gets near.
ENDLESS = {
    "rows": 100,
    "cols": 100,
    "robots": {name: [i, i] for i, name in enumerate(COLORS)},
    "goals": [{"cell": [40 + i, 50 - i], "robot": name} for i, name in enumerate(COLORS)],
}


def need(*programs):
    """The first of them that is installed. Without any the test is skipped, except in CI."""
    found = next(filter(None, map(shutil.which, programs)), None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{programs[0]} is not installed")
    return found


def eventually(condition):
    """Whether it comes true. The wait is no measure of speed, and only keeps a failure finite."""
    for _ in range(1200):
        if condition():
            return True
        time.sleep(0.05)
    return False


def records(name):
    return [json.loads(line) for line in (DATA / name).read_text("utf-8").splitlines()]


def seeds(count):
    """Random generators: a sixth of `count` outside a sweep, and a tenth for slow kernels."""
    is_slow = not kernels.compiled() or sys.platform == "emscripten"
    share = 10 if is_slow else 1 if SWEEP else 6
    return [random.Random(seed) for seed in range(count // share + (share > 1))]


def swept(*cases):
    """Cases that only a sweep runs, as another case makes the same kind of check."""
    return cases if SWEEP else ()


def all_cells(rows, cols):
    return [(row, col) for row in range(rows) for col in range(cols)]


def random_slide(rng, rows, cols, *, robots=1, goals=1, any_goal=0.0, **features):
    """`features` gives the share of cells for each element, and the rules' switches."""
    cells = all_cells(rows, cols)
    rng.shuffle(cells)
    names = COLORS[: min(robots, len(cells))]
    placed = tuple(Robot(name, (cells.pop(),)) for name in names)

    def some(element):
        count = sum(rng.random() < features.get(element, 0) for _ in cells)
        return [cells.pop() for _ in range(count)]

    blocks, holes = some("blocks"), some("holes")
    barriers = [
        Barrier(cell, rng.choice("/\\"), rng.choice(COLORS[:4])) for cell in some("barriers")
    ]
    cells += [robot.cells[0] for robot in placed]
    marks, bare = {}, cells.copy()
    if features.get("teleporters") or features.get("one_way"):  # also under robots and goals
        rng.shuffle(bare)
        ends = [bare.pop() for _ in bare[:] if rng.random() < features.get("teleporters", 0)]
        ways = [bare.pop() for _ in bare[:] if rng.random() < features.get("one_way", 0)]
        marks["teleporters"] = list(zip(ends[::2], ends[1::2], strict=False))
        marks["one_way"] = [(*cell, rng.choice(DIRECTIONS)) for cell in ways]
    floor = [cell for cell in bare if rng.random() < features.get("floor", 0)]
    walls = [
        (*cell, side)
        for cell in all_cells(rows, cols)
        for side in ("right", "down")
        if rng.random() < features.get("walls", 0)
    ]
    board = Board.of(
        rows, cols, blocks=blocks, floor=floor, holes=holes, walls=walls, barriers=barriers, **marks
    )
    count = min(goals, len(names))
    wanted = zip(rng.sample(cells, count), rng.sample(names, count), strict=True)
    return Puzzle(
        board,
        placed,
        tuple(Goal(cell, "any" if rng.random() < any_goal else name) for cell, name in wanted),
        must_turn=features.get("must_turn", False),
        no_rebounds=features.get("no_rebounds", False),
        options={"no_reversals": features.get("no_reversals", False)},
    )


def random_pivot(rng, rows, cols, density):
    """The robot and the goal lie anywhere. The board has at least two cells."""
    down, right = rng.choice([v for v in ((0, 1), (1, 0)) if rows > v[0] and cols > v[1]])
    row, col = rng.randrange(rows - down), rng.randrange(cols - right)
    robot, goal = (
        ((row, col), (row + down, col + right)),
        (rng.randrange(rows), rng.randrange(cols)),
    )
    blocks = [
        c for c in all_cells(rows, cols) if rng.random() < density and c not in (*robot, goal)
    ]
    board = Board.of(rows, cols, blocks=blocks)
    return Puzzle(board, (Robot("red", robot),), (Goal(goal, "red"),), rules="pivot")


def random_matrix(rng, rows, cols, density):
    matrix = [[int(rng.random() < density) for _ in range(cols)] for _ in range(rows)]
    matrix[0][0] = matrix[0][1] = matrix[-1][-1] = 0
    return matrix


def goal_after_walk(rng, puzzle, moves):
    """The puzzle with its goal where a random walk ends, so that it has a route."""
    rules = rules_for(puzzle)
    position = rules.start
    for _ in range(moves):
        position = rng.choice([after for *_, after in rules.legal(position)] or [position])
    return puzzle.replace(
        goals=(Goal(rules.poses(position)[puzzle.names[0]].cells[0], puzzle.names[0]),)
    )


def reference_length(puzzle):
    """The optimum of a puzzle or a position, by a search that is short enough to check by eye."""
    rules = rules_of(puzzle)
    serial, settled = itertools.count(), set()
    frontier = [(0, next(serial), rules.start)]
    while frontier:
        cost, _, state = heappop(frontier)
        if rules.won(state):
            return cost
        if state not in settled:
            settled.add(state)
            for _, step in rules.steps(state):
                if step.state not in settled:
                    heappush(frontier, (cost + step.cost, next(serial), step.state))
    return -1


def check_route(result):
    named = [(move.robot, move.move) for move in result.moves]
    assert len(named) == max(0, result.length)
    cost, fault, _ = replay(result.moves.rules, named)
    assert (cost, fault is None) == (max(0, result.cost), result.status == "solved")


def check_against_reference(puzzle):
    result = carom.solve(puzzle)
    assert result.cost == reference_length(puzzle), carom.convert(result.puzzle)
    check_route(result)
    return result.cost


def reflected(puzzle, transpose):
    """The puzzle mirrored left to right, or in its diagonal."""
    board = puzzle.board

    def image(cell):
        return cell[::-1] if transpose else (cell[0], board.cols - 1 - cell[1])

    sides = {"right": "down", "down": "right"} if transpose else {"right": "left", "down": "down"}
    slants = {"/": "/", "\\": "\\"} if transpose else {"/": "\\", "\\": "/"}
    mirrored = Board.of(
        *((board.cols, board.rows) if transpose else (board.rows, board.cols)),
        blocks=map(image, board.blocks),
        floor=map(image, board.floor),
        holes=map(image, board.holes),
        walls=[(*image((row, col)), sides[side]) for row, col, side in board.walls],
        barriers=[
            Barrier(image(cell), slants[slant], color) for cell, slant, color in board.barriers
        ],
    )
    return puzzle.replace(
        board=mirrored,
        robots=[Robot(name, tuple(map(image, cells))) for name, cells in puzzle.robots],
        goals=[Goal(image(cell), name) for cell, name in puzzle.goals],
    )
