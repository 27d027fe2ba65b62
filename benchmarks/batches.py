"""Whether a batch's memory stays flat as it grows."""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import boards
from report import agree, duration, row, table

COUNTS = (10_000, 100_000)
# A process of its own, so that the figure is not that of whatever started it.
MEASURED = """
import sys, report, carom.cli
carom.cli.main(sys.argv[1:])
print(report.peak_megabytes())
"""


def run(options):
    rng = random.Random(options.seed)
    lines = [json.dumps(boards.random_slide(rng, 12, 0.2)) + "\n" for _ in range(max(COUNTS))]
    table("Long batches", "Jobs", *(f"{count:,} puzzles" for count in COUNTS))
    with tempfile.TemporaryDirectory() as folder:
        for jobs in (1, 2):
            runs = [measure(Path(folder, "a.jsonl"), lines[:count], jobs) for count in COUNTS]
            cells = (f"{duration(seconds)}, {peak:.0f} MB" for seconds, peak in runs)
            row(jobs, *cells)


def measure(file, lines, jobs):
    file.write_text("".join(lines))
    command = [sys.executable, "-c", MEASURED, "solve", "--json", f"--jobs={jobs}", file]
    began = time.perf_counter()
    *answers, peak = subprocess.check_output(command, cwd=Path(__file__).parent).splitlines()
    agree("answers", len(answers), len(lines))
    return time.perf_counter() - began, float(peak)
