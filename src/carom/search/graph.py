"""A puzzle's positions and moves as a graph, whichever search has built it.

A *node* is the number of a position, and node 0 is the start. A *label* is what a search calls a
move: for most it is the action's number, but a kernel may number the robots in its own way.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence

from carom.model.geometry import Cell
from carom.rules.base import Rules, State

BYTES_PER_EDGE = 200  # roughly, as a Python object


class ShortestRoutes(ABC):
    """What a search that reached a win knows of the routes."""

    @abstractmethod
    def one_route(self) -> Sequence[int]:
        """The actions of an optimal route."""

    @abstractmethod
    def optimal_edges(self) -> Sequence[int]:
        """Three numbers for each edge on an optimal route: its parent, its label and its child.

        A parent's edges stand together, after all edges into it.
        """

    def action(self, node: int, label: int, state: State) -> int:
        """The action that a label stands for at a node, where play is in that state."""
        return label


class Graph(ShortestRoutes):
    """The positions that a search has reached so far. Play ends at a win, unless it is *endless*.

    Where no heuristic guides the search, nodes are numbered by rising cost.
    """

    rules: Rules
    relative_cost = 1  # how many times as long one position takes as in a kernel

    @abstractmethod
    def run(self, max_positions: int | None = None) -> bool:
        """Search to the end, or return False once there are more nodes than that."""

    @property
    @abstractmethod
    def count(self) -> int:
        """The number of nodes."""

    @property
    @abstractmethod
    def winner(self) -> int:
        """The first won node, or -1."""

    @abstractmethod
    def cost_to(self, node: int) -> int:
        """The least cost of reaching the node."""

    @abstractmethod
    def last_move(self, node: int) -> tuple[int, int]:
        """The parent and the label by which a cheapest route reaches the node."""

    @abstractmethod
    def traps(self) -> tuple[int, int]:
        """How many nodes reach no win, and the first of them, or -1."""

    @abstractmethod
    def trap_positions(self) -> list[list[int]]:
        """The robots' cells in each trap, sorted."""

    @abstractmethod
    def win_chance(self, max_cost: int) -> float:
        """The chance that a player who picks evenly among the legal moves wins within that cost."""

    @abstractmethod
    def first_covers(self, names: Collection[str], can_win: bool = False) -> dict[Cell, int]:
        """For each cell, the first node in which one of those robots covers it."""

    @abstractmethod
    def first_wins(self, names: Collection[str]) -> dict[Cell, int]:
        """For each cell, the first node that would be won if the first goal were there."""

    def free_moves_to_win(self) -> int:
        """How many moves of an optimal route cost nothing."""
        return 0

    def run_past_win(self) -> None:
        """Search until every optimal route is in the graph."""
        while not self.run(2 * self.count):
            if self.has_passed_win():
                break

    def has_passed_win(self) -> bool:
        """Whether the search has gone on to nodes that cost more than the optimum."""
        return self.winner >= 0 and self.cost_to(self.count - 1) > self.cost_to(self.winner)

    def one_route(self) -> Sequence[int]:
        return tuple(self.route_to(self.winner))

    def route_to(self, node: int) -> list[int]:
        """The actions of a cheapest route to that node."""
        path = []
        while node:
            node, label = self.last_move(node)
            path.append((node, label))
        if len(self.rules.puzzle.robots) == 1:
            return [label for _, label in reversed(path)]
        actions, state = [], self.rules.start
        for parent, label in reversed(path):
            actions.append(self.action(parent, label, state))
            state = self.rules.play(state, actions[-1])[1]
        return actions
