"""BOJ 2178: a maze from corner to corner, in which 1 is open."""

from carom.contests.base import Problem
from carom.rules.drafts import CornerDrafts


class MazeSearch(Problem):
    id = "boj-2178"
    title = "BOJ 2178, maze search"
    names = ("미로 탐색", "maze search")
    rules, drafts = "walk", CornerDrafts
    letters = {"1": "ice", "0": "blocks"}
    sides, seconds, megabytes = range(2, 101), 1, 192
    has_route = True
    examples = (
        ("4 6\n101111\n101010\n101011\n111011\n", 15),
        ("4 6\n110110\n110110\n111111\n111101\n", 9),
        ("2 25\n1011101110111011101110111\n1110111011101110111011101\n", 38),
        ("7 7\n1011111\n1110001\n1000001\n1000001\n1000001\n1000001\n1111111\n", 13),
    )

    def answer(self, cost: int) -> int:
        """The cells on the route, with both ends."""
        return cost + 1 if cost >= 0 else -1
