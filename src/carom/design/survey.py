"""All the positions that play can reach, and which of them are traps."""

from array import array
from math import perm

from carom.model.geometry import Cell
from carom.model.puzzle import Puzzle
from carom.rules.base import Rules
from carom.rules.route import Route
from carom.search import several
from carom.search.budget import Budget
from carom.search.graphs import Graph, whole_graph
from carom.search.kernels import graph as backwards

# Where there may be more positions than this, only the first few are tried unless a limit is
# given. Four robots on a game board have about a billion, and would only fill the memory.
COUNTABLE, WORTH_A_TRY = 70_000_000, 1_000_000


def states_per_placing(robots: int, must_turn: bool, no_rebounds: bool) -> int:
    """The positions that share the robots' cells: by the runner's axes, and each one's heading."""
    return (4 if must_turn else 1) * (5**robots if no_rebounds else 1)


def patience_for(puzzle: Puzzle) -> int:
    """How many positions to look at without being asked to; -1 for all."""
    robots = len(puzzle.robots)
    states = states_per_placing(robots, puzzle.must_turn, puzzle.no_rebounds)
    is_countable = robots == 1 or states * perm(len(puzzle.board.cells), robots) <= COUNTABLE
    return -1 if is_countable else WORTH_A_TRY


class Survey:
    """A finished graph of positions, each with its distance from a win."""

    def __init__(self, rules: Rules, graph: Graph, budget: Budget) -> None:
        self.rules, self.graph, self.reachable = rules, graph, graph.count
        self.distances = backwards.distances_to_win(
            graph.edges_buffer, graph.edge_count, graph.wins(), graph.count, budget
        )
        self.traps, self.first_trap = backwards.zeros(self.distances, graph.count)

    def route_into_trap(self) -> Route | None:
        """Nodes are numbered breadth-first, so the first trap is a nearest one."""
        if not self.traps:
            return None
        steps = self.graph.route_to(self.first_trap)
        return Route(self.rules.puzzle, several.actions_of(self.rules, self.graph, steps))

    def trap_positions(self) -> list[list[int]]:
        """The robots' cells in each trap, sorted."""
        distances = memoryview(self.distances).cast("B").cast("I")[: self.reachable]
        nodes = (node for node, distance in enumerate(distances) if not distance)
        return sorted(map(self.graph.cells_of, nodes)) if self.traps else []

    def trap_cells(self) -> frozenset[Cell]:
        """The cells on which a robot that has a goal is lost, wherever the others are."""
        cells: set[Cell] = set()
        for robot in runners_of(self.rules.puzzle):
            rests = first_rests(self.rules, self.graph, 1 << robot)
            cells |= rests.keys() - first_rests(self.rules, self.graph, 1 << robot, self.distances)
        return frozenset(cells)


def survey(rules: Rules, budget: Budget, patience: int = -1) -> Survey | None:
    """None if there are more than `patience` positions."""
    graph = whole_graph(rules, budget)
    return Survey(rules, graph, budget) if graph.run(patience) else None


def runners_of(puzzle: Puzzle) -> list[int]:
    """The robots that the first goal accepts, as a graph numbers them."""
    names = several.kernel_order(puzzle)
    return [number for number, name in enumerate(names) if puzzle.goals[0].accepts(name)]


def runners_rests(rules: Rules, graph: Graph) -> dict[Cell, int]:
    """`first_rests` for the robots that the first goal accepts."""
    return first_rests(rules, graph, sum(1 << robot for robot in runners_of(rules.puzzle)))


def first_rests(rules: Rules, graph: Graph, robots: int, among: object = None) -> dict[Cell, int]:
    """For each cell on which one of those robots (a bit each) can rest, the first such node."""
    firsts = array("I", bytes(graph.rests(robots, among))[: 4 * len(rules.board.cells)])
    return {divmod(at, rules.board.cols): node - 1 for at, node in enumerate(firsts) if node}
