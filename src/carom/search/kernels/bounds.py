"""Lower bounds on the moves that one robot, the *runner*, needs to reach the goal.

A robot *bumps* another when that one, and not the board, stops it. Read any winning route from
its end. At first only the runner matters, and slides as if it were alone. Before its last bump
a helper matters too, and the two move as if they were alone. Before either of them last bumped
a second helper, three matter.

- The *one-helper* bound is exact while the runner is alone. Before that it lets the two robots
  stop wherever they like, which is their *free-stop* distance.
- The *two-helper* bound is exact while two matter, and frees the stops of three before that.

Each table is the true distance in a game that allows every real move at no greater cost. So it
never exceeds the real distance, and one move lowers it by 1 at most. Cutting it off at a cap
keeps both. `must_turn` and `no_rebounds` only forbid routes, so the tables hold under them too.
"""

from typing import Any

import cython

from carom.search.budget import Budget

if not cython.compiled:
    from carom.search.kernels._c import (
        PAUSE,
        after8,
        after32,
        aligned,
        as_u8,
        as_u16,
        as_u32,
        copy,
        fill,
        flag,
        nothing,
        size,
        u8,
        u8p,
        u16p,
        u32p,
    )
    from carom.search.kernels.layout import MAX_H, can_leave, halts, pair_index
    from carom.search.kernels.planes import Lines, lower, mirror

# A second helper that is further away counts as this far: rare, and much quicker to build.
HORIZON = cython.declare(cython.const[size], 3)


