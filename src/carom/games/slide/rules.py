"""A move sends one robot on until something stops it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from carom.games.slide.tiles import ONE_WAY, TELEPORTERS
from carom.model import board
from carom.model.geometry import DIRECTIONS, DOWN, LEFT, RIGHT, UP, VECTORS, Cell, show
from carom.model.limits import MAX_CELLS, MAX_ROBOTS
from carom.model.moves import Motion, Pose
from carom.model.puzzle import ANY
from carom.rules.base import ARROWS, Action, Rules, Step
from carom.rules.options import Option
from carom.rules.tiles import BARRIERS, BLOCKS, FLOOR, HOLES, WALLS

if TYPE_CHECKING:
    from carom.rules.drafts import Drafts
    from carom.search.engine import Engine

TURNED = 3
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
                return f"{name} has just moved {DIRECTIONS[last_heading]}, and may not reverse"
            return f"{name} last moved {DIRECTIONS[last_heading]}, and may not rebound"

        others = {s.cell: n for s, n in zip(state, self.names, strict=True) if n != name}
        walled, ground_at, barriers = self.board.walled, self.board.ground, self.board.barrier_at
        cell, heading, ground = start, direction, 0
        if obstacle := self._obstacle(cell, heading, others):
            return f"{name} cannot move {action.word}: {obstacle} is in the way"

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
                return f"{name} would fall into the hole at {show(cell)}"
            # A slide can be retraced backwards, so an endless one must come round to its start.
            if cell == start and heading == direction and ground != board.FLOOR:
                return f"{name} would circle between the barriers for ever"
            if cell in barriers and barriers[cell].color != name:
                heading = DEFLECTIONS[barriers[cell].slant][heading]
                via += (cell,)

        if cell in barriers:
            return f"{name} would stop on the barrier at {show(cell)}"
        motions = [Motion(name, Pose((start,)), Pose((cell,)), "glide", via)]
        if beyond:
            if beyond in others:
                return f"{name} cannot teleport to {show(beyond)}: {others[beyond]} is there"
            motions.append(Motion(name, Pose((cell,)), Pose((beyond,)), "jump"))
            cell = beyond
        if cell == start:
            return f"{name} would end where it began"
        goals = self.goals_of(name) if self.puzzle.must_turn else []
        if axes != TURNED and cell in goals:
            return f"{name} may not stop on its goal at {show(cell)} before it has turned"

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
        return "Only a robot that has turned meets a goal." * self.puzzle.must_turn

    def summary(self) -> list[str]:
        puzzle = self.puzzle
        if len(puzzle.robots) == 1 and not puzzle.settings:
            return []
        turning = "must turn" if puzzle.must_turn else "need not turn"
        if self.no_reversals:
            return [turning, "no reversals"]
        return [turning, "no rebounds" if puzzle.no_rebounds else "rebounds allowed"]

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
            return "a wall" if self.board.inside(ahead) else "the edge"
        if self.board.ground(ahead) == board.BLOCK:
            return "a block"
        if (mark := self.board.mark_at.get(ahead)) and _bars(mark, heading):
            return "a one-way cell"
        return others.get(ahead)


def _bars(mark: board.Mark, heading: int) -> bool:
    return mark.tile == ONE_WAY.name and mark.words[0] != DIRECTIONS[heading]


def _without_headings(state: State) -> State:
    return tuple([Slider(cell, axes) for cell, axes, _ in state])


@lru_cache(64)
def _actions(names: tuple[str, ...]) -> tuple[Action, ...]:
    return tuple(arrow._replace(robot=name) for name in names for arrow in ARROWS)
