"""The robot steps to a neighbouring cell. It may need a lever, enter blocks, and pay for bends."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from carom.model.geometry import Cell, add, show
from carom.model.mark import Mark
from carom.model.messages import Message, joined
from carom.model.moves import Pose
from carom.model.pickling import pickled_from_carom
from carom.rules.base import Action, Rules, Step
from carom.rules.options import Option
from carom.rules.parts import Parts
from carom.rules.pen import Pen
from carom.rules.pickups import DOORS, GEMS, KEYS, NAMES, Pickups
from carom.rules.tiles import BLOCKS, Tile


def _draw_lever(pen: Pen, mark: Mark) -> None:
    is_pulled = "pulled" in mark.words
    lean = -0.22 if is_pulled else 0.16
    pen.square(0.8, "floor", rounding=0.16)
    pen.line([(-0.2, 0.24), (0.2, 0.24)], "ink", 0.12)
    pen.line([(0, 0.22), (lean, -0.15)], "ink", 0.07)
    pen.disc(0.11, "green" if is_pulled else "trap", at=(lean, -0.18))


LEVERS = Tile("levers", "Lever", "L", ("L", "✓"), _draw_lever, most=1, states=("pulled",))


@pickled_from_carom
class Walker(NamedTuple):
    cell: Cell
    pulled: bool  # It is also true where there is no lever.
    breaks: int  # the blocks that it may still enter
    axis: int = -1  # of its last step, if bends have a price: 0 vertical, 1 horizontal
    gone: frozenset[Cell] = frozenset()  # the cells of the gems and keys that were taken


class Walk(Rules):
    name = "walk"
    title = "Maze walk"
    aim = "Walk to the goal, one cell at a time. If there is a lever, go there first."
    tiles = (BLOCKS, LEVERS, GEMS, KEYS, DOORS)
    options = (
        Option("breaks", "Blocks to enter", "the blocks that may be entered", range(10_001)),
        Option("bend_price", "Bend price", "what a right-angle bend costs extra", range(10**6 + 1)),
    )
    letters = {"S": "robot", "E": "goal", "X": "blocks", "O": "ice"}  # noqa: RUF012
    goal_counts = range(2)
    passive_goals = True
    parts = Parts(
        kernels="carom.games.walk.kernels:KERNELS",
        explorer="carom.games.walk.analysis:WalkExplorer",
        explainer="carom.games.walk.analysis:WalkExplainer",
    )

    def first_state(self) -> Walker:
        self.lever = next((mark.cells[0] for mark in self.board.marks_of(LEVERS.name)), None)
        self.pickups = Pickups(self.board)
        self.has_pickups = not NAMES.isdisjoint(self.features)
        self.price: int = self.setting("bend_price")
        self.priced = self.price > 0
        start = self.puzzle.robots[0].cells[0]
        return Walker(start, self.lever in (None, start), self.setting("breaks"))

    def step(self, state: Walker, action: Action) -> Step | str:
        cell, axis = add(state.cell, action.vector), abs(action.vector[1])
        if not self.board.inside(cell):
            return Message("the robot would leave the board")
        is_locked = self.pickups.is_locked(cell, state.gone)
        breaks = state.breaks if self.board.is_free(cell) and not is_locked else state.breaks - 1
        if breaks < 0 and is_locked:
            return Message("the door at {cell} is locked", cell=show(cell))
        if breaks < 0:
            if self.setting("breaks"):
                return Message(
                    "the block at {cell} is in the way, and it may enter no more", cell=show(cell)
                )
            return Message("the block at {cell} is in the way", cell=show(cell))
        pulled = state.pulled or cell == self.lever
        gone = self.pickups.after_entering(cell, state.gone)
        after = Walker(cell, pulled, breaks, axis if self.price else -1, gone)
        is_bend = state.axis == 1 - axis
        return Step(after, 1 + self.price if is_bend else 1)

    def poses(self, state: Walker) -> Mapping[str, Pose]:
        return {self.puzzle.robots[0].name: Pose((state.cell,))}

    def tiles_now(self, state: Walker) -> Mapping[str, Iterable[Any]]:
        tiles: dict[str, Iterable[Any]] = {}
        if self.has_pickups:
            tiles |= self.pickups.tiles_left(state.gone)._asdict()
        if self.lever:
            tiles[LEVERS.name] = [(*self.lever, "pulled") if state.pulled else self.lever]
        return tiles

    def won(self, state: Walker) -> bool:
        is_on_goal = all(goal.cell == state.cell for goal in self.puzzle.goals)
        return is_on_goal and state.pulled and self.pickups.gems <= state.gone

    def shortfall(self, state: Walker) -> str:
        lever = "" if state.pulled else Message("The goal counts only after the lever.")
        return joined(filter(None, [lever, self.pickups.shortfall(state.gone)]), " ")
