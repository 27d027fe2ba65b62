"""Searches that go past one optimal route: for all of them, and for every position of play."""

from carom.model.geometry import VECTORS, Cell, add
from carom.rules.base import Rules
from carom.search.budget import Budget
from carom.search.graph import Graph, ShortestRoutes
from carom.search.part import Part
from carom.search.plain import PlainGraph
from carom.search.reachability import GraphReachability, Reachability

PLAIN_POSITION_LIMIT = 300_000  # The plain search counts so many in about ten seconds.


class NoRoute(Exception):
    """All optimal routes were asked for, and there is none."""


def explorer_for(rules: Rules) -> "Explorer":
    return Explorer.chosen(rules, rules.parts.explorer)


class Explorer(Part):
    """Uses the plain search. Each method raises LimitReached at the budget's limits."""

    is_compiled = False

    def graph(self, budget: Budget, endless: bool = False) -> Graph:
        """A graph whose `run` fills it with all that play can reach.

        Play ends at a win, unless the graph is `endless`. An endless graph keeps no edges.
        """
        return PlainGraph(self.rules, budget, keeps_edges=not endless, endless=endless)

    def shortest_routes(self, budget: Budget) -> ShortestRoutes:
        """Every optimal route of a puzzle that has one."""
        graph = self.graph(budget)
        graph.run_past_win()
        return graph

    def finds_all_routes_quickly(self) -> bool:
        """Whether that is quicker than a search after each legal move.

        If so, `shortest_routes` takes any puzzle that is not won, and may raise NoRoute.
        """
        return False

    def reachability(self, budget: Budget, max_positions: int | None = None) -> Reachability | None:
        """The positions and the traps, or None if that needs a graph of over `max_positions`."""
        graph = self.graph(budget)
        return GraphReachability(graph) if graph.run(max_positions) else None

    def position_limit(self) -> int | None:
        """How many positions are worth counting when the user has set no limit. None means all."""
        return None if self.is_compiled else PLAIN_POSITION_LIMIT

    def blocks_with_effect(self, reachability: Reachability) -> list[Cell]:
        """The blocks whose removal could change what play reaches."""
        return list(self.rules.board.blocks)


class KernelExplorer(Explorer):
    """A base for compiled graphs of robots that pass from cell to neighbouring cell."""

    is_compiled = True

    def cells_where_moves_end(self, reachability: Reachability) -> set[Cell]:
        """Include the cells on which an illegal move would end."""
        return reachability.cells_covered(self.rules.puzzle.names)

    def blocks_with_effect(self, reachability: Reachability) -> list[Cell]:
        """A block has an effect only if it lies on or beside a cell where a move ends."""
        ends = self.cells_where_moves_end(reachability)
        return [
            block
            for block in self.rules.board.blocks
            if block in ends or any(add(block, vector) in ends for vector in VECTORS)
        ]
