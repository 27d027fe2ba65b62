"""The next round of a game: the robots stay where they are, and get a new target."""

from collections.abc import Sequence

from carom.model.errors import PuzzleError, quote
from carom.model.geometry import is_listing
from carom.model.messages import Message
from carom.model.puzzle import ANY, Goal, Puzzle, Robot
from carom.ricochet import printed
from carom.ricochet.formats.deal import printed_goal
from carom.rules import rules_for

Target = Goal | str | Sequence[int]


def following_round(puzzle: Puzzle, robots: Sequence[Robot], target: Target) -> Puzzle:
    """The rules stay as they are, and no robot has turned yet."""
    goal = goal_of(target, puzzle)
    following = puzzle.replace(robots=robots, goals=(goal,), id=None, extra=(), warnings=())
    return rules_for(following).puzzle


def goal_of(target: Target, puzzle: Puzzle) -> Goal:
    """Read a printed target such as "red-circle", or a robot and a cell such as "red@3,4"."""
    if isinstance(target, Goal):
        return target
    is_pair = is_listing(target) and len(target) == 2
    text = f"{target[0]},{target[1]}" if is_pair else target
    if not isinstance(text, str):
        cause = Message(
            "a target is a Goal or text such as red-circle, not {value}", value=quote(target)
        )
        raise PuzzleError(cause)

    robot, at_sign, cell = text.rpartition("@")
    if not at_sign and (quarters := printed.quarters_of(puzzle.board)):
        return printed_goal(text, quarters)
    parts = cell.strip("()[] ").split(",")
    is_cell = len(parts) == 2 and all(part.strip().isdecimal() and len(part) < 12 for part in parts)
    is_robot_clear = bool(at_sign) or len(puzzle.robots) == 1
    if not (is_cell and is_robot_clear):
        cause = Message(
            "on this board a target looks like red@3,4 or any@3,4, not {text}", text=quote(text)
        )
        raise PuzzleError(cause)
    return Goal((int(parts[0]), int(parts[1])), robot.strip() or ANY)
