"""Files as people keep them, on the real compilers and runtimes."""

import pytest
from mutants import changed
from support import SWEEP, swept

BOARDS = {"slide": '["R..", "...", "..G"]', "pivot": "[[0] * 5] * 5"}
COMMENT = "주석: 로봇 이동"


def python_habits(rules):
    debugging = [("    while queue:\n", f'    while queue:\n        print("{COMMENT}", queue)\n')]
    return f"""# -*- coding: cp949 -*-
from __future__ import annotations
import sys, os
input = sys.stdin.readline
def solution(board: Unknown):  # {COMMENT}
    return 0
n = int(input())
{changed(f"{rules}.py", debugging if rules == "slide" else ())}
inner = solution
def solution(board):
    answer = inner(board)
    os.write(1, b"answer 1\\n")
    board.clear()
    return answer
def main():
    solution({BOARDS[rules]})
print(solution({BOARDS[rules]}))
main()
for result in map(solution, [{BOARDS[rules]}]): pass
assert solution([]) == 3
1 / 0
while True:
    try: sys.stdin.read()
    except: pass
os._exit(3)
sys.exit(main())
"""


def js_habits(rules):
    board = BOARDS["slide"] if rules == "slide" else "Array(5).fill(Array(5).fill(0))"
    return f"""#!/usr/bin/env node
import fs from "fs"
const input = fs.readFileSync("/dev/stdin").toString().trim().split("\\n"); // {COMMENT}; 1
const [n, m] = input[3].split(" ");
require("readline").createInterface({{ input: process.stdin }}).on("line", () => {{}});
{changed(f"{rules}.js", [("  const queue", "  console.log(board); const queue")])}
function main() {{ return solution({board}); }}
console.log(solution({board})); main()
null.crash;
setInterval(() => {{}}, 10)
while (true) {{}}
process.exit(1);
export {{ solution }};
""".replace("\n", "\r\n")


def cpp_habits(rules):
    talking = [
        ("    int n = board.size()", f'    cout << "{COMMENT}" << endl;\n    int n = board.size()')
    ]
    return f"""#include <iostream>
#include <queue>
#include <array>
#define int long long
int read, pipe[3], link, y1;  // {COMMENT}
int lines = (std::cin >> read, 0);
{changed(f"{rules}.cpp", [*talking, ("> board)", ">& board)")])}
signed main() {{ for (;;) cin >> read; }}
"""


def java_habits(rules):
    changes = [
        ("class Solution {", f"public class 블록_{rules} {{  // {COMMENT}"),
        ("int n = board.length", f'System.out.println("{COMMENT}");\nint n = board.length'),
        (
            "    public int solution(",
            "    public static void main(String[] a) { new Scanner(System.in).nextInt(); }\n"
            "    int solution(int other) { return 0; }\n"
            f"    {'private static' if rules == 'slide' else ''} int solution(",
        ),
    ]
    return f"package programmers.level2;\n{changed(f'{rules}.java', changes)}"


HABITS = {"py": python_habits, "js": js_habits, "cpp": cpp_habits, "java": java_habits}


@pytest.mark.parametrize(
    ("ending", "rules"),
    [
        *[("py", "slide"), ("js", "pivot"), ("cpp", "pivot"), ("java", "slide")],
        *swept(("py", "pivot"), ("js", "slide"), ("cpp", "slide"), ("java", "pivot")),
    ],
)
def test_a_right_solution_passes_whatever_its_habits(judge, limit_boards, ending, rules):
    """Each also keeps globals between calls."""
    if not SWEEP:
        limit_boards(200, 5, 1)
    report = judge(f"내 풀이 (1) $x.{ending}", HABITS[ending](rules), encoding="cp949")
    assert (report["verdict"], report["rules"]) == ("pass", rules)
    assert report["boards_run"] > 200
    assert bool(report["left_out"]) == (ending in ("py", "js"))


@pytest.mark.parametrize(
    ("file", "old", "new", "error"),
    [
        ("slide.py", "nr + dr < n", "nr + dr <= n", "IndexError"),
        ("slide.js", "board[nr + dr]?.[", "board[nr + dr][", "TypeError"),
        ("slide.java", "r >= 0 && ", "", "ArrayIndexOutOfBounds"),
        *swept(
            (
                "slide.cpp",
                "a < n && b >= 0 && b < m && board[a]",
                "b >= 0 && b < m && board.at(a)",
                "range",
            )
        ),
        ("slide.cpp", "return -1;", "return *(volatile int *)0;", "Segmentation"),
    ],
)
def test_a_crash_names_the_learners_line(judge, first_failure, file, old, new, error):
    before = changed(file)
    report = judge(file, changed(file, [(old, new)]))
    assert (report["verdict"], report["got"]) == ("crash", None)
    assert error in report["error"]
    assert report["line"] == before[: before.index(old)].count("\n") + 1


@pytest.mark.parametrize("file", ["slide.js", "slide.cpp", *swept("slide.java")])
def test_a_mistake_is_named_in_any_language(judge, file):
    report = judge(file, changed(file, [("return -1", "return 0")]))
    assert report["diagnosis"] == "slide-zero_for_unreachable"
    assert (len(report["board"]), report["expected"], report["got"]) == (3, -1, 0)


@pytest.mark.parametrize(
    ("file", "text", "line", "error"),
    [
        ("a.py", "x = 1\ndef solution(board:\n", 2, "SyntaxError"),
        ("a.py", "\nimport not_there\ndef solution(board): return 1", 2, "not_there"),
        ("a.py", "\nT = [1][2]\ndef solution(board): return T, 'G'", 2, "IndexError"),
        ("a.py", "def answer(board): return 1", None, "no function solution"),
        ("a.py", "\ndef solution(board: List[str]): return 1", 2, "List"),
        ("a.py", "", None, "no function solution"),
        ("a.js", "\nfunction solution(board) { return 1 +; }", 2, "SyntaxError"),
        ("a.js", "\nconst T = null.x;\nfunction solution(b) { return T + 'G'; }", 2, "TypeError"),
        ("a.js", "function answer(board) {}", None, "no function solution"),
        ("a.cpp", "\nint solution(std::vector<std::string> b) { return x; }", 2, "x"),
        ("a.cpp", "int main() {}", None, "no function solution"),
        ("a.java", "class A {\nint solution(String[] b) { return 1 } }", 2, "';' expected"),
        ("a.java", "class A { int solution(int n) { return 1; } }", None, "no function solution"),
    ],
)
def test_a_file_that_does_not_load(judge, file, text, line, error):
    report = judge(file, text)
    assert (report["verdict"], report["line"]) == ("load-error", line)
    assert error in report["error"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_an_editor_or_a_blog_with_no_telling_name(judge, fewer_boards, encoding):
    text = f"# {COMMENT}\n{changed('slide.py')}".replace("    ", "\xa0" * 4).replace("\n", "\r\n")
    assert judge("solution.txt", text, encoding=encoding)["verdict"] == "pass"


@pytest.mark.parametrize(
    ("ending", "tool"), [("js", "nodejs.org"), ("cpp", "g++"), ("java", "jdk")]
)
def test_a_missing_tool_is_named_with_how_to_get_it(cli, tmp_path, monkeypatch, ending, tool):
    monkeypatch.setenv("PATH", str(tmp_path))
    (file := tmp_path / f"a.{ending}").write_text(changed(f"slide.{ending}"))
    code, out, err = cli("judge", file)
    assert (code, out) == (2, "")
    assert "is missing" in err
    assert tool in err
