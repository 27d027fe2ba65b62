"""Every placement of the robots, solved backwards from the goal. Helpers count as alike."""

from collections.abc import Iterator
from functools import partial
from math import comb

from carom.games.slide.rules import Slide
from carom.games.slide.sets import Space, bit_of, obstacle
from carom.model.errors import PuzzleError
from carom.model.geometry import show
from carom.model.puzzle import ANY
from carom.search.budget import Budget
from carom.search.kernels.layout import SET_SIDE
from carom.search.tally import Layer, Placement, Tally


class SlideTally(Tally):
    def __init__(self, rules: Slide, keeps_layers: bool, budget: Budget) -> None:
        if cause := obstacle(rules):
            raise PuzzleError(cause)
        self.budget, self.space = budget, (space := Space(rules, True, budget))
        goal, robots, cells = rules.puzzle.goals[0], len(rules.names), len(space.cells)
        self.search = space.search(False, [space.everywhere], keeps_layers)
        self.search.begin_at_goal(bit_of(goal.cell), goal.robot == ANY)
        # For an `any` goal the runner is like the rest, so each placement is there once for each.
        self.copies = robots if goal.robot == ANY else 1
        self.total = cells * comb(cells - 1, robots - 1) // self.copies

    def layers(self) -> Iterator[Layer]:
        done = 0
        while count := self.search.step() // self.copies:
            done += count
            self.budget.note(self.search.layer, done)
            yield Layer(count, partial(self._placements, self.search.sampled()))
        self.search.finish()

    def distance(self, placement: Placement) -> int:
        for cell in placement:
            if cell not in self.space.rank:
                raise PuzzleError(f"no robot of the census could get to {show(cell)}")
        return int(self.search.layer_of(self.space.index(self.search, placement)))

    def _placements(self, samples: bytes) -> list[Placement]:
        found: dict[Placement, None] = {}
        for at in range(0, len(samples), 4):
            bits = samples[at : at + len(self.space.rules.names)]
            runner, *helpers = sorted(bits) if self.copies > 1 else [bits[0], *sorted(bits[1:])]
            helpers.insert(self.space.runner, runner)
            found[tuple(divmod(bit, SET_SIDE) for bit in helpers)] = None
        return list(found)
