"""Among the optimal routes, one that moves the fewest robots and then changes robot least often."""

from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from carom.rules.base import Rules, State
from carom.search.all_routes import OptimalRoutes
from carom.search.budget import Budget

BYTES_PER_STAGE = 600


class Stage(NamedTuple):
    """A point on an optimal route, with as much of its past as the rest of the route depends on.

    A node may stand for several states, which differ only in the names of their robots.
    """

    node: int
    state: State
    moved: frozenset[str]
    last_robot: str | None


def simplest_route(rules: Rules, budget: Budget) -> list[int]:
    """The actions of that route. The puzzle has a route, and is not won at the start.

    This is Dijkstra's search along the optimal routes. Neither the robots that have moved nor the
    changes of robot ever become fewer, so the first win that it takes up is the simplest.
    """
    routes, serial = OptimalRoutes(rules, budget), count(1)
    start = Stage(0, rules.start, frozenset(), None)
    waiting: list[tuple[int, int, int, Stage, tuple[int, ...]]] = [(0, 0, 0, start, ())]
    done: set[Stage] = set()
    while True:
        _, changes, _, stage, actions = heappop(waiting)
        if stage in done:
            continue
        done.add(stage)
        budget.poll()
        steps = routes.steps_from(stage.node, stage.state)
        if not steps:
            return list(actions)
        for action, node in sorted(steps.items()):
            budget.claim(BYTES_PER_STAGE + 8 * len(actions))
            robot, (_, state) = rules.actions[action].robot, rules.play(stage.state, action)
            after = Stage(node, state, stage.moved | {robot}, robot)
            more = 0 if stage.last_robot in (None, robot) else 1
            entry = len(after.moved), changes + more, next(serial), after, (*actions, action)
            heappush(waiting, entry)
