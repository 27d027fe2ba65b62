"""`next_round`, and a game of several rounds."""

from collections.abc import Generator, Iterable, Sequence
from typing import Any

from carom.api.batches import Job, failure
from carom.api.positions import Position
from carom.api.reading import Entry, raised
from carom.formats.ricochet.deal import printed_goal
from carom.model import printed
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import is_listing
from carom.model.messages import Message
from carom.model.puzzle import ANY, Goal, Puzzle
from carom.model.result import Result
from carom.rules import rules_for
from carom.rules.route import Route


def next_round(last: Any, target: Any) -> Puzzle:
    """The puzzle that starts where a Result's route ends, or a Position stands, with a new goal.

    `target` is a Goal, or text: a printed target as in a deal, such as "red-circle", or any robot
    and cell, such as "red@3,4". The rules stay, and nobody has turned yet.
    """
    position = _end_of(last) if isinstance(last, Result) else Position(last)
    puzzle = position.puzzle
    following = puzzle.replace(
        robots=position.robots, goals=(goal_of(target, puzzle),), id=None, extra=(), warnings=()
    )
    return rules_for(following).puzzle


def rounds(
    entries: Iterable[Entry], played: str | None, targets: Sequence[str], job: Job
) -> Generator[Result, None, None]:
    """A result for each round of each puzzle. A first round that was `played` is not solved."""
    if not targets:
        raise PuzzleError(Message("--after needs --then, with the next target"))
    for entry in entries:
        try:
            for target in targets:  # a slip in the last one should not wait for the searches
                goal_of(target, raised(entry))
            last: Position | Result
            if played is None:
                yield (last := job.run(entry))
            else:
                last = Position(entry).play(played)
            for number, target in enumerate(targets, 2):
                if isinstance(last, Result) and last.reason == "interrupt":
                    raise KeyboardInterrupt
                if isinstance(last, Result) and last.status == "stopped":
                    break
                name = f"round {number}" if entry.id is None else f"round {number} of {entry.id}"
                yield (last := job.run(next_round(last, target).replace(id=name)))
        except PuzzleError as error:
            yield failure(error, entry)


def goal_of(target: Any, puzzle: Puzzle) -> Goal:
    if isinstance(target, Goal):
        return target
    text = "{},{}".format(*target) if is_listing(target) and len(target) == 2 else target
    if not isinstance(text, str):
        raise PuzzleError(
            Message(
                "a target is a Goal or text such as red-circle, not {value}", value=quote(target)
            )
        )
    robot, at, cell = text.rpartition("@")
    if not at and (numbers := printed.quarters_of(puzzle.board)):
        return printed_goal(text, numbers)
    parts = cell.strip("()[] ").split(",")
    is_cell = len(parts) == 2 and all(part.strip().isdecimal() and len(part) < 12 for part in parts)
    if not is_cell or not (at or len(puzzle.robots) == 1):
        raise PuzzleError(
            Message(
                "on this board a target looks like red@3,4 or any@3,4, not {text}", text=quote(text)
            )
        )
    return Goal((int(parts[0]), int(parts[1])), robot.strip() or ANY)


def _end_of(result: Result) -> Position:
    if result.status != "solved":
        raise PuzzleError(Message("the last round has no route to go on from"))
    start = result.moves.rules if isinstance(result.moves, Route) else result.puzzle
    position = Position(start)
    for move in result.moves:
        position = position.play(move)
    return position
