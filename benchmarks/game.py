"""The board game, beside any peers. docs/benchmark.md describes a peer's driver."""

import json
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median

from deals import HARD, KINDS, TYPICAL, lines_of, time_carom
from report import agree, duration, peak_megabytes, row, table

import carom

WARM_UP = 3  # passes over typical4, so that a just-in-time compiler has done its work


class Peer(subprocess.Popen):
    def __init__(self, name, path, warm_up=WARM_UP):
        super().__init__([path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.name = name
        for line in lines_of("typical4") * warm_up:
            self.time(line)

    def time(self, line):
        """Its CPU seconds, or None if it skips the puzzle."""
        print(line, file=self.stdin, flush=True)
        reply = self.stdout.readline().split()
        if not reply:
            sys.exit(f"{self.name} stopped answering")
        if reply == ["skip"]:
            return None
        agree(self.name, int(reply[0]), json.loads(line)["optimal"])
        return float(reply[1])


def run(options):
    table("Ricochet Robots", "Set", "Puzzles", "All", "Median", "Slowest", "Peak memory")
    for name in (*TYPICAL, *HARD, *KINDS):
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            seconds, peak = fresh.submit(measure, lines_of(name)).result()
        times = (duration(figure(seconds)) for figure in (sum, median, max))
        row(f"`{name}`", len(seconds), *times, f"{peak:.0f} MB")
    if not options.peer:
        print("\nNo peer was given, so there are no ratios. Pass --peer NAME=PATH.")
        return
    columns = "Peer's time", "Carom's", "Ratio", "Of medians"
    table("Against peers", "Set", "Peer", "Puzzles", *columns)
    for name, path in (peer.split("=", 1) for peer in options.peer):
        with Peer(name, path) as peer:
            for set_name in ("typical4", "typical5", "hard4", "hard5"):
                race(peer, set_name)


def measure(lines):
    carom.solve("0765+42+2E21BD0F+93", time_limit=0)  # loads the modules
    return [time_carom(line, threads=1) for line in lines], peak_megabytes()


def race(peer, name):
    pairs = [
        (time, time_carom(line, threads=1)) for line in lines_of(name) if (time := peer.time(line))
    ]
    if not pairs:
        return
    theirs, ours = zip(*pairs, strict=True)
    ratio = sum(theirs) / sum(ours)
    cells = f"`{name}`", peer.name, len(pairs), duration(sum(theirs)), duration(sum(ours))
    ratios = f"{ratio:.1f}×", f"{median(theirs) / median(ours):.1f}×"
    row(*cells, *ratios)
