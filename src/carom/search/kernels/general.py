"""The general kernel: A* over any `Motion`, with any `Heuristic`.

The frontier holds *arrivals*, and a position is built only when its arrival is popped. The
heuristic is consistent, so the first arrival at a position is by a shortest route. Play ends at a
win, so a won position is not expanded. On request the search keeps every arrival as an *edge*.
`layout` describes both words.
"""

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
        as_u8,
        as_u32,
        as_u64,
        clz,
        flag,
        nothing,
        prefetch,
        size,
        u8p,
        u32p,
        u64,
        u64p,
    )
    from carom.search.kernels.frontier import Frontier
    from carom.search.kernels.heuristics import Heuristic
    from carom.search.kernels.layout import (
        BATCH,
        KEY_WORDS,
        MAX_ACTIONS,
        POSES,
        action_of,
        arrival_word,
        edge_word,
        g_of,
        parent_of,
    )
    from carom.search.kernels.motion import Motion
    from carom.search.kernels.positions import Positions

# How far to search.
FIRST_WIN, ALL_SHORTEST, EVERYTHING = range(3)


@cython.final
@cython.cclass
class Search:
    motion: Motion
    heuristic: Heuristic
    positions: Positions
    frontier: Frontier
    budget: Any
    is_guided: flag
    keeps_edges: flag
    stops_at_win: flag
    stops_after_level: flag
    winner = cython.declare(size, visibility="readonly")  # the first won node, or -1

    edges_buffer = cython.declare(object, visibility="readonly")
    edge_count = cython.declare(size, visibility="readonly")
    edges: u64p
    edge_capacity: size

    buffer: object
    popped: u64p
    hashes: u64p
    keys: u64p
    arrivals: u64p
    hs: u32p
    poses: u32p
    cells: u32p  # of one node's children, as the heuristic takes them

    def __init__(
        self,
        motion: Motion,
        heuristic: Any,
        start: Any,
        first_alike: size,
        extent: size,
        keeps_edges: flag,
        budget: Budget,
    ) -> None:
        """`start` lists each robot's pose. With None for a heuristic, it goes breadth-first."""
        self.motion, self.heuristic = motion, heuristic
        self.budget, self.keeps_edges = budget, keeps_edges
        self.is_guided = heuristic is not None
        self.stops_at_win = extent == FIRST_WIN
        self.stops_after_level = extent == ALL_SHORTEST
        bits: size = 64 - clz((motion.rows * motion.cols - 1) | 1) + motion.shift
        assert len(start) == motion.robots <= POSES and motion.actions <= MAX_ACTIONS and bits <= 32
        self.positions = Positions(motion.robots, first_alike, bits, budget)
        assert self.positions.words <= KEY_WORDS
        words: size = (2 + self.positions.words) * BATCH + MAX_ACTIONS
        self.buffer = budget.allocate(8 * words + 4 * (MAX_ACTIONS + POSES + motion.robots * BATCH))
        self.popped = as_u64(self.buffer)
        self.hashes = after64(self.popped, BATCH)
        self.keys = after64(self.hashes, BATCH)
        self.arrivals = after64(self.keys, self.positions.words * BATCH)
        self.hs = after32(as_u32(self.buffer), 2 * words)
        self.poses = after32(self.hs, MAX_ACTIONS)
        self.cells = after32(self.poses, POSES)
        self.use_edges(budget.allocate(32 * BATCH))
        self.edge_count = 0
        self.winner = -1

        for robot, pose in enumerate(start):
            self.poses[robot] = pose
        h: size = heuristic.of([pose >> motion.shift for pose in start]) if heuristic else 0
        self.frontier = Frontier(budget, max(0, h))
        self.positions.insert(self.keys, self.positions.pack(self.poses, self.keys), 0)
        if h >= 0:
            self.expand(0, 0)

    @cython.cfunc
    def use_edges(self, buffer: Any) -> nothing:
        self.edges_buffer = buffer
        self.edges = as_u64(buffer)
        self.edge_capacity = len(buffer) // 8

    def run(self, max_positions: size = -1) -> bool:
        """Search to the end, or return False once the closed set has more than `max_positions`."""
        while True:
            self.frontier.reserve(BATCH * self.motion.actions)
            self.positions.reserve(BATCH)
            if self.edge_count + BATCH > self.edge_capacity:
                self.use_edges(self.budget.grow(self.edges_buffer))
            with cython.nogil:
                ended: flag = self.advance(max_positions)
            bound: size = self.frontier.level if self.winner < 0 else self.g(self.winner)
            self.budget.note(bound, self.positions.count)
            if ended:
                return True
            self.budget.poll()
            if 0 <= max_positions < self.positions.count:
                return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def advance(self, max_positions: size) -> flag:
        work: size = 0
        while (
            work < PAUSE
            and not 0 <= max_positions < self.positions.count
            and self.frontier.has_room(BATCH * self.motion.actions)
            and self.positions.has_room(BATCH)
            and self.edge_count + BATCH <= self.edge_capacity
        ):
            if (self.winner >= 0 and self.stops_at_win) or not self.frontier.choose():
                return True
            if (
                self.winner >= 0
                and self.stops_after_level
                and self.frontier.level > self.g(self.winner)
            ):
                return True
            count: size = self.frontier.pop(self.popped)
            self.settle(count)
            work += count * self.motion.actions
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def settle(self, count: size) -> nothing:
        """Close the popped arrivals, in passes that each fetch what the next will read."""
        key_words: size = self.positions.words
        i: size
        for i in range(count):
            prefetch(self.positions.records, parent_of(self.popped[i]) * (self.positions.words + 1))
        for i in range(count):
            self.positions.unpack(parent_of(self.popped[i]), self.poses)
            self.motion.play(self.poses, action_of(self.popped[i]))
            self.hashes[i] = self.positions.pack(self.poses, after64(self.keys, key_words * i))
            prefetch(self.positions.slots, self.hashes[i] >> self.positions.shift)
        for i in range(count):
            arrival: u64 = self.popped[i]
            fresh: u64 = self.positions.count
            node: u64 = self.positions.insert(
                after64(self.keys, key_words * i), self.hashes[i], arrival
            )
            g: size = g_of(arrival)
            if self.keeps_edges and (not self.stops_after_level or g == self.g(node)):
                self.edges[self.edge_count] = edge_word(arrival, node)
                self.edge_count += 1
            if node == fresh:
                self.expand(node, g)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def expand(self, node: u64, g: size) -> nothing:
        poses: u32p = self.poses
        self.positions.unpack(node, poses)
        if self.motion.won(poses):
            if self.winner < 0:
                self.winner = node
            return
        made: size = 0
        action: size
        robot: size
        for action in range(self.motion.actions):
            pose: size = self.motion.attempt(poses, action)
            if pose < 0:
                continue
            if self.is_guided:
                for robot in range(self.motion.robots):
                    self.cells[robot * BATCH + made] = poses[robot] >> self.motion.shift
                self.cells[(action >> 2) * BATCH + made] = pose >> self.motion.shift
            self.arrivals[made] = arrival_word(node, g + 1, action)
            made += 1
        if self.is_guided:
            self.heuristic.rate(self.cells, made, self.hs)
        self.frontier.push(self.arrivals, self.hs, made, g + 1)

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def g(self, node: size) -> size:
        return g_of(self.positions.arrival(node))

    @property
    def count(self) -> int:
        return self.positions.count

    def cells_of(self, node: size) -> list[int]:
        """The cell of each robot, in the order that the node's actions refer to."""
        self.positions.unpack(node, self.poses)
        return [self.motion.covers(self.poses, robot, 0) for robot in range(self.motion.robots)]

    def last_move(self, node: size) -> tuple[int, int]:
        """The parent and the action by which a shortest route reaches the node."""
        arrival: u64 = self.positions.arrival(node)
        return parent_of(arrival), action_of(arrival)

    def wins(self) -> Any:
        """A byte for each node: 1 if it is won."""
        buffer = self.budget.allocate(self.positions.count)
        won: u8p = as_u8(buffer)
        node: size
        for node in range(self.positions.count):
            if node & (PAUSE - 1) == PAUSE - 1:
                self.budget.poll()
            self.positions.unpack(node, self.poses)
            won[node] = self.motion.won(self.poses)
        return buffer

    def rests(self, robots: size, among: Any = None, ready: flag = False) -> Any:
        """For each cell, the first node in which one of those robots (a bit each) is on it, plus 1.

        With `among`, a word for each node, only nodes where that is not 0 count. With `ready`,
        only those count in which a goal could be met.
        """
        buffer = self.budget.allocate(4 * self.motion.rows * self.motion.cols)
        first: u32p = as_u32(buffer)
        counts: u32p = as_u32(buffer if among is None else among)
        node: size
        end: size
        for node in range(self.positions.count):
            if node & (PAUSE - 1) == PAUSE - 1:
                self.budget.poll()
            if among is not None and counts[node] == 0:
                continue
            self.positions.unpack(node, self.poses)
            if ready and not self.motion.is_ready(self.poses):
                continue
            for end in range(2 * self.motion.robots):
                cell: size = self.motion.covers(self.poses, end >> 1, end & 1)
                if robots >> (end >> 1) & 1 and first[cell] == 0:
                    first[cell] = node + 1
        return buffer
