"""Picks the kernel for a slide puzzle, and answers what else is asked about one."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING

from carom.games.slide.ground import Ground, ground_of
from carom.games.slide.rules import Slide
from carom.games.slide.tiles import TELEPORTERS
from carom.model.board import HOLE
from carom.model.geometry import Cell, show
from carom.model.messages import Message
from carom.model.moves import count_moves
from carom.model.puzzle import ANY
from carom.search.budget import Budget
from carom.search.engine import Found, KernelEngine
from carom.search.kernels import runs

if TYPE_CHECKING:
    from carom.search.graph import Graph, ShortestRoutes
    from carom.search.survey import Survey
    from carom.search.tally import Tally

# Where there may be more positions than this, only the first are counted unless a limit is given.
# Four robots on a game board have about a billion, and would only fill the memory.
COUNTABLE, WORTH_A_TRY = 70_000_000, 1_000_000
FEW = 3000  # a graph of so many positions is done sooner than the sets of them all


class SlideEngine(KernelEngine):
    rules: Slide
    holds = frozenset(("blocks", "walls", "floor", "holes", "barriers")).union(
        ("teleporters", "one_way", "must_turn", "no_rebounds", "no_reversals")
    )

    def search(self, budget: Budget) -> Found | None:
        if self.is_lone_slider():
            actions = self._lone_route(budget)
        elif self._has_too_many_goals():
            return None
        else:
            actions = self._route_of_several(budget)
        return None if actions is None else Found(actions, len(actions))

    def must_turn(self) -> bool:
        """Whether that rule forbids anything."""
        if not self.rules.puzzle.must_turn:
            return False
        from carom.games.slide.setting import unturned

        return bool(unturned(self.rules))

    def is_lone_slider(self) -> bool:
        """Whether a position is no more than the cell of one robot that slides straight."""
        rules, puzzle = self.rules, self.rules.puzzle
        special = puzzle.no_rebounds or rules.no_reversals or puzzle.board.barriers
        return len(puzzle.robots) == len(puzzle.goals) == 1 and not (special or self.must_turn())

    def optimal_graph(self, budget: Budget) -> "ShortestRoutes":
        from carom.games.slide import astar

        rules = self.rules
        # Where a slide can be retraced, going straight back can save a move only by making a robot
        # turn, or as the first move.
        if rules.no_reversals and not (rules.resumed or rules.board.marks or self.must_turn()):
            rules = rules.with_reversals()
        routes = astar.shortest_routes(rules, True, budget)
        assert routes
        return routes

    def whole_graph(self, budget: Budget, endless: bool = False) -> "Graph":
        from carom.games.slide.graph import whole_graph

        return whole_graph(self.rules, endless, budget)

    def survey(self, budget: Budget, max_positions: int) -> "Survey | None":
        from carom.games.slide import survey

        if not survey.fits(self.rules, 3):
            return super().survey(budget, max_positions)
        in_use = budget.bytes
        if few := super().survey(budget, FEW):
            return few
        budget.bytes = in_use
        return survey.SetSurvey(self.rules, budget)

    def first_covers(self, budget: Budget, max_positions: int) -> tuple[dict[Cell, int], bool]:
        from carom.games.slide import survey

        if self.rules.puzzle.must_turn or not survey.fits(self.rules, 4):
            return super().first_covers(budget, max_positions)
        found, finished = super().first_covers(budget, FEW)
        with budget.scratch():
            return (found if finished else survey.first_covers(self.rules, budget)), True

    def tally(self, keeps_layers: bool, budget: Budget) -> "Tally":
        from carom.games.slide.census import SlideTally

        return SlideTally(self.rules, keeps_layers, budget)

    def max_positions(self) -> int:
        from carom.games.slide.drafts import most_positions

        puzzle = self.rules.puzzle
        most = most_positions(len(puzzle.board.cells), len(puzzle.robots), puzzle.settings)
        return -1 if len(puzzle.robots) == 1 or most <= COUNTABLE else WORTH_A_TRY

    def distances(self, budget: Budget) -> Iterator[tuple[Cell, int]]:
        """One search without must_turn answers for each cell off the runners' rows and columns."""
        rules, puzzle = self.rules, self.rules.puzzle
        found: dict[Cell, int] = {}
        finished = False
        if len(puzzle.goals) == 1:
            plain = SlideEngine(rules.vary(must_turn=False))
            found, finished = plain.first_covers(budget, plain.max_positions())
        poses = rules.poses(rules.start)
        starts = [poses[name].cells[0] for name in self.runners() if puzzle.must_turn]
        rows, cols = {row for row, _ in starts}, {col for _, col in starts}
        if starts and TELEPORTERS.name in puzzle.board.tiles:  # they can save the turn to any row
            rows = set(range(puzzle.board.rows))
        settled = {c: n for c, n in found.items() if c[0] not in rows and c[1] not in cols}
        yield from settled.items()
        cells = found if finished else product(range(puzzle.board.rows), range(puzzle.board.cols))
        yield from self.optima_at((cell for cell in cells if cell not in settled), budget)

    def searches_for_distances(self) -> int:
        return 1 if len(self.rules.puzzle.goals) == 1 else len(self.rules.board.cells)

    def places_of_effect(self, survey: "Survey") -> set[Cell]:
        """A slide that is refused may have ended on a barrier or a goal."""
        puzzle = self.rules.puzzle
        refused = {*puzzle.board.barrier_at, *(goal.cell for goal in puzzle.goals)}
        return super().places_of_effect(survey) | refused

    def ground(self) -> Ground:
        return ground_of(self.rules.board)

    def why_unsolvable(self, budget: Budget) -> str:
        puzzle, board = self.rules.puzzle, self.rules.board
        for goal in puzzle.goals:
            if board.ground(goal.cell) == HOLE or goal.cell in board.barrier_at:
                return Message(
                    "the goal at {cell} lies on a cell where no robot can rest",
                    cell=show(goal.cell),
                )
        if walled_off := self.walled_off(budget):
            return walled_off
        if not self.is_lone_slider() or puzzle.must_turn or board.marks:
            return super().why_unsolvable(budget)
        from carom.search.kernels import slider

        if slider.crosses(self.ground(), *self._ends(), budget):
            return Message("the robot can only pass over the goal, and nothing stops it there")
        return Message(
            "the robot can never stop in line with the goal, so no slide even crosses it"
        )

    def remark(self, cost: int, budget: Budget) -> str:
        """Players who see a shorter way at a glance take the longer answer for a bug."""
        plain = self.must_turn() and SlideEngine(self.rules.vary(must_turn=False)).route(budget)
        if not plain or plain.cost == cost:
            return ""
        return Message(
            "The must-turn rule makes this longer: a robot has to turn before it meets the goal.\n"
            "Without the rule (--no-must-turn) the optimum is {moves}.",
            moves=count_moves(plain.cost),
        )

    def is_changed_by(self, switch: str, budget: Budget) -> bool:
        if switch == "must_turn" and not self.must_turn():
            return False
        return super().is_changed_by(switch, budget)

    def _has_too_many_goals(self) -> bool:
        """Whether the goals need more robots than there are, or one robot in two places."""
        puzzle = self.rules.puzzle
        if len(puzzle.goals) == 1:
            return False
        named = [goal.robot for goal in puzzle.goals if goal.robot != ANY]
        return len(puzzle.goals) > len(puzzle.robots) or len(set(named)) < len(named)

    def _ends(self) -> tuple[int, int]:
        index = self.rules.board.index
        return index(self.rules.start[0].cell), index(self.rules.puzzle.goals[0].cell)

    def _route_of_several(self, budget: Budget) -> Sequence[int] | None:
        import carom.games.slide.astar as astar

        if self.rules.no_reversals:  # that rule is slow to search under, and seldom matters
            found = SlideEngine(self.rules.with_reversals()).route(budget)
            if found is None or self._allows(found.actions):
                return found and found.actions
        routes = astar.shortest_routes(self.rules, False, budget)
        return routes.one_route() if routes else None

    def _allows(self, actions: Sequence[int]) -> bool:
        state = self.rules.start
        for action in actions:
            if isinstance(step := self.rules.step(state, self.rules.actions[action]), str):
                return False
            state = step.state
        return True

    def _lone_route(self, budget: Budget) -> Sequence[int] | None:
        board, (start, goal) = self.rules.board, self._ends()
        if board.only_blocks_and_ice and runs.fits(board.rows, board.cols):
            route: bytes | None = runs.search(
                board.cells, board.rows, board.cols, start, goal, budget, True
            )
            return route
        from carom.search.kernels import slider

        return slider.search(self.ground(), start, goal, budget)
