"""A board for each small optimum, and for those around each threshold in a problem's answer.

A wrong cap on the moves, or a missing one, shows only on a route of just that length.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random

from carom.contests.base import Problem
from carom.design.annealing import anneal
from carom.judge.random_boards import made, order_for, random_board
from carom.model.errors import PuzzleError
from carom.model.puzzle import Puzzle, Robot
from carom.rules import rules_for
from carom.rules.drafts import Drafts
from carom.search import solver
from carom.search.budget import Budget, CostCapped

SMALL_OPTIMA = range(1, 14)
THRESHOLDS_BELOW = 200
SIDES = (8, 10, 14, 10, 20)  # of the boards for one climb after another
STARTS, DENSITY = 40, 0.55  # A climb begins with the hardest of so many crowded boards.
STEPS = 1500
OPEN_SIDES = 30


def wanted_optima(problem: Problem) -> set[int]:
    wanted = set(SMALL_OPTIMA)
    for cost in range(1, THRESHOLDS_BELOW):
        before, at, after = (problem.answer(cost + more) for more in (-1, 0, 1))
        if isinstance(before, int) and isinstance(at, int) and isinstance(after, int):
            is_threshold = after - at != at - before
        else:
            is_threshold = before != after
        if is_threshold:
            wanted |= {cost, cost + 1, cost + 2}
    return wanted


def climb_ladder(problem: Problem, steps: int = STEPS) -> Iterator[Puzzle]:
    """Anneal toward the greatest optimum. The positions along that route give the smaller ones."""
    rng, wanted = Random(0), wanted_optima(problem)
    for puzzle in _open_boards(problem):
        if problem.optimum(puzzle) in wanted:
            wanted.remove(problem.optimum(puzzle))
            yield puzzle
    for side in SIDES if wanted else ():
        sides = (max(problem.sides[0], min(side, problem.sides[-1])),) * 2
        starts = filter(None, (random_board(rng, problem, sides, DENSITY) for _ in range(STARTS)))
        best = max(starts, key=problem.optimum, default=None)
        if best is None or problem.optimum(best) < 1:
            continue
        drafts = anneal(order_for(problem, sides), max(wanted), rng, CostCapped(), best)
        met = [best]
        for draft in islice(drafts, steps):
            if draft.cost > problem.optimum(met[-1]) and problem.allows(draft.puzzle):
                met.append(draft.puzzle)
            if draft.cost >= max(wanted):
                break
        for puzzle in [*met, *_along_route(met[-1])]:
            if problem.optimum(puzzle) in wanted and problem.allows(puzzle):
                wanted.remove(problem.optimum(puzzle))
                yield puzzle
        if max(wanted, default=0) <= problem.optimum(met[-1]):
            return  # The rest cannot be had in this way, as where the start is fixed.


def _open_boards(problem: Problem) -> Iterator[Puzzle]:
    """Where the route leads from corner to corner, their size alone sets its length."""
    least = problem.sides[0]
    for side in problem.sides[:OPEN_SIDES]:
        for sides in ((least, side), (side, side)):
            if puzzle := made(problem, sides, Drafts.blank):
                yield puzzle


def _along_route(puzzle: Puzzle) -> Iterator[Puzzle]:
    """The same board, with the robots where each move of an optimal route leaves them."""
    places = dict(puzzle.robots)
    for move in solver.solve(rules_for(puzzle), Budget()).moves:
        places |= {motion.robot: motion.after.cells for motion in move.motions}
        with suppress(PuzzleError):
            yield rules_for(puzzle.replace(robots=list(map(Robot._make, places.items())))).puzzle
