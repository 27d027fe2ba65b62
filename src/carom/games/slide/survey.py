"""A survey of two or three robots by sets of bits: forward from the start, and back from the wins.

All the sets of a search are held here as one integer.
"""

from collections.abc import Collection
from functools import reduce
from operator import or_
from typing import Any

from carom.games.slide.graph import whole_graph
from carom.games.slide.rules import Slide, State
from carom.games.slide.sets import Space, bit_of, bits_in, obstacle, set_of
from carom.model.geometry import Cell
from carom.model.puzzle import ANY
from carom.rules.route import Route
from carom.search.budget import Budget
from carom.search.kernels.layout import SET_BYTES, SET_SIDE
from carom.search.survey import PATIENCE, Survey


def fits(rules: Slide, most_robots: int) -> bool:
    is_named = rules.puzzle.goals[0].robot != ANY
    return (
        is_named and len(rules.names) <= most_robots and not (obstacle(rules) or rules.no_reversals)
    )


def first_covers(rules: Slide, budget: Budget) -> dict[Cell, int]:
    """The fewest moves that bring the runner to rest on each cell, with must_turn left out."""
    space = Space(rules, True, budget)
    search, covered = space.from_start([space.everywhere]), 0
    found: dict[Cell, int] = {}
    while covered != space.everywhere and search.step():
        fresh, covered = search.runner_cells() ^ covered, search.runner_cells()
        found |= {divmod(bit, SET_SIDE): search.layer for bit in bits_in(fresh)}
    return found


class SetSurvey(Survey):
    rules: Slide

    def __init__(self, rules: Slide, budget: Budget) -> None:
        """The start is not won."""
        self.rules, self.space = rules, (space := Space(rules, False, budget))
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
        self.reachable, self.traps = self.reached.bit_count(), self.trapped.bit_count()
        self.work = len(self.in_play) * self.count
        self.graph_work = self.reachable * len(rules.names)

    def win_chance(self, optimum: int) -> float:
        with self.space.budget.scratch():
            (graph := whole_graph(self.rules, False, self.space.budget)).run()
            return graph.win_chance(PATIENCE * optimum)

    def route_into_trap(self) -> Route | None:
        """Back from the traps as far as the start, and then down those layers."""
        if not self.traps:
            return None
        search, state, actions = self.space.search(False, self.in_play, True), self.rules.start, []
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
            ranks = divmod(number % self.count, len(cells))[3 - len(self.rules.names) :]
            placement = self._placement([cells[rank] for rank in ranks], divmod(bit, SET_SIDE))
            found.append(list(map(index, placement)))
        return sorted(found)

    def rests(self, names: Collection[str], can_win: bool = False) -> set[Cell]:
        """Uniting equal parts of the positions forgets the phase, and then one helper at a time."""
        positions = self.reached ^ self.trapped if can_win else self.reached
        cells = self.space.cells
        size, helpers = SET_BYTES * self.count, []
        positions = reduce(or_, _parts(positions, len(self.in_play), size))
        for _ in self.rules.names[1:]:
            parts = _parts(positions, len(cells), size := size // len(cells))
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
