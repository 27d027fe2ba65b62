"""A search with no heuristic, kept layer by layer for someone who wants to see it work."""

from collections import Counter
from typing import NamedTuple

from carom.model.geometry import Cell
from carom.rules.base import Rules
from carom.search.budget import Budget
from carom.search.explorer import explorer_for
from carom.search.graph import Graph

MAX_POSITIONS = 1_000_000


class Layers(NamedTuple):
    """A layer holds the positions of one cost. They end with the first that holds a win."""

    sizes: dict[int, int]
    cells: dict[Cell, int]  # the first layer in which a robot with the goal rests there
    links: tuple[tuple[Cell, Cell], ...]  # where a position is a cell: the move that reached it
    is_whole: bool


def layers_of(rules: Rules, budget: Budget) -> Layers:
    explorer = explorer_for(rules)
    graph, is_finished = explorer.graph(budget), False
    limit = explorer.position_limit() or MAX_POSITIONS
    while not (is_finished or graph.has_passed_win() or graph.count > limit):
        is_finished = graph.run(2 * graph.count)

    last = graph.cost_to(graph.count - 1)
    if not is_finished:  # A layer that is not finished is left out.
        last -= 1
    if graph.winner >= 0:
        last = min(last, graph.cost_to(graph.winner))
    sizes = Counter(cost for cost in map(graph.cost_to, range(graph.count)) if cost <= last)
    shown = sizes.total()
    first_nodes = graph.first_covers(rules.runners)
    cells = {cell: graph.cost_to(node) for cell, node in first_nodes.items() if node < shown}

    is_one_small_robot = len(rules.puzzle.robots) == 1 and rules.robot_cells == 1
    links = _links(graph, shown) if is_one_small_robot and len(cells) == shown else ()
    return Layers(dict(sizes), cells, links, is_finished or graph.has_passed_win())


def _links(graph: Graph, nodes: int) -> tuple[tuple[Cell, Cell], ...]:
    states, links = [graph.rules.start], []
    for parent, action in map(graph.last_move, range(1, nodes)):
        move, state = graph.rules.play(states[parent], action)
        states.append(state)
        if move.via or move.before == move.after:
            return ()
        links.append((move.before[0], move.after[0]))
    return tuple(links)
