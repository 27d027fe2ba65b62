"""Describes a walk to the `dijkstra` kernel, which knows every tile and option but gems."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

from carom.games.walk.rules import Walk, Walker
from carom.model.geometry import DIRECTIONS
from carom.search.budget import Budget
from carom.search.kernels import dijkstra
from carom.search.shortest import Found

LEVER = "lever"  # It is one more key, without which there is no win.


class WalkTables(NamedTuple):
    rows: int
    cols: int
    # These have an entry for each cell.
    blocks: bytes
    prices: bytearray
    gives: bytearray
    needs: bytearray
    goals: bytearray
    deadlines: Sequence[int] | None

    moves: Sequence[int]
    actions: int
    headings: int
    key_sets: int
    jumps: int
    breaks: int
    keys_to_win: int
    may_leave: bool

    # The start, whose heading is the first
    cell: int
    keys: int
    minute: int


def fits(rules: Walk) -> bool:
    """With both fire and prices, the cheapest arrival need not be the earliest."""
    walker = rules.start
    layers = len(_headings(rules)) * 2 ** len(_key_bits(rules))
    states = layers * (walker.jumps + 1) * (walker.breaks + 1) * len(rules.board.cells)
    is_in_play = rules.board.inside(walker.cell)
    return is_in_play and states < dijkstra.MAX_STATES and not (rules.has_fire and rules.priced)


def search(rules: Walk, budget: Budget) -> Found | None:
    found = dijkstra.search(_tables(rules, budget), budget)
    return None if found is None else Found(*found)


def _tables(rules: Walk, budget: Budget) -> WalkTables:
    board, walker, bits = rules.board, rules.start, _key_bits(rules)
    budget.claim(4 * len(board.cells))
    gives, needs, goals = (bytearray(len(board.cells)) for _ in range(3))
    prices = bytearray([1]) * len(board.cells)
    for cell, price in rules.prices.items():
        prices[board.index(cell)] = price
    for cell, letter in rules.pickups.keys.items():
        gives[board.index(cell)] = bits.get(letter, 0)
    for cell, letter in rules.pickups.doors.items():
        needs[board.index(cell)] = bits[letter]
    if rules.lever and not walker.pulled:
        gives[board.index(rules.lever)] = bits[LEVER]
    for goal in rules.puzzle.goals:
        goals[board.index(goal.cell)] = True

    headings = _headings(rules)
    held = {rules.pickups.keys[cell] for cell in walker.gone}
    return WalkTables(
        *(board.rows, board.cols, board.cells, prices, gives, needs, goals),
        deadlines=rules.fire.minutes if rules.has_fire else None,
        moves=_moves(rules, headings),
        actions=len(rules.actions),
        headings=len(headings),
        key_sets=2 ** len(bits),
        jumps=walker.jumps,
        breaks=walker.breaks,
        keys_to_win=bits.get(LEVER, 0),
        may_leave=rules.may_leave,
        cell=board.index(walker.cell),
        keys=sum(bits.get(letter, 0) for letter in held),
        minute=walker.minute,
    )


def _key_bits(rules: Walk) -> dict[str, int]:
    """A key matters only if some door has its letter."""
    names = sorted(set(rules.pickups.doors.values()))
    if not rules.start.pulled:
        names.append(LEVER)
    return {name: 1 << number for number, name in enumerate(names)}


def _headings(rules: Walk) -> list[Walker]:
    """The walker as it starts, and, if bends have a price, after a step in each direction."""
    start: Walker = rules.start
    if not rules.price:
        return [start]
    after_steps = [
        start._replace(axis=number // 2, facing=start.facing and direction)
        for number, direction in enumerate(DIRECTIONS)
    ]
    return [start, *after_steps]


def _moves(rules: Walk, headings: list[Walker]) -> Sequence[int]:
    table = array("I")
    for heading, walker in enumerate(headings):
        for action in rules.actions:
            if action.word not in DIRECTIONS:
                table.extend(dijkstra.move_row(action.vector, 0, heading, not rules.is_knight))
                continue
            extra_cost = rules.price * rules.bends(walker, action)
            after = 1 + DIRECTIONS.index(action.word) if rules.price else 0
            table.extend(dijkstra.move_row(action.vector, extra_cost, after, False))
    return table
