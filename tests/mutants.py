"""Faulty programs, each made by changing a right solution in `solutions/`."""

import re
from contextlib import redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from unittest.mock import patch

import carom

SOLUTIONS = Path(__file__).with_name("solutions")
ADVANCE = "nr, nc = nr + dr, nc + dc\n"
NOT_BLOCKED = '[nc + dc] != "D":'
CAN_TURN = "if free(*landing) and free(*swept):"
CAN_STEP = "if free(a[0] + dr, a[1] + dc) and"
DEPTH_FIRST = [("popleft()", "pop()")]
VECTORS = {"H-up": (-1, 0), "H-down": (1, 0), "V-left": (0, -1), "V-right": (0, 1)}
TURNS = {
    f"{name}-{end}": f"((dr, dc), centre) == ({vector}, {end})"
    for name, vector in VECTORS.items()
    for end in "ab"
}


def turning_if(condition):
    return [(CAN_TURN, f"{CAN_TURN[:-1]} and {condition}:")]


def stepping_if(condition):
    return [(CAN_STEP, f"if {condition} and{CAN_STEP[2:]}")]


def late_mark(node):
    return [
        (f"    visited.add({node})\n", "\n"),
        ("        if (r, c) ==", "        visited.add((r, c))\n        if (r, c) =="),
    ]


def capped(tilts, answer="answer", otherwise=-1):
    return [("print(answer)", f"print({answer} if 0 < answer <= {tilts} else {otherwise})")]


