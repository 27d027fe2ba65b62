"""What the judge says. `locale/ko.po` has it in Korean."""

from typing import Any

from carom.model import language
from carom.model.errors import PuzzleError

SENTENCES = {
    "unreadable": "{file}: cannot be read: {cause}",
    "too long": "{file}: this is past the limit of 1 MB for a solution",
    "unknown language": (
        "{file}: its language is unclear; end the name in .py, .js, .cpp or .java"
    ),
    "unclear rules": (
        "{file}: it is unclear which problem this solves; pass --rules slide"
        " (169199) or --rules pivot (60063)"
    ),
    "no Node.js": ("Node.js is missing (looked for {names}); install it from https://nodejs.org"),
    "no C++": (
        "a C++ compiler is missing (looked for {names}); install it with `apt "
        "install g++`, `xcode-select --install` on macOS, or from "
        "https://www.msys2.org on Windows"
    ),
    "no JDK": (
        "a JDK is missing (looked for {names}); install it with `apt install "
        "default-jdk`, or from https://adoptium.net"
    ),
    "trying": "{count} boards tried",
    "waiting": "it gave no answer; looking into that",
    "shrinking": "it failed; shrinking the board",
    "diagnosing": "looking for the mistake",
    "pass": "PASS: no wrong answer on {count} boards. That is evidence, but no proof.",
    "slow": ("SLOW: it took {seconds:.1f} s on a {size} board, and may time out on the site."),
    "unanswered": (
        "SLOW: on a {size} board it ran out of time or memory after "
        "{seconds:.1f} s,\n"
        "so its answer there is unchecked. It may time out on the site."
    ),
    "saved": "That board is in {path}",
    "wrong": "WRONG on this {size} board:",
    "crash": "CRASH on this {size} board:",
    "timeout": "TIMEOUT on this {size} board:",
    "load-error": "LOAD ERROR: {cause}",
    "no solution": "there is no function solution(board) that takes this problem's board",
    "expected": "Expected:",
    "no route": "-1, as there is no route",
    "got": "Got:",
    "route": "Moves:",
    "no time": "no answer within {seconds:g} s",
    "no memory": "no answer before it had used up its {megabytes:g} MB of memory",
    "line": "  line {line}: {code}",
    "paste": "For the site's test box:",
    "in code": "In {language}:",
    "from cache": "This is the board on which it failed last time.",
    "not minimal": "Shrinking was cut short, so a smaller board may fail too.",
    "likely": "Likely mistake:",
    "either": "Likely one of these mistakes, which give the same answers:",
}
MISTAKES = {
    "slide-walks": (
        "The robot moves one cell at a time, but it must slide until something stops it."
    ),
    "slide-goal_in_passing": (
        "Sliding across G counts as arriving, but the robot must stop on it."
    ),
    "slide-start_hardcoded": (
        "The search starts in the top right corner, as in the examples, and not at R."
    ),
    "slide-start_is_wall": (
        "The cell marked R acts as an obstacle, but it is free once the robot has left."
    ),
    "slide-visited_stops_slide": (
        "A slide stops in front of a visited cell. Check `visited` only where the slide ends."
    ),
    "slide-zero_for_unreachable": ("It returns 0 when there is no route, where -1 is wanted."),
    "slide-assumes_square": (
        "The number of rows bounds the columns too, but a board need not be square."
    ),
    "slide-no_visited": (
        "A stop that was already visited is queued again, so with no route it never ends."
    ),
    "slide-key_collision": (
        "The visited key joins row and column with no separator, so (1,11) equals (11,1)."
    ),
    "slide-small_infinity": ("Its 'infinity' is too small, so a long route comes back as -1."),
    "dfs_first_hit": (
        "It searches depth-first and returns the first route, not the shortest. Use a queue."
    ),
    "pivot-no_sidestep": ("The robot steps only along its length, but it may step sideways too."),
    "pivot-no_diagonal_check": (
        "A turn does not check the diagonal cell that the robot sweeps across."
    ),
    "pivot-one_pivot_only": (
        "The robot turns about only one of its cells, but either may be the pivot."
    ),
    "pivot-visited_per_cell": (
        "Cells are marked as visited, but the state is the pair of cells that the robot covers."
    ),
    "pivot-visited_no_orientation": (
        "`visited` ignores whether the robot lies horizontally or vertically."
    ),
    "pivot-right_down_only": (
        "The robot steps and turns only right and down, but a route may lead up or left."
    ),
    "pivot-no_up_left_step": ("The robot turns every way, but never steps up or left."),
    "pivot-transposed": (
        "Row and column are swapped where the board is read: it is board[row][col]."
    ),
    "pivot-goal_horizontal_only": (
        "Only a horizontal robot counts as arrived, but it may arrive upright too."
    ),
    "pivot-missing_turn": (
        "One turn is missing: the {lie} robot swinging {direction} about its {end} cell."
    ),
    "pivot-unchecked_turn": (
        "One turn does not check its diagonal cell: the {lie} robot swinging "
        "{direction} about its {end} cell."
    ),
}
LIES = {"H": "horizontal", "V": "vertical"}
ENDS = {"Ha": "left", "Hb": "right", "Va": "top", "Vb": "bottom"}


def say(key: str, lang: str, **values: Any) -> str:
    return language.say(SENTENCES[key], lang, **values)


def explain(mistake: str, lang: str) -> str:
    kind, _, turn = mistake.partition(":")
    if not turn:
        return language.say(MISTAKES.get(kind) or MISTAKES[kind.partition("-")[2]], lang)
    lie, direction, end = turn.split("-")
    return language.say(
        MISTAKES[kind],
        lang,
        lie=language.say(LIES[lie], lang, "lie"),
        direction=language.say(direction, lang, "toward"),
        end=language.say(ENDS[lie + end], lang, "end"),
    )


class Refusal(PuzzleError):
    """A reason not to judge a file, which can be given in any language."""

    def __init__(self, key: str, **values: Any) -> None:
        super().__init__(say(key, "en", **values))
        self.key, self.values = key, values
