"""Boards on which one particular kind of move decides the answer.

Each kind of move is forbidden in turn, and each check of a pivot move is dropped in turn. A board
whose answer that changes shows any bug in that part of a program. Such boards are rare, so
`checks/decisive_boards.py` finds them ahead of time, and keeps them in `decisive.json`.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product

from carom.judge import pivot_moves
from carom.judge.problems import optimum
from carom.judge.slides import Slides, slides_of
from carom.model.geometry import VECTORS, Cell, add
from carom.model.puzzle import Puzzle

Variant = Callable[[Puzzle], int]
BOARDS_EACH = 4


def decisive(rules: str, candidates: Iterable[Puzzle]) -> Iterator[Puzzle]:
    """Some of the candidates: a few for each variant of the rules."""
    wanted = dict.fromkeys(variants_of(rules), BOARDS_EACH)
    for puzzle in candidates:
        right = optimum(puzzle)
        decided = [variant for variant in wanted if variant(puzzle) != right]
        for variant in decided:
            wanted[variant] -= 1
            if not wanted[variant]:
                del wanted[variant]
        if decided:
            yield puzzle
        if not wanted:
            return


def variants_of(rules: str) -> Iterator[Variant]:
    if rules == "slide":
        for direction, kind in product(range(4), SLIDE_KINDS):
            yield partial(_slide_without, direction, kind)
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


def _meets_block(slides: Slides, direction: int, path: list[Cell]) -> bool:
    return slides.rules.board.inside(add(path[-1], VECTORS[direction]))


def _spans_board(slides: Slides, direction: int, path: list[Cell]) -> bool:
    board = slides.rules.board
    return len(path) == (board.rows if VECTORS[direction][0] else board.cols)


Kind = Callable[[Slides, int, list[Cell]], bool]
SLIDE_KINDS: tuple[Kind, ...] = (
    _meets_block,
    lambda slides, direction, path: not _meets_block(slides, direction, path),
    lambda slides, direction, path: len(path) == 2,
    _spans_board,
    lambda slides, direction, path: slides.goal in path[1:-1],
)


def _slide_without(direction: int, kind: Kind, puzzle: Puzzle) -> int:
    slides = slides_of(puzzle)
    return slides.distance(
        lambda way, path: () if way == direction and kind(slides, way, path) else path[-1:]
    )
