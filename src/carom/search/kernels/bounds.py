"""Lower bounds on the moves that one robot, the *runner*, needs to reach the goal.

A robot *bumps* another when that one, and not the board, stops it. Read any winning route from
its end. At first only the runner matters, and slides as if it were alone. Before its last bump
a helper matters too, and the two move as if they were alone. Before either of them last bumped
a second helper, three matter.

- The *one-helper* bound is exact while the runner is alone. Before that it lets the two robots
  stop wherever they like, which is their *free-stop* distance.
- The *two-helper* bound is exact while two matter, and frees the stops of three before that.

Among barriers a helper may take, on each move, the path of any robot that could be a helper. The
same goes for the runner of an `any` goal.

Each table is the true distance in a game that allows every real move at no greater cost. So it
never exceeds the real distance, and one move lowers it by 1 at most. Cutting it off at a cap
keeps both. The rules' switches only forbid routes, so the tables hold under them too.
"""

from typing import Any

from carom.search.budget import Budget

try:
    import cython
except ImportError:
    from carom.search.kernels import _cython as cython  # type: ignore[no-redef]

if not cython.compiled:
    from carom.search.kernels._c import (
        after8,
        after16,
        aligned,
        as_u8,
        as_u32,
        copy,
        ctz,
        fill,
        flag,
        nothing,
        size,
        u8p,
        u16p,
        u32p,
        u64,
        unzeroed,
    )
    from carom.search.kernels.layout import BY_BOARD, BY_NOTHING, MAX_H, NEW_PATH, pair_index
    from carom.search.kernels.lines import Lines
    from carom.search.kernels.planes import lower, lower_column, lower_each, mirror, spread

# A second helper that is further away counts as this far: rare, and much quicker to build.
HORIZON = cython.declare(cython.const[size], 3)
# Two helpers seldom add more than this to the greatest free-stop distance, and a cap saves time.
REACH = cython.declare(cython.const[size], 7)
PLANES_PER_TURN = cython.declare(cython.const[size], 32)  # enough to be worth starting a thread


def free_stops(lines: Lines, budget: Budget) -> Any:
    """`table[cell * width + other]`: the free-stop distance between two cells."""
    table = unzeroed(budget, lines.cells * lines.width + 64)
    free: u8p = aligned(as_u8(table))
    fill(free, MAX_H, lines.cells * lines.width)
    cell: size
    for cell in range(lines.cells):
        free[cell * lines.width + cell] = 0
    run_rows = unzeroed(budget, (lines.runs + 2) * lines.width)
    spread(lines, free, MAX_H, aligned(as_u8(run_rows)))
    budget.release(run_rows)
    return table


