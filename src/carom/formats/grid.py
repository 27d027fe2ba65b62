"""The letter grid and the 0/1 matrix, once their rows have been found."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from carom.model.board import BLOCK, FLOOR, HOLE, Board
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import Cell, show
from carom.model.limits import check_size
from carom.model.puzzle import Goal, Puzzle, Robot

GROUND_OF = {
    ".": 0,
    "R": 0,
    "S": 0,
    "G": 0,
    "D": BLOCK,
    "#": BLOCK,
    "F": FLOOR,
    "_": FLOOR,
    "O": HOLE,
}
LETTERS = "".join(GROUND_OF) + "".join(GROUND_OF).lower()
LEGEND = "use . ice, D or # block, R or S robot, G goal, F goal on floor, _ floor, o hole"
UNKNOWN = 255


class Grid(NamedTuple):
    """Rows of one character a cell, and the line and column at which each cell was written."""

    rows: Sequence[str]
    locate: Callable[[int, int], tuple[int, int]] = lambda row, col: (row + 1, col + 1)
    warnings: tuple[str, ...] = ()

    def error(self, cell: Cell, cause: str) -> PuzzleError:
        line, column = self.locate(*cell)
        return PuzzleError(cause, line=line, column=column)

    def place(self, cell: Cell) -> str:
        return "line {}, column {}".format(*self.locate(*cell))


def read(grid: Grid) -> Puzzle:
    if not any(grid.rows):
        raise grid.error((0, 0), "there is no board here")
    try:
        check_size(len(grid.rows), len(grid.rows[0]) or 1)
    except PuzzleError as error:
        raise grid.error((0, 0), error.cause) from None
    letters = "".join(grid.rows).encode("ascii", "replace").upper()
    return _matrix(grid, letters) if _is_matrix(letters) else _letter_grid(grid, letters)


def _is_matrix(letters: bytes) -> bool:
    if b"S" in letters and b"F" in letters:
        return False
    sample = letters[:10_000]
    return 2 * len(sample.translate(None, b"0123456789")) < len(sample)


def _matrix(grid: Grid, digits: bytes) -> Puzzle:
    board = _board(grid, digits, {"0": 0, "1": BLOCK}, "a matrix holds 0 (free) and 1 (block) only")
    if board.cols < 2:
        raise grid.error((0, 0), "a matrix needs two columns: the robot starts on [0,0] and [0,1]")
    goal = (board.rows - 1, board.cols - 1)
    for cell, role in (((0, 0), "start"), ((0, 1), "start"), (goal, "goal")):
        if board.ground(cell):
            raise grid.error(cell, f"the {role} cell {show(cell)} is blocked")
    robots, goals = (Robot("red", ((0, 0), (0, 1))),), (Goal(goal, "red"),)
    return Puzzle(board, robots, goals, rules="pivot", warnings=grid.warnings)


def _letter_grid(grid: Grid, letters: bytes) -> Puzzle:
    zero_blocks = b"S" in letters and b"F" in letters
    board = _board(grid, letters, GROUND_OF | {"0": BLOCK} if zero_blocks else GROUND_OF, LEGEND)
    robots, goals = _find(letters, b"RS", board.cols), _find(letters, b"GF", board.cols)
    if not robots:
        raise grid.error((0, 0), "the board that begins here has no robot; mark it with R")
    if not goals:
        raise grid.error((0, 0), "the board that begins here has no goal; mark it with G")
    if len(goals) > 1:
        raise grid.error(
            goals[1], f"there are two goals: this one, and one at {grid.place(goals[0])}"
        )
    if len(robots) > 1:
        (row, col), second = robots[:2]
        pair = second in ((row, col + 1), (row + 1, col)) and b"S" not in letters
        if not pair or len(robots) > 2:
            raise grid.error(
                robots[2 if pair else 1],
                f"there are two robots: this one, and one at {grid.place(robots[0])}; a grid has "
                "one R, or two adjacent R for pivot, and JSON holds several robots",
            )
        if odd := _find(letters, b"F_O", board.cols):
            raise grid.error(
                odd[0], "two adjacent R make a pivot puzzle, which has no floor or holes"
            )
    return Puzzle(
        board,
        (Robot("red", tuple(robots)),),
        (Goal(goals[0], "red"),),
        rules="pivot" if len(robots) == 2 else "slide",
        warnings=grid.warnings,
    )


def _board(grid: Grid, letters: bytes, meanings: dict[str, int], legend: str) -> Board:
    table = bytearray([UNKNOWN]) * 256
    for letter, ground in meanings.items():
        table[ord(letter)] = ground
    cells = letters.translate(table)
    if (col := cells.find(UNKNOWN)) >= 0:
        row = 0
        while col >= len(grid.rows[row]):
            row, col = row + 1, col - len(grid.rows[row])
        letter = grid.rows[row][col]
        hint = "0 is a block only in a grid that has S and F" if letter == "0" else legend
        raise grid.error((row, col), f"{quote(letter)} is not a cell; {hint}")
    widths = Counter(map(len, grid.rows))
    cols = widths.most_common(1)[0][0]
    if len(widths) > 1:
        row, width = next((i, len(line)) for i, line in enumerate(grid.rows) if len(line) != cols)
        raise grid.error(
            (row, min(width, cols)),
            f"this row is {'shorter' if width < cols else 'longer'} than the rest: "
            f"it has {width} cell{'s' * (width != 1)}, and they have {cols}",
        )
    return Board(len(grid.rows), cols, cells)


def _find(letters: bytes, wanted: bytes, cols: int) -> list[Cell]:
    """The first few cells that hold one of the wanted letters, in reading order."""
    found: list[int] = []
    for letter in wanted:
        index = -1
        for _ in range(3):
            if (index := letters.find(letter, index + 1)) < 0:
                break
            found.append(index)
    return [divmod(index, cols) for index in sorted(found)]


def is_contest_matrix(puzzle: Puzzle) -> bool:
    board = puzzle.board
    return (
        puzzle.rules == "pivot"
        and puzzle.robots[0].cells == ((0, 0), (0, 1))
        and puzzle.goals[0].cell == (board.rows - 1, board.cols - 1)
    )


def rows_of(puzzle: Puzzle) -> list[str]:
    """The puzzle as a 0/1 matrix if it is one, and otherwise as letters."""
    board, goal, robot = puzzle.board, puzzle.goals[0].cell, puzzle.robots[0].cells
    for lost, what in (
        (len(puzzle.robots) > 1, "several robots"),
        (len(puzzle.goals) > 1, "several goals"),
        (board.barriers, "barriers"),
        (not board.only_blocks_and_ice and board.walls, "walls between cells"),
        (puzzle.must_turn, "the must-turn rule"),
        (puzzle.no_rebounds, "the no-rebounds rule"),
        (board.ground(robot[0]), "a robot that starts on floor"),
        (board.ground(goal) == HOLE, "a goal on a hole"),
        (goal in robot and not is_contest_matrix(puzzle), "a robot that starts on its goal"),
    ):
        if lost:
            raise PuzzleError(f"a grid cannot hold {what}; JSON can")
    if is_contest_matrix(puzzle):
        letters = bytearray(board.cells.translate(bytes.maketrans(b"\0\1", b"01")))
    else:
        table = bytes.maketrans(bytes([0, BLOCK, FLOOR, HOLE]), b".D_o")
        letters = bytearray(board.cells.translate(table))
        letters[board.index(goal)] = ord("F" if board.ground(goal) else "G")
        for cell in robot:
            letters[board.index(cell)] = ord("R")
    return [letters[at : at + board.cols].decode() for at in range(0, len(letters), board.cols)]


def write(puzzle: Puzzle) -> str:
    return "\n".join(rows_of(puzzle))
