"""All the positions that play can reach. A *trap* is one from which no win can be reached."""

from abc import ABC, abstractmethod
from collections.abc import Collection

from carom.model.geometry import Cell
from carom.rules.base import Rules
from carom.rules.route import Route
from carom.search.graph import Graph

RANDOM_PLAY_FACTOR = 3  # The random player of `win_chance` may spend so many times the optimum.
PASSES_FOR_ONE_BUILD = 30  # So many passes over a graph take as long as building it.


class Reachability(ABC):
    """Work is measured in the time that a compiled graph spends on one position."""

    rules: Rules
    positions: int
    traps: int
    work: int  # what finding this took
    graph_work: int  # what a graph of all the positions takes

    @abstractmethod
    def route_into_trap(self) -> Route | None:
        """A shortest route into a trap, if there is any trap."""

    @abstractmethod
    def trap_positions(self) -> list[list[int]]:
        """The indexes of the robots' cells in each trap, sorted."""

    @abstractmethod
    def cells_covered(self, names: Collection[str], can_win: bool = False) -> set[Cell]:
        """The cells that one of those robots covers in some position, or in one that `can_win`."""

    @abstractmethod
    def win_chance(self, optimum: int) -> float:
        """The chance that a player who picks evenly among the legal moves wins in time."""

    def win_chance_work(self, optimum: int) -> int:
        """`win_chance` needs the graph, and one pass over it for each move."""
        passes = RANDOM_PLAY_FACTOR * optimum
        return self.graph_work + self.graph_work * passes // PASSES_FOR_ONE_BUILD

    def trap_cells(self) -> frozenset[Cell]:
        """The cells on which a robot that has a goal is lost, wherever the others are."""
        cells: set[Cell] = set()
        for name in self.rules.runners:
            cells |= self.cells_covered([name]) - self.cells_covered([name], can_win=True)
        return frozenset(cells)


class GraphReachability(Reachability):
    """Reads the answers from a finished graph."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.rules = graph.rules
        self.positions = graph.count
        self.traps, self.first_trap = graph.traps()
        self.work = self.graph_work = graph.count * graph.relative_cost

    def route_into_trap(self) -> Route | None:
        """Nodes are numbered by rising cost, so the first trap is a nearest one."""
        return Route(self.rules, self.graph.route_to(self.first_trap)) if self.traps else None

    def trap_positions(self) -> list[list[int]]:
        return self.graph.trap_positions()

    def cells_covered(self, names: Collection[str], can_win: bool = False) -> set[Cell]:
        return set(self.graph.first_covers(names, can_win))

    def win_chance(self, optimum: int) -> float:
        return self.graph.win_chance(
            RANDOM_PLAY_FACTOR * (optimum + self.graph.free_moves_to_win())
        )
