"""Whole programs on standard input, and finding out which problem a file is meant for."""

import subprocess
import sys
from pathlib import Path

import pytest
from mutants import changed, mutant, solution_to
from support import SWEEP, need, records, swept

from carom.contests import problems
from carom.judge.identify import named_in
from carom.judge.processes.languages import HARNESS
from carom.judge.source import Source

READ_JS = 'require("fs").readFileSync("/dev/stdin").toString().trim().split("\\n");'
JAVA_MAIN = "public static void main(String[] args) throws IOException {"
HABITS = {
    "a file for input, and a thread": (
        "2206.py",
        [
            ("n, m =", "import sys, threading\nsys.stdin = open('../data/예제.txt')\nn, m ="),
            ("print(search(1))", "threading.Thread(target=lambda: print(search(1))).start()"),
        ],
    ),
    "raw bytes, and a hard exit": (
        "2178.py",
        [
            (
                "n, m =",
                "import io, os\nsys.stdin = io.StringIO(os.read(0, 1 << 20).decode())\nn, m =",
            ),
            ("print(cells)", "os.write(1, b'%d' % cells)"),
            ("sys.exit()", "os._exit(0)"),
        ],
    ),
    "a function on /dev/stdin": ("2178.js", []),
    "a file beside it, and exit": (
        "2178.js",
        [
            ('"/dev/stdin").toString()', '`${__dirname}/input.txt`, "utf8")'),
            ("return cells;", "{ process.stdout.write(`${cells}`); process.exit(); }"),
        ],
    ),
    "readline": (
        "2178.js",
        [
            (
                READ_JS,
                '[];\nconst rl = require("readline").createInterface({ input: process.stdin });',
            ),
            (
                "console.log(solution(lines));",
                'rl.on("line", l => lines.push(l)).on("close", () => console.log(solution(lines)))',
            ),
        ],
    ),
    "freopen, and exit": (
        "2178.cpp",
        [
            ("int main() {", 'int main() {\nfreopen("C:\\\\ps\\\\in.txt", "r", stdin);'),
            ("[m - 1];", "[m - 1];\nexit(0);"),
        ],
    ),
    "a package, a file, and System.exit": (
        "2206.java",
        [
            ("import java.io", "package boj.gold;\nimport java.io"),
            ("class Main", "class 벽부수기"),
            (JAVA_MAIN, f'{JAVA_MAIN}\nSystem.setIn(new FileInputStream("res/input_a.txt"));'),
        ],
    ),
}


@pytest.mark.parametrize(
    "problem", problems()[2 :: 1 if SWEEP else 3], ids=lambda problem: problem.id
)
def test_a_right_solution_passes_for_its_own_problem_with_no_hint(judge, fewer_boards, problem):
    """The other boards meet these solutions in `test_problems.py`."""
    report = judge("a.py", changed(solution_to(problem.id)))
    assert (report["verdict"], report["problem"]) == ("pass", problem.id)
    assert not report["assumed"]


@pytest.mark.parametrize("habit", HABITS)
def test_a_right_program_passes_whatever_its_habits(judge, fewer_boards, habit):
    file, changes = HABITS[habit]
    report = judge("내 풀이" + Path(file).suffix, changed(file, changes))
    assert (report["verdict"], report["problem"]) == ("pass", f"boj-{Path(file).stem}")
    assert ("redirected" in report["notes"]) == ("file" in habit or "freopen" in habit)


