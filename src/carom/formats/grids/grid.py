"""The strict parser: from rows of one character a cell to a puzzle."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from carom.formats.grids.legend import DELIMITERS, PIECES, UNKNOWN, Legend
from carom.model.board import BLOCK, GROUND_TILES, HOLE, Board
from carom.model.errors import PuzzleError, place, quote
from carom.model.geometry import Cell, show
from carom.model.limits import MAX_ROBOTS, check_size
from carom.model.mark import Mark
from carom.model.messages import Message, as_message, joined
from carom.model.puzzle import ANY, Goal, Puzzle, Robot
from carom.rules import TWO_CELL_RULES, rule_set
from carom.rules.base import Rules
from carom.rules.tiles import tile_term
from carom.rules.validation import is_line

BITS = bytes({"0": 0, " ": 0, "1": BLOCK}.get(chr(code), UNKNOWN) for code in range(256))
NESTED_TOO_DEEPLY = Message(
    "this is nested too deeply", hint=Message("a board is a list of rows of cells")
)
MAX_GOALS = 10_000
USE_LEGEND = Message("say what it means with {flag}", flag="--legend")


class Grid(NamedTuple):
    """Rows of one character a cell, with a space for a blank one, and where each was written."""

    rows: Sequence[str]
    locate: Callable[[int, int], tuple[int, int]] = lambda row, col: (row + 1, col + 1)
    warnings: tuple[str, ...] = ()

    def error(self, cell: Cell, cause: str) -> PuzzleError:
        line, column = self.locate(*cell)
        return PuzzleError(cause, line=line, column=column)

    def place(self, cell: Cell) -> Message:
        return place(*self.locate(*cell))

    def cropped(self) -> "Grid":
        """The grid without the blank rows and columns around it."""
        filled = [index for index, row in enumerate(self.rows) if row.strip()]
        top, bottom = filled[0], filled[-1] + 1
        left = min(len(row) - len(row.lstrip()) for row in self.rows)
        right = max(len(row.rstrip()) for row in self.rows)
        rows = [row[left:right] for row in self.rows[top:bottom]]
        return Grid(rows, lambda row, col: self.locate(top + row, left + col), self.warnings)


def read(grid: Grid, legend: Legend) -> Puzzle:
    if not any(grid.rows):
        raise grid.error((0, 0), Message("there is no board here"))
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
    _check_doubtful_letters(grid, text, legend)
    if is_matrix and not has_pieces:
        return from_matrix(grid, board, legend)
    return _letter_grid(grid, board, letters, legend)


def parts_of(grid: Grid, legend: Legend) -> tuple[Board, list[tuple[Cell, ...]], tuple[Cell, ...]]:
    """The board, the robots and the goals of a grid that may lack some."""
    letters, grounds = legend.encode("".join(grid.rows)), bytearray(legend.grounds)
    if not "".join(grid.rows).strip("01" + "".join(legend.own)):
        grounds[ord("0")], grounds[ord("1")] = 0, BLOCK
    board = _board(grid, letters, bytes(grounds), legend, False)
    _check_doubtful_letters(grid, "".join(grid.rows), legend)
    board = Board(board.rows, board.cols, board.cells, marks=tuple(_marks(grid, letters, legend)))
    robot, helpers, goals = (
        tuple(
            sorted(c for code in legend.codes_for(part) for c in _find(letters, code, board.cols))
        )
        for part in PIECES
    )
    rules = legend.rules
    for cells, count, piece in (
        (robot, rules.robot_cells, Message("robot")),
        (goals, rules.goal_cells, Message("goal")),
    ):
        if cells and len(cells) != count:
            cause = Message(
                "the {piece} must mark {count} cells, not {found}",
                piece=piece,
                count=count,
                found=len(cells),
            )
            raise grid.error(cells[-1], cause)
    return board, [robot, *zip(helpers)] if robot else [], goals


def _check_doubtful_letters(grid: Grid, text: str, legend: Legend) -> None:
    """Refuse the two characters that people use in several ways, unless a legend says which."""
    cols = len(grid.rows[0])
    if " " in text and " " not in legend.own and legend.spells_ice([text]):
        cause = Message(
            "this cell is blank, although ice has a letter in this board",
            hint=Message("fill it in, or use {flag} space=ice", flag="--legend"),
        )
        raise grid.error(divmod(text.index(" "), cols), cause)
    is_meant = "O" in legend.meanings or "o" in legend.own
    if "O" in text and not is_meant and legend.grounds[ord("O")] == HOLE:
        cause = Message(
            "a capital O could be a hole or a stone",
            hint=Message("say which with {flag} O=hole or O=block", flag="--legend"),
        )
        raise grid.error(divmod(text.index("O"), cols), cause)


def _has_zero_blocks(letters: bytes) -> bool:
    """Many ice puzzles are written with S for the start, F for the finish and 0 for a rock."""
    return (b"S" in letters or b"s" in letters) and (b"F" in letters or b"f" in letters)


def _is_matrix(text: str, letters: bytes, legend: Legend) -> bool:
    sample = text[:10_000].replace(" ", "")
    if 2 * sum(map(sample.count, "0123456789")) <= len(sample) or _has_zero_blocks(letters):
        return False
    if "robot" in (legend.rules.letters.get("0"), legend.rules.letters.get("1")):
        return False
    return "0" not in legend.rules.letters or letters.isdigit()


def from_matrix(grid: Grid, board: Board, legend: Legend) -> Puzzle:
    """The robot starts at the top left, and its goal is the bottom right cell."""
    rules = rule_set(TWO_CELL_RULES) if legend.is_implied else legend.rules
    start = tuple((0, col) for col in range(rules.robot_cells))
    goal = (board.rows - 1, board.cols - 1)
    if rules.goal_cells > 1:
        cause = Message(
            "a {rules} board must show its robot and its goal",
            rules=rules.name,
            hint=Message("use {choices}", choices=legend.described()),
        )
        raise grid.error((0, 0), cause)
    if board.cols < len(start):
        cause = Message(
            "a matrix needs {count} columns: the robot starts on {cells}",
            count=Message("two") if len(start) == 2 else len(start),
            cells=joined(map(show, start)),
        )
        raise grid.error((0, 0), cause)
    for cell in start:
        if board.ground(cell):
            cause = Message("the start cell {cell} is blocked, as 1 is a block", cell=show(cell))
            raise grid.error(cell, cause)
    if board.ground(goal):
        cause = Message("the goal cell {cell} is blocked, as 1 is a block", cell=show(goal))
        raise grid.error(goal, cause)
    return _puzzle(grid, rules, board, [start], [goal])


def _letter_grid(grid: Grid, board: Board, letters: bytes, legend: Legend) -> Puzzle:
    rules = legend.rules
    if marks := tuple(_marks(grid, letters, legend)):
        board = Board(board.rows, board.cols, board.cells, marks=marks)

    def cells_of(part: str, most: int) -> list[Cell]:
        found = (islice(_find(letters, c, board.cols), most) for c in legend.codes_for(part))
        return sorted(cell for some in found for cell in some)

    robot = cells_of("robot", MAX_ROBOTS + 1)
    goals = cells_of("goal", MAX_GOALS + 1)
    # Several robots or goals are taken only under named rules, since otherwise they are a slip.
    are_robots_alike = (
        not legend.is_implied and rules.robot_cells == 1 and len(robot) in rules.robot_counts
    )
    runners = [(cell,) for cell in robot] if are_robots_alike else [tuple(robot)]
    most_goals = MAX_GOALS if rules.one_goal_suffices else len(runners) * rules.goal_cells
    most_goals = min(most_goals, max(1, rules.goal_counts[-1]))
    if not robot:
        cause = Message(
            "the board that begins here has no robot", hint=_how_to_mark("robot", legend)
        )
        raise grid.error((0, 0), cause)
    if not goals and (
        0 not in rules.goal_counts or (legend.aims and board.tiles.isdisjoint(legend.aims))
    ):
        cause = Message("the board that begins here has no goal", hint=_how_to_mark("goal", legend))
        raise grid.error((0, 0), cause)
    if len(goals) > most_goals:
        cause = Message(
            "there are two goals: this one, and one at {place}", place=grid.place(goals[0])
        )
        raise grid.error(goals[most_goals], cause)

    marked_by = {grid.rows[row][col] for row, col in robot[:2]}
    is_pair = len(robot) > 1 and is_line(robot[:2]) and marked_by <= {"R", "r", *legend.own}
    if legend.is_implied and is_pair:
        rules = rule_set(TWO_CELL_RULES)
        for tile in sorted(board.tiles.difference(rules.declared_names())):
            cause = Message(
                "two adjacent R make a {rules} puzzle, which has no {tiles}",
                rules=rules.name,
                tiles=tile_term(tile),
            )
            raise grid.error(board.marks_of(tile)[0].cells[0], cause)
    if len(robot) > rules.robot_cells and not are_robots_alike:
        long_robot = Message("two adjacent R make a {rules} robot", rules=TWO_CELL_RULES)
        hint = Message(
            "a grid has one {letter}, and {flag} can name helpers",
            letter=legend.letter_for("robot"),
            flag="--legend",
            hint=long_robot if legend.is_implied else None,
        )
        cause = Message(
            "there are two robots: this one, and one at {place}",
            place=grid.place(robot[0]),
            hint=hint,
        )
        raise grid.error(robot[rules.robot_cells], cause)

    helpers = [(cell,) for cell in cells_of("helper", MAX_ROBOTS)]
    most = rules.robot_counts[-1]
    if len(runners) + len(helpers) > most:
        cause = Message("{rules} has {most} robots at most", rules=rules.name, most=most)
        raise grid.error(helpers[most - len(runners)][0], cause)
    return _puzzle(grid, rules, board, runners, goals, helpers)


def _how_to_mark(piece: str, legend: Legend) -> Message:
    if letter := legend.letter_for(piece):
        return Message("mark it with {letter}", letter=letter)
    return Message("give it a letter with {flag}", flag="--legend")


def _puzzle(
    grid: Grid,
    rules: type[Rules],
    board: Board,
    runners: Sequence[tuple[Cell, ...]],
    goals: list[Cell],
    helpers: Sequence[tuple[Cell, ...]] = (),
) -> Puzzle:
    """Each goal accepts each of the runners, and none of the helpers."""
    names = rules.robot_names
    owner = ANY if len(runners) > 1 and not helpers else names[0]
    try:
        puzzle = Puzzle(
            board,
            tuple(map(Robot, names, [*runners, *helpers])),
            tuple([Goal(cell, owner) for cell in goals]),
            alike=[names[: len(runners)]] if len(runners) > 1 and helpers else (),
            rules=rules.name,
            warnings=grid.warnings,
        )
        rules.of(puzzle)
    except PuzzleError as error:
        places = {"robots": runners[0], "goals": goals}.get(error.field or "")
        raise grid.error(places[0] if places else (0, 0), error.cause) from None
    return puzzle


def _board(grid: Grid, letters: bytes, grounds: bytes, legend: Legend, is_matrix: bool) -> Board:
    cells = letters.translate(grounds)
    col = cells.find(UNKNOWN)
    if col >= 0:
        row = 0
        while col >= len(grid.rows[row]):
            row, col = row + 1, col - len(grid.rows[row])
        raise grid.error((row, col), _not_a_cell(grid.rows[row][col], legend, is_matrix))

    if len(set(map(len, grid.rows))) > 1:
        cols = Counter(map(len, grid.rows)).most_common(1)[0][0]
        row, width = next((i, len(line)) for i, line in enumerate(grid.rows) if len(line) != cols)
        if width < cols:
            cause = Message(
                "this row is shorter than the rest: its length is {width}, and theirs is {cols}",
                width=width,
                cols=cols,
            )
        else:
            cause = Message(
                "this row is longer than the rest: its length is {width}, and theirs is {cols}",
                width=width,
                cols=cols,
            )
        raise grid.error((row, min(width, cols)), cause)
    return Board(len(grid.rows), len(grid.rows[0]), cells)


def _not_a_cell(letter: str, legend: Legend, is_matrix: bool) -> Message:
    if letter == "0" and legend.meaning_of("F"):
        return Message("'0' is a block only in a grid that has S and F", hint=USE_LEGEND)
    if letter in DELIMITERS and letter not in legend.own:
        hint = Message("for a wall, use a wall drawing") if letter == "|" else None
        return Message(
            "{text} parts the cells here, but not throughout the board",
            text=quote(letter),
            hint=hint,
        )
    hint = Message(
        "say what it means with {flag}, or use {letters}",
        flag="--legend",
        letters=Message("0 free, 1 block") if is_matrix else legend.described(),
    )
    return Message("{text} is not a cell", text=quote(letter), hint=hint)


def _marks(grid: Grid, letters: bytes, legend: Legend) -> Iterator[Mark]:
    """The tiles that a board's bytes do not hold."""
    for tile in legend.tiles.values():
        if tile.name in GROUND_TILES:
            continue
        for code in legend.codes_for(tile.name):
            cells = tuple(_find(letters, code, len(grid.rows[0])))
            letter = grid.rows[cells[0][0]][cells[0][1]].upper() if cells else ""
            words = legend.words_for(code, tile.name)
            noun = as_message(tile.label.lower())
            if tile.most is not None and len(cells) > tile.most * tile.span:
                hint = Message("a board has {most} at most", most=tile.most)
                cause = Message("this {tile} is one too many", tile=noun, hint=hint)
                raise grid.error(cells[tile.most * tile.span], cause)
            if tile.span == 1:
                yield from (Mark(tile.name, (cell,), words) for cell in cells)
            elif len(cells) == tile.span:
                yield Mark(tile.name, cells, words)
            elif cells:
                hint = Message(
                    "if it is no {tile}, say what it means with {flag}", tile=noun, flag="--legend"
                )
                cause = Message(
                    "{letter} must mark {count} cells, not {found}",
                    letter=letter,
                    count=tile.span,
                    found=len(cells),
                    hint=hint,
                )
                raise grid.error(cells[-1], cause)


def _find(letters: bytes, code: int, cols: int) -> Iterator[Cell]:
    index = -1
    while (index := letters.find(code, index + 1)) >= 0:
        yield divmod(index, cols)
