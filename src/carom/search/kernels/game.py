"""The board game: A* for one goal and two to five robots among walls, on up to 16×16 cells.

`fanout` makes the moves and describes a position's word; `bounds` gives the estimates. Helpers
are interchangeable, so they are kept sorted. Everything goes in batches, so that the cache misses
of one position overlap those of the next.

The bound falls by 1 a move at most, so a position first leaves the frontier by a shortest route.
It is then filed with its last move, and later copies are dropped.
"""

from typing import Any

import cython

from carom.search.budget import Budget

if not cython.compiled:
    from carom.search.kernels._c import (
        EVERY_BIT,
        GOLDEN,
        PAUSE,
        after32,
        after64,
        as_u32,
        as_u64,
        flag,
        nothing,
        prefetch,
        size,
        u8,
        u8p,
        u32,
        u32p,
        u64,
        u64p,
    )
    from carom.search.kernels.bounds import Bounds
    from carom.search.kernels.fanout import Fanout, expand
    from carom.search.kernels.frontier import Frontier

BATCH = cython.declare(cython.const[size], 256)
CHILDREN = cython.declare(cython.const[size], 20 * 256)
AHEAD = cython.declare(cython.const[size], 32)
KEY = cython.declare(cython.const[u64], 0x030000FFFFFFFFFF)  # the robots, and the runner's axes


def search(
    cells: Any,
    rows: size,
    goal: size,
    starts: Any,
    must_turn: flag,
    any_goal: flag,
    patience: size,
    budget: Budget,
) -> Any:
    """A shortest route as (from, to, direction) for each move, or None.

    The rows are 16 cells wide. Each start lists the runner's cell, then the helpers'. After
    `patience` positions, the search starts again with the two-helper bound.
    """
    bounds: Bounds = Bounds(cells, rows, 16, goal, budget)
    robots: size = len(starts[0])
    fanout: Fanout = Fanout(bounds.lines, robots, goal, must_turn, any_goal, budget)
    in_use = budget.bytes
    game: Game = Game(bounds, fanout, starts, False, budget)
    if not game.run(patience if robots > 2 else -1, budget):
        first_bound: size = game.first_bound
        del game
        budget.bytes = in_use
        bounds.add_second_helper(budget, first_bound)
        game = Game(bounds, fanout, starts, True, budget)
        game.run(-1, budget)
    return game.trace_back() if game.winner else None


