"""A puzzle: a board, its robots, their goals and the rules in force."""

from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, NamedTuple

from carom.model.board import BLOCK, GROUND_NAMES, HOLE, Board
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import Cell, show
from carom.model.limits import check_robot_count

ANY = "any"
COLORS = ("red", "green", "blue", "yellow", "silver", "purple", "orange", "pink")


class Robot(NamedTuple):
    """A robot and the cells that it covers at the start."""

    name: str
    cells: tuple[Cell, ...]


class Goal(NamedTuple):
    """A cell on which the named robot, or any robot, must rest."""

    cell: Cell
    robot: str = ANY

    def accepts(self, name: str) -> bool:
        return self.robot in (name, ANY)


@dataclass(frozen=True)
class Puzzle:
    """Two puzzles are equal when they play alike: `id`, `extra` and `warnings` do not count.

    `extra` holds the unknown keys of the JSON form, each with its value as JSON text.
    `warnings` holds what the reader had to assume.
    """

    board: Board
    robots: tuple[Robot, ...]
    goals: tuple[Goal, ...]
    _: KW_ONLY
    rules: str = "slide"
    must_turn: bool = False
    no_rebounds: bool = False
    id: str | int | None = field(default=None, compare=False)
    extra: tuple[tuple[str, str], ...] = field(default=(), compare=False, repr=False)
    warnings: tuple[str, ...] = field(default=(), compare=False, repr=False)

    def __post_init__(self) -> None:
        robots = tuple(Robot(name, tuple(sorted(cells))) for name, cells in self.robots)
        object.__setattr__(self, "robots", robots)
        object.__setattr__(self, "goals", tuple(self.goals))
        self._check_robots()
        self._check_goals()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(robot.name for robot in self.robots)

    def replace(self, **changes: Any) -> "Puzzle":
        """A copy with some fields changed, as in `puzzle.replace(must_turn=True)`."""
        return replace(self, **changes)

    def _repr_svg_(self) -> str | None:
        return picture_of(self)

    def _check_robots(self) -> None:
        if not self.robots:
            raise PuzzleError("there is no robot", field="robots")
        check_robot_count(len(self.robots), len(self.board.cells))
        taken: dict[Cell, str] = {}
        for name, cells in self.robots:
            if not name or name != name.strip() or not name.isprintable() or name == ANY:
                raise PuzzleError(f"{quote(name)} cannot name a robot", field="robots")
            if name in taken.values():
                raise PuzzleError(f"two robots are named {name}", field="robots")
            for cell in cells:
                self._check_resting_place(cell, name, "robots")
                if cell in taken:
                    cause = f"{taken[cell]} and {name} share a cell, {show(cell)}"
                    raise PuzzleError(cause, field="robots")
                taken[cell] = name

    def _check_goals(self) -> None:
        if not self.goals:
            raise PuzzleError("there is no goal", field="goals")
        taken: set[Cell] = set()
        for cell, name in self.goals:
            self.board.check_inside(cell, "a goal", "goals")
            if name != ANY and name not in self.names:
                raise PuzzleError(
                    f"the goal at {show(cell)} is for {quote(name)}, "
                    f"but the robots are {', '.join(self.names)}",
                    field="goals",
                )
            if self.board.ground(cell) == BLOCK:
                raise PuzzleError(f"the goal at {show(cell)} is on a block", field="goals")
            if cell in taken:
                raise PuzzleError(f"two goals share {show(cell)}", field="goals")
            taken.add(cell)

    def _check_resting_place(self, cell: Cell, name: str, key: str) -> None:
        self.board.check_inside(cell, name, key)
        ground = self.board.ground(cell)
        if ground in (BLOCK, HOLE) or cell in self.board.barrier_at:
            what = GROUND_NAMES.get(ground, "a barrier")
            raise PuzzleError(f"{name} starts on {what}, at {show(cell)}", field=key)


def picture_of(value: object) -> str | None:
    """What a notebook shows for a puzzle or a result: SVG, or None if it cannot be drawn."""
    import carom

    try:
        return str(carom.draw(value))
    except PuzzleError:
        return None
