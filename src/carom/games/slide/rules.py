"""A move sends one robot on until something stops it."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import pairwise
from math import perm
from typing import NamedTuple

from carom.games.slide.tiles import CHANGING, CRACKED, CRATES, ONE_WAY, PLATES, TELEPORTERS, is_shut
from carom.model import board
from carom.model.errors import PuzzleError
from carom.model.geometry import (
    DIRECTION_TERMS,
    DIRECTIONS,
    DOWN,
    LEFT,
    RIGHT,
    UP,
    VECTORS,
    Cell,
    show,
)
from carom.model.limits import MAX_CELLS, MAX_ROBOTS
from carom.model.loading import resolve
from carom.model.messages import Message, robot_name
from carom.model.moves import Motion, Pose
from carom.model.pickling import pickled_from_carom
from carom.model.puzzle import Puzzle, Setting
from carom.rules.base import ARROWS, Action, Rules, Step
from carom.rules.options import Option
from carom.rules.parts import Parts
from carom.rules.pickups import DOORS, GEMS, KEYS
from carom.rules.tiles import BARRIERS, BLOCKS, FLOOR, HOLES, WALLS

VERTICAL, HORIZONTAL = 1, 2  # the axes along which a robot has travelled, as bits
TURNED = VERTICAL | HORIZONTAL
AXIS_OF = {UP: VERTICAL, DOWN: VERTICAL, LEFT: HORIZONTAL, RIGHT: HORIZONTAL}
NO_HEADING = -1
# What may be in a robot's way.
WALL, EDGE = Message("a wall"), Message("the edge")
BLOCK, ONE_WAY_CELL = Message("a block"), Message("a one-way cell")
DEFLECTIONS = {
    "/": {RIGHT: UP, UP: RIGHT, LEFT: DOWN, DOWN: LEFT},
    "\\": {RIGHT: DOWN, DOWN: RIGHT, LEFT: UP, UP: LEFT},
}


@pickled_from_carom
class Slider(NamedTuple):
    """Where one robot is, and as much of its past as the rules in force need."""

    cell: Cell
    axes: int = 0  # along which it has travelled, under must_turn
    heading: int = (
        NO_HEADING  # the direction in which its last move ended, while it may not go back
    )


State = tuple[Slider, ...]


class Path(NamedTuple):
    """The way that one robot slides.

    If it ends on a teleporter, `exit` is the other of the pair.
    """

    end: Cell
    heading: int
    axes: int
    corners: tuple[Cell, ...]
    exit: Cell | None


class Slide(Rules):
    """Action `4 * robot + direction` slides that robot."""

    name = "slide"
    title = "Sliding"
    aim = "Get {robot} to stop on the goal. A robot slides until something stops it."
    tiles = (
        *(BLOCKS, WALLS, FLOOR, HOLES, BARRIERS, TELEPORTERS, ONE_WAY),
        *(GEMS, KEYS, DOORS, CRACKED, PLATES, CRATES),
    )
    options = (
        Option("must_turn", "Must turn", "a robot must turn before it meets a goal"),
        Option("no_rebounds", "No rebounds", "a robot may never go straight back"),
        Option("no_reversals", "No reversals", "a robot may not go straight back on the next move"),
        Option("anywhere", "Anywhere", "the goals are a shape, which may be formed anywhere"),
        Option("by_distance", "By distance", "a move costs the cells that the robot travels"),
    )
    letters = {"R": "robot", "S": "robot", "F": "goal+floor", "Q": "robot+floor"}  # noqa: RUF012
    robot_counts = range(1, MAX_ROBOTS + 1)
    goal_counts = range(MAX_CELLS + 1)

    parts = Parts(
        kernels="carom.games.slide.kernels:KERNELS",
        explorer="carom.games.slide.explorer:SlideExplorer",
        distances="carom.games.slide.distances:SlideDistances",
        explainer="carom.games.slide.explainer:SlideExplainer",
        census="carom.games.slide.census:SlideCensus",
        drafts={
            "slide": "carom.games.slide.drafts:SlideDrafts",
            "game": "carom.games.slide.deals:Deals",
        },
    )

    @classmethod
    def of(cls, puzzle: Puzzle) -> Rules:
        if CHANGING.isdisjoint(puzzle.board.tiles):
            return cls(puzzle)
        rules: Rules = resolve("carom.games.slide.changing:ChangingSlide")(puzzle)
        return rules

    @staticmethod
    @lru_cache(64)
    def actions_of(names: tuple[str, ...]) -> tuple[Action, ...]:
        return tuple(arrow._replace(robot=name) for name in names for arrow in ARROWS)

    def first_state(self) -> State:
        self.names = self.puzzle.names
        self.actions = self.actions_of(self.names)
        self.must_turn = "must_turn" in self.features
        self.no_rebounds = "no_rebounds" in self.features
        # no_rebounds forbids all that no_reversals does.
        self.no_reversals = "no_reversals" in self.features and not self.no_rebounds
        self.goals_are_a_shape = has_shape(self)
        self.priced = "by_distance" in self.features
        return tuple([Slider(cells[0]) for _, cells in self.puzzle.robots])

    def step(self, state: State, action: Action) -> Step | str:
        name, direction = action.robot, DIRECTIONS.index(action.word)
        robot = self.names.index(name)
        start, axes, last_heading = state[robot]
        others = {s.cell: n for s, n in zip(state, self.names, strict=True) if n != name}
        if last_heading == direction ^ 1:
            return self._may_not_go_back(name, last_heading)
        if obstacle := self._obstacle(start, direction, others):
            return Message(
                "{name} cannot move {direction}: {obstacle} is in the way",
                name=robot_name(name),
                direction=DIRECTION_TERMS[direction],
                obstacle=obstacle,
            )

        path = self._slide(name, start, direction, others)
        if isinstance(path, str):
            return path
        end, axes = path.exit or path.end, axes | path.axes
        if end in others:
            return Message(
                "{name} cannot teleport to {cell}: {other} is there",
                name=robot_name(name),
                cell=show(end),
                other=robot_name(others[end]),
            )
        if end == start:
            return Message("{name} would end where it began", name=robot_name(name))
        goals_after_turning = self.goals_of(name) if self.must_turn else []
        if axes != TURNED and end in goals_after_turning:
            return Message(
                "{name} may not stop on its goal at {cell} before it has turned",
                name=robot_name(name),
                cell=show(end),
            )

        motions = [Motion(name, Pose((start,)), Pose((path.end,)), "glide", path.corners)]
        if path.exit:
            motions.append(Motion(name, Pose((path.end,)), Pose((path.exit,)), "jump"))
        # Remember only what can matter later, so that positions which play alike are equal.
        heading = path.heading if self.no_rebounds or self.no_reversals else NO_HEADING
        after = Slider(end, axes if goals_after_turning else 0, heading)
        if self.no_reversals:
            state = _without_headings(state)
        cost = _length_of((start, *path.corners, path.end)) if self.priced else 1
        return Step((*state[:robot], after, *state[robot + 1 :]), cost, tuple(motions))

    def poses(self, state: State) -> Mapping[str, Pose]:
        return {name: Pose((s.cell,)) for name, s in zip(self.names, state, strict=True)}

    def won(self, state: State) -> bool:
        if self.goals_are_a_shape:
            return super().won(state)
        for goal in self.puzzle.goals:
            for slider, name in zip(state, self.names, strict=True):
                if slider.cell == goal.cell and self.puzzle.accepts(goal, name):
                    if self.must_turn and slider.axes != TURNED:
                        return False
                    break
            else:
                return False
        return True

    def shortfall(self, state: State) -> str:
        return Message("Only a robot that has turned meets a goal.") if self.must_turn else ""

    def summary(self) -> list[str]:
        puzzle = self.puzzle
        if len(puzzle.robots) == 1 and not puzzle.settings:
            return []
        if puzzle.settings == {"by_distance": True}:
            return [Message("priced by distance")]
        if puzzle.settings == {"anywhere": True}:
            return [Message("the shape may be anywhere")]
        turning = Message("must turn") if self.must_turn else Message("need not turn")
        if self.no_reversals:
            return [turning, Message("no reversals")]
        return [
            turning,
            Message("no rebounds") if self.no_rebounds else Message("rebounds allowed"),
        ]

    def with_reversals(self) -> "Slide":
        return Slide(self.puzzle.replace(no_reversals=False)).resume(_without_headings(self.start))

    def goals_of(self, name: str) -> list[Cell]:
        return [goal.cell for goal in self.puzzle.goals if self.puzzle.accepts(goal, name)]

    def robots_held_back(self) -> list[str]:
        """The robots for which must_turn could forbid anything.

        One that starts off the row and the column of its goal will have turned when it arrives,
        unless a teleporter takes it there.
        """
        if not self.must_turn:
            return []
        can_teleport = TELEPORTERS.name in self.board.tiles
        return [
            name
            for name, ((row, col), axes, _) in zip(self.names, self.start, strict=True)
            if axes != TURNED
            and any(
                can_teleport or row == goal[0] or col == goal[1] for goal in self.goals_of(name)
            )
        ]

    def _slide(self, name: str, start: Cell, direction: int, others: dict[Cell, str]) -> Path | str:
        """Follow a robot from cell to cell until it stops, or say why it may not go that way."""
        is_walled, ground_at, marks = self.board.walled, self.board.ground, self.board.mark_at
        cell, heading, ground = start, direction, 0
        corners: tuple[Cell, ...] = ()
        axes = 0
        while ground != board.FLOOR and not is_walled(cell, heading):
            down, right = VECTORS[heading]
            ahead = cell[0] + down, cell[1] + right
            ground, mark = ground_at(ahead), marks.get(ahead)
            if ground == board.BLOCK or ahead in others or (mark and is_shut(mark, heading)):
                break
            cell = ahead
            axes |= AXIS_OF[heading]
            if ground == board.HOLE:
                return Message(
                    "{name} would fall into the hole at {cell}",
                    name=robot_name(name),
                    cell=show(cell),
                )
            if mark and mark.tile == TELEPORTERS.name:
                first, second = mark.cells
                return Path(cell, heading, axes, corners, exit=second if cell == first else first)
            # A slide can be retraced backwards, so an endless one must come round to its start.
            if cell == start and heading == direction and ground != board.FLOOR:
                return Message(
                    "{name} would circle between the barriers for ever", name=robot_name(name)
                )
            if mark and mark.tile == BARRIERS.name:
                slant, color = mark.words
                if color != name:
                    heading = DEFLECTIONS[slant][heading]
                    corners += (cell,)

        if cell in marks and marks[cell].tile == BARRIERS.name:
            return Message(
                "{name} would stop on the barrier at {cell}", name=robot_name(name), cell=show(cell)
            )
        return Path(cell, heading, axes, corners, exit=None)

    def _may_not_go_back(self, name: str, heading: int) -> Message:
        robot, direction = robot_name(name), DIRECTION_TERMS[heading]
        if self.no_reversals:
            return Message(
                "{name} has just moved {direction}, and may not reverse",
                name=robot,
                direction=direction,
            )
        return Message(
            "{name} last moved {direction}, and may not rebound", name=robot, direction=direction
        )

    def _obstacle(self, cell: Cell, heading: int, others: dict[Cell, str]) -> str | None:
        down, right = VECTORS[heading]
        ahead = cell[0] + down, cell[1] + right
        if self.board.walled(cell, heading):
            return WALL if self.board.inside(ahead) else EDGE
        if self.board.ground(ahead) == board.BLOCK:
            return BLOCK
        mark = self.board.mark_at.get(ahead)
        if mark and is_shut(mark, heading):
            return ONE_WAY_CELL
        return robot_name(others[ahead]) if ahead in others else None


def has_shape(rules: Rules) -> bool:
    """Whether the goals may be met anywhere. Then must_turn has no cell to keep a robot from."""
    if {"anywhere", "must_turn"} <= rules.features:
        cause = Message(
            "a puzzle with {tiles} cannot have {other}", tiles="anywhere", other="must_turn"
        )
        raise PuzzleError(cause, field="must_turn")
    return "anywhere" in rules.features and bool(rules.puzzle.goals)


def most_positions(cells: int, robots: int, settings: Mapping[str, Setting]) -> int:
    """Positions differ in the robots' cells, the runner's axes, and the robots' headings."""
    axes = 4 if settings.get("must_turn") else 1
    headings = 1
    if settings.get("no_rebounds"):
        headings = 5**robots  # Each robot has one of four headings, or none.
    elif settings.get("no_reversals"):
        headings = 4 * robots + 1  # Only the last mover has a heading.
    return axes * headings * perm(cells, robots)


def _without_headings(state: State) -> State:
    return tuple([Slider(cell, axes) for cell, axes, _ in state])


def _length_of(corners: Iterable[Cell]) -> int:
    return sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairwise(corners))
