"""Generating to order, analysing a large board, and a batch on two cores."""

import json
import math
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import boards
from report import agree, duration, row, table

import carom

ORDERS = (
    "slide --size 12x12 --moves 20 --unique --trap-free",
    "slide --size 20x20 --moves 60",
    "pivot --size 10x10 --moves 40",
    "game --robots 4 --moves 15",
)
PACKS = (
    "slide --size 12x12 --moves 4-24 --count 21 --ramp --catching-goal --lean --unique",
    "slide --size 12x12 --moves 15 --count 10 --symmetry mirror --trap-free --tiles teleporter",
    "slide --size 12x12 --moves 15 --count 10 --symmetry turn --trap-free --tiles teleporter",
)
SAMPLING_SECONDS = 4


def run(options):
    table("Generating", "Order", "Ten puzzles", "Random boards that meet it")
    for words in map(str.split, ORDERS):
        seconds, output = timed("generate", *words, "--count=10", f"--seed={options.seed}")
        agree(words, len(set(output.splitlines())), 10)
        hits, tries = by_chance(words, random.Random(options.seed))
        cells = (f"`{' '.join(words)}`", duration(seconds), f"{hits} of {tries:,}")
        row(*cells)

    table("Packs", "Order", "Time", "Mean slide", "One-cell moves")
    for words in map(str.split, PACKS):
        seconds, output = timed("generate", *words, f"--seed={options.seed}")
        slides = [
            math.dist(move.motions[0].before.cells[0], move.motions[0].after.cells[0])
            for level in output.splitlines()
            for move in carom.solve(level).moves
        ]
        looks = f"{statistics.mean(slides):.1f} cells", f"{slides.count(1) / len(slides):.0%}"
        row(f"`{' '.join(words)}`", duration(seconds), *looks)

    table("Analysis and batches", "Command", "Time", "Figure")
    with tempfile.TemporaryDirectory() as folder:
        grid = boards.solvable(boards.far_slide, random.Random(options.seed), 1000, 0.2)
        (large := Path(folder, "large.txt")).write_text("\n".join(grid))
        seconds, output = timed("analyze", "--json", large)
        positions = f"{json.loads(output)['reachable']:,} positions"
        row(
            "`analyze --json`, 1000×1000",
            duration(seconds),
            positions,
        )
    batch = [Path(__file__).with_name("data") / "hard4.jsonl"] * 8
    (alone, answers), (paired, same) = (timed("solve", "-q", f"-j{n}", *batch) for n in (1, 2))
    agree("--jobs 2", answers, same)
    row(
        "`solve --jobs 2`, `hard4` eight times",
        duration(paired),
        f"{alone / paired:.2f}× one job",
    )


def timed(*arguments):
    began = time.perf_counter()
    command = [sys.executable, "-m", "carom", *arguments]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    return time.perf_counter() - began, output


def by_chance(words, rng):
    """How many of the random boards from which a climb starts meet the order as they are."""
    # Imported here, as `release` loads this file under an earlier Carom too.
    from carom.cli import command_parser
    from carom.design.assessing import assess
    from carom.design.order import Order
    from carom.search.budget import CostCapped

    flags = vars(command_parser("generate").parse_args(words))
    wishes = {key: flags[key] for key in ("size", "moves", "robots", "unique", "trap_free")}
    order, budget = Order(flags["kind"], **wishes), CostCapped()
    hits = tries = 0
    while budget.seconds < SAMPLING_SECONDS:
        draft = assess(order.drafts.first(rng), order, budget, order.least, 0)
        hits, tries = hits + (draft is not None), tries + 1
    return hits, tries
