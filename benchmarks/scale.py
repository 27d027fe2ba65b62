"""How time grows with the board, memory on the largest one, and the command's start-up."""

import random
import statistics
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import boards
from report import best_of, duration, in_turns, peak_megabytes, row, table

import carom

SIDES = (100, 316, 1000, 3162)  # each has ten times the cells of the last
KINDS = {
    "`slide`, 20% blocks": lambda rng, side: boards.solvable(boards.far_slide, rng, side, 0.2),
    "`slide`, corridor": lambda rng, side: boards.slide_corridor(side),
    "`pivot`, 20% blocks": lambda rng, side: boards.solvable(boards.random_pivot, rng, side, 0.2),
    "`pivot`, corridor": lambda rng, side: boards.pivot_corridor(side),
}


def run(options):
    growth(random.Random(options.seed))
    table("10,000×10,000", "Board", "Moves", "`solve`", "Peak memory, with the lists")
    for kind in KINDS:
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            length, seconds, peak = fresh.submit(largest, kind, options.seed).result()
        cells = (kind, f"{length:,}", duration(seconds), f"{peak:.0f} MB")
        row(*cells)
    start_up()


def growth(rng):
    table("Ten times the cells", "Board", *(f"{n}×{n}" for n in SIDES), "Worst step")
    for kind, make in KINDS.items():
        # As many cells at each size, so that no size alone runs from the processor's cache.
        sets = [[make(rng, side) for _ in range(max(2, 10**7 // side**2))] for side in SIDES]
        seconds = in_turns(7, [partial(time_each, grids) for grids in sets])
        worst = max(seconds[i + 1] / seconds[i] for i in range(len(SIDES) - 1))
        row(kind, *map(duration, seconds), f"{worst:.1f}×")


def time_each(grids):
    return best_of(1, lambda: [carom.min_moves(grid) for grid in grids]) / len(grids)


def largest(kind, seed):
    result = carom.solve(KINDS[kind](random.Random(seed), 10_000))
    return result.length, result.seconds, peak_megabytes()


def start_up():
    commands = (
        [sys.executable, "-c", "pass"],
        [Path(sys.executable).with_name("carom"), "solve", "-q", "..R\n...\nG.."],
    )
    pairs = [
        [
            best_of(1, lambda c=c: subprocess.run(c, check=True, capture_output=True))
            for c in commands
        ]
        for _ in range(40)
    ]
    bare, ours = map(statistics.median, zip(*pairs, strict=True))
    table("Start-up", "Bare Python", "`carom solve -q`", "Ratio")
    row(duration(bare), duration(ours), f"{ours / bare:.1f}×")
