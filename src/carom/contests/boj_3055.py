"""BOJ 3055: a hedgehog must reach the den before the water does."""

from collections.abc import Iterator

from carom.contests.base import Answer, Problem
from carom.contests.drafts import FireDrafts
from carom.contests.mistakes import Mistake, danger_comes_late


class Flood(Problem):
    id = "boj-3055"
    title = "BOJ 3055, escape from the flood"
    names = ("고슴도치",)
    rules, drafts = "walk", FireDrafts
    letters = {".": "ice", "X": "blocks", "*": "fire", "S": "robot", "D": "goal"}
    sides, seconds, megabytes = range(1, 51), 1, 128
    has_several_goals = False
    examples = (
        ("3 3\nD.*\n...\n.S.\n", 3),
        ("3 3\nD.*\n...\n..S\n", "KAKTUS"),
        ("3 6\nD...*.\n.X.X..\n....S.\n", 6),
    )
    clues = ("KAKTUS",)

    def answer(self, cost: int) -> Answer:
        return cost if cost >= 0 else "KAKTUS"

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        yield danger_comes_late(self)
