"""The two tiles that only sliding robots know."""

from carom.model.geometry import DIRECTIONS, VECTORS
from carom.model.mark import Mark
from carom.rules.pen import Pen
from carom.rules.tiles import Tile

PAIR_COLORS = ("purple", "orange", "pink", "green")


def _draw_teleporter(pen: Pen, mark: Mark) -> None:
    color = PAIR_COLORS[(pen.number - 1) % len(PAIR_COLORS)]
    pen.disc(0.42, pen.mix("ice", color, 0.16), outline=color, width=0.07)
    pen.disc(0.29, None, outline=color, width=0.035)
    pen.text(chr(ord("a") + pen.number - 1) if pen.number <= 26 else str(pen.number), 0.36, color)


def _draw_one_way(pen: Pen, mark: Mark) -> None:
    down, right = VECTORS[DIRECTIONS.index(mark.words[0])]
    pen.square(0.9, pen.mix("ice", "blue", 0.18), rounding=0.13)
    for tip in (0.02, 0.3):
        corners = (tip - 0.27, -0.29), (tip, 0), (tip - 0.27, 0.29)
        pen.line([(on * right + by * down, on * down + by * right) for on, by in corners], "block")


TELEPORTERS = Tile("teleporters", "Teleporter", "TUYZJK", ("T",), _draw_teleporter, span=2)
ONE_WAY = Tile(
    "one_way", "One-way", "^v<>", ("^^^", "vvv", "<<<", ">>>"), _draw_one_way, DIRECTIONS
)
