"""Moves that were made. They are all that pictures and the app know about a route."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise, product
from math import dist
from typing import Any, Literal, NamedTuple

from carom.model.geometry import DIRECTIONS, VECTORS, Cell, offset
from carom.model.mark import Mark
from carom.model.messages import Message
from carom.model.pickling import pickled_from_carom

TILE = ""  # No robot can have this name.


@pickled_from_carom
class Pose(NamedTuple):
    """The cells that a robot covers, and the direction that it faces, if it has a front."""

    cells: tuple[Cell, ...]
    facing: str | None = None


@pickled_from_carom
class Motion(NamedTuple):
    """What one robot does in a move, or in a part of one.

    It glides in straight lines by way of the corners in `via`, or turns `about` a cell, or jumps.
    To leave is to glide and then be gone from the board. A robot stays if its move only changes
    tiles.
    """

    robot: str
    before: Pose
    after: Pose
    kind: Literal["glide", "turn", "jump", "leave", "stay"] = "glide"
    via: tuple[Cell, ...] = ()
    about: Cell | None = None

    @classmethod
    def between(cls, robot: str, before: Pose, after: Pose) -> "Motion":
        """The plainest motion from one pose to the other."""
        shifts = set(map(offset, before.cells, after.cells))
        if len(shifts) == 1 and before.cells != after.cells:
            is_along_a_line = 0 in shifts.pop()
            return cls(robot, before, after, "glide" if is_along_a_line else "jump")
        kept = set(before.cells) & set(after.cells)
        if len(kept) == 1:
            turn = cls(robot, before, after, "turn", about=kept.pop())
            if turn.quarters:
                return turn
        return cls(robot, before, after, "jump")

    def cells_entered(self) -> Iterator[Cell]:
        """The cells that the robot's first cell enters, if this is a glide."""
        if self.kind != "glide":
            return
        for start, end in pairwise((self.before.cells[0], *self.via, self.after.cells[0])):
            rows, cols = (range(min(ends), max(ends) + 1) for ends in zip(start, end, strict=True))
            yield from (cell for cell in product(rows, cols) if cell != start)

    @property
    def quarters(self) -> int:
        """The quarter turns that a turn makes, clockwise: 1, -1 or 2. Otherwise 0."""
        if self.about is None:
            return 0
        old, new = (_arms(pose, self.about) for pose in (self.before, self.after))
        for quarters in (1, 2, -1):
            old = {(right, -down) for down, right in old}
            if old == new:
                return quarters
        return 0


def _arms(pose: Pose, centre: Cell) -> set[Cell]:
    """The vectors that turn with a robot: its heading, or else the offsets of its cells."""
    if pose.facing:
        return {VECTORS[DIRECTIONS.index(pose.facing)]}
    return {offset(centre, cell) for cell in pose.cells}


@pickled_from_carom
class Change(NamedTuple):
    """What a move does to one tile. `before` is None if it appears, and `after` if it vanishes.

    A tile that moves goes by way of the cells in `via`. If it `leaves`, it vanishes on arriving.
    """

    before: Mark | None
    after: Mark | None
    leaves: bool = False
    via: tuple[Cell, ...] = ()

    @property
    def is_travel(self) -> bool:
        return bool(self.before and self.after and self.before.cells != self.after.cells)

    def as_motions(self) -> list[Motion]:
        """The way of a tile that travels. Each motion has TILE in place of a robot's name."""
        assert self.before and self.after
        stops = [self.before.cells, *((cell,) for cell in self.via), self.after.cells]
        motions = [Motion.between(TILE, Pose(a), Pose(b)) for a, b in pairwise(stops)]
        return [motion._replace(kind="jump") if motion.about else motion for motion in motions]

    def to_json(self) -> dict[str, Any]:
        mark = self.before or self.after
        assert mark
        record = {
            "tile": mark.tile,
            "from": self.before and self.before.to_json(),
            "to": self.after and self.after.to_json(),
        }
        extras = {"via": [list(cell) for cell in self.via], "leaves": self.leaves}
        return record | {key: value for key, value in extras.items() if value}


