"""All the positions that play can reach, and which of them are traps."""

from carom.model.geometry import Cell
from carom.rules.base import Rules
from carom.rules.route import Route
from carom.search.budget import Budget
from carom.search.engine import engine_for
from carom.search.graph import Graph


class Survey:
    """A finished graph of positions."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.reachable = graph, graph.count
        self.traps, self.first_trap = graph.traps()

    def route_into_trap(self) -> Route | None:
        """Nodes are numbered by rising cost, so the first trap is a nearest one."""
        return Route(self.graph.rules, self.graph.route_to(self.first_trap)) if self.traps else None

    def trap_cells(self) -> frozenset[Cell]:
        """The cells on which a robot that has a goal is lost, wherever the others are."""
        cells: set[Cell] = set()
        for name in engine_for(self.graph.rules).runners():
            cells |= self.graph.rests([name]).keys() - self.graph.rests([name], can_win=True)
        return frozenset(cells)


def survey(rules: Rules, budget: Budget, max_positions: int | None = None) -> Survey | None:
    """None if there are more positions than that: by default, than the engine counts unasked."""
    engine = engine_for(rules)
    graph = engine.whole_graph(budget)
    limit = engine.max_positions() if max_positions is None else max_positions
    return Survey(graph) if graph.run(limit) else None
