"""The rules again, for the general kernel: any board, any robots, any mix of rules.

A robot's *pose* is one number, `cell << shift` plus what else the rules need to know of it.
Actions are numbered as the rule set numbers them.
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
        after8,
        after32,
        as_u8,
        as_u32,
        blank,
        flag,
        nothing,
        size,
        u8,
        u32,
        u32p,
        u64,
    )
    from carom.search.kernels.layout import (
        BLOCK,
        BOTH_AXES,
        FLOOR,
        HOLE,
        bars,
        is_hole,
        is_open,
        is_teleporter,
        step_of,
    )


@cython.cclass
class Motion:
    def __init__(self, cells: Any, rows: size, cols: size, robots: size, shift: size) -> None:
        self.buffers = [cells]
        self.cells = as_u8(cells)
        self.rows, self.cols, self.robots, self.shift = rows, cols, robots, shift
        self.actions = 4 * robots

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def attempt(self, poses: u32p, action: size) -> size:
        """The moved robot's new pose, or -1 if the action is illegal."""
        return -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def play(self, poses: u32p, action: size) -> nothing:
        """Change the poses by a legal action."""
        poses[0] = self.attempt(poses, action)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def won(self, poses: u32p) -> flag:
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def covers(self, poses: u32p, robot: size, end: size) -> size:
        """The cell under one end, 0 or 1, of a robot."""
        return poses[robot] >> self.shift

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_ready(self, poses: u32p) -> flag:
        """Whether a goal under the robot would count."""
        return True


