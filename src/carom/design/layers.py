"""A breadth-first search, kept layer by layer for someone who wants to see it work."""

from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple

from carom.design.survey import WORTH_A_TRY, runners_rests
from carom.model.geometry import Cell
from carom.rules.base import Rules
from carom.search.budget import Budget
from carom.search.graphs import whole_graph
from carom.search.kernels.graph import unpack
from carom.search.solver import is_lone_slider


class Layers(NamedTuple):
    """Layer N holds the positions that take N moves. They end with the first that holds a win."""

    sizes: tuple[int, ...]
    cells: dict[Cell, int]  # the first layer in which a robot with the goal rests there
    links: tuple[tuple[Cell, Cell], ...]  # for a lone slider: the slide that first reached a cell
    is_whole: bool


def layers_of(rules: Rules, budget: Budget) -> Layers:
    graph, finished = whole_graph(rules, budget), False

    def passed_win() -> bool:
        return graph.winner >= 0 and graph.depth(graph.count - 1) > graph.depth(graph.winner)

    while not (finished or passed_win() or graph.count > WORTH_A_TRY):
        finished = graph.run(2 * graph.count)
    last = graph.depth(graph.count - 1) - (not finished)  # an unfinished layer is left out
    is_whole = finished or passed_win()
    if graph.winner >= 0:
        last = min(last, graph.depth(graph.winner))
    ends = [bisect_right(range(graph.count), n, key=graph.depth) for n in range(-1, last + 1)]
    rests = runners_rests(rules, graph)
    cells = {cell: graph.depth(node) for cell, node in rests.items() if node < ends[-1]}

    parents: dict[int, int] = {}
    if rules.puzzle.rules == "slide" and is_lone_slider(rules.puzzle):
        edges = memoryview(graph.edges_buffer).cast("B").cast("Q")[: graph.edge_count]
        for parent, child, _ in map(unpack, edges):
            if 0 < child < ends[-1]:
                parents.setdefault(child, parent)
    cell_of = {node: cell for cell, node in rests.items()}
    links = tuple((cell_of[parent], cell_of[child]) for child, parent in parents.items())
    return Layers(tuple(end - start for start, end in pairwise(ends)), cells, links, is_whole)
