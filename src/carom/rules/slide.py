"""Sliding robots: Programmers 169199, ice puzzles and Ricochet Robots."""

from carom.model.board import BLOCK, FLOOR, HOLE
from carom.model.errors import PuzzleError
from carom.model.geometry import DIRECTIONS, DOWN, LEFT, RIGHT, UP, VECTORS, Cell, add, show
from carom.model.puzzle import Puzzle
from carom.model.result import Move
from carom.rules.base import Pose, Position, Rules

TURNED = 3
DEFLECTIONS = {
    "/": {RIGHT: UP, UP: RIGHT, LEFT: DOWN, DOWN: LEFT},
    "\\": {RIGHT: DOWN, DOWN: RIGHT, LEFT: UP, UP: LEFT},
}


class Slide(Rules):
    """Action `4 * robot + direction` sends that robot on until something stops it."""

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle)
        for name, cells in puzzle.robots:
            if len(cells) != 1:
                cause = f"a sliding robot covers one cell, but {name} covers {len(cells)}"
                raise PuzzleError(cause, field="robots")
        self.names = puzzle.names
        self.actions = 4 * len(self.names)

    def describe(self, position: Position, action: int) -> tuple[str, str]:
        return self.names[action // 4], DIRECTIONS[action % 4]

    def attempt(self, position: Position, action: int) -> tuple[Move, Position] | str:
        robot, direction = divmod(action, 4)
        name, pose = self.names[robot], position[robot]
        if pose.heading == direction ^ 1:
            return f"{name} last moved {DIRECTIONS[pose.heading]}, and may not rebound"

        others = {p.cells[0]: n for p, n in zip(position, self.names, strict=True) if n != name}
        cell, heading, axes = pose.cells[0], direction, pose.axes
        if obstacle := self._obstacle(cell, heading, others):
            return f"{name} cannot move {DIRECTIONS[direction]}: {obstacle} is in the way"

        via: list[Cell] = []
        while not self._obstacle(cell, heading, others):
            cell = add(cell, VECTORS[heading])
            axes |= 1 << (heading >> 1)
            ground = self.board.ground(cell)
            if ground == HOLE:
                return f"{name} would fall into the hole at {show(cell)}"
            if ground == FLOOR:
                break
            # A slide can be retraced backwards, so an endless one must come round to its start.
            if (cell, heading) == (pose.cells[0], direction):
                return f"{name} would circle between the barriers for ever"
            barrier = self.board.barrier_at.get(cell)
            if barrier and barrier.color != name:
                heading = DEFLECTIONS[barrier.slant][heading]
                via.append(cell)

        if cell in self.board.barrier_at:
            return f"{name} would stop on the barrier at {show(cell)}"
        if cell == pose.cells[0]:
            return f"{name} would end where it began"
        goals = [goal.cell for goal in self.puzzle.goals if goal.accepts(name)]
        if self.puzzle.must_turn and axes != TURNED and cell in goals:
            return f"{name} may not stop on its goal at {show(cell)} before it has turned"

        # Remember only what can matter later, so that positions which play alike are equal.
        after = Pose(
            (cell,),
            axes if self.puzzle.must_turn and goals else 0,
            heading if self.puzzle.no_rebounds else -1,
        )
        move = Move(name, DIRECTIONS[direction], pose.cells, after.cells, tuple(via))
        return move, (*position[:robot], after, *position[robot + 1 :])

    def won(self, position: Position) -> bool:
        arrived = {
            pose.cells[0]: name
            for pose, name in zip(position, self.names, strict=True)
            if pose.axes == TURNED or not self.puzzle.must_turn
        }
        return all(
            goal.cell in arrived and goal.accepts(arrived[goal.cell]) for goal in self.puzzle.goals
        )

    def _obstacle(self, cell: Cell, heading: int, others: dict[Cell, str]) -> str | None:
        ahead = add(cell, VECTORS[heading])
        if self.board.walled(cell, heading):
            return "a wall" if self.board.inside(ahead) else "the edge"
        if self.board.ground(ahead) == BLOCK:
            return "a block"
        return others.get(ahead)
