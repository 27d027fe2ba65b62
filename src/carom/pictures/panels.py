"""Parts a route that crosses itself too often to follow into several pictures."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from carom.model.geometry import Cell
from carom.model.messages import Message, joined
from carom.model.moves import Move
from carom.pictures.scene import Scene

MOST_CROSSINGS = 12  # in one panel
MOST_OF_ONE_MOVE = 3  # A move along an earlier track counts as so many.
MOST_PANELS = 6
MOST_CELLS = 900  # A larger board needs the whole page.


def panels_of(scene: Scene) -> list[Scene]:
    """As few as will do, of about equal length. Each begins where the one before has ended."""
    moves = scene.moves
    if len(scene.rules.board.cells) > MOST_CELLS:
        return [scene]
    for count in range(1, MOST_PANELS + 1):
        spans = list(pairwise(len(moves) * part // count for part in range(count + 1)))
        if all(_crossings(moves[start:end]) <= MOST_CROSSINGS for start, end in spans):
            break
    if count == 1:
        return [scene]

    panels, state = [], scene.rules.start
    for start, end in spans:
        label = Message("Moves {first} to {last}.", first=start + 1, last=end)
        caption = joined([scene.caption, label], "\n") if start == 0 else label
        rules = scene.rules.resume(state)
        panels.append(
            scene._replace(rules=rules, moves=moves[start:end], moves_before=start, caption=caption)
        )
        for move in moves[start:end]:
            state = next(after for _, own, after in rules.legal(state) if own == move)
    return panels


def _crossings(moves: Sequence[Move]) -> int:
    """How often a move meets the track of one that is not just before it."""
    earlier: set[Cell] = set()
    tracks = [set(_track(move)) for move in moves]
    count = 0
    for before, track in pairwise([set(), *tracks]):
        count += min(MOST_OF_ONE_MOVE, len((track - before) & earlier))
        earlier.update(track)
    return count


def _track(move: Move) -> Iterator[Cell]:
    for motion in move.motions:
        if motion.kind == "glide" and motion.after.cells:
            yield motion.before.cells[0]
            yield from motion.cells_entered()
