"""What is true of a program's wrong answers, where no mistake could be named."""

import re
import time
from collections.abc import Callable, Iterator
from itertools import product

from carom.contests.base import Problem
from carom.contests.search import STEP, Edge, Node, leaving_out
from carom.judge.boards import is_small
from carom.judge.diagnosis import Evidence
from carom.judge.messages import Note
from carom.model.geometry import DIRECTIONS
from carom.model.puzzle import Puzzle
from carom.rules import rules_for

ENOUGH = 5  # boards, before "only" or "every" means something
SECONDS = 3
Kind = Callable[[Node, Edge], object]


def facts(evidence: Evidence, shown: Puzzle) -> Iterator[Note]:
    """At least one if the answer on the board that is shown is wrong."""
    problem, failing = evidence.problem, evidence.failing()
    passing = [
        puzzle for puzzle, did in evidence.outcomes.items() if did.value == problem.expected(puzzle)
    ]
    if evidence.outcomes[shown].kind == "answer":
        first = _of_answers(evidence, shown, failing, passing)
        yield first
        if first.key in ("offset", "extra output"):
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
    if not isinstance(got, int):
        if got and re.fullmatch(rf"(?s).*\s{right}", got) and problem.takes is str:
            return Note("extra output")
        return Note("no number" if got else "no output", got=got)
    answers = [(evidence.outcomes[p].value, problem.expected(p)) for p in failing + passing]
    routed = [(value, best) for value, best in answers if best != no_route]
    if right != no_route and len({best for _, best in routed}) >= ENOUGH:  # noqa: SIM102
        if all(value == best + got - right for value, best in routed):
            return Note("offset", count=len(routed), offset=got - right)
    if right == no_route:
        return Note("invents a route" if got > 0 else "odd for no route", got=got, expected=right)
    if got == no_route or got < 0:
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
    least = min(map(problem.expected, failing))
    if least > max(map(problem.expected, passing)):
        return Note("only if long", answer=least)
    if move := _needed_move(
        problem, *([p for p in ps if is_small(p)][:40] for ps in (failing, passing[::5]))
    ):
        return Note("only with a move", move=move)
    return None


def _needed_move(problem: Problem, failing: list[Puzzle], passing: list[Puzzle]) -> Note | None:
    """A kind of move without which each failing board has a worse optimum, and few others do."""
    deadline, found = time.monotonic() + SECONDS, []
    if len(failing) >= ENOUGH:
        for name, kind in kinds_of_move(problem):
            without = problem.model(moves=leaving_out(kind))
            if time.monotonic() > deadline:
                return None
            if all(without(puzzle) != problem.expected(puzzle) for puzzle in failing):
                found.append((sum(without(p) != problem.expected(p) for p in passing), name))
    found.sort(key=lambda each: each[0])
    return found[0][1] if found and 4 * found[0][0] < len(passing) else None


def kinds_of_move(problem: Problem) -> Iterator[tuple[Note, Kind]]:
    rules = rules_for(problem.order(hardest=True).sample)
    lies = ("horizontal", "vertical") if rules.robot_cells > 1 else ()

    def step(toward: str, lie: str | None = None) -> Kind:
        return lambda node, e: e.toward == toward and e.about == STEP and lie in (None, node.lie)

    def turn(lie: str | None) -> Kind:
        return lambda node, edge: edge.about != STEP and lie in (None, node.lie)

    def action(number: int) -> Kind:
        return lambda node, edge: edge.action == number

    def passed(node: Node, edge: Edge) -> list[tuple[int, int]]:
        return node.path_to(edge.node) if edge.node.cells and not edge.node.won else []

    yield from ((Note("a move", toward=toward), step(toward)) for toward in DIRECTIONS)
    for toward, lie in product(DIRECTIONS, lies):
        yield Note("a move, lying", toward=toward, lie=lie), step(toward, lie)
    yield Note("a turn"), turn(None)
    yield from ((Note("a turn, lying", lie=lie), turn(lie)) for lie in lies)
    for number, each in enumerate(rules.actions):
        if each.word not in DIRECTIONS and not lies:
            yield Note("the move", word=each.word), action(number)
    yield Note("into a block"), lambda n, e: not all(map(n.space.board.is_free, e.node.cells))
    yield Note("across the goal"), lambda n, e: n.space.goal in passed(n, e)
    yield Note("across the start"), lambda n, e: n.space.start.cells[0] in passed(n, e)
