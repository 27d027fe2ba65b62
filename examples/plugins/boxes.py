"""A walker pushes boxes one cell at a time, until each plate holds one."""

from carom import Pose, Rules, Step, Tile


class Boxes(Rules):
    name = "boxes"
    aim = "Push a box onto each plate."
    tiles = (
        Rules.STANDARD_TILES["blocks"],
        Tile("plates", "Plate", "X", is_aim=True, needs=("boxes",)),
        Tile("boxes", "Box", "B", lies_on=("plates",), is_solid=True),
    )
    goal_counts = range(1)

    def first_state(self):
        self.plates = {mark.cells[0] for mark in self.board.marks_of("plates")}
        boxes = frozenset(mark.cells[0] for mark in self.board.marks_of("boxes"))
        return self.puzzle.robots[0].cells[0], boxes

    def step(self, state, action):
        ((row, col), boxes), (down, right) = state, action.vector
        ahead, beyond = (row + down, col + right), (row + 2 * down, col + 2 * right)
        if ahead not in boxes:
            return Step((ahead, boxes)) if self.board.is_free(ahead) else "the way is closed"
        if beyond in boxes or not self.board.is_free(beyond):
            return "the box cannot move"
        return Step((ahead, boxes - {ahead} | {beyond}))

    def poses(self, state):
        return {self.puzzle.names[0]: Pose((state[0],))}

    def tiles_now(self, state):
        return {"boxes": state[1]}

    def won(self, state):
        return self.plates <= state[1]
