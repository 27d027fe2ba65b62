"""Picks the kernel for a slide puzzle, and answers what else is asked about one."""

from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING

from carom.games.slide.rules import TURNED, Slide
from carom.model.board import HOLE
from carom.model.geometry import Cell, show
from carom.model.moves import count_moves
from carom.model.puzzle import ANY
from carom.search.budget import Budget
from carom.search.engine import Found, KernelEngine
from carom.search.kernels import runs

if TYPE_CHECKING:
    from carom.search.graph import Graph

# Where there may be more positions than this, only the first are counted unless a limit is given.
# Four robots on a game board have about a billion, and would only fill the memory.
COUNTABLE, WORTH_A_TRY = 70_000_000, 1_000_000


class SlideEngine(KernelEngine):
    rules: Slide
    holds = frozenset(("blocks", "walls", "floor", "holes", "barriers", "must_turn", "no_rebounds"))

    def search(self, budget: Budget) -> Found | None:
        if self.is_lone_slider():
            actions = self._lone_route(budget)
        elif self._has_too_many_goals():
            return None
        else:
            from carom.games.slide import astar

            actions = astar.route(self.rules, self.must_turn(), budget)
        return None if actions is None else Found(actions, len(actions))

    def must_turn(self) -> bool:
        """Whether that rule forbids anything.

        It does not if each runner has turned, or is off its goal's row and column, and so will
        have turned when it arrives.
        """
        rules = self.rules
        return rules.puzzle.must_turn and any(
            axes != TURNED and (row == goal.cell[0] or col == goal.cell[1])
            for name, ((row, col), axes, _) in zip(rules.names, rules.start, strict=True)
            for goal in rules.puzzle.goals
            if goal.accepts(name)
        )

    def is_lone_slider(self) -> bool:
        """Whether a position is no more than the cell of one robot that slides straight."""
        puzzle = self.rules.puzzle
        special = puzzle.no_rebounds or puzzle.board.barriers
        return len(puzzle.robots) == len(puzzle.goals) == 1 and not (special or self.must_turn())

    def optimal_graph(self, budget: Budget) -> "Graph":
        from carom.games.slide import astar

        return astar.optimal_graph(self.rules, budget)

    def whole_graph(self, budget: Budget, endless: bool = False) -> "Graph":
        from carom.games.slide import astar

        return astar.whole_graph(self.rules, budget, endless)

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
            found, finished = SlideEngine(rules.vary(must_turn=False)).first_covers(budget)
        poses = rules.poses(rules.start)
        starts = [poses[name].cells[0] for name in self.runners() if puzzle.must_turn]
        rows, cols = {row for row, _ in starts}, {col for _, col in starts}
        settled = {c: n for c, n in found.items() if c[0] not in rows and c[1] not in cols}
        yield from settled.items()
        cells = found if finished else product(range(puzzle.board.rows), range(puzzle.board.cols))
        yield from self.optima_at((cell for cell in cells if cell not in settled), budget)

    def searches_for_distances(self) -> int:
        return 1 if len(self.rules.puzzle.goals) == 1 else len(self.rules.board.cells)

    def places_of_effect(self, graph: "Graph") -> set[Cell]:
        """A slide that is refused may have ended on a barrier or a goal."""
        puzzle = self.rules.puzzle
        refused = {*puzzle.board.barrier_at, *(goal.cell for goal in puzzle.goals)}
        return super().places_of_effect(graph) | refused

    def why_unsolvable(self, budget: Budget) -> str:
        puzzle, board = self.rules.puzzle, self.rules.board
        for goal in puzzle.goals:
            if board.ground(goal.cell) == HOLE or goal.cell in board.barrier_at:
                return f"the goal at {show(goal.cell)} lies on a cell where no robot can rest"
        if walled_off := self.walled_off(budget):
            return walled_off
        if not self.is_lone_slider() or puzzle.must_turn:
            return super().why_unsolvable(budget)
        from carom.search.kernels import slider

        if slider.crosses(board.cells, board.rows, board.cols, *self._ends(), budget):
            return "the robot can only pass over the goal, and nothing stops it there"
        return "the robot can never stop in line with the goal, so no slide even crosses it"

    def remark(self, cost: int, budget: Budget) -> str:
        """Players who see a shorter way at a glance take the longer answer for a bug."""
        plain = self.must_turn() and SlideEngine(self.rules.vary(must_turn=False)).route(budget)
        if not plain or plain.cost == cost:
            return ""
        return (
            "The must-turn rule makes this longer: a robot has to turn before it meets the goal.\n"
            f"Without the rule (--no-must-turn) the optimum is {count_moves(plain.cost)}."
        )

    def _has_too_many_goals(self) -> bool:
        """Whether the goals need more robots than there are, or one robot in two places."""
        puzzle = self.rules.puzzle
        named = [goal.robot for goal in puzzle.goals if goal.robot != ANY]
        return len(puzzle.goals) > len(puzzle.robots) or len(set(named)) < len(named)

    def _ends(self) -> tuple[int, int]:
        index = self.rules.board.index
        return index(self.rules.start[0].cell), index(self.rules.puzzle.goals[0].cell)

    def _lone_route(self, budget: Budget) -> bytes | None:
        board, (start, goal) = self.rules.board, self._ends()
        if board.only_blocks_and_ice and runs.fits(board.rows, board.cols):
            route: bytes | None = runs.search(
                board.cells, board.rows, board.cols, start, goal, budget, True
            )
            return route
        from carom.search.kernels import slider

        return slider.search(board.cells, board.rows, board.cols, start, goal, budget)
