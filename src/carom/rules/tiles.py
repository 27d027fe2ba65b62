"""What can lie on a board. One declaration serves JSON, grids, every picture and the editor."""

from collections.abc import Callable
from typing import NamedTuple

from carom.model.board import Board
from carom.model.errors import PuzzleError, quote
from carom.model.mark import Mark
from carom.model.messages import Message, as_message, either, joined
from carom.model.pickling import pickled_from_carom
from carom.rules.pen import Pen


@pickled_from_carom
class Tile(NamedTuple):
    """A kind of thing on a board. `name` is its key in JSON, and `label` names it in the editor.

    A tile with `variants` has one of those as its first word, and a letter and a glyph for each.
    A `colored` one has a robot's name as its last word. One with a `span` of 2 is a pair of cells,
    and each of its letters marks one pair.
    """

    name: str
    label: str
    letters: str = ""  # in a grid
    glyphs: tuple[str, ...] = ()  # in the terminal: three characters at most. By default, letters.
    draw: Callable[[Pen, Mark], None] | None = None  # by default, its glyph on a disc
    variants: tuple[str, ...] = ()
    colored: bool = False
    span: int = 1
    most: int | None = None  # on one board
    on_edge: bool = False  # It lies between two cells, and its variant says on which side.
    lies_on: tuple[str, ...] = ()  # the other tiles with which it may share a cell
    is_solid: bool = False  # No robot can start on it.
    is_aim: bool = False  # A puzzle that has it needs no goal.
    needs: tuple[str, ...] = ()  # `generate` places those tiles too.
    help: str = ""  # one sentence for a player
    states: tuple[str, ...] = ()  # In play, a mark may have one of these as a further word.

    def glyph(self, mark: Mark) -> str:
        glyphs = self.glyphs or self.letters or self.label[:1]
        variant = self.variants.index(mark.words[0]) if self.variants else 0
        if mark.words and mark.words[-1] in self.states:  # Their glyphs come last.
            variant = max(1, len(self.variants)) + self.states.index(mark.words[-1])
        return glyphs[variant % len(glyphs)]

    def check_count(self, board: Board) -> None:
        count = len(board.marks_of(self.name))
        if self.most is not None and count > self.most:
            cause = Message(
                "there are {count} {tiles}, but a board has {most} at most",
                count=count,
                tiles=tile_term(self.name),
                most=self.most,
            )
            raise PuzzleError(cause, field=self.name)

    def check_shape(self, mark: Mark) -> None:
        """Raise PuzzleError unless the mark has the cells and the words that this tile needs."""
        _, cells, words = mark
        words_needed = (1 if self.variants else 0) + (1 if self.colored else 0)
        has_all_parts = len(cells) == self.span and len(words) == words_needed
        if has_all_parts and (not self.variants or words[0] in self.variants):
            return

        parts = ["row, col"] if self.span == 1 else ["[row, col]"] * self.span
        if self.variants:
            parts.append(either(f'"{word}"' for word in self.variants))
        if self.colored:
            parts.append(Message("a robot's name"))
        cause = Message(
            "each of the {key} must be [{shape}], not {value}",
            key=self.name,
            shape=joined(parts),
            value=quote(mark.to_json()),
        )
        raise PuzzleError(cause, field=self.name)


def tile_term(name: str) -> Message:
    """A tile's name as a message shows it, such as "walls" or "one way"."""
    return as_message(name.replace("_", " "))


def _draw_block(pen: Pen, mark: Mark) -> None:
    pen.square(0.9, "block", rounding=0.13)


def _draw_floor(pen: Pen, mark: Mark) -> None:
    pen.square(0.975, "floor")
    for at in ((-0.25, -0.25), (0.25, -0.25), (-0.25, 0.25), (0.25, 0.25)):
        pen.disc(0.04, pen.mix("floor", "ink", 0.35), at=at)


def _draw_hole(pen: Pen, mark: Mark) -> None:
    pen.disc(0.37, "hole", outline=pen.mix("ice", "block", 0.5), width=0.08)


def _draw_wall(pen: Pen, mark: Mark) -> None:
    pen.line([(0.5, -0.5) if mark.words[0] == "right" else (-0.5, 0.5), (0.5, 0.5)], "ink", 0.13)


def _draw_barrier(pen: Pen, mark: Mark) -> None:
    slant, robot = mark.words
    rise, color = 0.36 if slant == "/" else -0.36, pen.color_of(robot)
    pen.line([(-0.36, rise), (0.36, -rise)], color, 0.12)
    pen.text(pen.initial_of(robot), 0.26, color, at=(-0.27, -rise * 0.72))


BLOCKS = Tile("blocks", "Block", "D#", ("███",), _draw_block, help="Blocks are in the way.")
FLOOR = Tile(
    "floor", "Floor", "_", ("░░░",), _draw_floor, help="Dotted floor stops a robot that enters it."
)
HOLES = Tile("holes", "Hole", "o", ("o",), _draw_hole, help="Nothing may fall into a hole.")
WALLS = Tile(
    "walls",
    "Wall",
    "",
    ("┃", "━"),
    _draw_wall,
    ("right", "down"),
    on_edge=True,
    help="Nothing passes a wall.",
)
BARRIERS = Tile(
    "barriers",
    "Barrier",
    "",
    ("/", "\\"),
    _draw_barrier,
    ("/", "\\"),
    colored=True,
    help="A barrier turns every robot but the one of its colour.",
)
STANDARD = {tile.name: tile for tile in (BLOCKS, FLOOR, HOLES, WALLS, BARRIERS)}
