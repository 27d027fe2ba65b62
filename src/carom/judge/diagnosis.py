"""Naming the mistake behind a failure, or else saying nothing.

One board can show five mistakes with the same wrong answer. So a model is accepted only if it
gives the program's answer on every board tried, and on many of those that answer is wrong.
"""

from collections.abc import Callable, Iterator
from itertools import combinations, islice
from random import Random

from carom.contests.mistakes import NEVER_ENDS, Mistake, Model
from carom.judge.boards import is_small
from carom.judge.candidate import Effort
from carom.judge.evidence import Evidence
from carom.judge.random_boards import nudged
from carom.model.puzzle import Puzzle

CONFIRMATIONS = 12  # boards on which the model has to predict a wrong answer
HANGS = 6  # or no answer at all, which takes long to see
FEW_MODELS = 20  # a mistake with more has one for each order of the moves, and is tried later
MOST_BOARDS = 200  # that a model is held to, beside those made for it


class Diagnosis:
    def __init__(
        self, evidence: Evidence, failing: list[Puzzle], seed: int, effort: Effort
    ) -> None:
        """`failing` holds the boards that the program is known to fail on, the smallest first."""
        self.evidence, self.problem, self.failing = evidence, evidence.problem, failing
        self.rng, self.effort = Random(seed), effort
        known = set(failing)
        passing = [puzzle for puzzle in evidence.order if puzzle not in known and is_small(puzzle)]
        half = MOST_BOARDS // 2
        self.wrong = failing[:8] + failing[8 :: max(1, len(failing) // half)]
        evidence.order = self.wrong + passing[:: max(1, len(passing) // half)]

    def mistakes(self) -> list[Mistake]:
        """The mistakes that fit. There are several if their answers cannot be told apart."""
        known, evidence = [m for m in self.problem.mistakes() if not m.boards], self.evidence
        # Mistakes with many models are tried last, and only on small boards.
        rounds = (False, True) if is_small(self.failing[0]) else (False,)
        for are_many in rounds:
            group = [each for each in known if (len(each.models) > FEW_MODELS) == are_many]
            accepted = [(each, model) for each in group if (model := self._model_of(each))]
            for (_, first), (_, second) in combinations(accepted, 2):
                for puzzle in islice(self._boards_that_differ(first, second), CONFIRMATIONS):
                    evidence.ask(puzzle)
            if self.effort.is_spent:  # a rival may not have had its turn
                break
            if found := [each for each, model in accepted if evidence.fits(model)]:
                return found
        return []

    def _model_of(self, mistake: Mistake) -> Model | None:
        for model in mistake.models:
            if self.effort.is_spent:
                break
            if self.evidence.fits(model) and self._predicts_well(model):
                return model
        return None

    def _predicts_well(self, model: Model) -> bool:
        """Have the model predict new boards: those on which it errs, and their close neighbours."""
        confirmations, known = 0, sum(self._errs(model, puzzle) for puzzle in self.wrong)
        if known >= 4 * CONFIRMATIONS:
            return True
        for puzzle, errs in self._walk(lambda other: self._errs(model, other), 3000):
            if puzzle in self.evidence.outcomes:
                continue
            predicted = model(puzzle)
            if not self.evidence.agrees(predicted, puzzle):
                return False
            if errs:
                confirmations += CONFIRMATIONS // HANGS * 4 if predicted == NEVER_ENDS else 1
            if confirmations >= 4 * CONFIRMATIONS:
                break
        return confirmations >= CONFIRMATIONS or confirmations + known >= 2 * CONFIRMATIONS

    def _errs(self, model: Model, puzzle: Puzzle) -> bool:
        return model(puzzle) not in (None, self.problem.expected(puzzle))

    def _walk(self, keeps: Callable[[Puzzle], bool], steps: int) -> Iterator[tuple[Puzzle, bool]]:
        """Legal boards near the failing ones, each with whether it has what the walk keeps."""
        walkers = list(islice(filter(keeps, self.wrong[:4] + self.wrong[:3:-1]), 8))
        for _ in range(steps if walkers else 0):
            if self.effort.is_spent:
                return
            which = self.rng.randrange(len(walkers))
            puzzle = nudged(self.rng, self.problem, walkers[which])
            if self.problem.allows(puzzle):
                kept = keeps(puzzle)
                yield puzzle, kept
                walkers[which] = puzzle if kept else walkers[which]

    def _boards_that_differ(self, first: Model, second: Model) -> Iterator[Puzzle]:
        """Boards on which two models disagree, among those on which one of them errs."""
        for puzzle, _ in self._walk(lambda p: self._errs(first, p) or self._errs(second, p), 500):
            answers = {first(puzzle), second(puzzle)}
            if len(answers) == 2 and None not in answers:
                yield puzzle
