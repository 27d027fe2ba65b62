"""The colours of a picture. Green leans to blue, for those who could not tell it from red.

Each thing also has a shape or a letter of its own.
"""

from typing import NamedTuple

from carom.model.errors import PuzzleError, quote
from carom.model.messages import Message


class Palette(NamedTuple):
    paper: str
    ice: str
    grid: str
    block: str
    ink: str
    faint: str
    floor: str
    hole: str
    trap: str
    near: str  # the two ends of the scale of distances
    far: str
    robots: dict[str, str]


THEMES = {
    "light": Palette(
        paper="#ffffff",
        ice="#f1f7fc",
        grid="#d9e5f0",
        block="#3d4c66",
        ink="#1b2538",
        faint="#64738a",
        floor="#f0dfba",
        hole="#10151f",
        trap="#c4262e",
        near="#fdf3bd",
        far="#6fbfdd",
        robots={
            "red": "#d62f2f",
            "green": "#00897f",
            "blue": "#2468e0",
            "yellow": "#ecbc00",
            "silver": "#6d7889",
            "purple": "#8a45d6",
            "orange": "#d95c0c",
            "pink": "#cf3a94",
        },
    ),
    "dark": Palette(
        paper="#141b28",
        ice="#1c2738",
        grid="#2b394f",
        block="#8294b3",
        ink="#e6edf7",
        faint="#93a2ba",
        floor="#54492f",
        hole="#04060a",
        trap="#ff8088",
        near="#6a5c22",
        far="#1c5f86",
        robots={
            "red": "#ff6b74",
            "green": "#2fd6b8",
            "blue": "#6aa5ff",
            "yellow": "#ffe14d",
            "silver": "#c0c9d8",
            "purple": "#bb8cff",
            "orange": "#ff9a52",
            "pink": "#ff85c8",
        },
    ),
}


def palette_of(theme: str) -> Palette:
    if theme not in THEMES:
        raise PuzzleError(
            Message(
                "there is no theme named {theme}",
                theme=quote(theme),
                hint=Message("use light or dark"),
            )
        )
    return THEMES[theme]


def ink_on(color: str, palette: Palette) -> str:
    """The colour of a letter on it."""
    return palette.ink if color == THEMES["light"].robots["yellow"] else palette.paper


def mix(first: str, second: str, share: float) -> str:
    """The colour that lies that share of the way from the first to the second."""
    pairs = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
