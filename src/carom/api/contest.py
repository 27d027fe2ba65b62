"""`min_moves`: the contests' own function."""

from typing import Any

from carom.model.limits import MAX_CELLS
from carom.search.budget import Budget, LimitReached, Unmetered
from carom.search.kernels import lists, pivot, runs
from carom.search.thin import is_thin

SMALL = 2**16  # cells
_UNMETERED = Unmetered()


def min_moves(board: Any) -> int:
    """The optimum, or -1 if there is no route. Takes anything that `parse` takes.

    Raises MemoryError if the machine is too small for the search.
    """
    try:
        length = _of_clean_grid(board) if type(board) is list and board else None
    except LimitReached:
        raise MemoryError("the search needs more memory than is free") from None
    return _of_anything(board) if length is None else length


def _of_clean_grid(grid: list[Any]) -> int | None:
    """Building a Puzzle would take longer than the search, so the contests' lists skip that."""
    kind = type(grid[0])
    if kind is not str and kind is not list:
        return None
    rows, cols = len(grid), len(grid[0])
    if cols < 2 or rows * cols > MAX_CELLS or is_thin(rows, cols):
        return None
    budget = _UNMETERED if rows * cols <= SMALL else Budget()
    if kind is str:
        if not runs.fits(rows, cols) or not (read := lists.read_letters(grid, cols)):
            return None
        length = runs.search(read[0], rows, cols, read[1], read[2], budget, False)
    else:
        cells = lists.read_bits(grid, cols)
        if cells is None or cells[0] or cells[1] or cells[-1]:
            return None
        length = pivot.search(cells, rows, cols, 1, 0, rows * cols - 1, budget, False)
    return -1 if length is None else length


def _of_anything(board: Any) -> int:
    from carom.api.solving import solve

    result = solve(board)
    if result.cost is None:
        raise MemoryError("the search needs more memory than is free")
    return result.cost
