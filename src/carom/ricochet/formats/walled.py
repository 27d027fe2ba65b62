"""What the four Ricochet Robots formats have in common: they know walls, and little else."""

from carom.formats.holding import cannot_hold
from carom.model.board import BLOCK, Board
from carom.model.geometry import VECTORS, Cell, add
from carom.model.limits import MAX_CELLS_FOR_SEVERAL
from carom.model.messages import Message
from carom.model.puzzle import ANY, Puzzle

COMPASS = ("north", "south", "west", "east")  # in the order of the directions


def check_fits_competition(puzzle: Puzzle, title: Message) -> None:
    """Refuse what neither ASP nor PDDL can hold."""
    if len(puzzle.board.cells) > MAX_CELLS_FOR_SEVERAL:
        raise cannot_hold(title, Message("more than 16,384 cells"))
    if any(goal.robot == ANY for goal in puzzle.goals):
        raise cannot_hold(title, Message("a goal for any robot"))


def is_closed(board: Board, cell: Cell, direction: int) -> bool:
    """Whether that side of a cell is walled, with a block counted as four walls."""
    if board.walled(cell, direction):
        return True
    return BLOCK in (board.ground(cell), board.ground(add(cell, VECTORS[direction])))


def cells_of(board: Board) -> list[Cell]:
    return [(row, col) for row in range(board.rows) for col in range(board.cols)]


def renamed(puzzle: Puzzle, names: tuple[str, ...]) -> dict[str, str]:
    """A name from `names` for each robot. These formats know a robot by its place in that list."""
    wanted = names[: len(puzzle.robots)]
    free = iter([name for name in wanted if name not in puzzle.names])
    return {name: name if name in wanted else next(free) for name in puzzle.names}
