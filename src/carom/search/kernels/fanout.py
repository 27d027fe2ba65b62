"""Every move worth making, from a batch of positions of the game at once.

`layout` describes a position's word.

The batch is spread into *lanes*, arrays of one byte a position. Sliding is then plain arithmetic
without branches, which the compiler turns into vector instructions.

Two kinds of move are left out:

- Going straight back. The robot could have got there from where it was, in one move less.
- A move that is independent of the last one and *ranks* lower: the runner's moves rank highest,
  then the helpers' by the cell on which they start. The two orders reach the same position. Among
  the last moves of the shortest routes to a position, the highest is never left out, since the
  move that ruled it out could be made last as well, and ranks higher still. So every position is
  still reached in its fewest moves.
"""

import cython

from carom.search.budget import Budget

if not cython.compiled:
    from carom.search.kernels._c import (
        after8,
        after32,
        aligned,
        as_u8,
        as_u32,
        ctz,
        flag,
        lane,
        match,
        nothing,
        size,
        u8,
        u8p,
        u32,
        u32p,
        u64,
        u64p,
    )
    from carom.search.kernels.bounds import Bounds
    from carom.search.kernels.layout import (
        AXES_LANE,
        BACK_LANE,
        BATCH,
        BEGAN_LANE,
        BEYOND_LANE,
        BOTH_AXES,
        COLUMN_LANE,
        ENDED_LANE,
        GAME_CELLS,
        HIGH_LANE,
        LANE_BYTES,
        LOW_LANE,
        RUNNER,
        RUNNER_LANE,
        TARGETS_LANE,
        WANTED_LANE,
        axes_of,
        byte_of,
        can_leave,
        gained_no_axis,
        game_position,
        robots_after,
    )
    from carom.search.kernels.planes import Lines


