"""BOJ 1194: walk to any exit of a maze. The keys a to f open the doors A to F."""

from carom import Pose, Rules, Step, Tile

LETTERS = tuple("abcdef")


class Moon(Rules):
    name = "moon"
    letters = {"0": "robot", "1": "goal"}
    tiles = (
        Rules.STANDARD_TILES["blocks"],
        Tile("keys", "Key", "abcdef", variants=LETTERS),
        Tile("doors", "Door", "ABCDEF", variants=LETTERS),
    )
    goal_counts = range(1, 2501)
    one_goal_suffices = True

    def first_state(self):
        return self.puzzle.robots[0].cells[0], frozenset()

    def step(self, state, action):
        (row, col), keys = state
        cell = row + action.vector[0], col + action.vector[1]
        mark = self.board.mark_at.get(cell)
        if not self.board.is_free(cell):
            return "a wall is in the way"
        if mark and mark.tile == "doors" and mark.words[0] not in keys:
            return "the door is locked"
        return Step((cell, keys.union(mark.words) if mark else keys))

    def poses(self, state):
        return {self.puzzle.names[0]: Pose((state[0],))}

    def tiles_now(self, state):
        left = [mark for mark in self.board.marks if mark.words[0] not in state[1]]
        return {tile: [mark for mark in left if mark.tile == tile] for tile in ("keys", "doors")}
