"""A scene in characters."""

from collections import defaultdict
from itertools import groupby, pairwise, product
from typing import NamedTuple

from carom.model.board import GROUND_TILES
from carom.model.geometry import DIRECTIONS, DOWN, LEFT, RIGHT, UP, VECTORS, Cell
from carom.model.puzzle import ANY
from carom.pictures.paths import corners_of, is_straight
from carom.pictures.scene import Scene, colors_of, initials_of

Span = tuple[str, str]  # text, and its style as rich names it

STYLES = {
    "red": "red",
    "green": "green",
    "blue": "bright_blue",
    "yellow": "yellow",
    "silver": "white",
    "purple": "magenta",
    "orange": "dark_orange",
    "pink": "hot_pink",
}
LINES = " │││─┘┐┤─└┌├─┴┬┼"  # by the set of directions in which a line leaves a character
ARROWS = "↑↓←→"
TO_ASCII = str.maketrans("│─┘┐┤└┌├┴┬┼↑↓←→█·░×┃━┏┓┗┛◆▓✓▲", "|-+++++++++^v<>#._x|=++++&%l*")


class Layout(NamedTuple):
    """The characters from one cell to the next. The gap between holds walls and arrows."""

    across: int
    down: int


def layout_for(scene: Scene, columns: int, lines: int) -> Layout | None:
    """The roomiest layout that fits, or None. A board may scroll a little, but never wrap."""
    board = scene.rules.board
    margin = len(str(board.rows - 1)) + 4
    cols = board.cols + (scene.shape_size[1] + 1 if scene.shape else 0)
    across = next((n for n in (4, 2) if cols * n + margin <= columns), None)
    if across is None or board.rows > 2 * lines:
        return None
    edges = (m for tile in scene.rules.tiles if tile.on_edge for m in board.marks_of(tile.name))
    needs_gaps = any(mark.words[0] == "down" for mark in edges)
    has_room = across == 4 and scene.rules.robot_cells == 1 and 2 * board.rows + 6 <= lines
    return Layout(across, 2 if needs_gaps or (has_room and scene.moves) else 1)


def spans(scene: Scene, layout: Layout) -> list[Span]:
    canvas = Canvas(scene, layout)
    canvas.draw_board()
    canvas.draw_route()
    canvas.draw_pieces()
    return canvas.framed()


