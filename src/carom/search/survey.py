"""All the positions that play can reach, and which of them are traps."""

from abc import ABC, abstractmethod
from collections.abc import Collection

from carom.model.geometry import Cell
from carom.rules.base import Rules
from carom.rules.route import Route
from carom.search.graph import Graph

PATIENCE = 3  # times the optimum: how long the player of `win_chance` goes on


class Survey(ABC):
    rules: Rules
    reachable: int
    traps: int
    work: int  # what it took, in the time that a kernel's graph spends on one position
    graph_work: int  # the same for a graph of all the positions, had that been built

    @abstractmethod
    def route_into_trap(self) -> Route | None:
        """A shortest one."""

    @abstractmethod
    def trap_positions(self) -> list[list[int]]:
        """The robots' cells in each trap, sorted."""

    @abstractmethod
    def rests(self, names: Collection[str], can_win: bool = False) -> set[Cell]:
        """The cells that one of those robots covers in some position."""

    @abstractmethod
    def win_chance(self, optimum: int) -> float:
        """That of winning within three times the optimum, by picking evenly among legal moves."""

    def win_chance_work(self, optimum: int) -> int:
        """It takes the graph, and a pass over it for each move; 30 passes take as long again."""
        return self.graph_work * (30 + PATIENCE * optimum) // 30

    def trap_cells(self) -> frozenset[Cell]:
        """The cells on which a robot that has a goal is lost, wherever the others are."""
        cells: set[Cell] = set()
        for name in filter(self.rules.puzzle.goals[0].accepts, self.rules.puzzle.names):
            cells |= self.rests([name]) - self.rests([name], can_win=True)
        return frozenset(cells)


class GraphSurvey(Survey):
    """From a finished graph."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.rules, self.reachable = graph, graph.rules, graph.count
        self.traps, self.first_trap = graph.traps()
        self.work = self.graph_work = graph.count * graph.slowness

    def route_into_trap(self) -> Route | None:
        """Nodes are numbered by rising cost, so the first trap is a nearest one."""
        return Route(self.rules, self.graph.route_to(self.first_trap)) if self.traps else None

    def trap_positions(self) -> list[list[int]]:
        return self.graph.trap_positions()

    def rests(self, names: Collection[str], can_win: bool = False) -> set[Cell]:
        return set(self.graph.rests(names, can_win))

    def win_chance(self, optimum: int) -> float:
        return self.graph.win_chance(PATIENCE * optimum)
