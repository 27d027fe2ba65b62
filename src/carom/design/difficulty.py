"""How hard a level is to solve, which its optimum alone does not tell."""

from collections.abc import Iterable
from math import inf, log2

from carom.model.geometry import Cell
from carom.rules.base import Rules, State
from carom.search.all_routes import OptimalRoutes


def difficulty_of(win_chance: float | None) -> float | None:
    """Each point halves the chance that a player wins by luck."""
    return round(log2(1 / win_chance), 2) if win_chance else None


def wrong_turns(routes: OptimalRoutes) -> int:
    """The positions of one optimal route at which a wrong move is tempting.

    Such a move leads off the route, begins no optimal route, and yet ends nearer to an aim than the
    position is, and at least as near as the right move does.
    """
    rules = routes.rules
    steps: list[tuple[State, dict[int, int]]] = []
    node, state = 0, rules.start
    while routes.edges and (right := routes.steps_from(node, state)):
        steps.append((state, right))
        node, state = right[min(right)], rules.play(state, min(right))[1]

    on_route = {state for state, _ in steps}
    count = 0
    for state, right in steps:
        aims = _aims(rules, state)
        ends = {number: after for number, _, after in rules.legal(state)}
        gaps = {number: _gap(rules, after, aims) for number, after in ends.items()}
        limit = min(_gap(rules, state, aims) - 1, *(gaps[number] for number in right))
        wrong = (number for number in ends.keys() - right if ends[number] not in on_route)
        count += any(gaps[number] <= limit for number in wrong) and limit < inf
    return count


def _aims(rules: Rules, state: State) -> list[Cell]:
    """The tiles that are left to aim for, such as gems, or else the goals."""
    now = rules.marks_now(state)
    left = [mark.cells[0] for tile in rules.tiles if tile.is_aim for mark in now.get(tile.name, ())]
    return left or [goal.cell for goal in rules.puzzle.goals]


def _gap(rules: Rules, state: State, aims: Iterable[Cell]) -> float:
    """The fewest rows and columns between an aim and a robot that may meet one."""
    poses = rules.poses(state)
    cells = [cell for name in rules.runners or poses if name in poses for cell in poses[name].cells]
    gaps = (abs(row - at[0]) + abs(col - at[1]) for at in aims for row, col in cells)
    return min(gaps, default=inf)
