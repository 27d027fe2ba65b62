"""One program on one problem: tries board after board, and confirms the first failure."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from carom.judge import boards
from carom.judge.boards import is_small, size_of
from carom.judge.candidate import Candidate, Effort
from carom.judge.evidence import Evidence
from carom.judge.running import Outcome
from carom.judge.shrink import shrink
from carom.model.puzzle import Puzzle

# All seconds are processor time, so other work on the machine changes no verdict.
SUSPECT_SECONDS = 1.0  # on a small board, after which a hang is looked into
BRIEF_SECONDS = 0.25  # while a hang is shrunk or diagnosed
SLOW_SHARE = 0.5  # of the time limit
STAGE_SECONDS = 40  # A program that takes longer over one stage is given fewer boards.
HANG_SHRINK_SECONDS = 6
Progress = Callable[[str, int], None]


class Failure(NamedTuple):
    puzzle: Puzzle
    outcome: Outcome
    is_minimal: bool = False


class Session:
    def __init__(self, candidate: Candidate, seed: int, progress: Progress) -> None:
        self.candidate, self.problem = candidate, candidate.problem
        self.seed, self.progress = seed, progress
        self.limits = candidate.program.limits
        self.stages = boards.stages(self.problem, seed)
        self.stage = self.stages["small"]
        self.evidence = Evidence(self.problem, self.run)
        self.boards_run = 0
        self.cut_short: dict[str, None] = {}
        self.failure: Failure | None = None
        self.slowest: Failure | None = None  # if it counts as slow
        self._longest_run: Failure | None = None
        # These two could hide a deeper fault, so they do not end the session.
        self.trivial_failure: Failure | None = None
        self.extra_output: Failure | None = None
        self.from_cache = self.hangs = False
        self.is_sluggish = False  # It takes long over small boards, but does answer.

    @property
    def has_passed(self) -> bool:
        return not (self.failure or self.trivial_failure or self.extra_output)

    def try_boards(self, last: Puzzle | None) -> None:
        """Begin with the board that failed `last` time."""
        for puzzle in chain([last] if last else [], self._boards(), self._later_cases()):
            self.progress("trying", self.boards_run)
            failure = self._try_board(puzzle)
            if failure and boards.is_trivial(puzzle) and not self.hangs:
                self.trivial_failure = self.trivial_failure or failure
            elif failure:
                self.failure, self.from_cache = failure, puzzle is last
                return

    def run(self, puzzle: Puzzle) -> Outcome:
        """A small board gets less than the full time."""
        seconds = self.limits.seconds
        if is_small(puzzle) and not self.is_sluggish:
            seconds = min(seconds, BRIEF_SECONDS if self.hangs else SUSPECT_SECONDS)
        return self.candidate.run(puzzle, seconds)

    def run_afresh(self, puzzle: Puzzle) -> Outcome:
        return self.candidate.run(puzzle, self.limits.seconds, fresh=True)

    def _boards(self) -> Iterator[Puzzle]:
        for name, stage in self.stages.items():
            self.stage, end = stage, self.candidate.seconds_used + STAGE_SECONDS
            for puzzle in stage:
                if self.candidate.seconds_used > end:
                    self.cut_short[name] = None
                    self.slowest = self.slowest or self._longest_run
                    break
                if self._is_too_large(puzzle):
                    self.cut_short[name] = None
                else:
                    yield puzzle

    def _is_too_large(self, puzzle: Puzzle) -> bool:
        """Once the program has run out of time on one board, another as large only takes time."""
        slow = self.slowest
        if not (slow and slow.outcome.ran_out):
            return False
        return 2 * _free_cells(puzzle) >= _free_cells(slow.puzzle)

    def _later_cases(self) -> Iterator[Puzzle]:
        """What one case leaves behind may spoil the next in the same input."""
        for earlier, later in boards.pairs_of_cases(self.problem, self.seed):
            self.candidate.earlier_cases = [earlier]
            yield later
        self.candidate.earlier_cases = ()

    def _try_board(self, puzzle: Puzzle) -> Failure | None:
        """A failure that a fresh process has confirmed."""
        self.boards_run += 1
        candidate, outcome = self.candidate, self.run(puzzle)
        if outcome.ran_out and is_small(puzzle):
            hang = Failure(puzzle, outcome) if self.is_sluggish else self._examine_hang(puzzle)
            outcome = hang.outcome
            if outcome.ran_out:
                return hang
        if outcome.kind == "memory":  # Earlier boards may have left garbage.
            outcome = self.run_afresh(puzzle)
            if outcome.kind == "memory":
                return Failure(puzzle, outcome)
        is_known = self.trivial_failure and boards.is_trivial(puzzle)
        if candidate.is_wrong(puzzle, outcome) and not is_known:
            outcome = self.run_afresh(puzzle)
            if not candidate.is_wrong(puzzle, outcome):
                candidate.program.one_board = True  # It keeps state that no harness can reset.

        if outcome.has_extra_output and not self.extra_output:
            self.extra_output = Failure(puzzle, outcome)
        if not outcome.ran_out and not candidate.earlier_cases:
            self.evidence.add(puzzle, outcome)
        if candidate.is_wrong(puzzle, outcome):
            return Failure(puzzle, outcome)
        if not self._longest_run or outcome.seconds > self._longest_run.outcome.seconds:
            self._longest_run = Failure(puzzle, outcome)
        least = self.slowest.outcome.seconds if self.slowest else SLOW_SHARE * self.limits.seconds
        if outcome.ran_out or outcome.seconds > least:
            self.slowest = Failure(puzzle, outcome)
        return None

    def _examine_hang(self, puzzle: Puzzle) -> Failure:
        """On the smallest board that takes long, a slow program answers and a hung one does not."""
        self.progress("waiting", self.boards_run)
        brief = min(self.limits.seconds, BRIEF_SECONDS)
        small, is_minimal = shrink(
            self.problem,
            puzzle,
            lambda other: self.candidate.run(other, brief).ran_out,
            Effort(self.candidate, HANG_SHRINK_SECONDS),
        )
        outcome = self.run_afresh(small)
        if outcome.ran_out:
            self.hangs = True
            return Failure(small, outcome, is_minimal)
        slow = Failure(puzzle, outcome if small == puzzle else self.run_afresh(puzzle))
        if slow.outcome.seconds > brief:
            self.is_sluggish, self.slowest = True, slow
        return slow


def _free_cells(puzzle: Puzzle) -> int:
    cells, blocks = size_of(puzzle)
    return cells - blocks
