"""The shortest route from the middle of play."""

from carom.model.puzzle import Robot
from carom.rules import rules_for
from carom.rules.base import Position, Rules
from carom.rules.slide import TURNED
from carom.search import reference, several
from carom.search.budget import Budget
from carom.search.solver import shortest_route


def shortest_route_from(rules: Rules, position: Position, budget: Budget) -> bytes | None:
    """A position may remember more than cells, which only the general kernel can start from."""
    names, goals = rules.puzzle.names, rules.puzzle.goals
    puzzle = rules.puzzle.replace(robots=map(Robot, names, (pose.cells for pose in position)))
    runners = [p for p, n in zip(position, names, strict=True) if any(g.accepts(n) for g in goals)]
    if puzzle.must_turn and (
        several.turns_anyway(puzzle) or all(p.axes == TURNED for p in runners)
    ):
        puzzle = puzzle.replace(must_turn=False)  # the rule has nothing left to forbid
        position = tuple(pose._replace(axes=0) for pose in position)
    resumed = rules_for(puzzle)
    if resumed.start == position:
        return shortest_route(resumed, budget)
    resumed.start = position
    if puzzle.rules != "slide":
        return reference.shortest_route(resumed, budget)
    return None if several.is_hopeless(puzzle) else several.general_route(resumed, budget)
