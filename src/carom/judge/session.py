"""One program on one problem: try boards, confirm a failure, shrink it, and look for its cause."""

import time
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from carom.contests.base import Problem
from carom.contests.mistakes import Mistake
from carom.judge import boards
from carom.judge.boards import is_small, size_of
from carom.judge.diagnosis import Diagnosis, Evidence
from carom.judge.facts import facts
from carom.judge.messages import Note
from carom.judge.program import Outcome, Program
from carom.judge.report import Report
from carom.judge.shrink import shrink
from carom.judge.slowness import costly_mistake
from carom.model.puzzle import Puzzle

SUSPECT_SECONDS = 1.0  # on a small board, after which a hang is looked into
BRIEF_SECONDS = 0.25  # while a hang is shrunk or diagnosed
SLOW_SECONDS = 2.0
STAGE_SECONDS = (8, 4, 8)  # a slow program is given fewer boards
SHRINK_SECONDS, HANG_SHRINK_SECONDS, EVIDENCE_SECONDS = 20, 8, 3
Progress = Callable[[str, int], None]


class Failure(NamedTuple):
    puzzle: Puzzle
    outcome: Outcome
    is_minimal: bool = False


class Session:
    def __init__(self, program: Program, problem: Problem, seed: int, progress: Progress) -> None:
        self.program, self.problem, self.seed, self.progress = program, problem, seed, progress
        self.limit = program.limits.seconds
        self.stages = boards.stages(problem, seed)
        self.stage = self.stages["small"]
        self.evidence = Evidence(problem, lambda puzzle: self.run(puzzle, self.time_for(puzzle)))
        self.boards_run = 0
        self.cut_short: dict[str, None] = {}
        self.failure: Failure | None = None
        self.slowest: Failure | None = None
        self.from_cache = self.hangs = False
        self.is_sluggish = False  # it takes long over small boards, but does answer

    def passes(self, last: Puzzle | None) -> bool:
        """Try boards up to the first failure, beginning with the one that failed `last` time."""
        for puzzle in chain([last] if last else [], self.boards()):
            self.progress("trying", self.boards_run)
            if failure := self.try_board(puzzle):
                self.failure, self.from_cache = failure, puzzle is last
                return False
        return True

    def report(self) -> Report:
        report = Report("pass", self.problem, self.boards_run, slow=self.slowest is not None)
        if self.failure:
            self.explain_failure(self.failure, report)
        elif self.slowest:
            report.puzzle, report.outcome, _ = self.slowest
            self.explain_time(self.slowest, report)
        report.cut_short = [] if self.failure else list(self.cut_short)
        return report

    def run(self, puzzle: Puzzle, seconds: float, fresh: bool = False) -> Outcome:
        return self.program.run(self.problem.write(puzzle), seconds, fresh)

    def is_wrong(self, puzzle: Puzzle, outcome: Outcome) -> bool:
        return not outcome.ran_out and outcome.value != self.problem.expected(puzzle)

    def boards(self) -> Iterator[Puzzle]:
        for (name, stage), seconds in zip(self.stages.items(), STAGE_SECONDS, strict=True):
            self.stage, deadline = stage, time.monotonic() + seconds
            for puzzle in stage:
                # Once one board has shown it to be slow, another as large would only take time.
                too_slow = self.slowest and not self.is_sluggish and self.slowest.puzzle
                is_late = time.monotonic() > deadline
                if is_late or (too_slow and 2 * _free_cells(puzzle) >= _free_cells(too_slow)):
                    self.cut_short[name] = None
                else:
                    yield puzzle
                if is_late:
                    break

    def time_for(self, puzzle: Puzzle) -> float:
        if self.is_sluggish or not is_small(puzzle):
            return self.limit
        return min(self.limit, BRIEF_SECONDS if self.hangs else SUSPECT_SECONDS)

    def try_board(self, puzzle: Puzzle) -> Failure | None:
        """A failure that a fresh process has confirmed."""
        self.boards_run += 1
        outcome = self.run(puzzle, self.time_for(puzzle))
        if outcome.ran_out and is_small(puzzle):
            hang = Failure(puzzle, outcome) if self.is_sluggish else self.examine_hang(puzzle)
            outcome = hang.outcome
            if outcome.ran_out:
                return hang
        if self.is_wrong(puzzle, outcome):
            outcome = self.run(puzzle, self.limit, fresh=True)
            if self.is_wrong(puzzle, outcome):
                self.evidence.add(puzzle, outcome)
                return Failure(puzzle, outcome)
            self.program.one_board = True  # it keeps state where the harness cannot reset it
        if outcome.ran_out or outcome.seconds > SLOW_SECONDS:
            self.slowest = Failure(puzzle, outcome)
        if not outcome.ran_out:
            self.evidence.add(puzzle, outcome)
        return None

    def examine_hang(self, puzzle: Puzzle) -> Failure:
        """On the smallest board that takes long, a slow program answers and a hung one does not."""
        self.progress("waiting", self.boards_run)
        brief = min(self.limit, BRIEF_SECONDS)
        if not costly_mistake(self.problem, puzzle, self.time_for(puzzle), self.run):
            small, is_minimal = shrink(
                self.problem, puzzle, lambda p: self.run(p, brief).ran_out, HANG_SHRINK_SECONDS
            )
            outcome = self.run(small, self.limit, fresh=True)
            if outcome.ran_out:
                self.hangs = True
                return Failure(small, outcome, is_minimal)
        slow = Failure(puzzle, self.run(puzzle, self.limit, fresh=True))
        if slow.outcome.seconds > brief:
            self.is_sluggish, self.slowest = True, slow
        return slow

    def shrunk(self, failure: Failure) -> Failure:
        self.progress("shrinking", self.boards_run)

        def fails(other: Puzzle) -> bool:
            return self.is_wrong(other, self.run(other, self.time_for(other)))

        small, is_minimal = shrink(self.problem, failure.puzzle, fails, SHRINK_SECONDS)
        confirmed = self.run(small, self.limit, fresh=True)
        if self.is_wrong(small, confirmed):
            return Failure(small, confirmed, is_minimal)
        if self.program.one_board:
            return failure  # its answers change from run to run
        self.program.one_board = True
        return self.shrunk(failure)

    def explain_failure(self, failure: Failure, report: Report) -> None:
        if not failure.outcome.ran_out:
            failure = self.smallest(self.shrunk(failure))
        puzzle, outcome, report.is_minimal = failure
        report.puzzle, report.outcome, report.from_cache = puzzle, outcome, self.from_cache
        self.progress("diagnosing", self.boards_run)
        if self.hangs or not outcome.ran_out:
            self.evidence.add(puzzle, outcome)
            failing = self.gather_evidence() if self.hangs else self.evidence.failing()
            report.mistakes = Diagnosis(self.evidence, failing, self.seed).mistakes()
        if outcome.kind == "crash":
            report.outcome = self.program.with_line(self.problem.write(puzzle), outcome)
        if not report.mistakes and outcome.ran_out:
            self.explain_time(failure, report)
        elif not report.mistakes:
            report.notes += facts(self.evidence, puzzle)
        # A search that never ends may fill the memory before the time is up.
        is_endless = outcome.kind == "timeout" or (outcome.kind == "memory" and report.mistakes)
        if is_endless:
            report.verdict = "timeout"
        else:
            report.verdict = "wrong" if outcome.kind == "answer" else "crash"

    def smallest(self, best: Failure) -> Failure:
        """Shrinking ends at a local minimum, so another failing board may lead to a smaller one."""
        if is_small(best.puzzle):
            for other in self.gather_evidence()[:5]:
                if other != best.puzzle and self.is_wrong(
                    other, again := self.run(other, self.limit)
                ):
                    rival = self.shrunk(Failure(other, again))
                    if size_of(rival.puzzle) < size_of(best.puzzle):
                        best, self.from_cache = rival, False
        return best

    def explain_time(self, slow: Failure, report: Report) -> None:
        self.progress("diagnosing", self.boards_run)
        found: Mistake | None = None
        if busiest := self.program.busiest(self.problem.write(slow.puzzle)):
            report.busy_line = busiest.line
            report.notes.append(Note("busy", line=busiest.line, percent=busiest.percent))
            if busiest.searches_list and busiest.percent >= 50 and not self.hangs:
                found = next(
                    (m for m in self.problem.mistakes() if m.name == "list_for_visited"), None
                )
        if not (found or self.hangs):
            found = costly_mistake(self.problem, slow.puzzle, slow.outcome.seconds, self.run)
        report.mistakes = [found] if found else []

    def gather_evidence(self) -> list[Puzzle]:
        """Run the rest of the stage. Returns all that it fails on, the smallest first."""
        deadline = time.monotonic() + EVIDENCE_SECONDS
        failures = 0
        for tried, puzzle in enumerate(self.stage, 1):
            if not self.hangs or 0 < self.problem.optimum(puzzle) <= 7:
                failures += self.evidence.ask(puzzle).value != self.problem.expected(puzzle)
            is_enough = (failures >= 50 and tried >= 150) or (failures, tried) == (30, 30)
            if is_enough or self.evidence.hangs > 2 or time.monotonic() > deadline:
                break
        return self.evidence.failing()


def _free_cells(puzzle: Puzzle) -> int:
    cells, blocks = size_of(puzzle)
    return cells - blocks
