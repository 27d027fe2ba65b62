"""The robot steps one cell, or turns a quarter about either of its two cells."""

from carom.model.geometry import add, offset, show
from carom.model.messages import Message
from carom.model.moves import Motion, Pose
from carom.rules.base import ARROWS, Action, Rules, Step
from carom.rules.options import Option
from carom.rules.parts import Parts

# Each with the end about which it turns: 0 is the robot's top or left cell.
TURNS = {
    Action("cw1", "↻", "e"): (0, "cw"),
    Action("ccw1", "↺", "q"): (0, "ccw"),
    Action("cw2", "↻", "c"): (1, "cw"),
    Action("ccw2", "↺", "z"): (1, "ccw"),
}
SENSES = {"cw": "clockwise", "ccw": "anticlockwise"}
LYING_ENDS = (("◂", "left"), ("▸", "right"))
UPRIGHT_ENDS = (("▴", "top"), ("▾", "bottom"))


class Pivot(Rules):
    name = "pivot"
    title = "Two-cell robot"
    aim = "Get either end onto the goal. The robot steps, or swings about one end."
    robot_cells = 2
    passive_goals = True
    actions = (*ARROWS, *TURNS)
    options = (
        Option(
            "forward_only",
            "Forward only",
            "the robot moves only right and down, turns about its tail, and must arrive lying flat",
        ),
    )
    parts = Parts(
        kernels="carom.games.pivot.kernels:KERNELS",
        explorer="carom.games.pivot.analysis:PivotExplorer",
        explainer="carom.games.pivot.analysis:PivotExplainer",
        drafts={"pivot": "carom.games.pivot.drafts:PivotDrafts"},
    )

    def step(self, state: tuple[Pose], action: Action) -> Step | str:
        before, centre = state[0].cells, None
        if action in TURNS:
            end, sense = TURNS[action]
            centre, tip = before[end], before[1 - end]
            down, right = offset(centre, tip)
            arm = (right, -down) if sense == "cw" else (-right, down)
            after = [centre, add(centre, arm)]
            needed = [add(centre, arm), add(tip, arm)]  # where it lands, and the corner it sweeps
        else:
            after = needed = [add(cell, action.vector) for cell in before]
        for cell in needed:
            if not self.board.inside(cell):
                return Message("the robot would leave the board")
            if self.board.is_free(cell):
                continue
            if centre is None:
                return Message("the robot would step onto the block at {cell}", cell=show(cell))
            if cell in after:
                return Message("the robot would land on the block at {cell}", cell=show(cell))
            return Message("the robot would sweep across the block at {cell}", cell=show(cell))
        if "forward_only" in self.features and min(after) < before[0]:
            return Message("the robot may not move up or left")
        if "forward_only" in self.features and centre == before[1]:
            return Message("the robot may turn only about its top left cell")
        pose, name = Pose(tuple(sorted(after))), self.puzzle.robots[0].name
        motion = Motion(name, state[0], pose, "turn" if centre else "glide", about=centre)
        return Step((pose,), motions=(motion,))

    def word(self, state: tuple[Pose], action: Action) -> str:
        if action not in TURNS:
            return action.word
        end, sense = TURNS[action]
        return "{}@{},{}".format(sense, *state[0].cells[end])

    def button(self, state: tuple[Pose], action: Action) -> Action:
        """Name each end by where it is now, since a number would change ends in a turn."""
        if action not in TURNS:
            return action
        end, sense = TURNS[action]
        first, second = state[0].cells
        ends = LYING_ENDS if first[0] == second[0] else UPRIGHT_ENDS
        glyph, side = ends[end]
        label = f"{SENSES[sense]} about the {side} end"
        return action._replace(glyph=action.glyph + glyph, label=label)

    def won(self, state: tuple[Pose]) -> bool:
        first, second = state[0].cells
        is_upright = first[1] == second[1]
        if is_upright and "forward_only" in self.features:
            return False
        return self.puzzle.goals[0].cell in (first, second)
