"""From a failing board to one from which no row, column, block or tile can be removed."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product

from carom.contests.base import Problem
from carom.judge.candidate import Effort
from carom.model.errors import PuzzleError
from carom.model.puzzle import Puzzle
from carom.rules import rules_for
from carom.rules.cuts import without_lines

NO_LINES = range(0)


def shrink(
    problem: Problem, puzzle: Puzzle, fails: Callable[[Puzzle], bool], effort: Effort
) -> tuple[Puzzle, bool]:
    """The smaller board, and whether there was time to finish. Only legal boards are tried."""
    passed: set[Puzzle] = set()

    def still_fails(other: Puzzle) -> bool:
        if effort.is_spent:
            raise TimeoutError
        if other not in passed and problem.allows(other) and fails(other):
            return True
        passed.add(other)
        return False

    try:
        while True:
            before = puzzle
            while smaller := next(filter(still_fails, _with_fewer_lines(problem, puzzle)), None):
                puzzle = smaller
            for emptier in _with_fewer_blocks(puzzle, still_fails):
                puzzle = emptier
            for plainer in _with_fewer_tiles(puzzle, still_fails):
                puzzle = plainer
            if puzzle == before:
                return puzzle, True
    except TimeoutError:
        return puzzle, False


def _halvings(count: int) -> Iterator[int]:
    while count:
        yield count
        count //= 2


def _with_fewer_lines(problem: Problem, puzzle: Puzzle) -> Iterator[Puzzle]:
    """Wide cuts come first. A square board loses rows and columns together."""
    rules, board = rules_for(puzzle), puzzle.board
    rows = [board.cells[at : at + board.cols] for at in range(0, len(board.cells), board.cols)]
    cols = [board.cells[col :: board.cols] for col in range(board.cols)]
    # A pattern that repeats every three or four lines survives only cuts of those widths.
    for width in sorted({*_halvings(max(board.rows, board.cols) // 2), 4, 3, 2, 1}, reverse=True):
        tops, lefts = (_cuts(lines, width, problem.sides[0]) for lines in (rows, cols))
        if problem.is_square:
            cuts = list(product(tops, lefts if width == 1 else lefts[1::4] or lefts))
        else:
            cuts = [*product(tops, [NO_LINES]), *product([NO_LINES], lefts)]
        for cut in cuts:
            with suppress(PuzzleError):
                yield without_lines(rules, *cut)


def _cuts(lines: list[bytes], width: int, least: int) -> list[range]:
    """On a large board, only one of those that leave the same blocks."""
    if len(lines) - width < least:
        return []
    cuts = [range(at, at + width) for at in range(len(lines) - width, -1, -max(1, width // 2))]
    distinct = {(*lines[: cut.start], *lines[cut.stop :]): cut for cut in cuts}
    return cuts if len(lines) <= 20 else [*distinct.values(), cuts[0], cuts[len(cuts) // 2]]


def _with_fewer_blocks(puzzle: Puzzle, still_fails: Callable[[Puzzle], bool]) -> Iterator[Puzzle]:
    """Each board on the way, as blocks are taken off: many at once, then fewer."""
    for count in _halvings(len(puzzle.board.blocks)):
        blocks = puzzle.board.blocks
        for first in range(0, len(blocks), count):
            board, cells = puzzle.board, bytearray(puzzle.board.cells)
            for block in blocks[first : first + count]:
                cells[board.index(block)] = 0
            other = puzzle.replace(board=board.with_cells(bytes(cells)))
            if still_fails(other):
                puzzle = other
                yield puzzle


def _with_fewer_tiles(puzzle: Puzzle, still_fails: Callable[[Puzzle], bool]) -> Iterator[Puzzle]:
    """Each tile is taken off, or else becomes its first variant, such as a price of 0."""
    tiles = {tile.name: tile for tile in rules_for(puzzle).tiles}
    for mark in puzzle.board.marks:
        without = puzzle.board.toggled(mark)
        plainest = mark._replace(words=tiles[mark.tile].variants[:1])
        for board in [without] if plainest == mark else [without, without.toggled(plainest)]:
            if still_fails(other := puzzle.replace(board=board)):
                puzzle = other
                yield puzzle
                break
