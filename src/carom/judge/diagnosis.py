"""Naming the mistake behind a failure, or else saying nothing.

One board can show five mistakes with the same wrong answer. So a model is believed only if it
gives the program's answer on every board tried, and on many of those that answer is wrong.
"""

import time
from collections.abc import Callable, Iterator
from itertools import combinations, islice
from random import Random

from carom.judge.boards import nudged
from carom.judge.models import CRASHES, NEVER_ENDS, Model, mistakes_of
from carom.judge.problems import Grid, is_legal, optimum, rules_of
from carom.judge.program import Outcome

WITNESSES = 12  # boards on which the model has to predict a wrong answer
HANGS = 6  # or no answer at all, which takes long to see
LONGEST_ROUTE = 2 * 100 * 100
SECONDS = 8


class Evidence:
    """What the program did on each board, with the most telling boards first."""

    def __init__(self, run: Callable[[Grid], Outcome]) -> None:
        self.run = run
        self.outcomes: dict[Grid, Outcome] = {}
        self.order: list[Grid] = []
        self.hangs = 0

    def add(self, grid: Grid, outcome: Outcome) -> None:
        if grid not in self.outcomes:
            self.order.append(grid)
        self.outcomes[grid] = outcome

    def ask(self, grid: Grid) -> Outcome:
        if grid not in self.outcomes:
            self.add(grid, outcome := self.run(grid))
            self.hangs += outcome.ran_out
        return self.outcomes[grid]

    def fits(self, model: Model) -> bool:
        for place, grid in enumerate(self.order):
            if not agrees(model(grid), self.outcomes[grid], rules_of(grid)):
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
    if predicted == -1 and rules == "pivot":
        # The problem promises a route, so a program that finds none does whatever comes next.
        return not (isinstance(outcome.value, int) and 0 < outcome.value < LONGEST_ROUTE)
    return outcome.value == predicted


def diagnose(failing: list[Grid], evidence: Evidence, seed: int) -> list[str]:
    """The ids of the mistakes that fit: several if their answers cannot be told apart.

    `failing` holds the boards that the program is known to fail on, the smallest first.
    """
    rng, deadline = Random(seed), time.monotonic() + SECONDS
    evidence.order.sort(key=lambda grid: (grid not in failing[:8], len(grid) * len(grid[0])))
    for mistakes in mistakes_of(rules_of(failing[0])):
        believed: dict[str, Model] = {}
        for name, models in mistakes.items():
            for model in models:
                if time.monotonic() > deadline:
                    return []
                if evidence.fits(model) and _passes_trial(model, failing, evidence, rng):
                    believed[name] = model
                    break
        for first, second in combinations(believed.values(), 2):
            for grid in islice(_parting_boards(first, second, failing, rng), WITNESSES):
                evidence.ask(grid)
        if names := [name for name, model in believed.items() if evidence.fits(model)]:
            return names
    return []


def _passes_trial(model: Model, failing: list[Grid], evidence: Evidence, rng: Random) -> bool:
    """Have the model predict new boards: those on which it errs, and their close neighbours."""
    rules = rules_of(failing[0])
    witnesses = 0
    for grid, errs in islice(_walk(lambda g: _errs(model, g), failing, rng), 3000):
        predicted = model(grid)
        if predicted is None or grid in evidence.outcomes:
            continue
        if not agrees(predicted, evidence.ask(grid), rules):
            return False
        witnesses += errs * (WITNESSES // HANGS * 4 if predicted == NEVER_ENDS else 1)
        if witnesses >= 4 * WITNESSES:
            break
    return witnesses >= WITNESSES


def _errs(model: Model, grid: Grid) -> bool:
    return model(grid) not in (None, optimum(grid))


def _walk(
    keeps: Callable[[Grid], bool], starts: list[Grid], rng: Random
) -> Iterator[tuple[Grid, bool]]:
    """Legal boards near the starts, each with whether it has the quality that the walk keeps."""
    rules = rules_of(starts[0])
    walkers = list(islice(filter(keeps, starts), 8))
    while walkers:
        which = rng.randrange(len(walkers))
        if is_legal(grid := nudged(rng, walkers[which]), rules):
            yield grid, (kept := keeps(grid))
            walkers[which] = grid if kept else walkers[which]


def _parting_boards(first: Model, second: Model, starts: list[Grid], rng: Random) -> Iterator[Grid]:
    """Boards on which two models disagree, among those on which one of them errs."""
    for grid, _ in islice(_walk(lambda g: _errs(first, g) or _errs(second, g), starts, rng), 1500):
        answers = {first(grid), second(grid)}
        if len(answers) == 2 and None not in answers:
            yield grid
