"""From a failing board to one from which no row, column or block can be removed."""

import time
from collections.abc import Callable, Iterator

from carom.formats.grid_writer import rows_of
from carom.judge.problems import CONTESTS, is_legal, legal_board, transposed
from carom.model.board import Board
from carom.model.puzzle import Puzzle


def shrink(puzzle: Puzzle, fails: Callable[[Puzzle], bool], seconds: float) -> tuple[Puzzle, bool]:
    """The smaller board, and whether there was time to finish. Only legal boards are tried."""
    rules, deadline = puzzle.rules, time.monotonic() + seconds
    passed: set[Puzzle] = set()

    def still_fails(other: Puzzle) -> bool:
        if time.monotonic() > deadline:
            raise TimeoutError
        if other in passed or not is_legal(other, rules):
            return False
        if not (failed := fails(other)):
            passed.add(other)
        return failed

    try:
        while True:
            before = puzzle
            while smaller := next(filter(still_fails, _with_fewer_lines(puzzle)), None):
                puzzle = smaller
            for emptier in _with_fewer_blocks(puzzle, still_fails):
                puzzle = emptier
            if puzzle == before:
                return puzzle, True
    except TimeoutError:
        return puzzle, False


def _halvings(count: int) -> Iterator[int]:
    while count:
        yield count
        count //= 2


def _with_fewer_lines(puzzle: Puzzle) -> Iterator[Puzzle]:
    return filter(None, (legal_board(cut, puzzle.rules) for cut in _cuts(puzzle)))


def _cuts(puzzle: Puzzle) -> Iterator[list[str]]:
    """Wide cuts come first. A square board loses rows and columns together."""
    rows = rows_of(puzzle)
    # A pattern that repeats every three or four lines survives only cuts of those widths.
    for width in sorted({*_halvings(max(len(rows), len(rows[0])) // 2), 4, 3, 2}, reverse=True):
        tops, lefts = _distinct_cuts(rows, width), _distinct_cuts(transposed(rows), width)
        if CONTESTS[puzzle.rules].is_square:
            for left in lefts if width == 1 else lefts[1::4] or lefts:
                narrower = _cut_cols(rows, left, width)
                yield from (_cut_rows(narrower, top, width) for top in tops)
        else:
            yield from (_cut_rows(rows, top, width) for top in tops)
            yield from (_cut_cols(rows, left, width) for left in lefts)


def _distinct_cuts(rows: list[str], width: int) -> list[int]:
    tops = range(len(rows) - width, -1, -max(1, width // 2))
    return list({tuple(_cut_rows(rows, top, width)): top for top in tops}.values())


def _cut_rows(rows: list[str], top: int, width: int) -> list[str]:
    return rows[:top] + rows[top + width :]


def _cut_cols(rows: list[str], left: int, width: int) -> list[str]:
    return [row[:left] + row[left + width :] for row in rows]


def _with_fewer_blocks(puzzle: Puzzle, still_fails: Callable[[Puzzle], bool]) -> Iterator[Puzzle]:
    """Each board on the way, as blocks are taken off: many at once, then fewer."""
    for count in _halvings(len(puzzle.board.blocks)):
        blocks = puzzle.board.blocks
        for first in range(0, len(blocks), count):
            board, cells = puzzle.board, bytearray(puzzle.board.cells)
            for block in blocks[first : first + count]:
                cells[board.index(block)] = 0
            other = puzzle.replace(board=Board(board.rows, board.cols, bytes(cells)))
            if still_fails(other):
                yield (puzzle := other)
