"""The heuristics of both A* kernels. Each is admissible and consistent: it never exceeds the
true distance, and one move lowers it by 1 at most. So is the greater of two such."""

from typing import Any

from carom.search.budget import Budget

try:
    import cython
except ImportError:
    from carom.search.kernels import _cython as cython  # type: ignore[no-redef]

if not cython.compiled:
    from carom.search.kernels._c import (
        EVERY_BIT,
        after16,
        after32,
        aligned,
        as_u8,
        as_u16,
        as_u32,
        blank,
        fill,
        flag,
        nothing,
        size,
        u8p,
        u16p,
        u32,
        u32p,
        unzeroed,
        wide_lane,
    )
    from carom.search.kernels.layout import (
        BATCH,
        NEVER,
        is_floor,
        is_hole,
        is_teleporter,
        pair_index,
        step_of,
    )
    from carom.search.kernels.motion import Sliding


@cython.cclass
class Heuristic:
    def __init__(self, robots: size) -> None:
        self.robots = robots

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rate(self, cells: u32p, count: size, hs: u32p) -> nothing:
        """Write h for up to BATCH positions. Each has its robots on `cells[robot * BATCH + i]`."""

    def of(self, cells: Any) -> int:
        """No route is shorter than this, with the robots on those cells; -1 if there is none.

        A robot never leaves its part of the board, so only a start can be without a route.
        """
        buffer = blank(4 * (self.robots * BATCH + 1))
        lanes: u32p = as_u32(buffer)
        robot: size
        for robot in range(self.robots):
            lanes[robot * BATCH] = cells[robot]
        h: u32p = after32(lanes, self.robots * BATCH)
        self.rate(lanes, 1, h)
        return -1 if h[0] >= NEVER else int(h[0])


