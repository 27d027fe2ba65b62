"""Writing a puzzle as a grid, or as a contest's literal."""

from collections import defaultdict

from carom.formats.grids.legend import Legend, legend_of
from carom.formats.holding import Holds, cannot_hold
from carom.model.board import BLOCK, GROUND_TILES
from carom.model.errors import PuzzleError
from carom.model.geometry import Cell, show
from carom.model.messages import Message
from carom.model.puzzle import Goal, Puzzle
from carom.rules import DEFAULT_RULES, TWO_CELL_RULES
from carom.rules.tiles import tile_term

GRID = Message("a grid")
SPARE_LETTERS = "ABCEHILMNPWXabcehilmnpwx"


def write(puzzle: Puzzle, legend: Legend) -> str:
    more = _more_letters(puzzle, legend)
    legend = legend_of(puzzle.rules, (*legend.own.items(), *more.items()))
    rows = rows_of(puzzle, legend)
    if ">" not in legend.own and (all(r[0] == ">" for r in rows) or ">" * len(rows[0]) in rows):
        raise cannot_hold(
            GRID, Message("a whole row or first column of >, which reads as a quotation")
        )
    if not more:
        return "\n".join(heading_of(puzzle) + rows)
    meanings = ",".join(f"{letter}={meaning}" for letter, meaning in more.items())
    return "\n".join([f"rules: {puzzle.rules}", f"legend: {meanings}", *rows])


def _more_letters(puzzle: Puzzle, legend: Legend) -> dict[str, str]:
    """Letters for a `legend:` line. Tiles that have none get one, and so do those that overlap."""
    spare = (letter for letter in SPARE_LETTERS if letter not in legend.meanings)
    more: dict[str, str] = {}
    for parts in _parts_by_cell(puzzle, legend).values():
        tiles = [legend.tiles.get(part.partition(":")[0]) for part in parts]
        is_wanted = any(
            tile and (tile.lies_on or tile.is_solid or not tile.letters) for tile in tiles
        )
        meaning = "+".join(parts)
        if is_wanted and not legend.letter_for(*parts) and meaning not in more.values():
            letter = next(spare, None)
            if letter is None:
                raise cannot_hold(GRID, Message("so many kinds of cell"))
            more[letter] = meaning
    return more


def heading_of(puzzle: Puzzle) -> list[str]:
    """Rules that the letters do not imply are named on a line above them."""
    is_implied = puzzle.rules in (DEFAULT_RULES, TWO_CELL_RULES) and len(_runners(puzzle)) == 1
    return [] if is_implied else [f"rules: {puzzle.rules}"]


def write_literal(puzzle: Puzzle, language: str) -> str:
    """The board as `solution` takes it. Python and JavaScript share the contest site's form."""
    Holds(Message("a literal"), (DEFAULT_RULES, TWO_CELL_RULES), puzzle.board.tiles).check(puzzle)
    if heading_of(puzzle):
        raise cannot_hold(Message("a literal"), Message("several robots"))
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
    board, legend, runners = puzzle.board, legend or legend_of(puzzle.rules), _runners(puzzle)
    lettered = [name for name in legend.tiles if legend.codes_for(name)]
    has_helpers = len(puzzle.robots) > len(runners)
    has_groups = has_helpers and puzzle.alike == (runners,)
    Holds(title, [puzzle.rules], lettered, has_groups=has_groups).check(puzzle)
    if has_helpers and not legend.codes_for("helper"):
        raise cannot_hold(title, Message("several robots"))
    if (
        len(puzzle.goals) > len(runners) * legend.rules.goal_cells
        and not legend.rules.one_goal_suffices
    ):
        raise cannot_hold(title, Message("several goals"))
    is_in_order = runners == puzzle.names[: len(runners)]
    if not is_in_order or any(_accepted_by(goal, puzzle) != runners for goal in puzzle.goals):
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


def _runners(puzzle: Puzzle) -> tuple[str, ...]:
    return _accepted_by(puzzle.goals[0], puzzle) if puzzle.goals else puzzle.names


def _accepted_by(goal: Goal, puzzle: Puzzle) -> tuple[str, ...]:
    return tuple(name for name in puzzle.names if puzzle.accepts(goal, name))


def _parts_by_cell(puzzle: Puzzle, legend: Legend) -> dict[Cell, list[str]]:
    """All that is on each cell that has a piece or a mark, in the words of a legend."""
    parts: dict[Cell, list[str]] = defaultdict(list)
    runners = _runners(puzzle)
    for name, cells in puzzle.robots:
        for cell in cells:
            parts[cell].append("robot" if name in runners else "helper")
    for goal in puzzle.goals:
        parts[goal.cell].append("goal")
    for mark in puzzle.board.marks:
        if not legend.tiles[mark.tile].colored:
            for cell in mark.cells:
                parts[cell].append(":".join([mark.tile, *mark.words]))
    for cell, there in parts.items():
        there += [name for name, flag in GROUND_TILES.items() if puzzle.board.ground(cell) == flag]
    return parts


def _letters_on_top(puzzle: Puzzle, legend: Legend, title: Message) -> dict[Cell, str]:
    letters: dict[Cell, str] = {}
    for cell, parts in _parts_by_cell(puzzle, legend).items():
        letter = legend.letter_for(*parts)
        is_in_a_pair = cell in puzzle.board.mark_at and len(puzzle.board.mark_at[cell].cells) > 1
        if not letter or (is_in_a_pair and len(parts) > 1):
            raise cannot_hold(title, Message("the two things on the cell {cell}", cell=show(cell)))
        letters[cell] = letter
    for tile in legend.tiles.values():  # Each pair needs a letter of its own.
        marks = puzzle.board.marks_of(tile.name) if tile.span > 1 or tile.colored else []
        if marks and (tile.colored or tile.variants or len(marks) > len(tile.letters)):
            raise cannot_hold(title, Message("these {tiles}", tiles=tile_term(tile.name)))
        for mark, letter in zip(marks, tile.letters, strict=False):
            letters |= dict.fromkeys(mark.cells, letter)
    return letters
