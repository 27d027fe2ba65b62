"""The tiles that only sliding robots know."""

from carom.model.geometry import DIRECTIONS, VECTORS
from carom.model.mark import Mark
from carom.rules import pickups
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


def _draw_cracked(pen: Pen, mark: Mark) -> None:
    pen.square(0.9, pen.mix("block", "ice", 0.3), rounding=0.13)
    pen.line([(-0.1, -0.44), (0.08, -0.16), (-0.1, 0.08), (0.12, 0.44)], "ice", 0.06)
    pen.line([(0.08, -0.16), (0.44, -0.08)], "ice", 0.045)
    pen.line([(-0.1, 0.08), (-0.44, 0.2)], "ice", 0.045)


def _draw_crate(pen: Pen, mark: Mark) -> None:
    pen.square(0.74, "#8a5a22", rounding=0.06)
    pen.square(0.58, "#d9a25b", rounding=0.02)
    pen.line([(-0.28, -0.28), (0.28, 0.28)], "#8a5a22", 0.07)
    pen.line([(-0.28, 0.28), (0.28, -0.28)], "#8a5a22", 0.07)


def _draw_plate(pen: Pen, mark: Mark) -> None:
    pen.square(0.92, "orange", rounding=0.08)
    pen.square(0.78, pen.mix("ice", "orange", 0.15), rounding=0.04)
    pen.disc(0.08, "orange")


def is_shut(mark: Mark, heading: int) -> bool:
    """Whether this is a one-way cell that cannot be entered on that heading."""
    return mark.tile == ONE_WAY.name and mark.words[0] != DIRECTIONS[heading]


TELEPORTERS = Tile(
    "teleporters",
    "Teleporter",
    "TUYZJK",
    ("T",),
    _draw_teleporter,
    span=2,
    help="A teleporter sends a robot to its twin, where it stops.",
)
ONE_WAY = Tile(
    "one_way",
    "One-way",
    "^v<>",
    ("^^^", "vvv", "<<<", ">>>"),
    _draw_one_way,
    DIRECTIONS,
    help="A one-way cell can be entered only along its arrow.",
)
CRACKED = Tile(
    "cracked",
    "Cracked block",
    "%",
    ("▓▓▓",),
    _draw_cracked,
    is_solid=True,
    help="A cracked block breaks when it stops a robot.",
)
PLATES = Tile(
    "plates",
    "Plate",
    "",
    ("[_]",),
    _draw_plate,
    most=16,
    is_aim=True,
    needs=("crates",),
    help="Every plate must hold a crate.",
)
CRATES = Tile(
    "crates",
    "Crate",
    "$",
    ("[$]",),
    _draw_crate,
    most=16,
    lies_on=("floor", "plates", "gems", "keys", "teleporters", "one_way"),
    is_solid=True,
    help="Set off toward a crate beside you to push it.",
)
CHANGING = pickups.NAMES | {CRACKED.name, PLATES.name, CRATES.name}
