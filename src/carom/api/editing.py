"""What an editor can do to a puzzle. Each change gives a puzzle that its rules allow, or raises."""

from collections.abc import Sequence
from typing import Any

from carom.design import editing
from carom.model import printed
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import Cell
from carom.model.puzzle import Goal, Puzzle, Robot
from carom.rules import rule_set, rules_for

BLANK_SIDE = 8


def use_tool(
    puzzle: Puzzle, tool: str, cells: Sequence[Cell], side: int, color: str, adds: bool
) -> Puzzle:
    """`tool` is "move", "robot", "goal", "erase", or a tile's name."""
    tile = next((tile for tile in rule_set(puzzle.rules).tiles if tile.name == tool), None)
    if not tile and tool not in ("move", "robot", "goal", "erase"):
        raise PuzzleError(f"there is no tool named {quote(tool)}")
    if len(cells) != (tile.span if tile else 2 if tool == "move" else 1) or side not in range(4):
        raise PuzzleError(f"those are not the cells and the side that {tool} needs")
    if tile and tile.on_edge:
        changed = editing.with_edge(puzzle, tile, cells[0], side)
    elif tile:
        changed = editing.with_tile(puzzle, tile, cells, color, adds)
    elif tool == "move":
        changed = editing.dragged(puzzle, *cells)
    elif tool == "erase":
        changed = editing.erased(puzzle, cells[0])
    else:
        changed = (editing.with_robot if tool == "robot" else editing.with_goal)(
            puzzle, cells[0], color
        )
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


def deal(quarters: Sequence[Any], count: int) -> Puzzle:
    """Four quarters by name, clockwise from the north-west, with the robots in the corners."""
    numbers = tuple(map(printed.number_of, quarters))
    if len(numbers) != 4 or not 1 <= count <= len(printed.ROBOT_NAMES):
        raise PuzzleError("a game has four quarters, and 1 to 5 robots")
    corners = ((0, 0), (0, 15), (15, 15), (15, 0), (0, 7))
    robots = tuple(map(Robot, printed.ROBOT_NAMES[:count], zip(corners)))
    target = next(target for target in printed.targets_of(numbers) if target.color == "red")
    return Puzzle(
        printed.board_of(numbers, barriers=True),
        robots,
        (Goal(target.cell, "red"),),
        must_turn=True,
    )


def _checked(changed: Puzzle, before: Puzzle) -> Puzzle:
    return before if rules_for(changed).puzzle == before else changed
