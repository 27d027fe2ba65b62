"""The boards that a program is tried on, in three stages from small to large."""

from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from random import Random

from carom.judge.decisive import decisive
from carom.judge.problems import (
    BLOCKED,
    FREE,
    MAX_SIDE,
    MIN_SIDE,
    OFFICIAL,
    Grid,
    find,
    is_legal,
    optimum,
    rules_of,
    toggled,
    transposed,
    with_cell,
)


def stages(rules: str, seed: int) -> list[Iterator[Grid]]:
    """Each board is made when it is asked for, and is one that the problem allows."""

    def rng(name: str) -> Random:
        return Random(f"{seed} {name}")

    small = _mixed(
        (random_board(each, rules, _sides(each, rules, 0, 7)) for each in [rng("small")] * 250),
        decisive(rules, islice(_climbs(rng("decisive"), rules, 6, 9), 6000)),
        islice(_climbs(rng("long"), rules, 0, 10), 150),
    )
    middle = _mixed(
        islice(_climbs(rng("middle"), rules, 11, 20), 150 if rules == "slide" else 40),
        (corridor(rules, side) for side in range(8, 21)),
    )
    all_stages = (chain(OFFICIAL[rules], small), middle, _large(rng("large"), rules))
    return [(grid for grid in stage if is_legal(grid, rules)) for stage in all_stages]


def _mixed(*families: Iterator[Grid]) -> Iterator[Grid]:
    """One of each in turn, so that a slow program still meets every family."""
    return filter(None, chain.from_iterable(zip_longest(*families)))


def _sides(rng: Random, rules: str, least: int, most: int) -> tuple[int, int]:
    rows, cols = (rng.randint(max(least, MIN_SIDE[rules]), most) for _ in range(2))
    return (rows, rows) if rules == "pivot" else (rows, cols)


def random_board(
    rng: Random, rules: str, sides: tuple[int, int], density: float | None = None
) -> Grid:
    rows, cols = sides
    while True:
        share = rng.uniform(0.02, 0.3) if density is None else density
        cells = rng.choices(BLOCKED[rules] + FREE[rules], (share, 1 - share), k=rows * cols)
        if rules == "slide":
            robot, goal = rng.sample(range(len(cells)), 2)
            cells[robot], cells[goal] = "RG"
        else:
            cells[0] = cells[1] = cells[-1] = "0"
        grid = tuple("".join(cells[at : at + cols]) for at in range(0, len(cells), cols))
        if is_legal(grid, rules):
            return grid


def nudged(rng: Random, grid: Grid) -> Grid:
    """With one block more or less, or the robot or the goal moved. It may have no route."""
    row, col = rng.randrange(len(grid)), rng.randrange(len(grid[0]))
    if rules_of(grid) == "pivot":
        fixed = (row, col) in ((0, 0), (0, 1), (len(grid) - 1, len(grid) - 1))
        return grid if fixed else toggled(grid, row, col)
    if grid[row][col] in "RG" or rng.random() < 0.8:
        return toggled(grid, row, col)
    letter = rng.choice("RG")
    return with_cell(with_cell(grid, *find(grid, letter), "."), row, col, letter)


def climb(rng: Random, grid: Grid, steps: int) -> Grid:
    """A board with a longer route, on which more of a program has to be right."""
    best = optimum(grid)
    for _ in range(steps):
        if (length := optimum(other := nudged(rng, grid))) >= best:
            grid, best = other, length
    return grid


def _climbs(rng: Random, rules: str, least: int, most: int) -> Iterator[Grid]:
    while True:
        grid = random_board(rng, rules, _sides(rng, rules, least, most))
        for _ in range(5):
            yield (grid := climb(rng, grid, len(grid) * len(grid[0]) // 2))


def corridor(rules: str, side: int) -> Grid:
    """One passage that winds over the whole board."""
    if rules == "pivot":
        rows = ["0" * side] * side
        for turn, row in enumerate(range(1, side - 1, 2)):  # it steps sideways through each gap
            rows[row] = ("1" * (side - 2) + "00")[:: -1 if turn % 2 else 1]
        return tuple(rows)
    bends = (side - 3) // 4
    band = [(".D.." * side)[: 4 * bends + 3], ("...D" * side)[: 4 * bends + 3]]
    rows = []
    for turn in range((side + 1) // 3):
        wall = ("D" * (4 * bends + 2) + ".")[:: -1 if turn % 2 else 1]
        rows += [*band, wall] if turn % 2 == 0 else [*(row[::-1] for row in band), wall]
    grid = with_cell(tuple(row.ljust(side, "D") for row in rows[:-1]), 0, 0, "R")
    ends = [(len(grid) - up, col) for up in (1, 2) for col in (0, 4 * bends + 2)]
    return max((with_cell(grid, *end, "G") for end in ends), key=optimum)


def _large(rng: Random, rules: str) -> Iterator[Grid]:
    for side in (24, 28, 32, 40, 50, 70, MAX_SIDE):
        yield corridor(rules, side)
    yield transposed(corridor(rules, MAX_SIDE))
    if rules == "pivot":
        yield ("0" * MAX_SIDE,) * MAX_SIDE
        for side in (25, 30, 33, 40, 65, MAX_SIDE - 1, MAX_SIDE):
            yield climb(rng, random_board(rng, rules, (side, side), 0.2), 300)
        return
    empty = with_cell(("." * MAX_SIDE,) * MAX_SIDE, 0, 0, "R")
    yield with_cell(empty, MAX_SIDE - 1, MAX_SIDE - 1, "G")
    yield with_cell(empty, MAX_SIDE // 2, MAX_SIDE // 2, "G")
    for sides in ((3, MAX_SIDE), (MAX_SIDE, 3), (12, MAX_SIDE), (MAX_SIDE, 12), (33, 33)) * 4:
        yield climb(rng, random_board(rng, rules, sides), 300)
    for density in (0.02, 0.05, 0.1, 0.2, 0.3) * 3:
        yield (grid := random_board(rng, rules, (MAX_SIDE, MAX_SIDE), density))
        yield climb(rng, grid, 200)
