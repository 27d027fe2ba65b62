"""A robot that goes one to three cells ahead, or turns a quarter: BOJ 1726."""

from carom import Action, Option, Pose, Rules, Step

CLOCKWISE = ("up", "right", "down", "left")
AHEAD = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
TURNS = {"turn-left": -1, "turn-right": 1}


class Heading(Rules):
    name = "heading"
    title = "Robot with a heading"
    options = (
        Option("facing", "Faces at first", "where the robot faces at first", CLOCKWISE),
        Option(
            "arrival", "Faces at the goal", "where it must face at the goal", ("any", *CLOCKWISE)
        ),
    )
    actions = (
        Action("go1", "1", key="up", label="one cell ahead"),
        Action("go2", "2", key="x", label="two cells ahead"),
        Action("go3", "3", key="c", label="three cells ahead"),
        Action("turn-left", "↺", key="left", label="turn left"),
        Action("turn-right", "↻", key="right", label="turn right"),
    )
    passive_goals = True

    def first_state(self) -> tuple[Pose]:
        return (Pose(self.puzzle.robots[0].cells, self.setting("facing")),)

    def step(self, state: tuple[Pose], action: Action) -> Step | str:
        ((row, col),), facing = state[0]
        if action.word in TURNS:
            turned = CLOCKWISE[(CLOCKWISE.index(facing) + TURNS[action.word]) % 4]
            return Step((Pose(((row, col),), turned),))
        down, right = AHEAD[facing]
        for _ in range(int(action.word[-1])):
            row, col = row + down, col + right
            if not self.board.is_free((row, col)):
                return "a block or the edge is in the way"
        return Step((Pose(((row, col),), facing),))

    def won(self, state: tuple[Pose]) -> bool:
        return super().won(state) and self.goal_facing() in (None, state[0].facing)

    def goal_facing(self) -> str | None:
        return None if self.setting("arrival") == "any" else self.setting("arrival")
