"""Limits, interrupts and batches. How quickly a limit acts is measured by the benchmark."""

import itertools
import json
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from support import COMMAND, ENDLESS, NO_ROUTE, PIVOT, RECORD, SLIDE

import carom
from carom.machine import memory
from carom.model.puzzle import COLORS
from carom.search import budget

CORRIDOR = ["RD.." + ".D.." * 200_000 + "D", "...D" * 200_000 + "..GDD"]
KERNELS = {
    "runs": CORRIDOR + ["D" * len(CORRIDOR[0])] * 7,
    "lone": [row.replace("G", "F") for row in CORRIDOR],
    "pivot": [[0, 0]] * 600_000,
    "game": RECORD,
    "general": carom.parse(RECORD).replace(no_rebounds=True),
}


@pytest.mark.sanitized
@pytest.mark.parametrize("kernel", KERNELS)
def test_each_kernel_stops_at_each_limit_with_a_true_bound(kernel):
    puzzle = carom.parse(KERNELS[kernel])
    optimum = 26 if kernel == "general" else carom.solve(puzzle).length
    cancelled = threading.Event()
    cancelled.set()
    limits = [("time", {"time_limit": 0}), ("interrupt", {"cancel": cancelled})]
    limits += [("memory", {"memory_limit": megabytes}) for megabytes in (0, 0.5, 3)]
    for reason, limit in limits:
        result = carom.solve(puzzle, **limit)
        assert (result.status, result.reason, result.length) == ("stopped", reason, None)
        assert 1 <= result.lower_bound <= optimum


@pytest.mark.sanitized
def test_a_search_can_be_stopped_at_any_of_its_pauses():
    class After:
        def __init__(self, looks):
            self.looks = looks

        def is_set(self):
            self.looks -= 1
            return self.looks < 0

    for looks in (1, 2, 3, 5, 8, 13, 21):
        assert carom.solve(ENDLESS, cancel=After(looks)).reason == "interrupt"
        report = carom.analyze("A439+40+C7079289+39", time_limit=600, cancel=After(looks))
        assert (report.reason, report.reachable) == ("interrupt", None)


@pytest.mark.sanitized
@pytest.mark.parametrize(
    ("rows", "cols", "robots", "length"),
    [
        (10_000, 10_000, 1, 2),
        (1, 10**8, 1, 1),
        (10**8, 1, 1, 1),
        (128, 128, 8, 2),
        (1, 16_384, 8, 1),
    ],
)
def test_the_largest_boards(rows, cols, robots, length):
    placed = [carom.Robot(name, (divmod(i, cols),)) for i, name in enumerate(COLORS[:robots])]
    goal = carom.Goal((rows - 1, cols - 1), placed[-1].name)
    puzzle = carom.Puzzle(carom.Board(rows, cols, bytes(rows * cols)), placed, [goal])
    assert carom.solve(puzzle).length == length


@pytest.mark.sanitized
def test_the_largest_pivot_board():
    board, robot = carom.Board(10_000, 10_000, bytes(10**8)), carom.Robot("red", ((0, 0), (0, 1)))
    puzzle = carom.Puzzle(board, [robot], [carom.Goal((9999, 9999))], rules="pivot")
    assert carom.solve(puzzle).length == 19_997


@pytest.mark.sanitized
def test_the_bound_rises_with_the_memory_allowed():
    bounds = [carom.solve(RECORD, memory_limit=megabytes).lower_bound for megabytes in (1, 20, 60)]
    assert bounds == sorted(set(bounds))
    assert bounds[-1] <= 24


def test_the_default_memory_limit_comes_from_the_machine(monkeypatch):
    monkeypatch.setattr(memory, "free_memory", lambda: 30 * 2**20)
    assert carom.solve(ENDLESS).reason == "memory"


def test_a_failed_allocation_is_a_stopped_result(monkeypatch):
    def refuse(size):
        raise OSError("Cannot allocate memory")

    monkeypatch.setattr("carom.search.memory._mapped", refuse)
    assert carom.solve(RECORD).reason == "memory"


@pytest.mark.parametrize(
    ("group", "files"),
    [
        (
            "0::/a/b",
            {
                "a/memory.max": "5000",
                "a/memory.current": "3000",
                "a/memory.stat": "inactive_file 500",
                "a/b/memory.max": "max",
            },
        ),
        (
            "3:cpu:/x\n4:memory:/a",
            {"memory/memory.limit_in_bytes": "3000", "memory/memory.usage_in_bytes": "500"},
        ),
    ],
)
def test_a_containers_limit_is_found(tmp_path, group, files):
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (files | {"proc/self/cgroup": group}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert memory.free_memory(tmp_path) == 2500


def test_progress_is_reported(monkeypatch):
    monkeypatch.setattr(budget, "SECONDS_BETWEEN_REPORTS", 0)
    monkeypatch.setattr(budget.Budget, "_next_report", 0)
    reports = []
    carom.solve(RECORD, progress=reports.append)
    bounds = [report.lower_bound for report in reports]
    assert bounds == sorted(bounds)
    assert bounds[0] < bounds[-1] <= 24
    assert reports[-1].megabytes > 10


@pytest.mark.parametrize("limit", [-1, float("nan"), "soon"])
def test_a_limit_that_is_none_is_refused(limit):
    with pytest.raises(carom.PuzzleError, match="time_limit"):
        carom.solve(SLIDE, time_limit=limit)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_batch_keeps_its_order_past_bad_and_stopped_puzzles(cli, jobs):
    lines = [*[json.dumps(SLIDE)] * 40, "{}", json.dumps(ENDLESS), *[json.dumps(NO_ROUTE)] * 40]
    run = cli("solve", "-q", "-", "--jobs", jobs, "--memory-limit", "5", stdin="\n".join(lines))
    assert (run.code, run.out.split()) == (2, ["7"] * 40 + ["error", "stopped"] + ["-1"] * 40)


def test_a_stopped_search_exits_with_3(cli):
    run = cli("solve", "--json", RECORD, "--time-limit", "0")
    assert run.code == 3
    assert (
        json.loads(run.out).items()
        >= {"status": "stopped", "reason": "time", "length": None}.items()
    )
    assert "No route is shorter than" in cli("solve", RECORD, "--time-limit", "0").out


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_keeps_the_answers_so_far(jobs):
    command = [*COMMAND, "solve", "--json", "--jobs", jobs, json.dumps(SLIDE), json.dumps(ENDLESS)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, start_new_session=True, **pipes) as child:
        assert json.loads(child.stdout.readline())["length"] == 7
        threading.Timer(1, os.killpg, (child.pid, signal.SIGINT)).start()
        out, err = child.communicate(timeout=60)
    assert (child.returncode, err) == (130, "")
    assert json.loads(out).items() >= {"status": "stopped", "reason": "interrupt"}.items()


@pytest.mark.parametrize("jobs", [None, 3])
def test_solve_many_streams_an_endless_input(jobs):
    results = carom.solve_many(itertools.cycle([SLIDE, "nonsense", PIVOT, NO_ROUTE]), jobs=jobs)
    assert [r.length for r in itertools.islice(results, 2000)] == [7, None, 7, -1] * 500


class Poison:
    def __reduce__(self):
        return os._exit, (1,)


def test_a_dead_worker_gives_errors_and_not_a_hang():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        results = list(carom.solve_many([SLIDE, Poison(), *[SLIDE] * 20], executor=pool, jobs=1))
    assert len(results) == 22
    assert "worker failed" in results[1].message