class Canvas:
    def __init__(self, scene: Scene, layout: Layout) -> None:
        self.scene, self.layout = scene, layout
        self.board = scene.rules.board_now(scene.rules.start)
        self.styles = {name: STYLES[color] for name, color in colors_of(scene.rules).items()}
        self.initials = initials_of(scene.rules)
        self.width = self.board.cols * layout.across - 1
        height = (self.board.rows - 1) * layout.down + 1
        self.chars: list[list[Span]] = [[(" ", "")] * self.width for _ in range(height)]

    def centre(self, cell: Cell) -> Cell:
        return cell[0] * self.layout.down, cell[1] * self.layout.across + self.layout.across // 4

    def label(self, cell: Cell, text: str, style: str, narrow: str | None = None) -> None:
        """Write on a cell, which has room for three characters or, in a narrow layout, one."""
        if len(text) >= self.layout.across:
            text = narrow or text[len(text) // 2]
        line, column = self.centre(cell)
        for offset, char in enumerate(text, column - (len(text) - 1) // 2):
            self.chars[line][offset] = (char, style)

    def draw_board(self) -> None:
        for cell in product(range(self.board.rows), range(self.board.cols)):
            self.label(cell, "·", "dim")
        self.draw_tiles(on_top=False)
        for cell in self.scene.traps:
            self.label(cell, "×", "bold red")
        for cell, moves in self.scene.distances.items():
            text = f"{moves}×" if cell in self.scene.traps else str(moves)
            self.label(cell, text, "red" if cell in self.scene.traps else "cyan", narrow="+")

    def draw_tiles(self, on_top: bool) -> None:
        """The route is drawn over the ground, and under the other tiles."""
        for tile in self.scene.rules.tiles:
            if on_top == (tile.name in GROUND_TILES):
                continue
            for number, mark in enumerate(self.board.marks_of(tile.name), 1):
                glyph = text = tile.glyph(mark)[:3]
                style = _style_of(glyph)
                if tile.colored:
                    text = glyph[:2] + self.initials[mark.words[-1]].lower()
                    style = self.styles[mark.words[-1]]
                elif tile.span > 1:
                    text = f"{glyph[0]}{number % 100}"
                for cell in mark.cells:
                    if tile.on_edge:
                        self.draw_edge(cell, mark.words[0], glyph[0])
                    else:
                        self.label(cell, text, style, narrow=glyph[len(glyph) // 2])

    def draw_edge(self, cell: Cell, side: str, char: str) -> None:
        (line, column), half = self.centre(cell), self.layout.across // 2
        if side == "right" and cell[1] + 1 < self.board.cols:
            self.chars[line][column + half] = (char, "bold")
        elif side == "down" and cell[0] + 1 < self.board.rows:
            for offset in range(column - half + 1, column + half):
                self.chars[line + 1][offset] = (char, "bold")

    def draw_route(self) -> None:
        exits: dict[Cell, int] = defaultdict(int)
        heads: dict[Cell, Span] = {}
        numbers: dict[Cell, list[int]] = defaultdict(list)
        styles: dict[Cell, str] = {}
        motions = (
            (number, motion)
            for number, move in enumerate(self.scene.moves, 1)
            for motion in move.tracks
        )
        for number, motion in motions:
            style = self.styles.get(motion.robot, "dim")
            if not all(map(self.board.inside, motion.after.cells)):
                continue  # There is no room to draw a way off the board.
            for cell in set(motion.after.cells) - set(motion.before.cells):
                numbers[cell].append(number)
                styles.setdefault(cell, style)
            if not is_straight(motion):
                continue
            points = self._points(corners_of(motion))
            for (line, column), after in pairwise(points):
                direction = VECTORS.index((after[0] - line, after[1] - column))
                exits[line, column] |= 1 << direction
                exits[after] |= 1 << (direction ^ 1)
                self.chars[line][column] = (LINES[exits[line, column]], style)
            gap = self.layout.across // 2 if direction in (LEFT, RIGHT) else 1
            if direction not in (UP, DOWN) or self.layout.down > 1:
                heads[points[-1 - gap]] = (ARROWS[direction], style)
        for (line, column), head in heads.items():
            self.chars[line][column] = head
        for cell, visits in numbers.items():
            text = ",".join(map(str, visits))
            text = text if len(text) < self.layout.across else str(visits[0])
            self.label(cell, text, f"bold {styles[cell]}", narrow="+")

    def _points(self, corners: list[Cell]) -> list[Cell]:
        points = [self.centre(corners[0])]
        for end in map(self.centre, corners[1:]):
            while (at := points[-1]) != end:
                down, right = (max(-1, min(1, b - a)) for a, b in zip(at, end, strict=True))
                points.append((at[0] + down, at[1] + right))
        return points

    def draw_pieces(self) -> None:
        rules, puzzle = self.scene.rules, self.scene.rules.puzzle
        self.draw_tiles(on_top=True)
        for cell, name in self.scene.goals_on_board:
            letter = "*" if name == ANY else self.initials[name].lower()
            letter = "G" if len(puzzle.robots) == 1 else letter
            self.piece(
                cell, f"[{letter}]", rules.goal_facing(), f"bold {self.styles.get(name, '')}"
            )
        for name, (cells, facing) in rules.poses(rules.start).items():
            for cell in cells:
                self.piece(
                    cell, f"({self.initials[name]})", facing, f"bold reverse {self.styles[name]}"
                )

    def piece(self, cell: Cell, text: str, facing: str | None, style: str) -> None:
        arrow = facing and ARROWS[DIRECTIONS.index(facing)]
        self.label(cell, text[:2] + (arrow or text[2]), style)

    def shape_row(self, row: int) -> list[Span]:
        """One row of the shape that stands beside the board."""
        shape, (rows, cols) = self.scene.shape, self.scene.shape_size
        if row >= rows:
            return []
        spans = [(" ", "")]
        for name in (shape.get((row, col)) for col in range(cols)):
            letter = self.initials.get(name, "*") if name else "·"
            spans += [(" ", ""), (letter, f"bold {self.styles.get(name, '')}" if name else "dim")]
        return spans

    def framed(self) -> list[Span]:
        across, down = self.layout
        margin = len(str(self.board.rows - 1)) + 1
        numbers = (str(col if across > 2 else col % 10) for col in range(self.board.cols))
        ruler = " ".join(number.center(across - 1) for number in numbers).rstrip()
        out = [(f"{'':{margin}} {ruler}\n", "dim"), (f"{'':{margin}}┏{'━' * self.width}┓\n", "")]
        for line, chars in enumerate(self.chars):
            out.append((f"{'' if line % down else line // down:>{margin - 1}} ", "dim"))
            for style, run in groupby(
                [("┃", ""), *chars, ("┃", ""), *self.shape_row(line), ("\n", "")],
                key=lambda char: char[1],
            ):
                out.append(("".join(char for char, _ in run), style))
        return [*out, (f"{'':{margin}}┗{'━' * self.width}┛\n", "")]


def _style_of(glyph: str) -> str:
    if len(glyph) == 1:
        return "bold"
    return "" if glyph.startswith("█") else "dim"
