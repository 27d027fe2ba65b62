"""Many threads, long batches, and output that cannot be written."""

import itertools
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import COMMAND, EXAMPLES, PIVOT, SLIDE, SWEEP, random_matrix, records, seeds

import carom

LEVEL = EXAMPLES / "level.txt"
WRITERS = [
    ["solve", LEVEL],
    ["solve", "--json", "--jobs=2", *[LEVEL] * 50],
    ["verify", LEVEL, "up"],
    ["convert", LEVEL],
    ["analyze", LEVEL],
    ["generate", "slide", "--count=99999"],
    ["generate", "slide", "--count=99999", "--jobs=2"],
    ["draw", LEVEL],
    ["judge", EXAMPLES / "faulty_solution.py"],
    ["play", "--no-browser", "--port=0"],
    ["--version"],
]


@pytest.mark.sanitized
def test_eight_threads_give_what_one_gives():
    games = [
        record for record in records("games.jsonl") if record["optimal"] < (20 if SWEEP else 14)
    ]
    puzzles = [*games, *records("rule_mix.jsonl"), SLIDE, PIVOT]
    puzzles += [random_matrix(rng, 100, 100, 0.1) for rng in seeds(20)]

    def work(puzzle):
        report = None if puzzle in games else carom.analyze(puzzle)
        return carom.min_moves(puzzle), carom.solve(puzzle, all_routes=3), report

    alone = list(map(work, puzzles))
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, puzzles * 2)) == alone * 2


@pytest.mark.parametrize("jobs", [None, 2])
def test_a_batch_reads_only_a_little_ahead_of_its_answers(jobs):
    drawn = itertools.count()
    results = carom.solve_many((next(drawn) * 0 or "R.G" for _ in range(30_000)), jobs=jobs)
    assert {result.length for result in itertools.islice(results, 2_000)} == {1}
    assert next(drawn) < 7_000


def written_to(descriptor, words):
    run = subprocess.run([*COMMAND, *words], stdout=descriptor, stderr=subprocess.PIPE, text=True)
    os.close(descriptor)
    return run.returncode, run.stderr


@pytest.mark.parametrize("words", WRITERS, ids=lambda words: words[0])
def test_a_closed_pipe_ends_quietly(words):
    reader, writer = os.pipe()
    os.close(reader)
    is_fault = words[0] in ("verify", "judge")  # a verdict stands, whoever reads it
    assert written_to(writer, words) == (int(is_fault), "")


@pytest.mark.parametrize("flags", [[], ["-q"], ["--json"]])
def test_check_gives_its_verdict_on_every_level_though_its_reader_has_gone(flags):
    reader, writer = os.pipe()
    os.close(reader)
    assert written_to(writer, ["check", *flags, LEVEL, LEVEL, EXAMPLES / "no_route.txt"]) == (1, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("words", WRITERS, ids=lambda words: words[0])
def test_a_full_disk_gets_one_message(words):
    code, err = written_to(os.open("/dev/full", os.O_WRONLY), words)
    assert (code, err) == (2, "carom: cannot write the output: No space left on device\n")
