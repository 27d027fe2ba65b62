"""Hard drafts by census, which finds the placements that are too rare for a climb to hit."""

from collections.abc import Iterator
from itertools import count, islice
from math import log
from random import Random

from carom.design.census import placed
from carom.games.slide.census import SlideTally, census_obstacle
from carom.games.slide.rules import Slide
from carom.model.board import Board
from carom.model.errors import PuzzleError
from carom.model.puzzle import Puzzle, Robot
from carom.rules.drafts import Drafts
from carom.search.budget import Budget
from carom.search.tally import Layer, Placement

SCREENED = 250  # boards that two robots try, for each that three do
MARGIN = 2  # a fourth robot seldom takes more than this off the hardest deal of three
DEEP = 25  # few targets take three robots longer
UNREACHABLE = 99  # moves
WORTH_A_CENSUS = 19  # moves, with four robots


def hardest_boards(drafts: Drafts, rng: Random, budget: Budget) -> Iterator[Puzzle]:
    """A climb over boards and goals, each of which is scored by its hardest placement."""
    puzzle = other = drafts.first(rng)
    score, record = 0.0, 0
    while True:
        layers = list(_layers(other, budget))
        if layers and _depth(layers) >= score + 0.2 * log(1 - rng.random()):
            puzzle, score = placed(other, layers[-1].samples()[0]), _depth(layers)
            if len(layers) > record:
                record = len(layers)
                yield puzzle
        other = _variant(drafts, puzzle, rng, budget)


def hard_deals(drafts: Drafts, aim: int | None, rng: Random, budget: Budget) -> Iterator[Puzzle]:
    """A target that is hard for three robots is hard for more, and a census of three is quick.

    Where the puzzle's own census is impossible or not worth its time, a climb goes on from those.
    With no `aim`, the hardest are wanted, so that census keeps the deal's own rules. With one, it
    leaves out must_turn, which takes four times as long, since each draft is solved exactly anyway.
    """
    is_hardest, aim = aim is None, aim or UNREACHABLE
    margin, best = MARGIN * (drafts.robots > 3), 0
    yield drafts.first(rng)  # so that even a short search has a nearest miss
    for attempt in count():
        deal = _screened(drafts, rng, budget)
        three = _with_fewer(deal, 3)
        layers = list(islice(_layers(three, budget), aim + margin + 1))
        depth = len(layers) - 1
        is_enough = depth >= min(aim + margin, DEEP) - attempt // 30
        if depth > best or is_enough:
            best = max(best, depth)
            for placement in _some(layers[-1], 3, rng):
                yield from _filled(deal, placed(three, placement))
        counted = deal if is_hardest else deal.replace(must_turn=False)
        if is_enough and (census_obstacle(Slide(counted)) or (margin and aim < WORTH_A_CENSUS)):
            return
        for distance, layer in enumerate(
            islice(_layers(counted, budget), aim + 1) if is_enough else ()
        ):
            if distance >= min(aim, depth - 2 * margin):
                yield from (
                    placed(deal, p) for p in _some(layer, 30 if distance == aim else 1, rng)
                )


def _some(layer: Layer, most: int, rng: Random) -> list[Placement]:
    return rng.sample(samples := layer.samples(), min(most, len(samples)))


def _screened(drafts: Drafts, rng: Random, budget: Budget) -> Puzzle:
    """A deal on whose board two robots need many moves."""
    deal, score = drafts.first(rng), 0.0
    for _ in range(rng.randint(1, SCREENED)):
        other = _variant(drafts, deal, rng, budget)
        counts = [layer.placements for layer in _layers(_with_fewer(other, 2), budget)]
        mean = sum(distance * n for distance, n in enumerate(counts)) / max(1, sum(counts))
        if mean >= score:
            deal, score = other, mean
    return deal


def _variant(drafts: Drafts, puzzle: Puzzle, rng: Random, budget: Budget) -> Puzzle:
    """With another board or goal."""
    while True:
        budget.poll()
        other = drafts.changed(puzzle, rng)
        if (other.board, other.goals) != (puzzle.board, puzzle.goals):
            return other


def _layers(puzzle: Puzzle, budget: Budget) -> Iterator[Layer]:
    with budget.scratch():
        yield from SlideTally(Slide(puzzle), False, budget).layers()


def _depth(layers: list[Layer]) -> float:
    """More placements in the last layer promise a deeper one nearby."""
    return len(layers) - 1 / (1 + log(layers[-1].placements))


def _with_fewer(deal: Puzzle, robots: int) -> Puzzle:
    """The runner and its first helpers, under the rules that make a census quickest."""
    kept = sorted(deal.robots, key=lambda robot: not deal.goals[0].accepts(robot.name))[:robots]
    bare = Board(deal.board.rows, deal.board.cols, deal.board.cells)
    return deal.replace(board=bare, robots=kept, must_turn=False, no_rebounds=False)


def _filled(deal: Puzzle, part: Puzzle) -> Iterator[Puzzle]:
    """The deal with some robots moved, unless one lands on another or on a barrier."""
    cells = dict(deal.robots) | dict(part.robots)
    try:
        puzzle = deal.replace(robots=[Robot(*robot) for robot in cells.items()])
    except PuzzleError:
        return
    yield puzzle
