"""The pivot rules as a table of moves, so that a search can run with one of them changed."""

from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import NamedTuple

from carom.judge.problems import Grid
from carom.model.board import Board
from carom.model.geometry import DIRECTIONS, VECTORS, Cell
from carom.model.puzzle import Goal, Puzzle, Robot
from carom.model.result import Move
from carom.rules.pivot import Pivot


class TableMove(NamedTuple):
    """Cells are offsets from the robot's top or left cell, which is its end `a`."""

    upright: int
    direction: str  # toward which it steps or swings
    centre: str  # "a" or "b" for a turn, and "" for a step
    shift: Cell
    lands_on: tuple[Cell, ...]
    sweeps: tuple[Cell, ...]

    @property
    def name(self) -> str:
        return f"{'HV'[self.upright]}-{self.direction}-{self.centre}"

    @property
    def ends_upright(self) -> int:
        return self.upright ^ bool(self.centre)


@cache
def all_moves() -> tuple[TableMove, ...]:
    """Found by asking the rules what each action does, and which blocks forbid it."""
    return tuple(_study(upright, action) for upright in (0, 1) for action in range(Pivot.actions))


def _study(upright: int, action: int) -> TableMove:
    robot = ((1, 1), (1 + upright, 2 - upright))

    def attempt(*blocks: Cell) -> Move | None:
        board = Board.of(5, 5, blocks=blocks)
        rules = Pivot(Puzzle(board, (Robot("red", robot),), (Goal((4, 4)),), rules="pivot"))
        outcome = rules.attempt(rules.start, action)
        return None if isinstance(outcome, str) else outcome[0]

    def offsets(cells: Iterable[Cell]) -> tuple[Cell, ...]:
        return tuple((row - 1, col - 1) for row, col in cells)

    move = attempt()
    assert move
    near = [(row, col) for row, col in product(range(4), repeat=2) if (row, col) not in robot]
    needed = [cell for cell in near if not attempt(cell)]
    lands_on = [cell for cell in needed if cell in move.after]
    direction, centre = move.move, ""
    if direction not in DIRECTIONS:
        (row, col), end = lands_on[0], robot[1] in move.after
        direction = DIRECTIONS[VECTORS.index((row - robot[end][0], col - robot[end][1]))]
        centre = "ab"[end]
    sweeps = [cell for cell in needed if cell not in move.after]
    shift = offsets(move.after)[0]
    return TableMove(upright, direction, centre, shift, offsets(lands_on), offsets(sweeps))


def free_bits(grid: Grid) -> tuple[int, int]:
    """A bit for each free cell, and the bits in a row. A row ends in a 0, for the edge."""
    return int("1".join(grid).translate({48: 49, 49: 48})[::-1], 2), len(grid) + 1


def allowed(move: TableMove, free: int, width: int) -> int:
    """A bit for each place of end `a` from which the move can be made."""
    places = -1
    for row, col in (*move.lands_on, *move.sweeps):
        offset = row * width + col
        places &= free >> offset if offset >= 0 else free << -offset
    return places


def distance(grid: Grid, moves: Iterable[TableMove], may_end_upright: bool = True) -> int:
    """The fewest of these moves, or -1: breadth-first over all poses at once."""
    free, width = free_bits(grid)
    table = [
        (m.upright, allowed(m, free, width), (m.shift[0] + 2) * width + m.shift[1], m.ends_upright)
        for m in moves
    ]
    corner = 1 << (width * (len(grid) - 1) + len(grid) - 1)
    wins = (corner >> 1, corner >> width if may_end_upright else 0)
    layer, seen, depth = [1, 0], [1, 0], 0
    while layer[0] or layer[1]:
        if layer[0] & wins[0] or layer[1] & wins[1]:
            return depth
        reached = [0, 0]
        for upright, places, shift, ends_upright in table:
            reached[ends_upright] |= (layer[upright] & places) << shift
        layer = [(reached[i] >> 2 * width) & ~seen[i] for i in (0, 1)]
        seen = [seen[0] | layer[0], seen[1] | layer[1]]
        depth += 1
    return -1
