"""BOJ 13459: whether the marbles of 13460 can be solved at all."""

from collections.abc import Iterator

from carom.contests.boj_13460 import MarbleEscape2
from carom.contests.boj_15653 import BOXES
from carom.contests.mistakes import Mistake


class MarbleEscape(MarbleEscape2):
    id = "boj-13459"
    title = "BOJ 13459, marble escape"
    names = ("구슬 탈출", "marble escape", "째로탈출")
    examples = tuple(zip(BOXES, (1, 1, 1, 0, 1, 1, 0), strict=True))

    def found(self, cost: int) -> int:
        return int(cost >= 0)

    def mistakes(self) -> Iterator[Mistake]:
        """Here a miscount shows only as another cap."""
        return (each for each in super().mistakes() if not each.name.startswith("one_too"))
