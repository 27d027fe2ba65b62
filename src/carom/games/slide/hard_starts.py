"""Finds hard start positions with a census. They are too rare for annealing to hit."""

from collections.abc import Iterator
from itertools import count, islice
from math import log
from random import Random

from carom.games.slide.census import SlideCensus, census_obstacle
from carom.games.slide.rules import Slide
from carom.model.errors import PuzzleError
from carom.model.puzzle import Puzzle, Robot
from carom.rules.drafts import Drafts
from carom.search.budget import Budget
from carom.search.census import Layer, Placement, placed

TEMPERATURE = 0.2  # in moves
BOARDS_SCREENED = 250  # with two robots, for each board that gets a census with three
FOURTH_ROBOT_SAVES = 2  # A fourth robot seldom takes more moves off the hardest deal of three.
DEEPEST_FOR_THREE = 25  # Few targets take three robots more moves.
ATTEMPTS_PER_CONCESSION = 30  # After so many boards, one move less is deep enough.
MOVES_WORTH_A_CENSUS_OF_FOUR = 19
UNREACHABLE_MOVES = 99


def hardest_boards(drafts: Drafts, rng: Random, budget: Budget) -> Iterator[Puzzle]:
    """Anneal over boards and goals, each scored by its hardest placement. Yield each record."""
    current = candidate = drafts.first(rng)
    score, record = 0.0, 0
    while True:
        layers = list(_layers(candidate, budget))
        if layers and _depth(layers) >= score + TEMPERATURE * log(1 - rng.random()):
            current = placed(candidate, layers[-1].samples()[0])
            score = _depth(layers)
            if len(layers) > record:
                record = len(layers)
                yield current
        candidate = _variant(drafts, current, rng, budget)


def hard_deals(drafts: Drafts, aim: int | None, rng: Random, budget: Budget) -> Iterator[Puzzle]:
    """Yield deals near `aim` moves. If that is None, the hardest are wanted.

    A target that is hard for three robots is hard for more, and a census of three is quick. So a
    board gets the deal's own census only if it is deep enough for three. Where that census is
    impossible or not worth its time, this ends, and annealing goes on from the best deal so far.
    """
    is_hardest = aim is None
    aim = aim or UNREACHABLE_MOVES
    margin = FOURTH_ROBOT_SAVES if drafts.robots > 3 else 0
    deepest = 0
    yield drafts.first(rng)  # Even a short search then has a nearest miss.
    for attempt in count():
        deal = _screened(drafts, rng, budget)
        three = _with_fewer_robots(deal, 3)
        layers = list(islice(_layers(three, budget), aim + margin + 1))
        depth = len(layers) - 1
        wanted = min(aim + margin, DEEPEST_FOR_THREE) - attempt // ATTEMPTS_PER_CONCESSION
        if depth > deepest or depth >= wanted:
            deepest = max(deepest, depth)
            for placement in _some(layers[-1], 3, rng):
                yield from _with_robots_of(placed(three, placement), deal)
        if depth < wanted:
            continue

        # With must_turn a census takes four times as long. Each draft is solved exactly anyway, so
        # only the hunt for the very hardest keeps that rule.
        counted = deal if is_hardest else deal.replace(must_turn=False)
        is_too_slow = drafts.robots > 3 and aim < MOVES_WORTH_A_CENSUS_OF_FOUR
        if is_too_slow or census_obstacle(Slide(counted)):
            return
        for distance, layer in enumerate(islice(_layers(counted, budget), aim + 1)):
            if distance >= min(aim, depth - 2 * margin):
                for placement in _some(layer, 30 if distance == aim else 1, rng):
                    yield placed(deal, placement)


def _some(layer: Layer, most: int, rng: Random) -> list[Placement]:
    samples = layer.samples()
    return rng.sample(samples, min(most, len(samples)))


def _screened(drafts: Drafts, rng: Random, budget: Budget) -> Puzzle:
    """Look for a deal on whose board two robots need many moves on average."""
    deal, score = drafts.first(rng), 0.0
    for _ in range(rng.randint(1, BOARDS_SCREENED)):
        other = _variant(drafts, deal, rng, budget)
        counts = [layer.placements for layer in _layers(_with_fewer_robots(other, 2), budget)]
        mean = sum(distance * n for distance, n in enumerate(counts)) / max(1, sum(counts))
        if mean >= score:
            deal, score = other, mean
    return deal


def _variant(drafts: Drafts, puzzle: Puzzle, rng: Random, budget: Budget) -> Puzzle:
    """Change the puzzle's board or its goal."""
    while True:
        budget.poll()
        other = drafts.changed(puzzle, rng)
        if (other.board, other.goals) != (puzzle.board, puzzle.goals):
            return other


def _layers(puzzle: Puzzle, budget: Budget) -> Iterator[Layer]:
    with budget.scratch():
        yield from SlideCensus(Slide(puzzle), False, budget).layers()


def _depth(layers: list[Layer]) -> float:
    """The number of layers, less a fraction if the last is small.

    Many placements in the last layer promise a deeper one on a similar board.
    """
    return len(layers) - 1 / (1 + log(layers[-1].placements))


def _with_fewer_robots(deal: Puzzle, robots: int) -> Puzzle:
    """Keep the runner and its first helpers, under the rules that make a census quickest."""
    runner_first = sorted(deal.robots, key=lambda robot: not deal.goals[0].accepts(robot.name))
    return deal.replace(
        board=deal.board.with_marks(()),
        robots=runner_first[:robots],
        must_turn=False,
        no_rebounds=False,
    )


def _with_robots_of(part: Puzzle, deal: Puzzle) -> Iterator[Puzzle]:
    """Yield the deal with some robots moved, unless one lands on another or on a barrier."""
    cells = dict(deal.robots) | dict(part.robots)
    try:
        puzzle = deal.replace(robots=[Robot(*robot) for robot in cells.items()])
    except PuzzleError:
        return
    yield puzzle
