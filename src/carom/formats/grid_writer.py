"""Writing a puzzle as a grid, or as a contest's literal."""

from collections import defaultdict

from carom.formats.holding import Holds, cannot_hold, check_held
from carom.formats.legend import Legend, legend_of
from carom.model.board import GROUND_TILES
from carom.model.geometry import Cell, show
from carom.model.puzzle import Puzzle
from carom.rules import IMPLIED, IMPLIED_BY_MATRIX


def write(puzzle: Puzzle) -> str:
    """Rules that the letters do not imply are named on a line above them."""
    heading = [] if puzzle.rules in IMPLIED.values() else [f"rules: {puzzle.rules}"]
    return "\n".join(heading + rows_of(puzzle))


def write_literal(puzzle: Puzzle, language: str) -> str:
    """The board as `solution` takes it. Python and JavaScript share the contest site's form."""
    check_held(puzzle, "a literal", Holds(IMPLIED.values(), puzzle.board.tiles))
    rows, matrix = rows_of(puzzle), _is_matrix(puzzle)
    left, right = "[]" if language in ("python", "js") else "{}"
    items = [f"{left}{', '.join(row)}{right}" if matrix else f'"{row}"' for row in rows]
    maker = ("new int[][] " if matrix else "new String[] ") if language == "java" else ""
    return f"{maker}{left}{', '.join(items)}{right}"


def _is_matrix(puzzle: Puzzle) -> bool:
    board, cells = puzzle.board, puzzle.robots[0].cells
    return (
        puzzle.rules == IMPLIED_BY_MATRIX
        and cells == tuple((0, col) for col in range(len(cells)))
        and puzzle.goals[0].cell == (board.rows - 1, board.cols - 1)
    )


def rows_of(puzzle: Puzzle) -> list[str]:
    board, legend, runner = puzzle.board, legend_of(puzzle.rules), puzzle.robots[0].name
    lettered = [name for name in legend.tiles if legend.letters_for(name)]
    check_held(
        puzzle,
        "a grid",
        Holds([puzzle.rules], lettered),
        (len(puzzle.robots) > 1 and not legend.letters_for("helper"), "several robots"),
        (len(puzzle.goals) > legend.rules.goal_cells, "several goals"),
        (len(puzzle.robots) > 1 and puzzle.goals[0].robot != runner, "a goal for a later robot"),
    )
    if _is_matrix(puzzle):
        letters = bytearray(board.cells.translate(bytes.maketrans(b"\0\1", b"01")))
    else:
        grounds = {flag: legend.letter_for(name) or "?" for name, flag in GROUND_TILES.items()}
        grounds[0] = legend.letter_for() or "?"
        table = bytes.maketrans(bytes(grounds), "".join(grounds.values()).encode())
        letters = bytearray(board.cells.translate(table))
        for cell, letter in _letters_on_top(puzzle, legend).items():
            letters[board.index(cell)] = ord(letter)
    return [letters[at : at + board.cols].decode() for at in range(0, len(letters), board.cols)]


def _letters_on_top(puzzle: Puzzle, legend: Legend) -> dict[Cell, str]:
    board = puzzle.board
    letters: dict[Cell, str] = {}
    for tile in legend.tiles.values():
        for number, mark in enumerate(
            [] if tile.name in GROUND_TILES else board.marks_of(tile.name)
        ):
            own = tile.letters or legend.letters_for(tile.name)
            at = (
                number
                if tile.span > 1
                else tile.variants.index(mark.words[0])
                if tile.variants
                else 0
            )
            has_more = tile.colored or (tile.span > 1 and tile.variants)
            if has_more or at >= len(own):
                raise cannot_hold("a grid", f"these {tile.name}")
            letters |= dict.fromkeys(mark.cells, own[at])
    parts: dict[Cell, list[str]] = defaultdict(list)
    for number, robot in enumerate(puzzle.robots):
        for cell in robot.cells:
            parts[cell].append("helper" if number else "robot")
    for goal in puzzle.goals:
        parts[goal.cell].append("goal")
    for cell, there in parts.items():
        there += [name for name, flag in GROUND_TILES.items() if board.ground(cell) == flag]
        there += [board.mark_at[cell].tile] if cell in board.mark_at else []
        if not (letter := legend.letter_for(*there)):
            raise cannot_hold("a grid", f"a {' and '.join(there)} on one cell, {show(cell)}")
        letters[cell] = letter
    return letters
