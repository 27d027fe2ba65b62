"""`min_moves`: the contests' own function."""

from typing import TYPE_CHECKING, Any

from carom.model.limits import MAX_CELLS
from carom.search.budget import Budget, LimitReached, Unmetered
from carom.search.kernels import lists, pivot, runs
from carom.search.mirroring import is_thin

if TYPE_CHECKING:
    from carom.api.position import PuzzleLike
    from carom.formats.grids.legend import LegendLike

OUT_OF_MEMORY = "the search needs more memory than is free"
MAX_UNMETERED_CELLS = 2**16
_UNMETERED = Unmetered()


def min_moves(
    board: "PuzzleLike", *, rules: str | None = None, legend: "LegendLike | None" = None
) -> int:
    """The optimum, or -1 if there is no route. Takes anything that `parse` takes.

    Raises MemoryError if the machine is too small for the search.
    """
    if type(board) is list and board and rules is None and legend is None:
        try:
            length = _of_clean_grid(board)
        except LimitReached:
            raise MemoryError(OUT_OF_MEMORY) from None
        if length is not None:
            return length

    from carom.api.solving import solve  # A contest's own lists need none of the readers.

    cost = solve(board, rules=rules, legend=legend).cost
    if cost is None:
        raise MemoryError(OUT_OF_MEMORY)
    return cost


def _of_clean_grid(grid: list[Any]) -> int | None:
    """Solve a board in a contest's own form, or return None if it has any other form.

    Building a Puzzle would take longer than the search on these boards.
    """
    kind = type(grid[0])
    if kind is not str and kind is not list:
        return None
    rows, cols = len(grid), len(grid[0])
    if cols < 2 or rows * cols > MAX_CELLS or is_thin(rows, cols):
        return None
    budget = _UNMETERED if rows * cols <= MAX_UNMETERED_CELLS else Budget()
    if kind is str:
        read = lists.read_letters(grid, cols) if runs.fits(rows, cols) else None
        if not read:
            return None
        cells, start, goal = read
        length = runs.search(cells, rows, cols, start, goal, budget, False)
    else:
        cells = lists.read_bits(grid, cols)
        if cells is None or cells[0] or cells[1] or cells[-1]:
            return None
        length = pivot.search(cells, rows, cols, 1, 0, rows * cols - 1, budget, False)
    return -1 if length is None else length