@pytest.mark.parametrize(
    ("file", "old", "new", "verdict", "found"),
    [
        ("2178.py", "print(cells)", "print(n, m); print(cells)", "wrong", "extra_output"),
        ("2178.py", "print(cells)", "pass", "wrong", "no_output"),
        ("2178.py", "sys.exit()", "sys.exit(3)", "crash", "exited with code 3"),
        ("2178.py", "nr < n", "nr <= n", "crash", "IndexError"),
        ("2178.js", "open[a]?.[b]", "open[a][b]", "crash", "TypeError"),
        *swept(("2178.cpp", "far[0][0] = 1", "far[0][0] = 0", "wrong", "boj-2178-one_too_few")),
        *swept(("2206.java", "visited[broken]", "visited[0]", "wrong", "boj-2206-shared_visited")),
        ("2206.java", "r >= n", "r > n", "crash", "ArrayIndexOutOfBounds"),
    ],
)
def test_a_faulty_program(judge, request, file, old, new, verdict, found):
    if verdict == "crash":
        request.getfixturevalue("first_failure")
    report, before = judge(file, changed(file, [(old, new)])), changed(file)
    assert (report["verdict"], report["assumed"]) == (verdict, False)
    assert found in (report["error"] or [report["diagnosis"], *report["notes"]])
    assert report["board"].endswith("\n")
    if found.endswith(("Error", "Bounds")):
        assert 0 <= report["line"] - before[: before.index(old)].count("\n") - 1 <= 1


SHOWN = {
    "LoadJunit.java": {"verdict": "pass"},
    "OwnMapClass.java": {"verdict": "pass"},
    "load_numbered_attempts.py": {"verdict": "pass", "function": "solution2"},
    "rare_pivot_marks_per_cell_and_axis.py": {"diagnosis": "pivot-visited_per_cell_and_axis"},
    "rare_pivot_turn_gated_by_sidestep.py": {"diagnosis": "pivot-turn_gated_by_sidestep"},
    "rare_slide_late_mark.py": {"slow": True, "diagnosis": "slide-late_mark"},
    "faulty_goal_blocks_first_step.py": {"diagnosis": "slide-goal_is_wall"},
    "faulty_none_for_unreachable.py": {"diagnosis": "slide-none_for_unreachable"},
    "faulty_off_by_one.py": {"diagnosis": "slide-one_too_many"},
    "right_for_another_problem.py": {"verdict": "pass", "problem": "programmers-1844"},
    "failing_top_statement.py": {"verdict": "pass"},
    "slow_list_of_marks.py": {"diagnosis": "pivot-list_for_visited", "line": 18},
    "strict_crash.js": {"verdict": "crash", "line": 4},
}


@pytest.mark.parametrize("name", [n for n in SHOWN if SWEEP or not n.startswith(("rare", "slow"))])
def test_programs_like_those_that_learners_publish(judge, limit_boards, name):
    (record,) = (record for record in records("programs.jsonl") if record["name"] == name)
    wanted = SHOWN[name]
    if wanted.get("verdict") == "pass":
        limit_boards(40, 5, 1)
    report = judge(name, record["text"], "--seed", str(len(name)), "--time-limit", "2")
    assert {key: report[key] for key in wanted} == wanted
    if name.startswith("failing"):
        assert [(each["line"], each["cause"][:12]) for each in report["left_out"]] == [
            (3, "FileNotFound")
        ]
    if name.startswith("load"):
        assert judge(name, record["text"], "--function", "solution1")["verdict"] == "wrong"


@pytest.mark.parametrize(
    ("path", "text", "id"),
    [
        ("ps/BOJ2206.py", "", "boj-2206"),
        ("백준/13460. 구슬 탈출 2/a.py", "", "boj-13460"),
        ("a/구슬탈출.py", "", "boj-13459"),
        ("a/구슬_탈출_4.py", "", "boj-15653"),
        ("a/\u1106\u1175\u1105\u1169\u1110\u1161\u11b7\u1109\u1162\u11a8.py", "", "boj-2178"),
        ("2178/a.py", "# https://www.acmicpc.net/problem/1938", "boj-1938"),
        ("a/벽 부수고 이동하기 2.py", "n = 2206", "boj-14442"),
        ("a/벽 부수고 이동하기 3.py", "n = 2206", None),
        ("a/b.py", "# 1600ms, 14442 KB", None),
        ("1210/b.py", "", None),
        ("1210/b.py", "def minimumMoves(grid): pass", "leetcode-1210"),
        ("a/122060.py", "", None),
    ],
)
def test_what_a_file_is_called(path, text, id):
    found = named_in(Source(Path("/", path), text, "python"), problems())
    assert (found and found.id) == id


