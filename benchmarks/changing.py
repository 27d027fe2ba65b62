"""Boards that change, and the plain search that plug-ins get."""

import runpy
import subprocess
import sys
import time
from collections import deque
from functools import partial
from pathlib import Path
from random import Random

from report import agree, best_of, duration, in_turns, row, table

import carom
from carom.rules import rules_for
from carom.search import plain
from carom.search.budget import Budget

ORDER = "slide --size 12x12 --moves 20 --tiles crate=3,gem=5"
MOON = Path(__file__).parent.parent / "examples/plugins/moon.py"


def run(options):
    command = [sys.executable, "-m", "carom", "generate", *ORDER.split()]
    began = time.perf_counter()
    lines = subprocess.check_output([*command, "--count=10", f"--seed={options.seed}"], text=True)
    seconds = time.perf_counter() - began
    levels = list(map(carom.parse, lines.splitlines()))

    def by_kernel():
        return [carom.solve(level).cost for level in levels]

    def by_plain_search():
        return [plain.search(rules_for(level), Budget()).cost for level in levels]

    agree("the levels", by_kernel(), by_plain_search())
    kernel, slow = in_turns(
        5, [partial(best_of, 1, by_kernel), partial(best_of, 1, by_plain_search)]
    )
    table("Boards that change", "Generating ten", "Solving them", "By the plain search", "Ratio")
    row(duration(seconds), duration(kernel), duration(slow), f"{slow / kernel:.0f}×")
    race_plain_search(Random(options.seed))


def race_plain_search(rng):
    carom.register(runpy.run_path(MOON)["Moon"])
    rows = maze_with_no_way_out(rng)
    puzzle = carom.parse(rows, rules="moon")
    result = carom.solve(puzzle)
    agree("the maze", (result.cost, result.positions), by_hand(rows))
    timers = [
        partial(best_of, 1, lambda: by_hand(rows)),
        partial(best_of, 1, lambda: carom.solve(puzzle)),
    ]
    theirs, ours = in_turns(7, timers)
    table("The plain search", "Positions", "By hand", "Carom", "Ratio")
    row(f"{result.positions:,}", duration(theirs), duration(ours), f"{ours / theirs:.1f}×")


def maze_with_no_way_out(rng):
    cells = [["#" if rng.random() < 0.1 else "." for _ in range(50)] for _ in range(50)]
    for letter, index in zip("0abcdefABCDEF", rng.sample(range(100, 2500), 13), strict=True):
        cells[index // 50][index % 50] = letter
    cells[0][:2], cells[1][0] = "1#", "#"
    return ["".join(line) for line in cells]


def by_hand(rows):
    """BOJ 1194 as a student would write it. Returns the answer and the positions seen."""
    height, width = len(rows), len(rows[0])
    start = (*divmod("".join(rows).index("0"), width), 0)
    seen, queue = {start}, deque([(*start, 0)])
    while queue:
        row, col, keys, moves = queue.popleft()
        for down, right in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            r, c, held = row + down, col + right, keys
            if not (0 <= r < height and 0 <= c < width) or rows[r][c] == "#":
                continue
            cell = rows[r][c]
            if cell == "1":
                return moves + 1, len(seen)
            if "a" <= cell <= "f":
                held |= 1 << ord(cell) - ord("a")
            elif "A" <= cell <= "F" and not keys >> ord(cell) - ord("A") & 1:
                continue
            if (r, c, held) not in seen:
                seen.add((r, c, held))
                queue.append((r, c, held, moves + 1))
    return -1, len(seen)
