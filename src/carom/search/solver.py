"""Runs a search under a budget, and turns what it finds into a Result."""

from collections.abc import Sequence
from dataclasses import replace

from carom.model.moves import Move
from carom.model.result import Reason, Result
from carom.rules.base import Rules
from carom.rules.route import Route
from carom.search.budget import STOPS, Budget, reason_for
from carom.search.shortest import Found, shortest_route


def solve(rules: Rules, budget: Budget, all_routes: int = 0, simplest: bool = False) -> Result:
    """A Ctrl-C becomes a `stopped` result, so that the bound proved so far is not lost."""
    try:
        found = shortest_route(rules, budget)
    except STOPS as stop:
        return stopped(rules, budget, reason_for(stop))
    result = answered(rules, budget, found)
    if all_routes > 0:
        result = _with_routes(result, rules, budget, all_routes)
    if simplest and found and found.actions and rules.names_robots and not result.reason:
        result = _with_simplest(result, rules, budget)
    return result


def _with_simplest(result: Result, rules: Rules, budget: Budget) -> Result:
    """At a limit the first route stands, and `reason` says that it may not be the simplest."""
    from carom.search.simplest import simplest_route

    try:
        route = Route(rules, simplest_route(rules, budget))
    except STOPS as stop:
        return replace(result, reason=reason_for(stop), seconds=budget.seconds)
    return replace(result, moves=route, length=len(route), seconds=budget.seconds)


def _with_routes(result: Result, rules: Rules, budget: Budget, most: int) -> Result:
    from carom.search.all_routes import OptimalRoutes

    routes: list[Sequence[Move]] = []
    complete, reason = True, None
    try:
        found = OptimalRoutes(rules, budget).distinct() if result.status == "solved" else ()
        for actions in found:
            if len(routes) == most:
                complete = False
                break
            budget.claim(8 * len(actions) + 200)
            routes.append(Route(rules, actions))
    except STOPS as stop:
        complete, reason = False, reason_for(stop)
        routes = routes or [result.moves]
    moves = routes[0] if routes else result.moves
    return replace(
        result,
        moves=moves,
        length=len(moves) if routes else result.length,  # with prices, optimal routes differ in it
        routes=tuple(routes),
        routes_complete=complete,
        reason=reason,
        seconds=budget.seconds,
    )


def answered(rules: Rules, budget: Budget, found: Found | None) -> Result:
    return Result(
        status="solved" if found else "unsolvable",
        length=len(found.actions) if found else -1,
        cost=found.cost if found else -1,
        lower_bound=found.cost if found else None,
        moves=Route(rules, found.actions if found else b""),
        id=rules.puzzle.id,
        source=rules.puzzle.source,
        seconds=budget.seconds,
        positions=budget.positions,
        puzzle=rules.puzzle,
    )


def stopped(rules: Rules, budget: Budget, reason: Reason) -> Result:
    return Result(
        status="stopped",
        reason=reason,
        lower_bound=budget.lower_bound,
        moves=Route(rules, b"") if rules.resumed else (),  # A picture needs to know the start.
        id=rules.puzzle.id,
        source=rules.puzzle.source,
        seconds=budget.seconds,
        positions=budget.positions,
        puzzle=rules.puzzle,
    )
