"""The levels of Atomix, from a JSON Lines file in which each has `optimal` or `at_least`."""

import json
from pathlib import Path
from statistics import geometric_mean

from game import Peer
from report import agree, duration, row, table

import carom

RACED = ("atomix_04", "marbles_08", "katomic_05", "unitopia_08", "katomic_31", "adrien_02")
SECONDS_IF_SOLVED = 10
MEGABYTES = 16_000


def run(options):
    if not options.atomix:
        print("\nNo Atomix levels were given. Pass --atomix PATH.")
        return
    lines = Path(options.atomix).read_text("utf-8").splitlines()
    levels = {level["id"]: level for level in map(json.loads, lines)}
    for name, path in (peer.split("=", 1) for peer in options.peer):
        race(name, path, [levels[id] for id in RACED if id in levels])
    if solved := [level for level in levels.values() if "optimal" in level]:
        count_solved(solved)
    table("Open Atomix levels", "Level", "Published bound", "Carom", "Time", "Positions")
    for level in levels.values():
        if "optimal" not in level:
            result = checked(level, options.open_seconds, threads=2)
            outcome = f"**{result.cost}**" if result.cost else f"at least {result.lower_bound}"
            figures = duration(result.seconds), f"{result.positions / 1e6:.0f} million"
            row(f"`{level['id']}`", level["at_least"], outcome, *figures)


def checked(level, seconds, threads):
    puzzle = carom.parse(json.dumps(level))
    result = carom.solve(puzzle, time_limit=seconds, memory_limit=MEGABYTES, threads=threads)
    if result.status != "stopped":
        agree(level["id"], bool(carom.verify(puzzle, str(result.moves), time_limit=0)), True)
        agree(level["id"], result.cost, level.get("optimal", result.cost))
    agree(level["id"], result.lower_bound <= level.get("optimal", result.lower_bound), True)
    return result


def race(name, path, levels):
    table("Atomix, on one thread", "Level", name, "Carom", "Ratio")
    ratios = []
    with Peer(name, path, warm_up=0) as peer:
        for level in levels:
            if theirs := peer.time(json.dumps(level)):
                ours = checked(level, None, threads=1).seconds
                ratios.append(theirs / ours)
                row(f"`{level['id']}`", duration(theirs), duration(ours), f"{ratios[-1]:.0f}×")
    if ratios:
        row("Geometric mean", "", "", f"{geometric_mean(ratios):.0f}×")


def count_solved(levels):
    results = [checked(level, SECONDS_IF_SOLVED, threads=2) for level in levels]
    seconds = [result.seconds for result in results if result.status == "solved"]
    missed = ", ".join(f"`{result.id}`" for result in results if result.status != "solved")
    table("Solved Atomix levels", "Levels", "Within 1 s", "Within 10 s", "Missed")
    row(len(levels), sum(each <= 1 for each in seconds), len(seconds), missed)
