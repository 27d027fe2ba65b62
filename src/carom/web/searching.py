"""A breadth-first search, step by step, for a learner to watch."""

from typing import Any

from carom.model.errors import PuzzleError
from carom.model.messages import Message
from carom.rules.base import Rules, State

MAX_POSITIONS = 2000


def search_steps(rules: Rules) -> dict[str, Any]:
    """Positions are numbered as they are queued, so step N takes position N.

    A position has each robot's cells, and the parent and the action by which it was first reached.
    A step lists the positions that it has `queued`, and those that it `skipped` as seen.
    """
    states, numbers = [rules.start], {rules.start: 0}
    positions = [{"robots": _cells(rules, rules.start), "moves": 0, "parent": None, "action": None}]
    steps = []
    for number, state in enumerate(states):
        queued: list[int] = []
        skipped: list[int] = []
        is_won = rules.won(state)
        for action, step in () if is_won else rules.steps(state):
            if step.state in numbers:
                skipped.append(numbers[step.state])
                continue
            queued.append(len(states))
            numbers[step.state] = len(states)
            states.append(step.state)
            moves = positions[number]["moves"]
            assert isinstance(moves, int)
            arrival = {"moves": moves + 1, "parent": number, "action": action}
            positions.append({"robots": _cells(rules, step.state), **arrival})
        if len(states) > MAX_POSITIONS:
            cause = Message("this search has over {most:,} positions to show", most=MAX_POSITIONS)
            raise PuzzleError(cause)
        steps.append({"queued": queued, "skipped": skipped, "won": is_won})
        if is_won:
            break
    return {"positions": positions, "steps": steps}


def _cells(rules: Rules, state: State) -> list[Any]:
    poses = rules.poses(state)
    return [poses[name].cells if name in poses else [] for name in rules.puzzle.names]
