"""Picks the kernel for a puzzle, and turns what it finds into a Result."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from carom.model.errors import PuzzleError
from carom.model.puzzle import Puzzle
from carom.model.result import Move, Reason, Result
from carom.rules import rules_for
from carom.rules.base import Rules
from carom.rules.route import Route
from carom.search.budget import Budget, Flag, LimitReached, Progress

STOPS = (LimitReached, KeyboardInterrupt, MemoryError)


def reason_for(stop: BaseException) -> Reason:
    if isinstance(stop, LimitReached):
        return stop.reason
    return "memory" if isinstance(stop, MemoryError) else "interrupt"


class Job(NamedTuple):
    """How to solve each puzzle of a batch. `sharers` searches run at once on this machine."""

    time_limit: float | None = None
    memory_limit: float | None = None
    all_routes: int = 0
    cancel: Flag | None = None
    progress: Callable[[Progress], None] | None = None
    sharers: int = 1

    def run(self, entry: Puzzle | PuzzleError) -> Result:
        if isinstance(entry, PuzzleError):
            return Result(status="error", message=str(entry), id=entry.id)
        budget = Budget(self.time_limit, self.memory_limit, self.cancel, self.progress)
        budget.sharers = self.sharers
        return solve(entry, budget, self.all_routes)


def solve(puzzle: Puzzle, budget: Budget, all_routes: int = 0) -> Result:
    """A Ctrl-C becomes a `stopped` result, so that the bound proved so far is not lost."""
    rules = rules_for(puzzle)
    try:
        actions = shortest_route(rules, budget)
    except STOPS as stop:
        return stopped(puzzle, budget, reason_for(stop))
    result = answered(puzzle, budget, actions)
    return _with_routes(result, rules, budget, all_routes) if all_routes > 0 else result


def _with_routes(result: Result, rules: Rules, budget: Budget, most: int) -> Result:
    from carom.search.routes import ShortestRoutes

    routes: list[Sequence[Move]] = []
    complete, reason = True, None
    try:
        for actions in (
            ShortestRoutes(rules, budget).distinct() if result.status == "solved" else ()
        ):
            if len(routes) == most:
                complete = False
                break
            budget.claim(len(actions) + 200)
            routes.append(Route(rules.puzzle, actions))
    except STOPS as stop:
        complete, reason = False, reason_for(stop)
        routes = routes or [result.moves]
    moves = routes[0] if routes else result.moves
    return replace(
        result,
        moves=moves,
        routes=tuple(routes),
        routes_complete=complete,
        reason=reason,
        seconds=budget.seconds,
    )


def answered(puzzle: Puzzle, budget: Budget, actions: bytes | None) -> Result:
    return Result(
        status="unsolvable" if actions is None else "solved",
        length=-1 if actions is None else len(actions),
        lower_bound=None if actions is None else len(actions),
        moves=Route(puzzle, actions or b""),
        id=puzzle.id,
        seconds=budget.seconds,
        positions=budget.positions,
        puzzle=puzzle,
    )


def stopped(puzzle: Puzzle, budget: Budget, reason: Reason) -> Result:
    return Result(
        status="stopped",
        reason=reason,
        lower_bound=budget.lower_bound,
        id=puzzle.id,
        seconds=budget.seconds,
        positions=budget.positions,
        puzzle=puzzle,
    )


def optimum(puzzle: Puzzle, budget: Budget) -> int:
    """The fewest moves or -1, as one of many searches under a budget. Raises at its limits."""
    actions = shortest_route(rules_for(puzzle), budget)
    return -1 if actions is None else len(actions)


def shortest_route(rules: Rules, budget: Budget) -> bytes | None:
    """The actions of one shortest route, or None. The budget gets the search's memory back."""
    with budget.scratch():
        return _by_best_kernel(rules, budget)


def _by_best_kernel(rules: Rules, budget: Budget) -> bytes | None:
    if rules.won(rules.start):
        return b""
    budget.note(1, 1)
    puzzle = rules.puzzle
    if puzzle.rules == "pivot":
        return _pivot(puzzle, budget)
    if puzzle.rules != "slide":
        from carom.search import reference

        return reference.shortest_route(rules, budget)
    if is_lone_slider(puzzle):
        return _lone_slider(puzzle, budget)
    from carom.search import several

    if several.is_hopeless(puzzle):
        return None
    if puzzle.must_turn and several.turns_anyway(puzzle):
        return _by_best_kernel(rules_for(puzzle.replace(must_turn=False)), budget)
    return (several.game_route if several.fits_game(puzzle) else several.general_route)(
        rules, budget
    )


def is_lone_slider(puzzle: Puzzle) -> bool:
    """Whether a position is no more than the cell of one robot that slides straight."""
    special = puzzle.must_turn or puzzle.no_rebounds or puzzle.board.barriers
    return len(puzzle.robots) == len(puzzle.goals) == 1 and not special


def _pivot(puzzle: Puzzle, budget: Budget) -> bytes | None:
    from carom.search.kernels import pivot

    board, (tail, lead) = puzzle.board, puzzle.robots[0].cells
    upright, goal = lead[0] - tail[0], board.index(puzzle.goals[0].cell)
    route: bytes | None = pivot.search(
        board.cells, board.rows, board.cols, board.index(lead), upright, goal, budget, True
    )
    return route


def _lone_slider(puzzle: Puzzle, budget: Budget) -> bytes | None:
    from carom.search.kernels import runs

    board = puzzle.board
    start, goal = board.index(puzzle.robots[0].cells[0]), board.index(puzzle.goals[0].cell)
    if board.only_blocks_and_ice and runs.fits(board.rows, board.cols):
        route: bytes | None = runs.search(
            board.cells, board.rows, board.cols, start, goal, budget, True
        )
        return route
    from carom.search.kernels import lone

    return lone.search(board.cells, board.rows, board.cols, start, goal, budget)
