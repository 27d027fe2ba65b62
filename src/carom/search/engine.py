"""What answers questions about a puzzle: the plain search, unless its rule set has a faster way."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from carom.model.errors import PuzzleError
from carom.model.geometry import VECTORS, Cell, add, show
from carom.model.messages import Message
from carom.rules.base import Rules
from carom.search.budget import Budget

if TYPE_CHECKING:
    from carom.search.graph import Graph, ShortestRoutes
    from carom.search.survey import Survey
    from carom.search.tally import Tally

EXHAUSTED = Message("no position that play can reach meets the goal")
PLAIN_POSITIONS = 300_000  # what the plain search counts in some ten seconds


class Found(NamedTuple):
    actions: Sequence[int]
    cost: int


def engine_for(rules: Rules) -> "Engine":
    """A kernel would take a tile that it does not know for ice, so it gets no such puzzle."""
    if rules.puzzle.doubts:
        rules.puzzle.check_is_certain()
    # A subclass may have changed the steps, so an engine is not inherited.
    engine = rules.engine() if "engine" in vars(type(rules)) else None
    if isinstance(engine, KernelEngine):
        holds = engine.holds
        if not (rules.board.tiles <= holds and holds.issuperset(rules.puzzle.settings)):
            return Engine(rules)
    return engine or Engine(rules)


def optimum(rules: Rules, budget: Budget) -> int:
    """The least cost or -1, as one of many searches under a budget. Raises at its limits."""
    found = engine_for(rules).route(budget)
    return found.cost if found else -1


class Engine:
    """Each method raises LimitReached at the budget's limits."""

    has_kernel_graph = False

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def route(self, budget: Budget) -> Found | None:
        """An optimal route, if there is any. The budget gets the search's memory back."""
        if self.rules.won(self.rules.start):
            return Found(b"", 0)
        budget.note(1, 1)
        in_use = budget.bytes
        try:
            return self.search(budget)
        finally:
            budget.bytes = in_use

    def search(self, budget: Budget) -> Found | None:
        """Like `route`, from a start that is not won."""
        from carom.search.graph import PlainGraph

        graph = PlainGraph(self.rules, budget, keeps_edges=False)
        graph.run_to_win()
        if graph.winner < 0:
            return None
        return Found(graph.one_route(), graph.g(graph.winner))

    def whole_graph(self, budget: Budget, endless: bool = False) -> "Graph":
        """A graph that `run` fills with all that play can reach. An endless one has no edges."""
        from carom.search.graph import PlainGraph

        return PlainGraph(self.rules, budget, not endless, endless)

    def optimal_graph(self, budget: Budget) -> "ShortestRoutes":
        """Every optimal route, of a puzzle that has one."""
        (graph := self.whole_graph(budget)).run_past_win()
        return graph

    def survey(self, budget: Budget, max_positions: int) -> "Survey | None":
        """None if that means a graph of more positions than so many, unless that is -1."""
        from carom.search.survey import GraphSurvey

        graph = self.whole_graph(budget)
        return GraphSurvey(graph) if graph.run(max_positions) else None

    def tally(self, keeps_layers: bool, budget: Budget) -> "Tally":
        """For a census. Raises PuzzleError if there can be none."""
        raise PuzzleError(
            Message("a census takes only slide puzzles, with blocks, walls, floor and holes")
        )

    def max_positions(self) -> int:
        """How many positions to count without being asked to; -1 for all."""
        return -1 if self.has_kernel_graph else PLAIN_POSITIONS

    def runners(self) -> list[str]:
        """The robots that the first goal accepts."""
        return [*filter(self.rules.puzzle.goals[0].accepts, self.rules.puzzle.names)]

    def distances(self, budget: Budget) -> Iterator[tuple[Cell, int]]:
        """Each cell to which the first goal could move, with the optimum that it would have."""
        found: dict[Cell, int] = {}
        finished = False
        if self.rules.passive_goals:
            found, finished = self.first_covers(budget, self.max_positions())
        yield from found.items()
        cells = product(range(self.rules.board.rows), range(self.rules.board.cols))
        yield from self.optima_at((c for c in cells if not (finished or c in found)), budget)

    def searches_for_distances(self) -> int:
        return 1 if self.rules.passive_goals else len(self.rules.board.cells)

    def first_covers(self, budget: Budget, max_positions: int) -> tuple[dict[Cell, int], bool]:
        """The distances that one search finds, and whether they are all."""
        with budget.scratch():
            graph = self.whole_graph(budget, endless=True)
            finished = graph.run(max_positions)
            wins = graph.first_wins(self.runners())
            return {cell: graph.g(node) for cell, node in wins.items()}, finished

    def optima_at(self, cells: Iterable[Cell], budget: Budget) -> Iterator[tuple[Cell, int]]:
        for cell in cells:
            budget.poll()
            if (moved := self.rules.with_goal_on(cell)) and (cost := optimum(moved, budget)) >= 0:
                yield cell, cost

    def blocks_with_effect(self, survey: "Survey") -> list[Cell]:
        """The blocks whose removal could change what play reaches."""
        return list(self.rules.board.blocks)

    def is_changed_by(self, switch: str, budget: Budget) -> bool:
        """Whether the optimum would be another without that option, which is on."""
        return optimum(self.rules, budget) != optimum(self.rules.vary(**{switch: False}), budget)

    def why_unsolvable(self, budget: Budget) -> str:
        """A clause that ends "There is no route: ...", for a puzzle that has none."""
        if len(self.rules.puzzle.goals) > 1:
            return Message("no position that play can reach meets all the goals at once")
        return EXHAUSTED

    def remark(self, cost: int, budget: Budget) -> str:
        """Anything that would surprise a person who is told this optimum."""
        return ""


class KernelEngine(Engine):
    """For robots that pass from cell to neighbouring cell, and have a compiled search."""

    holds: ClassVar[frozenset[str]]  # the tiles and the options that its kernels know
    has_kernel_graph = True

    def places_of_effect(self, survey: "Survey") -> set[Cell]:
        return survey.rests(self.rules.puzzle.names)

    def blocks_with_effect(self, survey: "Survey") -> list[Cell]:
        """Only a block on or beside a cell where a move can end, legally or not, has any effect."""
        ends = self.places_of_effect(survey)
        near = ((0, 0), *VECTORS)
        return [c for c in self.rules.board.blocks if any(add(c, v) in ends for v in near)]

    def ground(self) -> tuple[Any, ...]:
        """The board as `slider` takes it."""
        return self.rules.board.cells, self.rules.board.rows, self.rules.board.cols, []

    def walled_off(self, budget: Budget) -> str:
        """A clause on a goal that none of its robots could even walk to, if there is one."""
        from carom.search.kernels import slider

        board, poses = self.rules.board, self.rules.poses(self.rules.start).items()
        ground = self.ground()
        for goal in self.rules.puzzle.goals:
            starts = (board.index(pose.cells[0]) for name, pose in poses if goal.accepts(name))
            if not any(slider.connects(ground, s, board.index(goal.cell), budget) for s in starts):
                return Message("the goal at {cell} is walled off", cell=show(goal.cell))
        return ""
