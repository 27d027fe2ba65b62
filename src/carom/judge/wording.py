"""Everything that the judge says, in English and in Korean."""

import locale
import os
import sys
from typing import Any

from carom.model.errors import PuzzleError

LANGUAGES = ("en", "ko")
SENTENCES = {
    "unreadable": ("{file}: cannot be read: {cause}", "{file}: 읽을 수 없습니다: {cause}"),
    "too long": (
        "{file}: this is past the limit of 1 MB for a solution",
        "{file}: 풀이 파일은 1 MB를 넘을 수 없습니다",
    ),
    "unknown language": (
        "{file}: its language is unclear; end the name in .py, .js, .cpp or .java",
        "{file}: 언어를 알 수 없습니다. 파일 이름이 .py, .js, .cpp, .java 중 하나로 끝나야 합니다",
    ),
    "unclear rules": (
        "{file}: it is unclear which problem this solves; "
        "pass --rules slide (169199) or --rules pivot (60063)",
        "{file}: 어느 문제의 풀이인지 알 수 없습니다. "
        "--rules slide(169199) 또는 --rules pivot(60063)을 붙여 주세요",
    ),
    "no Node.js": (
        "Node.js is missing (looked for {names}); install it from https://nodejs.org",
        "Node.js가 없습니다({names}). https://nodejs.org 에서 설치해 주세요",
    ),
    "no C++": (
        "a C++ compiler is missing (looked for {names}); install it with `apt install g++`, "
        "`xcode-select --install` on macOS, or from https://www.msys2.org on Windows",
        "C++ 컴파일러가 없습니다({names}). `apt install g++`, macOS는 `xcode-select --install`, "
        "Windows는 https://www.msys2.org 에서 설치해 주세요",
    ),
    "no JDK": (
        "a JDK is missing (looked for {names}); install it with `apt install default-jdk`, "
        "or from https://adoptium.net",
        "JDK가 없습니다({names}). `apt install default-jdk` 또는 https://adoptium.net 에서 "
        "설치해 주세요",
    ),
    "trying": ("{count} boards tried", "보드 {count}개 확인"),
    "waiting": ("it gave no answer; looking into that", "답이 없어 원인을 찾는 중"),
    "shrinking": ("it failed; shrinking the board", "실패한 보드를 줄이는 중"),
    "diagnosing": ("looking for the mistake", "실수를 찾는 중"),
    "slide": ("Programmers 169199, slide", "프로그래머스 169199 리코쳇 로봇, slide"),
    "pivot": ("Programmers 60063, pivot", "프로그래머스 60063 블록 이동하기, pivot"),
    "pass": (
        "PASS: no wrong answer on {count} boards. That is evidence, but no proof.",
        "통과: 보드 {count}개에서 오답이 없었습니다. 다만 항상 옳다는 증명은 아닙니다.",
    ),
    "slow": (
        "SLOW: it took {seconds:.1f} s on a {size} board, and may time out on the site.",
        "느림: {size} 보드에서 {seconds:.1f}초가 걸렸습니다. 제출하면 시간 초과가 날 수 있습니다.",
    ),
    "unanswered": (
        "SLOW: on a {size} board it ran out of time or memory after {seconds:.1f} s,\n"
        "so its answer there is unchecked. It may time out on the site.",
        "느림: {size} 보드에서 {seconds:.1f}초 만에 시간이나 메모리 한도에 닿아\n"
        "그 답은 확인하지 못했습니다. 제출하면 시간 초과가 날 수 있습니다.",
    ),
    "saved": ("That board is in {path}", "그 보드는 {path} 에 있습니다"),
    "wrong": ("WRONG on this {size} board:", "오답: 다음 {size} 보드에서 틀립니다."),
    "crash": ("CRASH on this {size} board:", "실행 오류: 다음 {size} 보드에서 멈춥니다."),
    "timeout": (
        "TIMEOUT on this {size} board:",
        "시간 초과: 다음 {size} 보드에서 끝나지 않습니다.",
    ),
    "load-error": ("LOAD ERROR: {cause}", "불러오기 실패: {cause}"),
    "no solution": (
        "there is no function solution(board) that takes this problem's board",
        "이 문제의 보드를 받는 solution(board) 함수가 없습니다",
    ),
    "expected": ("Expected:", "기댓값:"),
    "no route": ("-1, as there is no route", "-1 (도달할 수 없음)"),
    "got": ("Got:", "결괏값:"),
    "route": ("Moves:", "최단 경로:"),
    "no time": ("no answer within {seconds:g} s", "{seconds:g}초 안에 답이 없음"),
    "no memory": (
        "no answer before it had used up its {megabytes:g} MB of memory",
        "답을 내기 전에 메모리 {megabytes:g} MB를 다 씀",
    ),
    "line": ("  line {line}: {code}", "  {line}번째 줄: {code}"),
    "paste": ("For the site's test box:", "사이트의 테스트 케이스 입력란에 붙여 넣으세요:"),
    "in code": ("In {language}:", "{language} 코드로는:"),
    "from cache": (
        "This is the board on which it failed last time.",
        "지난번에 실패한 보드를 먼저 확인했습니다.",
    ),
    "not minimal": (
        "Shrinking was cut short, so a smaller board may fail too.",
        "보드를 끝까지 줄이지는 못했습니다. 더 작은 반례가 있을 수 있습니다.",
    ),
    "likely": ("Likely mistake:", "짐작되는 실수:"),
    "either": (
        "Likely one of these mistakes, which give the same answers:",
        "답만으로는 구별되지 않는 다음 실수 중 하나로 보입니다:",
    ),
    "slide-walks": (
        "The robot moves one cell at a time, but it must slide until something stops it.",
        "로봇이 한 칸씩 움직입니다. 장애물이나 가장자리에 닿을 때까지 미끄러져야 합니다.",
    ),
    "slide-goal_in_passing": (
        "Sliding across G counts as arriving, but the robot must stop on it.",
        "G를 지나치기만 해도 도착으로 셉니다. G 위에 멈춰야 합니다.",
    ),
    "slide-start_hardcoded": (
        "The search starts in the top right corner, as in the examples, and not at R.",
        "R의 위치가 아니라 예제처럼 늘 오른쪽 위 칸에서 출발합니다.",
    ),
    "slide-start_is_wall": (
        "The cell marked R acts as an obstacle, but it is free once the robot has left.",
        "R이 적힌 칸을 장애물로 봅니다. 로봇이 떠난 뒤에는 빈 칸입니다.",
    ),
    "slide-visited_stops_slide": (
        "A slide stops in front of a visited cell. Check `visited` only where the slide ends.",
        "방문한 칸 앞에서 미끄러짐이 멈춥니다. 방문 여부는 멈춘 칸에서만 확인하세요.",
    ),
    "slide-zero_for_unreachable": (
        "It returns 0 when there is no route, where -1 is wanted.",
        "도달할 수 없을 때 -1이 아니라 0을 반환합니다.",
    ),
    "slide-assumes_square": (
        "The number of rows bounds the columns too, but a board need not be square.",
        "행의 수를 열의 범위로도 씁니다. 보드는 정사각형이 아닐 수 있습니다.",
    ),
    "slide-no_visited": (
        "A stop that was already visited is queued again, so with no route it never ends.",
        "이미 멈췄던 칸을 다시 큐에 넣어서, 도달할 수 없으면 끝나지 않습니다.",
    ),
    "slide-key_collision": (
        "The visited key joins row and column with no separator, so (1,11) equals (11,1).",
        "방문 키를 구분자 없이 이어 붙여서 (1,11)과 (11,1)이 같아집니다.",
    ),
    "slide-small_infinity": (
        "Its 'infinity' is too small, so a long route comes back as -1.",
        "무한대로 쓰는 값이 너무 작아서 긴 경로가 -1이 됩니다.",
    ),
    "dfs_first_hit": (
        "It searches depth-first and returns the first route, not the shortest. Use a queue.",
        "깊이 우선으로 처음 찾은 경로를 반환합니다. 최단 경로는 큐(BFS)로 찾으세요.",
    ),
    "pivot-no_sidestep": (
        "The robot steps only along its length, but it may step sideways too.",
        "로봇이 긴 쪽 방향으로만 움직입니다. 옆으로도 움직일 수 있습니다.",
    ),
    "pivot-no_diagonal_check": (
        "A turn does not check the diagonal cell that the robot sweeps across.",
        "회전할 때 쓸고 지나가는 대각선 칸을 확인하지 않습니다.",
    ),
    "pivot-one_pivot_only": (
        "The robot turns about only one of its cells, but either may be the pivot.",
        "한쪽 칸만 축으로 회전합니다. 두 칸 모두 축이 될 수 있습니다.",
    ),
    "pivot-visited_per_cell": (
        "Cells are marked as visited, but the state is the pair of cells that the robot covers.",
        "칸마다 방문 표시를 합니다. 로봇이 차지한 두 칸을 한 상태로 표시해야 합니다.",
    ),
    "pivot-visited_no_orientation": (
        "`visited` ignores whether the robot lies horizontally or vertically.",
        "방문 표시가 로봇의 가로, 세로 방향을 구별하지 않습니다.",
    ),
    "pivot-right_down_only": (
        "The robot steps and turns only right and down, but a route may lead up or left.",
        "오른쪽과 아래로만 이동하고 회전합니다. 위나 왼쪽으로 가야 할 때도 있습니다.",
    ),
    "pivot-no_up_left_step": (
        "The robot turns every way, but never steps up or left.",
        "회전은 모두 하지만 위나 왼쪽으로는 이동하지 않습니다.",
    ),
    "pivot-transposed": (
        "Row and column are swapped where the board is read: it is board[row][col].",
        "보드를 읽을 때 행과 열이 바뀌었습니다. board[행][열] 순서입니다.",
    ),
    "pivot-goal_horizontal_only": (
        "Only a horizontal robot counts as arrived, but it may arrive upright too.",
        "가로로 놓인 경우만 도착으로 봅니다. 세로로 도착해도 됩니다.",
    ),
    "pivot-missing_turn": (
        "One turn is missing: the {lie} robot swinging {direction} about its {end} cell.",
        "회전 하나가 빠졌습니다: {lie} 로봇이 {end} 칸을 축으로 {direction} 도는 경우.",
    ),
    "pivot-unchecked_turn": (
        "One turn does not check its diagonal cell: "
        "the {lie} robot swinging {direction} about its {end} cell.",
        "회전 하나가 대각선 칸을 확인하지 않습니다: "
        "{lie} 로봇이 {end} 칸을 축으로 {direction} 도는 경우.",
    ),
    "H": ("horizontal", "가로"),
    "V": ("vertical", "세로"),
    "Ha": ("left", "왼쪽"),
    "Hb": ("right", "오른쪽"),
    "Va": ("top", "위"),
    "Vb": ("bottom", "아래"),
    "up": ("up", "위로"),
    "down": ("down", "아래로"),
    "left": ("left", "왼쪽으로"),
    "right": ("right", "오른쪽으로"),
}


def say(key: str, lang: str, **values: Any) -> str:
    return SENTENCES[key][LANGUAGES.index(lang)].format(**values)


def explain(mistake: str, lang: str) -> str:
    kind, _, turn = mistake.partition(":")
    if not turn:
        return say("dfs_first_hit" if kind.endswith("dfs_first_hit") else kind, lang)
    lie, direction, end = turn.split("-")
    parts = {"lie": lie, "direction": direction, "end": lie + end}
    return say(kind, lang, **{name: say(key, lang) for name, key in parts.items()})


def users_language() -> str:
    names = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32":
        names.append(locale.getlocale()[0])
    chosen = next(filter(None, names), "").lower()
    return "ko" if chosen.startswith("ko") and not chosen.startswith("kok") else "en"


class Refusal(PuzzleError):
    """A reason not to judge a file, which can be given in either language."""

    def __init__(self, key: str, **values: Any) -> None:
        super().__init__(say(key, "en", **values))
        self.key, self.values = key, values
