"""The board game: A* for one goal and two to five robots among walls, on up to 16×16 cells.

`fanout` makes the moves, and `bounds` gives the heuristic. Helpers are interchangeable, so they are
kept sorted. Everything goes in batches, so that the cache misses of one position overlap those of
the next.

The heuristic is consistent, so a position first leaves the frontier by a shortest route. It then
joins the closed set with its last move, and later copies are dropped.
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
    from carom.search.kernels.layout import (
        BATCH,
        BEGAN,
        BOTH_AXES,
        ENDED,
        GAME_CHILDREN,
        GAME_ROBOTS,
        GAME_SIDE,
        H_VALUES,
        RUNNER,
        axes_of,
        byte_of,
        earlier_axes_of,
        game_position,
        helpers_of,
        key_of,
        pair_index,
        robots_after,
        with_helpers,
    )

AHEAD = cython.declare(cython.const[size], 32)  # the slots that are fetched ahead of their use


@cython.final
@cython.cclass
class Game:
    bounds: Bounds
    fanout: Fanout
    frontier: Frontier
    budget: Any
    start_h = cython.declare(size, visibility="readonly")
    winner: u64

    table_buffer: Any
    table: u64p  # the closed set, by open addressing; 0 is an empty slot
    shift: size  # from a hash to its slot
    closed: size

    buffer: object
    popped: u64p
    slots: u64p
    children: u64p
    hs: u32p
    places: u32p

    def __init__(self, bounds: Bounds, fanout: Fanout, starts: Any, budget: Budget) -> None:
        """Each start is the runner's cell, the axes it has travelled, and the helpers' cells."""
        self.bounds, self.fanout, self.budget = bounds, fanout, budget
        self.buffer = budget.allocate(8 * (2 * BATCH + GAME_CHILDREN) + 8 * GAME_CHILDREN)
        self.popped = as_u64(self.buffer)
        self.slots = after64(self.popped, BATCH)
        self.children = after64(self.slots, BATCH)
        self.hs = after32(as_u32(self.buffer), 2 * (2 * BATCH + GAME_CHILDREN))
        self.places = after32(self.hs, GAME_CHILDREN)
        self.shift = 64 - (18 if bounds.has_two else 12)
        self.table_buffer = budget.allocate(8 << (64 - self.shift))
        self.table = as_u64(self.table_buffer)
        self.closed = self.winner = 0

        for i, (runner, axes, helpers) in enumerate(starts):
            robots = int.from_bytes(bytes(helpers).ljust(RUNNER, b"\0") + bytes([runner]), "little")
            self.children[i] = game_position(robots, 0, 0, axes, axes)
        _evaluate(self, len(starts))
        self.start_h = min([self.hs[i] for i in range(len(starts))])
        self.frontier = Frontier(budget, self.start_h)
        self.frontier.push(self.children, self.hs, len(starts), 0)

    def run(self, max_positions: size = -1) -> bool:
        """Search to the end, or return False once the closed set has more than `max_positions`."""
        budget = self.budget
        while True:
            self.frontier.reserve(GAME_CHILDREN)
            if self.is_crowded():
                self.enlarge_table(budget)
            pause: size = self.closed + PAUSE // 8
            with cython.nogil:
                ended: flag = _advance(
                    self, pause if max_positions < 0 else min(pause, max_positions + 1)
                )
            if ended:
                budget.note(self.frontier.level, self.closed)
                return True
            budget.check(self.frontier.level, self.closed)
            if 0 <= max_positions < self.closed:
                return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_crowded(self) -> flag:
        slots: size = (EVERY_BIT >> self.shift) + 1
        return 2 * (self.closed + BATCH) > slots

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

    def trace_back(self) -> Any:
        """The route as (from, to, direction) for each move, or None."""
        moves: list[Any] = []
        position: u64 = self.winner
        turn: size
        while self.winner:
            position = self.table[
                _find(self.table, self.shift, position, _hash(position) >> self.shift)
            ]
            began: u64 = byte_of(position, BEGAN)
            ended: u64 = byte_of(position, ENDED)
            if began == ended:
                return moves[::-1]
            moves.append((began, ended, 2 * ((began ^ ended) < GAME_SIDE) + (ended > began)))
            # An absent helper reads as cell 0, so look at the runner first, and then in order.
            for turn in range(GAME_ROBOTS):
                robot: size = (RUNNER + turn) % GAME_ROBOTS
                if byte_of(position, robot) == ended:
                    break
            robots: u64 = robots_after(position, robot, ended, began)
            position = _sorted(game_position(robots, 0, 0, earlier_axes_of(position), 0))
        return None


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def _advance(game: Game, pause: size) -> flag:
    """Search batch after batch. False means a pause, for the clock or for more room."""
    rounds: size = PAUSE // BATCH
    while (
        rounds
        and game.closed < pause
        and game.frontier.has_room(GAME_CHILDREN)
        and not game.is_crowded()
    ):
        rounds -= 1
        if not game.frontier.choose():
            return True
        h: size = game.frontier.bucket & (H_VALUES - 1)
        count: size = _close(game, game.frontier.pop(game.popped))
        if h == 0 and _find_winner(game, count):
            return True
        made: size = expand(game.fanout, game.popped, count, game.children)
        _evaluate(game, made)
        game.frontier.push(game.children, game.hs, made, game.frontier.level - h + 1)
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _close(game: Game, count: size) -> size:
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
    game.closed += fresh
    return fresh


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _find_winner(game: Game, count: size) -> flag:
    """h is 0 just when the runner is on the goal. It wins there if it has turned."""
    i: size
    for i in range(count):
        if axes_of(game.popped[i]) == BOTH_AXES:
            game.winner = game.popped[i]
            return True
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _evaluate(game: Game, count: size) -> nothing:
    """Sort each child's helpers, and look up its h: the least over all choices of helpers."""
    children: u64p = game.children
    hs: u32p = game.hs
    helpers: size = game.fanout.robots - 1
    width: size = game.bounds.width
    i: size
    for i in range(count):
        children[i] = _sorted(children[i])
    if not game.bounds.has_two:
        _look_up_one(game.bounds.one, width, helpers, children, hs, count)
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
    one: u8p, width: size, helpers: size, children: u64p, hs: u32p, count: size
) -> nothing:
    i: size
    a: size
    for i in range(count):
        child: u64 = children[i]
        least: u8 = 255
        for a in range(helpers):
            least = min(least, one[byte_of(child, a) * width + byte_of(child, RUNNER)])
        hs[i] = least


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _look_up_two(game: Game, helpers: size, count: size) -> nothing:
    """The places are worked out first, so that the loop of loads has many under way at once."""
    two: u8p = game.bounds.two
    width: u32 = game.bounds.width
    children: u64p = game.children
    hs: u32p = game.hs
    places: u32p = game.places
    i: size
    a: size
    b: size
    for i in range(count):
        hs[i] = 255
    for a in range(helpers - 1):
        for b in range(a + 1, helpers):
            for i in range(count):
                four: u32 = helpers_of(children[i])
                runner: u32 = byte_of(children[i], RUNNER)
                # In 32 bits, twice as many fit a vector as with `byte_of`.
                places[i] = pair_index(four >> 8 * a & 255, four >> 8 * b & 255) * width + runner
            for i in range(count):
                hs[i] = min(hs[i], two[places[i]])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _sorted(position: u64) -> u64:
    """The helpers in falling order, so that absent ones, which read as 0, come last."""
    a: u32 = byte_of(position, 0)
    b: u32 = byte_of(position, 1)
    c: u32 = byte_of(position, 2)
    d: u32 = byte_of(position, 3)
    a, b = max(a, b), min(a, b)
    c, d = max(c, d), min(c, d)
    a, c = max(a, c), min(a, c)
    b, d = max(b, d), min(b, d)
    b, c = max(b, c), min(b, c)
    return with_helpers(position, a, b, c, d)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _hash(position: u64) -> u64:
    return key_of(position) * GOLDEN & EVERY_BIT


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _find(table: u64p, shift: size, position: u64, slot: u64) -> u64:
    """The slot that holds the position, or the empty one where it belongs."""
    while min(table[slot], key_of(table[slot] ^ position)) != 0:
        slot = (slot + 1) & (EVERY_BIT >> shift)
    return slot
