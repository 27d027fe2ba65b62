"""Verdicts under load, at the limits, at thresholds, and over several cases."""

import runpy
import subprocess
import sys
from contextlib import ExitStack

import pytest
from mutants import changed, mutant
from support import EXAMPLES, SWEEP

import carom
from carom.contests import REGISTRY, problems
from carom.judge import boards, ladder

JAVA_25 = """
void main() {
    String[] size = IO.readln().split(" ");
    List<String> rows = new ArrayList<>();
    IO.println(Integer.parseInt(size[0]) + Integer.parseInt(size[1]) - 1);
}
"""
LEETCODE = {
    "java": "class Solution { public boolean hasPath(int[][] m, int[] s, int[] d) {"
    " return List.of(1).size() == 1; } }",
    "cpp": "class Solution { public: bool hasPath(vector<vector<int>>& m, vector<int>& s,"
    " vector<int>& d) { return s != d; } };",
    "js": "var hasPath = function (maze, start, destination) { return start.length === 2; };",
    "py": "class Solution:\n    def hasPath(self, m: List[List[int]], s, d):\n"
    "        return bool(deque(s))\n",
}


@pytest.fixture
def coins(monkeypatch):
    """The example plug-in, which has no searched boards and no drafts of its own."""
    monkeypatch.setattr(REGISTRY, "loaded", dict(REGISTRY.loaded))
    plug_in = runpy.run_path(EXAMPLES / "plugins/coins.py")
    carom.register(plug_in["Coins"])
    return plug_in["TwoCoins"]


def test_a_busy_machine_changes_no_verdict(judge, first_failure):
    text = mutant("slide-key_collision")
    idle = judge("169199.py", text, "--no-cache")
    with ExitStack() as stack:
        for _ in range(8 if SWEEP else 2):
            busy = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while 1: pass"]))
            stack.callback(busy.kill)
        crowded = judge("169199.py", text, "--no-cache")
    assert (crowded["verdict"], crowded["boards_run"]) == ("wrong", idle["boards_run"])


def test_a_run_that_was_cut_short_is_no_plain_pass(cli, monkeypatch, tmp_path):
    monkeypatch.setattr("carom.judge.session.STAGE_SECONDS", -1)
    (file := tmp_path / "169199.py").write_text(changed("slide.py"))
    assert cli("judge", "-q", file).out == "pass (slow)\n"
    assert "PASS" not in cli("judge", file).out


@pytest.mark.parametrize(("file", "verdict"), [("1938.py", "crash"), ("15653.py", "pass")])
def test_each_problem_has_its_own_memory_limit(judge, limit_boards, file, verdict):
    limit_boards(2, 0, 0)
    report = judge(file, f"ballast = b'x' * 386 * 2**20\n{changed(file)}")
    assert report["verdict"] == verdict
    assert report["limits"] == {"seconds": 8, "megabytes": 288 if verdict == "crash" else 1056}


def test_a_brief_peak_of_memory_is_seen(judge, limit_boards):
    limit_boards(2, 0, 0)
    ballast = (
        'int main() {\n{ vector<char> all(300 << 20, 1); asm("" : : "r"(all.data()) : "memory"); }'
    )
    report = judge("2178.cpp", changed("2178.cpp", [("int main() {", ballast)]))
    assert (report["verdict"], report["error"]) == ("crash", "past the limit (memory)")


@pytest.mark.parametrize("problem", problems(), ids=lambda problem: problem.id)
def test_the_boards_reach_each_threshold(problem):
    thresholds = {9, 10, 11, 12} if problem.answer(11) == problem.answer(-1) else set()
    assert thresholds <= ladder.wanted_optima(problem)
    found = list(boards.ladder(problem))
    assert all(map(problem.allows, found))
    assert thresholds <= set(map(problem.optimum, found))


@pytest.mark.parametrize("cap", [9, 11])
def test_a_wrong_cap_is_caught_for_a_plug_in(judge, coins, first_failure, limit_boards, cap):
    carom.register(type("Coins", (coins,), {"id": "own-77777"}))
    report = judge("77777.py", changed("16197.py", [(">= 10", f">= {cap}")]))
    assert (report["verdict"], report["problem"]) == ("wrong", "own-77777")


def test_drafts_that_do_not_fit_the_input_are_refused(cli, coins, tmp_path):
    carom.register(type("Odd", (coins,), {"id": "own-77778", "breaches": lambda *_: ["no"]}))
    (file := tmp_path / "77778.py").write_text(changed("16197.py"))
    code, _, err = cli("judge", file)
    assert code == 2
    assert "`drafts`" in err


def test_what_one_case_leaves_behind_for_the_next(judge, fewer_boards):
    stale = [("moves = {start: 0}", "moves[start] = 0"), ("for _ in", "moves = {}\nfor _ in")]
    report = judge("7562.py", changed("7562.py", stale), "--problem=7562")
    assert report["board"].startswith("2\n")
    assert "after_another_case" in report["notes"]


def test_each_case_must_have_its_number(judge, fewer_boards):
    report = judge("4485.py", changed("4485.py", [("case += 1", "case = 1")]))
    assert report["expected"].startswith("Problem 2: ")
    assert report["got"].splitlines()[-1].startswith("Problem 1: ")


@pytest.mark.parametrize("ending", LEETCODE)
def test_a_method_with_several_arguments_and_no_imports(judge, first_failure, ending):
    report = judge(f"490.{ending}", LEETCODE[ending])
    assert (report["problem"], report["expected"], report["got"]) == (
        "leetcode-490",
        "false",
        "true",
    )


def test_java_without_a_class(judge, first_failure):
    report = judge("2178.java", JAVA_25)
    assert (report["verdict"], type(report["got"])) == ("wrong", int)


@pytest.mark.parametrize(("name", "language"), [("a.kt", "Kotlin"), ("a.swift", "Swift")])
def test_a_language_that_is_not_supported(cli, tmp_path, name, language):
    (tmp_path / name).write_text("fun solution(board: Array<String>): Int = 1")
    assert f"{language} is not supported" in cli("judge", tmp_path / name).err
