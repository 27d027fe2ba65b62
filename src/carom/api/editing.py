"""What an editor can do to a puzzle. Each change gives a puzzle that its rules allow, or raises."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from carom.design import editing
from carom.formats.ricochet.barriers import DOUBT, with_barriers
from carom.model import printed
from carom.model.board import HOLE
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import Cell, show
from carom.model.messages import Message
from carom.model.puzzle import Goal, Puzzle, Robot
from carom.rules import rule_set, rules_for

BLANK_SIDE = 8


def use_tool(
    puzzle: Puzzle, tool: str, cells: Sequence[Cell], side: int, color: str, adds: bool
) -> Puzzle:
    """`tool` is "move", "robot", "goal", "another_goal", "target", "erase", or a tile's name."""
    tile = next((tile for tile in rule_set(puzzle.rules).tiles if tile.name == tool), None)
    if not tile and tool not in ("move", "robot", "goal", "another_goal", "target", "erase"):
        raise PuzzleError(Message("there is no tool named {tool}", tool=quote(tool)))
    if len(cells) != (tile.span if tile else 2 if tool == "move" else 1) or side not in range(4):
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
        changed = editing.with_target(puzzle, cells[0])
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


def first_deal() -> Puzzle:
    return _dealt((0, 1, 2, 3), dict.fromkeys(printed.ROBOT_NAMES[:4]), {"must_turn": True})


def bare_deal(quarters: Sequence[str], count: int) -> Puzzle:
    """With no barriers, and the robots in the corners."""
    if len(quarters) != 4 or not 1 <= count <= len(printed.ROBOT_NAMES):
        raise PuzzleError(Message("a game has four quarters, and 1 to 5 robots"))
    numbers, corners = tuple(map(printed.number_of, quarters)), ((0, 0), (0, 15), (15, 15), (15, 0))
    places = dict(zip(printed.ROBOT_NAMES[:count], (*corners, (0, 7)), strict=False))
    return _dealt(numbers, places, {"must_turn": True}).replace(board=printed.board_of(numbers))


def with_quarter(puzzle: Puzzle, name: str, corner: int) -> Puzzle:
    """A card has two faces, and is in the box once. One that lies elsewhere changes places."""
    numbers, new = list(_numbers(puzzle)), printed.number_of(name)
    old = numbers[corner % 4]
    numbers = [old if number % 4 == new % 4 else number for number in numbers]
    numbers[corner % 4] = new
    return _dealt(tuple(numbers), {n: cells[0] for n, cells in puzzle.robots}, puzzle.settings)


def with_robot_count(puzzle: Puzzle, count: int) -> Puzzle:
    if not 1 <= count <= len(printed.ROBOT_NAMES):
        raise PuzzleError(Message("a game has four quarters, and 1 to 5 robots"))
    places = {name: cells[0] for name, cells in puzzle.robots}
    robots = {name: places.get(name) for name in printed.ROBOT_NAMES[:count]}
    return _dealt(_numbers(puzzle), robots, puzzle.settings)


def quarter_names(puzzle: Puzzle) -> list[str]:
    return [printed.all_quarters()[number].name for number in _numbers(puzzle)]


def with_missing_barriers(puzzle: Puzzle) -> Puzzle | None:
    """If the reader has warned that a D side lacks them, and no robot is in their way."""
    with suppress(PuzzleError):
        return with_barriers(puzzle, True) if DOUBT in puzzle.warnings else None
    return None


def _numbers(puzzle: Puzzle) -> tuple[int, ...]:
    if (numbers := printed.quarters_of(puzzle.board)) is None:
        raise PuzzleError(Message("only a board of four printed quarters has targets"))
    return numbers


def _dealt(numbers: tuple[int, ...], places: Mapping[str, Cell | None], settings: Any) -> Puzzle:
    """A robot that has no place, or stands on a barrier, waits in the top row."""
    board = printed.board_of(numbers, barriers=True)
    spare = (cell for col in range(printed.SIDE) if (cell := (0, col)) not in places.values())
    robots = tuple(
        Robot(name, (cell if cell and cell not in board.barrier_at else next(spare),))
        for name, cell in places.items()
    )
    target = next(target for target in printed.targets_of(numbers) if target.color == "red")
    return Puzzle(board, robots, (Goal(target.cell, robots[0].name),), options=settings)


def _checked(changed: Puzzle, before: Puzzle) -> Puzzle:
    """What a file may hold, but nobody means to make, is refused."""
    if fault := next((fault for fault in _slips(changed) if fault not in _slips(before)), None):
        raise PuzzleError(fault)
    return before if rules_for(changed).puzzle == before else changed


def _slips(puzzle: Puzzle) -> Iterator[str]:
    board, cells = puzzle.board, {cell for robot in puzzle.robots for cell in robot.cells}
    for goal in puzzle.goals:
        if board.ground(goal.cell) == HOLE or goal.cell in board.barrier_at:
            yield Message("no robot could rest on the goal at {cell}", cell=show(goal.cell))
    cells.update(goal.cell for goal in puzzle.goals)
    if cells.intersection(printed.CENTRE) and printed.quarters_under(board):
        yield Message("the centre of a printed board is closed")
