"""A move sends one robot on until something stops it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from carom.games.slide.tiles import ONE_WAY, TELEPORTERS
from carom.model import board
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
from carom.model.messages import Message, robot_name
from carom.model.moves import Motion, Pose
from carom.model.puzzle import ANY
from carom.rules.base import ARROWS, Action, Rules, Step
from carom.rules.options import Option
from carom.rules.tiles import BARRIERS, BLOCKS, FLOOR, HOLES, WALLS

if TYPE_CHECKING:
    from carom.rules.drafts import Drafts
    from carom.search.engine import Engine

TURNED = 3
# What may be in a robot's way.
WALL, EDGE = Message("a wall"), Message("the edge")
BLOCK, ONE_WAY_CELL = Message("a block"), Message("a one-way cell")
DEFLECTIONS = {
    "/": {RIGHT: UP, UP: RIGHT, LEFT: DOWN, DOWN: LEFT},
    "\\": {RIGHT: DOWN, DOWN: RIGHT, LEFT: UP, UP: LEFT},
}


class Slider(NamedTuple):
    """Where one robot is, and as much of its past as the rules in force need."""

    cell: Cell
    axes: int = 0  # for must_turn: 1 once it has travelled vertically, 2 horizontally, 3 both
    heading: int = -1  # the direction in which its last move ended, while it may not go back


State = tuple[Slider, ...]


class Slide(Rules):
    """Action `4 * robot + direction` slides that robot."""

    name = "slide"
    title = "Sliding"
    aim = "Get {robot} to stop on the goal. A robot slides until something stops it."
    tiles = (BLOCKS, WALLS, FLOOR, HOLES, BARRIERS, TELEPORTERS, ONE_WAY)
    options = (
        Option("must_turn", "Must turn", "a robot must turn before it meets a goal"),
        Option("no_rebounds", "No rebounds", "a robot may never go straight back"),
        Option("no_reversals", "No reversals", "a robot may not go straight back on the next move"),
    )
    letters = {"R": "robot", "S": "robot", "F": "goal+floor", "Q": "robot+floor"}  # noqa: RUF012
    robot_counts = range(1, MAX_ROBOTS + 1)
    goal_counts = range(1, MAX_CELLS + 1)

    def first_state(self) -> State:
        self.names = self.puzzle.names
        self.actions = _actions(self.names)
        # no_rebounds forbids all that this does.
        is_asked = ("no_reversals", True) in self.puzzle.options
        self.no_reversals = is_asked and not self.puzzle.no_rebounds
        return tuple([Slider(cells[0]) for _, cells in self.puzzle.robots])

    def step(self, state: State, action: Action) -> Step | str:
        name, direction = action.robot, DIRECTIONS.index(action.word)
        robot = self.names.index(name)
        start, axes, last_heading = state[robot]
        if last_heading == direction ^ 1:
            if self.no_reversals:
                return Message(
                    "{name} has just moved {direction}, and may not reverse",
                    name=robot_name(name),
                    direction=DIRECTION_TERMS[last_heading],
                )
            return Message(
                "{name} last moved {direction}, and may not rebound",
                name=robot_name(name),
                direction=DIRECTION_TERMS[last_heading],
            )

        others = {s.cell: n for s, n in zip(state, self.names, strict=True) if n != name}
        walled, ground_at, barriers = self.board.walled, self.board.ground, self.board.barrier_at
        cell, heading, ground = start, direction, 0
        if obstacle := self._obstacle(cell, heading, others):
            return Message(
                "{name} cannot move {direction}: {obstacle} is in the way",
                name=robot_name(name),
                direction=DIRECTION_TERMS[direction],
                obstacle=obstacle,
            )

        marks, beyond = self.board.mark_at, None
        via: tuple[Cell, ...] = ()
        while ground != board.FLOOR and not walled(cell, heading):
            down, right = VECTORS[heading]
            ahead = cell[0] + down, cell[1] + right
            if (ground := ground_at(ahead)) == board.BLOCK or ahead in others:
                break
            if (mark := marks.get(ahead)) and _bars(mark, heading):
                break
            cell, axes = ahead, axes | 1 << (heading >> 1)
            if mark and mark.tile == TELEPORTERS.name:
                beyond = mark.cells[mark.cells[0] == cell]
                break
            if ground == board.HOLE:
                return Message(
                    "{name} would fall into the hole at {cell}",
                    name=robot_name(name),
                    cell=show(cell),
                )
            # A slide can be retraced backwards, so an endless one must come round to its start.
            if cell == start and heading == direction and ground != board.FLOOR:
                return Message(
                    "{name} would circle between the barriers for ever", name=robot_name(name)
                )
            if cell in barriers and barriers[cell].color != name:
                heading = DEFLECTIONS[barriers[cell].slant][heading]
                via += (cell,)

        if cell in barriers:
            return Message(
                "{name} would stop on the barrier at {cell}", name=robot_name(name), cell=show(cell)
            )
        motions = [Motion(name, Pose((start,)), Pose((cell,)), "glide", via)]
        if beyond:
            if beyond in others:
                return Message(
                    "{name} cannot teleport to {cell}: {other} is there",
                    name=robot_name(name),
                    cell=show(beyond),
                    other=robot_name(others[beyond]),
                )
            motions.append(Motion(name, Pose((cell,)), Pose((beyond,)), "jump"))
            cell = beyond
        if cell == start:
            return Message("{name} would end where it began", name=robot_name(name))
        goals = self.goals_of(name) if self.puzzle.must_turn else []
        if axes != TURNED and cell in goals:
            return Message(
                "{name} may not stop on its goal at {cell} before it has turned",
                name=robot_name(name),
                cell=show(cell),
            )

        # Remember only what can matter later, so that positions which play alike are equal.
        keeps_heading = self.puzzle.no_rebounds or self.no_reversals
        after = Slider(cell, axes if goals else 0, heading if keeps_heading else -1)
        state = _without_headings(state) if self.no_reversals else state
        return Step((*state[:robot], after, *state[robot + 1 :]), 1, tuple(motions))

    def poses(self, state: State) -> Mapping[str, Pose]:
        return {name: Pose((s.cell,)) for name, s in zip(self.names, state, strict=True)}

    def won(self, state: State) -> bool:
        for cell, wanted in self.puzzle.goals:
            for slider, name in zip(state, self.names, strict=True):
                if slider.cell == cell and wanted in (name, ANY):
                    if self.puzzle.must_turn and slider.axes != TURNED:
                        return False
                    break
            else:
                return False
        return True

    def shortfall(self, state: State) -> str:
        return (
            Message("Only a robot that has turned meets a goal.") if self.puzzle.must_turn else ""
        )

    def summary(self) -> list[str]:
        puzzle = self.puzzle
        if len(puzzle.robots) == 1 and not puzzle.settings:
            return []
        turning = Message("must turn") if puzzle.must_turn else Message("need not turn")
        if self.no_reversals:
            return [turning, Message("no reversals")]
        return [
            turning,
            Message("no rebounds") if puzzle.no_rebounds else Message("rebounds allowed"),
        ]

    def with_reversals(self) -> "Slide":
        return Slide(self.puzzle.replace(no_reversals=False)).resume(_without_headings(self.start))

    def engine(self) -> "Engine":
        import carom.games.slide.engine

        return carom.games.slide.engine.SlideEngine(self)

    @classmethod
    def kinds(cls) -> Mapping[str, type["Drafts"]]:
        from carom.games.slide.drafts import Deals, SlideDrafts

        return {cls.name: SlideDrafts, "game": Deals}

    def goals_of(self, name: str) -> list[Cell]:
        return [goal.cell for goal in self.puzzle.goals if goal.accepts(name)]

    def _obstacle(self, cell: Cell, heading: int, others: dict[Cell, str]) -> str | None:
        down, right = VECTORS[heading]
        ahead = cell[0] + down, cell[1] + right
        if self.board.walled(cell, heading):
            return WALL if self.board.inside(ahead) else EDGE
        if self.board.ground(ahead) == board.BLOCK:
            return BLOCK
        if (mark := self.board.mark_at.get(ahead)) and _bars(mark, heading):
            return ONE_WAY_CELL
        return robot_name(others[ahead]) if ahead in others else None


def _bars(mark: board.Mark, heading: int) -> bool:
    return mark.tile == ONE_WAY.name and mark.words[0] != DIRECTIONS[heading]


def _without_headings(state: State) -> State:
    return tuple([Slider(cell, axes) for cell, axes, _ in state])


@lru_cache(64)
def _actions(names: tuple[str, ...]) -> tuple[Action, ...]:
    return tuple(arrow._replace(robot=name) for name in names for arrow in ARROWS)
