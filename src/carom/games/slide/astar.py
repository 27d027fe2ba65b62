"""Shortest routes for several robots: which kernel searches, and under which bound."""

from array import array
from collections.abc import Sequence
from itertools import chain

from carom.games.slide.ground import ground_of
from carom.games.slide.rules import Slide, State
from carom.games.slide.setting import Setting, action_from, for_routes, free_stops
from carom.search.budget import Budget
from carom.search.graph import BYTES_PER_EDGE, ShortestRoutes
from carom.search.kernels import game, heuristics, packing, slider
from carom.search.kernels.layout import TABLE_CELLS

TWO_HELPER_CELLS = 512  # that table grows with the cube of the cells, and the other with the square
# What the game kernel closes on 16×16 before the table for one helper, and for two, is worth it.
PATIENCE = 2000, 20_000
FIRST_SLOT_BITS = 12, 12, 18  # of the closed set, by the helpers in the bound


def shortest_routes(rules: Slide, finds_all: bool, budget: Budget) -> ShortestRoutes | None:
    """A search starts afresh under a better bound each time that it grows, so an easy deal pays
    for no table. Whether a table is at hand changes nothing, so a puzzle always gets one route."""
    setting, cells = for_routes(rules, rules.names, budget), len(rules.board.cells)
    # The tables and the game kernel retrace slides, which teleporters and one-way cells prevent.
    if len(setting.names) == 1 or rules.board.marks:
        return _attempt(rules, setting, 0, finds_all, -1, budget)[1]
    most_helpers = (cells <= TABLE_CELLS) + (cells <= TWO_HELPER_CELLS)
    scale = min(max(cells, 128), TABLE_CELLS) / 256
    for helpers in range(max(1, min(most_helpers, len(setting.names) - 1))):
        limit = int(PATIENCE[helpers] * scale ** (2 + helpers))
        is_done, routes = _attempt(rules, setting, helpers, finds_all, limit, budget)
        if is_done:
            return routes
    setting = for_routes(rules, _players(rules, budget), budget)
    helpers = min(most_helpers, len(setting.names) - 1)
    return _attempt(rules, setting, helpers, finds_all, -1, budget)[1]


def _players(rules: Slide, budget: Budget) -> Sequence[str]:
    """A robot that could not even walk to a goal meets none that could, so no route needs it.

    Under no_reversals its moves do matter, since they let another robot turn back.
    """
    if rules.no_reversals:
        return rules.names
    board, ground = rules.board, ground_of(rules.board)
    goals = [board.index(goal.cell) for goal in rules.puzzle.goals]
    return [
        name
        for name, robot in zip(rules.names, rules.start, strict=True)
        if any(slider.connects(ground, board.index(robot.cell), goal, budget) for goal in goals)
    ]


def _attempt(
    rules: Slide, setting: Setting, helpers: int, finds_all: bool, limit: int, budget: Budget
) -> tuple[bool, ShortestRoutes | None]:
    """Whether the search ended within so many positions, and any routes that it found."""
    in_use = budget.bytes
    bound: heuristics.Heuristic | None = None
    if helpers:
        from carom.games.slide.tables import helper_bound

        bound = helper_bound(rules, setting, helpers, budget)
    elif len(setting.names) > 1:
        bound = free_stops(rules, setting, budget)
    words = packing.Packing(setting.motion, setting.first_alike, setting.tracked)
    try:
        if bound and words.fits and not rules.board.marks:
            bits = FIRST_SLOT_BITS[helpers]
            search = game.Game(setting.motion, words, bound, setting.start, finds_all, bits, budget)
            if search.run(limit):
                return True, GameRoutes(rules, search, budget) if search.wins else None
            budget.bytes = in_use
            return False, None
    except game.TooDeep:
        del search
    from carom.games.slide.graph import guided_graph

    graph = guided_graph(rules, setting, bound, finds_all, budget)
    if graph.run(limit // graph.lag if limit > 0 else limit):
        return True, graph if graph.winner >= 0 else None
    budget.bytes = in_use
    return False, None


class GameRoutes(ShortestRoutes):
    """What the game kernel found. A label is `4 * cell + direction`."""

    def __init__(self, rules: Slide, search: game.Game, budget: Budget) -> None:
        self.rules, self.search, self.budget = rules, search, budget

    def one_route(self) -> bytes:
        cols = self.rules.board.cols
        places = [row * cols + col for (row, col), _, _ in self.rules.start]
        actions = bytearray()
        for began, direction, ended in self.search.one_route():
            robot = places.index(began)
            actions.append(4 * robot + direction)
            places[robot] = ended
        return bytes(actions)

    def optimal_edges(self) -> Sequence[int]:
        keys, edges = dict.fromkeys(self.search.wins), []
        queue = list(keys)
        for key in queue:
            self.budget.poll()
            for parent, label, _ in self.search.last_moves(key, False):
                self.budget.claim(2 * BYTES_PER_EDGE)  # as it is found, and again when numbered
                edges.append((parent, label, key))
                if parent not in keys:
                    keys[parent] = None
                    queue.append(parent)
        node = {key: number for number, key in enumerate(reversed(queue))}
        numbered = sorted((node[parent], label, node[child]) for parent, label, child in edges)
        return array("I", chain.from_iterable(numbered))

    def action(self, node: int, label: int, state: State) -> int:
        return action_from(self.rules, state, *divmod(label, 4))
