"""Free-stop distances for a small group of robots that block each other.

A table has a byte for each way to put the robots on the cells. It has one axis for each robot, the
first robot's innermost. The moves of the outermost robot shift whole rows, which vectorises. So
that robot moves until nothing changes, and then the table is turned to bring the next one outside.
"""

from typing import Any

from carom.search.budget import Budget

try:
    import cython
except ImportError:
    from carom.search.kernels import _cython as cython  # type: ignore[no-redef]

if not cython.compiled:
    from carom.search.kernels._c import after8, as_u8, fill, flag, lane, nothing, size, u8, u8p

END_OF_RAY = 255
FAR = cython.declare(cython.const[u8], 254)  # Greater distances are cut off here.
CLASH = cython.declare(cython.const[u8], 255)  # Two robots are on one cell.
STRIP = cython.declare(cython.const[size], 256)  # the columns of a table that are swept at once


def distances(rays: bytes, cells: size, robots: size, sources: Any, budget: Budget) -> Any:
    """The table of distances from the nearest of the entries in `sources`.

    `rays` lists the cells of each run, once in each direction, and each followed by END_OF_RAY.
    """
    width: size = 1
    for _ in range(robots - 1):
        width *= cells
    buffer = budget.allocate(width * cells, True)
    spare = budget.allocate(width * cells, True)
    table: u8p = as_u8(buffer)
    fill(table, FAR, width * cells)
    _mark_clashes(table, cells, width * cells)
    for source in sources:
        table[source] = 0

    carries = bytearray(STRIP)
    carry: u8p = as_u8(carries)
    path: u8p = as_u8(rays)
    length: size = len(rays)
    settled: size = 0  # how many robots in a row have no move left that lowers an entry
    turns: size = 0
    while settled < robots or turns % robots:
        budget.poll()
        table = as_u8(buffer)
        turned: u8p = as_u8(spare)
        with cython.nogil:
            has_changed: flag = settled < robots and _settle(table, width, path, length, carry)
            _turn(table, turned, cells, width)
        settled = 1 if has_changed else settled + 1
        turns += 1
        buffer, spare = spare, buffer
    budget.release(spare)
    return buffer


def mean(buffer: Any, count: size) -> float:
    """Of the entries that can be reached."""
    table: u8p = as_u8(buffer)
    total: size = 0
    reached: size = 0
    entry: size
    for entry in range(count):
        total += table[entry] if table[entry] < FAR else 0
        reached += table[entry] < FAR
    return total / float(reached)


def write_codes(to_goal: Any, from_start: Any, count: size, target: Any, offset: size) -> None:
    """A code is 3 hF + hB, in a byte. A move changes each by 1 at most, so the code tells both."""
    ahead: u8p = as_u8(to_goal)
    behind: u8p = as_u8(from_start)
    codes: u8p = after8(as_u8(target), offset)
    entry: size
    for entry in range(count):
        codes[entry] = (3 * ahead[entry] + behind[entry]) & 255


@cython.cfunc
def _mark_clashes(table: u8p, cells: size, entries: size) -> nothing:
    """`outer` and `inner` are the strides of two robots' axes."""
    outer: size = cells
    row: size
    block: size
    while outer < entries:
        inner: size = 1
        while inner < outer:
            for row in range(entries // outer):
                for block in range(outer // (inner * cells)):
                    first: size = row * outer + (block * cells + row % cells) * inner
                    fill(after8(table, first), CLASH, inner)
            inner *= cells
        outer *= cells


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def _settle(table: u8p, width: size, rays: u8p, length: size, carry: u8p) -> flag:
    """Move the outermost robot until no entry falls. Returns whether any did."""
    has_changed: flag = False
    strip: size
    step: size
    for strip in range((width + STRIP - 1) // STRIP):
        first: size = strip * STRIP
        count: size = min(STRIP, width - first)
        changes: u8 = 1
        while changes:
            changes = 0
            for step in range(length):
                if step == 0 or rays[step] == CLASH:
                    fill(carry, FAR, count)
                if rays[step] != CLASH:
                    changes |= _carry_on(after8(table, rays[step] * width + first), carry, count)
            has_changed |= changes != 0
    return has_changed


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _carry_on(row: lane, carry: lane, count: size) -> u8:
    """`carry` is the distance at which the robot can arrive from the cells before this one."""
    changes: u8 = 0
    i: size
    for i in range(count):
        old: u8 = row[i]
        arrival: u8 = carry[i]
        clash: u8 = CLASH if old == CLASH else 0
        new: u8 = min(old, arrival) | clash
        onward: u8 = (old + 1) & 255
        onward = min(onward, arrival) | clash
        row[i] = new
        carry[i] = min(onward, FAR)
        changes |= new ^ old
    return changes


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _turn(table: lane, turned: lane, cells: size, width: size) -> nothing:
    """Make the outermost axis the innermost."""
    column: size
    cell: size
    for column in range(width):
        for cell in range(cells):
            turned[column * cells + cell] = table[cell * width + column]
