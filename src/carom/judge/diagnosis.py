"""Naming the mistake behind a failure, or else saying nothing.

One board can show five mistakes with the same wrong answer. So a model is accepted only if it
gives the program's answer on every board tried, and on many of those that answer is wrong.
"""

import time
from collections.abc import Callable, Iterator
from itertools import combinations, islice
from random import Random

from carom.judge.boards import nudged
from carom.judge.models import CRASHES, NEVER_ENDS, Model, mistakes_of
from carom.judge.problems import CONTESTS, is_legal, optimum, size_of
from carom.judge.program import Outcome
from carom.model.puzzle import Puzzle

CONFIRMATIONS = 12  # boards on which the model has to predict a wrong answer
HANGS = 6  # or no answer at all, which takes long to see
LONGEST_ROUTE = 2 * 100 * 100
SECONDS = 8


class Evidence:
    """What the program did on each board, with the most telling boards first."""

    def __init__(self, run: Callable[[Puzzle], Outcome]) -> None:
        self.run = run
        self.outcomes: dict[Puzzle, Outcome] = {}
        self.order: list[Puzzle] = []
        self.hangs = 0

    def add(self, puzzle: Puzzle, outcome: Outcome) -> None:
        if puzzle not in self.outcomes:
            self.order.append(puzzle)
        self.outcomes[puzzle] = outcome

    def ask(self, puzzle: Puzzle) -> Outcome:
        if puzzle not in self.outcomes:
            self.add(puzzle, outcome := self.run(puzzle))
            self.hangs += outcome.ran_out
        return self.outcomes[puzzle]

    def fits(self, model: Model) -> bool:
        for place, puzzle in enumerate(self.order):
            if not agrees(model(puzzle), self.outcomes[puzzle], puzzle.rules):
                self.order.insert(0, self.order.pop(place))  # it may well refute the next one too
                return False
        return True


def agrees(predicted: int | str | None, outcome: Outcome, rules: str) -> bool:
    if predicted is None:
        return True
    if predicted == NEVER_ENDS or outcome.ran_out:
        return predicted == NEVER_ENDS and outcome.ran_out
    if predicted == CRASHES:
        return outcome.kind == "crash"
    if predicted == -1 and CONTESTS[rules].has_route:
        # The problem promises a route, so a program that finds none does whatever comes next.
        return not (isinstance(outcome.value, int) and 0 < outcome.value < LONGEST_ROUTE)
    return outcome.value == predicted


def diagnose(failing: list[Puzzle], evidence: Evidence, seed: int) -> list[str]:
    """The ids of the mistakes that fit: several if their answers cannot be told apart.

    `failing` holds the boards that the program is known to fail on, the smallest first.
    """
    rng, deadline = Random(seed), time.monotonic() + SECONDS
    evidence.order.sort(key=lambda puzzle: (puzzle not in failing[:8], size_of(puzzle)[0]))
    for mistakes in mistakes_of(failing[0].rules):
        accepted: dict[str, Model] = {}
        for name, models in mistakes.items():
            for model in models:
                if time.monotonic() > deadline:
                    return []
                if evidence.fits(model) and _predicts_well(model, failing, evidence, rng):
                    accepted[name] = model
                    break
        for first, second in combinations(accepted.values(), 2):
            for puzzle in islice(_boards_that_differ(first, second, failing, rng), CONFIRMATIONS):
                evidence.ask(puzzle)
        if names := [name for name, model in accepted.items() if evidence.fits(model)]:
            return names
    return []


def _predicts_well(model: Model, failing: list[Puzzle], evidence: Evidence, rng: Random) -> bool:
    """Have the model predict new boards: those on which it errs, and their close neighbours."""
    rules = failing[0].rules
    confirmations = 0
    for puzzle, errs in islice(_walk(lambda g: _errs(model, g), failing, rng), 3000):
        predicted = model(puzzle)
        if predicted is None or puzzle in evidence.outcomes:
            continue
        if not agrees(predicted, evidence.ask(puzzle), rules):
            return False
        confirmations += errs * (CONFIRMATIONS // HANGS * 4 if predicted == NEVER_ENDS else 1)
        if confirmations >= 4 * CONFIRMATIONS:
            break
    return confirmations >= CONFIRMATIONS


def _errs(model: Model, puzzle: Puzzle) -> bool:
    return model(puzzle) not in (None, optimum(puzzle))


def _walk(
    keeps: Callable[[Puzzle], bool], starts: list[Puzzle], rng: Random
) -> Iterator[tuple[Puzzle, bool]]:
    """Legal boards near the starts, each with whether it has the quality that the walk keeps."""
    rules = starts[0].rules
    walkers = list(islice(filter(keeps, starts), 8))
    while walkers:
        which = rng.randrange(len(walkers))
        if is_legal(puzzle := nudged(rng, walkers[which]), rules):
            yield puzzle, (kept := keeps(puzzle))
            walkers[which] = puzzle if kept else walkers[which]


def _boards_that_differ(
    first: Model, second: Model, starts: list[Puzzle], rng: Random
) -> Iterator[Puzzle]:
    """Boards on which two models disagree, among those on which one of them errs."""
    for puzzle, _ in islice(
        _walk(lambda g: _errs(first, g) or _errs(second, g), starts, rng), 1500
    ):
        answers = {first(puzzle), second(puzzle)}
        if len(answers) == 2 and None not in answers:
            yield puzzle
