"""Chooses the search, and the meaning of its fields, under which most entries are legal moves."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from carom.contests.search import space_of
from carom.judge.running import Outcome
from carom.judge.tracing.instrument import Site
from carom.judge.tracing.layouts import CellField, Layout, cell_fields, layouts
from carom.judge.tracing.log import Log
from carom.judge.tracing.replay import Replay, started_at
from carom.judge.tracing.searches import Search, Step, searches_in, steps_of
from carom.model.puzzle import Puzzle

RUNS_FOR_SCORE, STEPS_FOR_SCORE = 10, 80
LEAST_LEGAL_MOVES = 12
SHARE_ON_BOARD = 0.8
MOST_CELL_FIELDS = 24


class Run(NamedTuple):
    puzzle: Puzzle
    outcome: Outcome
    log: Log


class Meaning(NamedTuple):
    search: Search
    layout: Layout

    def replay(self, sites: Sequence[Site], run: Run) -> Replay:
        return Replay(run.puzzle, self.layout, steps_of(self.search, sites, run.log))


class CostField(NamedTuple):
    """The field that grows by `unit` times the price of each move."""

    position: int
    unit: int


Sample = tuple[Puzzle, list[Step]]


def infer(sites: Sequence[Site], runs: Sequence[Run]) -> Meaning | None:
    best, best_score = None, LEAST_LEGAL_MOVES - 1.0
    runs = sorted(runs, key=lambda run: -len(run.log.events))[:RUNS_FOR_SCORE]
    for search in searches_in(sites, [run.log for run in runs]):
        samples = [(r.puzzle, steps_of(search, sites, r.log)[:STEPS_FOR_SCORE]) for r in runs]
        for layout in _layouts_for([sample for sample in samples if sample[1]]):
            score = sum(_score(layout, *sample) for sample in samples)
            if score > best_score:
                best, best_score = Meaning(search, layout), score
    return best


def cost_field(replays: Sequence[Replay], layout: Layout) -> CostField | None:
    """One that is right on most moves, and changes on nearly all.

    A count of the jumps that are left is right on most moves too, but a step leaves it as it is.
    """
    of_place = {position for cell in layout.cells for position in cell.fields}
    votes, moves = Counter[CostField](), 0
    for entry, price in (move for replay in replays for move in replay.legal):
        if price and entry.parent:
            moves += 1
            pairs = enumerate(zip(entry.values, entry.parent.values, strict=False))
            rises = ((at, new - old) for at, (new, old) in pairs if at not in of_place)
            votes.update(CostField(at, rise // price) for at, rise in rises if rise % price == 0)
    for field, count in votes.most_common():
        is_still = 10 * votes[field._replace(unit=0)] > moves
        if abs(field.unit) in (1, 100) and 2 * count > moves > 10 and not is_still:
            return field
    return None


def _layouts_for(samples: Sequence[Sample]) -> Iterator[Layout]:
    values = [step.entry.values for _, steps in samples for step in steps]
    if not any(step.entry.parent for _, steps in samples for step in steps):
        return
    rules = space_of(samples[0][0]).rules
    robots, length = len(rules.puzzle.robots), rules.robot_cells
    count = Counter(map(len, values)).most_common(1)[0][0]
    fields = [each for each in cell_fields(count) if _stays_on_board(each, samples)]
    if robots * length > 1:  # There are too many combinations to try them all.
        fields = [each for each in fields if _begins_at_start(each, samples)][:MOST_CELL_FIELDS]
    yield from layouts(fields, robots, length, values)


def _stays_on_board(field: CellField, samples: Sequence[Sample]) -> bool:
    checks = [
        puzzle.board.inside(field.cell(entry.values, puzzle.board))
        for puzzle, steps in samples
        for entry, is_take in steps
        if is_take and entry.has_children
    ]
    return sum(checks) >= SHARE_ON_BOARD * len(checks)


def _begins_at_start(field: CellField, samples: Sequence[Sample]) -> bool:
    hits = sum(
        field.cell(steps[0].entry.values, puzzle.board) in space_of(puzzle).start.cells
        for puzzle, steps in samples
    )
    return hits >= SHARE_ON_BOARD * len(samples)


def _score(layout: Layout, puzzle: Puzzle, steps: list[Step]) -> float:
    """The different legal moves, less the impossible places from which the program went on."""
    replay, weight = Replay(puzzle, layout, steps), 1.0
    if replay.wrong_starts and not replay.best:
        moved = started_at(puzzle, replay.places[replay.wrong_starts[0]])
        if moved is None:
            return 0
        replay, weight = Replay(moved, layout, steps), 0.5
    places = replay.places
    legal = {(places[entry.parent], places[entry]) for entry, _ in replay.legal if entry.parent}
    illegal = [entry for entry in replay.illegal if entry.has_children]
    expanded = (places[entry] for entry in places if entry.has_children)
    outside = [place for place in expanded if not all(map(puzzle.board.inside, place))]
    return weight * (len(legal) - len(illegal) / 2 - len(outside))
