"""Which problem a file is meant for: by what it is called, and by what it answers."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random
from statistics import mean

from carom.contests.base import Problem
from carom.judge.random_boards import random_boards
from carom.judge.running import Outcome
from carom.judge.source import Source
from carom.model.puzzle import Puzzle

PROBES = 16
NEAR = 0.6  # what an answer counts for that is a little off
LIKE = 0.3  # the likeness from which a program seems meant for a problem
CLUE_WEIGHT = 0.1
SITES = r"acmicpc\.net/problem/|lessons/|(?<![a-z])(?:boj|baekjoon|백준)[\W_]{0,3}"
# In a comment, a number may also be a running time or a size.
NUMBER = r"(?i)(?<![\d,])(?<!\d\.)(?<!시간 : )(?<!시간: )(\d++)(?!\s*(?:ms|kb|mb|b\b|bytes))"
Run = Callable[[Problem, Puzzle], Outcome]


def named_in(source: Source, problems: Sequence[Problem]) -> Problem | None:
    """The problem whose number or title stands in the file's name, its comments or its folders."""
    for is_name, place in zip((True, False, True, True), _places(source), strict=False):
        numbers, letters = set(re.findall(r"\d+" if is_name else NUMBER, place)), _letters(place)
        by_number = [each for each in problems if _is_numbered(each, numbers, source)]
        found = by_number or [
            each
            for each in problems
            if any(re.search(rf"{re.escape(_letters(name))}(?!\d)", letters) for name in each.names)
        ]
        if len(found) == 1:
            return found[0]
    return None


def _is_numbered(problem: Problem, numbers: set[str], source: Source) -> bool:
    """A number such as 1210 is also a date, so a function's own name must confirm it."""
    is_confirmed = problem.function == "solution" or bool(source.functions(problem.function))
    return is_confirmed and problem.id.rpartition("-")[2] in {n.lstrip("0") for n in numbers}


def number_in(source: Source) -> str | None:
    """The number of any problem on the two sites, if the file gives one."""
    found = re.search(rf"(?i)(?:{SITES})(\d{{4,6}})(?!\d)", "\n".join(islice(_places(source), 2)))
    return found and found[1]


def clues_for(problem: Problem, source: Source) -> int:
    """How many of the problem's clues the code has, if it has them all."""
    code = source.code
    return len(problem.clues) if all(re.search(clue, code) for clue in problem.clues) else 0


class Probe:
    """The answers of a program on one problem's examples, and on a few boards more."""

    def __init__(self, problem: Problem, run: Run) -> None:
        self.problem, self.run = problem, run
        self.examples = [problem.parse(given) for given, _ in problem.examples]
        self.outcomes: dict[Puzzle, Outcome] = {}

    def answers_examples(self) -> bool:
        return all(self._ask(p).value == self.problem.expected(p) for p in self.examples)

    def likeness(self) -> float:
        """From 0 to 1. Each right answer counts once, however often it is the answer."""
        boards = random_boards(Random(0), self.problem, 4, 8)
        routed = (board for board in islice(boards, 50 * PROBES) if self.problem.optimum(board) > 0)
        scores = defaultdict(list)
        odd = map(self.problem.parse, self.problem.corner_cases)
        for puzzle in (*self.examples, *islice(routed, PROBES), *odd):
            got, right = self._ask(puzzle).value, self.problem.expected(puzzle)
            partial_score = NEAR if _is_near(got, right) else 0
            scores[right].append(1 if got == right else partial_score)
        answers = {did.value for did in self.outcomes.values() if did.kind == "answer"}
        return mean(map(mean, scores.values())) if len(answers) > 1 else 0

    def _ask(self, puzzle: Puzzle) -> Outcome:
        if puzzle not in self.outcomes:
            so_far = [outcome.kind for outcome in self.outcomes.values()]
            # A hang, or a crash on each board, takes long and says enough.
            is_hopeless = "timeout" in so_far or "memory" in so_far or so_far[:3] == ["crash"] * 3
            self.outcomes[puzzle] = (
                Outcome("timeout") if is_hopeless else self.run(self.problem, puzzle)
            )
        return self.outcomes[puzzle]


def likeliest(probes: Sequence[Probe], source: Source) -> tuple[Problem, bool] | None:
    """The problem that a faulty program is meant for, and whether that is only assumed."""
    likeness = {probe.problem: probe.likeness() for probe in probes}

    def score(probe: Probe) -> float:
        clues = clues_for(probe.problem, source)
        given = CLUE_WEIGHT * (1 + clues / 100) if clues else 0  # More clues only break a tie.
        own = likeness[probe.problem]
        return own + given if given or own >= LIKE else 0

    best = max(probes, key=score)
    if not score(best):
        return None
    own = likeness.pop(best.problem)
    stands_out = own >= LIKE and own > max(likeness.values(), default=0) and best.answers_examples()
    return best.problem, not stands_out


def _is_near(got: object, right: object) -> bool:
    if not (isinstance(got, int) and isinstance(right, int)):
        return False
    return right > 1 and abs(got - right) <= max(1, right / 4)


def _places(source: Source) -> Iterator[str]:
    yield source.path.stem
    yield "\n".join([source.comments, *re.findall(r"\b(?:package|class)\s+\S+", source.bare)])
    yield from (folder.name for folder in source.path.parents[:2])


def _letters(text: str) -> str:
    """Keep only letters, digits and line ends. Composing them undoes how macOS stores Korean."""
    return re.sub(
        r"[\W_]+", lambda gap: "\n" if "\n" in gap[0] else "", unicodedata.normalize("NFC", text)
    ).lower()
