"""The boards that a program is tried on, in three stages from small to large."""

import inspect
import json
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice, zip_longest
from operator import methodcaller
from pathlib import Path
from random import Random

from carom.contests.base import Problem
from carom.judge.ladder import climb_ladder
from carom.judge.messages import Refusal
from carom.judge.random_boards import climbed, made, random_board, random_boards
from carom.model.board import BLOCK
from carom.model.puzzle import Puzzle
from carom.rules import rules_for
from carom.rules.drafts import CornerDrafts, Drafts
from carom.search.shortest import kernel_for

# Only on a small board does no answer mean a hang. On a larger one a right program may be slow.
SMALL_CELLS = 400
# The largest board that is mostly open, where boards are quick and where not. A larger one would
# take a right program in Python, or the plain search, too long.
BUSIEST_SIDE = {True: 300, False: 40}


def stages(problem: Problem, seed: int) -> dict[str, Iterator[Puzzle]]:
    """Each board is made when it is asked for, and is one that the problem allows."""

    def rng(name: str) -> Random:
        return Random(f"{seed} {name}")

    if not any(islice(random_boards(rng("small"), problem, 0, 7), 1)):
        raise Refusal("no boards", id=problem.id)
    is_quick = has_quick_boards(problem)
    small = _mixed(
        islice(random_boards(rng("small"), problem, 0, 7), 250 if is_quick else 150),
        searched(problem, "telling"),
        islice(climbs(rng("long"), problem, 0, 10), 150 if is_quick else 80),
    )
    middle_climbs = 40 if is_quick else 15
    middle = _mixed(
        islice(
            climbs(rng("middle"), problem, 11, 20), 150 if _is_cheap(problem) else middle_climbs
        ),
        (made(problem, (side, side), Drafts.winding) for side in range(8, 21)),
        _backwards(rng("backwards"), problem),
    )
    official = map(
        problem.parse, [given for given, _ in problem.examples] + [*problem.corner_cases]
    )
    found = {
        "small": chain(official, small, ladder(problem)),
        "middle": middle,
        "large": _large(rng("large"), problem),
    }
    return {name: (p for p in stage if p and problem.allows(p)) for name, stage in found.items()}


def is_small(puzzle: Puzzle) -> bool:
    return len(puzzle.board.cells) <= SMALL_CELLS


def is_trivial(puzzle: Puzzle) -> bool:
    """Whether the start is the goal already."""
    rules = rules_for(puzzle)
    return rules.won(rules.start)


def size_of(puzzle: Puzzle) -> tuple[int, int]:
    """The cells and the blocks, by which one board is smaller than another."""
    return len(puzzle.board.cells), puzzle.board.cells.count(BLOCK)


@lru_cache(64)
def has_quick_boards(problem: Problem) -> bool:
    """Whether the search is compiled, and the board has no tile on each cell to be checked."""
    sample = problem.order(hardest=True).sample
    is_full = len(sample.board.marks) == len(sample.board.cells)
    return not is_full and kernel_for(rules_for(sample)) is not None


def searched_file(problem: Problem) -> Path:
    return Path(inspect.getfile(type(problem))).with_name("boards") / f"{problem.id}.json"


def searched(problem: Problem, kind: str) -> Iterator[Puzzle]:
    """The boards that `checks/search_boards.py` has found: "telling", "many routes", "ladder"."""
    with suppress(FileNotFoundError, KeyError):
        yield from map(problem.parse, json.loads(searched_file(problem).read_bytes())[kind])


