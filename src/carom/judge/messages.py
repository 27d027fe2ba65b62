"""What the judge says. `locale/ko.po` has it in Korean."""

from collections.abc import Mapping
from typing import Any

from carom.contests.base import Problem
from carom.contests.mistakes import Mistake
from carom.model import language
from carom.model.errors import PuzzleError
from carom.model.messages import Message

SENTENCES = {
    "unreadable": "{file}: cannot be read: {cause}",
    "too long": "{file}: this is past the limit of 1 MB for a solution",
    "unknown language": (
        "{file}: its language is unclear; end the name in .py, .js, .cpp or .java"
    ),
    "unsupported language": (
        "{file}: {language} is not supported; the judge runs Python, JavaScript, C++ and Java"
    ),
    "no boards": (
        "no random board is a legal input of {id}; "
        "set its `drafts` to a class that keeps to its form"
    ),
    "unclear problem": (
        "{file}: it is unclear which problem this solves; pass --problem or --rules, "
        "which `carom problems` lists"
    ),
    "unknown problem": (
        "{file}: this seems meant for problem {number}, which `carom problems` does not list; "
        "if it is meant for one of those, pass --problem"
    ),
    "no Node.js": "Node.js is missing (looked for {names}); install it from https://nodejs.org",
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
    "pass, but slow": "SLOW: no wrong answer on {count} boards, but it may time out on the site.",
    "slow": "On a {size} board it took {seconds:.1f} s, and the limit is {limit:g} s.",
    "unanswered": "On a {size} board it gave no answer within {limit:g} s, so that is unchecked.",
    "saved": "That board is in {path}",
    "wrong": "WRONG on this {size} board:",
    "crash": "CRASH on this {size} board:",
    "timeout": "TIMEOUT on this {size} board:",
    "also fails": "It also fails on this {size} board:",
    "assumed": "Assuming that it is meant for {problem} (if not, pass --problem):",
    "load-error": "LOAD ERROR: {cause}",
    "no solution": "there is no function {name} that takes this problem's board",
    "no main": "there is no main function",
    "expected": "Expected:",
    "no route": "{answer}, as there is no route",
    "got": "Got:",
    "route": "Moves:",
    "no time": "no answer within {seconds:g} s",
    "no memory": "no answer before it had used up its {megabytes:g} MB of memory",
    "line": "  line {line}: {code}",
    "paste": "For the site's test box:",
    "input": "As input:",
    "in code": "In {language}:",
    "from cache": "This is the board on which it failed last time.",
    "not minimal": "Shrinking was cut short, so a smaller board may fail too.",
    "likely": "Likely mistake:",
    "either": "Likely one of these mistakes, which give the same answers:",
    # On how the file was run
    "would pass": "It would pass for {other}. If it is meant for that, pass --problem {id}.",
    "function": "It was judged by {name}. For {others}, pass --function.",
    "redirected": (
        "The file names {file}. Here that stood for the standard stream, but the site has no "
        "such file."
    ),
    "left out": "Line {line} was left out, and would fail on the site: {cause}",
    "tests left out": "Left out as tests, since they call the solution or print: line {lines}.",
    "small cut short": "It was too slow to be given all the small boards.",
    "middle cut short": "It was too slow to be given all the middle-sized boards.",
    "large cut short": "It was too slow to be given all the large boards.",
    # What is true of its failures
    "busy": "Line {line} takes {percent}% of the time:",
    "extra output": "It prints more than its answer, and the site wants nothing else.",
    "no number": "Its answer, {got}, does not have the form that the site wants.",
    "no output": "It printed nothing. Is the output flushed, and printed on every path?",
    "offset": "On all {count} boards tried that have a route, its answer is off by {offset:+}.",
    "invents a route": (
        "It finds a route where there is none, so it allows an illegal move or wins too soon."
    ),
    "odd for no route": "Where there is no route it gives {got}, but {expected} is wanted.",
    "misses the route": "It finds no route, so it lacks a legal move or drops a needed position.",
    "beats optimum": "That beats the optimum, so it allows an illegal move, or counts too little.",
    "above optimum": (
        "That is more than the optimum, so it lacks a legal move, drops a needed position, "
        "or counts too much."
    ),
    "only without a route": "On the boards tried, it fails only where there is no route.",
    "only if not square": (
        "It is right on every square board tried, so rows and columns may be mixed up."
    ),
    "only if large": "On the boards tried, it fails only where a side is {side} or more.",
    "only if long": "On the boards tried, it fails only where the optimum is {cost} or more.",
    "after another case": (
        "On this board alone it is right, so the case before it leaves something behind."
    ),
    "needs no move": "Here the start is the goal already.",
    # On its search
    "first wrong step": "Where its search goes wrong:",
    "no search": "It ran no search on this board.",
    "wrong start": "It began its search at {place}, but the start is {start}.",
    "illegal step": "From {before} it went on to {after}, and no legal move does that.",
    "illegal win": "From {before} it counted a move as the win, and no legal move wins there.",
    "missing step": "From {before} it never queued {move}, which the shortest route needs.",
    "late step": (
        "From {before} it did not queue {move}, which the shortest route needs. It got there "
        "only by a longer way."
    ),
    "missing win": "From {before} one move wins, and it did not make that move.",
    "never taken": (
        "It queued {before} but never went on from there. The shortest route needs {move}."
    ),
    "a step": "the move to {after}",
    "a turn": "the turn to {after}",
    "wrong cost": "For the move from {before} to {after} it added {added}, but that costs {price}.",
    "queued again": "It queued {after} again and again: {count:,} times while it was watched.",
    "called again": "It came to {after} again and again: {count:,} times while it was watched.",
    "wrong answer": (
        "Its search reached the goal at the right cost, {cost}. But it answered {got}, "
        "where {expected} is wanted."
    ),
    "wrong for no route": "Its search rightly found no route, but it answered {got}.",
    "skipped": "The condition on line {line} skipped it:",
    "let through": "The condition on line {line} let it through:",
    "queued on line": "That happens on line {line}:",
}
WORDS = ("toward", "lie", "end")  # fields whose values are translated, in that context


class Note:
    """One of the sentences, with its values, to be said in any language."""

    def __init__(self, key: str, **values: Any) -> None:
        self.key, self.values = key, values

    def text(self, lang: str) -> str:
        return say(self.key, lang, **self.values)


def sentence(key: str, **values: Any) -> Message:
    return Message(SENTENCES[key], **_as_terms(values))


def say(key: str, lang: str, **values: Any) -> str:
    return language.render(sentence(key, **values), lang)


def title_of(problem: Problem, lang: str) -> str:
    return language.render(problem.title, lang)


def explain(mistake: Mistake, lang: str) -> str:
    return language.render(Message(mistake.text, **_as_terms(mistake.details)), lang)


def _as_terms(values: Mapping[str, Any]) -> dict[str, Any]:
    """Make a Message of each value that has a translation."""

    def term(name: str, value: Any) -> Any:
        if isinstance(value, Note):
            return sentence(value.key, **value.values)
        if isinstance(value, Problem):
            return Message(value.title)
        return Message(value, context=name) if name in WORDS else value

    return {name: term(name, value) for name, value in values.items()}


class Refusal(PuzzleError):
    """A reason not to judge a file."""

    def __init__(self, key: str, **values: Any) -> None:
        super().__init__(sentence(key, **values))
