"""What is true of a program's wrong answers, where no mistake could be named."""

from collections.abc import Callable, Iterator

from carom.contests.base import Problem
from carom.judge.evidence import Evidence
from carom.judge.messages import Note
from carom.model.puzzle import Puzzle

ENOUGH = 5  # boards, before "only" or "every" means something
GUESSES = ("invents a route", "misses the route", "beats optimum", "above optimum")


def facts(evidence: Evidence, shown: Puzzle, is_traced: bool) -> Iterator[Note]:
    """Where the first wrong step is known, guesses from the answer's size are left out."""
    problem, failing = evidence.problem, evidence.failing()
    passing = [
        puzzle for puzzle, did in evidence.outcomes.items() if did.value == problem.expected(puzzle)
    ]
    if evidence.outcomes[shown].kind == "answer":
        first = _of_answers(evidence, shown, failing, passing)
        if not (is_traced and first.key in GUESSES):
            yield first
        if first.key == "offset":
            return
    if min(len(failing), len(passing)) >= ENOUGH and (
        note := _of_boards(problem, failing, passing)
    ):
        yield note


def _of_answers(
    evidence: Evidence, shown: Puzzle, failing: list[Puzzle], passing: list[Puzzle]
) -> Note:
    problem, no_route = evidence.problem, evidence.problem.answer(-1)
    got, right = evidence.outcomes[shown].value, problem.expected(shown)
    if got == no_route:
        return Note("misses the route")
    if got == "true":
        return Note("invents a route")
    if isinstance(right, str) and not (isinstance(got, int) and got > 0):
        return Note(
            "odd for no route" if right == no_route else "no number", got=got, expected=right
        )
    if not isinstance(got, int):
        return Note("no number" if got else "no output", got=got)
    if isinstance(right, str):
        return Note("invents a route")
    answers = [(evidence.outcomes[p].value, problem.expected(p)) for p in failing + passing]
    routed = [
        (value, best) for value, best in answers if best != no_route and isinstance(best, int)
    ]
    if right != no_route and len({best for _, best in routed}) >= ENOUGH:  # noqa: SIM102
        if all(value == best + got - right for value, best in routed):
            return Note("offset", count=len(routed), offset=got - right)
    if right == no_route:
        return Note("invents a route" if got > 0 else "odd for no route", got=got, expected=right)
    if got < 0:
        return Note("misses the route")
    return Note("beats optimum" if got < right else "above optimum")


def _of_boards(problem: Problem, failing: list[Puzzle], passing: list[Puzzle]) -> Note | None:
    """Something that all the failing boards have, and few or none of the others."""

    def is_telling(has: Callable[[Puzzle], bool]) -> bool:
        return all(map(has, failing)) and sum(not has(puzzle) for puzzle in passing) >= 2 * ENOUGH

    def side(puzzle: Puzzle) -> int:
        return max(puzzle.board.rows, puzzle.board.cols)

    if is_telling(lambda puzzle: problem.optimum(puzzle) < 0):
        return Note("only without a route")
    if len(failing) >= 4 * ENOUGH and is_telling(lambda p: p.board.rows != p.board.cols):
        return Note("only if not square")
    least = min(map(side, failing))
    if least > max(map(side, passing)):
        return Note("only if large", side=least)
    shortest = min(failing, key=problem.optimum)
    if problem.optimum(shortest) > max(map(problem.optimum, passing)):
        return Note("only if long", cost=problem.optimum(shortest))
    return None
