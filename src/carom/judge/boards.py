"""The boards that a program is tried on, in three stages from small to large."""

import json
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice, zip_longest
from pathlib import Path
from random import Random

from carom.design.climb import anneal
from carom.design.order import Order
from carom.formats.grid_writer import rows_of
from carom.formats.reading import parse
from carom.judge.problems import CONTESTS, MAX_SIDE, is_legal, optimum, transposed
from carom.model.puzzle import Goal, Puzzle
from carom.search.budget import Capped

DECISIVE = Path(__file__).with_name("decisive.json")
Sides = tuple[int, int]


def stages(rules: str, seed: int) -> list[Iterator[Puzzle]]:
    """Each board is made when it is asked for, and is one that the problem allows."""

    def rng(name: str) -> Random:
        return Random(f"{seed} {name}")

    small = _mixed(
        (random_board(each, rules, _sides(each, rules, 0, 7)) for each in [rng("small")] * 250),
        (parse(rows.split()) for rows in json.loads(DECISIVE.read_bytes())[rules]),
        islice(climbs(rng("long"), rules, 0, 10), 150),
    )
    middle = _mixed(
        islice(climbs(rng("middle"), rules, 11, 20), 150 if rules == "slide" else 40),
        (corridor(rules, side) for side in range(8, 21)),
    )
    official = (parse(rows.split()) for rows in CONTESTS[rules].examples)
    all_stages = (chain(official, small), middle, _large(rng("large"), rules))
    return [(puzzle for puzzle in stage if is_legal(puzzle, rules)) for stage in all_stages]


def _mixed(*families: Iterator[Puzzle]) -> Iterator[Puzzle]:
    """One of each in turn, so that a slow program still meets every family."""
    return filter(None, chain.from_iterable(zip_longest(*families)))


def _sides(rng: Random, rules: str, least: int, most: int) -> Sides:
    rows, cols = (rng.randint(max(least, CONTESTS[rules].min_side), most) for _ in range(2))
    return (rows, rows) if CONTESTS[rules].is_square else (rows, cols)


@lru_cache(512)
def _order(rules: str, sides: Sides) -> Order:
    return Order(rules, sides, hardest=True)


def random_board(rng: Random, rules: str, sides: Sides, density: float | None = None) -> Puzzle:
    while True:
        puzzle = _order(rules, sides).drafts.first(rng, density or rng.uniform(0.02, 0.3))
        if is_legal(puzzle, rules):
            return puzzle


def nudged(rng: Random, puzzle: Puzzle) -> Puzzle:
    """With one small change. It may have no route."""
    return _order(puzzle.rules, (puzzle.board.rows, puzzle.board.cols)).drafts.changed(puzzle, rng)


def climbed(rng: Random, puzzle: Puzzle, steps: int) -> Iterator[Puzzle]:
    """Every so many steps, a board with a longer route, which tests more of a program."""
    order = _order(puzzle.rules, (puzzle.board.rows, puzzle.board.cols))
    drafts = anneal(order, order.most, rng, Capped(), puzzle)
    return (draft.puzzle for draft in islice(drafts, steps, None, steps))


def climbs(rng: Random, rules: str, least: int, most: int) -> Iterator[Puzzle]:
    while True:
        puzzle = random_board(rng, rules, _sides(rng, rules, least, most))
        yield from islice(climbed(rng, puzzle, min(len(puzzle.board.cells) // 6 + 1, 12)), 5)


def corridor(rules: str, side: int) -> Puzzle:
    """One passage that winds over the whole board."""
    if rules == "pivot":
        rows = ["0" * side] * side
        for turn, row in enumerate(range(1, side - 1, 2)):  # it steps sideways through each gap
            rows[row] = ("1" * (side - 2) + "00")[:: -1 if turn % 2 else 1]
        return parse(rows)
    bends = (side - 3) // 4
    band = [(".D.." * side)[: 4 * bends + 3], ("...D" * side)[: 4 * bends + 3]]
    rows = []
    for turn in range((side + 1) // 3):
        wall = ("D" * (4 * bends + 2) + ".")[:: -1 if turn % 2 else 1]
        rows += [*band, wall] if turn % 2 == 0 else [*(row[::-1] for row in band), wall]
    rows = [row.ljust(side, "D") for row in ("R" + rows[0][1:], *rows[1:-1])]
    ends = [(len(rows) - up, col) for up in (1, 2) for col in (0, 4 * bends + 2)]
    marked = ([*rows[:r], f"{rows[r][:c]}G{rows[r][c + 1 :]}", *rows[r + 1 :]] for r, c in ends)
    return max(map(parse, marked), key=optimum)


def _large(rng: Random, rules: str) -> Iterator[Puzzle]:
    for side in (24, 28, 32, 40, 50, 70, MAX_SIDE):
        yield corridor(rules, side)
    if rules == "pivot":
        turned = transposed(rows_of(corridor(rules, MAX_SIDE)))
        yield from (
            parse(rows) for rows in (turned, ["0" * MAX_SIDE] * MAX_SIDE) if rows[0][1] == "0"
        )
        for side in (25, 30, 33, 40, 65, MAX_SIDE - 1, MAX_SIDE):
            yield next(climbed(rng, random_board(rng, rules, (side, side), 0.2), 100))
        return
    yield parse(transposed(rows_of(corridor(rules, MAX_SIDE))))
    empty = parse(["RG".ljust(MAX_SIDE, "."), *["." * MAX_SIDE] * (MAX_SIDE - 1)])
    for at in (MAX_SIDE - 1, MAX_SIDE // 2):
        yield empty.replace(goals=[Goal((at, at), empty.names[0])])
    for sides in ((3, MAX_SIDE), (MAX_SIDE, 3), (12, MAX_SIDE), (MAX_SIDE, 12), (33, 33)) * 4:
        yield next(climbed(rng, random_board(rng, rules, sides), 50))
    for density in (0.02, 0.05, 0.1, 0.2, 0.3) * 3:
        yield (puzzle := random_board(rng, rules, (MAX_SIDE, MAX_SIDE), density))
        yield next(climbed(rng, puzzle, 30))
