"""A smaller puzzle from a larger one, under any rules."""

from collections.abc import Sequence

from carom.model.board import Board
from carom.model.geometry import Cell, add
from carom.model.puzzle import Goal, Puzzle, Robot
from carom.rules.base import Rules


def without_lines(rules: Rules, rows: range, cols: range) -> Puzzle:
    """With those rows and columns cut out. A piece that stood there moves to the next line.

    So does a tile of which there is only one, such as a lever. Other tiles go with their cells, and
    so do goals, if any one of several will do.

    It is for boards of blocks and marks. Raises PuzzleError if the pieces then do not fit.
    """
    puzzle, board = rules.puzzle, rules.board
    lines = [board.cells[at : at + board.cols] for at in range(0, len(board.cells), board.cols)]
    kept_lines = lines[: rows.start] + lines[rows.stop :]
    kept = [line[: cols.start] + line[cols.stop :] for line in kept_lines]
    size = board.rows - len(rows), board.cols - len(cols)

    def moved(cells: Sequence[Cell]) -> tuple[Cell, ...]:
        def shift(axis: int, cut: range) -> int:
            lines_cut_before = max(0, min(cells[0][axis], cut.stop) - cut.start)
            back_onto_board = size[axis] - 1 - cells[-1][axis]
            return min(-lines_cut_before, back_onto_board)

        return tuple(add(cell, (shift(0, rows), shift(1, cols))) for cell in cells)

    def is_cut(cell: Cell) -> bool:
        return cell[0] in rows or cell[1] in cols

    old_goals = list(puzzle.goals)
    if rules.one_goal_suffices:
        old_goals = [goal for goal in old_goals if not is_cut(goal.cell)] or old_goals[:1]
    goals = []
    for first in range(0, len(old_goals), rules.goal_cells):
        group = old_goals[first : first + rules.goal_cells]
        goals += [Goal(cell, group[0].robot) for cell in moved([goal.cell for goal in group])]
    robots = [Robot(name, moved(cells)) for name, cells in puzzle.robots]
    single = {tile.name for tile in rules.tiles if tile.most == 1}
    kept_marks = (m for m in board.marks if m.tile in single or not is_cut(m.cells[0]))
    marks = tuple(mark._replace(cells=moved(mark.cells)) for mark in kept_marks)
    return rules.vary(board=Board(*size, b"".join(kept), marks), robots=robots, goals=goals).puzzle
