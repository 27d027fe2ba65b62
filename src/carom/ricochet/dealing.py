"""Sets up a deal step by step, as a player copies it from the table."""

from collections.abc import Mapping

from carom.model.errors import PuzzleError
from carom.model.geometry import Cell, show
from carom.model.messages import Message, robot_name
from carom.model.puzzle import ANY, Goal, Puzzle, Robot, Setting
from carom.ricochet import printed


def first_deal() -> Puzzle:
    return _dealt((0, 1, 2, 3), dict.fromkeys(printed.ROBOT_NAMES[:4]), {"must_turn": True})


def with_quarter(puzzle: Puzzle, name: str, corner: int) -> Puzzle:
    """Each card is in the box once. If it lies in another corner, the two cards change places."""
    numbers = printed.required_quarters(puzzle.board)
    old, new = numbers[corner % 4], printed.number_of(name)
    swapped = [old if number % 4 == new % 4 else number for number in numbers]
    swapped[corner % 4] = new
    return _dealt(tuple(swapped), _places(puzzle), puzzle.settings)


def with_robot_count(puzzle: Puzzle, count: int) -> Puzzle:
    if not 1 <= count <= len(printed.ROBOT_NAMES):
        raise PuzzleError(Message("a game has four quarters, and 1 to 5 robots"))
    places = _places(puzzle)
    robots = {name: places.get(name) for name in printed.ROBOT_NAMES[:count]}
    return _dealt(printed.required_quarters(puzzle.board), robots, puzzle.settings)


def with_target(puzzle: Puzzle, cell: Cell) -> Puzzle:
    """Make the printed target on that cell the one goal."""
    targets = printed.targets_of(printed.quarters_under(puzzle.board) or ())
    target = next((target for target in targets if target.cell == cell), None)
    if target is None:
        raise PuzzleError(Message("this board has no printed target at {cell}", cell=show(cell)))
    if target.color not in (*puzzle.names, ANY):
        name = robot_name(target.color)
        raise PuzzleError(Message("the target is for {name}, which is not placed", name=name))
    return puzzle.replace(goals=[Goal(cell, target.color)])


def quarter_names(puzzle: Puzzle) -> list[str]:
    quarters = printed.all_quarters()
    return [quarters[number].name for number in printed.required_quarters(puzzle.board)]


def _places(puzzle: Puzzle) -> dict[str, Cell]:
    return {name: cells[0] for name, cells in puzzle.robots}


def _dealt(
    numbers: tuple[int, ...], places: Mapping[str, Cell | None], settings: Mapping[str, Setting]
) -> Puzzle:
    """A robot that has no place, or would stand on a barrier, waits in the top row."""
    board = printed.as_printed(numbers)
    top_row = [(0, col) for col in range(printed.SIDE)]
    spare_cells = (cell for cell in top_row if cell not in places.values())
    robots = []
    for name, cell in places.items():
        if cell is None or board.obstacle_to_rest(cell):
            cell = next(spare_cells)
        robots.append(Robot(name, (cell,)))
    target = next(target for target in printed.targets_of(numbers) if target.color == "red")
    return Puzzle(board, robots, [Goal(target.cell, robots[0].name)], options=settings)
