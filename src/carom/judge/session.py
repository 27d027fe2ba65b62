"""From a file to a verdict: try boards, confirm a failure, shrink it, and name its cause."""

import re
import time
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from carom.judge import boards, cache
from carom.judge.diagnosis import Evidence, diagnose
from carom.judge.languages import LoadError
from carom.judge.messages import Refusal
from carom.judge.problems import optimum, size_of
from carom.judge.program import Limits, Outcome, Program
from carom.judge.report import Report
from carom.judge.shrink import shrink
from carom.judge.source import Source, guess_rules
from carom.model.puzzle import Puzzle

# Only on a small board does no answer mean a hang. On a larger one a right program may be slow.
SMALL_CELLS = 400
SUSPECT_SECONDS = 1.0  # on a small board, after which a hang is looked into
BRIEF_SECONDS = 0.25  # while a hang is shrunk or diagnosed
SLOW_SECONDS = 2.0
STAGE_SECONDS = (8, 4, 8)  # a slow program is given fewer boards
SHRINK_SECONDS, HANG_SHRINK_SECONDS, EVIDENCE_SECONDS = 20, 8, 3
NO_SOLUTION = "there is no function solution(board)"


def judge(
    source: Source,
    rules: str | None,
    seed: int,
    limits: Limits,
    use_cache: bool = True,
    progress: Callable[[str, int], None] = lambda step, boards_run: None,
) -> Report:
    rules = rules or guess_rules(source)
    unclear = Refusal("unclear rules", file=source.path.name)
    if not rules and source.language == "cpp" and re.search(r"\bsolution\s*\(", source.code):
        raise unclear
    with TemporaryDirectory(prefix="carom-", ignore_cleanup_errors=True) as folder:
        try:
            with Program(source, rules, Path(folder), limits) as program:
                program.start()
                if not rules:
                    raise unclear
                last = cache.recall(source.path, rules) if use_cache else None
                report = Session(program, rules, seed, progress).run(last)
        except LoadError as error:
            outcome = Outcome("crash", error.cause or NO_SOLUTION, error.line)
            return Report(verdict="load-error", rules=rules, outcome=outcome)
    if use_cache and report.puzzle and report.verdict != "pass":
        cache.remember(source.path, rules, report.puzzle)
    return report


def is_wrong(puzzle: Puzzle, outcome: Outcome) -> bool:
    return not outcome.ran_out and outcome.value != optimum(puzzle)


