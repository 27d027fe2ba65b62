"""What an editor can do to a puzzle. Each change gives a puzzle that its rules allow, or raises."""

from collections.abc import Iterator, Sequence
from typing import Any

from carom.design import editing
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import Cell, show
from carom.model.messages import Message
from carom.model.puzzle import Puzzle
from carom.ricochet import dealing, printed
from carom.rules import rule_set, rules_for

BLANK_SIDE = 8


def use_tool(
    puzzle: Puzzle, tool: str, cells: Sequence[Cell], side: int, color: str, adds: bool
) -> Puzzle:
    """`tool` is "move", "robot", "goal", "another_goal", "target", "erase", or a tile's name."""
    tile = next((tile for tile in rule_set(puzzle.rules).tiles if tile.name == tool), None)
    if not tile and tool not in ("move", "robot", "goal", "another_goal", "target", "erase"):
        raise PuzzleError(Message("there is no tool named {tool}", tool=quote(tool)))
    cells_needed = 2 if tool == "move" else 1
    if tile:
        cells_needed = tile.span
    if len(cells) != cells_needed or side not in range(4):
        raise PuzzleError(
            Message("those are not the cells and the side that {tool} needs", tool=tool)
        )
    if tile and tile.on_edge:
        changed = editing.with_edge(puzzle, tile, cells[0], side, adds)
    elif tile:
        changed = editing.with_tile(puzzle, tile, cells, color, adds)
    elif tool == "move":
        changed = editing.dragged(puzzle, *cells)
    elif tool == "erase":
        changed = editing.erased(puzzle, cells[0])
    elif tool == "target":
        changed = dealing.with_target(puzzle, cells[0])
    elif tool == "robot":
        changed = editing.with_robot(puzzle, cells[0], color)
    else:
        changed = editing.with_goal(puzzle, cells[0], color, tool == "another_goal")
    return _checked(changed, puzzle)


def resize(puzzle: Puzzle, rows: int, cols: int) -> Puzzle:
    return _checked(editing.resized(puzzle, rows, cols), puzzle)


def set_options(puzzle: Puzzle, values: dict[str, Any]) -> Puzzle:
    settings = puzzle.settings | rule_set(puzzle.rules).read_options(values)
    return _checked(puzzle.replace(options=settings), puzzle)


def blank(name: str) -> Puzzle:
    rules = rule_set(name)
    drafts = next(iter(rules.kinds().values()))
    robots = drafts.usual_robots or rules.robot_counts[0]
    return rules_for(drafts(rules, BLANK_SIDE, BLANK_SIDE, robots, {}).blank()).puzzle


def _checked(changed: Puzzle, before: Puzzle) -> Puzzle:
    """Refuse a change that a file could hold, but that nobody means to make."""
    for fault in _slips(changed):
        if fault not in _slips(before):
            raise PuzzleError(fault)
    return before if rules_for(changed).puzzle == before else changed


def _slips(puzzle: Puzzle) -> Iterator[str]:
    board, cells = puzzle.board, {cell for robot in puzzle.robots for cell in robot.cells}
    for goal in puzzle.goals:
        if board.obstacle_to_rest(goal.cell):
            yield Message("no robot could rest on the goal at {cell}", cell=show(goal.cell))
    cells.update(goal.cell for goal in puzzle.goals)
    if cells.intersection(printed.CENTRE) and printed.quarters_under(board):
        yield Message("the centre of a printed board is closed")