@cython.cclass
class Fanout:
    def __init__(
        self,
        bounds: Bounds,
        robots: size,
        must_turn: flag,
        any_goal: flag,
        budget: Budget,
    ) -> None:
        lines: Lines = bounds.lines
        self.robots, self.goal = robots, bounds.goal
        self.must_turn, self.any_goal = must_turn, any_goal
        self.buffer = budget.allocate(4 * (GAME_CELLS + BATCH) + LANE_BYTES + 64)
        self.lanes = aligned(after8(as_u8(self.buffer), 4 * (GAME_CELLS + BATCH)))
        self.stops = as_u32(self.buffer)  # a byte for each direction
        self.gathered = after32(self.stops, GAME_CELLS)
        direction: size
        i: size
        for direction in range(4):
            for i in range(lines.cells):
                cell: size = lines.cells - 1 - i if direction & 1 else i
                stop: u32 = cell
                if can_leave(lines.exits[cell], direction):
                    stop = self.stops[cell + lines.steps[direction]] >> 8 * direction & 255
                self.stops[cell] |= stop << 8 * direction


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def expand(fanout: Fanout, parents: u64p, count: size, children: u64p) -> size:
    """Write the positions that the moves lead to, and return their number."""
    return _expand(fanout, parents, count, children)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def _expand(fanout: Fanout, parents: u64p, count: size, children: u64p) -> size:
    lanes: u8p = fanout.lanes
    width: size = (count + 63) & ~63 if cython.compiled else count
    _into_lanes(lanes, parents, width)
    _study_last_move(lanes, width)
    made: size = 0
    robot: size
    other: size
    i: size
    for robot in range(RUNNER + 1):
        if fanout.robots - 1 <= robot < RUNNER:
            continue
        cells: u8p = after8(lanes, robot * BATCH)
        stops: u32p = fanout.stops
        gathered: u32p = fanout.gathered
        for i in range(count):
            gathered[i] = stops[cells[i]]
        _to_walls(after8(lanes, TARGETS_LANE), gathered, width)
        for other in range(RUNNER + 1):
            if other != robot and not fanout.robots - 1 <= other < RUNNER:
                _to_robot(after8(lanes, TARGETS_LANE), cells, after8(lanes, other * BATCH), width)
        made = _make_moves(fanout, robot, 0, parents, count, width, children, made)
        made = _make_moves(fanout, robot, 1, parents, count, width, children, made)
        made = _make_moves(fanout, robot, 2, parents, count, width, children, made)
        made = _make_moves(fanout, robot, 3, parents, count, width, children, made)
    return made


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _into_lanes(lanes: lane, positions: u64p, width: size) -> nothing:
    i: size
    byte: size
    for i in range(width):
        position: u64 = positions[i]
        for byte in range(8):
            lanes[byte * BATCH + i] = byte_of(position, byte)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _study_last_move(lanes: lane, width: size) -> nothing:
    i: size
    for i in range(width):
        began: u8 = lanes[BEGAN_LANE + i]
        ended: u8 = lanes[ENDED_LANE + i]
        axes: u8 = lanes[AXES_LANE + i]
        vertical: flag = (began ^ ended) & 15 == 0
        step: u8 = 16 if vertical else 1
        lanes[LOW_LANE + i] = min(began, ended)
        lanes[HIGH_LANE + i] = max(began, ended)
        lanes[COLUMN_LANE + i] = 15 if vertical else 0
        lanes[BEYOND_LANE + i] = (ended + step if ended > began else ended - step) & 255
        # After a move along a new axis, going back leads to a new position under must_turn.
        pointless: flag = (began != ended) & gained_no_axis(axes)
        lanes[BACK_LANE + i] = (2 - vertical) * pointless


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _to_walls(targets: lane, stops: u32p, width: size) -> nothing:
    i: size
    direction: size
    for i in range(width):
        packed: u32 = stops[i]
        for direction in range(4):
            targets[direction * BATCH + i] = packed >> 8 * direction & 255


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _to_robot(targets: lane, cells: lane, others: lane, width: size) -> nothing:
    """Cut each slide short where another robot is in its way."""
    i: size
    for i in range(width):
        cell: u8 = cells[i]
        other: u8 = others[i]
        in_column: flag = (cell ^ other) & 15 == 0
        below: u8 = (other + 16) & 255 if in_column & (other < cell) else 0
        above: u8 = (other - 16) & 255 if in_column & (other > cell) else 255
        # A robot in another row lies outside the slide's own range, and so changes nothing.
        right_of: u8 = (other + 1) & 255 if other < cell else 0
        left_of: u8 = (other - 1) & 255 if other > cell else 255
        targets[i] = max(targets[i], below)
        targets[BATCH + i] = min(targets[BATCH + i], above)
        targets[2 * BATCH + i] = max(targets[2 * BATCH + i], right_of)
        targets[3 * BATCH + i] = min(targets[3 * BATCH + i], left_of)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _choose(wanted: lane, lanes: lane, robot: size, direction: size, width: size) -> nothing:
    axis: u8 = 1 if direction < 2 else 2
    is_runner: u8 = robot == RUNNER
    column: u8 = 15 if direction < 2 else 0
    step: u8 = ((16 if direction < 2 else 1) * (1 if direction & 1 else -1)) & 255
    i: size
    for i in range(width):
        cell: u8 = lanes[robot * BATCH + i]
        target: u8 = lanes[TARGETS_LANE + direction * BATCH + i]
        began: u8 = lanes[BEGAN_LANE + i]
        ended: u8 = lanes[ENDED_LANE + i]
        ahead: u8 = (target + step) & 255
        low: u8 = cell if direction & 1 else target
        high: u8 = target if direction & 1 else cell
        off_its_line: u8 = (target ^ began) & lanes[COLUMN_LANE + i]
        off_my_line: u8 = (began ^ cell) & column
        dependent: u8 = (
            (cell == ended)  # the same robot
            | (cell == lanes[BEYOND_LANE + i])  # it stopped the last move
            | (ahead == ended)  # the last mover stops it
            | (off_its_line == 0)
            & (lanes[LOW_LANE + i] <= target)
            & (target <= lanes[HIGH_LANE + i])
            | (off_my_line == 0) & (low <= began) & (began <= high)
        )
        was_runner: u8 = lanes[RUNNER_LANE + i] == ended
        in_order: u8 = is_runner | (began == ended) | (cell >= began) & (was_runner ^ 1)
        goes_back: u8 = (cell == ended) & (lanes[BACK_LANE + i] == axis)
        wanted[i] = (target != cell) & (goes_back ^ 1) & (dependent | in_order)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _make_moves(
    fanout: Fanout,
    robot: size,
    direction: size,
    parents: u64p,
    count: size,
    width: size,
    children: u64p,
    made: size,
) -> size:
    lanes: u8p = fanout.lanes
    targets: u8p = after8(lanes, TARGETS_LANE + direction * BATCH)
    cells: u8p = after8(lanes, robot * BATCH)
    _choose(after8(lanes, WANTED_LANE), lanes, robot, direction, width)
    axis: u64 = (1 if direction < 2 else 2) * (robot == RUNNER)
    # With an `any` goal, each robot is the runner of its own start position. A helper that ends
    # a move on the goal has won as another start's runner, or has broken must_turn.
    guarded: flag = fanout.must_turn if robot == RUNNER else fanout.any_goal
    goal: u64 = fanout.goal if guarded else GAME_CELLS
    one: u64 = 1
    block: size
    for block in range(0, count, 64):
        wanted: u64 = match(lanes, WANTED_LANE + block, 1)
        if count - block < 64:
            wanted &= (one << (count - block)) - 1
        while wanted:
            i: size = block + ctz(wanted)
            wanted &= wanted - 1
            cell: u64 = cells[i]
            target: u64 = targets[i]
            axes: u64 = axes_of(parents[i])
            if target == goal and (robot != RUNNER or axes | axis != BOTH_AXES):
                continue
            robots: u64 = robots_after(parents[i], robot, cell, target)
            children[made] = game_position(robots, cell, target, axes | axis, axes)
            made += 1
    return made
