"""From a failing board to one from which no row, column or block can be removed."""

import time
from collections.abc import Callable, Iterator

from carom.judge.problems import BLOCKED, FREE, Grid, is_legal, rules_of, transposed


def shrink(grid: Grid, fails: Callable[[Grid], bool], seconds: float) -> tuple[Grid, bool]:
    """The smaller board, and whether there was time to finish. Only legal boards are tried."""
    rules, deadline = rules_of(grid), time.monotonic() + seconds
    passed: set[Grid] = set()

    def still_fails(other: Grid) -> bool:
        if time.monotonic() > deadline:
            raise TimeoutError
        if other in passed or not is_legal(other, rules):
            return False
        if not (failed := fails(other)):
            passed.add(other)
        return failed

    try:
        while True:
            before = grid
            while smaller := next(filter(still_fails, _with_fewer_lines(grid)), None):
                grid = smaller
            for emptier in _with_fewer_blocks(grid, still_fails):
                grid = emptier
            if grid == before:
                return grid, True
    except TimeoutError:
        return grid, False


def _halvings(count: int) -> Iterator[int]:
    while count:
        yield count
        count //= 2


def _with_fewer_lines(grid: Grid) -> Iterator[Grid]:
    """Wide cuts come first. A pivot board is square, so it loses rows and columns together."""
    rows, cols = len(grid), len(grid[0])
    # A pattern that repeats every three or four lines survives only cuts of those widths.
    for width in sorted({*_halvings(max(rows, cols) // 2), 4, 3, 2}, reverse=True):
        tops, lefts = _distinct_cuts(grid, width), _distinct_cuts(transposed(grid), width)
        if rules_of(grid) == "pivot":
            for left in lefts if width == 1 else lefts[1::4] or lefts:
                narrower = _cut_cols(grid, left, width)
                yield from (_cut_rows(narrower, top, width) for top in tops)
        else:
            yield from (_cut_rows(grid, top, width) for top in tops)
            yield from (_cut_cols(grid, left, width) for left in lefts)


def _distinct_cuts(grid: Grid, width: int) -> list[int]:
    tops = range(len(grid) - width, -1, -max(1, width // 2))
    return list({_cut_rows(grid, top, width): top for top in tops}.values())


def _cut_rows(grid: Grid, top: int, width: int) -> Grid:
    return grid[:top] + grid[top + width :]


def _cut_cols(grid: Grid, left: int, width: int) -> Grid:
    return tuple(row[:left] + row[left + width :] for row in grid)


def _with_fewer_blocks(grid: Grid, still_fails: Callable[[Grid], bool]) -> Iterator[Grid]:
    """Each board on the way, as blocks are taken off: many at once, then fewer."""
    rules, cols, cells = rules_of(grid), len(grid[0]), list("".join(grid))
    for count in _halvings(cells.count(BLOCKED[rules])):
        blocks = [at for at, cell in enumerate(cells) if cell == BLOCKED[rules]]
        for first in range(0, len(blocks), count):
            trial = cells.copy()
            for at in blocks[first : first + count]:
                trial[at] = FREE[rules]
            other = tuple("".join(trial[at : at + cols]) for at in range(0, len(trial), cols))
            if still_fails(other):
                cells = trial
                yield other
