"""A report as a person reads it, in parts that a terminal or a page can show."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from carom.contests.base import Problem
from carom.judge.boards import is_small
from carom.judge.messages import Note, explain, say, title_of
from carom.judge.report import Fault, Report
from carom.judge.source import TITLES, Source
from carom.judge.tracing.trace import Trace
from carom.model.language import render
from carom.model.messages import Message
from carom.pictures.scene import Scene
from carom.rules import route, rules_for
from carom.search import solver
from carom.search.budget import Budget


class Part(NamedTuple):
    """The value is text, except for these kinds.

    A `board` and a `step` are a Scene. A `route` is a label and its words.
    A `large input` is too long to be shown.
    """

    kind: Literal["verdict", "text", "code", "gap", "board", "step", "route", "large input"]
    value: Any = ""


class Wording(NamedTuple):
    report: Report
    source: Source
    lang: str

    def parts(self) -> Iterator[Part]:
        report, problem = self.report, self.report.problem
        title = f", {title_of(problem, self.lang)}" if problem else ""
        yield Part("text", f"{self.source.path.name}: {TITLES[self.source.language]}{title}")
        if report.is_assumed:
            yield self._text("assumed", problem=problem)
        if report.load_error:
            yield Part("verdict", say("load-error", self.lang, cause=report.why_unloaded()))
            yield from self._line(report.load_error.line)
        elif report.verdict == "pass":
            key = "pass, but slow" if report.slow else "pass"
            yield Part("verdict", say(key, self.lang, count=report.boards_run))

        for number, fault in enumerate(report.faults):
            assert problem
            if report.verdict == "pass":
                yield from self._slowness(problem, fault)
            else:
                yield from self._failure(problem, fault, is_first=number == 0)
            yield from self._explanation(fault, is_first=number == 0)
        if remarks := report.remarks():
            yield Part("gap")
            yield from self._notes(remarks)

    def _slowness(self, problem: Problem, fault: Fault) -> Iterator[Part]:
        assert self.report.limits
        key = "unanswered" if fault.outcome.ran_out else "slow"
        seconds, limit = fault.outcome.seconds, self.report.limits.seconds
        yield self._text(key, size=_size(fault), seconds=seconds, limit=limit)
        yield from self._input(problem, fault)

    def _failure(self, problem: Problem, fault: Fault, is_first: bool) -> Iterator[Part]:
        lang, rules, outcome = self.lang, rules_for(fault.puzzle), fault.outcome
        if not is_first:
            yield Part("gap")
        key = self.report.verdict if is_first else "also fails"
        yield Part("verdict", say(key, lang, size=_size(fault)))
        has_route = problem.optimum(fault.puzzle) >= 0
        if is_small(fault.puzzle):
            moves = solver.solve(rules, Budget()).moves
            yield Part("board", Scene(rules, moves))
            if moves:
                yield Part("route", (say("route", lang), list(route.words(rules, moves))))

        right, got = fault.expected(problem), fault.got(problem)
        expected = right if has_route else say("no route", lang, answer=right)
        if outcome.ran_out and self.report.limits:
            lack = "no time" if outcome.kind == "timeout" else "no memory"
            got = say(lack, lang, **self.report.limits._asdict())
        yield Part("text", f"{say('expected', lang)} {expected}")
        shown = render(got, lang) if isinstance(got, Message) else got
        yield Part("text", f"{say('got', lang)} {shown}")
        yield from self._line(outcome.line)
        yield Part("gap")
        yield from self._input(problem, fault)

    def _input(self, problem: Problem, fault: Fault) -> Iterator[Part]:
        """The site's test box takes square brackets whatever the language."""
        if not is_small(fault.puzzle):
            yield Part("large input", problem.text_of(fault.puzzle))
            return
        text, language = problem.text_of(*fault.earlier_cases, fault.puzzle), self.source.language
        yield self._text("input" if problem.takes is str else "paste")
        yield Part("code", text)
        if text.startswith("[") and language in ("cpp", "java"):
            maker = "new String[] " if problem.takes == list[str] else "new int[][] "
            braces = text.replace("[", "{").replace("]", "}")
            yield self._text("in code", language=TITLES[language])
            yield Part("code", maker + braces if language == "java" else braces)

    def _explanation(self, fault: Fault, is_first: bool) -> Iterator[Part]:
        notes = [Note("from cache")] if self.report.from_cache and is_first else []
        if not (fault.is_minimal or fault.outcome.ran_out or self.report.verdict == "pass"):
            notes.append(Note("not minimal"))
        if fault.trace:
            yield Part("gap")
            yield from self._trace(fault.trace, is_small(fault.puzzle))
        if notes or fault.notes or fault.mistakes:
            yield Part("gap")
        yield from self._notes(notes + fault.notes)
        if fault.mistakes:
            yield self._text("either" if len(fault.mistakes) > 1 else "likely")
            yield from (Part("text", f"  {explain(each, self.lang)}") for each in fault.mistakes)

    def _trace(self, trace: Trace, is_drawn: bool) -> Iterator[Part]:
        yield self._text("first wrong step")
        if is_drawn and (scene := trace.scene()):
            yield Part("step", scene)
        yield Part("text", trace.sentence.text(self.lang))
        if trace.line and trace.about_line:
            yield self._text(trace.about_line.key, line=trace.line)
            yield from self._line(trace.line)

    def _notes(self, notes: list[Note]) -> Iterator[Part]:
        for note in notes:
            yield Part("text", note.text(self.lang))
            yield from self._line(note.values.get("line"))

    def _line(self, number: int | None) -> Iterator[Part]:
        if code := self.source.line(number):
            yield Part("code", say("line", self.lang, line=number, code=code[:200]))

    def _text(self, key: str, **values: Any) -> Part:
        return Part("text", say(key, self.lang, **values))


def _size(fault: Fault) -> str:
    return f"{fault.puzzle.board.rows}x{fault.puzzle.board.cols}"
