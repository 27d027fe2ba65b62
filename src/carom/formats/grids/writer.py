"""Writing a puzzle as a grid, or as a contest's literal."""

from collections import defaultdict

from carom.formats.grids.legend import Legend, legend_of
from carom.formats.holding import Holds, cannot_hold
from carom.model.board import BLOCK, GROUND_TILES
from carom.model.errors import PuzzleError
from carom.model.geometry import Cell, show
from carom.model.messages import Message
from carom.model.puzzle import Puzzle
from carom.rules import DEFAULT_RULES, TWO_CELL_RULES
from carom.rules.tiles import tile_term

GRID = Message("a grid")


def write(puzzle: Puzzle, legend: Legend) -> str:
    rows = rows_of(puzzle, legend)
    if ">" not in legend.own and (all(r[0] == ">" for r in rows) or ">" * len(rows[0]) in rows):
        raise cannot_hold(
            GRID, Message("a whole row or first column of >, which reads as a quotation")
        )
    return "\n".join(heading_of(puzzle) + rows)


def heading_of(puzzle: Puzzle) -> list[str]:
    """Rules that the letters do not imply are named on a line above them."""
    return [] if puzzle.rules in (DEFAULT_RULES, TWO_CELL_RULES) else [f"rules: {puzzle.rules}"]


def write_literal(puzzle: Puzzle, language: str) -> str:
    """The board as `solution` takes it. Python and JavaScript share the contest site's form."""
    Holds(Message("a literal"), (DEFAULT_RULES, TWO_CELL_RULES), puzzle.board.tiles).check(puzzle)
    rows, matrix = rows_of(puzzle), _is_matrix(puzzle)
    left, right = "[]" if language in ("python", "js") else "{}"
    items = [f"{left}{', '.join(row)}{right}" if matrix else f'"{row}"' for row in rows]
    java_maker = "new int[][] " if matrix else "new String[] "
    maker = java_maker if language == "java" else ""
    return f"{maker}{left}{', '.join(items)}{right}"


def _is_matrix(puzzle: Puzzle) -> bool:
    board, cells = puzzle.board, puzzle.robots[0].cells
    return (
        puzzle.rules == TWO_CELL_RULES
        and cells == tuple((0, col) for col in range(len(cells)))
        and puzzle.goals[0].cell == (board.rows - 1, board.cols - 1)
    )


def rows_of(puzzle: Puzzle, legend: Legend | None = None, title: Message = GRID) -> list[str]:
    board, legend, runner = puzzle.board, legend or legend_of(puzzle.rules), puzzle.robots[0].name
    lettered = [name for name in legend.tiles if legend.codes_for(name)]
    Holds(title, [puzzle.rules], lettered).check(puzzle)
    if len(puzzle.robots) > 1 and not legend.codes_for("helper"):
        raise cannot_hold(title, Message("several robots"))
    if len(puzzle.goals) > legend.rules.goal_cells:
        raise cannot_hold(title, Message("several goals"))
    if len(puzzle.robots) > 1 and puzzle.goals[0].robot != runner:
        raise cannot_hold(title, Message("a goal for a later robot"))

    if _is_matrix(puzzle) and not legend.own:
        grounds, on_top = {0: "0", BLOCK: "1"}, {}
    else:
        grounds = {flag: legend.letter_for(name) or "" for name, flag in GROUND_TILES.items()}
        grounds[0] = legend.letter_for() or ""
        on_top = _letters_on_top(puzzle, legend, title)
    text = board.cells.decode("latin-1").translate(grounds)
    if len(text) < len(board.cells):
        raise PuzzleError(Message("the legend leaves one of this board's tiles without a letter"))
    rows = [text[at : at + board.cols] for at in range(0, len(text), board.cols)]
    for (row, col), letter in on_top.items():
        rows[row] = rows[row][:col] + letter + rows[row][col + 1 :]
    return rows


def _letters_on_top(puzzle: Puzzle, legend: Legend, title: Message) -> dict[Cell, str]:
    board = puzzle.board
    letters: dict[Cell, str] = {}
    for tile in legend.tiles.values():
        for number, mark in enumerate(
            [] if tile.name in GROUND_TILES else board.marks_of(tile.name)
        ):
            is_plain = tile.span == 1 and not tile.variants
            own = (legend.letter_for(tile.name) or "") if is_plain else tile.letters
            variant = tile.variants.index(mark.words[0]) if tile.variants else 0
            at = number if tile.span > 1 else variant
            has_more = tile.colored or (tile.span > 1 and tile.variants)
            if has_more or at >= len(own):
                raise cannot_hold(title, Message("these {tiles}", tiles=tile_term(tile.name)))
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
        letter = legend.letter_for(*there)
        if not letter:
            raise cannot_hold(title, Message("the two things on the cell {cell}", cell=show(cell)))
        letters[cell] = letter
    return letters