def changes_between(before: set[Mark], after: set[Mark]) -> list[Change]:
    """Explain how the marks of one tile differ. Each that is gone becomes the nearest new one."""
    new = sorted(after - before)
    changes = []
    for old in sorted(before - after):
        nearest = min(new, key=lambda mark: dist(old.cells[0], mark.cells[0]), default=None)
        if nearest:
            new.remove(nearest)
        changes.append(Change(old, nearest))
    return changes + [Change(None, mark) for mark in new]


class _Fields(NamedTuple):
    robot: str
    move: str
    before: tuple[Cell, ...]
    after: tuple[Cell, ...]
    via: tuple[Cell, ...] = ()


@pickled_from_carom
class Move(_Fields):
    """One move, with the cells that its first robot covers before and after it.

    `move` is a word such as "down" or "cw@2,3", and `via` lists the corners on the way. These five
    fields are the tuple. Beside them, `cost` is its price, `motions` has every robot's part, and
    `changes` has what happens to tiles.
    """

    cost: int = 1
    changes: tuple[Change, ...] = ()

    @cached_property
    def motions(self) -> tuple[Motion, ...]:
        """The rules set these. For a Move that was built by hand, they follow from its fields."""
        motion = Motion.between(self.robot, Pose(self.before), Pose(self.after))
        return (motion._replace(kind="glide", via=self.via) if self.via else motion,)

    @property
    def tracks(self) -> list[Motion]:
        """What a picture of the route draws: the way of each robot, and of each tile that moves."""
        travels = [change for change in self.changes if change.is_travel]
        if not travels:
            return list(self.motions)
        tracks = [motion for motion in self.motions if motion.kind != "stay"]
        return tracks + [motion for change in travels for motion in change.as_motions()]

    @classmethod
    def of(
        cls,
        robot: str,
        word: str,
        motions: tuple[Motion, ...],
        cost: int,
        changes: tuple[Change, ...] = (),
    ) -> "Move":
        own = motions if len(motions) == 1 else [m for m in motions if m.robot == robot]
        via = own[0].via
        for earlier, later in pairwise(own):
            if earlier.kind != "turn":
                via += (earlier.after.cells[0],)
            via += later.via
        move = tuple.__new__(cls, (robot, word, own[0].before.cells, own[-1].after.cells, via))
        move.__dict__.update(motions=motions, cost=cost, changes=changes)
        return move

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Move cannot be changed")

    def __str__(self) -> str:
        return f"{self.robot}:{self.move}"

    def to_json(self) -> dict[str, Any]:
        record: dict[str, Any] = {
            "robot": self.robot,
            "move": self.move,
            "from": place_to_json(self.before),
            "to": place_to_json(self.after),
        }
        if self.via:
            record["via"] = [list(cell) for cell in self.via]
        if self.cost != 1:
            record["cost"] = self.cost
        if self.changes:
            record["changes"] = [change.to_json() for change in self.changes]
        if len(self.motions) > 1 or any(m.kind == "leave" or m.after.facing for m in self.motions):
            record["motions"] = [motion_to_json(motion) for motion in self.motions]
        return record


def motion_to_json(motion: Motion) -> dict[str, Any]:
    record = {
        "robot": motion.robot,
        "kind": motion.kind,
        "from": place_to_json(motion.before.cells),
        "to": place_to_json(motion.after.cells),
        "via": [list(cell) for cell in motion.via],
        "about": motion.about and list(motion.about),
        "quarters": motion.quarters,
        "facing": motion.after.facing,
    }
    return {key: value for key, value in record.items() if value}


def place_to_json(cells: Sequence[Cell]) -> list[Any]:
    """One cell as [row, col]; several as a list of those."""
    return list(cells[0]) if len(cells) == 1 else [list(cell) for cell in cells]


def count_moves(count: int) -> Message:
    return Message("1 move") if count == 1 else Message("{n} moves", n=count)


def measure(cost: int, priced: bool, length: int | None = None) -> Message:
    """An optimum or a bound in words, such as "7 moves" or "5 moves at a cost of 15"."""
    if not priced:
        return count_moves(cost)
    if length is None:
        return Message("a cost of {cost}", cost=cost)
    return Message("{moves} at a cost of {cost}", moves=count_moves(length), cost=cost)
