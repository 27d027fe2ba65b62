"""The first wrong step of a program's search, in each language and with each kind of queue."""

import json

import pytest
from mutants import changed, mutant, solution_to
from support import SWEEP, records, swept

import carom
from carom.contests import problems
from carom.contests.search import Space

NEVER_UP = {
    "slide.py": ("0 <= nr + dr < n", "0 < nr + dr < n"),
    "slide.js": ('?? "D") !== "D")', '?? "D") !== "D" && nr + dr > 0)'),
    "slide.cpp": ("a >= 0 && a < n &&", "(a > 0 || a == r) && a < n &&"),
    "slide.java": ("r >= 0 && r < n &&", "(r > 0 || r == at[0]) && r < n &&"),
}
ARRAYS_IN_STEP = """
#include <cstdio>
int n, m, head, tail, rows[9999], cols[9999], far[101][101];
char maze[102][102];
int main() {
    scanf("%d %d", &n, &m);
    for (int r = 1; r <= n; r++) scanf("%s", maze[r] + 1);
    rows[tail] = 1, cols[tail++] = 1, far[1][1] = 1;
    while (head < tail) {
        int r = rows[head], c = cols[head++];
        for (int d = 0; d < 4; d++) {
            int a = r + "2101"[d] - '1', b = c + "1210"[d] - '1';
            if (maze[a][b] != '1' || far[a][b]) continue;
            if (b < c) continue;
            far[a][b] = far[r][c] + 1;
            rows[tail] = a, cols[tail++] = b;
        }
    }
    printf("%d", far[n][m]);
}
"""
BACKWARDS = [
    ("(0, 0, 1)]), {(0, 0)}", "(n - 1, m - 1, 1)]), {(n - 1, m - 1)}"),
    ("== (n - 1, m - 1)", "== (0, 0)"),
]


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


def program(name):
    return next(each["text"] for each in records("programs.jsonl") if each["name"] == name)


def is_legal(report):
    """Whether some position of the board that is shown has the traced move."""

    def cells(place):
        return tuple(map(tuple, place if isinstance(place[0], list) else [place]))

    before, after = cells(report["trace"]["from"]), cells(report["trace"]["to"])
    nodes = [Space(carom.problem(report["problem"]).parse(report["board"])).start]
    for node in nodes:
        nodes += [edge.node for edge in node.edges if edge.node not in nodes]
    return any((n.cells, edge.node.cells) == (before, after) for n in nodes for edge in n.edges)


@pytest.mark.parametrize("file", NEVER_UP)
def test_a_missing_move_and_its_line_in_each_language(judge, no_catalogue, file):
    text = changed(file, [NEVER_UP[file]])
    report = judge(file, text, "--problem=169199")
    assert (report["trace"]["kind"], report["trace"]["to"][0]) == ("missing", 0)
    assert report["trace"]["line"] == line_of(text, NEVER_UP[file][1])
    assert is_legal(report)


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("7562.py", "0 <= c + dc < side", "0 < c + dc < side"),  # an index for the head
        ("1600.py", "used + more < fewest", "dc != -2 and used + more < fewest"),  # a growing list
        ("14442.py", "0 <= b < m", "c <= b < m"),  # layers of packed cells
        ("490.py", "if (a, b) not in seen", "if a >= r and (a, b) not in seen"),  # recursion
        ("1210.py", "if free((r + 1, c), ", "if not upright and free((r + 1, c), "),  # an anchor
        ("3055.py", 'if forest[a][b] == ".":', 'if forest[a][b] == "." and a:'),  # two queues
        (
            "16197.py",
            "None not in after and",
            "None not in after and way != (0, 1) and",
        ),  # any order
        *swept(
            ("4485.py", "0 <= a < n", "r <= a < n"),
            (
                "4179.py",
                'elif maze[a][b] == ".":',
                'elif maze[a][b] == "." and (a >= r or letter == "F"):',
            ),
        ),
    ],
)
def test_each_way_to_keep_a_queue(judge, no_catalogue, file, old, new):
    report = judge(file, text := changed(file, [(old, new)]), "--problem", file[:-3])
    assert (report["trace"]["kind"], report["trace"]["line"]) == ("missing", line_of(text, new))
    assert is_legal(report)


