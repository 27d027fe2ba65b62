"""A designer's report on one puzzle."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from carom.design.difficulty import difficulty_of, wrong_turns
from carom.model.board import BLOCK
from carom.model.errors import warnings_of
from carom.model.geometry import Cell
from carom.model.messages import Message
from carom.model.moves import Move
from carom.model.pickling import pickled_from_carom
from carom.model.puzzle import ANY, Goal, Puzzle
from carom.model.result import Priced, Reason, Status
from carom.ricochet import printed
from carom.rules.base import Rules
from carom.search import solver
from carom.search.all_routes import OptimalRoutes
from carom.search.budget import STOPS, Budget, reason_for
from carom.search.distances import distances_for
from carom.search.explorer import explorer_for
from carom.search.reachability import Reachability
from carom.search.shortest import optimum

COUNT_ON = Message("a time limit lets it count on")
MOST_MOVES_FOR_TURNS = 2000
DETAIL_CELLS = 1_000_000
DETAIL_WORK = 50_000_000  # the positions that one detail may cost, unless a limit is given
WORK_A_SECOND = 3_000_000  # roughly
CHANCE_SECONDS = 2  # for the chance of a win. With details, it may take half of a time limit.


@pickled_from_carom
class TargetOptimum(NamedTuple):
    """A printed target. `length` is None if its robot is missing, or a limit was reached."""

    cell: Cell
    color: str
    shape: str
    length: int | None = None


@pickled_from_carom
@dataclass(frozen=True, kw_only=True)
class Analysis(Priced):
    """What `analyze` found. Whatever was not asked for, or not finished, is None.

    `solutions` counts the optimal move sequences, `reachable` the positions that play can reach,
    and `traps` those of them that can no longer win. `win_chance` is that of a player who picks
    evenly among the legal moves, within three times the optimum, and `difficulty` counts how often
    it must be doubled to make a win certain. `wrong_turns` counts the places on an optimal route at
    which a wrong move is tempting.

    The details are `trap_route`, a shortest way into a trap; `idle_blocks`, each of which could go
    without changing the optimum or the traps; and `hardest_goal`, the cell that would need the most
    moves, with their number.
    """

    status: Status
    length: int | None = None
    cost: int | None = None
    lower_bound: int | None = None
    moves: Sequence[Move] = ()
    solutions: int | None = None
    reachable: int | None = None
    traps: int | None = None
    win_chance: float | None = None
    difficulty: float | None = None
    wrong_turns: int | None = None
    trap_route: Sequence[Move] | None = None
    trap_cells: frozenset[Cell] | None = None
    idle_blocks: tuple[Cell, ...] | None = None
    hardest_goal: tuple[Cell, int] | None = None
    targets: tuple[TargetOptimum, ...] | None = None
    reason: Reason | None = None
    message: str | None = None
    id: str | int | None = None
    source: str | None = field(default=None, compare=False)
    seconds: float = field(default=0.0, compare=False)
    puzzle: Puzzle | None = field(default=None, repr=False)

    def to_json(self) -> dict[str, Any]:
        """The object that `carom analyze --json` prints."""
        keys = ("id", "status", "length", "cost", "lower_bound", "solutions", "reachable", "traps")
        record = {key: getattr(self, key) for key in keys}
        record |= {key: getattr(self, key) for key in ("win_chance", "difficulty", "wrong_turns")}
        record["seconds"] = round(self.seconds, 6)
        optional: dict[str, Any] = {
            "trap_route": self.trap_route and [move.to_json() for move in self.trap_route],
            "idle_blocks": self.idle_blocks and [list(cell) for cell in self.idle_blocks],
            "hardest_goal": self.hardest_goal
            and {"cell": list(self.hardest_goal[0]), "length": self.hardest_goal[1]},
            "targets": self.targets and [t._asdict() | {"cell": [*t.cell]} for t in self.targets],
            "source": self.source,
            "reason": self.reason,
            "message": self.message,
        }
        record |= {key: value or [] for key, value in optional.items() if value is not None}
        return record | warnings_of(self.puzzle)


def analyze(rules: Rules, budget: Budget, details: bool, targets: bool) -> Analysis:
    """Unless the budget was given a limit, work that would take very long is left out."""
    unsolved = _printed_targets(rules.puzzle) if targets else None
    result = solver.solve(rules, budget)
    shared = {each.name for each in fields(Analysis)} & vars(result).keys()
    analysis = Analysis(**{key: getattr(result, key) for key in shared}, targets=unsolved)
    try:
        if result.cost is not None:
            for found in _findings(rules, result.cost, list(unsolved or ()), budget, details):
                analysis = replace(analysis, **found)
    except STOPS as stop:
        analysis = replace(analysis, reason=reason_for(stop))
    return replace(analysis, seconds=budget.seconds)


def _findings(
    rules: Rules, cost: int, targets: list[TargetOptimum], budget: Budget, details: bool
) -> Iterator[dict[str, Any]]:
    """Yield fields of the report. The cheap ones come first, so that a limit costs the fewest."""
    explorer = explorer_for(rules)
    with budget.scratch():
        routes = OptimalRoutes(rules, budget) if cost >= 0 else None
        yield {"solutions": routes.count() if routes else 0}
        if routes and cost <= MOST_MOVES_FOR_TURNS:
            yield {"wrong_turns": wrong_turns(routes)}
    is_won = rules.won(rules.start)
    if cost < 0 or is_won:
        yield {"win_chance": float(is_won), "difficulty": difficulty_of(is_won)}
    for number, (cell, color, _, _) in enumerate(targets):
        if color == ANY or color in rules.puzzle.names:
            moves = optimum(rules.vary(goals=(Goal(cell, color),)), budget)
            targets[number] = targets[number]._replace(length=moves)
            yield {"targets": tuple(targets)}

    limit = None if budget.is_limited else explorer.position_limit()
    reachable = explorer.reachability(budget, limit)
    if reachable is None:
        message = Message("play reaches over {limit:,} positions", limit=limit, hint=COUNT_ON)
        yield {"message": message}
        return
    yield {"reachable": reachable.positions, "traps": reachable.traps}
    if details:
        yield from _details(reachable, cost, budget)
    if cost >= 0 and not is_won:
        seconds: float = CHANCE_SECONDS
        if details and budget.time_limit:
            seconds = max(seconds, budget.time_limit / 2)
        if reachable.win_chance_work(cost) <= seconds * WORK_A_SECOND:
            chance = reachable.win_chance(cost)
            yield {"win_chance": chance, "difficulty": difficulty_of(chance)}
        else:
            hint = Message("it needs details and more time")
            yield {"message": Message("the chance of a win would take long", hint=hint)}


def _details(reachable: Reachability, cost: int, budget: Budget) -> Iterator[dict[str, Any]]:
    rules, board = reachable.rules, reachable.rules.board
    yield {"trap_route": reachable.route_into_trap()}
    if len(board.cells) > DETAIL_CELLS:
        yield {"message": Message("a board of over a million cells gets no further details")}
        return
    yield {"trap_cells": reachable.trap_cells()}

    def is_affordable(searches: int) -> bool:
        each = reachable.work + len(board.cells) // 4
        return budget.is_limited or searches <= 1 or searches * each <= DETAIL_WORK

    hint = Message("a time limit lets it work on")
    left_out = {"message": Message("some details would take long", hint=hint)}
    distances = distances_for(rules)
    if rules.puzzle.goals and is_affordable(distances.search_count()):
        reached = distances.find(budget)
        yield {"hardest_goal": min(reached, key=lambda far: (-far[1], far[0]), default=None)}
    elif rules.puzzle.goals:
        yield left_out
    doubtful = explorer_for(rules).blocks_with_effect(reachable)
    if is_affordable(len(doubtful)):
        traps = reachable.trap_positions()
        vital = {cell for cell in doubtful if not _is_idle(rules, cell, cost, traps, budget)}
        yield {"idle_blocks": tuple(cell for cell in board.blocks if cell not in vital)}
    else:
        yield left_out


def _printed_targets(puzzle: Puzzle) -> tuple[TargetOptimum, ...]:
    numbers = printed.required_quarters(puzzle.board)
    targets = sorted(printed.targets_of(numbers), key=lambda t: (t.color == ANY, t.color, t.shape))
    return tuple(TargetOptimum(*target) for target in targets)


def _is_idle(rules: Rules, block: Cell, cost: int, traps: list[list[int]], budget: Budget) -> bool:
    budget.poll()
    without = rules.vary(board=rules.board.flipped(block, BLOCK))
    if optimum(without, budget) != cost:
        return False
    with budget.scratch():
        after = explorer_for(without).reachability(budget)
        return bool(after and after.traps == len(traps) and after.trap_positions() == traps)
