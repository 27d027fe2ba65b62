"""Whether a finished level is sound."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, Literal

from carom.design.analysis import COUNT_ON
from carom.model.errors import origin, quote, warnings_of
from carom.model.messages import Message, followed_by
from carom.model.moves import measure
from carom.model.pickling import pickled_from_carom
from carom.model.result import Reason
from carom.rules.base import Rules
from carom.search.all_routes import OptimalRoutes
from carom.search.budget import STOPS, Budget, reason_for
from carom.search.explainer import explainer_for
from carom.search.explorer import explorer_for
from carom.search.shortest import optimum

NOT_PROVED = {
    "time": Message("not proved: stopped at the time limit"),
    "memory": Message("not proved: stopped at the memory limit"),
    "interrupt": Message("not proved: interrupted"),
}


@pickled_from_carom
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
    warnings: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return self.status == "ok"

    def __bool__(self) -> bool:
        return self.ok

    def to_json(self) -> dict[str, Any]:
        """The object that `carom check --json` prints."""
        found = {"status": self.status, "ok": self.ok, "cost": self.cost, "faults": [*self.faults]}
        record = origin(self) | found | {"message": self.message} | warnings_of(self)
        return record | ({"reason": self.reason} if self.reason else {})


class _TooManyPositions(Exception):
    pass


def check(
    rules: Rules, budget: Budget, moves: tuple[int, int] | None, unique: bool, trap_free: bool
) -> Check:
    cost, reason = None, None
    faults: dict[str, Message] = {}
    gaps = []  # what is not proved
    try:
        cost = optimum(rules, budget)
        for name, fault in _faults(rules, cost, budget, moves, unique, trap_free):
            faults[name] = fault
    except STOPS as stop:
        reason = reason_for(stop)
        gaps.append(NOT_PROVED[reason])
    except _TooManyPositions:
        gaps.append(Message("not proved: too many positions to look for traps", hint=COUNT_ON))
    notes = [*faults.values(), *gaps] or [measure(cost or 0, rules.priced)]
    status: Literal["ok", "failed", "stopped"] = "stopped" if gaps else "ok"
    return Check(
        status="failed" if faults else status,
        faults=dict(faults),
        cost=cost,
        message=reduce(followed_by, notes),
        reason=reason,
        warnings=rules.puzzle.warnings,
        **origin(rules.puzzle),
    )


def _faults(
    rules: Rules,
    cost: int,
    budget: Budget,
    moves: tuple[int, int] | None,
    unique: bool,
    trap_free: bool,
) -> Iterator[tuple[str, Message]]:
    """Yield each fault's name and its sentence."""
    amount = measure(cost, rules.priced)
    if cost < 0:
        reason = explainer_for(rules).why_unsolvable(budget)
        yield "unsolvable", Message("no route: {reason}", reason=reason)
        return

    stored = json.loads(dict(rules.puzzle.extra).get("optimal", "null"))
    if stored is not None and (isinstance(stored, bool) or stored not in (cost, str(cost))):
        fault = Message(
            'takes {amount}, but its "optimal" is {value}', amount=amount, value=quote(stored)
        )
        yield "optimal", fault
    if moves and not moves[0] <= cost <= moves[1]:
        least, most = moves
        wanted = least if least == most else Message("{least} to {most}", least=least, most=most)
        yield "moves", Message("takes {amount}, not {wanted}", amount=amount, wanted=wanted)

    with budget.scratch():
        count = OptimalRoutes(rules, budget).count() if unique else 1
    if count >= 10**12:
        yield "unique", Message("has very many optimal solutions")
    elif count > 1:
        yield "unique", Message("has {count:,} optimal solutions", count=count)
    if trap_free:
        explorer = explorer_for(rules)
        limit = None if budget.is_limited else explorer.position_limit()
        reachable = explorer.reachability(budget, limit)
        if reachable is None:
            raise _TooManyPositions
        if reachable.traps:
            route = str(reachable.route_into_trap())
            yield "trap_free", Message("a player is stuck after {route}", route=route)
