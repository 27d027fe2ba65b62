"""The board game: A* for several sliding robots whose position fits one word.

`packing` describes the word, `fanout` makes the moves, and `shard` shares the work among threads.
 Everything goes in batches, so that the
cache misses of one position overlap those of the next.

The heuristic is consistent, so a position first leaves the frontier by a shortest route. Its key
then joins the closed set with g, and later copies are dropped. Routes are found backwards, from
each position to those whose g is one less. A round takes entries of one level only, and within a
level their order does not matter. What a round takes does not depend on the threads' timing.
"""

from functools import partial
from typing import Any

from carom.search.budget import Budget

try:
    import cython
except ImportError:
    from carom.search.kernels import _cython as cython  # type: ignore[no-redef]

if not cython.compiled:
    from carom.search.kernels._c import (
        PAUSE,
        after32,
        after64,
        as_u32,
        as_u64,
        flag,
        nothing,
        size,
        u32p,
        u64,
        u64p,
        unzeroed,
    )
    from carom.search.kernels.frontier import Frontier
    from carom.search.kernels.layout import (
        BATCH,
        GAME_ROBOTS,
        H_VALUES,
        is_floor,
    )
    from carom.search.kernels.motion import Sliding
    from carom.search.kernels.packing import Packing
    from carom.search.kernels.shard import Shard

# A round takes this share of the positions so far, so that little is done in vain after a win.
SHARE_PER_ROUND = cython.declare(cython.const[size], 32)


class TooDeep(Exception):
    """A word has no room for so large a g."""


@cython.final
@cython.cclass
class Game:
    motion: Sliding
    packing: Packing
    budget: Any
    team: Any
    shards: list[Any]
    finds_all: flag
    wins = cython.declare(list[Any], visibility="readonly")  # their keys
    closed: size
    level: size

    offers_buffer: Any
    buffer: object
    keys: u64p
    cells: u32p
    poses: u32p
    path: u32p

    def __init__(
        self,
        motion: Sliding,
        packing: Packing,
        heuristics: list[Any],
        start: Any,
        finds_all: flag,
        slot_bits: size,
        team: Any,
        budget: Budget,
    ) -> None:
        """`start` lists each robot's pose. A closed set begins with `2 ** slot_bits` slots.

        There is a heuristic for each thread of the team, since each has scratch memory.
        """
        assert packing.fits
        self.motion, self.packing, self.budget, self.team = motion, packing, budget, team
        self.shards = [
            Shard(motion, packing, heuristic, finds_all, slot_bits, number, team)
            for number, heuristic in enumerate(heuristics)
        ]
        first: Shard = self.shards[0]
        first.begin(start)
        self.finds_all, self.wins = finds_all, []
        self.closed = self.level = 0
        self.offers_buffer = budget.allocate(8 * BATCH * team.size)
        self.buffer = unzeroed(budget, 8 + 8 * GAME_ROBOTS + 16 * motion.rows * motion.cols)
        self.keys = as_u64(self.buffer)
        self.cells = after32(as_u32(self.buffer), 2)
        self.poses = after32(self.cells, GAME_ROBOTS)
        self.path = after32(self.poses, GAME_ROBOTS)

    def run(self, max_positions: size = -1) -> bool:
        """Search to the end, or return False once the closed set has more than `max_positions`."""
        servants = [each.serve for each in self.shards[1:]]
        return bool(self.team.run([partial(self.lead, max_positions), *servants])[0])

    def lead(self, max_positions: size, seat: int) -> bool:
        has_ended = self.search(max_positions)
        shard: Shard
        for shard in self.shards[1:]:
            shard.is_dismissed = True
            shard.started.open()
        return bool(has_ended)

    @cython.cfunc
    def search(self, max_positions: size) -> flag:
        shard: Shard
        own: Shard = self.shards[0]
        others: list[Any] = self.shards[1:]
        since_poll: size = 0
        while not self.wins or self.finds_all:
            level: size = self.lowest_level()
            if level < 0 or (self.wins and level > self.level):
                break
            self.level = level
            if since_poll >= PAUSE // BATCH // 8:
                self.budget.check(level, self.closed)
                since_poll = 0
            if 0 <= max_positions < self.closed:
                self.budget.check(level, self.closed)
                return False
            since_poll += self.offer_entries()
            for shard in others:
                shard.started.open()
            own.work()
            for shard in others:
                if shard.started.is_passed_at_once():  # Its thread has had no core to run on.
                    shard.work()
                else:
                    shard.finished.wait(self.team.budget)
            self.closed, self.wins = 0, []
            for shard in self.shards:
                self.closed += shard.closed
                self.wins += shard.wins
        self.budget.note(self.level, self.closed)
        return True

    @cython.cfunc
    def lowest_level(self) -> size:
        """-1 if every frontier is empty."""
        lowest: size = -1
        shard: Shard
        for shard in self.shards:
            if shard.frontier.choose() and not 0 <= lowest <= shard.frontier.level:
                lowest = shard.frontier.level
        return lowest

    @cython.cfunc
    def offer_entries(self) -> size:
        """Take chunks of the present level from every frontier, and return how many."""
        each: size = (
            1 + min(self.closed // SHARE_PER_ROUND // len(self.shards), PAUSE // 8) // BATCH
        )
        while len(self.offers_buffer) < 8 * BATCH * each * len(self.shards):
            self.offers_buffer = self.budget.grow(self.offers_buffer)
        offers: u64p = as_u64(self.offers_buffer)
        chunks: size = 0
        shard: Shard
        for shard in self.shards:
            frontier: Frontier = shard.frontier
            end: size = chunks + each
            while chunks < end and frontier.choose() and frontier.level == self.level:
                h: u64 = frontier.bucket & (H_VALUES - 1)
                if (self.level - h) >> (64 - self.packing.key_bits):
                    raise TooDeep
                offers[chunks * BATCH] = h << 32 | frontier.pop(after64(offers, chunks * BATCH + 1))
                chunks += 1
        for shard in self.shards:
            shard.offer(offers, chunks, self.level)
        return chunks

    @cython.cfunc
    def g_of(self, key: u64) -> size:
        """-1 if the key is not closed."""
        shard: Shard
        for shard in self.shards:
            g: size = shard.g_of(key)
            if g >= 0:
                return g
        return -1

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
