"""A designer's report on one puzzle."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from carom.model import printed
from carom.model.board import BLOCK
from carom.model.errors import PuzzleError, warnings_of
from carom.model.geometry import Cell
from carom.model.messages import Message
from carom.model.moves import Move
from carom.model.puzzle import ANY, Goal, Puzzle
from carom.model.result import Priced, Reason, Status
from carom.rules.base import Rules
from carom.search import solver
from carom.search.budget import Budget
from carom.search.engine import engine_for, optimum
from carom.search.routes import OptimalRoutes
from carom.search.survey import Survey

COUNT_ON = Message("a time limit lets it count on")
DETAIL_CELLS = 1_000_000
DETAIL_WORK = 50_000_000  # the positions that one detail may cost, unless a limit is given
WORK_A_SECOND = 3_000_000  # roughly
CHANCE_SECONDS = 2  # for the chance of a win. With details, it may take half of a time limit.


class TargetOptimum(NamedTuple):
    """A printed target. `length` is None if its robot is missing, or a limit was reached."""

    cell: Cell
    color: str
    shape: str
    length: int | None = None


@dataclass(frozen=True, kw_only=True)
class Analysis(Priced):
    """What `analyze` found. Whatever was not asked for, or not finished, is None.

    `solutions` counts the optimal move sequences, `reachable` the positions that play can reach,
    and `traps` those of them that can no longer win. `win_chance` is that of a player who picks
    evenly among the legal moves, within three times the optimum.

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
        record |= {"win_chance": self.win_chance, "seconds": round(self.seconds, 6)}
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
    except solver.STOPS as stop:
        analysis = replace(analysis, reason=solver.reason_for(stop))
    return replace(analysis, seconds=budget.seconds)


def _findings(
    rules: Rules, cost: int, targets: list[TargetOptimum], budget: Budget, details: bool
) -> Iterator[dict[str, Any]]:
    """Fields of the report, the cheap ones first, so that a limit costs as few as it can."""
    engine = engine_for(rules)
    with budget.scratch():
        yield {"solutions": OptimalRoutes(rules, budget).count() if cost >= 0 else 0}
    if cost <= 0:
        yield {"win_chance": float(cost == 0)}
    for number, (cell, color, _, _) in enumerate(targets):
        if color == ANY or color in rules.puzzle.names:
            moves = optimum(rules.vary(goals=(Goal(cell, color),)), budget)
            targets[number] = targets[number]._replace(length=moves)
            yield {"targets": tuple(targets)}

    limit = -1 if budget.is_limited else engine.max_positions()
    if not (whole := engine.survey(budget, limit)):
        yield {
            "message": Message("play reaches over {limit:,} positions", limit=limit, hint=COUNT_ON)
        }
        return
    yield {"reachable": whole.reachable, "traps": whole.traps}
    if details:
        yield from _details(whole, cost, budget)
    if cost > 0:
        seconds = max(CHANCE_SECONDS, details * (budget.time_limit or 0) / 2)
        if whole.win_chance_work(cost) <= seconds * WORK_A_SECOND:
            yield {"win_chance": whole.win_chance(cost)}
        else:
            hint = Message("it needs details and more time")
            yield {"message": Message("the chance of a win would take long", hint=hint)}


def _details(whole: Survey, cost: int, budget: Budget) -> Iterator[dict[str, Any]]:
    rules, engine, board = whole.rules, engine_for(whole.rules), whole.rules.board
    yield {"trap_route": whole.route_into_trap()}
    if len(board.cells) > DETAIL_CELLS:
        yield {"message": Message("a board of over a million cells gets no further details")}
        return
    yield {"trap_cells": whole.trap_cells()}

    def is_affordable(searches: int) -> bool:
        each = whole.work + len(board.cells) // 4
        return budget.is_limited or searches <= 1 or searches * each <= DETAIL_WORK

    hint = Message("a time limit lets it work on")
    left_out = {"message": Message("some details would take long", hint=hint)}
    if is_affordable(engine.searches_for_distances()):
        reached = engine.distances(budget)
        yield {"hardest_goal": min(reached, key=lambda far: (-far[1], far[0]), default=None)}
    else:
        yield left_out
    doubtful = engine.blocks_with_effect(whole)
    if is_affordable(len(doubtful)):
        traps = whole.trap_positions()
        vital = {cell for cell in doubtful if not _is_idle(rules, cell, cost, traps, budget)}
        yield {"idle_blocks": tuple(cell for cell in board.blocks if cell not in vital)}
    else:
        yield left_out


def _printed_targets(puzzle: Puzzle) -> tuple[TargetOptimum, ...]:
    if (numbers := printed.quarters_of(puzzle.board)) is None:
        raise PuzzleError(Message("only a board of four printed quarters has targets"))
    targets = sorted(printed.targets_of(numbers), key=lambda t: (t.color == ANY, t.color, t.shape))
    return tuple(TargetOptimum(*target) for target in targets)


def _is_idle(rules: Rules, block: Cell, cost: int, traps: list[list[int]], budget: Budget) -> bool:
    budget.poll()
    without = rules.vary(board=rules.board.flipped(block, BLOCK))
    if optimum(without, budget) != cost:
        return False
    with budget.scratch():
        after = engine_for(without).survey(budget, -1)
        return bool(after and after.traps == len(traps) and after.trap_positions() == traps)
