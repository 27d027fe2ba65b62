"""Models of common mistakes: each gives the answer that a program with that mistake would give.

A mistake has several models where the answer depends on details, such as the order in which a
program tries its moves. A model returns None for a board on which such programs differ.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import permutations, product, takewhile
from typing import Any

from carom.formats.grid_writer import rows_of
from carom.formats.reading import parse
from carom.judge import pivot_moves
from carom.judge.contestant import STYLES, search
from carom.judge.pivot_moves import TableMove, all_moves
from carom.judge.problems import optimum, transposed
from carom.judge.slides import Slides, slides_of
from carom.model.geometry import DIRECTIONS, RIGHT, Cell
from carom.model.puzzle import Puzzle

Model = Callable[[Puzzle], int | str | None]
Mistakes = dict[str, list[Model]]
NEVER_ENDS, CRASHES = "never ends", "crashes"


def mistakes_of(rules: str) -> Iterator[Mistakes]:
    """First those that take little time to test, then those with a model for each order."""
    yield _slide_mistakes() if rules == "slide" else _pivot_mistakes()
    yield _ordered_slide_mistakes() if rules == "slide" else _ordered_pivot_mistakes()


def _slide_mistakes() -> Mistakes:
    def moving(stops: Callable[[Slides, list[Cell]], Iterable[Cell]]) -> list[Model]:
        def model(puzzle: Puzzle) -> int:
            slides = slides_of(puzzle)
            return slides.distance(lambda _, path: stops(slides, path))

        return [model]

    def before_start(slides: Slides, path: list[Cell]) -> list[Cell]:
        return [path[path.index(slides.start, 1) - 1] if slides.start in path[1:] else path[-1]]

    return {
        "slide-walks": moving(lambda _, path: path[1:2]),
        "slide-goal_in_passing": moving(lambda slides, path: {slides.goal} & {*path} or path[-1:]),
        "slide-start_is_wall": moving(before_start),
        "slide-start_hardcoded": [_from_top_right],
        "slide-zero_for_unreachable": [lambda puzzle: max(0, optimum(puzzle))],
        "slide-assumes_square": [partial(_as_square, past_edge) for past_edge in (CRASHES, None)],
        "slide-no_visited": [_without_visited],
        "slide-small_infinity": [
            partial(_capped, cap) for cap in (100, 101, 200, 201, 255, 256, 500, 501, 1000, 1001)
        ],
    }


def _from_top_right(puzzle: Puzzle) -> int | None:
    slides, corner = slides_of(puzzle), (0, puzzle.board.cols - 1)
    return None if slides.goal == corner else slides.distance(lambda _, path: path[-1:], corner)


def _as_square(past_edge: str | None, puzzle: Puzzle) -> int | str | None:
    """`past_edge` is what comes of reading beyond a row's end, which depends on the language."""
    slides, side, cols = slides_of(puzzle), puzzle.board.rows, puzzle.board.cols
    if side > cols:
        reaches_edge = slides[slides.start][RIGHT][-1][1] == cols - 1
        return past_edge if reaches_edge and optimum(puzzle) != 1 else None
    if max(slides.start[1], slides.goal[1]) >= side:
        return None
    return optimum(parse([line[:side] for line in rows_of(puzzle)]))


def _without_visited(puzzle: Puzzle) -> int | str | None:
    """Its queue grows fourfold with each move, so it may or may not finish a long route."""
    right = optimum(puzzle)
    if right > 0:
        return right if right <= 7 else None
    can_move = any(len(path) > 1 for path in slides_of(puzzle)[puzzle.robots[0].cells[0]])
    return NEVER_ENDS if can_move else None


def _capped(cap: int, puzzle: Puzzle) -> int:
    return right if (right := optimum(puzzle)) < cap else -1