# The solutions to these two are changes of that to 15653.
DERIVED = {"13460": capped(10), "13459": capped(10, 1, 0)}
BLUE_FALLS = "            if new_blue == hole:\n                continue\n"
LISTED = {
    "slide-one_too_many": [("return moves", "return moves + 1")],
    "slide-none_for_unreachable": [("    return -1\n", "")],
    "slide-goal_is_wall": [(NOT_BLOCKED, '[nc + dc] in ".R":')],
    "slide-walks": [("while 0 <=", "if 0 <=")],
    "slide-goal_in_passing": [
        (ADVANCE, f'{ADVANCE}{" " * 16}if board[nr][nc] == "G": return moves + 1\n')
    ],
    "slide-start_hardcoded": [("start = next(", "start = 0, m - 1  # ")],
    "slide-start_is_wall": [(NOT_BLOCKED, '[nc + dc] in ".G":')],
    "slide-visited_stops_slide": [
        (NOT_BLOCKED, '[nc + dc] != "D" and (nr + dr, nc + dc) not in visited:')
    ],
    "slide-zero_for_unreachable": [("return -1", "return 0")],
    "slide-assumes_square": [("nc + dc < m", "nc + dc < n")],
    "slide-no_visited": [("if key(nr, nc) not in visited:", "if (nr, nc) != (r, c):")],
    "slide-dfs_first_hit": DEPTH_FIRST,
    "slide-key_collision": [("return r, c", "return str(r) + str(c)")],
    "slide-small_infinity": [("return moves", "return moves if moves < 200 else -1")],
    "pivot-no_sidestep": stepping_if("(a[0] == b[0]) == (dr == 0)"),
    "pivot-no_diagonal_check": [(" and free(*swept)", "")],
    "pivot-one_pivot_only": [("((a, b), (b, a))", "((a, b),)")],
    "pivot-visited_per_cell": [("return {robot}", "return set(robot)")],
    "pivot-visited_no_orientation": [("return {robot}", "return {robot[0]}")],
    "pivot-right_down_only": stepping_if("dr + dc > 0") + turning_if("sign > 0"),
    "pivot-no_up_left_step": stepping_if("dr + dc > 0"),
    "pivot-transposed": [("board[r][c]", "board[c][r]")],
    "pivot-goal_horizontal_only": [("robot[1] == (n - 1, n - 1)", "robot[0] == (n - 1, n - 2)")],
    "pivot-dfs_first_hit": DEPTH_FIRST,
    "pivot-visited_per_cell_and_axis": [
        ("return {robot}", "return {(cell, robot[0][0] == robot[1][0]) for cell in robot}")
    ],
    "pivot-turn_gated_by_sidestep": [
        ("in moves(*robot)", "in list(moves(*robot))"),
        *turning_if("((a[0] + dr, a[1] + dc), (b[0] + dr, b[1] + dc)) not in visited"),
    ],
    "programmers-1844-one_too_few": [("(0, 0, 1)", "(0, 0, 0)")],
    "programmers-159993-shared_visited": [("    seen.clear()\n", "")],
    "programmers-159993-start_is_wall": [('!= "X"', 'not in "XS"')],
    "programmers-159993-exit_is_wall": [('!= "X"', 'in "OSL" + target')],
    "programmers-159993-start_and_exit_are_walls": [('!= "X"', 'in "O" + target')],
    "programmers-159993-adds_missing_leg": [("-1 if -1 in (first, second) else ", "")],
    "programmers-159993-no_lever": [
        ('first = leg(maps, "S", "L", seen)', 'return leg(maps, "S", "E", seen)')
    ],
    "programmers-67259-one_cost_per_cell": [
        ("nr, nc, way\n", "nr, nc\n"),
        ("total < ", "total <= "),
    ],
    "programmers-67259-first_step_bends": [("(0, 0, -1, 0)", "(0, 0, 0, 0)")],
    "programmers-67259-first_arrival": [
        ("total < best.get(key, 10**9)", "key not in best"),
        ("answer = min(answer, cost)", "return cost"),
    ],
    "boj-2178-dfs_first_hit": DEPTH_FIRST,
    "boj-2206-shared_visited": [("return r, c, left", "return r, c")],
    "boj-2206-never_breaks": [("search(1)", "search(0)")],
    "boj-2206-one_cell": [("if (r, c) == (n", "if cells > 1 and (r, c) == (n")],
    "boj-15653-wrong_marble_steps_back": [("reds > blues", "reds < blues")],
    "boj-15653-marbles_overlap": [("new_red == new_blue", "False")],
    "boj-15653-both_fall_wins": [("if new_blue == hole:", "if new_blue == hole != new_red:")],
    "boj-13460-goes_on_after_blue_falls": [
        (BLUE_FALLS, ""),
        ("if new_red == hole:", "if new_red == hole != new_blue:"),
    ],
    "boj-13460-marks_red_alone": [("return red, blue", "return red")],
    "boj-13460-cap_of_9": [("<= 10", "<= 9")],
    "boj-13459-cap_of_11": [("<= 10", "<= 11")],
    "boj-1938-square_unchecked": [("for j in (-1, 0, 1))", "for j in (-1, 0, 1) if not i * j)")],
    "boj-1938-minus_one_for_unreachable": [("return 0\n", "return -1\n")],
    "boj-1938-middle_alone": [("log == goal", "log[:2] == goal[:2]")],
    "boj-1938-visited_no_orientation": [("[:3]", "[:2]")],
    "boj-1726-about_turn_marked": [
        ("(r, c, other), 1\n", "(r, c, other), 1\n    yield (r, c, (heading - 1 ^ 1) + 1), 2\n")
    ],
    "boj-4485-first_cell_free": [("{best[n - 1, n - 1]}", "{best[n - 1, n - 1] - cave[0][0]}")],
    "boj-4485-right_down_only": [("(r - 1, c), (r, c + 1), (r, c - 1)", "(r, c + 1)")],
    "boj-3055-danger_comes_late": [("        flood()\n", "        minutes > 1 and flood()\n")],
    "boj-16197-cap_of_11": [(">= 10", ">= 11")],
    **{f"pivot-missing_turn:{name}": turning_if(f"not {is_it}") for name, is_it in TURNS.items()},
    **{
        f"pivot-unchecked_turn:{name}": [("free(*swept)", f"(free(*swept) or {is_it})")]
        for name, is_it in TURNS.items()
    },
}
# These give right answers, and take too long.
COSTLY = {
    "programmers-1844-late_mark": late_mark("(nr, nc)"),
    "programmers-1844-list_for_visited": [
        ("{(0, 0)}", "[(0, 0)]"),
        ("visited.add", "visited.append"),
    ],
    "boj-2206-search_per_block": [
        (
            "print(search(1))",
            "walls = [(r, c) for r in range(n) for c in range(m) if maze[r][c] == '1']\n"
            "print(min({search(0, wall) for wall in [None, *walls]} - {-1}, default=-1))",
        )
    ],
}
# No model knows these. They must be caught, and not be named.
UNLISTED = {
    "slide-off by two": [("return moves", "return moves + 2")],
    "slide-wraps round the top": [("0 <= nr + dr < n", "-n <= nr + dr < n")],
    "slide-never slides left": [(", (0, -1)]", "]")],
    "slide-key in base 20": [("return r, c", "return 20 * r + c")],
    "slide-moves in a byte": [("return moves", "return moves % 256")],
    "slide-slides 50 at most": [(NOT_BLOCKED, f"{NOT_BLOCKED[:-1]} and abs(nc - c) < 50:")],
    "slide-columns bound rows": [("nr + dr < n", "nr + dr < m")],
    "pivot-wraps round the top": [("0 <= r < n", "-n <= r < n")],
    "pivot-steps with one cell": [(" and free(b[0] + dr, b[1] + dc)", " and max(b) + dr + dc < n")],
    "pivot-never steps up upright": stepping_if("(dr, a[1]) != (-1, b[1])"),
    "pivot-upright finish only": [("robot[1] == (n - 1, n - 1)", "robot[0] == (n - 2, n - 1)")],
    "pivot-counts what it pops": [("return seconds", "return len(visited) - len(queue) - 1")],
    "pivot-gives up at 4000": [("return seconds", "return min(seconds, 4000)")],
    "pivot-arrays of 99": [("0 <= c < n", "0 <= c < min(n, 99)")],
    "boj-2206-never breaks upward": [("if rest >= 0 and", "if rest >= (nr < r) * left and")],
    "pivot-two mistakes": [("board[r][c]", "board[c][r]"), (" and free(*swept)", "")],
}


