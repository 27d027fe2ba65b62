"""The paths on which some of the robots slide, as the lists that `bounds` works from.

A *run* is a whole path, from one end to the other. Barriers bend it, and can close it into a ring.
A robot that passes a barrier has a run of its own there, so a cell may lie on more than two.

An *arrival* is `4 * cell + heading`. Its *origins* are the cells from which a slide gets there.
"""

from carom.search.budget import Budget

try:
    import cython
except ImportError:
    from carom.search.kernels import _cython as cython  # type: ignore[no-redef]

if not cython.compiled:
    from carom.search.kernels._c import (
        after16,
        after32,
        as_u16,
        as_u32,
        ctz,
        flag,
        nothing,
        size,
        u16p,
        u32,
        u32p,
        unzeroed,
    )
    from carom.search.kernels.layout import (
        BY_BOARD,
        BY_NOTHING,
        NEW_PATH,
        PLAIN,
        POSES,
        is_floor,
        step_of,
    )
    from carom.search.kernels.motion import Sliding


@cython.cclass
class Lines:
    """Never changed once it is built, so searches can share it.

    `ahead[arrival]` says what could end a slide there: BY_BOARD, BY_NOTHING, or a robot on the
    cell that it names. `origins[first_origin[arrival] : first_origin[arrival + 1]]` are nearest
    first, and NEW_PATH marks where the path of another colour begins. A crossing is a cell and two
    runs through it.
    """

    def __init__(self, motion: Sliding, robots: u32, budget: Budget) -> None:
        """`robots` has a bit for each robot whose paths count."""
        self.cells = motion.rows * motion.cols
        self.width = (self.cells + 63) & ~63
        tracer: Tracer = Tracer(motion, robots, budget)
        self.runs = tracer.runs
        self.crossing_count = tracer.list_crossings(self, False)
        firsts: size = 4 * self.cells + 1
        halves: size = 3 * firsts + 3 * self.crossing_count + tracer.most_origins
        self.buffer = unzeroed(budget, 4 * (halves // 2 + 1))
        self.first_origin = as_u32(self.buffer)
        self.ahead = after16(as_u16(self.buffer), 2 * firsts)
        self.crossings = after16(self.ahead, firsts)
        self.origins = after16(self.crossings, 3 * self.crossing_count)
        tracer.list_origins(self)
        tracer.list_crossings(self, True)


@cython.final
@cython.cclass
class Tracer:
    """Follows the paths. A *side* is `2 * cell + axis`, and lies on one run of each colour."""

    motion: Sliding
    buffer: object
    robots: u32
    cells: size
    runs: size
    most_origins: size
    passers: u32p  # by side: the robots that pass a barrier on its plain run
    run_of: u32p  # [robot][side], from 1 up. The plain runs come last.
    path: u32p
    through: u32p

    def __init__(self, motion: Sliding, robots: u32, budget: Budget) -> None:
        self.motion, self.robots, self.runs, self.most_origins = motion, robots, 0, 0
        self.cells = motion.rows * motion.cols
        sides: size = 2 * self.cells
        self.buffer = budget.allocate(4 * ((motion.robots + 4) * sides + 2 * POSES + 4))
        self.passers = as_u32(self.buffer)
        self.run_of = after32(self.passers, sides)
        self.path = after32(self.run_of, (motion.robots + 1) * sides)
        self.through = after32(self.path, 2 * sides + 2)
        side: size
        for side in range(sides):
            if motion.can_rest(side >> 1):
                self.number_run(side, PLAIN)
                others: u32 = self.passers[side]
                while others:
                    self.number_run(side, ctz(others))
                    others &= others - 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def runs_of(self, robot: size) -> u32p:
        return after32(self.run_of, min(robot, self.motion.robots) * 2 * self.cells)

    @cython.cfunc
    @cython.exceptval(check=False)
    def number_run(self, side: size, robot: size) -> nothing:
        run_of: u32p = self.runs_of(robot)
        if run_of[side]:
            return
        self.path[0] = 2 * side
        length: size = self.motion.follow(2 * side, robot, self.path, 1)
        length = self.motion.follow(2 * side + 1, robot, self.path, length)
        self.runs += 1
        self.most_origins += length * length  # a ring was followed twice, so it is covered too
        passers: u32 = 0
        i: size
        for i in range(length):
            run_of[self.path[i] >> 1] = self.runs
            passers |= self.motion.passers(self.path[i] >> 2) & self.robots
        for i in range(length if robot == PLAIN else 0):
            self.passers[self.path[i] >> 1] = passers

    @cython.cfunc
    @cython.exceptval(check=False)
    def list_colors(self, side: size, count: size) -> size:
        """Add to `through` one robot for each different run on that side."""
        others: u32 = self.passers[side]
        if others != self.robots:
            self.through[count] = PLAIN
            count += 1
        while others:
            self.through[count] = ctz(others)
            count += 1
            others &= others - 1
        return count

    @cython.cfunc
    @cython.exceptval(check=False)
    def list_origins(self, lines: Lines) -> nothing:
        motion: Sliding = self.motion
        count: size = 0
        arrival: size
        color: size
        lines.first_origin[0] = 0
        for arrival in range(4 * self.cells):
            stop: size = arrival >> 2
            for color in range(self.list_colors(arrival >> 1, 0) if motion.can_rest(stop) else 0):
                count += self.trace_back(
                    arrival, self.through[color], after16(lines.origins, count)
                )
            lines.first_origin[arrival + 1] = count
            ahead: size = stop + step_of(arrival & 3, motion.cols)
            if motion.stops[arrival] == stop or is_floor(motion.cells[stop]):
                ahead = BY_BOARD
            elif count == lines.first_origin[arrival] or not motion.can_rest(ahead):
                ahead = BY_NOTHING
            lines.ahead[arrival] = ahead

    @cython.cfunc
    @cython.exceptval(check=False)
    def trace_back(self, arrival: size, robot: size, origins: u16p) -> size:
        """Write one robot's origins of an arrival, and count them."""
        motion: Sliding = self.motion
        stop: size = arrival >> 2
        end: size = motion.stops[arrival ^ 1]
        count: size = 0
        i: size
        if motion.can_rest(end):  # nothing bends the path
            step: size = step_of(arrival & 3, motion.cols)
            while stop != end:
                stop -= step
                origins[count] = stop
                count += 1
        else:
            for i in range(motion.follow(arrival ^ 1, robot, self.path, 0)):
                origin: size = self.path[i] >> 2
                if origin != stop and not motion.barriers[origin]:
                    origins[count] = origin
                    count += 1
                if is_floor(motion.cells[origin]):
                    break
        if count:
            origins[0] |= NEW_PATH
        return count

    @cython.cfunc
    @cython.exceptval(check=False)
    def list_crossings(self, lines: Lines, writes: flag) -> size:
        runs: u32p = self.through
        count: size = 0
        cell: size
        i: size
        j: size
        for cell in range(self.cells):
            if not self.motion.can_rest(cell):
                continue
            vertical: size = self.list_colors(2 * cell, 0)
            for i in range(self.list_colors(2 * cell + 1, vertical)):
                runs[i] = self.runs_of(runs[i])[2 * cell + (i >= vertical)]
                for j in range(i):
                    if writes:
                        crossing: u16p = after16(lines.crossings, 3 * count)
                        crossing[0], crossing[1], crossing[2] = cell, runs[i] - 1, runs[j] - 1
                    count += 1
        return count
