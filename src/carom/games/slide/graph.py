"""Presents what the two kernels for several robots have found as graphs of the rules' actions.

A kernel keeps the robots in an order of its own, so it knows the mover only by its cell.
"""

from array import array
from collections.abc import Sequence
from itertools import chain

from carom.games.slide.kernel_input import KernelInput, input_for_positions
from carom.games.slide.rules import Slide, State
from carom.search.budget import Budget
from carom.search.graph import BYTES_PER_EDGE, ShortestRoutes
from carom.search.kernel_graph import KernelGraph
from carom.search.kernels import game, general, heuristics


class SlideGraph(KernelGraph):
    """What the general kernel found. A label is `4 * robot + direction`, in the kernel's order."""

    rules: Slide
    cost_beside_game_kernel = 3  # how many times as long one position takes

    def action(self, node: int, label: int, state: State) -> int:
        robot, direction = divmod(label, 4)
        return _action_from(self.rules, state, self.search.cells_of(node)[robot], direction)


class GameRoutes(ShortestRoutes):
    """What the game kernel found. A label is `4 * cell + direction`."""

    def __init__(self, rules: Slide, kernel: game.Game, budget: Budget) -> None:
        self.rules = rules
        self.kernel = kernel
        self.budget = budget

    def one_route(self) -> bytes:
        places = [self.rules.board.index(robot.cell) for robot in self.rules.start]
        actions = bytearray()
        for start, direction, end in self.kernel.one_route():
            robot = places.index(start)
            actions.append(4 * robot + direction)
            places[robot] = end
        return bytes(actions)

    def optimal_edges(self) -> Sequence[int]:
        """Search backwards from the wins. The kernel knows a position by its packed key."""
        queue = list(dict.fromkeys(self.kernel.wins))
        seen = set(queue)
        edges = []
        for key in queue:
            self.budget.poll()
            for parent, label, _ in self.kernel.last_moves(key, False):
                self.budget.claim(2 * BYTES_PER_EDGE)  # as it is found, and again when numbered
                edges.append((parent, label, key))
                if parent not in seen:
                    seen.add(parent)
                    queue.append(parent)
        node = {key: number for number, key in enumerate(reversed(queue))}
        numbered = sorted((node[parent], label, node[child]) for parent, label, child in edges)
        return array("I", chain.from_iterable(numbered))

    def action(self, node: int, label: int, state: State) -> int:
        cell, direction = divmod(label, 4)
        return _action_from(self.rules, state, cell, direction)


def guided_graph(
    rules: Slide,
    given: KernelInput,
    bound: heuristics.Heuristic | None,
    finds_all: bool,
    budget: Budget,
) -> SlideGraph:
    """A graph whose `run` is an A* search for one optimal route, or for all of them."""
    extent = general.ALL_SHORTEST if finds_all else general.FIRST_WIN
    search = general.Search(
        given.motion, bound, given.start, given.first_alike, extent, finds_all, budget
    )
    return SlideGraph(rules, search, budget, given.names)


def whole_graph(rules: Slide, endless: bool, budget: Budget) -> SlideGraph:
    given = input_for_positions(rules, endless, budget)
    return SlideGraph.whole(rules, given.motion, given.start, budget, endless)


def _action_from(rules: Slide, state: State, cell: int, direction: int) -> int:
    places = [rules.board.index(robot.cell) for robot in state]
    return 4 * places.index(cell) + direction
