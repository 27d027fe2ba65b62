"""From rows of cells to a puzzle: the letter grid, and the 0/1 matrix."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from carom.formats.legend import PIECES, UNKNOWN, Legend
from carom.model.board import BLOCK, GROUND_TILES, HOLE, Board, Mark
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import Cell, show
from carom.model.limits import MAX_ROBOTS, check_size
from carom.model.puzzle import Goal, Puzzle, Robot
from carom.rules import IMPLIED, IMPLIED_BY_MATRIX, rule_set
from carom.rules.base import Rules, is_line

BITS = bytes({"0": 0, " ": 0, "1": BLOCK}.get(chr(code), UNKNOWN) for code in range(256))


class Grid(NamedTuple):
    """Rows of one character a cell, with a space for a blank one, and where each was written."""

    rows: Sequence[str]
    locate: Callable[[int, int], tuple[int, int]] = lambda row, col: (row + 1, col + 1)
    warnings: tuple[str, ...] = ()

    def error(self, cell: Cell, cause: str) -> PuzzleError:
        line, column = self.locate(*cell)
        return PuzzleError(cause, line=line, column=column)

    def place(self, cell: Cell) -> str:
        return "line {}, column {}".format(*self.locate(*cell))


def read(grid: Grid, legend: Legend) -> Puzzle:
    if not any(grid.rows):
        raise grid.error((0, 0), "there is no board here")
    try:
        check_size(len(grid.rows), len(grid.rows[0]) or 1)
    except PuzzleError as error:
        raise grid.error((0, 0), error.cause) from None
    text = "".join(grid.rows)
    letters, grounds = legend.encode(text), bytearray(legend.grounds)
    is_matrix = _is_matrix(text, letters, legend)
    if is_matrix:
        grounds[ord("0")], grounds[ord("1")] = 0, BLOCK
    elif "F" in legend.meanings and "0" not in legend.meanings and _has_zero_blocks(letters):
        grounds[ord("0")] = BLOCK
    has_pieces = any(code in letters for part in PIECES for code in legend.codes_for(part))
    if is_matrix and not legend.own:  # its digits cannot be mixed with the usual letters
        grounds = bytearray(BITS)
    board = _board(grid, letters, bytes(grounds), legend, is_matrix)
    grid = grid._replace(warnings=grid.warnings + tuple(_doubts(grid, text, legend)))
    if is_matrix and not has_pieces:
        return from_matrix(grid, board, legend)
    return _letter_grid(grid, board, letters, legend)


def parts_of(grid: Grid, legend: Legend) -> tuple[Board, list[tuple[Cell, ...]], tuple[Cell, ...]]:
    """The board, the robots and the goals of a grid that may lack some."""
    letters, grounds = legend.encode("".join(grid.rows)), bytearray(legend.grounds)
    if not "".join(grid.rows).strip("01" + "".join(legend.own)):
        grounds[ord("0")], grounds[ord("1")] = 0, BLOCK
    board = _board(grid, letters, bytes(grounds), legend, False)
    board = Board(board.rows, board.cols, board.cells, marks=tuple(_marks(grid, letters, legend)))
    robot, helpers, goals = (
        tuple(
            sorted(c for code in legend.codes_for(part) for c in _find(letters, code, board.cols))
        )
        for part in PIECES
    )
    rules = legend.rules
    for cells, count, what in (
        (robot, rules.robot_cells, "robot"),
        (goals, rules.goal_cells, "goal"),
    ):
        if cells and len(cells) != count:
            raise grid.error(cells[-1], f"the {what} must mark {count} cells, not {len(cells)}")
    return board, [robot, *zip(helpers)] if robot else [], goals


def _doubts(grid: Grid, text: str, legend: Legend) -> Iterator[str]:
    rows, cols = len(grid.rows), len(grid.rows[0])
    if " " not in legend.own and " " in text:
        place = grid.place(divmod(text.index(" "), cols))
        yield f"{place}: read the blank cells as ice, which makes the board {rows}×{cols}"
    if (
        "O" not in legend.meanings
        and legend.grounds[ord("O")] == HOLE
        and "O" in text
        and "o" not in legend.own
    ):
        place = grid.place(divmod(text.index("O"), cols))
        yield f"{place}: read O as a hole; if it is a stone, pass --legend O=block"


def _has_zero_blocks(letters: bytes) -> bool:
    """Many ice puzzles are written with S for the start, F for the finish and 0 for a rock."""
    return (b"S" in letters or b"s" in letters) and (b"F" in letters or b"f" in letters)


def _is_matrix(text: str, letters: bytes, legend: Legend) -> bool:
    sample = text[:10_000].replace(" ", "")
    if 2 * sum(map(sample.count, "0123456789")) <= len(sample) or _has_zero_blocks(letters):
        return False
    return "0" not in legend.rules.letters or letters.isdigit()


def from_matrix(grid: Grid, board: Board, legend: Legend) -> Puzzle:
    """The robot starts at the top left, and its goal is the bottom right cell."""
    rules = rule_set(IMPLIED_BY_MATRIX) if legend.is_implied else legend.rules
    start = tuple((0, col) for col in range(rules.robot_cells))
    goal = (board.rows - 1, board.cols - 1)
    if rules.goal_cells > 1:
        raise grid.error(
            (0, 0), f"a {rules.name} board must show its robot and its goal; use {legend}"
        )
    if board.cols < len(start):
        count = "two" if len(start) == 2 else len(start)
        places = " and ".join(map(show, start))
        raise grid.error((0, 0), f"a matrix needs {count} columns: the robot starts on {places}")
    for cell, role in (*((cell, "start") for cell in start), (goal, "goal")):
        if board.ground(cell):
            raise grid.error(cell, f"the {role} cell {show(cell)} is blocked, as 1 is a block")
    return _puzzle(grid, rules, board, [start], [goal])


def _letter_grid(grid: Grid, board: Board, letters: bytes, legend: Legend) -> Puzzle:
    rules = legend.rules
    if marks := tuple(_marks(grid, letters, legend)):
        board = Board(board.rows, board.cols, board.cells, marks=marks)

    def cells_of(part: str, most: int) -> list[Cell]:
        found = (islice(_find(letters, c, board.cols), most) for c in legend.codes_for(part))
        cells = sorted(cell for some in found for cell in some)
        if not cells and part != "helper":
            letter = legend.letter_for(part) or "--legend"
            raise grid.error(
                (0, 0), f"the board that begins here has no {part}; mark it with {letter}"
            )
        return cells

    robot, goals = cells_of("robot", rules.robot_cells + 2), cells_of("goal", rules.goal_cells + 1)
    if len(goals) > rules.goal_cells:
        place = grid.place(goals[0])
        cause = f"there are two goals: this one, and one at {place}"
        raise grid.error(goals[rules.goal_cells], cause)
    if legend.is_implied and len(robot) > 1 and is_line(robot[:2]) and letters.count(b"R") > 1:
        rules = rule_set(IMPLIED[2])
        held = {tile.name for tile in rules.tiles}
        for tile in sorted(board.tiles - held):
            cause = f"two adjacent R make a {rules.name} puzzle, which has no {tile}"
            raise grid.error(board.marks_of(tile)[0].cells[0], cause)
    if len(robot) > rules.robot_cells:
        hint = f"; two adjacent R make a {IMPLIED[2]} robot" if legend.is_implied else ""
        raise grid.error(
            robot[rules.robot_cells],
            f"there are two robots: this one, and one at {grid.place(robot[0])}; a grid has "
            f"one {legend.letter_for('robot')}, and --legend can name helpers{hint}",
        )
    helpers = [(cell,) for cell in cells_of("helper", MAX_ROBOTS)]
    if len(helpers) >= (most := rules.robot_counts[-1]):
        raise grid.error(helpers[most - 1][0], f"{rules.name} has {most} robots at most")
    return _puzzle(grid, rules, board, [tuple(robot), *helpers], goals)


def _puzzle(
    grid: Grid, rules: type[Rules], board: Board, robots: list[tuple[Cell, ...]], goals: list[Cell]
) -> Puzzle:
    names = rules.robot_names
    try:
        puzzle = Puzzle(
            board,
            tuple(map(Robot, names, robots)),
            tuple([Goal(cell, names[0]) for cell in goals]),
            rules=rules.name,
            warnings=grid.warnings,
        )
        rules(puzzle)
    except PuzzleError as error:
        place = {"robots": robots[0][0], "goals": goals[0]}.get(error.field or "", (0, 0))
        raise grid.error(place, error.cause) from None
    return puzzle


def _board(grid: Grid, letters: bytes, grounds: bytes, legend: Legend, is_matrix: bool) -> Board:
    cells = letters.translate(grounds)
    if (col := cells.find(UNKNOWN)) >= 0:
        row = 0
        while col >= len(grid.rows[row]):
            row, col = row + 1, col - len(grid.rows[row])
        letter = grid.rows[row][col]
        known = "0 free, 1 block" if is_matrix else str(legend)
        cause = f"{quote(letter)} is not a cell; say what it means with --legend, or use {known}"
        if letter == "0" and grounds[ord("F")] != UNKNOWN:
            cause = (
                "'0' is a block only in a grid that has S and F; say what it means with --legend"
            )
        raise grid.error((row, col), cause)
    if len(set(map(len, grid.rows))) > 1:
        cols = Counter(map(len, grid.rows)).most_common(1)[0][0]
        row, width = next((i, len(line)) for i, line in enumerate(grid.rows) if len(line) != cols)
        cause = f"this row is longer than the rest: its length is {width}, and theirs is {cols}"
        if width < cols:
            cause = (
                f"this row is shorter than the rest: its length is {width}, and theirs is {cols}"
            )
        raise grid.error((row, min(width, cols)), cause)
    return Board(len(grid.rows), len(grid.rows[0]), cells)


def _marks(grid: Grid, letters: bytes, legend: Legend) -> Iterator[Mark]:
    """The tiles that a board's bytes do not hold."""
    for tile in legend.tiles.values():
        for code in b"" if tile.name in GROUND_TILES else legend.codes_for(tile.name):
            cells = tuple(_find(letters, code, len(grid.rows[0])))
            letter = grid.rows[cells[0][0]][cells[0][1]].upper() if cells else ""
            variant = max(0, tile.letters.upper().find(letter))
            words = tile.variants[variant : variant + 1]
            if tile.most is not None and len(cells) > tile.most * tile.span:
                cause = (
                    f"this {tile.label.lower()} is one too many; a board has {tile.most} at most"
                )
                raise grid.error(cells[tile.most * tile.span], cause)
            if tile.span == 1:
                yield from (Mark(tile.name, (cell,), words) for cell in cells)
            elif len(cells) == tile.span:
                yield Mark(tile.name, cells, words)
            elif cells:
                cause = f"{letter} must mark {tile.span} cells, not {len(cells)}"
                hint = f"; if it is no {tile.label.lower()}, say what it means with --legend"
                raise grid.error(cells[-1], cause + hint)


def _find(letters: bytes, code: int, cols: int) -> Iterator[Cell]:
    index = -1
    while (index := letters.find(code, index + 1)) >= 0:
        yield divmod(index, cols)
