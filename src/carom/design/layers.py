"""A search with no heuristic, kept layer by layer for someone who wants to see it work."""

from collections import Counter
from typing import NamedTuple

from carom.model.geometry import Cell
from carom.rules.base import Rules
from carom.search.budget import Budget
from carom.search.engine import engine_for
from carom.search.graph import Graph

MAX_POSITIONS = 1_000_000


class Layers(NamedTuple):
    """A layer holds the positions of one cost. They end with the first that holds a win."""

    sizes: dict[int, int]
    cells: dict[Cell, int]  # the first layer in which a robot with the goal rests there
    links: tuple[tuple[Cell, Cell], ...]  # where a position is a cell: the move that reached it
    is_whole: bool


def layers_of(rules: Rules, budget: Budget) -> Layers:
    engine = engine_for(rules)
    graph, finished = engine.whole_graph(budget), False
    limit = MAX_POSITIONS if engine.max_positions() < 0 else engine.max_positions()

    def passed_win() -> bool:
        return graph.winner >= 0 and graph.g(graph.count - 1) > graph.g(graph.winner)

    while not (finished or passed_win() or graph.count > limit):
        finished = graph.run(2 * graph.count)
    last = graph.g(graph.count - 1) - (not finished)  # an unfinished layer is left out
    if graph.winner >= 0:
        last = min(last, graph.g(graph.winner))
    sizes = Counter(g for g in map(graph.g, range(graph.count)) if g <= last)
    rests, shown = graph.rests(engine.runners()), sizes.total()
    cells = {cell: graph.g(node) for cell, node in rests.items() if node < shown}
    is_tree = len(cells) == shown and len(rules.puzzle.robots) == rules.robot_cells == 1
    links = _links(graph, shown) if is_tree else ()
    return Layers(dict(sizes), cells, links, finished or passed_win())


def _links(graph: Graph, nodes: int) -> tuple[tuple[Cell, Cell], ...]:
    states, links = [graph.rules.start], []
    for parent, action in map(graph.last_move, range(1, nodes)):
        move, state = graph.rules.play(states[parent], action)
        states.append(state)
        if move.via or move.before == move.after:
            return ()
        links.append((move.before[0], move.after[0]))
    return tuple(links)
