"""`min_moves` against a contestant's C++ and Python, on 100×100 boards."""

import os
import random
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import boards
import contestant
from report import agree, best_of, duration, in_turns, row, table

import carom

COUNT, SIDE, ROUNDS, TURNS = 100, 100, 5, 20


@contextmanager
def compiled_contestant():
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "contestant")
        source = Path(__file__).with_name("contestant.cpp")
        compiler = os.environ.get("CXX", "c++")
        subprocess.run([compiler, "-std=c++17", "-O2", "-o", program, source], check=True)
        yield program


def run(options):
    rng = random.Random(options.seed)
    table("The contest problems", "Boards", "Carom", "C++", "Ratio", "Python", "Ratio")
    with compiled_contestant() as program:
        for percent in (5, 10, 20, 30):
            args = (rng, SIDE, percent / 100)
            grids = [boards.random_slide(*args) for _ in range(COUNT)]
            race(program, "slide", f"{percent}% blocks, any goal", grids)
            grids = [boards.solvable(boards.random_slide, *args) for _ in range(COUNT)]
            race(program, "slide", f"{percent}% blocks, solvable", grids)
        for percent in (0, 5, 10, 15, 20):
            args = (rng, SIDE, percent / 100)
            grids = [boards.solvable(boards.random_pivot, *args) for _ in range(COUNT)]
            race(program, "pivot", f"{percent}% blocks, solvable", grids)


def race(program, rules, kind, grids):
    rows = "\n".join("".join(map(str, line)) for grid in grids for line in grid)
    text = f"{rules} {len(grids)} {SIDE} {ROUNDS}\n{rows}\n"
    min_moves, usual = carom.min_moves, getattr(contestant, rules)

    def run_cpp():
        return list(map(float, subprocess.check_output([program], input=text, text=True).split()))

    def time_carom():
        return best_of(ROUNDS, lambda: [min_moves(grid) for grid in grids])

    cpp, ours = in_turns(TURNS, [lambda: run_cpp()[0], time_carom])
    answers = run_cpp()[1:]
    theirs = []
    python = best_of(1, lambda: theirs.extend(map(usual, grids)))
    agree(kind, [min_moves(grid) for grid in grids], answers)
    agree(kind, theirs, answers)
    row(
        f"`{rules}`, {kind}",
        duration(ours / COUNT),
        duration(cpp / COUNT),
        f"{cpp / ours:.1f}×",
        duration(python / COUNT),
        f"{python / ours:.0f}×",
    )
