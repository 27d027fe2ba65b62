"""Replaying somebody's moves."""

from collections.abc import Sequence
from typing import NamedTuple

from carom.model.geometry import show
from carom.model.result import Move
from carom.rules.base import Position, Rules
from carom.rules.route import count_moves

Step = tuple[str, str]  # a robot and a move, as Rules.describe names them


class Fault(NamedTuple):
    """Why moves do not solve a puzzle. `step` numbers the illegal one, if there is one."""

    step: int | None
    message: str


def take_step(rules: Rules, position: Position, step: Step) -> tuple[Move, Position] | str:
    """Like `Rules.attempt`, for a move given by name."""
    for action in range(rules.actions):
        if rules.describe(position, action) == step:
            return rules.attempt(position, action)
    return f"{step[0]} has no such move, standing on {_place(rules, position, step[0])}"


def replay(rules: Rules, steps: Sequence[Step]) -> Fault | None:
    position, won_after = rules.start, None
    for number, step in enumerate(steps, 1):
        if won_after is None and rules.won(position):
            won_after = number - 1
        outcome = take_step(rules, position, step)
        if isinstance(outcome, str):
            text = ":".join(step) if len(position) > 1 else step[1]
            return Fault(number, f"Move {number}, {text}, is illegal: {outcome}.")
        position = outcome[1]
    if rules.won(position):
        return None
    puzzle = rules.puzzle
    wanted = [name for name in puzzle.names if any(goal.accepts(name) for goal in puzzle.goals)]
    places = ", ".join(f"{name} is on {_place(rules, position, name)}" for name in wanted)
    goals = " and ".join(show(goal.cell) for goal in puzzle.goals)
    message = f"The goal at {goals} is missed: after {count_moves(len(steps))}, {places}."
    if won_after is not None:
        message += f" It was met after {count_moves(won_after)}, and then left."
    elif puzzle.must_turn:
        message += " Only a robot that has turned meets a goal."
    return Fault(None, message)


def _place(rules: Rules, position: Position, name: str) -> str:
    return " and ".join(map(show, position[rules.puzzle.names.index(name)].cells))
