"""`next_round`, and a game of several rounds."""

from collections.abc import Generator, Iterable, Sequence

from carom.api.batches import Job, failure
from carom.api.position import Position, PuzzleLike, rules_of
from carom.formats.entries import Entry, raised
from carom.model.errors import PuzzleError
from carom.model.messages import Message
from carom.model.puzzle import Puzzle
from carom.model.result import Result
from carom.ricochet.rounds import Target, following_round, goal_of
from carom.rules.route import Route


def next_round(last: Result | PuzzleLike, target: Target) -> Puzzle:
    """The puzzle that starts where a Result's route ends, or a Position stands, with a new goal.

    `target` is a Goal, or text: a printed target as in a deal, such as "red-circle", or any robot
    and cell, such as "red@3,4". The rules stay, and play begins afresh.
    """
    position = _end_of(last) if isinstance(last, Result) else Position(last)
    # A tile's state of play, such as a pulled lever, does not last into the next round.
    states = {state for tile in rules_of(position).tiles for state in tile.states}
    marks = [
        mark._replace(words=tuple(word for word in mark.words if word not in states))
        for mark in position.board.marks
    ]
    board = position.board.with_marks(marks)
    return following_round(position.puzzle.replace(board=board), position.robots, target)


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
                last = job.run(entry)
                yield last
            else:
                last = Position(raised(entry)).play(played)
            for number, target in enumerate(targets, 2):
                if isinstance(last, Result) and last.reason == "interrupt":
                    raise KeyboardInterrupt
                if isinstance(last, Result) and last.status == "stopped":
                    break
                name = f"round {number}" if entry.id is None else f"round {number} of {entry.id}"
                last = job.run(next_round(last, target).replace(id=name))
                yield last
        except PuzzleError as error:
            yield failure(error, entry)


def _end_of(result: Result) -> Position:
    if result.status != "solved" or result.puzzle is None:
        raise PuzzleError(Message("the last round has no route to go on from"))
    start = result.moves.rules if isinstance(result.moves, Route) else result.puzzle
    position = Position(start)
    for move in result.moves:
        position = position.play(move)
    return position
