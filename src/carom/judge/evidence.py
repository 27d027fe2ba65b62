"""What a program did on each board, and whether a model of a mistake agrees with that."""

from collections.abc import Callable

from carom.contests.base import Problem
from carom.contests.mistakes import CRASHES, NEVER_ENDS, Model
from carom.judge.boards import is_trivial, size_of
from carom.judge.running import Outcome
from carom.model.puzzle import Puzzle


class Evidence:
    """What the program did on each board, with the most telling boards first.

    Trivial boards are left out, since a failure there often has a cause of its own.
    """

    def __init__(self, problem: Problem, run: Callable[[Puzzle], Outcome]) -> None:
        self.problem, self.run = problem, run
        self.outcomes: dict[Puzzle, Outcome] = {}
        self.order: list[Puzzle] = []
        self.hangs = 0

    def add(self, puzzle: Puzzle, outcome: Outcome) -> None:
        if is_trivial(puzzle) and not outcome.ran_out:
            return
        if puzzle not in self.outcomes:
            self.order.append(puzzle)
        self.outcomes[puzzle] = outcome

    def ask(self, puzzle: Puzzle) -> Outcome:
        if puzzle in self.outcomes:
            return self.outcomes[puzzle]
        outcome = self.run(puzzle)
        self.add(puzzle, outcome)
        self.hangs += outcome.ran_out
        return outcome

    def failing(self) -> list[Puzzle]:
        """The boards on which the program failed, the smallest first."""
        expected = self.problem.expected
        return sorted(
            (p for p, did in self.outcomes.items() if did.value != expected(p)), key=size_of
        )

    def fits(self, model: Model) -> bool:
        for place, puzzle in enumerate(self.order):
            if not self.agrees(model(puzzle), puzzle):
                self.order.insert(0, self.order.pop(place))  # it may well refute the next one too
                return False
        return True

    def agrees(self, predicted: int | str | None, puzzle: Puzzle) -> bool:
        if predicted is None or is_trivial(puzzle):
            return True
        outcome = self.ask(puzzle)
        if predicted == NEVER_ENDS or outcome.ran_out:
            return predicted == NEVER_ENDS and outcome.ran_out
        if predicted == CRASHES:
            return outcome.kind == "crash"
        if predicted == -1 and self.problem.has_route:
            # The problem promises a route, so a program that finds none does whatever comes next.
            most = 100 * int(self.problem.expected(puzzle))
            return not (isinstance(outcome.value, int) and 1 < outcome.value < most)
        return outcome.value == predicted
