"""The robot steps to a neighbouring cell of a maze. Tiles and options add to that."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from carom.games.walk.fire import Fire
from carom.games.walk.tiles import FIRE, LEVERS, PRICES
from carom.model.geometry import DIRECTIONS, Cell, add, show
from carom.model.limits import MAX_CELLS
from carom.model.messages import Message, joined
from carom.model.moves import Change, Pose
from carom.model.pickling import pickled_from_carom
from carom.rules.base import ARROWS, Action, Rules, Step
from carom.rules.options import Option
from carom.rules.parts import Parts
from carom.rules.pickups import DOORS, GEMS, KEYS, NAMES, Pickups
from carom.rules.tiles import BLOCKS

# A knight's jump is numbered by the hour to which it points on a clock.
JUMPS = (
    Action("jump1", "↑↗", vector=(-2, 1), label="jump two up, one right"),
    Action("jump2", "→↗", vector=(-1, 2), label="jump two right, one up"),
    Action("jump4", "→↘", vector=(1, 2), label="jump two right, one down"),
    Action("jump5", "↓↘", vector=(2, 1), label="jump two down, one right"),
    Action("jump7", "↓↙", vector=(2, -1), label="jump two down, one left"),
    Action("jump8", "←↙", vector=(1, -2), label="jump two left, one down"),
    Action("jump10", "←↖", vector=(-1, -2), label="jump two left, one up"),
    Action("jump11", "↑↖", vector=(-2, -1), label="jump two up, one left"),
)
ANY_WAY = "any"


@pickled_from_carom
class Walker(NamedTuple):
    cell: Cell  # It is off the board once the walker has left.
    pulled: bool  # It is also true where there is no lever.
    breaks: int  # the blocks that it may still enter
    axis: int = -1  # of its last step, if bends have a price: 0 vertical, 1 horizontal
    gone: frozenset[Cell] = frozenset()  # the cells of the gems and keys that were taken
    jumps: int = 0  # that it may still make
    facing: str | None = None  # if the puzzle gives it a front
    minute: int = 0  # for as long as a fire spreads


class Walk(Rules):
    name = "walk"
    title = "Maze walk"
    aim = "Walk to the goal, one cell at a time."
    tiles = (BLOCKS, LEVERS, GEMS, KEYS._replace(most=None), DOORS, PRICES, FIRE)
    options = (
        Option("breaks", "Blocks to enter", "the blocks that may be entered", range(10_001)),
        Option("bend_price", "Bend price", "what a right-angle bend costs extra", range(10**6 + 1)),
        Option(
            "facing", "Faces at first", "where the robot faces at first", (ANY_WAY, *DIRECTIONS)
        ),
        Option("knight_jumps", "Knight's jumps", "the jumps that may be made", range(10_001)),
        Option("knight_only", "Knight", "every move is a knight's jump"),
        Option("leave_board", "Leave the board", "a step off the board wins", is_aim=True),
    )
    letters = {"S": "robot", "E": "goal", "X": "blocks", "O": "ice"}  # noqa: RUF012
    goal_counts = range(MAX_CELLS + 1)
    one_goal_suffices = True
    parts = Parts(
        kernels="carom.games.walk.kernels:KERNELS",
        explorer="carom.games.walk.analysis:WalkExplorer",
        explainer="carom.games.walk.analysis:WalkExplainer",
    )

    def first_state(self) -> Walker:
        self.lever = next((mark.cells[0] for mark in self.board.marks_of(LEVERS.name)), None)
        self.pickups = Pickups(self.board)
        self.has_pickups = not NAMES.isdisjoint(self.features)
        self.has_fire = FIRE.name in self.features
        self.may_leave = "leave_board" in self.features
        self.passive_goals = not self.has_fire  # A goal stops a fire.
        self.price: int = self.setting("bend_price")
        self.priced = self.price > 0 or PRICES.name in self.features
        self.is_knight = "knight_only" in self.features
        jumps = 0 if self.is_knight else self.setting("knight_jumps")
        self.actions = JUMPS if self.is_knight else ARROWS + JUMPS if jumps else ARROWS

        start, facing = self.puzzle.robots[0].cells[0], self.setting("facing")
        walker = Walker(start, self.lever in (None, start), self.setting("breaks"), jumps=jumps)
        return walker if facing == ANY_WAY else walker._replace(facing=facing)

    @cached_property
    def prices(self) -> dict[Cell, int]:
        return {mark.cells[0]: int(mark.words[0]) for mark in self.board.marks_of(PRICES.name)}

    @cached_property
    def fire(self) -> Fire:
        return Fire(self.board, [*self._goal_at, *self.pickups.doors])

    def step(self, state: Walker, action: Action) -> Step | str:
        board, cell = self.board, add(state.cell, action.vector)
        is_jump = action.word not in DIRECTIONS
        if self.may_leave and not board.inside(state.cell):
            return Message("the game is over")
        if is_jump and not (self.is_knight or state.jumps):
            return Message("the robot has no jump left")

        breaks = state.breaks
        is_locked = self.pickups.is_locked(cell, state.gone)
        if is_locked or not board.is_free(cell):
            if board.inside(cell):
                breaks -= 1
            elif not self.may_leave:
                return Message("the robot would leave the board")
            if breaks < 0:
                return self._why_closed(cell, is_locked)

        minute = state.minute
        if self.has_fire:
            minute = min(minute + 1, self.fire.last_minute)
            if board.inside(cell) and self.fire.burns(cell, minute):
                return Message("the fire gets to {cell} first", cell=show(cell))

        gone = self.pickups.after_entering(cell, state.gone)
        pulled = state.pulled or cell == self.lever
        changes: tuple[Change, ...] = ()
        if minute > state.minute and (gone, pulled) == (state.gone, state.pulled):
            changes = self.fire.changes_in(minute)  # Comparing all the burning cells is slow.
        cost = self.prices.get(cell, 1)
        axis, jumps, facing = state.axis, state.jumps, state.facing
        if is_jump:
            jumps = max(0, jumps - 1)
        else:
            cost += self.price * self.bends(state, action)
            axis = abs(action.vector[1]) if self.price else -1
            facing = facing and action.word
        return Step(
            Walker(cell, pulled, breaks, axis, gone, jumps, facing, minute), cost, (), changes
        )

    @staticmethod
    def bends(state: Walker, step: Action) -> int:
        """A robot that has a front must bend twice to go back. Any other simply reverses."""
        if state.facing is None:
            return int(state.axis == 1 - abs(step.vector[1]))
        old, new = DIRECTIONS.index(state.facing), DIRECTIONS.index(step.word)
        if old == new:
            return 0
        return 2 if old == new ^ 1 else 1

    def poses(self, state: Walker) -> Mapping[str, Pose]:
        if not self.board.inside(state.cell):
            return {}
        return {self.puzzle.robots[0].name: Pose((state.cell,), state.facing)}

    def tiles_now(self, state: Walker) -> Mapping[str, Iterable[Any]]:
        tiles: dict[str, Iterable[Any]] = {}
        if self.has_pickups:
            tiles |= self.pickups.tiles_left(state.gone)._asdict()
        if self.lever:
            tiles[LEVERS.name] = [(*self.lever, "pulled") if state.pulled else self.lever]
        if self.has_fire:
            tiles[FIRE.name] = self.fire.cells_at(state.minute)
        return tiles

    def won(self, state: Walker) -> bool:
        if self.may_leave and not self.board.inside(state.cell):
            has_arrived = True
        else:
            has_arrived = state.cell in self._goal_at or not (self._goal_at or self.may_leave)
        return has_arrived and state.pulled and self.pickups.gems <= state.gone

    def shortfall(self, state: Walker) -> str:
        lever = "" if state.pulled else Message("The goal counts only after the lever.")
        return joined(filter(None, [lever, self.pickups.shortfall(state.gone)]), " ")

    def _why_closed(self, cell: Cell, is_locked: bool) -> Message:
        if is_locked:
            return Message("the door at {cell} is locked", cell=show(cell))
        if self.setting("breaks"):
            return Message(
                "the block at {cell} is in the way, and it may enter no more", cell=show(cell)
            )
        return Message("the block at {cell} is in the way", cell=show(cell))
