"""The judge's verdicts, limits, cache and report."""

import json
import signal
import subprocess
import time

import psutil
import pytest
from mutants import changed, mutant
from support import COMMAND, EXAMPLES, need, swept

import carom
from carom.judge import cache

SPINNING = (
    "import time",
    "end = time.process_time() + 0.15",
    "while time.process_time() < end: pass",
)


def starting_with(*lines):
    """The right slide solution, with more lines at the top of its function."""
    head = "def solution(board):\n"
    return changed("slide.py", [(head, head + "".join(f"    {line}\n" for line in lines))])


def test_a_slow_program_passes_with_the_board_that_shows_it(judge, large_boards):
    text = starting_with("if len(board) > 60 < len(board[0]): __import__('time').sleep(99)")
    report = judge("a.py", text, "--time-limit", "1")
    assert (report["verdict"], report["slow"]) == ("pass", True)
    assert len(report["board"]) > 60


def test_a_program_that_is_slow_on_every_board_is_not_taken_to_hang(
    judge, limit_boards, monkeypatch
):
    limit_boards(4, 1, 1)
    for name, value in (("SUSPECT", 0.05), ("BRIEF", 0.02)):
        monkeypatch.setattr(f"carom.judge.session.{name}_SECONDS", value)
    report = judge("a.py", starting_with(*SPINNING), "--rules=slide")
    assert (report["verdict"], report["slow"]) == ("pass", True)


def test_state_that_no_harness_can_reset_accuses_nobody(judge, limit_boards):
    limit_boards(8, 1, 1)
    text = starting_with("import sys", "if hasattr(sys, 'used'): return 99", "sys.used = True")
    assert judge("a.py", text)["verdict"] == "pass"


@pytest.mark.parametrize(
    ("line", "verdict", "error"),
    [
        ("while True: print('x' * 999)", "timeout", "timeout"),
        ("while True: board.append(b'x' * len(board) * 10**6)", "crash", "memory"),
        *swept(("__import__('os')._exit(4)", "crash", "code 4")),
        ("__import__('ctypes').string_at(0)", "crash", "Segmentation"),
        ("return solution(board)", "crash", "RecursionError"),
        ("return input()", "crash", "EOFError"),
    ],
)
def test_a_program_that_gives_no_answer(judge, first_failure, line, verdict, error):
    limits = "--memory-limit=64", "--time-limit=0.5", "--rules=slide"
    report = judge("a.py", starting_with(line), *limits)
    assert (report["verdict"], report["got"], report["diagnosis"]) == (verdict, None, None)
    assert error in report["error"]


def test_endless_raw_output_is_cut_off(judge, first_failure, monkeypatch):
    monkeypatch.setattr("carom.judge.processes.child.MAX_OUTPUT", 2**18)
    text = "function solution(b) { for (;;) require('fs').writeSync(1, 'G'.repeat(999)); }"
    report = judge("a.js", text, "--rules", "slide")
    assert report["verdict"] == "crash"
    assert "printed more than" in report["error"]


@pytest.mark.parametrize(("value", "got"), [("None", "None"), ("'7'", "'7'"), ("True", "True")])
def test_an_answer_must_be_a_number(judge, first_failure, value, got):
    report = judge("a.py", starting_with(f"return {value}"))
    assert (report["verdict"], report["got"]) == ("wrong", got)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, None])
def test_everything_that_the_program_started_ends_with_the_judge(tmp_path, ending):
    pids = tmp_path / "pids"
    text = starting_with(
        "import os, subprocess, time",
        "child = subprocess.Popen(['sleep', '600'])",
        f"print(os.getpid(), child.pid, file=open({str(pids)!r}, 'a'), flush=True)",
        "time.sleep(600)",
    )
    (tmp_path / "a.py").write_text(text)
    command = [*COMMAND, "judge", tmp_path / "a.py", "--time-limit=0.5", "--rules=slide"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while ending and process.poll() is None and not (pids.exists() and pids.read_text()):
            time.sleep(0.02)
        if ending:
            process.send_signal(ending)
        assert process.wait() == (130 if ending else 1)
    started = set(map(int, pids.read_text().split()))

    def survivors():
        listed = psutil.process_iter(["status"])
        return [p for p in listed if p.pid in started and p.info["status"] != "zombie"]

    psutil.wait_procs(survivors(), timeout=5)
    assert started
    assert survivors() == []


def test_the_last_failing_board_is_tried_first(judge, first_failure, limit_boards):
    limit_boards(None, 1, 1)
    first = judge("a.py", mutant("slide-start_is_wall"), "--seed", "3")
    assert first["boards_run"] > 1
    assert judge("a.py", mutant("slide-start_is_wall"), "--seed", "3", "--no-cache") == first
    assert judge("a.py", mutant("slide-start_is_wall"), "--seed", "3") == first | {"boards_run": 1}
    assert judge("a.py", changed("slide.py"))["verdict"] == "pass"


@pytest.mark.parametrize("entry", ["", "{", "7", "[]", '[""]', json.dumps([[0, 0, 1, 0, 0]] * 5)])
def test_a_damaged_or_illegal_cached_board_is_ignored(tmp_path, entry):
    problem = carom.problem(60063)
    cache.remember(tmp_path, problem.id, entry)
    assert cache.recall(tmp_path, problem) is None


def test_a_cache_that_cannot_be_written_costs_no_verdict(judge, first_failure, tmp_path):
    (tmp_path / "cache").write_text("a file")
    assert judge("a.py", mutant("slide-walks"))["verdict"] == "wrong"


def test_unclear_rules_are_asked_for(cli, first_failure, tmp_path):
    (file := tmp_path / "a.py").write_text("def solution(board):\n    return 7  # 'G'\n")
    code, _, err = cli("judge", file)
    assert code == 2
    assert "--rules" in err
    assert cli("judge", file, "--rules", "slide", "-q")[:2] == (1, "wrong\n")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.rs", b"fn solution() {}", "Rust"),
        ("a.x", b"?", "language"),
        ("a.py", b"\0\1\2\3", "binary"),
        ("", b"", "read"),
    ],
)
def test_a_file_that_cannot_be_judged(cli, tmp_path, name, data, cause):
    if name:
        (tmp_path / name).write_bytes(data)
    code, out, err = cli("judge", tmp_path / name)
    assert (code, out) == (2, "")
    assert cause in err


def test_the_report_in_korean(cli, tmp_path, monkeypatch):
    need("javac")
    (file := tmp_path / "a.java").write_text(changed("slide.java", [("return -1", "return 0")]))
    monkeypatch.setenv("LC_ALL", "ko_KR.UTF-8")
    out = cli("judge", file).out
    assert "오답" in out
    assert 'new String[] {"' in out
    assert "0을 반환" in out
    assert "읽을 수 없습니다" in cli("judge", EXAMPLES / "none.py").err
    assert "cannot be read" in cli("judge", EXAMPLES / "none.py", "--lang", "en").err


def test_the_help_says_that_it_is_no_sandbox(cli):
    assert "no sandbox" in cli("judge", "--help").out
