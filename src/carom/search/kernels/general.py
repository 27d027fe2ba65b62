"""The general kernel: A* over any `Motion`, with any `Estimate`.

The frontier holds *arrivals*, `parent << 32 | moves made << 5 | action`, and a position is built
only when its arrival is popped. The estimate falls by 1 a move at most, so the first arrival at a
position is by a shortest route. Play ends at a win, so a won position is not expanded.

On request the search keeps every arrival as an *edge*, `parent << 35 | child << 6 | action`.
"""

from typing import Any

import cython

from carom.search.budget import Budget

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
        u32,
        u32p,
        u64,
        u64p,
    )
    from carom.search.kernels.estimates import Estimate
    from carom.search.kernels.frontier import Frontier
    from carom.search.kernels.motion import Motion
    from carom.search.kernels.positions import Positions

BATCH = cython.declare(cython.const[size], 256)
ACTIONS = cython.declare(cython.const[size], 32)
DEPTHS = cython.declare(cython.const[size], (1 << 27) - 1)

# How far to search.
FIRST_WIN, ALL_SHORTEST, EVERYTHING = range(3)


@cython.final
@cython.cclass
class Search:
    motion: Motion
    estimate: Estimate
    positions: Positions
    frontier: Frontier
    budget: Any
    keeps_edges: flag
    stops_at_win: flag
    stops_after_level: flag
    first_bound = cython.declare(size, visibility="readonly")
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
    bounds: u32p
    poses: u32p

    def __init__(
        self,
        motion: Motion,
        estimate: Estimate,
        start: Any,
        first_alike: size,
        extent: size,
        keeps_edges: flag,
        budget: Budget,
    ) -> None:
        """`start` lists each robot's pose."""
        self.motion, self.estimate, self.budget, self.keeps_edges = (
            motion,
            estimate,
            budget,
            keeps_edges,
        )
        self.stops_at_win = extent == FIRST_WIN
        self.stops_after_level = extent == ALL_SHORTEST
        bits: size = 64 - clz((motion.rows * motion.cols - 1) | 1) + motion.shift
        self.positions = Positions(motion.robots, first_alike, bits, budget)
        self.buffer = budget.allocate(8 * (5 * BATCH + ACTIONS) + 4 * (ACTIONS + 8))
        self.popped = as_u64(self.buffer)
        self.hashes = after64(self.popped, BATCH)
        self.keys = after64(self.hashes, BATCH)
        self.arrivals = after64(self.keys, 3 * BATCH)
        self.bounds = after32(as_u32(self.buffer), 2 * (5 * BATCH + ACTIONS))
        self.poses = after32(self.bounds, ACTIONS)
        self.use_edges(budget.allocate(32 * BATCH))
        self.edge_count = 0
        self.winner = -1

        for robot, pose in enumerate(start):
            self.poses[robot] = pose
        self.first_bound = estimate.of(self.poses)
        self.frontier = Frontier(budget, max(0, self.first_bound))
        self.positions.file(self.keys, self.positions.pack(self.poses, self.keys), 0)
        if self.first_bound >= 0:
            self.expand(0, 0)

    @cython.cfunc
    def use_edges(self, buffer: Any) -> nothing:
        self.edges_buffer = buffer
        self.edges = as_u64(buffer)
        self.edge_capacity = len(buffer) // 8

    def abandon(self) -> None:
        """Give the large buffers back. The search is of no use afterwards."""
        for buffer in (
            self.frontier.pool_buffer,
            self.positions.records_buffer,
            self.positions.slots_buffer,
        ):
            self.budget.release(buffer)
        self.positions = Positions(1, 1, 1, self.budget)
        self.frontier = Frontier(self.budget, 0)

    def run(self, patience: size = -1) -> bool:
        """Search to the end, or return False once more than `patience` positions are filed."""
        while True:
            self.frontier.reserve(BATCH * self.motion.actions)
            self.positions.reserve(BATCH)
            if self.edge_count + BATCH > self.edge_capacity:
                self.use_edges(self.budget.grow(self.edges_buffer))
            with cython.nogil:
                ended: flag = self.advance(patience)
            bound: size = self.frontier.level if self.winner < 0 else self.depth(self.winner)
            self.budget.note(bound, self.positions.count)
            if ended:
                return True
            self.budget.poll()
            if 0 <= patience < self.positions.count:
                return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def advance(self, patience: size) -> flag:
        work: size = 0
        while (
            work < PAUSE
            and not 0 <= patience < self.positions.count
            and self.frontier.has_room(BATCH * self.motion.actions)
            and self.positions.has_room(BATCH)
            and self.edge_count + BATCH <= self.edge_capacity
        ):
            if (self.winner >= 0 and self.stops_at_win) or not self.frontier.choose():
                return True
            if (
                self.winner >= 0
                and self.stops_after_level
                and self.frontier.level > self.depth(self.winner)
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
        """File the popped arrivals, in passes that each fetch what the next will read."""
        robots: size = self.motion.robots
        i: size
        for i in range(count):
            prefetch(self.positions.records, (self.popped[i] >> 32) * (self.positions.words + 1))
        for i in range(count):
            action: size = self.popped[i] & 31
            self.positions.unpack(self.popped[i] >> 32, self.poses)
            self.poses[action >> 2 if robots > 1 else 0] = self.motion.attempt(self.poses, action)
            self.hashes[i] = self.positions.pack(self.poses, after64(self.keys, 3 * i))
            prefetch(self.positions.slots, self.hashes[i] >> self.positions.shift)
        for i in range(count):
            arrival: u64 = self.popped[i]
            fresh: u64 = self.positions.count
            node: u64 = self.positions.file(after64(self.keys, 3 * i), self.hashes[i], arrival)
            depth: size = arrival >> 5 & DEPTHS
            if self.keeps_edges and (not self.stops_after_level or depth == self.depth(node)):
                self.edges[self.edge_count] = arrival >> 32 << 35 | node << 6 | arrival & 31
                self.edge_count += 1
            if node == fresh:
                self.expand(node, depth)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def expand(self, node: u64, depth: size) -> nothing:
        poses: u32p = self.poses
        self.positions.unpack(node, poses)
        if self.motion.won(poses):
            if self.winner < 0:
                self.winner = node
            return
        made: size = 0
        action: size
        for action in range(self.motion.actions):
            pose: size = self.motion.attempt(poses, action)
            if pose < 0:
                continue
            robot: size = action >> 2 if self.motion.robots > 1 else 0
            before: u32 = poses[robot]
            poses[robot] = pose
            # A robot never leaves its part of the board, so only the start can have no bound.
            self.bounds[made] = self.estimate.of(poses)
            poses[robot] = before
            self.arrivals[made] = node << 32 | (depth + 1) << 5 | action
            made += 1
        self.frontier.push(self.arrivals, self.bounds, made, depth + 1)

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def depth(self, node: size) -> size:
        return self.positions.arrival(node) >> 5 & DEPTHS

    @property
    def count(self) -> int:
        return self.positions.count

    def cells_of(self, node: size) -> list[int]:
        """The cell of each robot, in the order that the node's actions refer to."""
        self.positions.unpack(node, self.poses)
        return [self.motion.covers(self.poses, robot, 0) for robot in range(self.motion.robots)]

    def route_to(self, node: size) -> list[tuple[int, int]]:
        """The (node, action) of each move of a shortest route."""
        steps = []
        while node:
            arrival: u64 = self.positions.arrival(node)
            node = arrival >> 32
            steps.append((node, arrival & 31))
        return steps[::-1]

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

    def rests(self, robots: size, among: Any = None) -> Any:
        """For each cell, the first node in which one of those robots (a bit each) is on it, plus 1.

        With `among`, a word for each node, only nodes where that is not 0 count.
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
            for end in range(2 * self.motion.robots):
                cell: size = self.motion.covers(self.poses, end >> 1, end & 1)
                if robots >> (end >> 1) & 1 and first[cell] == 0:
                    first[cell] = node + 1
        return buffer
