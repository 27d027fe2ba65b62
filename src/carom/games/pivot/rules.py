"""The robot steps one cell, or turns a quarter about either of its two cells."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from carom.model.geometry import add, offset, show
from carom.model.moves import Motion, Pose
from carom.rules.base import ARROWS, Action, Rules, Step

if TYPE_CHECKING:
    from carom.rules.drafts import Drafts
    from carom.search.engine import Engine

# Each with the end about which it turns: 0 is the robot's top or left cell.
TURNS = {
    Action("cw1", "↻1", "e", label="clockwise about end 1"): (0, "cw"),
    Action("ccw1", "↺1", "q", label="anticlockwise about end 1"): (0, "ccw"),
    Action("cw2", "↻2", "c", label="clockwise about end 2"): (1, "cw"),
    Action("ccw2", "↺2", "z", label="anticlockwise about end 2"): (1, "ccw"),
}


class Pivot(Rules):
    name = "pivot"
    title = "Two-cell robot"
    robot_cells = 2
    passive_goals = True
    actions = (*ARROWS, *TURNS)

    def step(self, state: tuple[Pose], action: Action) -> Step | str:
        before, centre = state[0].cells, None
        if action in TURNS:
            end, sense = TURNS[action]
            centre, tip = before[end], before[1 - end]
            down, right = offset(centre, tip)
            arm = (right, -down) if sense == "cw" else (-right, down)
            after = [centre, add(centre, arm)]
            needed = [(add(centre, arm), "land on"), (add(tip, arm), "sweep across")]
        else:
            after = [add(cell, action.vector) for cell in before]
            needed = [(cell, "step onto") for cell in after]
        for cell, verb in needed:
            if not self.board.inside(cell):
                return "the robot would leave the board"
            if not self.board.is_free(cell):
                return f"the robot would {verb} the block at {show(cell)}"
        pose, name = Pose(tuple(sorted(after))), self.puzzle.robots[0].name
        motion = Motion(name, state[0], pose, "turn" if centre else "glide", about=centre)
        return Step((pose,), motions=(motion,))

    def word(self, state: tuple[Pose], action: Action) -> str:
        if action not in TURNS:
            return action.word
        end, sense = TURNS[action]
        return "{}@{},{}".format(sense, *state[0].cells[end])

    def won(self, state: tuple[Pose]) -> bool:
        return self.puzzle.goals[0].cell in state[0].cells

    def engine(self) -> "Engine":
        import carom.games.pivot.engine

        return carom.games.pivot.engine.PivotEngine(self)

    @classmethod
    def kinds(cls) -> Mapping[str, type["Drafts"]]:
        from carom.games.pivot.drafts import PivotDrafts

        return {cls.name: PivotDrafts}
