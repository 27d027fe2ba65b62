"""From a scene to the shapes that show it."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import filterfalse, pairwise
from math import cos, pi, sin

from carom.model.board import FLOOR
from carom.model.errors import PuzzleError, printable
from carom.model.language import render
from carom.model.mark import Mark
from carom.model.messages import Message
from carom.model.moves import Pose
from carom.model.puzzle import ANY, Goal
from carom.pictures import arrows, ground, paths
from carom.pictures.cell_marks import marks
from carom.pictures.palette import Palette, ink_on, mix
from carom.pictures.paths import Figure
from carom.pictures.pen import ShapePen
from carom.pictures.scene import Scene, colors_of, initials_of
from carom.pictures.shapes import (
    Box,
    Disc,
    Drawing,
    Label,
    Line,
    Point,
    Polygon,
    Shape,
    between,
    centre,
    ring_of,
    shifted,
    square,
)

MAX_SIDE, MAX_CELLS = 1000, 65_536
CELL_PIXELS = ((10, 64), (24, 48), (50, 32), (MAX_SIDE, 20))  # by the board's longer side
CAPTION = 0.28  # the size of its text, in cells
CAPTION_LINES = 4
SHAPE_SCALE, SHAPE_GAP = 0.7, 0.4  # of a shape beside the board, in cells


def check_drawable(rows: int, cols: int) -> None:
    if max(rows, cols) > MAX_SIDE or rows * cols > MAX_CELLS:
        raise PuzzleError(
            Message(
                "a {rows}×{cols} board is too large to draw",
                rows=rows,
                cols=cols,
                hint=Message(
                    "the limits are {cells:,} cells and {side} a side",
                    cells=MAX_CELLS,
                    side=MAX_SIDE,
                ),
            )
        )


class Composer:
    """Lays a scene out once, and draws any moment of it."""

    def __init__(
        self,
        scene: Scene,
        palette: Palette,
        pixels: int | None = None,
        least_zoom: float = 1,
        is_thumbnail: bool = False,
    ) -> None:
        """A thumbnail has larger text for its size, and no rulers."""
        self.is_thumbnail = is_thumbnail
        self.scene, self.palette, self.board = scene, palette, scene.rules.board
        self.puzzle = scene.rules.puzzle
        check_drawable(self.board.rows, self.board.cols)
        side = max(self.board.rows, self.board.cols)
        self.pixels = pixels or next(size for most, size in CELL_PIXELS if side <= most)
        # On a large board, numbers and arrows outgrow their cells so that they can be read.
        self.zoom = max(least_zoom, min(48 / self.pixels, side / 24))
        self.zoom = max(self.zoom, 1.3) if is_thumbnail else self.zoom
        self.text_size = CAPTION * self.zoom * (1.4 if is_thumbnail else 1)
        self.colors = {
            name: palette.robots[color] for name, color in colors_of(scene.rules).items()
        }
        self.initials = initials_of(scene.rules)
        self.starts = self.figures(scene.rules.start)
        self._pen = ShapePen(palette, self.colors, self.initials)
        self._tile_named = {tile.name: tile for tile in scene.rules.tiles}
        self.first_tiles = scene.rules.marks_now(scene.rules.start)
        self.pieces = {centre(goal.cell) for goal in scene.goals_on_board}
        self.pieces |= {point for figure in self.starts.values() for point in figure.points}
        self.pieces |= {centre(m.cells[0]) for marks in self.first_tiles.values() for m in marks}
        self.pieces |= {centre(c) for m in self.board.marks if len(m.cells) > 1 for c in m.cells}

    def figures(self, state: object) -> dict[str, Figure]:
        return {name: paths.figure_of(pose) for name, pose in self.scene.rules.poses(state).items()}

    def drawing(
        self,
        *,
        places: dict[str, Figure] | None = None,
        moves: int | None = None,
        layer: int | None = None,
        caption: str | None = None,
        tiles: Mapping[str, Iterable[Mark]] | None = None,
        travelling: Sequence[tuple[Mark, Point]] = (),
    ) -> Drawing:
        """Draw the robots at `places`, the first `moves` arrows, and distances up to `layer`.

        `tiles` has the marks of those that change. Each mark that is `travelling` gets a layer of
        its own, and is shifted by its vector.
        """
        scene, board, palette = self.scene, self.board, self.palette
        places = self.starts if places is None else places
        shown = self._arrows[:moves]
        layers: dict[str, list[Shape]] = {
            "ground": self._ground,
            "marks": [*self._trail(moves), *marks(scene, palette, self.zoom, layer)],
            "goals": [*self._goals(), *self._shape()],
            "arrows": [shape for arrow, _ in shown for shape in arrow],
            "tiles": self._changing_tiles(self.first_tiles if tiles is None else tiles, travelling),
            "fixtures": self._fixtures,
            "emblems": list(self._emblems()),
        }
        for number, (mark, vector) in enumerate(travelling):
            shapes = self._pen.shapes_of(self._tile_named[mark.tile], [mark])
            layers[f"tile-{number}"] = [shifted(shape, vector) for shape in shapes]
        if places != self.starts:  # a robot that has moved passes over the numbers
            layers["labels"] = []
        for number, name in enumerate(self.puzzle.names):
            if shown and name in self.starts and places.get(name) != self.starts[name]:
                layers["marks"] += self._body(self.starts[name].points, self._tint(name, 0.3), 0.5)
            if name in places:
                layers[f"robot-{number}"] = list(self._robot(name, places[name]))
        lines = self._wrapped(scene.caption if caption is None else caption)
        margin, size = (0.4 if self.is_thumbnail else 0.72) * self.zoom, self.text_size
        layers["labels"] = [shape for _, badge in shown for shape in badge] + [
            Label((0, board.rows + size * 1.5 * row), line, size, palette.ink, False, False)
            for row, line in enumerate(lines, 1)
        ]
        below = margin * (2 if self.is_thumbnail else 0.4)  # On a sheet, another board follows.
        height = margin + board.rows + size * 1.5 * len(self._wrapped(scene.caption)) + below
        shape_width = SHAPE_GAP + SHAPE_SCALE * scene.shape_size[1] if scene.shape else 0
        width = max(self._text_width if scene.caption else 0, board.cols + shape_width)
        width += margin * 1.7
        sheet = Box((-margin, -margin), (width, height), palette.paper)
        return Drawing(sheet, layers, self.pixels, " ".join(lines))

    @property
    def _text_width(self) -> float:
        return max(self.board.cols, 5)

    def _wrapped(self, text: str) -> list[str]:
        letters = int(self._text_width / (self.text_size * 0.55))
        lines: list[str] = []
        for part in map(printable, filter(None, render(text, self.scene.language).split("\n"))):
            wide = sum(char > "\u2e80" for char in part) / len(part)
            lines += textwrap.wrap(part, int(letters / (1 + wide)), max_lines=CAPTION_LINES)
        return lines

    @cached_property
    def _ground(self) -> list[Shape]:
        board, palette = self.board, self.palette
        lying = [*ground.grid(board, palette), *self._tiles(False), *ground.targets(board, palette)]
        return lying if self.is_thumbnail else [*lying, *ground.rulers(board, palette, self.zoom)]

    @cached_property
    def _fixtures(self) -> list[Shape]:
        return [*self._tiles(True), ground.frame(self.board, self.palette)]

    def _tiles(self, thin: bool) -> Iterator[Shape]:
        """Thin tiles lie above the route, which would hide them."""
        for tile in self.scene.rules.tiles:
            if thin == (tile.on_edge or tile.colored) and tile.name not in self.first_tiles:
                yield from self._pen.shapes_of(tile, self.board.marks_of(tile.name))

    def _changing_tiles(
        self, tiles: Mapping[str, Iterable[Mark]], travelling: Sequence[tuple[Mark, Point]]
    ) -> list[Shape]:
        drawn_apart = {mark for mark, _ in travelling}
        shapes: list[Shape] = []
        for name, tile in self._tile_named.items():
            shapes += self._pen.shapes_of(tile, sorted(set(tiles.get(name, ())) - drawn_apart))
        return shapes

    @cached_property
    def _arrows(self) -> list[tuple[list[Shape], list[Shape]]]:
        letters = self.initials if len(self.puzzle.robots) > 1 else {}
        return arrows.arrows(
            self.scene.moves,
            self.colors,
            letters,
            self.pieces,
            self.palette,
            self.zoom,
            self.scene.moves_before + 1,
        )

    def _tint(self, name: str, strength: float) -> str:
        return mix(self.palette.ice, self.colors.get(name, self.palette.ink), strength)

    def _trail(self, moves: int | None) -> Iterator[Shape]:
        """The ground that a long robot covers, with a dot on each cell about which it turns."""
        motions = (motion for move in self.scene.moves[:moves] for motion in move.motions)
        made = [m for m in motions if len(m.before.cells) > 1 and m.kind != "jump"]
        for motion in made:
            steps = 6 if motion.about else 1
            stages = [paths.figure_during(motion, i / steps).points for i in range(steps + 1)]
            for first, second in pairwise(range(len(stages[0]))):
                outline = [s[first] for s in stages] + [s[second] for s in reversed(stages)]
                tint = self._tint(motion.robot, 0.13)
                yield Polygon(outline, tint)
                yield Line([*dict.fromkeys(outline), outline[0]], tint, 0.68)
        for motion in made:
            if motion.about:
                yield Disc(centre(motion.about), 0.09, self._tint(motion.robot, 0.7))

    def _shows_distance(self, goal: Goal) -> bool:
        return goal.cell in self.scene.distances and not self.scene.moves

    def _goals(self) -> Iterator[Shape]:
        for goal in self.scene.goals_on_board:
            at, color = centre(goal.cell), self.colors.get(goal.robot, self.palette.ink)
            is_clear = goal.cell in self.scene.distances or self.board.ground(goal.cell) == FLOOR
            fill = None if is_clear else self._tint(goal.robot, 0.16)
            yield square(at, 0.8, fill, 0.16)._replace(stroke=color, width=0.075)
            yield from self._beacon(at, color)

    def _shape(self) -> Iterator[Shape]:
        """The shape that the robots must form, on a card beside the board."""
        if not self.scene.shape:
            return
        left, (rows, cols) = self.board.cols + SHAPE_GAP, self.scene.shape_size
        card = Box((left, 0), (cols * SHAPE_SCALE, rows * SHAPE_SCALE), self.palette.ice)
        yield card._replace(stroke=self.palette.ink, width=0.03)
        for (row, col), name in self.scene.shape.items():
            at = left + (col + 0.5) * SHAPE_SCALE, (row + 0.5) * SHAPE_SCALE
            color = self.colors.get(name, self.palette.ink)
            yield Disc(at, 0.42 * SHAPE_SCALE, color)
            yield Label(at, self.initials.get(name, "*"), 0.32, ink_on(color, self.palette))

    def _emblems(self) -> Iterator[Shape]:
        """A goal shows a star, which no robot does, and whose it is where there is a choice."""
        puzzle = self.puzzle
        for cell, name in filterfalse(self._shows_distance, self.scene.goals_on_board):
            at, color = centre(cell), self.colors.get(name, self.palette.ink)
            if facing := self.scene.rules.goal_facing():
                yield self._pointer(
                    at, paths.figure_of(Pose((cell,), facing)).angle or 0, -0.2, 0.28, color
                )
            elif name == ANY or len(puzzle.robots) == 1:
                yield Polygon(ring_of((at[0], at[1] + 0.02), [0.28, 0.12] * 5), color)
            else:
                yield Polygon(ring_of((at[0] + 0.11, at[1] + 0.12), [0.24, 0.1] * 5), color)
                yield Label(
                    (at[0] - 0.18, at[1] - 0.17), self.initials[name], 0.34, self.palette.ink
                )

    def _robot(self, name: str, figure: Figure) -> Iterator[Shape]:
        color, paper, (points, angle) = self.colors[name], self.palette.paper, figure
        yield from self._body(points, paper, 0.76)
        yield from self._body(points, color, 0.68)
        if angle is not None:
            front = max(points, key=lambda point: point[0] * cos(angle) + point[1] * sin(angle))
            yield self._pointer(front, angle, 0.2, 0.54, color)
        if len(points) == 1:
            yield Label(points[0], self.initials[name], 0.38, ink_on(color, self.palette))
        if len(points) > 1:
            for point in points:
                yield Disc(point, 0.11, paper)
        yield from self._beacon(between(points[0], points[-1], 0.5), color)

    def _pointer(self, at: Point, angle: float, base: float, tip: float, color: str) -> Shape:
        foot = paths.towards(at, angle, base)
        wings = [paths.towards(foot, angle + pi / 2, side) for side in (-0.25, 0.25)]
        return Polygon([paths.towards(at, angle, tip), *wings], color)

    def _body(self, points: Sequence[Point], color: str, width: float) -> list[Shape]:
        return [
            Line(points, color, width) if len(points) > 1 else Disc(points[0], width / 2, color)
        ]

    def _beacon(self, at: Point, color: str) -> Iterator[Shape]:
        """A ring by which the eye finds a piece on a large board."""
        if self.zoom >= 2:
            yield Disc(at, 0.65 * self.zoom, None, color, 0.08 * self.zoom)
