"""The board game: A* for several sliding robots whose position fits one word.

`packing` describes the word, and `fanout` makes the moves. Everything goes in batches, so that the
cache misses of one position overlap those of the next.

The heuristic is consistent, so a position first leaves the frontier by a shortest route. Its key
then joins the closed set with g, and later copies are dropped. Routes are found backwards, from
each position to those whose g is one less.
"""

from typing import Any

from carom.search.budget import Budget

try:
    import cython
except ImportError:
    from carom.search.kernels import _cython as cython  # type: ignore[no-redef]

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
        u32,
        u32p,
        u64,
        u64p,
        unzeroed,
        wide_lane,
    )
    from carom.search.kernels.fanout import Fanout, expand
    from carom.search.kernels.frontier import Frontier
    from carom.search.kernels.heuristics import Heuristic
    from carom.search.kernels.layout import (
        BATCH,
        GAME_CHILDREN,
        GAME_ROBOTS,
        H_VALUES,
        MAX_H,
        NEVER,
        is_floor,
    )
    from carom.search.kernels.motion import Sliding
    from carom.search.kernels.packing import Packing

AHEAD = cython.declare(cython.const[size], 32)  # the slots that are fetched ahead of their use


class TooDeep(Exception):
    """A word has no room for so large a g."""


@cython.final
@cython.cclass
class Game:
    motion: Sliding
    packing: Packing
    heuristic: Heuristic
    fanout: Fanout
    frontier: Frontier
    budget: Any
    finds_all: flag
    last_level: size  # that of the wins, once there is one
    wins = cython.declare(list[Any], visibility="readonly")  # their keys
    new_wins: size  # how many wait in `keys`
    is_too_deep: flag

    table_buffer: Any
    table: u64p  # the closed set, by open addressing; 0 is an empty slot
    shift: size  # from a hash to its slot
    closed: size

    buffer: object
    popped: u64p
    keys: u64p
    slots: u64p
    children: u64p
    hs: u32p
    cells: u32p
    poses: u32p
    path: u32p

    def __init__(
        self,
        motion: Sliding,
        packing: Packing,
        heuristic: Heuristic,
        start: Any,
        finds_all: flag,
        slot_bits: size,
        budget: Budget,
    ) -> None:
        """`start` lists each robot's pose. The closed set begins with `2 ** slot_bits` slots."""
        assert packing.fits
        self.motion, self.packing, self.heuristic, self.budget = motion, packing, heuristic, budget
        self.fanout = Fanout(motion, packing, budget)
        words: size = 3 * BATCH + GAME_CHILDREN
        halves: size = (GAME_ROBOTS + 1) * (BATCH + 1) + 4 * motion.rows * motion.cols
        self.buffer = unzeroed(budget, 8 * words + 4 * halves)
        self.popped = as_u64(self.buffer)
        self.keys = after64(self.popped, BATCH)
        self.slots = after64(self.keys, BATCH)
        self.children = after64(self.slots, BATCH)
        self.hs = after32(as_u32(self.buffer), 2 * words)
        self.cells = after32(self.hs, BATCH)
        self.poses = after32(self.cells, GAME_ROBOTS * BATCH)
        self.path = after32(self.poses, GAME_ROBOTS)
        self.shift = 64 - slot_bits
        self.table_buffer = budget.allocate(8 << slot_bits)
        self.table = as_u64(self.table_buffer)
        self.finds_all, self.last_level = finds_all, -1
        self.wins = []
        self.closed = self.new_wins = self.is_too_deep = 0

        self.children[0] = 0
        robot: size
        for robot in range(packing.robots):
            self.children[0] = packing.with_pose(self.children[0], robot, start[robot])
            self.cells[robot * BATCH] = start[robot] >> motion.shift
        heuristic.rate(self.cells, 1, self.hs)
        h: size = self.hs[0]
        self.frontier = Frontier(budget, min(h, MAX_H))
        _push(self, h < NEVER, 0)  # a robot never leaves its part of the board

    def run(self, max_positions: size = -1) -> bool:
        """Search to the end, or return False once the closed set has more than `max_positions`."""
        budget = self.budget
        i: size
        while True:
            self.frontier.reserve(GAME_CHILDREN)
            if self.is_crowded():
                self.enlarge_table(budget)
            pause: size = self.closed + PAUSE // 8
            with cython.nogil:
                ended: flag = _advance(
                    self, pause if max_positions < 0 else min(pause, max_positions + 1)
                )
            if self.is_too_deep:
                raise TooDeep
            for i in range(self.new_wins):
                self.wins.append(self.keys[i])
            budget.note(self.last_level if self.wins else self.frontier.level, self.closed)
            if ended or (self.wins and not self.finds_all):
                return True
            budget.poll()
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
        doublings: size = 2 if slots < 1 << 21 else 1
        buffer = budget.allocate(8 * slots << doublings)
        old: u64p = self.table
        table: u64p = as_u64(buffer)
        shift: size = self.shift - doublings
        mask: u64 = self.packing.key_mask
        first: size
        i: size
        for first in range(0, slots, PAUSE):
            budget.poll()
            with cython.nogil:
                end: size = first
                for i in range(first, min(slots, first + PAUSE)):  # close the gaps, with no branch
                    old[end] = old[i]
                    end += old[i] != 0
                for i in range(first, end):
                    key: u64 = old[i] & mask
                    table[_find(table, shift, mask, key, _hash(key) >> shift)] = old[i]
        budget.release(self.table_buffer)
        self.table_buffer, self.table, self.shift = buffer, table, shift

    @cython.cfunc
    @cython.exceptval(check=False)
    def g_of(self, key: u64) -> size:
        """-1 if the key is not in the closed set."""
        slot: u64 = _find(
            self.table, self.shift, self.packing.key_mask, key, _hash(key) >> self.shift
        )
        g: size = self.table[slot] >> self.packing.key_bits
        return g if self.table[slot] else -1

    def one_route(self) -> Any:
        """A shortest route. A move is its first cell, its direction and its last cell."""
        moves: list[Any] = []
        key = self.wins[0]
        while found := self.last_moves(key, True):
            key, start, cell = min(found)
            moves.append((start >> 2, start & 3, cell))
        return moves[::-1]

    def last_moves(self, key: u64, only_one: flag) -> Any:
        """The last moves of the shortest routes to a closed position, as a set.

        Each is its parent's key, `4 * cell + direction` for how it began, and its last cell.
        """
        found: Any = set()
        g: size = self.g_of(key)
        robot: size
        heading: size
        i: size
        for robot in range(self.packing.robots if g else 0):
            self.packing.unpack(key, self.poses)
            cell: size = self.poses[robot] >> self.motion.shift
            for heading in range(4):
                is_stopped: flag = self.motion.leg(self.poses, robot, cell, heading) == cell
                if not (is_stopped or is_floor(self.motion.cells[cell])):
                    continue
                for i in range(self.motion.follow(4 * cell + (heading ^ 1), robot, self.path, 0)):
                    self.add_moves(found, key, g, robot, self.path[i] ^ 1)
                    if only_one and found:
                        return found
        return found

    @cython.cfunc
    def add_moves(self, found: Any, key: u64, g: size, robot: size, start: size) -> nothing:
        """Try each heading and all axes that the robot may have had before that move."""
        packing: Packing = self.packing
        heading: size
        axes: size
        for heading in range(5 if packing.heading_bits else 1):
            for axes in range(4 if robot < packing.tracked else 1):
                pose: u64 = start >> 2 << self.motion.shift | heading << packing.axes_bits | axes
                parent: u64 = packing.with_pose(key, robot, pose)
                self.keys[0] = parent
                if robot >= packing.first_alike:  # the key was in order
                    packing.sort(self.keys, 1)
                if self.g_of(self.keys[0]) != g - 1:
                    continue
                packing.unpack(parent, self.cells)
                after: size = self.motion.attempt(self.cells, 4 * robot + (start & 3))
                if after >= 0 and packing.with_pose(parent, robot, after) == key:
                    found.add((self.keys[0], start, after >> self.motion.shift))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def _advance(game: Game, pause: size) -> flag:
    """Search batch after batch. False means a pause: for a win, the clock or more room."""
    rounds: size = PAUSE // BATCH
    game.new_wins = 0
    while (
        rounds
        and game.closed < pause
        and game.frontier.has_room(GAME_CHILDREN)
        and not game.is_crowded()
    ):
        rounds -= 1
        if not game.frontier.choose() or 0 <= game.last_level < game.frontier.level:
            return True
        h: size = game.frontier.bucket & (H_VALUES - 1)
        g: u64 = game.frontier.level - h
        if g >> (64 - game.packing.key_bits):
            game.is_too_deep = True
            return True
        count: size = _close(game, game.frontier.pop(game.popped), g)
        # Nothing that follows a win, or a position beside it in this batch, is as short.
        if h == 0 and _find_wins(game, count):
            game.last_level = g
            return False
        _push(game, expand(game.fanout, game.popped, count, game.children), g + 1)
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _close(game: Game, count: size, g: u64) -> size:
    """Keep, and count, those popped positions that are new."""
    table: u64p = game.table
    popped: u64p = game.popped
    keys: u64p = game.keys
    slots: u64p = game.slots
    shift: size = game.shift
    mask: u64 = game.packing.key_mask
    depth: u64 = g << game.packing.key_bits
    i: size
    for i in range(count):
        keys[i] = popped[i] & mask
    game.packing.sort(keys, count)
    for i in range(count):
        slots[i] = _hash(keys[i]) >> shift
    for i in range(min(count, AHEAD)):
        prefetch(table, slots[i])
    fresh: size = 0
    for i in range(count):
        prefetch(table, slots[min(i + AHEAD, count - 1)])
        slot: u64 = _find(table, shift, mask, keys[i], slots[i])
        new: u64 = table[slot] == 0
        table[slot] |= (keys[i] | depth) * new
        popped[fresh] = popped[i]
        fresh += new
    game.closed += fresh
    return fresh


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _find_wins(game: Game, count: size) -> size:
    """h is 0 where the goals are covered, which is no win for a robot that has yet to turn."""
    i: size
    for i in range(count):
        game.packing.unpack(game.popped[i], game.poses)
        if game.motion.won(game.poses):
            game.keys[game.new_wins] = game.popped[i] & game.packing.key_mask
            game.new_wins += 1
    game.packing.sort(game.keys, game.new_wins)
    return game.new_wins


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _push(game: Game, count: size, g: size) -> nothing:
    """Rate the children, and put them in the frontier."""
    hs: u32p = game.hs
    mask: u64 = game.packing.field_mask >> game.packing.heading_bits
    most: u32 = MAX_H  # so that g follows from a stack's place in the frontier
    batch: size
    robot: size
    i: size
    for batch in range((count + BATCH - 1) // BATCH):
        children: u64p = after64(game.children, batch * BATCH)
        part: size = min(BATCH, count - batch * BATCH)
        for robot in range(game.packing.robots):
            shift: size = robot * game.packing.field_bits + game.packing.heading_bits
            _cells_of(after32(game.cells, robot * BATCH), children, shift, mask, part)
        game.heuristic.rate(game.cells, part, hs)
        for i in range(part):
            hs[i] = min(hs[i], most)
        game.frontier.push(children, hs, part, g)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _cells_of(cells: wide_lane, words: u64p, shift: u64, mask: u64, count: size) -> nothing:
    i: size
    for i in range(count):
        cells[i] = words[i] >> shift & mask


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _hash(key: u64) -> u64:
    return key * GOLDEN & EVERY_BIT


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _find(table: u64p, shift: size, mask: u64, key: u64, slot: u64) -> u64:
    """The slot that holds the key, or the empty one where it belongs."""
    while min(table[slot], (table[slot] ^ key) & mask) != 0:
        slot = (slot + 1) & (EVERY_BIT >> shift)
    return slot
