"""The positions and traps of two or three robots, by sets of bits.

One search goes forward from the start, and another backward from the wins. A trap is a position
that the first finds and the second does not. All the sets of a search are held as one integer.
"""

from collections.abc import Collection
from functools import reduce
from operator import or_
from typing import Any

from carom.games.slide.graph import whole_graph
from carom.games.slide.placement_sets import Space, bit_of, bits_in, obstacle_to_sets, set_of
from carom.games.slide.rules import Slide, State
from carom.model.geometry import Cell
from carom.model.puzzle import ANY
from carom.rules.route import Route
from carom.search.budget import Budget
from carom.search.kernels.layout import SET_BYTES, SET_SIDE
from carom.search.reachability import RANDOM_PLAY_FACTOR, Reachability

GRAPH_BEFORE_SETS = 3000  # A graph of so few positions is done sooner than the sets of them all.


def fits_sets(rules: Slide, max_robots: int) -> bool:
    if len(rules.names) > max_robots or rules.no_reversals:
        return False
    return rules.puzzle.goals[0].robot != ANY and not obstacle_to_sets(rules)


def runner_distances(rules: Slide, budget: Budget) -> dict[Cell, int]:
    """The fewest moves that bring the runner to rest on each cell, with must_turn left out."""
    space = Space(rules, True, budget)
    search, covered = space.from_start([space.everywhere]), 0
    found: dict[Cell, int] = {}
    while covered != space.everywhere and search.step():
        fresh, covered = search.runner_cells() ^ covered, search.runner_cells()
        found |= {divmod(bit, SET_SIDE): search.layer for bit in bits_in(fresh)}
    return found


class SetReachability(Reachability):
    rules: Slide

    def __init__(self, rules: Slide, budget: Budget) -> None:
        """The start is not won."""
        self.rules = rules
        self.space = space = Space(rules, False, budget)
        goal = rules.puzzle.goals[0].cell
        elsewhere = space.everywhere & ~set_of([goal])
        before_turning = space.masks_before_turning()
        self.in_play = [*before_turning, elsewhere]  # play ends at a win

        backward = space.search(False, [*before_turning, space.everywhere])
        backward.begin_at_goal(bit_of(goal), False)
        backward.step()
        self.count: int = backward.count
        self.size = SET_BYTES * len(self.in_play) * self.count
        wins = self._whole(backward.known_buffer)
        can_win = self._whole(_finished(backward).known_buffer)

        forward = _finished(space.from_start(self.in_play, self._phase(rules.start)))
        self.reached = self._whole(forward.known_buffer)
        self.reached |= self._whole(forward.found_buffer) & wins
        self.trapped = self.reached & ~can_win
        self.positions, self.traps = self.reached.bit_count(), self.trapped.bit_count()
        self.work = len(self.in_play) * self.count
        self.graph_work = self.positions * len(rules.names)

    def win_chance(self, optimum: int) -> float:
        with self.space.budget.scratch():
            graph = whole_graph(self.rules, False, self.space.budget)
            graph.run()
            return graph.win_chance(RANDOM_PLAY_FACTOR * optimum)

    def route_into_trap(self) -> Route | None:
        """Search backward from the traps as far as the start, and then descend those layers."""
        if not self.traps:
            return None
        search = self.space.search(False, self.in_play, keeps_layers=True)
        state, actions = self.rules.start, []
        seeds = self.trapped.to_bytes(self.size, "little")
        search.found_buffer[: len(seeds)] = seeds

        def layer_of(state: State) -> int:
            cells = [robot.cell for robot in state]
            return int(search.layer_of(self.space.index(search, cells, self._phase(state))))

        while layer_of(state) < 0:
            search.step()
        for layer in reversed(range(search.layer)):
            steps = self.rules.steps(state)
            action, state = next((n, s.state) for n, s in steps if layer_of(s.state) == layer)
            actions.append(action)
        return Route(self.rules, actions)

    def trap_positions(self) -> list[list[int]]:
        cells, index, found = self.space.cells, self.rules.board.index, []
        self.space.budget.claim(200 * self.traps)
        for at in bits_in(self.trapped):
            number, bit = divmod(at, 8 * SET_BYTES)
            placement_number = number % self.count
            has_two_helpers = len(self.rules.names) == 3
            ranks = divmod(placement_number, len(cells)) if has_two_helpers else (placement_number,)
            placement = self._placement([cells[rank] for rank in ranks], divmod(bit, SET_SIDE))
            found.append(list(map(index, placement)))
        return sorted(found)

    def cells_covered(self, names: Collection[str], can_win: bool = False) -> set[Cell]:
        """The bits are ordered by phase, by each helper's cell, and by the runner's cell.

        So cutting them into equal parts and uniting those forgets the phase, and then each helper.
        """
        positions = self.reached ^ self.trapped if can_win else self.reached
        cells = self.space.cells
        size, helpers = SET_BYTES * self.count, []
        positions = reduce(or_, _parts(positions, len(self.in_play), size))
        for _ in self.rules.names[1:]:
            size //= len(cells)
            parts = _parts(positions, len(cells), size)
            helpers.append({cell for cell, part in zip(cells, parts, strict=True) if part})
            positions = reduce(or_, parts)
        each = self._placement(helpers, {divmod(bit, SET_SIDE) for bit in bits_in(positions)})
        return set().union(*(each[self.rules.names.index(name)] for name in names))

    def _whole(self, buffer: Any) -> int:
        self.space.budget.claim(self.size)
        return int.from_bytes(buffer[: self.size], "little")

    def _placement(self, helpers: Any, runner: Any) -> list[Any]:
        return [*helpers[: self.space.runner], runner, *helpers[self.space.runner :]]

    def _phase(self, state: State) -> int:
        return state[self.space.runner].axes


def _finished(search: Any) -> Any:
    while search.step():
        pass
    return search


def _parts(whole: int, count: int, size: int) -> list[int]:
    data = whole.to_bytes(count * size, "little")
    return [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]
