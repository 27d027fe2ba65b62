"""From a file to a verdict, by way of the problem that it is meant for."""

import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple

from carom.contests import problem, problems
from carom.contests.base import Problem
from carom.judge import cache
from carom.judge.identify import Probe, clues_for, likeliest, named_in, number_in
from carom.judge.languages import LoadError
from carom.judge.messages import Note, Refusal
from carom.judge.program import Limits, Outcome, Program
from carom.judge.report import Report
from carom.judge.session import SUSPECT_SECONDS, Progress, Session
from carom.judge.source import Source
from carom.model.errors import PuzzleError, quote
from carom.model.messages import Message
from carom.model.puzzle import Puzzle


class Wishes(NamedTuple):
    problem: str | None = None
    rules: str | None = None
    function: str | None = None
    seed: int = 0
    limits: Limits = Limits()
    use_cache: bool = True


def judge(source: Source, wishes: Wishes, progress: Progress = lambda step, count: None) -> Report:
    with TemporaryDirectory(prefix="carom-", ignore_cleanup_errors=True) as folder:
        trial = Trial(source, wishes, Path(folder), progress)
        try:
            report = trial.report()
        except LoadError as error:
            outcome = Outcome("crash", error.cause, error.line)
            report = Report(
                "load-error", trial.presumed(), outcome=outcome, function=trial.function
            )
        finally:
            for program in trial.programs.values():
                program.stop()
    if wishes.use_cache and report.problem and report.puzzle and report.verdict != "pass":
        cache.remember(source.path, report.problem, report.puzzle)
    return report


class Trial:
    def __init__(self, source: Source, wishes: Wishes, folder: Path, progress: Progress) -> None:
        self.source, self.wishes, self.folder, self.progress = source, wishes, folder, progress
        if wishes.function and not re.fullmatch(r"(?!\d)[\w$]+", wishes.function):
            raise PuzzleError(
                Message("{function} cannot name a function", function=quote(wishes.function))
            )
        found = source.functions
        self.function = wishes.function or (
            "solution" if "solution" in found or not found else found[-1]
        )
        self.programs: dict[bool, Program] = {}  # by whether it is run whole
        self.unbuilt: dict[bool, LoadError] = {}
        self.errors: dict[Problem, LoadError] = {}
        self.sessions: dict[Problem, Session] = {}
        self.named: Problem | None = None
        self.candidates = self._candidates()

    def report(self) -> Report:
        """A program that passes for any problem is right, so all are tried before one is blamed."""
        if len(self.candidates) == 1:
            return self._report_on(self.candidates[0], False)
        probes = [Probe(each, self._run) for each in self.candidates]
        for probe in probes:
            if probe.answers_examples() and not self._session(probe.problem).failure:
                return self._report_on(probe.problem, False)
        if self.named in self.sessions:
            return self._report_on(self.named, False)
        loaded = [probe for probe in probes if probe.problem not in self.errors]
        if not loaded:
            raise max(self.errors.values(), key=lambda error: error.cause is not None)
        if not self.named and not self.sessions and (number := number_in(self.source)):
            raise Refusal("unknown problem", file=self.source.path.name, number=number)
        if found := likeliest(loaded, self.source, self.named):
            return self._report_on(*found)
        if error := next((error for error in self.errors.values() if error.cause), None):
            raise error
        raise Refusal("unclear problem", file=self.source.path.name)

    def presumed(self) -> Problem | None:
        """The problem that a file seems meant for, if the file answers nothing."""
        first = self.candidates[0]
        is_shown = len(self.candidates) == 1 or first is self.named or clues_for(first, self.source)
        return first if is_shown else None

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
        can_call = bool(wishes.function or source.functions)
        is_named_whole = self.named and self.named.takes is str and not can_call
        can_run = not wishes.function and bool(source.reads_input or is_named_whole)
        fitting = [p for p in known if (can_run if p.takes is str else can_call or not can_run)]
        return sorted(fitting or known, key=lambda p: (p is not self.named, -clues_for(p, source)))

    def _program(self, meant: Problem) -> Program:
        is_whole = meant.takes is str
        if is_whole in self.unbuilt:
            raise self.unbuilt[is_whole]
        if is_whole not in self.programs:
            function, folder = None if is_whole else self.function, Path(mkdtemp(dir=self.folder))
            try:
                self.programs[is_whole] = Program(self.source, function, folder, self.wishes.limits)
                self.programs[is_whole].start()
            except LoadError as error:
                self.unbuilt[is_whole] = error
                raise
        return self.programs[is_whole]

    def _run(self, meant: Problem, puzzle: Puzzle) -> Outcome:
        """Only the likeliest problem gets the full time: another's input may well hang it."""
        limit, is_first = self.wishes.limits.seconds, meant is self.candidates[0]
        try:
            program, given = self._program(meant), meant.write(puzzle)
            return program.run(
                given, min(limit, 2 * SUSPECT_SECONDS if is_first else SUSPECT_SECONDS)
            )
        except LoadError as error:
            self.errors[meant] = error
            return Outcome("crash")

    def _session(self, meant: Problem) -> Session:
        if meant not in self.sessions:
            session = Session(self._program(meant), meant, self.wishes.seed, self.progress)
            session.passes(cache.recall(self.source.path, meant) if self.wishes.use_cache else None)
            self.sessions[meant] = session
        return self.sessions[meant]

    def _report_on(self, meant: Problem, is_assumed: bool) -> Report:
        session = self._session(meant)
        report, program, source = session.report(), session.program, self.source
        report.is_assumed = is_assumed
        report.function, report.left_out = program.function, program.left_out
        if self.named and self.named is not meant:
            report.notes.insert(0, Note("not as named", named=self.named, id=self.named.id))
        if program.function and (others := _others(program.function, source.functions)):
            report.notes.append(Note("function", name=program.function, others=others))
        if not program.function and (files := source.data_files):
            report.notes.append(Note("redirected", file=files[0]))
        return report


def _others(function: str, functions: Sequence[str]) -> str:
    return ", ".join(name for name in functions if name != function)
