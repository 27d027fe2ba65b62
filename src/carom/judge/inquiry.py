"""From a failure to its explanation: a smaller board, the mistake, and the first wrong step."""

from collections.abc import Hashable

from carom.contests.mistakes import Mistake
from carom.judge import boards
from carom.judge.boards import is_small, size_of
from carom.judge.candidate import Effort
from carom.judge.diagnosis import Diagnosis
from carom.judge.facts import facts
from carom.judge.messages import Note
from carom.judge.report import Fault, Report, Verdict
from carom.judge.running import Outcome
from carom.judge.session import Failure, Session
from carom.judge.shrink import shrink
from carom.judge.tracing.tracer import Tracer
from carom.model.puzzle import Puzzle

SHRINK_SECONDS, EVIDENCE_SECONDS, DIAGNOSIS_SECONDS = 10, 3, 6
MOST_FAULTS = 3


class Inquiry:
    def __init__(self, session: Session, tracer: Tracer) -> None:
        self.session, self.tracer = session, tracer
        self.candidate, self.problem = session.candidate, session.problem
        self.evidence = session.evidence

    def report(self) -> Report:
        session = self.session
        report = Report("pass", self.problem, session.boards_run, limits=session.limits)
        report.faults = self._faults()
        if session.extra_output:
            report.notes.append(Note("extra output"))
        if report.faults:
            report.verdict = _verdict_on(report.faults[0])
            report.from_cache = session.from_cache
            report.slow = session.slowest is not None
        else:
            report.faults = [self._of_time(session.slowest)] if session.slowest else []
            report.cut_short = list(session.cut_short)
            report.slow = bool(report.faults or report.cut_short)
        return report

    def _faults(self) -> list[Fault]:
        """One for each way in which it fails, the most telling first."""
        session, failure = self.session, self.session.failure
        faults = []
        if failure and self.candidate.earlier_cases:
            faults.append(self._of_later_case(failure))
        elif failure and failure.outcome.ran_out:
            faults.append(self._of_hang(failure) if session.hangs else self._of_time(failure))
        elif failure:
            faults += self._of_answers(failure)

        trivial = session.trivial_failure or (self._trivial_failure() if faults else None)
        if trivial and not any(self._explains(fault, trivial) for fault in faults):
            faults.append(self._of_trivial_board(trivial))
        if session.extra_output and not faults:
            puzzle, outcome, _ = session.extra_output
            printed = self.candidate.program.run(
                self.candidate.input_for(puzzle), outcome.seconds + 5
            )
            faults.append(Fault(puzzle, printed, is_minimal=True))
        return faults[:MOST_FAULTS]

    def _of_answers(self, first: Failure) -> list[Fault]:
        """A crash may hide wrong answers, and the other way round."""
        failing = self._gather_evidence() if is_small(first.puzzle) else [first.puzzle]
        mistakes = self._diagnosis(failing)
        by_symptom: dict[Hashable, list[Puzzle]] = {}
        for puzzle in failing:
            outcome = self.evidence.outcomes[puzzle]
            if not outcome.ran_out:
                by_symptom.setdefault(_symptom(outcome), []).append(puzzle)

        faults = []
        for puzzles in list(by_symptom.values())[: 1 if mistakes else MOST_FAULTS]:
            puzzle, outcome, is_minimal = self._smallest(puzzles[:4])
            if not self.candidate.is_wrong(puzzle, outcome):
                continue
            self.session.progress("diagnosing", self.session.boards_run)
            self.evidence.add(puzzle, outcome)
            fault = Fault(puzzle, outcome, is_minimal, mistakes)
            if outcome.kind == "crash":
                given = self.candidate.input_for(puzzle)
                fault.outcome = self.candidate.program.with_line(given, outcome)
            if is_small(puzzle):
                fault.trace = self.tracer.first_wrong_step(puzzle, outcome)
            if not mistakes:
                fault.notes += facts(self.evidence, puzzle, is_traced=bool(fault.trace))
            faults.append(fault)
        if not faults:  # Its answers change from run to run.
            return [Fault(*first)]
        self.session.from_cache &= size_of(faults[0].puzzle) == size_of(first.puzzle)
        return faults

    def _smallest(self, puzzles: list[Puzzle]) -> Failure:
        """Shrinking ends at a local minimum, so another failing board may lead to a smaller one."""
        self.session.progress("shrinking", self.session.boards_run)
        effort = Effort(self.candidate, SHRINK_SECONDS)
        found = [self._shrunk(Failure(p, self.evidence.outcomes[p]), effort) for p in puzzles]
        return min(found, key=lambda failure: (not failure.is_minimal, size_of(failure.puzzle)))

    def _shrunk(self, failure: Failure, effort: Effort) -> Failure:
        def fails_alike(puzzle: Puzzle, outcome: Outcome) -> bool:
            is_alike = _symptom(outcome) == _symptom(failure.outcome)
            return is_alike and self.candidate.is_wrong(puzzle, outcome)

        def fails(puzzle: Puzzle) -> bool:
            is_trivial = boards.is_trivial(puzzle)
            return not is_trivial and fails_alike(puzzle, self.session.run(puzzle))

        small, is_minimal = shrink(self.problem, failure.puzzle, fails, effort)
        confirmed = self.session.run_afresh(small)
        if fails_alike(small, confirmed):
            return Failure(small, confirmed, is_minimal)
        if self.candidate.program.one_board:
            return failure
        self.candidate.program.one_board = True
        return self._shrunk(failure, effort)

    def _of_later_case(self, failure: Failure) -> Fault:
        small = self._shrunk(failure, Effort(self.candidate, SHRINK_SECONDS))
        fault = Fault(*small, earlier_cases=self.candidate.earlier_cases)
        self.candidate.earlier_cases = ()
        if not self.candidate.is_wrong(small.puzzle, self.session.run_afresh(small.puzzle)):
            fault.notes.append(Note("after another case"))
        return fault

    def _trivial_failure(self) -> Failure | None:
        """The session may have ended before it came to a board that needs no move."""
        given = [*(text for text, _ in self.problem.examples), *self.problem.corner_cases]
        for puzzle in filter(boards.is_trivial, map(self.problem.parse, given)):
            if self.candidate.is_wrong(puzzle, outcome := self.session.run(puzzle)):
                return Failure(puzzle, outcome)
        return None

    def _of_trivial_board(self, failure: Failure) -> Fault:
        fault = Fault(failure.puzzle, failure.outcome, is_minimal=True)
        for mistake in self.problem.mistakes():
            is_predicted = (
                model(failure.puzzle) == failure.outcome.value for model in mistake.models
            )
            if mistake.boards and any(is_predicted):
                fault.mistakes.append(mistake)
        if not fault.mistakes:
            fault.notes.append(Note("needs no move"))
        return fault

    def _explains(self, fault: Fault, trivial: Failure) -> bool:
        """Whether the failure on a trivial board is only another sign of that fault."""
        puzzle, outcome, _ = trivial
        if outcome.kind == "crash":
            return _symptom(outcome) == _symptom(fault.outcome)
        models = (model for mistake in fault.mistakes for model in mistake.models[:2])
        is_offset = any(note.key in ("offset", "no output", "no number") for note in fault.notes)
        return is_offset or any(model(puzzle) == outcome.value for model in models)

    def _of_hang(self, failure: Failure) -> Fault:
        self.session.progress("diagnosing", self.session.boards_run)
        self.evidence.add(failure.puzzle, failure.outcome)
        mistakes = self._diagnosis(self._gather_evidence())
        if not mistakes:
            return self._of_time(failure)
        return Fault(*failure, mistakes, trace=self.tracer.repetition(failure.puzzle))

    def _of_time(self, slow: Failure) -> Fault:
        self.session.progress("diagnosing", self.session.boards_run)
        fault, name = Fault(*slow), None
        if busiest := self.candidate.program.busiest(self.candidate.input_for(slow.puzzle)):
            fault.busy_line = busiest.line
            fault.notes.append(Note("busy", line=busiest.line, percent=busiest.percent))
            if busiest.searches_list and busiest.percent >= 50 and not self.session.hangs:
                name = "list_for_visited"
        if not name:
            fault.trace = self.tracer.repetition(slow.puzzle)
            name = self.tracer.costly_mistake(slow.puzzle)
        fault.mistakes = [mistake for mistake in self.problem.mistakes() if mistake.name == name]
        return fault

    def _diagnosis(self, failing: list[Puzzle]) -> list[Mistake]:
        self.session.progress("diagnosing", self.session.boards_run)
        effort = Effort(self.candidate, DIAGNOSIS_SECONDS)
        return Diagnosis(self.evidence, failing, self.session.seed, effort).mistakes()

    def _gather_evidence(self) -> list[Puzzle]:
        """Run the rest of the stage. Returns all that it fails on, the smallest first."""
        effort, failures = Effort(self.candidate, EVIDENCE_SECONDS), 0
        for tried, puzzle in enumerate(self.session.stage, 1):
            is_enough = (failures >= 50 and tried >= 150) or (failures, tried) == (30, 31)
            if is_enough or self.evidence.hangs > 2 or effort.is_spent:
                break
            if not self.session.hangs or 0 < self.problem.optimum(puzzle) <= 7:
                failures += self.evidence.ask(puzzle).value != self.problem.expected(puzzle)
        return self.evidence.failing()


def _symptom(outcome: Outcome) -> Hashable:
    return outcome.kind, outcome.line


def _verdict_on(fault: Fault) -> Verdict:
    """A search that never ends may fill the memory before the time is up."""
    kind = fault.outcome.kind
    is_endless = kind == "memory" and is_small(fault.puzzle) and (fault.mistakes or fault.trace)
    if kind == "timeout" or is_endless:
        return "timeout"
    return "wrong" if kind == "answer" else "crash"
