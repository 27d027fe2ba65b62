"""The command as a process: killed, short of a stream, or held to its memory limit."""

import json
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

import psutil
import pytest
from support import COMMAND, ENDLESS, EXAMPLES, eventually

from carom.cli import solve
from carom.machine import pools
from carom.search.budget import Budget

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's signals and limits")
LEVEL = EXAMPLES / "level.txt"


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("command", ["solve", "generate", "judge"])
def test_no_work_outlives_the_command(command, number, tmp_path):
    busy, solution = tmp_path / "busy", tmp_path / "169199.py"
    solution.write_text(
        f"import time\ndef solution(board):\n open('{busy}', 'w')\n time.sleep(999)"
    )
    words = {
        "solve": ["solve", "-j2", *[json.dumps(ENDLESS)] * 3],
        "generate": ["generate", "slide", "-j2", "--size=5x5", "--moves=24", "--time-limit=999"],
        "judge": ["judge", solution, "--time-limit=999"],
    }[command]
    with subprocess.Popen([*COMMAND, *words], stdout=subprocess.PIPE) as child:
        family = psutil.Process(child.pid).children
        assert eventually(busy.exists if command == "judge" else lambda: len(family(True)) >= 2)
        members = family(True)
        child.send_signal(number)
        assert child.communicate(timeout=60)[0] == b""
    assert eventually(lambda: all(map(is_gone, members)))


def in_a_shell(words, redirection):
    script = ["sh", "-c", f'"$@" {redirection}', "sh", *COMMAND, *words]
    run = subprocess.run(script, capture_output=True, text=True)
    return run.returncode, run.stdout, run.stderr


@pytest.mark.parametrize(
    ("words", "redirection", "code", "out", "err"),
    [
        (["solve", LEVEL], ">&-", 2, "", "cannot write the output"),
        (["solve", "--json", "-j2", LEVEL], ">&-", 2, "", "cannot write the output"),
        (["generate", "pivot"], ">&-", 2, "", "cannot write the output"),
        (["--version"], ">&-", 2, "", "cannot write the output"),
        (["--help"], ">&-", 2, "", "cannot write the output"),
        (["check", "-q", LEVEL], ">&-", 0, "", ""),
        (["solve", "-q", "#R../#..G"], "2>&-", 0, "2\n", ""),
        (["solve", "-q", "#R../#..G"], "2>/dev/full", 0, "2\n", ""),
        (["solve", "R?G"], ">&- 2>&- <&-", 2, "", ""),
        (["solve", "-"], "<&-", 2, "", "there is no board here"),
        (["verify", LEVEL, "-"], "<&-", 1, "The goal at", ""),
    ],
)
def test_a_closed_stream(words, redirection, code, out, err):
    run = in_a_shell(words, redirection)
    assert (run[0], run[1][: len(out)], run[2].count("\n")) == (code, out, bool(err))
    assert err in run[2]


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    asked = []

    def pool(jobs, **settings):
        asked.append(jobs)
        return ProcessPoolExecutor(1)

    monkeypatch.setattr(pools, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(pools, "sys", type("Windows", (), {"platform": "win32"}))
    with pools.processes(200) as workers:
        assert asked == [workers.sharers] == [61]


def test_python_objects_count_toward_the_limit(tmp_path):
    """A rule set that hoards memory, which no budget could know of."""
    program = """if True:
        import sys, carom, carom.cli
        @carom.register
        class Hoarder(carom.Rules):
            name, hoard = "hoarder", []
            def step(self, state, action):
                while len(self.hoard) < 50:
                    self.hoard.append(bytearray(2**22))
                return "no"
        sys.exit(carom.cli.main())
    """
    for flags, code, status in ([], 0, "unsolvable"), (["--memory-limit=60"], 3, "stopped"):
        for command in ["analyze"], ["solve"], ["check"]:
            words = [sys.executable, "-c", program, *command, "--json", "--rules=hoarder", "R.G"]
            run = subprocess.run([*words, *flags], capture_output=True, text=True)
            if command != ["check"] or flags:
                assert (run.returncode, json.loads(run.stdout)["status"]) == (code, status)


def test_the_cap_ends_with_the_command(cli):
    import resource

    before = resource.getrlimit(resource.RLIMIT_DATA)
    assert cli("solve", "-q", "R.G", "--memory-limit=1e99").out == "1\n"
    assert resource.getrlimit(resource.RLIMIT_DATA) == before


@pytest.mark.parametrize("flags", [[], ["--all=3"], ["--then", "red@0,0"]])
def test_a_long_route_is_printed_in_pieces_to_the_same_record(cli, monkeypatch, flags):
    monkeypatch.setattr(Budget, "seconds", 0.5)
    words = "solve", "--json", "R../.../..F", *flags
    whole = cli(*words).out
    monkeypatch.setattr(solve, "MAX_MOVES_HELD", 0)
    in_pieces = cli(*words).out
    assert list(map(json.loads, in_pieces.splitlines())) == list(
        map(json.loads, whole.splitlines())
    )
