"""Every move worth making, from a batch of positions of the game at once.

The batch is spread into *lanes*, arrays of one byte a position. A straight slide is then plain
arithmetic without branches, which the compiler turns into vector instructions. A slide that gets to
a barrier or a hole is *special*, and so is any by a robot that has yet to turn. Those few are
handed to `motion`, one by one, and leave no note. Where a choice may leave a byte as it was, it is
made by a mask: the compiler would skip the store instead, which only AVX-512 can do for a vector.

After a move with a note, two kinds of move are left out:

- Going straight back. The robot could have got there from where it was, in one move less.
- One of the two orders of *independent* moves, which reach the same position in either order.

To choose that order, each move has a *rank*. The first robot's moves rank highest, unless other
robots are like it. The other robots' moves rank by the cell on which they start. A straight move is
left out if it is independent of the last move and ranks lower. For example, if red is the first
robot, the search tries "blue up, red left", and leaves out "red left, blue up".

No shortest route is lost. Take any position, and of the last moves of all shortest routes to it,
the one with the highest rank. It could be left out only after an independent move of higher rank.
But that move could be made last as well, so the first would not have had the highest rank.
"""

from carom.search.budget import Budget

try:
    import cython
except ImportError:
    from carom.search.kernels import _cython as cython  # type: ignore[no-redef]

if not cython.compiled:
    from carom.search.kernels._c import (
        EVERY_BIT,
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
        unzeroed,
        wide_lane,
    )
    from carom.search.kernels.layout import (
        BATCH,
        BEGAN_LANE,
        BEYOND_LANE,
        BOTH_AXES,
        ENDED_LANE,
        EXEMPT_LANE,
        HEADING_LANE,
        HIGH_LANE,
        LANE_BYTES,
        LAST_HEADING_LANE,
        LOW_LANE,
        MOVER_BITS,
        MOVER_LANE,
        ORIGIN_LANE,
        PLACES_LANE,
        SIDEWAYS_LANE,
        SPECIAL,
        STOPS_LANE,
        TARGETS_LANE,
        UNTURNED_LANE,
        WANTED_LANE,
        is_hole,
    )
    from carom.search.kernels.motion import Sliding
    from carom.search.kernels.packing import Packing

STRAIGHT = cython.declare(cython.const[u8], 1)  # in the lane of wanted moves
BY_MOTION = cython.declare(cython.const[u8], 2)


