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
from carom.judge.problems import Grid, optimum, size_of
from carom.judge.program import Limits, Outcome, Program
from carom.judge.report import Report
from carom.judge.shrink import shrink
from carom.judge.source import Source, guess_rules
from carom.judge.wording import Refusal

# Only on a small board does no answer mean a hang. On a larger one a right program may be slow.
SMALL_CELLS = 400
SUSPECT_SECONDS = 1.0  # on a small board, after which a hang is looked into
HASTY_SECONDS = 0.25  # while a hang is shrunk or diagnosed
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
                report = Hearing(program, rules, seed, progress).run(last)
        except LoadError as error:
            outcome = Outcome("crash", error.cause or NO_SOLUTION, error.line)
            return Report(verdict="load-error", rules=rules, outcome=outcome)
    if use_cache and report.grid and report.verdict != "pass":
        cache.remember(source.path, rules, report.grid)
    return report


def is_wrong(grid: Grid, outcome: Outcome) -> bool:
    return not outcome.ran_out and outcome.value != optimum(grid)


class Hearing:
    def __init__(
        self, program: Program, rules: str, seed: int, progress: Callable[[str, int], None]
    ) -> None:
        self.program, self.rules, self.seed, self.progress = program, rules, seed, progress
        self.limit = program.limits.seconds
        self.stages = boards.stages(rules, seed)
        self.evidence = Evidence(lambda grid: program.run(grid, self.patience(grid)))
        self.boards_run = 0
        self.slowest: tuple[Grid, Outcome] | None = None
        self.hangs = False
        self.dawdles = False  # it takes long over small boards, but does answer

    def run(self, last: Grid | None) -> Report:
        for grid in chain([last] if last else [], self.boards()):
            self.progress("trying", self.boards_run)
            if failure := self.try_board(grid):
                return self.convict(*failure, from_cache=grid is last)
        grid_and_outcome = self.slowest or (None, None)
        return Report(
            verdict="pass",
            rules=self.rules,
            boards_run=self.boards_run,
            slow=self.slowest is not None,
            grid=grid_and_outcome[0],
            outcome=grid_and_outcome[1],
        )

    def boards(self) -> Iterator[Grid]:
        for stage, seconds in zip(self.stages, STAGE_SECONDS, strict=True):
            for grid in _for_a_while(stage, seconds):
                # Once one board has shown it to be slow, another as large would only take time.
                too_slow = self.slowest and not self.dawdles and self.slowest[0]
                if not too_slow or 2 * _free_cells(grid) < _free_cells(too_slow):
                    yield grid

    def patience(self, grid: Grid) -> float:
        if self.dawdles or size_of(grid)[0] > SMALL_CELLS:
            return self.limit
        return min(self.limit, HASTY_SECONDS if self.hangs else SUSPECT_SECONDS)

    def try_board(self, grid: Grid) -> tuple[Grid, Outcome, bool] | None:
        """A failure that a fresh process has confirmed, and whether its board is minimal."""
        self.boards_run += 1
        outcome = self.program.run(grid, self.patience(grid))
        if outcome.ran_out and size_of(grid)[0] <= SMALL_CELLS and not self.dawdles:
            grid, outcome, minimal = self.look_into_hang(grid)
            if outcome.ran_out:
                return grid, outcome, minimal
        if is_wrong(grid, outcome):
            outcome = self.program.run(grid, self.limit, fresh=True)
            if is_wrong(grid, outcome):
                self.evidence.add(grid, outcome)
                return self.shrunk(grid, outcome)
            self.program.one_board = True  # it keeps state where the harness cannot reset it
        if outcome.ran_out or outcome.seconds > SLOW_SECONDS:
            self.slowest = grid, outcome
        if not outcome.ran_out:
            self.evidence.add(grid, outcome)
        return None

    def look_into_hang(self, grid: Grid) -> tuple[Grid, Outcome, bool]:
        """On the smallest board that takes long, a slow program answers and a hung one does not."""
        self.progress("waiting", self.boards_run)
        hasty = min(self.limit, HASTY_SECONDS)
        small, minimal = shrink(
            grid, lambda other: self.program.run(other, hasty).ran_out, HANG_SHRINK_SECONDS
        )
        outcome = self.program.run(small, self.limit, fresh=True)
        self.hangs = outcome.ran_out
        if not self.hangs and outcome.seconds > hasty:
            self.dawdles, self.slowest = True, (small, outcome)
        return small, outcome, minimal

    def shrunk(self, grid: Grid, outcome: Outcome) -> tuple[Grid, Outcome, bool]:
        self.progress("shrinking", self.boards_run)

        def fails(other: Grid) -> bool:
            return is_wrong(other, self.program.run(other, self.patience(other)))

        small, minimal = shrink(grid, fails, SHRINK_SECONDS)
        confirmed = self.program.run(small, self.limit, fresh=True)
        if is_wrong(small, confirmed):
            return small, confirmed, minimal
        if self.program.one_board:
            return grid, outcome, False  # its answers change from run to run
        self.program.one_board = True
        return self.shrunk(grid, outcome)

    def convict(self, grid: Grid, outcome: Outcome, minimal: bool, from_cache: bool) -> Report:
        self.progress("diagnosing", self.boards_run)
        self.evidence.add(grid, outcome)
        failing = self.gather_evidence()
        # Shrinking ends at a local minimum, so another failing board may lead to a smaller one.
        for other in failing[:3] if not self.hangs and size_of(grid)[0] <= SMALL_CELLS else ():
            again = self.program.run(other, self.limit, fresh=True)
            if other != grid and is_wrong(other, again):
                rival = self.shrunk(other, again)
                if size_of(rival[0]) < size_of(grid):
                    (grid, outcome, minimal), from_cache = rival, False
        self.evidence.add(grid, outcome)
        mistakes = diagnose([grid, *failing], self.evidence, self.seed)
        if outcome.kind == "crash":
            outcome = self.program.with_line(grid, outcome)
        # A search that never ends may fill the memory before the time is up.
        endless = outcome.kind == "timeout" or (outcome.kind == "memory" and bool(mistakes))
        return Report(
            verdict="timeout" if endless else "wrong" if outcome.kind == "answer" else "crash",
            rules=self.rules,
            boards_run=self.boards_run,
            slow=self.slowest is not None,
            grid=grid,
            outcome=outcome,
            mistakes=tuple(mistakes),
            minimal=minimal,
            from_cache=from_cache,
        )

    def gather_evidence(self) -> list[Grid]:
        """Run the rest of the small boards. Returns those that it fails on, the smallest first."""
        for grid in _for_a_while(self.stages[0], EVIDENCE_SECONDS):
            if not self.hangs or 0 < optimum(grid) <= 7:
                self.evidence.ask(grid)
            if self.evidence.hangs > 2:
                break
        outcomes = self.evidence.outcomes
        return sorted((g for g in outcomes if outcomes[g].value != optimum(g)), key=size_of)


def _for_a_while(grids: Iterator[Grid], seconds: float) -> Iterator[Grid]:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline and (grid := next(grids, None)):
        yield grid


def _free_cells(grid: Grid) -> int:
    cells, blocks = size_of(grid)
    return cells - blocks
