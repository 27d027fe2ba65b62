"""Faulty programs, each made by changing a right solution in `solutions/`."""

from pathlib import Path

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


LISTED = {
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
    **{f"pivot-missing_turn:{name}": turning_if(f"not {is_it}") for name, is_it in TURNS.items()},
    **{
        f"pivot-unchecked_turn:{name}": [("free(*swept)", f"(free(*swept) or {is_it})")]
        for name, is_it in TURNS.items()
    },
}
# No model knows these. They must be caught, and not be named.
UNLISTED = {
    "slide-off by one": [("return moves", "return moves + 1")],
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
    "pivot-two mistakes": [("board[r][c]", "board[c][r]"), (" and free(*swept)", "")],
}


def changed(file, changes=()):
    text = (SOLUTIONS / file).read_text("utf-8")
    for old, new in changes:
        assert old in text, old
        text = text.replace(old, new)
    return text


def mutant(name):
    return changed(f"{name.split('-')[0]}.py", (LISTED | UNLISTED)[name])