def _ordered_slide_mistakes() -> Mistakes:
    def model(order: Iterable[int], stopped: bool, puzzle: Puzzle, **how: Any) -> int:
        slides = slides_of(puzzle)

        def successors(cell: Cell, seen: set[Any]) -> Iterator[Cell]:
            for path in map(slides[cell].__getitem__, order):
                yield (
                    [cell, *takewhile(lambda c: c not in seen, path[1:])][-1]
                    if stopped
                    else path[-1]
                )

        return search(slides.start, successors, slides.goal.__eq__, **how)

    orders = list(permutations(range(4)))
    keys = (lambda cell: {f"{cell[0]}{cell[1]}"}, lambda cell: {f"{cell[1]}{cell[0]}"})
    return {
        "slide-visited_stops_slide": [partial(model, order, True) for order in orders],
        "slide-dfs_first_hit": [
            partial(model, order, False, style=style) for style in STYLES for order in orders
        ],
        "slide-key_collision": [
            partial(model, order, False, marks=key) for key in keys for order in orders
        ],
    }


def _pivot_mistakes() -> Mistakes:
    def changed(change: Callable[[TableMove], TableMove | None]) -> Model:
        moves = list(filter(None, map(change, all_moves())))
        return partial(pivot_moves.distance, moves=moves)

    def without(left_out: Callable[[TableMove], bool]) -> Model:
        return changed(lambda move: None if left_out(move) else move)

    def unchecked(turn: TableMove) -> Model:
        return changed(lambda move: move._replace(sweeps=()) if move == turn else move)

    def goes_back(move: TableMove) -> bool:
        return move.direction in ("up", "left")

    turns = [move for move in all_moves() if move.centre]
    return {
        "pivot-no_sidestep": [without(lambda move: len(move.lands_on) == 2)],
        "pivot-no_diagonal_check": [changed(lambda move: move._replace(sweeps=()))],
        "pivot-one_pivot_only": [
            without(lambda move: move.centre == "a"),
            without(lambda move: move.centre == "b"),
        ],
        "pivot-right_down_only": [without(goes_back)],
        "pivot-no_up_left_step": [without(lambda move: goes_back(move) and not move.centre)],
        "pivot-transposed": [_with_axes_swapped],
        "pivot-goal_horizontal_only": [
            partial(pivot_moves.distance, moves=all_moves(), may_end_upright=False)
        ],
        **{f"pivot-missing_turn:{turn.name}": [without(turn.__eq__)] for turn in turns},
        **{f"pivot-unchecked_turn:{turn.name}": [unchecked(turn)] for turn in turns},
    }


def _with_axes_swapped(puzzle: Puzzle) -> int | None:
    return optimum(parse(transposed(rows_of(puzzle)))) if puzzle.board.is_free((1, 0)) else None


def _ordered_pivot_mistakes() -> Mistakes:
    def models(styles: Iterable[str], *marks: Callable[[Cell], set[Any]] | None) -> list[Model]:
        return [
            partial(pivot_moves.answer, moves=order, style=style, marks=mark)
            for style, mark, order in product(styles, marks, orders)
        ]

    orders = list(_pivot_orders())
    return {
        "pivot-visited_per_cell": models(["queue"], set),
        "pivot-visited_no_orientation": models(["queue"], lambda p: {p[0]}, lambda p: {p[1]}),
        "pivot-dfs_first_hit": models(STYLES, None),
    }


def _pivot_orders() -> Iterator[list[TableMove]]:
    """The orders that come of writing the moves as loops."""
    steps = [move for move in all_moves() if not move.centre]
    turns = [move for move in all_moves() if move.centre]
    for directions, centres in product(permutations(DIRECTIONS), ("ab", "ba")):
        place = {name: at for at, name in enumerate(("", *centres, *directions))}
        yield sorted(all_moves(), key=lambda move: (place[move.direction], place[move.centre]))
        stepping = sorted(steps, key=lambda move: place[move.direction])
        for sign, nesting in product((1, -1), repeat=2):
            turning = sorted(
                turns,
                key=lambda m: (sign * DIRECTIONS.index(m.direction), place[m.centre])[::nesting],
            )
            yield stepping + turning
            if centres == "ab":
                yield turning + stepping