def climbs(rng: Random, problem: Problem, least: int, most: int) -> Iterator[Puzzle]:
    longest = 12 if has_quick_boards(problem) else 2
    for puzzle in random_boards(rng, problem, least, most):
        steps = min(len(puzzle.board.cells) // 6 + 1, longest)
        yield from islice(climbed(rng, problem, puzzle, steps), 5)


def ladder(problem: Problem) -> Iterator[Puzzle]:
    yield from list(searched(problem, "ladder")) or climb_ladder(problem)


def pairs_of_cases(problem: Problem, seed: int) -> Iterator[tuple[Puzzle, Puzzle]]:
    """Two boards for one input, if the problem takes several."""
    drawn = random_boards(Random(f"{seed} cases"), problem, 0, 8)
    return islice(zip(drawn, drawn, strict=False), 30 if problem.has_cases else 0)


def _is_cheap(problem: Problem) -> bool:
    """Whether a board takes little time to make. Where it must have a route, many are drawn."""
    return has_quick_boards(problem) and not problem.has_route


def _mixed(*families: Iterator[Puzzle | None]) -> Iterator[Puzzle]:
    """One of each in turn, so that a slow program still meets every family."""
    return filter(None, chain.from_iterable(zip_longest(*families)))


def _backwards(rng: Random, problem: Problem) -> Iterator[Puzzle | None]:
    """From corner to corner, a route seldom leads up or left, so faults there would not show."""
    drafts = problem.order(hardest=True).drafts
    if not isinstance(drafts, CornerDrafts):
        return
    more = 4 + 2 * drafts.rules.robot_cells
    for puzzle in islice(
        _mixed(searched(problem, "telling"), random_boards(rng, problem, 3, 7)), 100
    ):
        sides = puzzle.board.rows + more, puzzle.board.cols + more
        yield made(problem, sides, methodcaller("backwards", puzzle.board))


def _along_edges(drafts: Drafts) -> Puzzle:
    """Only the top and the right are open, which tests a program's bounds at little cost."""
    row = bytes(drafts.rules.robot_cells).rjust(drafts.cols, bytes([BLOCK]))
    return drafts.across(bytearray(drafts.cols) + row * (drafts.rows - 1))


def _large(rng: Random, problem: Problem) -> Iterator[Puzzle | None]:
    least, most, is_quick = max(3, problem.sides[0]), problem.sides[-1], has_quick_boards(problem)
    if most * most <= SMALL_CELLS:
        return
    yield from map(problem.parse, problem.taxing_inputs())
    busiest = min(most, BUSIEST_SIDE[is_quick])
    usual = min(busiest, 100)
    for side in sorted({side for side in (24, 28, 32, 50, 70) if side < usual} | {usual}):
        yield made(problem, (side, side), Drafts.winding)
    yield from searched(problem, "many routes")
    yield made(problem, (usual, usual), methodcaller("winding", is_upright=True))
    for sides in {(usual, usual), (least, most), (most, least)}:
        yield made(problem, sides, Drafts.blank)
    yield made(problem, (most, most), _along_edges)
    thin = [(least, usual), (usual, least), (12, usual), (usual, 12)]
    sizes = [(33, 33)] if problem.is_square else [*thin, (33, 33)]
    shapes = [(sides, rng.uniform(0.02, 0.3)) for sides in sizes * (4 if is_quick else 1)]
    densities = (0.02, 0.05, 0.1, 0.2, 0.3) * 3 if _is_cheap(problem) else (0.1, 0.2)
    shapes += [((usual, usual), density) for density in densities] + [((usual - 1,) * 2, 0.15)]
    for sides, density in shapes:
        if puzzle := random_board(rng, problem, sides, density):
            yield (
                next(climbed(rng, problem, puzzle, 30))
                if is_quick and rng.random() < 0.7
                else puzzle
            )
    if busiest > usual:
        yield made(problem, (busiest, busiest), Drafts.winding)
        yield random_board(rng, problem, (busiest, busiest), 0.25)
    if is_quick and most > busiest:  # Only the largest open board shows what memory is needed.
        yield made(problem, (most, most), _nearly_open)


def _nearly_open(drafts: Drafts) -> Puzzle:
    """A search that may break the one block, near the start, then goes everywhere twice."""
    cells = bytearray(drafts.rows * drafts.cols)
    cells[2 * drafts.cols] = BLOCK
    return drafts.across(cells)
