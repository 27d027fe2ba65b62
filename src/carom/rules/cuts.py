"""A smaller puzzle from a larger one, under any rules."""

from collections.abc import Sequence

from carom.model.board import Board
from carom.model.geometry import Cell, add
from carom.model.puzzle import Goal, Puzzle, Robot
from carom.rules.base import Rules


def without_lines(rules: Rules, rows: range, cols: range) -> Puzzle:
    """With those rows and columns cut out. A piece that stood there moves to the next line.

    It is for boards of blocks and marks. Raises PuzzleError if the pieces then do not fit.
    """
    puzzle, board = rules.puzzle, rules.board
    lines = [board.cells[at : at + board.cols] for at in range(0, len(board.cells), board.cols)]
    kept = [
        line[: cols.start] + line[cols.stop :] for line in lines[: rows.start] + lines[rows.stop :]
    ]
    size = board.rows - len(rows), board.cols - len(cols)

    def moved(cells: Sequence[Cell]) -> tuple[Cell, ...]:
        def shift(axis: int, cut: range) -> int:
            closing = max(0, min(cells[0][axis], cut.stop) - cut.start)
            return min(-closing, size[axis] - 1 - cells[-1][axis])

        return tuple(add(cell, (shift(0, rows), shift(1, cols))) for cell in cells)

    goals, together = puzzle.goals, rules.goal_cells
    groups = [goals[at : at + together] for at in range(0, len(goals), together)]
    marks = tuple(mark._replace(cells=moved(mark.cells)) for mark in board.marks)
    return rules.vary(
        board=Board(*size, b"".join(kept), (), marks),
        robots=[Robot(name, moved(cells)) for name, cells in puzzle.robots],
        goals=[Goal(c, each[0].robot) for each in groups for c in moved([g.cell for g in each])],
    ).puzzle
