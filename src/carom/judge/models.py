"""Models of common mistakes: each gives the answer that a program with that mistake would give.

A mistake has several models where the answer depends on details, such as the order in which a
program tries its moves. A model returns None for a board on which such programs differ.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from itertools import permutations, product
from typing import Any

from carom.judge import pivot_moves, slide_moves
from carom.judge.pivot_moves import TableMove, all_moves
from carom.judge.problems import Grid, find, optimum, transposed
from carom.judge.slide_moves import path
from carom.model.geometry import DIRECTIONS, VECTORS, Cell

Model = Callable[[Grid], int | str | None]
Mistakes = dict[str, list[Model]]
NEVER_ENDS, CRASHES = "never ends", "crashes"
SEARCHES = ("stack", "early stack", "recursion")


def mistakes_of(rules: str) -> Iterator[Mistakes]:
    """First those that take little time to test, then those with a model for each order."""
    yield _slide_mistakes() if rules == "slide" else _pivot_mistakes()
    yield _ordered_slide_mistakes() if rules == "slide" else _ordered_pivot_mistakes()


def _search(
    start: Any,
    successors: Callable[[Any, set[Hashable]], Iterable[Any]],
    won: Callable[[Any], bool],
    style: str = "queue",
    marks: Callable[[Any], set[Hashable]] = lambda state: {state},
) -> int:
    """A contestant's search. A state counts as visited when all of its marks are set."""
    waiting, seen = deque([(start, 0)]), set() if style == "recursion" else marks(start)
    while waiting:
        state, depth = waiting.popleft() if style == "queue" else waiting.pop()
        if won(state):
            return depth
        if style == "recursion":
            if not marks(state) <= seen:
                seen |= marks(state)
                waiting += [(after, depth + 1) for after in successors(state, seen)][::-1]
            continue
        for after in successors(state, seen):
            if style == "early stack" and won(after):
                return depth + 1
            if not marks(after) <= seen:
                seen |= marks(after)
                waiting.append((after, depth + 1))
    return -1


def _slide_mistakes() -> Mistakes:
    def moving(stops: Callable[[Grid, list[Cell]], Iterable[Cell]]) -> list[Model]:
        return [
            lambda grid: slide_moves.distance(
                grid, lambda cell: (s for v in VECTORS for s in stops(grid, path(grid, cell, v)))
            )
        ]

    def before_start(grid: Grid, cells: list[Cell]) -> list[Cell]:
        start = find(grid, "R")
        return [cells[cells.index(start, 1) - 1] if start in cells[1:] else cells[-1]]

    return {
        "slide-walks": moving(lambda grid, cells: cells[1:2]),
        "slide-goal_in_passing": moving(lambda g, cells: {find(g, "G")} & {*cells} or cells[-1:]),
        "slide-start_is_wall": moving(before_start),
        "slide-start_hardcoded": [_from_top_right],
        "slide-zero_for_unreachable": [lambda grid: max(0, optimum(grid))],
        "slide-assumes_square": [partial(_as_square, past_edge) for past_edge in (CRASHES, None)],
        "slide-no_visited": [_without_visited],
        "slide-small_infinity": [
            partial(_capped, cap) for cap in (100, 101, 200, 201, 255, 256, 500, 501, 1000, 1001)
        ],
    }


def _from_top_right(grid: Grid) -> int | None:
    if grid[0][-1] == "G":
        return None
    return slide_moves.distance(
        grid, lambda cell: (path(grid, cell, v)[-1] for v in VECTORS), (0, len(grid[0]) - 1)
    )


def _as_square(past_edge: str | None, grid: Grid) -> int | str | None:
    """`past_edge` is what comes of reading beyond a row's end, which depends on the language."""
    side, (row, col) = len(grid), find(grid, "R")
    if side > len(grid[0]):
        return past_edge if "D" not in grid[row][col:] and optimum(grid) != 1 else None
    square = tuple(line[:side] for line in grid)
    return optimum(square) if max(col, find(grid, "G")[1]) < side else None


def _without_visited(grid: Grid) -> int | str | None:
    """Its queue grows fourfold with each move, so it may or may not finish a long route."""
    right = optimum(grid)
    if right > 0:
        return right if right <= 7 else None
    can_move = any(len(path(grid, find(grid, "R"), vector)) > 1 for vector in VECTORS)
    return NEVER_ENDS if can_move else None


def _capped(cap: int, grid: Grid) -> int:
    return right if (right := optimum(grid)) < cap else -1


def _ordered_slide_mistakes() -> Mistakes:
    def search(order: Iterable[Cell], stopped: bool, grid: Grid, **how: Any) -> int:
        def successors(cell: Cell, seen: set[Any]) -> Iterator[Cell]:
            return (path(grid, cell, vector, seen if stopped else ())[-1] for vector in order)

        return _search(find(grid, "R"), successors, find(grid, "G").__eq__, **how)

    orders = list(permutations(VECTORS))
    keys = (lambda cell: {f"{cell[0]}{cell[1]}"}, lambda cell: {f"{cell[1]}{cell[0]}"})
    return {
        "slide-visited_stops_slide": [partial(search, order, True) for order in orders],
        "slide-dfs_first_hit": [
            partial(search, order, False, style=style) for style in SEARCHES for order in orders
        ],
        "slide-key_collision": [
            partial(search, order, False, marks=key) for key in keys for order in orders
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
        "pivot-transposed": [lambda g: optimum(transposed(g)) if g[1][0] == "0" else None],
        "pivot-goal_horizontal_only": [
            partial(pivot_moves.distance, moves=all_moves(), may_end_upright=False)
        ],
        **{f"pivot-missing_turn:{turn.name}": [without(turn.__eq__)] for turn in turns},
        **{f"pivot-unchecked_turn:{turn.name}": [unchecked(turn)] for turn in turns},
    }


def _ordered_pivot_mistakes() -> Mistakes:
    def search(moves: list[TableMove], marks: Any, style: str, grid: Grid) -> int:
        free, width = pivot_moves.free_bits(grid)
        table: tuple[list[Any], list[Any]] = ([], [])
        for move in moves:
            places = pivot_moves.allowed(move, free, width)
            shift = move.shift[0] * width + move.shift[1]
            table[move.upright].append((places, shift, width if move.ends_upright else 1))

        def successors(pose: Cell, seen: set[Hashable]) -> list[Cell]:
            a, b = pose  # the bits of the robot's two cells
            return [(a + s, a + s + n) for places, s, n in table[b - a > 1] if places >> a & 1]

        corner = width * len(grid) - 2
        return _search((0, 1), successors, lambda pose: pose[1] == corner, style, marks)

    def models(styles: Iterable[str], *marks: Callable[[Cell], set[Any]]) -> list[Model]:
        return [partial(search, o, m, s) for s, m, o in product(styles, marks, orders)]

    orders = list(_pivot_orders())
    return {
        "pivot-visited_per_cell": models(["queue"], set),
        "pivot-visited_no_orientation": models(["queue"], lambda p: {p[0]}, lambda p: {p[1]}),
        "pivot-dfs_first_hit": models(SEARCHES, lambda pose: {pose}),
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
