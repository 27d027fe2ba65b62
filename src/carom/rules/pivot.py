"""A two-cell robot that steps and turns: Programmers 60063."""

from carom.model.board import BLOCK
from carom.model.errors import PuzzleError
from carom.model.geometry import DIRECTIONS, VECTORS, Cell, add, show
from carom.model.puzzle import Puzzle
from carom.model.result import Move
from carom.rules.base import Pose, Position, Rules


class Pivot(Rules):
    """Actions 0 to 3 step. Action `4 + 2 * end + anticlockwise` turns about one of the cells.

    End 0 is the robot's top or left cell.
    """

    actions = 8

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle)
        self.name, cells = puzzle.robots[0]
        if len(puzzle.robots) > 1:
            raise PuzzleError("pivot has one robot only", field="robots")
        if len(cells) != 2 or _offset(*cells) not in VECTORS:
            raise PuzzleError("a pivot robot covers two adjacent cells", field="robots")
        if len(puzzle.goals) > 1:
            raise PuzzleError("pivot has one goal only", field="goals")
        if not self.board.only_blocks_and_ice:
            cause = "a pivot board has blocks only: no walls, floor, holes or barriers"
            raise PuzzleError(cause, field="rules")
        for rule in ("must_turn", "no_rebounds"):
            if getattr(puzzle, rule):
                raise PuzzleError(f"{rule} is a rule of slide, not of pivot", field=rule)

    def describe(self, position: Position, action: int) -> tuple[str, str]:
        if action < 4:
            return self.name, DIRECTIONS[action]
        end, anticlockwise = divmod(action - 4, 2)
        row, col = position[0].cells[end]
        return self.name, f"{'ccw' if anticlockwise else 'cw'}@{row},{col}"

    def attempt(self, position: Position, action: int) -> tuple[Move, Position] | str:
        before = position[0].cells
        if action < 4:
            after = [add(cell, VECTORS[action]) for cell in before]
            needed = [(cell, "step onto") for cell in after]
        else:
            end, anticlockwise = divmod(action - 4, 2)
            centre, tip = before[end], before[1 - end]
            down, right = _offset(centre, tip)
            arm = (-right, down) if anticlockwise else (right, -down)
            after = [centre, add(centre, arm)]
            needed = [(add(centre, arm), "land on"), (add(tip, arm), "sweep across")]
        for cell, verb in needed:
            if not self.board.inside(cell):
                return "the robot would leave the board"
            if self.board.ground(cell) == BLOCK:
                return f"the robot would {verb} the block at {show(cell)}"
        pose = Pose(tuple(sorted(after)))
        return Move(*self.describe(position, action), before, pose.cells), (pose,)

    def won(self, position: Position) -> bool:
        return self.puzzle.goals[0].cell in position[0].cells


def _offset(start: Cell, end: Cell) -> Cell:
    return end[0] - start[0], end[1] - start[1]