@cython.final
@cython.cclass
class FreeStops(Heuristic):
    """The moves that the robots would need if each could stop wherever it liked.

    Robots with a goal of their own need their moves each, so those add up. The other robots need
    at least the moves to the furthest `any` goal from the nearest of them. No robot has two goals.

    The two ends of a teleporter count as one cell, which every real move allows. One-way cells
    would make moves that cannot be reversed, so the motion must have ice in their place.
    """

    motion: Sliding
    buffer: object
    distances: u16p  # [goal][robot][cell]
    nearest: u16p
    unnamed: size  # a bit for each robot without a goal of its own

    def __init__(self, motion: Sliding, budget: Budget) -> None:
        cells: size = motion.rows * motion.cols
        tables: size = motion.goal_count * motion.robots
        Heuristic.__init__(self, motion.robots)
        self.motion = motion
        self.buffer = budget.allocate(2 * ((tables + 1) * cells + 1 + BATCH))
        self.distances = as_u16(self.buffer)
        self.nearest = after16(self.distances, (tables + 1) * cells + 1)
        fill(as_u8(self.buffer), 255, 2 * tables * cells)
        self.unnamed = EVERY_BIT >> (64 - motion.robots)
        table: size
        for table in range(tables):
            goal: u32p = after32(motion.goals, 2 * (table // motion.robots))
            if goal[1] & (goal[1] - 1) == 0:
                self.unnamed -= self.unnamed & goal[1]
            if goal[1] >> (table % motion.robots) & 1:
                queue: u16p = after16(self.distances, tables * cells)
                self.measure(
                    goal[0], table % motion.robots, after16(self.distances, table * cells), queue
                )

    @cython.cfunc
    @cython.exceptval(check=False)
    def measure(self, goal: size, robot: size, distance: u16p, queue: u16p) -> nothing:
        """Breadth-first from the goal: with free stops, every move can be made backwards."""
        motion: Sliding = self.motion
        if not motion.can_rest(goal):
            return
        distance[goal] = 0
        queue[0] = goal << 2  # below the cell, a bit for each axis that needs no look
        head: size = 0
        tail: size = 1
        if is_teleporter(motion.cells[goal]):
            distance[motion.partners[goal]] = 0
            queue[1] = motion.partners[goal] << 2
            tail = 2
        direction: size
        while head < tail:
            origin: size = queue[head] >> 2
            done: size = queue[head] & 3
            head += 1
            for direction in range(2 * (done & 1), 4 - (done & 2)):
                cell: size = origin
                heading: size = direction
                while motion.stops[4 * cell + heading] != cell:
                    cell += step_of(heading, motion.cols)
                    if motion.barriers[cell]:
                        heading = motion.deflect(cell, robot, heading)
                        continue
                    # A cell that is no further than the origin carries the slide on by itself.
                    if is_hole(motion.cells[cell]) or distance[cell] <= distance[origin]:
                        break
                    is_new: flag = distance[cell] == NEVER
                    distance[cell] = distance[origin] + 1
                    queue[tail] = cell << 2 | (not is_floor(motion.cells[cell])) << (heading >> 1)
                    tail += is_new
                    if is_floor(motion.cells[cell]):
                        if is_teleporter(motion.cells[cell]) and is_new:
                            distance[motion.partners[cell]] = distance[cell]
                            queue[tail] = motion.partners[cell] << 2
                            tail += 1
                        break

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rate(self, cells: u32p, count: size, hs: u32p) -> nothing:
        goals: u32p = self.motion.goals
        area: size = self.motion.rows * self.motion.cols
        nearest: u16p = self.nearest
        goal: size
        robot: size
        i: size
        for i in range(count):
            hs[i] = 0
        for goal in range(self.motion.goal_count):
            if _is_for_any(goals[2 * goal + 1]):
                for i in range(count):
                    nearest[i] = NEVER
                for robot in range(self.robots):
                    row: u16p = after16(self.distances, (goal * self.robots + robot) * area)
                    for i in range(count if self.unnamed >> robot & 1 else 0):
                        nearest[i] = min(nearest[i], row[cells[robot * BATCH + i]])
                for i in range(count):
                    hs[i] = max(hs[i], nearest[i])
        for goal in range(self.motion.goal_count):
            for robot in range(self.robots):
                if goals[2 * goal + 1] >> robot & 1 and not _is_for_any(goals[2 * goal + 1]):
                    row = after16(self.distances, (goal * self.robots + robot) * area)
                    for i in range(count):
                        hs[i] += row[cells[robot * BATCH + i]]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_for_any(accepted: u32) -> flag:
    return accepted & (accepted - 1) != 0


@cython.final
@cython.cclass
class Helpers(Heuristic):
    """A table of `bounds` for one goal: its least entry over all choices of runner and helpers.

    Every goal has to be met, so `other`, a heuristic for the other goals, may raise that.
    """

    buffers: object
    table: u8p
    helpers: size
    width: size
    runners: size  # a bit for each robot that the goal accepts
    other: Heuristic
    has_other: flag
    places: u32p
    others: u32p

    def __init__(
        self, motion: Sliding, goal: size, table: Any, helpers: size, other: Any, budget: Budget
    ) -> None:
        """`goal` numbers one of the motion's goals."""
        Heuristic.__init__(self, motion.robots)
        self.runners = motion.goals[2 * goal + 1]
        self.helpers, self.width = helpers, (motion.rows * motion.cols + 63) & ~63
        self.other, self.has_other = other, other is not None
        scratch = unzeroed(budget, 4 * 4 * BATCH)
        self.buffers = (table, scratch)
        self.table = aligned(as_u8(table))
        self.others = as_u32(scratch)
        self.places = after32(self.others, BATCH)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rate(self, cells: u32p, count: size, hs: u32p) -> nothing:
        _look_up(self, cells, count, hs)
        i: size
        if self.has_other:
            self.other.rate(cells, count, self.others)
            for i in range(count):
                hs[i] = max(hs[i], self.others[i])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def _look_up(bound: Helpers, cells: u32p, count: size, hs: u32p) -> nothing:
    """Places are worked out first, three choices at a time, so that many loads are under way."""
    ready: size = 0
    runner: size
    a: size
    b: size
    i: size
    for i in range(count):
        hs[i] = 255
    for runner in range(bound.robots):
        for a in range(bound.robots if bound.runners >> runner & 1 else 0):
            for b in range(a if bound.helpers == 2 else 1):
                if a == runner or (b == runner and bound.helpers == 2):
                    continue
                _place(
                    after32(bound.places, ready * BATCH),
                    after32(cells, runner * BATCH),
                    after32(cells, a * BATCH),
                    after32(cells, b * BATCH),
                    bound.helpers,
                    bound.width,
                    count,
                )
                ready += 1
                if ready == 3:
                    _lower_by_three(hs, bound.table, bound.places, count)
                    ready = 0
    for a in range(ready):
        for i in range(count):
            hs[i] = min(hs[i], bound.table[bound.places[a * BATCH + i]])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _place(
    places: wide_lane, runner: u32p, a: u32p, b: u32p, helpers: size, width: u32, count: size
) -> nothing:
    i: size
    if helpers == 1:
        for i in range(count):
            places[i] = a[i] * width + runner[i]
    else:
        for i in range(count):
            places[i] = pair_index(max(a[i], b[i]), min(a[i], b[i])) * width + runner[i]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _lower_by_three(hs: wide_lane, table: u8p, places: u32p, count: size) -> nothing:
    i: size
    for i in range(count):
        first: u32 = table[places[i]]
        second: u32 = table[places[BATCH + i]]
        third: u32 = table[places[2 * BATCH + i]]
        hs[i] = min(hs[i], first, second, third)