def test_a_file_is_judged_for_the_problem_that_it_names(judge, limit_boards):
    limit_boards(None, 5, 1)
    report = judge("boj13460.py", changed("15653.py"))
    assert (report["verdict"], report["diagnosis"]) == ("wrong", "boj-13460-no_cap")
    assert "--problem boj-15653" in report["notes"]["would_pass"]


def test_an_assumed_problem_is_said_in_the_verdict(cli, first_failure, tmp_path):
    (file := tmp_path / "a.py").write_text(mutant("slide-walks"))
    assert "Assuming that it is meant for Programmers 169199" in cli("judge", file).out
    file = file.rename(tmp_path / "169199.py")
    assert "Assuming" not in cli("judge", file).out


def test_a_problem_that_carom_does_not_know_is_not_judged(cli, tmp_path):
    (file := tmp_path / "boj_1000.py").write_text("print(sum(map(int, input().split())))")
    code, out, err = cli("judge", file)
    assert (code, out) == (2, "")
    assert "problem 1000" in err


def test_a_large_board_is_saved_and_a_short_stage_is_said(cli, large_boards, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    (file := tmp_path / "a.py").write_text(mutant("programmers-1844-list_for_visited"))
    out = cli("judge", file, "--no-cache", "--time-limit=0.5").out
    (saved,) = tmp_path.glob("carom-*.txt")
    assert len(out) < 1000 < len(saved.read_text())
    assert str(saved) in out
    assert "too slow to be given all the large boards" in out


def test_the_busiest_line_in_java(judge, large_boards):
    changes = [
        ("boolean[][][] visited = new boolean[2][n][m]", "List<Long> seen = new LinkedList<>()"),
        ("visited[broken][r][c])", "seen.contains(r * 9999L + 2 * c + broken))"),
        ("visited[broken][r][c] = true", "seen.add(r * 9999L + 2 * c + broken)"),
    ]
    report = judge("Main.java", text := changed("2206.java", changes), "--time-limit=0.5")
    assert report["diagnosis"] == "boj-2206-list_for_visited"
    assert "contains" in text.splitlines()[report["line"] - 1]


def test_an_old_python_on_the_path_is_passed_over(
    judge, fewer_boards, tmp_path_factory, monkeypatch
):
    (old := tmp_path_factory.mktemp("bin") / "python3").write_text("#!/bin/sh\nexit 1\n")
    old.chmod(0o755)
    monkeypatch.setenv("PATH", str(old.parent))
    assert judge("a.py", changed("slide.py"))["verdict"] == "pass"


def test_a_shim_on_the_path_is_only_asked_from_the_current_folder(
    judge, fewer_boards, tmp_path_factory, monkeypatch
):
    shim = tmp_path_factory.mktemp("bin") / "python3"
    shim.write_text(f'#!/bin/sh\npwd -P >> "$0.log"\nexec "{sys.executable}" "$@"\n')
    shim.chmod(0o755)
    monkeypatch.setenv("PATH", str(shim.parent), prepend=":")
    assert judge("a.py", changed("slide.py"))["verdict"] == "pass"
    assert set(shim.with_suffix(".log").read_text().splitlines()) == {str(Path.cwd())}


def test_the_stand_in_for_gccs_header_is_enough_for_a_solution():
    command = [
        need("c++"),
        "-std=c++17",
        "-fsyntax-only",
        "-H",
        "-I",
        HARNESS / "include",
        "-xc++",
        "-",
    ]
    done = subprocess.run(command, input=changed("2178.cpp"), text=True, capture_output=True)
    assert done.returncode == 0
    assert done.stderr.startswith(f". {HARNESS}")
