"""A program as a solution to one problem: puzzles go in, and answers come out."""

import re
import time
from collections.abc import Sequence

from carom.contests.base import Answer, Problem
from carom.judge.running import Input, Outcome, Program
from carom.model.puzzle import Puzzle

NUMBER = r"-?[0-9]{1,18}"


class Candidate:
    def __init__(self, program: Program, problem: Problem) -> None:
        self.program, self.problem = program, problem
        self.earlier_cases: Sequence[Puzzle] = ()  # They come first in each input.
        self.seconds_used = 0.0

    def input_for(self, puzzle: Puzzle) -> Input:
        if self.problem.takes is str:
            return self.problem.input_of(*self.earlier_cases, puzzle)
        return self.problem.arguments(puzzle)

    def run(self, puzzle: Puzzle, seconds: float, fresh: bool = False) -> Outcome:
        outcome = self.program.run(self.input_for(puzzle), seconds, fresh)
        self.seconds_used += outcome.seconds
        return self.understood(outcome)

    def is_wrong(self, puzzle: Puzzle, outcome: Outcome) -> bool:
        return not outcome.ran_out and outcome.value != self.problem.expected(puzzle)

    def understood(self, outcome: Outcome) -> Outcome:
        """Find the answer in the text that the program gave."""
        if outcome.kind != "answer":
            return outcome
        text = str(outcome.value)
        if self.problem.takes is not str:
            is_truth = self.problem.answer(-1) == "false" and text in ("True", "False")
            return outcome._replace(value=text.lower() if is_truth else _answer(text))

        # The last words are judged even after other output, so that a debug print hides nothing.
        cases = len(self.earlier_cases) + 1
        *label, _ = str(self.problem.printed(0, cases)).split()
        *before, last = text.split() or [""]
        has_label = before[len(before) - len(label) :] == label
        if not has_label or not (re.fullmatch(NUMBER, last) or last == self.problem.answer(-1)):
            return outcome._replace(value=text)
        has_extra_output = len(before) + 1 > cases * (len(label) + 1)
        return outcome._replace(value=_answer(last), has_extra_output=has_extra_output)


class Effort:
    """Limits a piece of work by processor time, which other programs on the machine do not use up.

    It counts the judge's own time and the program's.
    """

    def __init__(self, candidate: Candidate, seconds: float) -> None:
        self._candidate = candidate
        self._end = self._now() + seconds

    @property
    def is_spent(self) -> bool:
        return self._now() > self._end

    def _now(self) -> float:
        return time.process_time() + self._candidate.seconds_used


def _answer(text: str) -> Answer:
    return int(text) if re.fullmatch(NUMBER, text) else text
