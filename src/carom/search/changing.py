"""Hands a puzzle whose board changes to the `changing` kernel."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from carom.model.geometry import Cell
from carom.rules.base import Rules
from carom.rules.pickups import LETTERS, Pickups
from carom.search.budget import Budget
from carom.search.kernel_graph import KernelGraph
from carom.search.kernels import changing, world
from carom.search.shortest import Found

# These boards can have billions of positions. So many are counted unless the user sets a limit.
POSITION_LIMIT = 5_000_000


class WorldInput(NamedTuple):
    """A position, with only the things that are left in it. Each cell is given by its index."""

    board: Any  # as the `slider` kernel takes it
    walks: bool  # whether a robot stops after one cell
    robots: Sequence[int]
    goals: Sequence[tuple[int, int]]  # each with a bit for each robot that it accepts
    gems: Sequence[int]
    keys: Sequence[tuple[int, int]]  # each with the number of its letter
    doors: Sequence[tuple[int, int]]
    cracked: Sequence[int] = ()
    crates: Sequence[int] = ()
    plates: Sequence[int] = ()
    letters: int = len(LETTERS)


def fits(rules: Rules) -> bool:
    board = rules.board
    return len(board.cells) <= world.LARGEST_BOARD and len(board.marks) <= world.MAX_FLAGS


def world_input(
    rules: Rules, board: Any, walks: bool, pickups: Pickups, gone: frozenset[Cell]
) -> WorldInput:
    """The parts that sliding and walking have in common."""
    index, puzzle = rules.board.index, rules.puzzle
    left = pickups.tiles_left(gone)
    goals = []
    for goal in puzzle.goals:
        robots = (n for n, name in enumerate(puzzle.names) if puzzle.accepts(goal, name))
        goals.append((index(goal.cell), sum(1 << number for number in robots)))
    return WorldInput(
        board,
        walks,
        robots=[index(pose.cells[0]) for pose in rules.poses(rules.start).values()],
        goals=goals,
        gems=[index(cell) for cell in left.gems],
        keys=[(index((row, col)), LETTERS.index(letter)) for row, col, letter in left.keys],
        doors=[(index((row, col)), LETTERS.index(letter)) for row, col, letter in left.doors],
    )


def search(given: WorldInput, budget: Budget) -> Found | None:
    kernel = changing.Search(given, True, False, False, budget)
    kernel.run(-1)
    if kernel.winner < 0:
        return None
    actions, node = bytearray(), kernel.winner
    while node:
        node, action = kernel.last_move(node)
        actions.append(action)
    return Found(bytes(reversed(actions)), len(actions))


def whole_graph(rules: Rules, given: WorldInput, endless: bool, budget: Budget) -> KernelGraph:
    kernel = changing.Search(given, False, not endless, endless, budget)
    return KernelGraph(rules, kernel, budget, rules.puzzle.names)
