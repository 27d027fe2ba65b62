"""How soon a limit or Ctrl-C ends a search that has grown large."""

import json
import signal
import subprocess
import sys
import time

from report import agree, duration, row, table

import carom

SECONDS = 6
NAMES = ("red", "green", "blue", "yellow", "silver")
# Where no wall stops a robot, it takes a tower of helpers to reach the middle.
ENDLESS = {
    "game kernel": {
        "rows": 16,
        "cols": 16,
        "walls": [[i, 0, "right"] for i in range(1, 15)],
        "robots": {name: [0, i] for i, name in enumerate(NAMES)},
        "goals": [{"cell": [8, 8], "robot": "red"}],
    },
    "general kernel": {
        "rows": 128,
        "cols": 128,
        "robots": {name: [i, i] for i, name in enumerate(NAMES)},
        "goals": [{"cell": [50, 50], "robot": "red"}],
    },
}


def run(options):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    table("Stopping", "Search", "Past `time_limit`", "From Ctrl-C to exit")
    for name, puzzle in ENDLESS.items():
        began = time.perf_counter()
        result = carom.solve(puzzle, time_limit=SECONDS)
        late = time.perf_counter() - began - SECONDS
        if result.reason != "time":
            sys.exit(f"the {name} ended before its limit: {result}")
        command = [sys.executable, "-m", "carom", "solve", "--json", json.dumps(puzzle)]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
            time.sleep(SECONDS)
            began = time.perf_counter()
            child.send_signal(signal.SIGINT)
            agree("the exit code after Ctrl-C", child.wait(), 130)
        lag = time.perf_counter() - began
        row(
            name,
            duration(late),
            duration(lag),
        )
