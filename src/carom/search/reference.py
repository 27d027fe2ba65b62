"""Breadth-first search over the rules themselves: slow, and short enough to check by eye."""

from collections import deque

from carom.rules.base import Position, Rules
from carom.search.budget import Budget

BYTES_PER_POSITION = 600  # roughly, as Python objects


def shortest_route(rules: Rules, budget: Budget | None = None) -> bytes | None:
    """The actions of one shortest route, or None if there is no route."""
    came_from: dict[Position, tuple[Position, int] | None] = {rules.start: None}
    queue = deque([(rules.start, 0)])
    while queue:
        position, depth = queue.popleft()
        if rules.won(position):
            actions = []
            while step := came_from[position]:
                position, action = step
                actions.append(action)
            return bytes(reversed(actions))
        if budget:
            budget.claim(BYTES_PER_POSITION)
            budget.check(depth, len(came_from))
        for action, _, after in rules.legal(position):
            if after not in came_from:
                came_from[after] = (position, action)
                queue.append((after, depth + 1))
    return None
