"""The tiles that only a walk has: a lever, prices and fire."""

from carom.model.mark import Mark
from carom.rules.pen import Pen
from carom.rules.tiles import Tile

DIGITS = tuple("0123456789")


def _draw_lever(pen: Pen, mark: Mark) -> None:
    is_pulled = "pulled" in mark.words
    lean = -0.22 if is_pulled else 0.16
    pen.square(0.8, "floor", rounding=0.16)
    pen.line([(-0.2, 0.24), (0.2, 0.24)], "ink", 0.12)
    pen.line([(0, 0.22), (lean, -0.15)], "ink", 0.07)
    pen.disc(0.11, "green" if is_pulled else "trap", at=(lean, -0.18))


def _draw_price(pen: Pen, mark: Mark) -> None:
    digit = mark.words[0]
    pen.square(0.94, pen.mix("ice", "orange", 0.06 * int(digit)), rounding=0.1)
    pen.text(digit, 0.32, "ink", at=(-0.29, -0.27))


def _draw_fire(pen: Pen, mark: Mark) -> None:
    flame = [(0, -0.38), (0.14, -0.1), (0.22, -0.2), (0.3, 0.12), (0.17, 0.34), (-0.17, 0.34)]
    pen.polygon([*flame, (-0.3, 0.12), (-0.2, -0.12), (-0.12, -0.04)], "trap")
    pen.polygon([(0, -0.02), (0.14, 0.2), (0.07, 0.34), (-0.07, 0.34), (-0.14, 0.2)], "yellow")


LEVERS = Tile(
    "levers",
    "Lever",
    "L",
    ("L", "✓"),
    _draw_lever,
    most=1,
    states=("pulled",),
    help="The goal counts only after the lever.",
)
PRICES = Tile(
    "prices",
    "Price",
    "",
    tuple(f"${digit}" for digit in DIGITS),
    _draw_price,
    DIGITS,
    help="A step onto a number costs that much.",
)
FIRE = Tile(
    "fire",
    "Fire",
    "",
    ("▲",),
    _draw_fire,
    lies_on=("prices", "levers", "gems", "keys"),
    is_solid=True,
    help="Before each step, fire spreads to the open cells beside it. It spares a goal.",
)