@cython.final
@cython.cclass
class Builder:
    """Makes the tables for one goal. Each begins at the first aligned byte of its buffer."""

    runner: Lines
    helper: Lines
    budget: Any
    buffers: Any
    goal: size
    cells: size
    width: size
    runner_free: u8p
    helper_free: u8p
    alone: u8p  # the runner's distance with no other robot on the board
    row: u8p
    run_rows: u8p

    # For two helpers. The first three are by [helper][runner], and in the last two of those that
    # robot first has to get into place with free stops.
    pair: u8p
    runner_to_come: u8p
    helper_to_come: u8p
    nearest: u8p  # the least of each row of `runner_to_come`
    runner_bumps: u8p  # by [arrival][cell]: the free-stop moves up to that bump, and the bump
    helper_bumps: u8p  # the like, by [cell][arrival]
    queue: u32p
    tail: size
    two: u8p
    cap: size

    def __init__(self, runner: Any, helper: Any, goal: size, budget: Budget) -> None:
        """The first two are each some `Lines` with their `free_stops`."""
        self.runner, self.helper, self.budget = runner[0], helper[0], budget
        self.runner_free = aligned(as_u8(runner[1]))
        self.helper_free = aligned(as_u8(helper[1]))
        self.goal, self.cells, self.width = goal, self.runner.cells, self.runner.width
        rows: size = max(self.runner.runs, self.helper.runs) + 4
        self.buffers = [runner, helper, unzeroed(budget, rows * self.width)]
        self.alone = aligned(as_u8(self.buffers[2]))
        self.row = after8(self.alone, self.width)
        self.run_rows = after8(self.row, self.width)
        queue = unzeroed(budget, 4 * self.cells)
        self.find_alone(goal, as_u32(queue))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_alone(self, goal: size, queue: u32p) -> nothing:
        """Breadth-first, backwards."""
        fill(self.alone, MAX_H, self.width)
        self.alone[goal] = 0
        queue[0] = goal
        head: size = 0
        tail: size = 1
        arrival: size
        i: size
        while head < tail:
            stop: size = queue[head]
            head += 1
            for arrival in range(4 * stop, 4 * stop + 4):
                if self.runner.ahead[arrival] != BY_BOARD:
                    continue
                firsts: u32p = self.runner.first_origin
                for i in range(firsts[arrival], firsts[arrival + 1]):
                    origin: size = self.runner.origins[i] & (NEW_PATH - 1)
                    if self.alone[stop] + 1 < self.alone[origin]:
                        self.alone[origin] = self.alone[stop] + 1
                        queue[tail] = origin
                        tail += 1

    def one_helper(self) -> Any:
        """`table[helper * width + runner]`."""
        width: size = self.width
        table = unzeroed(self.budget, self.cells * width + 64)
        one: u8p = aligned(as_u8(table))
        cell: size
        arrival: size
        for cell in range(self.cells):
            copy(after8(one, cell * width), self.alone, width)
        for arrival in range(4 * self.cells):
            blocker: size = self.runner.ahead[arrival]
            if blocker < BY_NOTHING and self.alone[arrival >> 2] < MAX_H:
                _bump(self.runner, self.runner_free, arrival, self.row)
                lower(after8(one, blocker * width), self.row, self.alone[arrival >> 2], width)
        spread(self.helper, one, MAX_H, self.run_rows)
        return table

    def two_helpers(self, team: Any) -> Any:
        """`table[pair_index(a, b) * width + runner]`, for helpers on cells a > b."""
        cap: size = 0
        cell: size
        for cell in range(self.cells):
            free: size = self.runner_free[self.goal * self.width + cell]
            cap = max(cap, min(free + REACH, MAX_H) if free < MAX_H else 0)
        plane: size = self.cells * self.width
        table = self.budget.allocate(pair_index(self.cells, 0) * self.width + 64)
        scratch = self.budget.allocate(12 * plane + 2 * self.width, True)
        work: u8p = aligned(as_u8(scratch))
        self.pair = after8(work, plane)
        self.helper_to_come = after8(work, 2 * plane)
        self.runner_to_come = after8(work, 3 * plane)
        self.runner_bumps = after8(work, 4 * plane)
        self.helper_bumps = after8(work, 8 * plane)
        self.nearest = after8(work, 12 * plane)
        queue = unzeroed(self.budget, 4 * plane + 4)
        self.queue = as_u32(queue)
        self.two, self.cap = aligned(as_u8(table)), cap
        with cython.nogil:
            fill(work, MAX_H, plane)
            self.find_pair(work, cap)
            self.prepare_bumps(work)
        share: size = PLANES_PER_TURN if team.size > 1 else PLANES_PER_TURN // 8
        makers = [PlaneMaker(self, number, team.size, share) for number in range(team.size)]
        jobs = [maker.take_turn for maker in makers]
        for _ in range(self.cells // (share * team.size) + 2):
            self.budget.poll()
            team.run(jobs)
        return table

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def prepare_bumps(self, by_runner: u8p) -> nothing:
        """From the pair's distances by [runner][helper], fill what `find_plane` reads."""
        width: size = self.width
        mirror(self.pair, by_runner, self.cells, width)
        copy(self.helper_to_come, self.pair, self.cells * width)
        spread(self.helper, self.helper_to_come, MAX_H, self.run_rows)
        spread(self.runner, by_runner, MAX_H, self.run_rows)
        mirror(self.runner_to_come, by_runner, self.cells, width)
        fill(self.nearest, MAX_H, width)
        arrival: size
        i: size
        for i in range(self.cells):
            lower(self.nearest, after8(by_runner, i * width), 0, width)
        arrivals: size = 4 * self.cells
        for arrival in range(arrivals):
            row: u8p = after8(self.runner_bumps, arrival * width)
            if self.runner.ahead[arrival] < BY_NOTHING:
                _bump(self.runner, self.runner_free, arrival, row)
            if self.helper.ahead[arrival] < BY_NOTHING:
                if self.helper is not self.runner:
                    row = self.row
                    _bump(self.helper, self.helper_free, arrival, row)
                for i in range(self.cells):
                    self.helper_bumps[i * arrivals + arrival] = row[i]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_plane(self, helper: size, plane: u8p, steps: u32p, run_rows: u8p) -> nothing:
        """Work out the bound by [second helper][runner] for one place of the first helper."""
        width: size = self.width
        cap: size = self.cap
        fill(plane, cap, width)
        lower(plane, self.alone, 0, width)
        lower(plane, after8(self.pair, helper * width), 0, width)
        other: size
        arrival: size
        for other in range(1, self.cells):
            copy(after8(plane, other * width), plane, width)
        # The rows of `runner_bumps` follow those of `runner_to_come`, so one list serves both.
        count: size = 0
        cells: size = self.cells
        ahead: u16p = self.runner.ahead
        moves: u8p = after8(self.helper_to_come, helper * width)
        for arrival in range(4 * cells):  # the runner bumps the second helper
            other = ahead[arrival]
            steps[count], steps[count + 1] = other, cells + arrival
            steps[count + 2] = moves[arrival >> 2]
            count += 3 * ((other < BY_NOTHING) & (moves[arrival >> 2] + 1 < cap))
        nearest: u8p = self.nearest
        ahead = self.helper.ahead
        moves = after8(self.helper_bumps, helper * 4 * cells)
        for arrival in range(4 * cells):  # the first helper does
            other = ahead[arrival]
            steps[count], steps[count + 1], steps[count + 2] = other, arrival >> 2, moves[arrival]
            count += 3 * ((other < BY_NOTHING) & (nearest[arrival >> 2] + moves[arrival] < cap))
        lower_each(plane, self.runner_to_come, steps, count // 3, width)
        spread(self.helper, plane, HORIZON, run_rows)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_pair(self, pair: u8p, cap: size) -> nothing:
        """The distance of a runner and one helper, over routes in which the runner bumps it."""
        head: size = 0
        self.tail = 0
        moves: size
        arrival: size
        for moves in range(1, cap):
            end: size = self.tail
            while head < end:
                runner: size = self.queue[head] >> 16
                helper: size = self.queue[head] & 0xFFFF
                head += 1
                self.step_back(pair, self.runner, runner, helper, False, moves)
                self.step_back(pair, self.helper, helper, runner, True, moves)
            for arrival in range(4 * self.cells):
                helper = self.runner.ahead[arrival]
                if helper < BY_NOTHING and self.alone[arrival >> 2] == moves - 1:
                    self.step_back(pair, self.runner, arrival >> 2, helper, False, moves)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def step_back(
        self, pair: u8p, lines: Lines, stop: size, other: size, is_helper: flag, moves: size
    ) -> nothing:
        """Queue each new position from which a move of the robot on `stop` leads here."""
        ahead: u16p = after16(lines.ahead, 4 * stop)
        origins: u16p = lines.origins
        queue: u32p = self.queue
        tail: size = self.tail
        # Where an origin goes in the table, and in an entry of the queue.
        first: size = other * self.width if is_helper else other
        stride: size = 1 if is_helper else self.width
        stopped: u64 = 0
        i: size
        for i in range(4):
            stopped |= ((ahead[i] == BY_BOARD) | (ahead[i] == other)) << i
        while stopped:
            arrival: size = 4 * stop + ctz(stopped)
            stopped &= stopped - 1
            is_blocked: flag = False
            for i in range(lines.first_origin[arrival], lines.first_origin[arrival + 1]):
                origin: size = origins[i] & (NEW_PATH - 1)
                is_blocked = (origin == other) | is_blocked & (origins[i] < NEW_PATH)
                known: size = pair[first + origin * stride]
                is_new: flag = (known == MAX_H) & (not is_blocked)
                pair[first + origin * stride] = known + (moves - MAX_H) * is_new
                queue[tail] = other << 16 | origin if is_helper else origin << 16 | other
                tail += is_new
        self.tail = tail


@cython.final
@cython.cclass
class PlaneMaker:
    """One thread's part in the two-helper table. In each turn it takes the next `share` helpers.

    Either helper of a pair may be the first, so two planes meet in each row of the table. The plane
    of the higher cell is copied there. That of the lower cell lowers the row one turn after it was
    made, when the copy is sure to be done. So no two threads write to one row in the same turn.
    """

    builder: Builder
    buffer: Any
    planes: u8p
    run_rows: u8p
    steps: u32p
    share: size
    stride: size
    highest: size  # the first helper of the coming turn

    def __init__(self, builder: Builder, number: size, makers: size, share: size) -> None:
        self.builder, self.share, self.stride = builder, share, makers * share
        self.highest = builder.cells - 1 - number * share
        rows: size = share * builder.cells + builder.helper.runs + 4
        steps: size = 24 * builder.cells + 16
        self.buffer = builder.budget.allocate(4 * steps + rows * builder.width + 64, True)
        self.steps = as_u32(self.buffer)
        self.planes = aligned(after8(as_u8(self.buffer), 4 * steps))
        self.run_rows = after8(self.planes, share * builder.cells * builder.width)

    def take_turn(self, seat: int) -> None:
        builder: Builder = self.builder
        cells: size = builder.cells
        width: size = builder.width
        i: size
        with cython.nogil:
            for i in range(self.share):
                plane: u8p = after8(self.planes, i * cells * width)
                helper: size = self.highest - i
                if 0 <= helper + self.stride < cells:
                    lower_column(builder.two, helper + self.stride, plane, cells, width)
                if helper >= 0:
                    builder.find_plane(helper, plane, self.steps, self.run_rows)
                    copy(after8(builder.two, pair_index(helper, 0) * width), plane, helper * width)
        self.highest -= self.stride


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _bump(lines: Lines, free: u8p, arrival: size, row: u8p) -> nothing:
    """Fill `row` with the free-stop moves from each cell up to a bump, which counts too."""
    fill(row, MAX_H, lines.width)
    i: size
    for i in range(lines.first_origin[arrival], lines.first_origin[arrival + 1]):
        origin: size = lines.origins[i] & (NEW_PATH - 1)
        lower(row, after8(free, origin * lines.width), 1, lines.width)