@cython.cclass
class Pivoting(Motion):
    """A pose is the top or left cell, and in the low bit whether the robot is upright."""

    def __init__(self, cells: Any, rows: size, cols: size, goal: size) -> None:
        super().__init__(cells, rows, cols, 1, 1)
        self.actions = 8
        self.goal = goal

    def pose(self, cell: int, upright: int) -> int:
        return cell << 1 | upright

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_free(self, row: size, col: size) -> flag:
        return (
            0 <= row < self.rows and 0 <= col < self.cols and not self.cells[row * self.cols + col]
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def attempt(self, poses: u32p, action: size) -> size:
        upright: size = poses[0] & 1
        flat: size = 1 - upright
        row: size = (poses[0] >> 1) // self.cols
        col: size = (poses[0] >> 1) - row * self.cols
        end: size = action >> 1 & 1
        sign: size = 1 if action & 1 else -1
        if action < 4:
            down: size = sign if action < 2 else 0
            right: size = sign - down
        else:  # a turn needs the same two cells as a step toward where it swings
            down = flat * sign * (1 if end else -1)
            right = upright * sign * (-1 if end else 1)
        if not (
            self.is_free(row + down, col + right)
            and self.is_free(row + upright + down, col + flat + right)
        ):
            return -1
        if action < 4:
            return ((row + down) * self.cols + col + right) << 1 | upright
        row += end * upright + min(down, 0)
        col += end * flat + min(right, 0)
        return (row * self.cols + col) << 1 | flat

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def won(self, poses: u32p) -> flag:
        return self.goal == self.covers(poses, 0, 0) or self.goal == self.covers(poses, 0, 1)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def covers(self, poses: u32p, robot: size, end: size) -> size:
        return (poses[0] >> 1) + end * (self.cols if poses[0] & 1 else 1)


@cython.cclass
class Walking(Motion):
    """Below the cell, a pose has the blocks that may still be entered, and in the low bit whether
    the lever is pulled. `lever` is -1 if there is none."""

    def __init__(
        self, cells: Any, rows: size, cols: size, goal: size, lever: size, breaks: int
    ) -> None:
        super().__init__(cells, rows, cols, 1, 1 + breaks.bit_length())
        self.goal, self.lever = goal, lever

    def pose(self, cell: int, breaks: int, pulled: int) -> int:
        return cell << self.shift | breaks << 1 | pulled

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def attempt(self, poses: u32p, action: size) -> size:
        cell: size = poses[0] >> self.shift
        rest: size = poses[0] - (cell << self.shift)
        col: size = cell % self.cols
        cell += step_of(action, self.cols)
        if action >= 2 and col == (self.cols - 1 if action & 1 else 0):
            return -1
        if not 0 <= cell < self.rows * self.cols:
            return -1
        if self.cells[cell] & BLOCK:
            rest -= 2
        return -1 if rest < 0 else cell << self.shift | rest | (cell == self.lever)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_ready(self, poses: u32p) -> flag:
        return poses[0] & 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def won(self, poses: u32p) -> flag:
        return self.covers(poses, 0, 0) == self.goal and self.is_ready(poses)


@cython.cclass
class Sliding(Motion):
    """Below the cell, a pose has three bits for its heading plus 1 under no_rebounds or
    no_reversals, and below those two for its axes under must_turn.

    `barriers` lists (cell, is a backslash, the robot that passes or -1). `goals` lists
    (cell, a bit for each robot that it accepts). `pairs` lists the two cells of each teleporter.
    """

    def __init__(
        self,
        cells: Any,
        rows: size,
        cols: size,
        robots: size,
        barriers: Any,
        pairs: Any,
        goals: Any,
        must_turn: flag,
        no_rebounds: flag,
        no_reversals: flag,
        budget: Budget,
    ) -> None:
        self.keeps_heading = no_rebounds or no_reversals
        super().__init__(cells, rows, cols, robots, 2 * must_turn + 3 * self.keeps_heading)
        self.must_turn, self.no_rebounds = must_turn, no_rebounds
        count: size = rows * cols
        columns: size = count if robots > 1 else 0
        partners: size = count if pairs else 0
        words: size = 4 * count + columns + partners + 2 * len(goals)
        self.buffers.append(budget.allocate(4 * (words + count // 4 + 1)))
        self.stops = as_u32(self.buffers[1])  # where a slide next stops, falls or meets a barrier
        self.column_of = after32(self.stops, 4 * count)
        self.partners = after32(self.column_of, columns)
        self.goals = after32(self.partners, partners)
        for one, other in pairs:
            self.partners[one], self.partners[other] = other, one
        self.barriers = after8(as_u8(self.buffers[1]), 4 * words)
        for place, backslash, passer in barriers:
            self.barriers[place] = 1 | backslash << 1 | (passer + 1) << 2
        self.goal_count = self.turners = 0
        for place, accepted in goals:
            self.goals[2 * self.goal_count] = place
            self.goals[2 * self.goal_count + 1] = accepted
            self.goal_count += 1
            self.turners |= accepted if must_turn else 0
        i: size
        for i in range(columns):
            self.column_of[i] = i if i < cols else self.column_of[i - cols]
        for i in range(0, count, PAUSE):
            if i:
                budget.poll()
            with cython.nogil:
                self.find_stops(i, min(count, i + PAUSE))

    def pose(self, cell: size, axes: size, heading: size) -> size:
        """`heading` is -1 before the robot's first move."""
        kept_heading: size = (heading + 1) << 2 * self.must_turn if self.keeps_heading else 0
        return cell << self.shift | kept_heading | (axes if self.must_turn else 0)

    def trail(self, start: Any, actions: Any) -> list[tuple[int, int]]:
        """The cells on which each of those legal slides begins and ends, before any teleporting."""
        buffer = blank(4 * self.robots)
        poses: u32p = as_u32(buffer)
        for robot, pose in enumerate(start):
            poses[robot] = pose
        slides = []
        action: size
        for action in actions:
            began: size = poses[action >> 2] >> self.shift
            self.play(poses, action)
            end: size = poses[action >> 2] >> self.shift
            slides.append((began, self.partners[end] if is_teleporter(self.cells[end]) else end))
        return slides

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_stops(self, first: size, last: size) -> nothing:
        """Go against each direction, so that the next cell's stop is already known."""
        row: size = first // self.cols
        col: size = first % self.cols
        _: size
        for _ in range(first, last):
            _find_stop(self, row, col, 0)
            _find_stop(self, row, col, 2)
            _find_stop(self, self.rows - 1 - row, self.cols - 1 - col, 1)
            _find_stop(self, self.rows - 1 - row, self.cols - 1 - col, 3)
            col += 1
            if col == self.cols:
                row, col = row + 1, 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def leg(self, poses: u32p, robot: size, cell: size, heading: size) -> size:
        """Where a straight stretch of a slide ends, with the other robots in the way."""
        stop: size = self.stops[4 * cell + heading]
        if stop == cell or self.robots == 1:
            return stop
        step: size = self.cols if heading < 2 else 1
        i: size
        for i in range(self.robots):
            other: size = poses[i] >> self.shift
            in_line: flag = (i != robot) & (
                (heading > 1) | (self.column_of[other] == self.column_of[cell])
            )
            if heading & 1:
                stop = min(stop, other - step if in_line & (other > cell) else stop)
            else:
                stop = max(stop, other + step if in_line & (other < cell) else stop)
        return stop

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def deflect(self, cell: size, robot: size, heading: size) -> size:
        barrier: u8 = self.barriers[cell]
        if barrier >> 2 == robot + 1:
            return heading
        return heading ^ (2 if barrier & 2 else 3)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def passers(self, cell: size) -> u32:
        """A bit for the robot that passes a barrier on that cell, if there is one."""
        one: u64 = 1
        return one << (self.barriers[cell] >> 2) >> 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def can_rest(self, cell: size) -> flag:
        return not (self.cells[cell] & BLOCK or is_hole(self.cells[cell]) or self.barriers[cell])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def follow(self, start: size, robot: size, path: u32p, length: size) -> size:
        """Add to `path` the cells ahead of a robot, as far as an end or once round a ring.

        Floor and other robots do not stop it. `start` and each entry are `4 * cell + heading`,
        with the heading on which it leaves the cell. Returns the new length.
        """
        at: size = start
        while self.stops[at] != at >> 2:
            heading: size = at & 3
            cell: size = (at >> 2) + step_of(heading, self.cols)
            if is_hole(self.cells[cell]):
                break
            if self.barriers[cell]:
                heading = Sliding.deflect(self, cell, robot, heading)
            at = 4 * cell + heading
            if at == start:
                break
            path[length] = at
            length += 1
        return length

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def attempt(self, poses: u32p, action: size) -> size:
        robot: size = action >> 2
        heading: size = action & 3
        pose: size = poses[robot]
        heading_shift: size = 2 * self.must_turn
        if self.keeps_heading and pose >> heading_shift & 7 == (heading ^ 1) + 1:
            return -1
        cell: size = pose >> self.shift
        axes: size = pose & BOTH_AXES
        first_barrier: size = -1
        while True:
            stop: size = Sliding.leg(self, poses, robot, cell, heading)
            if stop == cell:  # no move at all, or one that ends on a barrier
                return -1
            cell = stop
            axes |= 1 << (heading >> 1)
            if not self.barriers[cell]:
                break
            if first_barrier < 0:
                first_barrier = cell
            elif first_barrier == cell and heading == action & 3:  # it would go round for ever
                return -1
            heading = self.deflect(cell, robot, heading)
        i: size
        if is_teleporter(self.cells[cell]):
            cell = self.partners[cell]
            for i in range(self.robots):
                if poses[i] >> self.shift == cell:
                    return -1
        if cell == pose >> self.shift or is_hole(self.cells[cell]):
            return -1
        pose = cell << self.shift
        if self.keeps_heading:
            pose |= (heading + 1) << heading_shift
        if self.turners >> robot & 1:
            pose |= axes
            for i in range(self.goal_count if axes != BOTH_AXES else 0):
                if self.goals[2 * i] == cell and self.goals[2 * i + 1] >> robot & 1:
                    return -1
        return pose

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def play(self, poses: u32p, action: size) -> nothing:
        pose: u32 = Sliding.attempt(self, poses, action)
        headings: u32 = 7 << 2 * self.must_turn
        robot: size
        # Under no_reversals only the last robot to move keeps its heading.
        for robot in range(self.robots if self.keeps_heading and not self.no_rebounds else 0):
            poses[robot] -= poses[robot] & headings
        poses[action >> 2] = pose

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def won(self, poses: u32p) -> flag:
        i: size
        robot: size
        for i in range(self.goal_count):
            met: flag = False
            for robot in range(self.robots):
                if poses[robot] >> self.shift == self.goals[2 * i]:
                    met = self.goals[2 * i + 1] >> robot & 1 and (
                        not self.must_turn or poses[robot] & BOTH_AXES == BOTH_AXES
                    )
            if not met:
                return False
        return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _find_stop(motion: Sliding, row: size, col: size, direction: size) -> nothing:
    cell: size = row * motion.cols + col
    stop: size = cell
    if is_open(motion.cells, motion.rows, motion.cols, row, col, direction):
        stop += step_of(direction, motion.cols)
        if bars(motion.cells[stop], direction):
            stop = cell
        elif not motion.cells[stop] & (FLOOR | HOLE) | motion.barriers[stop]:
            stop = motion.stops[4 * stop + direction]
    motion.stops[4 * cell + direction] = stop
