"""Single boards that a problem allows, made or changed at random."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from operator import methodcaller
from random import Random

from carom.contests.base import Problem
from carom.design.annealing import anneal
from carom.design.order import Order
from carom.model.errors import PuzzleError
from carom.model.puzzle import Puzzle
from carom.rules.drafts import Drafts
from carom.search.budget import CostCapped

Sides = tuple[int, int]
MOST_MISSES = 40  # random sizes in a row for which no legal board is found


@lru_cache(512)
def order_for(problem: Problem, sides: Sides) -> Order:
    return problem.order(sides, hardest=True)


def made(problem: Problem, sides: Sides, make: Callable[[Drafts], Puzzle]) -> Puzzle | None:
    """Make a board of that size with that function, or return None if the problem has none."""
    with suppress(PuzzleError):
        if sides[0] in problem.sides and sides[1] in problem.sides:
            puzzle = make(order_for(problem, sides).drafts)
            return puzzle if problem.allows(puzzle) else None
    return None


def random_board(rng: Random, problem: Problem, sides: Sides, density: float) -> Puzzle | None:
    for attempt in range(50):  # with fewer and fewer blocks, until there is a route
        if puzzle := made(problem, sides, methodcaller("first", rng, density * 0.9**attempt)):
            return puzzle
    return None


def random_boards(rng: Random, problem: Problem, least: int, most: int) -> Iterator[Puzzle]:
    """With sides in that range, as far as the problem allows."""
    sides = [side for side in problem.sides[:most] if least <= side <= max(most, problem.sides[0])]
    misses = 0
    while sides and misses < MOST_MISSES:
        rows, cols = rng.choice(sides), rng.choice(sides)
        density = rng.uniform(0.02, rng.choice((0.3, 0.3, 0.55)))
        puzzle = random_board(rng, problem, (rows, rows if problem.is_square else cols), density)
        misses = 0 if puzzle else misses + 1
        if puzzle:
            yield puzzle


def nudged(rng: Random, problem: Problem, puzzle: Puzzle) -> Puzzle:
    """With one small change. The problem may not allow it."""
    with suppress(PuzzleError):
        return order_for(problem, (puzzle.board.rows, puzzle.board.cols)).drafts.changed(
            puzzle, rng
        )
    return puzzle


def climbed(rng: Random, problem: Problem, puzzle: Puzzle, steps: int) -> Iterator[Puzzle]:
    """Every so many steps, a board with a longer route, which tests more of a program."""
    order = order_for(problem, (puzzle.board.rows, puzzle.board.cols))
    drafts = anneal(order, order.most, rng, CostCapped(), puzzle)
    return (draft.puzzle for draft in islice(drafts, steps, None, steps))