def changed(file, changes=()):
    derived = DERIVED.get(file.removesuffix(".py"), [])
    text = (SOLUTIONS / ("15653.py" if derived else file)).read_text("utf-8")
    for old, new in [*derived, *changes]:
        assert old in text, old
        text = text.replace(old, new)
    return text


def problem_of(name):
    """The id of the problem that a mutant or a solution is for."""
    stem = re.match(r"(?:\w+-(?=\d))?(slide|pivot|\d+)", name)[1]
    return carom.problem({"slide": 169199, "pivot": 60063}.get(stem, stem)).id


def solution_to(id):
    number = id.rpartition("-")[2]
    return {"169199": "slide", "60063": "pivot"}.get(number, number) + ".py"


def mutant(name):
    return changed(solution_to(problem_of(name)), (LISTED | COSTLY | UNLISTED)[name])


def answer_of(text, given):
    """What a Python solution gives, run in this process. None if it reads past a list's end."""
    printed = StringIO()
    with suppress(IndexError):
        if not isinstance(given, str):
            exec(text, names := {})
            return names["solution"](given)
        if " = [[" in given:
            exec(text, names := {})
            method = next(name for name in vars(names["Solution"]) if not name.startswith("_"))
            answer = getattr(names["Solution"](), method)(**eval(f"dict({given})"))
            return str(answer).lower() if isinstance(answer, bool) else answer
        with suppress(SystemExit), patch("sys.stdin", StringIO(given)), redirect_stdout(printed):
            exec(text, {})
        last_word = printed.getvalue().split()[-1]
        return last_word if last_word.isalpha() else int(last_word)
    return None