class Session:
    def __init__(
        self, program: Program, rules: str, seed: int, progress: Callable[[str, int], None]
    ) -> None:
        self.program, self.rules, self.seed, self.progress = program, rules, seed, progress
        self.limit = program.limits.seconds
        self.stages = boards.stages(rules, seed)
        self.evidence = Evidence(lambda puzzle: program.run(puzzle, self.time_for(puzzle)))
        self.boards_run = 0
        self.slowest: tuple[Puzzle, Outcome] | None = None
        self.hangs = False
        self.is_sluggish = False  # it takes long over small boards, but does answer

    def run(self, last: Puzzle | None) -> Report:
        for puzzle in chain([last] if last else [], self.boards()):
            self.progress("trying", self.boards_run)
            if failure := self.try_board(puzzle):
                return self.report_failure(*failure, from_cache=puzzle is last)
        slowest = self.slowest or (None, None)
        return Report(
            verdict="pass",
            rules=self.rules,
            boards_run=self.boards_run,
            slow=self.slowest is not None,
            puzzle=slowest[0],
            outcome=slowest[1],
        )

    def boards(self) -> Iterator[Puzzle]:
        for stage, seconds in zip(self.stages, STAGE_SECONDS, strict=True):
            for puzzle in _for_a_while(stage, seconds):
                # Once one board has shown it to be slow, another as large would only take time.
                too_slow = self.slowest and not self.is_sluggish and self.slowest[0]
                if not too_slow or 2 * _free_cells(puzzle) < _free_cells(too_slow):
                    yield puzzle

    def time_for(self, puzzle: Puzzle) -> float:
        if self.is_sluggish or size_of(puzzle)[0] > SMALL_CELLS:
            return self.limit
        return min(self.limit, BRIEF_SECONDS if self.hangs else SUSPECT_SECONDS)

    def try_board(self, puzzle: Puzzle) -> tuple[Puzzle, Outcome, bool] | None:
        """A failure that a fresh process has confirmed, and whether its board is minimal."""
        self.boards_run += 1
        outcome = self.program.run(puzzle, self.time_for(puzzle))
        if outcome.ran_out and size_of(puzzle)[0] <= SMALL_CELLS and not self.is_sluggish:
            puzzle, outcome, minimal = self.examine_hang(puzzle)
            if outcome.ran_out:
                return puzzle, outcome, minimal
        if is_wrong(puzzle, outcome):
            outcome = self.program.run(puzzle, self.limit, fresh=True)
            if is_wrong(puzzle, outcome):
                self.evidence.add(puzzle, outcome)
                return self.shrunk(puzzle, outcome)
            self.program.one_board = True  # it keeps state where the harness cannot reset it
        if outcome.ran_out or outcome.seconds > SLOW_SECONDS:
            self.slowest = puzzle, outcome
        if not outcome.ran_out:
            self.evidence.add(puzzle, outcome)
        return None

    def examine_hang(self, puzzle: Puzzle) -> tuple[Puzzle, Outcome, bool]:
        """On the smallest board that takes long, a slow program answers and a hung one does not."""
        self.progress("waiting", self.boards_run)
        brief = min(self.limit, BRIEF_SECONDS)
        small, minimal = shrink(
            puzzle, lambda other: self.program.run(other, brief).ran_out, HANG_SHRINK_SECONDS
        )
        outcome = self.program.run(small, self.limit, fresh=True)
        self.hangs = outcome.ran_out
        if not self.hangs and outcome.seconds > brief:
            self.is_sluggish, self.slowest = True, (small, outcome)
        return small, outcome, minimal

    def shrunk(self, puzzle: Puzzle, outcome: Outcome) -> tuple[Puzzle, Outcome, bool]:
        self.progress("shrinking", self.boards_run)

        def fails(other: Puzzle) -> bool:
            return is_wrong(other, self.program.run(other, self.time_for(other)))

        small, minimal = shrink(puzzle, fails, SHRINK_SECONDS)
        confirmed = self.program.run(small, self.limit, fresh=True)
        if is_wrong(small, confirmed):
            return small, confirmed, minimal
        if self.program.one_board:
            return puzzle, outcome, False  # its answers change from run to run
        self.program.one_board = True
        return self.shrunk(puzzle, outcome)

    def report_failure(
        self, puzzle: Puzzle, outcome: Outcome, minimal: bool, from_cache: bool
    ) -> Report:
        self.progress("diagnosing", self.boards_run)
        self.evidence.add(puzzle, outcome)
        failing = self.gather_evidence()
        # Shrinking ends at a local minimum, so another failing board may lead to a smaller one.
        for other in failing[:3] if not self.hangs and size_of(puzzle)[0] <= SMALL_CELLS else ():
            again = self.program.run(other, self.limit, fresh=True)
            if other != puzzle and is_wrong(other, again):
                rival = self.shrunk(other, again)
                if size_of(rival[0]) < size_of(puzzle):
                    (puzzle, outcome, minimal), from_cache = rival, False
        self.evidence.add(puzzle, outcome)
        mistakes = diagnose([puzzle, *failing], self.evidence, self.seed)
        if outcome.kind == "crash":
            outcome = self.program.with_line(puzzle, outcome)
        # A search that never ends may fill the memory before the time is up.
        endless = outcome.kind == "timeout" or (outcome.kind == "memory" and bool(mistakes))
        return Report(
            verdict="timeout" if endless else "wrong" if outcome.kind == "answer" else "crash",
            rules=self.rules,
            boards_run=self.boards_run,
            slow=self.slowest is not None,
            puzzle=puzzle,
            outcome=outcome,
            mistakes=tuple(mistakes),
            minimal=minimal,
            from_cache=from_cache,
        )

    def gather_evidence(self) -> list[Puzzle]:
        """Run the rest of the small boards. Returns those that it fails on, the smallest first."""
        for puzzle in _for_a_while(self.stages[0], EVIDENCE_SECONDS):
            if not self.hangs or 0 < optimum(puzzle) <= 7:
                self.evidence.ask(puzzle)
            if self.evidence.hangs > 2:
                break
        outcomes = self.evidence.outcomes
        return sorted((g for g in outcomes if outcomes[g].value != optimum(g)), key=size_of)


def _for_a_while(puzzles: Iterator[Puzzle], seconds: float) -> Iterator[Puzzle]:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline and (puzzle := next(puzzles, None)):
        yield puzzle


def _free_cells(puzzle: Puzzle) -> int:
    cells, blocks = size_of(puzzle)
    return cells - blocks