@cython.cclass
class Bounds:
    """`one[helper * width + runner]`, and once it is built, for helpers on cells a > b,
    `two[pair_index(a, b) * width + runner]`."""

    def __init__(self, cells: Any, rows: size, cols: size, goal: size, budget: Budget) -> None:
        lines: Lines = Lines(cells, rows, cols, budget)
        width: size = lines.width
        self.lines, self.width, self.goal = lines, width, goal
        self.buffers: list[Any] = []
        self.has_two: flag = False
        self.alone = self.plane(budget, 2)
        self.free = self.plane(budget, lines.cells)
        self.one = self.plane(budget, lines.cells)
        row: u8p = after8(self.alone, width)
        queue = budget.allocate(2 * width)
        self.find_alone(as_u16(queue))
        cell: size
        direction: size
        for cell in range(lines.cells):
            self.free[cell * width + cell] = 0
            copy(after8(self.one, cell * width), self.alone, width)
        lines.spread(self.free, MAX_H)
        for cell in range(lines.cells):
            for direction in range(4):
                if self.alone[cell] < MAX_H and self.bump(cell, direction, row):
                    blocker: size = cell + lines.steps[direction]
                    lower(after8(self.one, blocker * width), row, self.alone[cell], width)
        lines.spread(self.one, MAX_H)

    @cython.cfunc
    def plane(self, budget: Budget, rows: size) -> u8p:
        self.buffers.append(budget.allocate(rows * self.width + 64))
        plane: u8p = aligned(as_u8(self.buffers[len(self.buffers) - 1]))
        fill(plane, MAX_H, rows * self.width)
        return plane

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_alone(self, queue: u16p) -> nothing:
        """The runner's distance with no other robot on the board: breadth-first, backwards."""
        exits: u8p = self.lines.exits
        self.alone[self.goal] = 0
        queue[0] = self.goal
        head: size = 0
        tail: size = 1
        direction: size
        while head < tail:
            stop: size = queue[head]
            head += 1
            for direction in range(4):
                origin: size = stop
                goes_on: flag = halts(exits[stop], direction)
                while goes_on and can_leave(exits[origin], direction ^ 1):
                    origin -= self.lines.steps[direction]
                    goes_on = not halts(exits[origin], direction)
                    if self.alone[stop] + 1 < self.alone[origin]:
                        self.alone[origin] = self.alone[stop] + 1
                        queue[tail] = origin
                        tail += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def bump(self, stop: size, direction: size, row: u8p) -> flag:
        """Fill `row` with the free-stop moves from each cell up to this bump, if it is one."""
        exits: u8p = self.lines.exits
        if not _can_bump(exits[stop], direction):
            return False
        fill(row, MAX_H, self.width)
        while can_leave(exits[stop], direction ^ 1):
            stop -= self.lines.steps[direction]
            lower(row, after8(self.free, stop * self.width), 1, self.width)
        return True

    def add_second_helper(self, start_h: size, budget: Budget) -> None:
        """Build `two`, for a search whose start has that h under the one-helper bound."""
        cells: size = self.lines.cells
        cap: size = min(start_h + 6, MAX_H)  # bounds seldom rise further, and it saves time
        # One allocation, so that it all lies in huge pages.
        table_rows: size = pair_index(cells, 0)
        buffer = budget.allocate((table_rows + 12 * cells + 2) * self.width)
        self.buffers.append(buffer)
        self.two = aligned(as_u8(buffer))
        scratch: u8p = after8(self.two, table_rows * self.width)
        plane: size = cells * self.width
        self.pair = after8(scratch, plane)
        self.runner_to_come = after8(scratch, 2 * plane)
        self.helper_to_come = after8(scratch, 3 * plane)
        self.bumps = after8(scratch, 4 * plane)
        self.nearest = after8(scratch, 8 * plane)
        queue: u32p = after32(as_u32(buffer), (table_rows + 8 * cells + 2) * self.width // 4)
        first: size
        helper: size
        with cython.nogil:
            fill(scratch, MAX_H, 8 * plane + self.width)
            self.find_pair(scratch, queue, cap)
            self.prepare_bumps(scratch)
        for first in range(cells - 1, -1, -(PAUSE // 2048)):
            budget.poll()
            with cython.nogil:
                for helper in range(first, max(-1, first - PAUSE // 2048), -1):
                    self.add_rows(helper, scratch, cap)
        self.has_two = True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def prepare_bumps(self, by_runner: u8p) -> nothing:
        """From the pair's distances by [runner][helper], fill the planes that `add_rows` reads.

        `pair`, `runner_to_come` and `helper_to_come` are by [helper][runner]. In the last two,
        that robot first has to get into place with free stops. `nearest` is the least of each row
        of `runner_to_come`.
        """
        cells: size = self.lines.cells
        width: size = self.width
        mirror(self.pair, by_runner, cells, width)
        copy(self.helper_to_come, self.pair, cells * width)
        self.lines.spread(self.helper_to_come, MAX_H)
        self.lines.spread(by_runner, MAX_H)
        mirror(self.runner_to_come, by_runner, cells, width)
        cell: size
        direction: size
        for cell in range(cells):
            lower(self.nearest, after8(by_runner, cell * width), 0, width)
            for direction in range(4):
                self.bump(cell, direction, after8(self.bumps, (4 * cell + direction) * width))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_rows(self, helper: size, plane: u8p, cap: size) -> nothing:
        """Work out the bound by [second helper][runner] for one place of the first helper."""
        exits: u8p = self.lines.exits
        cells: size = self.lines.cells
        width: size = self.width
        fill(plane, cap, width)
        lower(plane, self.alone, 0, width)
        lower(plane, after8(self.pair, helper * width), 0, width)
        other: size
        stop: size
        direction: size
        for other in range(1, cells):
            copy(after8(plane, other * width), plane, width)
        for stop in range(cells):
            for direction in range(4):
                if not _can_bump(exits[stop], direction):
                    continue
                row: u8p = after8(plane, (stop + self.lines.steps[direction]) * width)
                bump: u8p = after8(self.bumps, (4 * stop + direction) * width)
                if self.helper_to_come[helper * width + stop] + 1 < cap:  # the runner bumps
                    lower(row, bump, self.helper_to_come[helper * width + stop], width)
                if self.nearest[stop] + bump[helper] < cap:  # the first helper bumps
                    lower(row, after8(self.runner_to_come, stop * width), bump[helper], width)
        self.lines.spread(plane, HORIZON)
        # Either helper of a pair may be the first. The one on the higher cell came earlier.
        copy(after8(self.two, pair_index(helper, 0) * width), plane, helper * width)
        for other in range(helper + 1, cells):
            row = after8(self.two, pair_index(other, helper) * width)
            lower(row, after8(plane, other * width), 0, width)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_pair(self, pair: u8p, queue: u32p, cap: size) -> nothing:
        """The distance of a runner and one helper, over routes in which the runner bumps it."""
        head: size = 0
        tail: size = 0
        moves: size
        stop: size
        direction: size
        for moves in range(1, cap):
            end: size = tail
            while head < end:
                runner: size = queue[head] >> 16
                helper: size = queue[head] & 0xFFFF
                head += 1
                tail = self.step_back(pair, queue, tail, runner, helper, False, moves)
                tail = self.step_back(pair, queue, tail, runner, helper, True, moves)
            for stop in range(self.lines.cells):
                for direction in range(4 if self.alone[stop] == moves - 1 else 0):
                    if _can_bump(self.lines.exits[stop], direction):
                        helper = stop + self.lines.steps[direction]
                        tail = self.step_back(pair, queue, tail, stop, helper, False, moves)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def step_back(
        self,
        pair: u8p,
        queue: u32p,
        tail: size,
        runner: size,
        helper: size,
        helper_moves: flag,
        moves: size,
    ) -> size:
        """Queue each new position from which one move of that robot leads here."""
        exits: u8p = self.lines.exits
        stop: size = helper if helper_moves else runner
        other: size = runner if helper_moves else helper
        direction: size
        for direction in range(4):
            step: size = self.lines.steps[direction]
            origin: size = stop
            goes_on: flag = halts(exits[stop], direction) or stop + step == other
            while goes_on and can_leave(exits[origin], direction ^ 1) and origin - step != other:
                origin -= step
                goes_on = not halts(exits[origin], direction)
                row: size = other if helper_moves else origin
                col: size = origin if helper_moves else other
                if pair[row * self.width + col] == MAX_H:
                    pair[row * self.width + col] = moves
                    queue[tail] = row << 16 | col
                    tail += 1
        return tail


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _can_bump(exits: u8, direction: size) -> flag:
    """Whether a slide can arrive in this direction, and only a robot would stop it."""
    passes: flag = can_leave(exits, direction) and not halts(exits, direction)
    return passes and can_leave(exits, direction ^ 1)
