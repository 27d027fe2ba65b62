"""The sets of board-game positions, and the time of one solve."""

import json
import sys
import time
from pathlib import Path

from report import agree

import carom

DATA = Path(__file__).with_name("data")
TYPICAL = ("typical4", "typical5", "barriers_typical")
HARD = ("hard4", "hard5", "census4")
KINDS = ("barriers", "printed", "no_rebounds", "six_robots", "wide")  # of hard_mix


def lines_of(name):
    lines = (DATA / f"{'hard_mix' if name in KINDS else name}.jsonl").read_text().splitlines()
    return [line for line in lines if json.loads(line).get("kind", name) == name]


def time_carom(line, **options):
    """One cold solve, with its tables. Reading the puzzle is not counted, for a peer either."""
    puzzle = carom.parse(line)
    if cache := sys.modules.get("carom.search.table_cache"):
        cache.TABLES.clear()
    elif store := sys.modules.get("carom.search.store"):  # in a build that is raced against
        store.STORE.clear()
    began = time.perf_counter()
    result = carom.solve(puzzle, **options)
    seconds = time.perf_counter() - began
    agree(puzzle.id, result.length, json.loads(line)["optimal"])
    verdict = carom.verify(puzzle, result, time_limit=0)
    agree(f"the route of {puzzle.id}", verdict.ok, result.status == "solved")
    return seconds