def test_two_arrays_in_step_that_count_from_one(judge, no_catalogue):
    report = judge("2178.cpp", ARRAYS_IN_STEP)
    (row, col), line = report["trace"]["from"], line_of(ARRAYS_IN_STEP, "b < c")
    assert report["trace"] == {
        "kind": "missing",
        "from": [row, col],
        "to": [row, col - 1],
        "line": line,
    }


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("slide-start_hardcoded", "start"),
        ("pivot-no_diagonal_check", "illegal"),
        ("slide-goal_in_passing", "illegal"),
        ("programmers-67259-first_step_bends", "cost"),
        ("slide-one_too_many", "answer"),
        ("slide-zero_for_unreachable", "answer"),
        *swept(("slide-no_visited", "repeated"), ("programmers-159993-start_is_wall", "missing")),
    ],
)
def test_each_kind_of_wrong_step(judge, no_catalogue, name, kind):
    number = next((word for word in name.split("-") if word.isdigit()), None)
    flags = ["--problem", number] if number else ["--rules", name.partition("-")[0]]
    report = judge("a.py", mutant(name), *flags, "--time-limit=2")
    assert report["trace"]["kind"] == kind
    if kind == "illegal":
        assert not is_legal(report)


def test_a_formula_is_no_search(judge):
    report = judge("1844.py", "def solution(maps):\n    return len(maps) + len(maps[0]) - 1\n")
    assert report["trace"] == {"kind": "no-search", "from": None, "to": None, "line": None}


def test_a_search_from_the_goal_is_not_accused(judge, fewer_boards, no_catalogue):
    assert judge("1844.py", changed("1844.py", BACKWARDS))["verdict"] == "pass"
    report = judge("1844.py", changed("1844.py", [*BACKWARDS, ("return -1", "return 0")]))
    assert (report["verdict"], report["trace"]) == ("wrong", None)


@pytest.mark.parametrize("problem", problems()[11 :: 1 if SWEEP else 4], ids=lambda p: p.id)
def test_a_right_search_with_a_wrong_answer_is_never_blamed(judge, no_catalogue, problem):
    text = changed(solution_to(problem.id))
    if problem.takes is str:
        text = f"import builtins\nprint = lambda answer: builtins.print(f'{{answer}}0')\n{text}"
    else:
        method = f"Solution.{problem.function}"
        text += f"\nright = {method}\n{method} = lambda *given: right(*given) + 7\n"
    trace = judge("a.py", text, "--problem", problem.id)["trace"]
    assert trace is None or trace["kind"] == "answer"


def test_the_report_draws_the_step_and_quotes_the_line(cli, no_catalogue, tmp_path):
    (file := tmp_path / "169199.py").write_text(changed("slide.py", [NEVER_UP["slide.py"]]))
    english, korean = (cli("judge", file, "--lang", lang).out for lang in ("en", "ko"))
    assert english.count("┏") == korean.count("┏") == 2
    assert "which the shortest route needs" in english
    assert "최단 경로에 필요한" in korean
    assert NEVER_UP["slide.py"][1] in english.partition("skipped it:")[2]


def test_a_failure_on_one_cell_hides_no_other_fault(judge):
    report = judge("2206.py", program("boj2206_never_records_the_break.py"))
    assert report["trace"]["kind"] == "illegal"
    assert [fault["diagnosis"] for fault in report["other_faults"]] == ["boj-2206-one_cell"]


def test_a_debug_print_hides_no_other_fault(judge):
    report = judge("2206.py", program("boj2206_print_hides_a_bug.py"))
    assert report["diagnosis"] == "boj-2206-shared_visited"
    assert "extra_output" in report["notes"]


def test_ties_that_are_searched_again_are_found_slow(judge, large_boards):
    report = judge("67259.py", program("pg67259_ties_again.py"), "--time-limit=1")
    assert (report["slow"], report["trace"]["kind"]) == (True, "repeated")
    assert report["diagnosis"] == "programmers-67259-late_mark"


def test_a_program_with_no_queue_gets_no_advice_about_one(judge):
    report = judge("67259.py", program("pg67259_backtracks.py"), "--time-limit=0.5")
    assert report["diagnosis"] == "programmers-67259-tries_every_route"
    assert "queue" not in json.dumps(report)
