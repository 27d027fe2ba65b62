"""The pivot rules as a table of moves, so that a search can run with one of them changed."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple

from carom.games.pivot.rules import Pivot
from carom.judge.contestant import search
from carom.model.board import Board
from carom.model.geometry import DIRECTIONS, VECTORS, Cell
from carom.model.moves import Move
from carom.model.puzzle import Goal, Puzzle, Robot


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
    return tuple(
        _study(upright, action) for upright in (0, 1) for action in range(len(Pivot.actions))
    )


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


@lru_cache(64)
def _free_bits(board: Board) -> int:
    """A bit for each free cell. A row ends in one more 0, for the edge."""
    digits = board.cells.translate(bytes.maketrans(b"\0\1", b"10"))
    rows = (digits[at : at + board.cols] for at in range(0, len(digits), board.cols))
    return int(b"0".join(rows)[::-1], 2)


def _table(puzzle: Puzzle, moves: Iterable[TableMove]) -> Iterator[tuple[TableMove, int, int]]:
    """Each move, a bit for each place of end `a` from which it can be made, and its shift."""
    free, width = _free_bits(puzzle.board), puzzle.board.cols + 1
    for move in moves:
        places = -1
        for row, col in (*move.lands_on, *move.sweeps):
            offset = row * width + col
            places &= free >> offset if offset >= 0 else free << -offset
        yield move, places, move.shift[0] * width + move.shift[1]


def distance(puzzle: Puzzle, moves: Iterable[TableMove], may_end_upright: bool = True) -> int:
    """The fewest of these moves, or -1.

    No order of moves matters here, so all poses move at once, far faster than in `answer`.
    """
    width = puzzle.board.cols + 1
    table = [(m.upright, at, by + 2 * width, m.ends_upright) for m, at, by in _table(puzzle, moves)]
    corner = 1 << (width * puzzle.board.rows - 2)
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


def answer(puzzle: Puzzle, moves: Iterable[TableMove], **how: Any) -> int:
    """What a contestant's search gives with the moves in this order. A pose is its two cells."""
    width = puzzle.board.cols + 1
    table: tuple[list[Any], list[Any]] = ([], [])
    for move, places, shift in _table(puzzle, moves):
        table[move.upright].append((places, shift, shift + (width if move.ends_upright else 1)))

    def successors(pose: Cell, seen: object) -> list[Cell]:
        a, b = pose
        return [(a + to_a, a + to_b) for places, to_a, to_b in table[b - a > 1] if places >> a & 1]

    corner = width * puzzle.board.rows - 2
    return search((0, 1), successors, lambda pose: pose[1] == corner, **how)
