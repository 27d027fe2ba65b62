"""`walk` against a contestant's C++, on 1000×1000 boards."""

import random
import subprocess

import boards
from contest import compiled_contestant
from report import agree, best_of, duration, in_turns, row, table

import carom

SIDE, COUNT, ROUNDS, TURNS = 1000, 3, 3, 5


def run(options):
    rng = random.Random(options.seed)
    kinds = {
        f"{percent}% blocks": [boards.random_walk(rng, SIDE, percent / 100) for _ in range(COUNT)]
        for percent in (0, 10, 20, 30, 38)
    }
    kinds["a maze"] = [boards.maze(rng, SIDE) for _ in range(COUNT)]
    kinds["a corridor, across"] = [boards.walk_corridor(SIDE, False)]
    kinds["a corridor, upright"] = [boards.walk_corridor(SIDE, True)]
    table("Walks", "Boards", "Blocks to enter", "Carom", "C++", "Ratio")
    with compiled_contestant() as program:
        for kind, grids in kinds.items():
            for breaks in (0, 1):
                race(program, kind, grids, breaks)


def race(program, kind, grids, breaks):
    text = "\n".join([f"walk{breaks} {len(grids)} {SIDE} {ROUNDS}", *map("\n".join, grids)])

    def run_cpp():
        return list(map(float, subprocess.check_output([program], input=text, text=True).split()))

    def solve():
        return [
            carom.solve(carom.parse(g, rules="walk").replace(breaks=breaks)).cost for g in grids
        ]

    cpp, ours = in_turns(TURNS, [lambda: run_cpp()[0], lambda: best_of(ROUNDS, solve)])
    agree(kind, solve(), run_cpp()[1:])
    times = (duration(seconds / len(grids)) for seconds in (ours, cpp))
    row(kind, breaks, *times, f"{cpp / ours:.1f}×")
