"""BOJ 16197: a button moves both coins one cell. Exactly one of them must fall off the board."""

from carom import Pose, Problem, Rules, Step


class Coins(Rules):
    name = "coins"
    aim = "Drop exactly one coin off the board."
    letters = {"o": "robot"}
    robot_counts = range(2, 3)
    goal_counts = range(1)

    def step(self, state, action):
        if self.won(state):
            return "the game is over"
        down, right = action.vector
        after = []
        for pose in state:
            ((row, col),) = pose.cells
            ahead = row + down, col + right
            if not self.board.inside(ahead):
                after.append(None)
            else:
                after.append(Pose((ahead,)) if self.board.is_free(ahead) else pose)
        return Step(tuple(after)) if any(after) else "both coins would fall"

    def won(self, state):
        return None in state


class TwoCoins(Problem):
    id, title, rules, sides = "boj-16197", "Two coins", "coins", range(1, 21)
    letters = {".": "ice", "#": "blocks", "o": "robot"}
    examples = [("1 2\noo\n", 1), ("6 2\n.#\n.#\n.#\no#\no#\n##\n", 4)]

    def answer(self, cost):
        return cost if cost <= 10 else -1
