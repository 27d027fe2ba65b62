"""Replaying somebody's moves."""

from collections.abc import Sequence
from typing import NamedTuple

from carom.model.geometry import show
from carom.model.messages import Message, as_message, joined, robot_name
from carom.model.moves import Move, count_moves
from carom.rules.base import Rules, State

Named = tuple[str, str]  # a robot, or "" where there is no choice, and a move's word


class Plan(list[Named]):
    """A planner's moves. In its model a robot that is blocked may still be sent, and stays."""


class Replay(NamedTuple):
    """`fault` says why the moves do not solve the puzzle, and `step` numbers an illegal one."""

    cost: int
    fault: str | None = None
    step: int | None = None


def attempt_named(rules: Rules, state: State, named: Named) -> tuple[Move, State] | str:
    """Like `Rules.attempt`, for a move given by name."""
    robot, word = named
    refusals = []
    for number, action in enumerate(rules.actions):
        fits = not robot or action.robot in (robot, "")
        if fits and word in (action.word, rules.word(state, action)):
            outcome = rules.attempt(state, number)
            if not isinstance(outcome, str):
                return outcome
            refusals.append(outcome)
    if refusals:
        return as_message(refusals[0])
    name = robot or rules.puzzle.names[0]
    return Message(
        "{name} has no such move", name=robot_name(name), hint=_whereabouts(rules, state, name)
    )


def replay(rules: Rules, moves: Sequence[Named]) -> Replay:
    state, won_after, cost = rules.start, None, 0
    # Among blocks and walls alone, being blocked is all that can refuse a planner's move.
    is_plain = rules.board.tiles <= {"blocks", "walls"} and not rules.puzzle.settings
    may_stay = isinstance(moves, Plan) and is_plain
    for number, named in enumerate(moves, 1):
        if won_after is None and rules.won(state):
            won_after = number - 1
        outcome = attempt_named(rules, state, named)
        if isinstance(outcome, str):
            if may_stay:
                cost += 1
                continue
            text = ":".join(named) if rules.names_robots else named[1]
            fault = Message(
                "Move {number}, {move}, is illegal: {reason}.",
                number=number,
                move=text,
                reason=outcome,
            )
            return Replay(cost, fault, number)
        cost, state = cost + outcome[0].cost, outcome[1]
    if rules.won(state):
        return Replay(cost)

    puzzle, poses = rules.puzzle, rules.poses(state)
    wanted = [
        name for name in puzzle.names if any(puzzle.accepts(goal, name) for goal in puzzle.goals)
    ]
    missed = Message(
        "The goal at {goals} is missed: after {moves}, {places}.",
        goals=joined(show(goal.cell) for goal in puzzle.goals),
        moves=count_moves(len(moves)),
        places=joined(_whereabouts(rules, state, name) for name in wanted),
    )
    covered = {cell for name in wanted if name in poses for cell in poses[name].cells}
    are_covered = covered.issuperset(goal.cell for goal in puzzle.goals)
    if not puzzle.goals or rules.goals_are_a_shape or (are_covered and rules.tiles_now(state)):
        missed = Message("After {moves}, the puzzle is not solved.", moves=count_moves(len(moves)))
    if won_after is not None:
        remark: str = Message(
            "It was met after {moves}, and then left.", moves=count_moves(won_after)
        )
    else:
        remark = rules.shortfall(state)
    return Replay(cost, joined([missed, as_message(remark)], " ") if remark else missed)


def _whereabouts(rules: Rules, state: State, name: str) -> Message:
    pose = rules.poses(state).get(name)
    if not pose:
        return Message("{name} is off the board", name=robot_name(name))
    return Message(
        "{name} is on {cells}", name=robot_name(name), cells=joined(map(show, pose.cells))
    )
