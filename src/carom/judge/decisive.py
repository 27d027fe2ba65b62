"""Boards on which one particular kind of move decides the answer.

Each kind of move is forbidden in turn, and each check of a pivot move is dropped in turn. A board
whose answer that changes shows any bug in that part of a program.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product

from carom.judge import pivot_moves, slide_moves
from carom.judge.problems import Grid, find, optimum
from carom.model.geometry import VECTORS, Cell, add

Variant = Callable[[Grid], int]
BOARDS_EACH = 4


def decisive(rules: str, candidates: Iterable[Grid]) -> Iterator[Grid]:
    """Some of the candidates: a few for each variant of the rules."""
    wanted = dict.fromkeys(variants_of(rules), BOARDS_EACH)
    for grid in candidates:
        right = optimum(grid)
        decided = [variant for variant in wanted if variant(grid) != right]
        for variant in decided:
            wanted[variant] -= 1
            if not wanted[variant]:
                del wanted[variant]
        if decided:
            yield grid
        if not wanted:
            return


def variants_of(rules: str) -> Iterator[Variant]:
    if rules == "slide":
        for vector, kind in product(VECTORS, SLIDE_KINDS):
            yield partial(_slide_without, vector, kind)
        return
    moves = pivot_moves.all_moves()
    for move in moves:
        others = [other for other in moves if other != move]
        yield partial(pivot_moves.distance, moves=others)
        if move.sweeps:
            yield partial(pivot_moves.distance, moves=[*others, move._replace(sweeps=())])
        for cell in move.lands_on if len(move.lands_on + move.sweeps) > 1 else ():
            careless = move._replace(lands_on=tuple(set(move.lands_on) - {cell}))
            yield partial(pivot_moves.distance, moves=[*others, careless])


def _meets_block(grid: Grid, path: list[Cell], vector: Cell) -> bool:
    row, col = add(path[-1], vector)
    return 0 <= row < len(grid) and 0 <= col < len(grid[0])


SLIDE_KINDS: tuple[Callable[[Grid, list[Cell], Cell], bool], ...] = (
    _meets_block,
    lambda grid, path, vector: not _meets_block(grid, path, vector),
    lambda grid, path, vector: len(path) == 2,
    lambda grid, path, vector: len(path) == (len(grid) if vector[0] else len(grid[0])),
    lambda grid, path, vector: find(grid, "G") in path[1:-1],
)


def _slide_without(vector: Cell, kind: Callable[[Grid, list[Cell], Cell], bool], grid: Grid) -> int:
    def successors(cell: Cell) -> Iterator[Cell]:
        for heading in VECTORS:
            path = slide_moves.path(grid, cell, heading)
            if heading != vector or not kind(grid, path, vector):
                yield path[-1]

    return slide_moves.distance(grid, successors)
