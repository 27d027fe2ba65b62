"""A search as contestants write it, over the rule set's own steps, with parts to be changed."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any, Literal, NamedTuple

from carom.model.board import BLOCK
from carom.model.geometry import DIRECTIONS, VECTORS, Cell, offset
from carom.model.puzzle import Puzzle
from carom.rules import rules_for
from carom.rules.base import Rules, State

STEP = -1
TOWARD = dict(zip(VECTORS, DIRECTIONS, strict=True))


class Edge(NamedTuple):
    """A move. `about` is STEP, or for a turn the number of the robot's cell that stays."""

    node: "Node"
    action: int
    toward: str  # the direction in which it goes or swings, if it has one
    about: int = STEP
    cost: int = 1


class Node:
    """A state, the cells that its robots cover, and how the first of them lies and faces."""

    def __init__(self, space: "Space", state: State) -> None:
        self.space, self.state = space, state
        self.won: bool = space.rules.won(state)
        self._cleared: dict[frozenset[Cell], list[Edge]] = {}
        poses = list(space.rules.poses(state).values())
        self.cells = tuple([cell for pose in poses for cell in pose.cells])
        self.facing, self.lie = poses[0].facing if poses else None, ""
        if poses and len(poses[0].cells) > 1:
            self.lie = "horizontal" if self.cells[0][0] == self.cells[1][0] else "vertical"

    @cached_property
    def edges(self) -> list[Edge]:
        return self._edges(self.space.rules)

    def clearing(self, cells: Iterable[Cell]) -> list[Edge]:
        """The moves that there would be if none of those cells were a block."""
        board = self.space.board
        blocks = frozenset(cell for cell in cells if board.inside(cell) and not board.is_free(cell))
        if blocks and blocks not in self._cleared:
            self._cleared[blocks] = self._edges(self.space.without(blocks))
        return self._cleared[blocks] if blocks else self.edges

    def path_to(self, other: "Node") -> list[Cell]:
        """The cells that the first robot's first cell enters on a straight move."""
        if not other.cells:
            return []
        (row, col), (down, right) = self.cells[0], offset(self.cells[0], other.cells[0])
        length = 0 if down and right else abs(down + right)
        return [(row + i * down // length, col + i * right // length) for i in range(1, length + 1)]

    def _edges(self, rules: Rules) -> list[Edge]:
        edges = []
        for number, step in rules.steps(self.state):
            after, about = self.space[step.state], STEP
            toward = TOWARD.get(rules.actions[number].vector, "")
            if not toward:
                about = next((i for i, cell in enumerate(self.cells) if cell in after.cells), STEP)
                new = [cell for cell in after.cells if cell not in self.cells]
                swing = offset(self.cells[about], new[0]) if len(new) == 1 else (0, 0)
                toward = after.facing or TOWARD.get(swing, "")
            edges.append(Edge(after, number, toward, about, step.cost))
        return edges


class Space(dict[State, Node]):
    """A puzzle's nodes, each made when it is first asked for."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.rules, self.board = rules_for(puzzle), puzzle.board
        self.goal = puzzle.goals[0].cell if puzzle.goals else (-1, -1)
        self.start = self[self.rules.start]
        self._cleared: dict[frozenset[Cell], Rules] = {}

    def __missing__(self, state: State) -> Node:
        self[state] = node = Node(self, state)
        return node

    def without(self, blocks: frozenset[Cell]) -> Rules:
        if blocks not in self._cleared:
            board = self.board
            for cell in blocks:
                board = board.flipped(cell, BLOCK)
            self._cleared[blocks] = self.rules.vary(board=board)
        return self._cleared[blocks]


space_of = lru_cache(400)(Space)

Seen = Callable[[Node], bool]
MoveOrder = Callable[[Edge], Any]


@dataclass(frozen=True, kw_only=True)
class Search:
    """With its defaults it is right. Each field is a way in which a program can differ.

    `moves` gets a node, its edges in `order`, and a test for visited nodes, and gives the edges to
    take. A node counts as visited when all of its `marks` are set, or with `any_mark` when one is.
    `revisits` says which later arrivals are taken up again; by default, with prices, the cheaper.
    """

    moves: Callable[[Node, list[Edge], Seen], Iterable[Edge]] | None = None
    order: MoveOrder | None = None
    marks: Callable[[Node], Sequence[Hashable]] = lambda node: (node,)
    any_mark: bool = False
    frontier: Literal["queue", "stack", "recursion", "heap"] = "queue"
    revisits: Literal["none", "cheaper", "as cheap", "overwrite"] | None = None
    wins_early: bool = False  # the goal is tested as a node is queued, so never at the start
    won: Callable[[Node], bool] = lambda node: node.won

    def cost(self, start: Node, seen: set[Hashable] | None = None) -> int:
        """What the search finds, or -1. `seen` holds the marks that are set before and after."""
        return min((cost for node, cost in self.visits(start, seen) if self.won(node)), default=-1)

    def visits(self, start: Node, seen: set[Hashable] | None = None) -> Iterator[tuple[Node, int]]:
        """The nodes that it takes up, each with the cost that it believes."""
        revisits = self.revisits or ("cheaper" if start.space.rules.priced else "none")
        if revisits == "overwrite":
            return self._overwriting(start)
        if revisits == "none":
            return self._first_arrivals(start, set() if seen is None else seen)
        return self._cheapest(start, revisits == "as cheap")

    def _edges(self, node: Node, is_seen: Seen) -> Iterable[Edge]:
        edges = sorted(node.edges, key=self.order) if self.order else node.edges
        return self.moves(node, edges, is_seen) if self.moves else edges

    def _first_arrivals(self, start: Node, seen: set[Hashable]) -> Iterator[tuple[Node, int]]:
        marks, won, waiting = self.marks, self.won, deque([(start, 0)])

        is_marked = (lambda own: not seen.isdisjoint(own)) if self.any_mark else seen.issuperset
        known: set[Node] = set()  # to be marked already, which saves working out their marks

        def is_seen(node: Node) -> bool:
            return node in known or is_marked(marks(node))

        if self.frontier != "recursion":
            seen.update(marks(start))
        while waiting:
            node, cost = waiting.popleft() if self.frontier == "queue" else waiting.pop()
            if not (self.wins_early and node is start):
                yield node, cost
                if won(node):
                    return
            if self.frontier == "recursion":
                if not is_seen(node):
                    seen.update(marks(node))
                    waiting += [(e.node, cost + e.cost) for e in self._edges(node, is_seen)][::-1]
                continue
            for edge in self._edges(node, is_seen):
                after = edge.node
                if after not in known and not is_marked(own := marks(after)):
                    if self.wins_early and won(after):
                        yield after, cost + edge.cost
                        return
                    seen.update(own)
                    waiting.append((after, cost + edge.cost))
                known.add(after)

    def _overwriting(self, start: Node) -> Iterator[tuple[Node, int]]:
        """Nodes are marked as they leave the queue, so a later arrival spoils a waiting cost."""
        costs, done, waiting = {start: 0}, set[Node](), [start]
        for node in waiting:
            yield node, costs[node]
            if self.won(node):
                return
            if node not in done:
                done.add(node)
                for edge in self._edges(node, done.__contains__):
                    if edge.node not in done:
                        costs[edge.node] = costs[node] + edge.cost
                        waiting.append(edge.node)

    def _cheapest(self, start: Node, takes_ties: bool) -> Iterator[tuple[Node, int]]:
        best, serial = {tuple(self.marks(start)): 0}, count(1)
        waiting = [((0, 0), 0, start)]
        while waiting:
            (depth, _), cost, node = heappop(waiting)
            if self.frontier == "recursion" and node is not start:
                key = tuple(self.marks(node))
                if cost >= best.get(key, inf) + takes_ties:
                    continue
                best[key] = cost
            yield node, cost
            if self.won(node):
                continue
            for edge in self._edges(node, lambda other: tuple(self.marks(other)) in best):
                total, key, number = cost + edge.cost, tuple(self.marks(edge.node)), next(serial)
                if total < best.get(key, inf) + takes_ties:
                    if self.frontier != "recursion":
                        best[key] = total
                    rank = {"queue": 0, "stack": -number, "recursion": depth - 1, "heap": total}
                    heappush(waiting, ((rank[self.frontier], number), total, edge.node))


def leaving_out(is_left_out: Callable[[Node, Edge], object]) -> Any:
    """`moves` for a search that never makes some of them."""
    return lambda node, edges, is_seen: (edge for edge in edges if not is_left_out(node, edge))


def ignoring(cells: Callable[[Node], Iterable[Cell]], when: Callable[[Node, Edge], bool]) -> Any:
    """`moves` for a search in which some of them do not look for blocks on some cells."""

    def moves(node: Node, edges: list[Edge], is_seen: Seen) -> list[Edge]:
        cleared = node.clearing(cells(node))
        if cleared is node.edges:
            return edges
        careless = {edge.action: edge for edge in cleared if when(node, edge)}
        return [*(edge for edge in edges if edge.action not in careless), *careless.values()]

    return moves
