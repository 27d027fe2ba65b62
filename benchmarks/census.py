"""The census of four robots, on the boards of census4."""

import json
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median

from deals import lines_of
from game import Peer
from report import agree, duration, peak_megabytes, row, table

import carom

RECORD = "7650+42+E2302B12+C9"  # 25 moves


def run(options):
    table("The census", "Boards", "Median", "Slowest", "Peak memory")
    slowest = 0
    for lookups in (False, True):
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            seconds, peak = fresh.submit(measure, lookups).result()
        slowest = max(slowest, *seconds)
        cells = duration(median(seconds)), duration(max(seconds)), f"{peak:.0f} MB"
        name = f"{len(seconds)}, with lookups" if lookups else len(seconds)
        row(name, *cells)
    record = next(line for line in lines_of("hard4") if RECORD in line)
    for name, path in (peer.split("=", 1) for peer in options.peer):
        with Peer(name, path) as peer:
            if theirs := peer.time(record):
                print(f"\n{name} takes {duration(theirs)} for the 25-move record alone, which is")
                print(f"{theirs / slowest:.1f} times the slowest census.")


def measure(lookups):
    seconds = []
    for line in lines_of("census4")[: 2 if lookups else None]:
        record, began = json.loads(line), time.perf_counter()
        counts = carom.census(line, lookups=lookups).counts
        seconds.append(time.perf_counter() - began)
        agree(record["id"], list(counts), record["census"])
    return seconds, peak_megabytes()
