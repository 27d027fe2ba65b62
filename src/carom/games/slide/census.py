"""Every placement of the robots, solved backwards from the goal. Helpers count as alike."""

from collections.abc import Iterator
from functools import partial
from math import comb

from carom.games.slide.placement_sets import Space, bit_of, obstacle_to_sets
from carom.games.slide.rules import Slide, State
from carom.model.errors import PuzzleError
from carom.model.geometry import show
from carom.model.messages import Message
from carom.model.puzzle import ANY
from carom.rules.options import advice_to_drop
from carom.search.budget import Budget
from carom.search.census import CensusSearch, Layer, Placement
from carom.search.kernels.layout import SET_SIDE


def census_obstacle(rules: Slide) -> Message | None:
    """Why a census cannot count under this puzzle's own rules, if it cannot.

    Without must_turn, no_reversals changes no optimum: going straight back leads where the
    opposite move would have led at once, or to the cell that the robot has just left.
    """
    puzzle = rules.puzzle
    if cause := obstacle_to_sets(rules):
        return cause
    if puzzle.must_turn and puzzle.goals[0].robot == ANY:
        cause = Message(
            "a census cannot keep the must-turn rule for a goal that takes any robot",
            hint=advice_to_drop("must_turn"),
        )
    elif puzzle.must_turn and rules.no_reversals:
        cause = Message(
            "a census cannot keep the must-turn rule together with no-reversals",
            hint=advice_to_drop("must_turn"),
        )
    return cause


class SlideCensus(CensusSearch):
    def __init__(self, rules: Slide, keeps_layers: bool, budget: Budget) -> None:
        if cause := census_obstacle(rules):
            raise PuzzleError(cause)
        self.budget = budget
        self.space = space = Space(rules, True, budget)
        goal, robots, cells = rules.puzzle.goals[0], len(rules.names), len(space.cells)
        masks = [*space.masks_before_turning(), space.everywhere]
        self.search = space.search(False, masks, keeps_layers)
        self.search.begin_at_goal(bit_of(goal.cell), goal.robot == ANY)
        # For an `any` goal the runner is like the rest, so each placement is there once for each.
        self.copies = robots if goal.robot == ANY else 1
        self.total_placements = cells * comb(cells - 1, robots - 1) // self.copies

    def layers(self) -> Iterator[Layer]:
        """Under must_turn, a distance may have positions in mid-play and yet no start."""
        done = empty_layers = 0
        while self.search.step():
            count = self.search.starts // self.copies
            done += count
            self.budget.note(self.search.layer, done)
            if count == 0:
                empty_layers += 1
                continue
            yield from [Layer(0, list)] * empty_layers
            empty_layers = 0
            yield Layer(count, partial(self._placements, self.search.sampled()))
        self.search.finish()

    def distance(self, state: State) -> int:
        for robot in state:
            if robot.cell not in self.space.rank:
                cause = Message("no robot of the census could get to {cell}", cell=show(robot.cell))
                raise PuzzleError(cause)
            if robot.heading >= 0:
                cause = Message("a census has no distance after a move that may not be reversed")
                raise PuzzleError(cause)
        placement, phase = [robot.cell for robot in state], state[self.space.runner].axes
        return int(self.search.layer_of(self.space.index(self.search, placement, phase)))

    def _placements(self, samples: bytes) -> list[Placement]:
        """The kernel gives four bytes for each sample: the runner's bit, and then the helpers'."""
        found: dict[Placement, None] = {}
        for at in range(0, len(samples), 4):
            bits = samples[at : at + len(self.space.rules.names)]
            runner, *helpers = sorted(bits) if self.copies > 1 else [bits[0], *sorted(bits[1:])]
            helpers.insert(self.space.runner, runner)
            found[tuple(divmod(bit, SET_SIDE) for bit in helpers)] = None
        return list(found)
