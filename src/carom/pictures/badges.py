"""Placing each move's number where it can be read."""

from collections import defaultdict
from itertools import product
from math import dist

from carom.pictures.palette import Palette, ink_on
from carom.pictures.paths import cut, length_of
from carom.pictures.shapes import Disc, Label, Point, Shape

RADIUS = 0.175
CROWDED = 1.5  # the zoom from which numbers no longer fit inside their cells


class Discs:
    """Room that is taken, indexed by where it lies."""

    def __init__(self, side: float) -> None:
        self.side = side
        self.near: dict[Point, list[tuple[Point, float]]] = defaultdict(list)

    def add(self, at: Point, radius: float) -> None:
        for right, low in product((-1, 0, 1), repeat=2):
            self.near[at[0] // self.side + right, at[1] // self.side + low].append((at, radius))

    def room(self, at: Point, enough: float) -> float:
        near = self.near.get((at[0] // self.side, at[1] // self.side), [])[:60]
        return min([enough, *(dist(at, other) - radius for other, radius in near)])


class Placer:
    """Keeps a badge clear of the other badges first, and then of whatever else is `avoided`."""

    def __init__(self, zoom: float) -> None:
        self.zoom, self.badges, self.avoided = zoom, Discs(zoom), Discs(zoom)

    def badge(self, text: str, path: list[Point], color: str, palette: Palette) -> list[Shape]:
        """Near the arrow's tail. A crowded picture has room for some only."""
        zoom, total = self.zoom, length_of(path)
        radius = (RADIUS + 0.03 * (len(text) - 1)) * zoom
        twentieths = range(1, max(2, min(80, int(20 * total) - 4)))
        wanted = min(int(10 * total) - 3, 15)
        spots = [
            cut(path, 0, n / 20)[-1] for n in sorted(twentieths, key=lambda n: abs(n - wanted))
        ]
        spot = max(
            spots,
            key=lambda at: (self.badges.room(at, radius * 0.8), self.avoided.room(at, radius)),
        )
        if zoom >= CROWDED and self.badges.room(spot, radius) < radius * 0.6:
            return []
        self.badges.add(spot, radius)
        return [
            Disc(spot, radius, color, palette.ice, 0.025 * zoom),
            Label(spot, text, (0.24 if len(text) < 3 else 0.21) * zoom, ink_on(color, palette)),
        ]
