"""This Carom against another build, on the work of the other parts. The two take turns.

Run as a script, this does one piece of work with whatever Carom its Python has, by the public names
alone, and prints the seconds.
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from functools import partial
from statistics import median

import boards
import deals
from designing import ORDERS
from report import duration, in_turns, row, table

import carom

TURNS, SECONDS = 6, 15  # a job gets that many turns, or as many as it begins in that time


def calls(function, inputs, rounds):
    """The least time of a round."""
    seconds = []
    for _ in range(rounds):
        began = time.perf_counter()
        for each in inputs:
            function(each)
        seconds.append(time.perf_counter() - began)
    return min(seconds)


def grids(make, side, density, count, rounds, function="min_moves"):
    rng = random.Random(1)
    made = [boards.solvable(make, rng, side, density) for _ in range(count)]
    return calls(getattr(carom, function), made, rounds)


def solves(name, figure, rounds):
    """The sum or the median of each position's least time."""
    return figure(
        in_turns(rounds, [partial(deals.time_carom, one) for one in deals.lines_of(name)])
    )


def command(*words, text="", rounds=1):
    """The time of the whole command."""
    seconds = []
    with tempfile.NamedTemporaryFile(
        "w",
    ) as file:
        print(text, file=file, flush=True)
        words = [sys.executable, "-m", "carom", *words, *[file.name] * bool(text)]
        for _ in range(rounds):
            began = time.perf_counter()
            done = subprocess.run(words, stdout=subprocess.DEVNULL)
            seconds.append(time.perf_counter() - began)
            assert done.returncode == 0, words
    return min(seconds)


def batch():
    rng = random.Random(1)
    lines = (json.dumps(boards.random_slide(rng, 12, 0.2)) for _ in range(100_000))
    return command("solve", "--json", text="\n".join(lines))


def analysis():
    grid = boards.solvable(boards.far_slide, random.Random(1), 1000, 0.2)
    return command("analyze", "--json", text="\n".join(grid))


def census():
    puzzle = carom.parse(deals.lines_of("census4")[0]).replace(must_turn=False)
    return calls(partial(carom.census, lookups=False), [puzzle], 1)


def games():
    def play(puzzle):
        position = carom.start(puzzle)
        while not position.won:
            position = position.play(carom.best_moves(position)[0])

    return calls(play, list(map(carom.parse, deals.lines_of("typical4")[:100])), 1)


WORK = {
    "`slide`, 100×100": partial(grids, boards.random_slide, 100, 0.2, 100, 200),
    "`pivot`, 100×100": partial(grids, boards.random_pivot, 100, 0.15, 100, 200),
    "`slide`, 1000×1000": partial(grids, boards.far_slide, 1000, 0.2, 5, 10),
    "`pivot`, 1000×1000": partial(grids, boards.random_pivot, 1000, 0.2, 5, 10),
    "`solve`, `slide`, 3162×3162": partial(grids, boards.far_slide, 3162, 0.2, 1, 3, "solve"),
    "Start-up": partial(command, "solve", "-q", "..R\n...\nG..", rounds=10),
    **{f"`{name}`, median": partial(solves, name, median, 5) for name in deals.TYPICAL},
    **{
        f"`{name}`": partial(solves, name, sum, 2 if name in deals.HARD else 1)
        for name in (*deals.HARD, *deals.KINDS)
    },
    **{
        f"`generate {order}`": partial(
            command, "generate", *order.split(), "--count=10", "--seed=1"
        )
        for order in ORDERS
    },
    "The census": census,
    "`best_moves` along 100 games": games,
    "`analyze`, 1000×1000": analysis,
    "`analyze`, three robots": partial(
        command, "analyze", "--json", deals.DATA / "three_robots.json"
    ),
    "100,000 puzzles": batch,
}


def run(options):
    if not options.release:
        print("\nNo earlier Carom was given, so it is not raced. Pass --release PYTHON.")
        return
    table("Against another build", "Work", "The other", "This one", "Ratio")
    for name in WORK:
        timers = [partial(timed, python, name) for python in (options.release, sys.executable)]
        turns, deadline = [], time.monotonic() + SECONDS
        while len(turns) < TURNS and time.monotonic() < deadline:
            turns.append(in_turns(1, timers))
        then, now = map(min, zip(*turns, strict=True))
        cells = duration(then), duration(now), f"{then / now:.2f}×"
        row(name, *cells)


def timed(python, name):
    return float(subprocess.check_output([python, __file__, name]))


if __name__ == "__main__":
    print(WORK[sys.argv[1]]())
