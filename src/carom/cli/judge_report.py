"""What `carom judge` prints for a person to read."""

from typing import Any, NamedTuple

from carom import Problem, Puzzle, solve
from carom.cli.contest_inputs import literal_of
from carom.cli.describing import print_scene, print_wrapped, sketch, words
from carom.judge import cache
from carom.judge.boards import is_small
from carom.judge.messages import explain, say, title_of
from carom.judge.program import Outcome
from carom.judge.report import Report
from carom.judge.source import Source
from carom.judge.verdict import Wishes
from carom.model.errors import printable
from carom.model.language import render
from carom.model.messages import Message

TITLES = {"python": "Python", "js": "JavaScript", "cpp": "C++", "java": "Java"}


class Printer(NamedTuple):
    report: Report
    source: Source
    wishes: Wishes
    lang: str

    def show(self) -> None:
        report, source = self.report, self.source
        problem, puzzle, outcome = report.problem, report.puzzle, report.outcome
        title = f", {title_of(problem, self.lang)}" if problem else ""
        print(f"{printable(source.path.name)}: {TITLES[source.language]}{title}")
        if report.is_assumed:
            self.say("assumed", problem=problem)
        if report.verdict == "pass":
            self.say("pass", count=report.boards_run)
        if problem and puzzle and outcome:
            show = self.show_slow if report.verdict == "pass" else self.show_failure
            show(problem, puzzle, outcome)
        elif outcome:
            self.say("load-error", cause=outcome.value or report.no_solution())
            self.show_line(outcome.line)
        self.show_notes()

    def say(self, key: str, **values: Any) -> None:
        print(*map(printable, say(key, self.lang, **values).split("\n")), sep="\n")

    def show_slow(self, problem: Problem, puzzle: Puzzle, outcome: Outcome) -> None:
        key = "unanswered" if outcome.ran_out else "slow"
        self.say(key, size=_size(puzzle), seconds=outcome.seconds)
        self.show_input(problem, puzzle)

    def show_failure(self, problem: Problem, puzzle: Puzzle, outcome: Outcome) -> None:
        best, lang, right = solve(puzzle), self.lang, problem.expected(puzzle)
        self.say(self.report.verdict, size=_size(puzzle))
        if is_small(puzzle):
            print_scene(sketch(puzzle, best.moves))
            if best.moves:
                print_wrapped(say("route", lang), words(puzzle, best.moves))
        has_route = best.status == "solved"
        print(say("expected", lang), right if has_route else say("no route", lang, answer=right))
        key = "no time" if outcome.kind == "timeout" else "no memory"
        got = say(key, lang, **self.wishes.limits._asdict()) if outcome.ran_out else outcome.value
        print(
            say("got", lang), printable(render(got, lang) if isinstance(got, Message) else str(got))
        )
        self.show_line(outcome.line)
        print()
        self.show_input(problem, puzzle)

    def show_line(self, number: int | None) -> None:
        if code := self.source.line(number):
            self.say("line", line=number, code=code[:200])

    def show_input(self, problem: Problem, puzzle: Puzzle) -> None:
        """The site's test box takes square brackets whatever the language."""
        if not is_small(puzzle):
            self.say(
                "saved", path=cache.save(self.source.path, problem, puzzle, self.wishes.use_cache)
            )
            return
        self.say("input" if problem.takes is str else "paste")
        print(problem.text_of(puzzle))
        if problem.takes is not str and (language := self.source.language) in ("cpp", "java"):
            self.say("in code", language=TITLES[language])
            print(literal_of(problem, puzzle, language))

    def show_notes(self) -> None:
        report, is_failure = self.report, self.report.verdict not in ("pass", "load-error")
        keys = ["from cache"] if report.from_cache else []
        if is_failure and not report.is_minimal and not report.slow:
            keys.append("not minimal")
        if keys or report.mistakes or report.remarks():
            print()
        for key in keys:
            self.say(key)
        for note in report.remarks():
            self.say(note.key, **note.values)
            self.show_line(note.values.get("line"))
        if report.mistakes and report.problem:
            self.say("either" if len(report.mistakes) > 1 else "likely")
            for mistake in report.mistakes:
                print(f"  {explain(mistake, self.lang)}")


def _size(puzzle: Puzzle) -> str:
    return f"{puzzle.board.rows}x{puzzle.board.cols}"
