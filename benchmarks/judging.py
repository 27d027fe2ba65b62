"""The seconds from `carom judge` to a verdict, on the tests' right and faulty programs."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from report import duration, row, table

sys.path.append(str(Path(__file__).parent.parent / "tests"))
import mutants

HANGS = {
    "slide.py": ("queue.popleft()", "queue[0]"),
    "slide.js": ("!visited.has(`${nr},${nc}`)", "true"),
    "slide.cpp": ("; waiting.pop())", ";)"),
    "slide.java": ("queue.poll()", "queue.peek()"),
}


def run(options):
    def judged(name, text):
        """The file is named after its problem, as most kept ones are."""
        return timed(mutants.problem_of(name) + (Path(name).suffix or ".py"), text, options.seed)

    faulty = {name: judged(name, mutants.mutant(name)) for name in mutants.LISTED | mutants.COSTLY}
    files = sorted(path.name for path in mutants.SOLUTIONS.glob("*.*"))
    files += [f"{number}.py" for number in mutants.DERIVED]
    right = [judged(name, mutants.changed(name)) for name in files]
    hung = [judged(name, mutants.changed(name, [HANGS[name]])) for name in HANGS]
    named = sum(report.get("diagnoses") == [name] for name, (report, _) in faulty.items())
    table("The judge", "Programs", "Faulted", "Median", "Slowest")
    for title, runs in (
        (f"{len(faulty)} faulty, {named} named", faulty.values()),
        (f"{len(right)} right, in four languages", right),
        (f"{len(hung)} that hang, in four languages", hung),
    ):
        failed = sum(report["verdict"] != "pass" or report["slow"] for report, _ in runs)
        times = [seconds for _, seconds in runs]
        row(title, failed, duration(statistics.median(times)), duration(max(times)))


def timed(name, text, seed):
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, name)).write_text(text, "utf-8")
        command = [sys.executable, "-m", "carom", "judge", "--json", "--no-cache", f"--seed={seed}"]
        began = time.perf_counter()
        output = subprocess.run([*command, file], stdout=subprocess.PIPE).stdout
        return json.loads(output), time.perf_counter() - began