@cython.final
@cython.cclass
class Game:
    bounds: Bounds
    fanout: Fanout
    frontier: Frontier
    two_helpers: flag
    first_bound: size
    winner: u64

    table_buffer: Any
    table: u64p  # the positions filed, by open addressing; 0 is an empty slot
    shift: size  # from a hash to its slot
    filed: size

    buffer: object
    popped: u64p
    slots: u64p
    children: u64p
    estimates: u32p
    places: u32p

    def __init__(
        self, bounds: Bounds, fanout: Fanout, starts: Any, two_helpers: flag, budget: Budget
    ) -> None:
        self.bounds, self.fanout, self.two_helpers = bounds, fanout, two_helpers
        self.buffer = budget.allocate(8 * (2 * BATCH + CHILDREN) + 8 * CHILDREN)
        self.popped = as_u64(self.buffer)
        self.slots = after64(self.popped, BATCH)
        self.children = after64(self.slots, BATCH)
        self.estimates = after32(as_u32(self.buffer), 2 * (2 * BATCH + CHILDREN))
        self.places = after32(self.estimates, CHILDREN)
        self.shift = 64 - (18 if two_helpers else 12)
        self.table_buffer = budget.allocate(8 << (64 - self.shift))
        self.table = as_u64(self.table_buffer)
        self.filed = self.winner = 0

        axes = 0 if fanout.must_turn else 15
        for i, start in enumerate(starts):
            word = bytes(start[1:]).ljust(4, b"\0") + bytes([start[0], 0, 0, axes])
            self.children[i] = int.from_bytes(word, "little")
        _estimate(self, len(starts))
        self.first_bound = min([self.estimates[i] for i in range(len(starts))])
        self.frontier = Frontier(budget, self.first_bound)
        self.frontier.push(self.children, self.estimates, len(starts), 0)

    @cython.cfunc
    def run(self, patience: size, budget: Budget) -> flag:
        """Search to the end, or return False once more than `patience` positions are filed."""
        while True:
            self.frontier.reserve(CHILDREN)
            if self.is_crowded():
                self.enlarge_table(budget)
            pause: size = self.filed + PAUSE // 8
            with cython.nogil:
                ended: flag = _advance(self, pause if patience < 0 else min(pause, patience + 1))
            if ended:
                budget.note(self.frontier.level, self.filed)
                return True
            budget.check(self.frontier.level, self.filed)
            if 0 <= patience < self.filed:
                return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_crowded(self) -> flag:
        slots: size = (EVERY_BIT >> self.shift) + 1
        return 2 * (self.filed + BATCH) > slots

    @cython.cfunc
    def enlarge_table(self, budget: Budget) -> nothing:
        slots: size = (EVERY_BIT >> self.shift) + 1
        doublings: size = 2 if slots < 1 << 22 else 1
        buffer = budget.allocate(8 * slots << doublings)
        old: u64p = self.table
        table: u64p = as_u64(buffer)
        shift: size = self.shift - doublings
        first: size
        i: size
        for first in range(0, slots, PAUSE):
            budget.poll()
            with cython.nogil:
                for i in range(first, min(slots, first + PAUSE)):
                    if old[i]:
                        table[_find(table, shift, old[i], _hash(old[i]) >> shift)] = old[i]
        budget.release(self.table_buffer)
        self.table_buffer, self.table, self.shift = buffer, table, shift

    @cython.cfunc
    def trace_back(self) -> Any:
        moves: list[Any] = []
        position: u64 = self.winner
        robots: u64 = 0xFFFFFFFFFF
        byte: size
        while True:
            position = self.table[
                _find(self.table, self.shift, position, _hash(position) >> self.shift)
            ]
            began: u64 = position >> 40 & 255
            ended: u64 = position >> 48 & 255
            if began == ended:
                return moves[::-1]
            moves.append((began, ended, 2 * ((began ^ ended) < 16) + (ended > began)))
            # An absent helper reads as cell 0, so look at the runner first, and then in order.
            for byte in range(4, 9):
                if position >> 8 * (byte % 5) & 255 == ended:
                    break
            moved: u64 = (position & robots) ^ (began ^ ended) << 8 * (byte % 5)
            position = _sorted(moved | (position >> 58 & 3) << 56)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def _advance(game: Game, pause: size) -> flag:
    """Search batch after batch. False means a pause, for the clock or for more room."""
    rounds: size = PAUSE // BATCH
    while (
        rounds and game.filed < pause and game.frontier.has_room(CHILDREN) and not game.is_crowded()
    ):
        rounds -= 1
        if not game.frontier.choose():
            return True
        bound: size = game.frontier.bucket & 31
        count: size = _file(game, game.frontier.pop(game.popped))
        if bound == 0 and _find_winner(game, count):
            return True
        made: size = expand(game.fanout, game.popped, count, game.children)
        _estimate(game, made)
        game.frontier.push(game.children, game.estimates, made, game.frontier.level - bound + 1)
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _file(game: Game, count: size) -> size:
    """Keep, and count, those popped positions that are new."""
    table: u64p = game.table
    popped: u64p = game.popped
    slots: u64p = game.slots
    shift: size = game.shift
    i: size
    for i in range(count):
        slots[i] = _hash(popped[i]) >> shift
    for i in range(min(count, AHEAD)):
        prefetch(table, slots[i])
    fresh: size = 0
    for i in range(count):
        prefetch(table, slots[min(i + AHEAD, count - 1)])
        position: u64 = popped[i]
        slot: u64 = _find(table, shift, position, slots[i])
        new: u64 = table[slot] == 0
        table[slot] |= position * new
        popped[fresh] = position
        fresh += new
    game.filed += fresh
    return fresh


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _find_winner(game: Game, count: size) -> flag:
    """The bound is 0 just when the runner is on the goal. It wins there if it has turned."""
    i: size
    for i in range(count):
        if game.popped[i] >> 56 & 3 == 3:
            game.winner = game.popped[i]
            return True
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _estimate(game: Game, count: size) -> nothing:
    """Sort each child's helpers, and look up its bound: the least over all choices of helpers."""
    children: u64p = game.children
    estimates: u32p = game.estimates
    helpers: size = game.fanout.robots - 1
    width: size = game.bounds.width
    i: size
    for i in range(count):
        children[i] = _sorted(children[i])
    if not game.two_helpers:
        _look_up_one(game.bounds.one, width, helpers, children, estimates, count)
    elif helpers == 2:
        _look_up_two(game, 2, count)
    elif helpers == 3:
        _look_up_two(game, 3, count)
    else:
        _look_up_two(game, 4, count)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _look_up_one(
    one: u8p, width: size, helpers: size, children: u64p, estimates: u32p, count: size
) -> nothing:
    i: size
    a: size
    for i in range(count):
        child: u64 = children[i]
        least: u8 = 255
        for a in range(helpers):
            least = min(least, one[(child >> 8 * a & 255) * width + (child >> 32 & 255)])
        estimates[i] = least


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _look_up_two(game: Game, helpers: size, count: size) -> nothing:
    """The places are worked out first, so that the loop of loads has many under way at once."""
    two: u8p = game.bounds.two
    width: u32 = game.bounds.width
    children: u64p = game.children
    estimates: u32p = game.estimates
    places: u32p = game.places
    i: size
    a: size
    b: size
    for i in range(count):
        estimates[i] = 255
    for a in range(helpers - 1):
        for b in range(a + 1, helpers):
            for i in range(count):
                four: u32 = children[i] & (EVERY_BIT >> 32)
                runner: u32 = children[i] >> 32 & 255
                high: u32 = four >> 8 * a & 255
                low: u32 = four >> 8 * b & 255
                places[i] = ((high * (high - 1) >> 1) + low) * width + runner
            for i in range(count):
                estimates[i] = min(estimates[i], two[places[i]])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _sorted(position: u64) -> u64:
    """The helpers in falling order, so that absent ones, which read as 0, come last."""
    a: u32 = position & 255
    b: u32 = position >> 8 & 255
    c: u32 = position >> 16 & 255
    d: u32 = position >> 24 & 255
    a, b = max(a, b), min(a, b)
    c, d = max(c, d), min(c, d)
    a, c = max(a, c), min(a, c)
    b, d = max(b, d), min(b, d)
    b, c = max(b, c), min(b, c)
    return position >> 32 << 32 | a | b << 8 | c << 16 | d << 24


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _hash(position: u64) -> u64:
    return (position & KEY) * GOLDEN & EVERY_BIT


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _find(table: u64p, shift: size, position: u64, slot: u64) -> u64:
    """The slot that holds the position, or the empty one where it belongs."""
    while min(table[slot], (table[slot] ^ position) & KEY) != 0:
        slot = (slot + 1) & (EVERY_BIT >> shift)
    return slot
