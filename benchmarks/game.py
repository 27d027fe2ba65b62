"""The board game, beside any peers. docs/benchmark.md describes a peer's driver."""

import json
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from report import agree, duration, peak_megabytes, row, table, verdict

import carom

DATA = Path(__file__).with_name("data")
SETS = ("typical4", "typical5", "hard4", "hard5")
MEGABYTES = {"hard4": 250, "hard5": 1000}
RATIOS = {
    ("driftingdroids", "hard4"): 10,
    ("driftingdroids", "hard5"): 10,
    ("driftingdroids", "typical5"): 5,
    ("fogleman", "typical4"): 2,
}
WARM_UP = 3  # passes over typical4, so that a just-in-time compiler has done its work


def run(options):
    sets = {name: (DATA / f"{name}.jsonl").read_text().splitlines() for name in SETS}
    table("Ricochet Robots", "Set", "Puzzles", "CPU time", "Slowest", "Peak memory", "Target")
    for name, lines in sets.items():
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            seconds, peak = fresh.submit(measure, lines).result()
        target = (
            verdict(peak <= MEGABYTES[name], f"{MEGABYTES[name]} MB") if name in MEGABYTES else ""
        )
        row(
            f"`{name}`",
            len(lines),
            duration(sum(seconds)),
            duration(max(seconds)),
            f"{peak:.0f} MB",
            target,
        )
    if not options.peer:
        print("\nNo peer was given, so there are no ratios. Pass --peer NAME=PATH.")
        return
    table("Against peers", "Set", "Peer", "Puzzles", "Peer's time", "Carom's", "Ratio", "Target")
    for peer in options.peer:
        race(*peer.split("=", 1), sets)


def measure(lines):
    carom.solve("0765+42+2E21BD0F+93", time_limit=0)  # loads the modules
    return [time_carom(line) for line in lines], peak_megabytes()


def time_carom(line):
    """One cold solve, with its tables. Reading the puzzle is not counted, for a peer either."""
    puzzle = carom.parse(line)
    began = time.process_time()
    length = carom.solve(puzzle).length
    seconds = time.process_time() - began
    agree(puzzle.id, length, json.loads(line)["optimal"])
    return seconds


def race(name, path, sets):
    with subprocess.Popen([path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:

        def time_peer(line):
            print(line, file=peer.stdin, flush=True)
            reply = peer.stdout.readline().split()
            if not reply:
                sys.exit(f"{name} stopped answering")
            if reply == ["skip"]:
                return None
            agree(name, int(reply[0]), json.loads(line)["optimal"])
            return float(reply[1])

        for line in sets["typical4"] * WARM_UP:
            time_peer(line)
            time_carom(line)
        for set_name, lines in sets.items():
            pairs = [
                (seconds, time_carom(line))
                for line in lines
                if (seconds := time_peer(line)) is not None
            ]
            if not pairs:
                continue
            total, ours = map(sum, zip(*pairs, strict=True))
            floor = RATIOS.get((name.lower(), set_name))
            cells = (f"`{set_name}`", name, len(pairs), duration(total), duration(ours))
            row(
                *cells,
                f"{total / ours:.1f}×",
                verdict(total / ours >= floor, f"{floor}×") if floor else "",
            )
