"""The slide rules on a contest grid, so that a search can run with one of them changed."""

from collections.abc import Callable, Container, Iterable

from carom.judge.problems import Grid, find
from carom.model.geometry import Cell

Successors = Callable[[Cell], Iterable[Cell]]


def path(grid: Grid, cell: Cell, vector: Cell, obstacles: Container[Cell] = ()) -> list[Cell]:
    """The cells of one slide, from where it begins to where it ends."""
    cells, (down, right) = [cell], vector
    row, col = cell[0] + down, cell[1] + right
    while 0 <= row < len(grid) and 0 <= col < len(grid[0]) and grid[row][col] != "D":
        if (row, col) in obstacles:
            break
        cells.append((row, col))
        row, col = row + down, col + right
    return cells


def distance(grid: Grid, successors: Successors, start: Cell | None = None) -> int:
    """The fewest such moves to the goal, or -1."""
    layer, goal, depth = {start or find(grid, "R")}, find(grid, "G"), 0
    seen = set(layer)
    while layer and goal not in layer:
        layer = {after for cell in layer for after in successors(cell)} - seen
        seen |= layer
        depth += 1
    return depth if layer else -1
