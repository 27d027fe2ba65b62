"""A scene in characters."""

from collections import defaultdict
from itertools import groupby, pairwise
from typing import NamedTuple

from carom.model.board import BLOCK, FLOOR, HOLE
from carom.model.geometry import DOWN, LEFT, RIGHT, UP, VECTORS, Cell
from carom.model.puzzle import ANY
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
TO_ASCII = str.maketrans("│─┘┐┤└┌├┴┬┼↑↓←→█·░×┃━┏┓┗┛", "|-+++++++++^v<>#._x|=++++")


class Layout(NamedTuple):
    """The characters from one cell to the next. The gap between holds walls and arrows."""

    across: int
    down: int


def layout_for(scene: Scene, columns: int, lines: int) -> Layout | None:
    """The roomiest layout that fits, or None. A board may scroll a little, but never wrap."""
    board = scene.puzzle.board
    margin = len(str(board.rows - 1)) + 4
    across = next((n for n in (4, 2) if board.cols * n + margin <= columns), None)
    if across is None or board.rows > 2 * lines:
        return None
    needs_gaps = any(side == "down" for *_, side in board.walls)
    has_room = across == 4 and scene.puzzle.rules == "slide" and 2 * board.rows + 6 <= lines
    return Layout(across, 2 if needs_gaps or (has_room and scene.moves) else 1)


def spans(scene: Scene, layout: Layout) -> list[Span]:
    canvas = Canvas(scene, layout)
    canvas.draw_board()
    canvas.draw_route()
    canvas.draw_pieces()
    return canvas.framed()


class Canvas:
    def __init__(self, scene: Scene, layout: Layout) -> None:
        self.scene, self.layout, self.board = scene, layout, scene.puzzle.board
        self.styles = {name: STYLES[color] for name, color in colors_of(scene.puzzle).items()}
        self.initials = initials_of(scene.puzzle)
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
        looks = {0: ("·", "dim"), BLOCK: ("███", ""), FLOOR: ("░░░", "dim"), HOLE: ("o", "bold")}
        for row in range(self.board.rows):
            for col in range(self.board.cols):
                self.label((row, col), *looks[self.board.ground((row, col))])
        for row, col, side in self.board.walls:
            line, column = self.centre((row, col))
            half = self.layout.across // 2
            if side == "right":
                self.chars[line][column + half] = ("┃", "bold")
            else:
                for offset in range(column - half + 1, column + half):
                    self.chars[line + 1][offset] = ("━", "bold")
        for cell in self.scene.traps:
            self.label(cell, "×", "bold red")
        for cell, moves in self.scene.distances.items():
            text = f"{moves}×" if cell in self.scene.traps else str(moves)
            self.label(cell, text, "red" if cell in self.scene.traps else "cyan", narrow="+")

    def draw_route(self) -> None:
        exits: dict[Cell, int] = defaultdict(int)
        heads: dict[Cell, Span] = {}
        numbers: dict[Cell, list[int]] = defaultdict(list)
        for number, move in enumerate(self.scene.moves, 1):
            for cell in set(move.after) - set(move.before):
                numbers[cell].append(number)
            if len(move.before) > 1:
                continue
            style = self.styles[move.robot]
            points = self._points([*move.before, *move.via, *move.after])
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
            style = f"bold {self.styles[self.scene.moves[visits[0] - 1].robot]}"
            self.label(cell, text, style, narrow="+")

    def _points(self, corners: list[Cell]) -> list[Cell]:
        points = [self.centre(corners[0])]
        for end in map(self.centre, corners[1:]):
            while (at := points[-1]) != end:
                down, right = ((b > a) - (b < a) for a, b in zip(at, end, strict=True))
                points.append((at[0] + down, at[1] + right))
        return points

    def draw_pieces(self) -> None:
        puzzle = self.scene.puzzle
        for cell, slant, color in self.board.barriers:
            self.label(cell, slant + self.initials[color].lower(), self.styles[color], slant)
        for cell, name in puzzle.goals:
            mark = "*" if name == ANY else self.initials[name].lower()
            mark = "G" if len(puzzle.robots) == 1 else mark
            self.label(cell, f"[{mark}]", f"bold {self.styles.get(name, '')}")
        for name, cells in puzzle.robots:
            for cell in cells:
                self.label(cell, f"({self.initials[name]})", f"bold reverse {self.styles[name]}")

    def framed(self) -> list[Span]:
        across, down = self.layout
        margin = len(str(self.board.rows - 1)) + 1
        numbers = (str(col if across > 2 else col % 10) for col in range(self.board.cols))
        ruler = " ".join(number.center(across - 1) for number in numbers).rstrip()
        out = [(f"{'':{margin}} {ruler}\n", "dim"), (f"{'':{margin}}┏{'━' * self.width}┓\n", "")]
        for line, chars in enumerate(self.chars):
            out.append((f"{'' if line % down else line // down:>{margin - 1}} ", "dim"))
            for style, run in groupby([("┃", ""), *chars, ("┃\n", "")], key=lambda char: char[1]):
                out.append(("".join(char for char, _ in run), style))
        return [*out, (f"{'':{margin}}┗{'━' * self.width}┛\n", "")]