@cython.cclass
class Fanout:
    def __init__(self, motion: Sliding, packing: Packing, budget: Budget) -> None:
        self.motion, self.packing = motion, packing
        area: size = motion.rows * motion.cols
        words: size = area + (motion.robots + 1) * BATCH + motion.robots
        self.buffer = unzeroed(budget, 4 * words + LANE_BYTES + 64)
        self.lanes = aligned(after8(as_u8(self.buffer), 4 * words))
        self.cells = as_u32(self.buffer)
        self.gathered = after32(self.cells, motion.robots * BATCH)
        self.stops = after32(self.gathered, BATCH)  # by direction, a byte: the row or the column
        self.poses = after32(self.stops, area)
        cols: u32 = motion.cols
        magic: u32 = _reciprocal(cols)
        cell: size
        direction: size
        for cell in range(area):
            packed: u32 = 0
            for direction in range(4):
                stop: u32 = motion.stops[4 * cell + direction]
                row: u32 = stop * magic >> 21
                byte: u32 = row if direction < 2 else stop - row * cols
                is_special: flag = (motion.barriers[stop] != 0) | is_hole(motion.cells[stop])
                packed |= (byte | is_special * SPECIAL) << 8 * direction
            self.stops[cell] = packed


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _reciprocal(cols: u32) -> u32:
    """`cell * this >> 21` is the cell's row, on any board that the game kernel takes."""
    return ((1 << 21) + cols - 1) // cols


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
    stops: u32p = fanout.stops
    gathered: u32p = fanout.gathered
    robots: size = fanout.packing.robots
    width: size = (count + 63) & ~63 if cython.compiled else count
    made: size = 0
    robot: size
    other: size
    i: size
    _read_notes(lanes, parents, fanout.packing.key_bits, width)
    for robot in range(robots):
        cells: u32p = after32(fanout.cells, robot * BATCH)
        shift: size = robot * fanout.packing.field_bits + fanout.packing.heading_bits
        mask: u64 = fanout.packing.field_mask >> fanout.packing.heading_bits
        _locate(cells, _place(lanes, robot), parents, shift, mask, fanout.motion.cols, width)
        _find_mover(after8(lanes, ENDED_LANE), lanes, _place(lanes, robot), robot + 1, width)
    _study_last_move(lanes, 0, width)
    _study_last_move(lanes, 1, width)
    for robot in range(robots):
        cells = after32(fanout.cells, robot * BATCH)
        for i in range(count):
            gathered[i] = stops[cells[i]]
        _to_walls(lanes, gathered, width)
        for other in range(robots):
            if other != robot:
                targets: u8p = after8(lanes, TARGETS_LANE)
                _to_robot(targets, _place(lanes, robot), _place(lanes, other), width)
        _study_robot(fanout, robot, parents, width)
        made = _make_moves(fanout, robot, 0, parents, count, width, children, made)
        made = _make_moves(fanout, robot, 1, parents, count, width, children, made)
        made = _make_moves(fanout, robot, 2, parents, count, width, children, made)
        made = _make_moves(fanout, robot, 3, parents, count, width, children, made)
    return made


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _place(lanes: u8p, robot: size) -> u8p:
    return after8(lanes, PLACES_LANE + 2 * robot * BATCH)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _read_notes(lanes: lane, positions: u64p, key_bits: u64, width: size) -> nothing:
    i: size
    for i in range(width):
        note: u32 = positions[i] >> key_bits
        lanes[MOVER_LANE + i] = note & ((1 << MOVER_BITS) - 1)
        lanes[SIDEWAYS_LANE + i] = note >> MOVER_BITS & 1
        lanes[ORIGIN_LANE + i] = note >> (MOVER_BITS + 1) & 255


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _locate(
    cells: wide_lane, place: lane, positions: u64p, shift: u64, mask: u64, cols: u32, width: size
) -> nothing:
    magic: u32 = _reciprocal(cols)
    i: size
    for i in range(width):
        cell: u32 = positions[i] >> shift & mask
        row: u32 = cell * magic >> 21
        cells[i] = cell
        place[i] = row & 255
        place[BATCH + i] = (cell - row * cols) & 255


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _find_mover(ended: lane, lanes: lane, place: lane, mover: u8, width: size) -> nothing:
    i: size
    for i in range(width):
        row: u8 = place[i]
        col: u8 = place[BATCH + i]
        chosen: u8 = 255 * (lanes[MOVER_LANE + i] == mover)
        ended[i] ^= (ended[i] ^ row) & chosen
        ended[BATCH + i] ^= (ended[BATCH + i] ^ col) & chosen


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _study_last_move(lanes: lane, axis: size, width: size) -> nothing:
    """Where there is no note, what this writes is not used."""
    at: size = axis * BATCH
    i: size
    for i in range(width):
        is_along: flag = lanes[SIDEWAYS_LANE + i] == axis
        origin: u8 = lanes[ORIGIN_LANE + i]
        ended: u8 = lanes[ENDED_LANE + at + i]
        began: u8 = origin if is_along else ended
        rises: u8 = ended > began
        falls: u8 = ended < began
        lanes[BEGAN_LANE + at + i] = began
        lanes[LOW_LANE + at + i] = min(began, ended)
        lanes[HIGH_LANE + at + i] = max(began, ended)
        lanes[BEYOND_LANE + at + i] = (ended + rises - falls) & 255
        heading: u8 = 2 * axis + rises + 1
        other: u8 = lanes[LAST_HEADING_LANE + i]
        lanes[LAST_HEADING_LANE + i] = heading if is_along else other


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _to_walls(lanes: lane, stops: u32p, width: size) -> nothing:
    i: size
    direction: size
    for i in range(width):
        packed: u32 = stops[i]
        for direction in range(4):
            stop: u8 = packed >> 8 * direction & 255
            lanes[STOPS_LANE + direction * BATCH + i] = stop
            lanes[TARGETS_LANE + direction * BATCH + i] = stop & (SPECIAL - 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _to_robot(targets: lane, place: lane, other: lane, width: size) -> nothing:
    """Cut each slide short where another robot is in its way."""
    i: size
    axis: size
    for i in range(width):
        for axis in range(2):
            own: u8 = place[axis * BATCH + i]
            its: u8 = other[axis * BATCH + i]
            in_line: flag = place[(1 - axis) * BATCH + i] == other[(1 - axis) * BATCH + i]
            before: u8 = 255 * (in_line & (its < own))
            beyond: u8 = 255 * (in_line & (its > own))
            least: u8 = (its + 1) & before
            most: u8 = (its - 1 | ~beyond) & 255
            at: size = 2 * axis * BATCH + i
            targets[at] = max(targets[at], least)
            targets[at + BATCH] = min(targets[at + BATCH], most)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _study_robot(fanout: Fanout, robot: size, parents: u64p, width: size) -> nothing:
    lanes: u8p = fanout.lanes
    leader: u8 = 1 if fanout.packing.first_alike else 255
    _rank(after8(lanes, HEADING_LANE), lanes, _place(lanes, robot), robot + 1, leader, width)
    if fanout.packing.heading_bits:
        _extract(
            after8(lanes, HEADING_LANE), parents, robot * fanout.packing.field_bits, 7, 0, width
        )
    if robot < fanout.packing.tracked:
        shift: size = fanout.packing.robots * fanout.packing.field_bits + 2 * robot
        _extract(after8(lanes, UNTURNED_LANE), parents, shift, BOTH_AXES, BOTH_AXES, width)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _rank(own: lane, lanes: lane, place: lane, robot: u8, leader: u8, width: size) -> nothing:
    """Fill a robot's `own` lanes. It and the `leader`, which ranks highest, count from 1."""
    i: size
    for i in range(width):
        row: u8 = place[i]
        col: u8 = place[BATCH + i]
        mover: u8 = lanes[MOVER_LANE + i]
        began_row: u8 = lanes[BEGAN_LANE + i]
        starts_later: u8 = (row > began_row) | (row == began_row) & (
            col > lanes[BEGAN_LANE + BATCH + i]
        )
        in_order: u8 = (robot == leader) | (mover == 0) | starts_later & (mover != leader)
        stopped_it: u8 = (row == lanes[BEYOND_LANE + i]) & (col == lanes[BEYOND_LANE + BATCH + i])
        last_heading: u8 = lanes[LAST_HEADING_LANE + i]
        own[i] = last_heading if mover == robot else 0
        own[UNTURNED_LANE - HEADING_LANE + i] = 0
        own[EXEMPT_LANE - HEADING_LANE + i] = in_order | stopped_it | (mover == robot)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _extract(target: lane, positions: u64p, shift: u64, mask: u8, flip: u8, width: size) -> nothing:
    i: size
    for i in range(width):
        target[i] = (positions[i] >> shift & mask) ^ flip


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _choose(wanted: lane, lanes: lane, place: lane, direction: size, width: size) -> nothing:
    along: size = (direction >> 1) * BATCH
    across: size = BATCH - along
    back: u8 = (direction ^ 1) + 1
    i: size
    for i in range(width):
        origin: u8 = place[along + i]
        line: u8 = place[across + i]
        target: u8 = lanes[TARGETS_LANE + direction * BATCH + i]
        ahead: u8 = (target + 1 if direction & 1 else target - 1) & 255
        began: u8 = lanes[BEGAN_LANE + along + i]
        stopped_by_it: u8 = (ahead == lanes[ENDED_LANE + along + i]) & (
            line == lanes[ENDED_LANE + across + i]
        )
        ends_in_its_path: u8 = (
            (lanes[LOW_LANE + along + i] <= target)
            & (target <= lanes[HIGH_LANE + along + i])
            & (lanes[LOW_LANE + across + i] <= line)
            & (line <= lanes[HIGH_LANE + across + i])
        )
        needs_its_place: u8 = (
            (line == lanes[BEGAN_LANE + across + i])
            & ((origin if direction & 1 else target) <= began)
            & (began <= (target if direction & 1 else origin))
        )
        is_kept: u8 = lanes[EXEMPT_LANE + i] | stopped_by_it | ends_in_its_path | needs_its_place
        special_stop: u8 = target | SPECIAL
        is_special: flag = (special_stop == lanes[STOPS_LANE + direction * BATCH + i]) | (
            lanes[UNTURNED_LANE + i] != 0
        )
        kind: u8 = BY_MOTION if is_special else is_kept
        wanted[i] = kind if (target != origin) & (lanes[HEADING_LANE + i] != back) else 0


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
    origins: u8p = after8(_place(lanes, robot), (direction >> 1) * BATCH)
    _choose(after8(lanes, WANTED_LANE), lanes, _place(lanes, robot), direction, width)

    # A child is a sum: what it keeps of its parent, and multiples of its target and its origin.
    one: u64 = 1
    field: u64 = one << robot * fanout.packing.field_bits
    note: u64 = (one << fanout.packing.key_bits) * fanout.packing.has_notes
    has_heading: flag = fanout.packing.heading_bits != 0
    kept: u64 = fanout.packing.key_mask ^ 7 * field * has_heading
    step: u64 = (field << fanout.packing.heading_bits) * (
        fanout.motion.cols if direction < 2 else 1
    )
    per_origin: u64 = ((note << (MOVER_BITS + 1)) - step) & EVERY_BIT
    always: u64 = note * (robot + 1 | (direction >> 1) << MOVER_BITS)
    always += field * (direction + 1) * has_heading
    block: size
    for block in range(0, count, 64):
        wanted: u64 = _wanted(lanes, block, count, STRAIGHT)
        while wanted:
            i: size = block + ctz(wanted)
            wanted &= wanted - 1
            child: u64 = (parents[i] & kept) + targets[i] * step + origins[i] * per_origin + always
            children[made] = child & EVERY_BIT
            made += 1
        wanted = _wanted(lanes, block, count, BY_MOTION)
        while wanted:
            i = block + ctz(wanted)
            wanted &= wanted - 1
            fanout.packing.unpack(parents[i], fanout.poses)
            pose: size = fanout.motion.attempt(fanout.poses, 4 * robot + direction)
            if pose >= 0:
                children[made] = fanout.packing.with_pose(parents[i], robot, pose)
                made += 1
    return made


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _wanted(lanes: u8p, block: size, count: size, kind: u8) -> u64:
    """A bit for each of the 64 positions from `block` on that wants a move of that kind."""
    return match(lanes, WANTED_LANE + block, kind) & EVERY_BIT >> max(0, 64 + block - count)
