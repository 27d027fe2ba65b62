"""Whether a finished level is sound."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from carom.model.errors import origin, quote
from carom.model.moves import measure
from carom.model.result import Reason
from carom.rules.base import Rules
from carom.search import solver
from carom.search.budget import Budget
from carom.search.engine import engine_for, optimum
from carom.search.routes import OptimalRoutes


@dataclass(frozen=True, kw_only=True)
class Check:
    """What `check` found. It is true when all that was asked is proved.

    `faults` has a sentence for each fault, by its name: "unsolvable", "optimal", "moves", "unique"
    or "trap_free". A check that is `stopped` found none, but says in `message` what is unproved.
    """

    status: Literal["ok", "failed", "stopped", "error"]
    faults: dict[str, str] = field(default_factory=dict)
    cost: int | None = None
    message: str = ""
    reason: Reason | None = None
    id: str | int | None = None
    source: str | None = None

    @property
    def ok(self) -> bool:
        return self.status == "ok"

    def __bool__(self) -> bool:
        return self.ok

    def to_json(self) -> dict[str, Any]:
        """The object that `carom check --json` prints."""
        found = {"status": self.status, "ok": self.ok, "cost": self.cost, "faults": [*self.faults]}
        record = origin(self) | found | {"message": self.message}
        return record | ({"reason": self.reason} if self.reason else {})


class _TooMany(Exception):
    pass


def check(
    rules: Rules, budget: Budget, moves: tuple[int, int] | None, unique: bool, trap_free: bool
) -> Check:
    cost, faults, reason, gap = None, {}, None, ""
    try:
        cost = optimum(rules, budget)
        for name, fault in _faults(rules, cost, budget, moves, unique, trap_free):
            faults[name] = fault
    except solver.STOPS as stop:
        reason = solver.reason_for(stop)
        gap = "not proved: " + (
            "interrupted" if reason == "interrupt" else f"stopped at the {reason} limit"
        )
    except _TooMany:
        gap = "not proved: too many positions to look for traps; a time limit lets it count on"
    notes = [*faults.values(), gap] if faults or gap else [measure(cost or 0, rules.priced)]
    return Check(
        status="failed" if faults else "stopped" if gap else "ok",
        faults=faults,
        cost=cost,
        message="; ".join(filter(None, notes)),
        reason=reason,
        **origin(rules.puzzle),
    )


def _faults(
    rules: Rules,
    cost: int,
    budget: Budget,
    moves: tuple[int, int] | None,
    unique: bool,
    trap_free: bool,
) -> Iterator[tuple[str, str]]:
    engine, takes = engine_for(rules), f"takes {measure(cost, rules.priced)}"
    if cost < 0:
        yield "unsolvable", f"no route: {engine.why_unsolvable(budget)}"
        return
    stored = json.loads(dict(rules.puzzle.extra).get("optimal", "null"))
    if stored is not None and (isinstance(stored, bool) or stored not in (cost, str(cost))):
        yield "optimal", f'{takes}, but its "optimal" is {quote(stored)}'
    if moves and not moves[0] <= cost <= moves[1]:
        yield "moves", f"{takes}, not {' to '.join(map(str, sorted({*moves})))}"
    with budget.scratch():
        count = OptimalRoutes(rules, budget).count() if unique else 1
    if count > 1:
        yield "unique", f"has {f'{count:,}' if count < 10**12 else 'very many'} optimal solutions"
    if trap_free:
        limit = -1 if budget.is_limited else engine.max_positions()
        if not (whole := engine.survey(budget, limit)):
            raise _TooMany
        if whole.traps:
            yield "trap_free", f"a player is stuck after {whole.route_into_trap()}"
