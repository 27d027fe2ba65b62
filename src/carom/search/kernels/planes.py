"""Arithmetic on *planes*: tables of small distances, with a row of bytes for each cell.

A row is `width` bytes, a multiple of 64, so that every loop here is whole vectors.
"""

try:
    import cython
except ImportError:
    from carom.search.kernels import _cython as cython  # type: ignore[no-redef]

if not cython.compiled:
    from carom.search.kernels._c import after8, fill, lane, nothing, size, u8, u8p, u16p, u32, u32p
    from carom.search.kernels.layout import pair_index
    from carom.search.kernels.lines import Lines


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def spread(lines: Lines, plane: u8p, horizon: size, run_rows: u8p) -> nothing:
    """Lower each cell's row to any other cell's row plus the free-stop distance between them.

    A distance beyond `horizon` counts as `horizon`, which is at least 3. `run_rows` is room for a
    row for each run, and one more.
    """
    _spread(
        plane, run_rows, lines.crossings, lines.crossing_count, lines.runs, lines.width, horizon
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def _spread(
    plane: u8p, run_rows: u8p, crossings: u16p, count: size, runs: size, width: size, horizon: size
) -> nothing:
    """One move reaches all of a run, so distances travel among runs, which are far fewer."""
    fill(run_rows, 127, (runs + 1) * width)
    ceiling: u8p = after8(run_rows, runs * width)
    i: size
    moves: size
    for i in range(0, 3 * count, 3):
        row: u8p = after8(plane, crossings[i] * width)
        _lower(after8(run_rows, crossings[i + 1] * width), row, 1, width)
        _lower(after8(run_rows, crossings[i + 2] * width), row, 1, width)
    for i in range(runs):
        _lower(ceiling, after8(run_rows, i * width), horizon - 1, width)
    for i in range(runs):
        _lower(after8(run_rows, i * width), ceiling, 0, width)
    for moves in range(2, horizon):
        before: size = _total(run_rows, runs * width) if moves > 3 else -1
        for i in range(0, 3 * count, 3):
            one: u8p = after8(run_rows, crossings[i + 1] * width)
            other: u8p = after8(run_rows, crossings[i + 2] * width)
            if crossings[i + 1] != crossings[i + 2]:  # a bent run can cross itself
                _cross(one, other, width)
        if moves > 3 and before == _total(run_rows, runs * width):
            break
    for i in range(0, 3 * count, 3):
        one = after8(run_rows, crossings[i + 1] * width)
        other = after8(run_rows, crossings[i + 2] * width)
        _scatter(after8(plane, crossings[i] * width), one, other, width)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _cross(one: lane, other: lane, width: size) -> nothing:
    i: size
    for i in range(width & ~63):
        limit: u8 = min(one[i], other[i]) + 1
        one[i] = min(one[i], limit)
        other[i] = min(other[i], limit)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _scatter(row: lane, one: lane, other: lane, width: size) -> nothing:
    i: size
    for i in range(width & ~63):
        row[i] = min(row[i], one[i], other[i])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _total(rows: lane, count: size) -> size:
    total: u32 = 0
    i: size
    for i in range(count & ~63):
        total += rows[i]
    return total


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _lower(target: lane, source: lane, cost: u8, width: size) -> nothing:
    i: size
    for i in range(width & ~63):
        total: u8 = source[i] + cost
        target[i] = min(target[i], total)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def lower(target: u8p, source: u8p, cost: u8, width: size) -> nothing:
    """Lower a row to another row plus a cost."""
    _lower(target, source, cost, width)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def lower_each(plane: u8p, sources: u8p, steps: u32p, count: size, width: size) -> nothing:
    """`lower` for each of `count` steps: a row of the plane, a row of the sources, and a cost."""
    i: size
    for i in range(0, 3 * count, 3):
        target: u8p = after8(plane, steps[i] * width)
        _lower(target, after8(sources, steps[i + 1] * width), steps[i + 2], width)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def lower_column(two: u8p, helper: size, plane: u8p, cells: size, width: size) -> nothing:
    """Lower the rows of the two-helper table that pair this helper with one on a higher cell."""
    other: size
    for other in range(helper + 1, cells):
        row: u8p = after8(two, pair_index(other, helper) * width)
        _lower(row, after8(plane, other * width), 0, width)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def mirror(target: u8p, source: u8p, cells: size, width: size) -> nothing:
    """Write a plane with its rows and columns swapped."""
    row: size
    col: size
    for row in range(cells):
        for col in range(cells):
            target[row * width + col] = source[col * width + row]
