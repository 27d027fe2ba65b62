"""The two contest problems: which boards they allow, and the right answers."""

from typing import Any

from carom.api.contest import min_moves

Grid = tuple[str, ...]  # rows of `.DRG` for slide, and of `01` for pivot

MAX_SIDE = 100
MIN_SIDE = {"slide": 3, "pivot": 5}
FREE = {"slide": ".", "pivot": "0"}
BLOCKED = {"slide": "D", "pivot": "1"}
OFFICIAL: dict[str, list[Grid]] = {
    "slide": [
        ("...D..R", ".D.G...", "....D.D", "D....D.", "..D...."),
        (".D.R", "....", ".G..", "...D"),
    ],
    "pivot": [("00011", "00010", "01011", "11001", "00000")],
}
_BITS = bytes.maketrans(b"01", b"\0\1")
_TOGGLED = dict(zip(".D01", "D.10", strict=True))


def rules_of(grid: Grid) -> str:
    return "pivot" if grid[0][0] in "01" else "slide"


def as_argument(grid: Grid) -> list[Any]:
    """The board as `solution` receives it."""
    if rules_of(grid) == "slide":
        return list(grid)
    return [list(row.encode().translate(_BITS)) for row in grid]


def optimum(grid: Grid) -> int:
    return min_moves(as_argument(grid))


def is_legal(grid: Grid, rules: str) -> bool:
    """Whether the problem allows this board. A right program may do anything on another."""
    sides = (len(grid), *set(map(len, grid)))
    if len(sides) != 2 or not all(MIN_SIDE[rules] <= side <= MAX_SIDE for side in sides):
        return False
    cells = "".join(grid)
    others = cells.replace(FREE[rules], "").replace(BLOCKED[rules], "")
    if rules == "slide":
        return others in ("RG", "GR")
    is_clear = not others and cells[:2] + cells[-1] == "000"
    return sides[0] == sides[1] and is_clear and optimum(grid) > 0


def size_of(grid: Grid) -> tuple[int, int]:
    """The cells and the blocks, by which one board is smaller than another."""
    cells = "".join(grid)
    return len(cells), cells.count(BLOCKED[rules_of(grid)])


def find(grid: Grid, letter: str) -> tuple[int, int]:
    return divmod("".join(grid).index(letter), len(grid[0]))


def with_cell(grid: Grid, row: int, col: int, letter: str) -> Grid:
    return (*grid[:row], grid[row][:col] + letter + grid[row][col + 1 :], *grid[row + 1 :])


def toggled(grid: Grid, row: int, col: int) -> Grid:
    """With a block put on that cell or taken off it."""
    return with_cell(grid, row, col, _TOGGLED.get(grid[row][col], grid[row][col]))


def transposed(grid: Grid) -> Grid:
    return tuple(map("".join, zip(*grid, strict=True)))
