"""From a file to a verdict, by way of the problem that it is meant for."""

import re
from collections.abc import Callable
from typing import NamedTuple

from carom.contests import problem, problems
from carom.contests.base import Problem
from carom.contests.sites import Limits
from carom.judge.candidate import Candidate
from carom.judge.identify import Probe, clues_for, likeliest, named_in, number_in
from carom.judge.inquiry import Inquiry
from carom.judge.messages import Note, Refusal
from carom.judge.report import Report
from carom.judge.running import Call, Launch, LoadError, Outcome, Program
from carom.judge.session import SUSPECT_SECONDS, Progress, Session
from carom.judge.source import Source
from carom.judge.tracing.tracer import Tracer
from carom.model.errors import PuzzleError, quote
from carom.model.messages import Message
from carom.model.puzzle import Puzzle


class Wishes(NamedTuple):
    """The limits are by default the problem's. `recall` gives the board that failed last time."""

    problem: str | None = None
    rules: str | None = None
    function: str | None = None
    seed: int = 0
    seconds: float | None = None
    megabytes: float | None = None
    recall: Callable[[Problem], Puzzle | None] = lambda problem: None


def judge(source: Source, wishes: Wishes, launch: Launch, progress: Progress) -> Report:
    trial = Trial(source, wishes, launch, progress)
    try:
        return trial.report()
    except LoadError as error:
        meant = trial.presumed()
        report = Report("load-error", meant, load_error=error)
        report.function = trial.call_for(meant or trial.candidates[0]).function
        report.notes = trial.notes_on_others()
        return report
    finally:
        for program in trial.launched:
            program.stop()


class Trial:
    def __init__(self, source: Source, wishes: Wishes, launch: Launch, progress: Progress) -> None:
        self.source, self.wishes, self.launch, self.progress = source, wishes, launch, progress
        if wishes.function and not re.fullmatch(r"(?!\d)[\w$]+", wishes.function):
            raise PuzzleError(
                Message("{function} cannot name a function", function=quote(wishes.function))
            )
        self.launched: list[Program] = []
        self.programs: dict[Call, Program | LoadError] = {}
        self.errors: dict[Problem, LoadError] = {}
        self.sessions: dict[Problem, Session] = {}
        self.named: Problem | None = None
        self.candidates = self._candidates()

    def report(self) -> Report:
        """A file that names no problem is right if it passes for any, so all are tried."""
        if self.named or len(self.candidates) == 1:
            return self._report_on(self.candidates[0], is_assumed=False)
        probes = [Probe(each, self._probe) for each in self.candidates]
        if passed := self._first_passed(probes):
            return self._report_on(passed, is_assumed=False)
        loaded = [probe for probe in probes if probe.problem not in self.errors]
        if not loaded:
            raise max(self.errors.values(), key=lambda error: error.cause is not None)
        if not self.sessions and (number := number_in(self.source)):
            raise Refusal("unknown problem", file=self.source.path.name, number=number)
        if found := likeliest(loaded, self.source):
            return self._report_on(*found)
        if error := next((error for error in self.errors.values() if error.cause), None):
            raise error
        raise Refusal("unclear problem", file=self.source.path.name)

    def presumed(self) -> Problem | None:
        """The problem that a file seems meant for, if the file answers nothing."""
        first = self.candidates[0]
        is_shown = len(self.candidates) == 1 or self.named or clues_for(first, self.source)
        return first if is_shown else None

    def notes_on_others(self) -> list[Note]:
        """For a file that fails for the problem that it names."""
        others = self.candidates[1:] if self.named else []
        passed = self._first_passed([Probe(each, self._probe) for each in others])
        return [Note("would pass", other=passed, id=passed.id)] if passed else []

    def call_for(self, meant: Problem) -> Call:
        if meant.takes is str:
            return Call()
        found = self.source.functions(meant.function)
        usual = meant.function if meant.function in found or not found else found[-1]
        arguments = len(meant.arguments(meant.order(hardest=True).sample))
        return Call(self.wishes.function or usual, arguments, meant.site.imports_library)

    def _candidates(self) -> list[Problem]:
        """The problems that the file could be meant for, the likeliest first."""
        source, wishes = self.source, self.wishes
        known = [problem(wishes.problem)] if wishes.problem else problems()
        known = [each for each in known if wishes.rules in (None, each.rules)]
        if not known:
            raise PuzzleError(
                Message("no such problem has the rules {rules}", rules=quote(wishes.rules))
            )
        self.named = None if len(known) == 1 else named_in(source, known)
        can_run = source.reads_input and not wishes.function

        def fits(each: Problem) -> bool:
            if each.takes is str:
                return can_run
            return bool(wishes.function or source.functions(each.function))

        fitting = [each for each in known if fits(each) or each is self.named]
        fitting = fitting or [each for each in known if each.takes is not str] or known
        return sorted(fitting, key=lambda p: (p is not self.named, -clues_for(p, source)))

    def _first_passed(self, probes: list[Probe]) -> Problem | None:
        for probe in probes:
            if probe.answers_examples() and self._session(probe.problem).has_passed:
                return probe.problem
        return None

    def _limits(self, meant: Problem) -> Limits:
        own = meant.limits(self.source.language)
        return Limits(self.wishes.seconds or own.seconds, self.wishes.megabytes or own.megabytes)

    def _launched(self, source: Source, meant: Problem, is_watched: bool) -> Program:
        program = self.launch(source, self.call_for(meant), self._limits(meant), is_watched)
        self.launched.append(program)
        return program

    def _candidate(self, meant: Problem) -> Candidate:
        """Problems that call a file alike share one program."""
        call = self.call_for(meant)
        if call not in self.programs:
            try:
                self.programs[call] = self._launched(self.source, meant, is_watched=False)
            except LoadError as error:
                self.programs[call] = error
        program = self.programs[call]
        if isinstance(program, LoadError):
            raise program
        return Candidate(program, meant)

    def _probe(self, meant: Problem, puzzle: Puzzle) -> Outcome:
        """Only the likeliest problem gets more time: another's input may well hang the program."""
        seconds = 2 * SUSPECT_SECONDS if meant is self.candidates[0] else SUSPECT_SECONDS / 2
        try:
            return self._candidate(meant).run(puzzle, min(self._limits(meant).seconds, seconds))
        except LoadError as error:
            self.errors[meant] = error
            return Outcome("crash")

    def _session(self, meant: Problem) -> Session:
        candidate = self._candidate(meant)
        candidate.program.limits = self._limits(meant)
        if meant not in self.sessions:
            session = Session(candidate, self.wishes.seed, self.progress)
            session.try_boards(self.wishes.recall(meant))
            self.sessions[meant] = session
        return self.sessions[meant]

    def _report_on(self, meant: Problem, is_assumed: bool) -> Report:
        session, source = self._session(meant), self.source
        tracer = Tracer(source, meant, lambda watched: self._launched(watched, meant, True))
        report = Inquiry(session, tracer).report()
        report.is_assumed = is_assumed
        report.function = function = self.call_for(meant).function
        report.left_out = session.candidate.program.left_out
        if report.verdict != "pass":
            report.notes[:0] = self.notes_on_others()
        if function and (others := [f for f in source.functions(meant.function) if f != function]):
            report.notes.append(Note("function", name=function, others=", ".join(others)))
        if not function and (files := source.data_files):
            report.notes.append(Note("redirected", file=files[0]))
        return report
