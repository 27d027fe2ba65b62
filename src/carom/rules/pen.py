"""What a tile draws itself with."""

from collections.abc import Iterable
from typing import Protocol

Point = tuple[float, float]


class Pen(Protocol):
    """A point is (across, down), in cells from the middle of the cell that is being drawn.

    A colour is "#rrggbb", or a robot's colour, such as "blue", or one of the theme's: "paper",
    "ice", "ink", "faint", "block", "floor", "hole" or "trap".
    """

    number: int  # counts the marks of one tile, from 1

    def square(
        self, side: float, color: str, *, rounding: float = 0, at: Point = (0, 0)
    ) -> None: ...

    def disc(
        self,
        radius: float,
        color: str | None,
        *,
        outline: str | None = None,
        width: float = 0.06,
        at: Point = (0, 0),
    ) -> None: ...

    def line(self, points: Iterable[Point], color: str, width: float = 0.08) -> None: ...

    def polygon(self, points: Iterable[Point], color: str) -> None: ...

    def text(self, text: str, size: float, color: str, *, at: Point = (0, 0)) -> None: ...

    def mix(self, first: str, second: str, share: float) -> str:
        """The colour that lies that share of the way from the first to the second."""

    def color_of(self, robot: str) -> str: ...

    def initial_of(self, robot: str) -> str: ...
