"""Slides from many positions at once, among walls, blocks, floor and holes.

For each placement of the helpers, a *set* has a bit for each cell of the runner. `layout` gives its
shape. Going `forward`, a step finds where one move leads from the positions in some sets. Otherwise
it finds the positions from which one move leads there.
"""

from typing import Any

from carom.search.budget import Budget

try:
    import cython
except ImportError:
    from carom.search.kernels import _cython as cython  # type: ignore[no-redef]

if not cython.compiled:
    from carom.search.kernels._c import (
        EVERY_BIT,
        Set,
        after64,
        as_u8,
        as_u64,
        both,
        either,
        flag,
        gap,
        get,
        nothing,
        prefetch,
        put,
        repeated,
        size,
        u8p,
        u32p,
        u64,
        u64p,
        without,
        word_lane,
    )
    from carom.search.kernels.layout import (
        SET_CELLS,
        SET_SIDE,
        SET_WORDS,
        is_floor,
        is_hole,
        is_open,
        step_of,
    )


@cython.cclass
class Slides:
    """`leaves` and `halts` are a set for each direction: the cells from which a robot can go on and
    live, and those on which the board ends its slide. `goes` and `stops` say the same with a word
    for each direction and cell. `bits` is the set of each single cell.
    """

    def __init__(self, cells: Any, rows: size, cols: size, forward: flag, budget: Budget) -> None:
        self.rows, self.cols, self.forward = rows, cols, forward
        matrix: size = SET_CELLS * SET_WORDS
        self.buffer = budget.allocate(8 * (5 * matrix + (2 * SET_SIDE + 8) * SET_WORDS + 8))
        self.source = after64(as_u64(self.buffer), gap(as_u8(self.buffer)) // 8)
        self.target = after64(self.source, matrix)
        self.goes = after64(self.target, matrix)
        self.stops = after64(self.goes, matrix)
        self.bits = after64(self.stops, matrix)  # with an empty row before and after
        self.leaves = after64(self.bits, matrix + 2 * SET_SIDE * SET_WORDS)
        self.halts = after64(self.leaves, 4 * SET_WORDS)
        board: u8p = as_u8(cells)
        one: u64 = 1
        at: size
        direction: size
        for at in range(rows * cols):
            row: size = at // cols
            col: size = at - row * cols
            cell: size = SET_SIDE * row + col
            bit: u64 = one << (cell & 63)
            self.bits[(SET_SIDE + cell) * SET_WORDS + (cell >> 6)] = bit
            for direction in range(4):
                through: flag = is_open(board, rows, cols, row, col, direction)
                if through and not is_hole(board[at + step_of(direction, cols)]):
                    self.goes[direction * SET_CELLS + cell] = EVERY_BIT
                    self.leaves[direction * SET_WORDS + (cell >> 6)] |= bit
                if is_floor(board[at]) or not through:
                    self.stops[direction * SET_CELLS + cell] = EVERY_BIT
                    self.halts[direction * SET_WORDS + (cell >> 6)] |= bit

    def walked(self, starts: Any) -> int:
        """A bit for each cell to which someone on foot would get from one of those."""
        queue, seen = list(starts), set(starts)
        cell: size
        direction: size
        for cell in queue:
            for direction in range(4):
                ahead: size = cell + step_of(direction, SET_SIDE)
                if self.goes[direction * SET_CELLS + cell] and ahead not in seen:
                    seen.add(ahead)
                    queue.append(ahead)
        return sum([1 << each for each in seen])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def of_helper(self, sets: u64p, reached: u64p, places: u32p, one: size, other: size) -> nothing:
        """Add one helper's slides to `reached`, while up to two more stay on their cells, or -1.

        `places` says, for each of its cells, which set that is. Where it cannot be, that set is
        empty, and what is added to it means nothing. The same goes for the runner on a helper.
        """
        _move_helper(self, sets, reached, places, one, other)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def of_runner(
        self, sets: u64p, reached: u64p, helpers: u64p, count: size, axis: size
    ) -> nothing:
        """Add the runner's slides along one axis, for some sets with the sets of their helpers."""
        _move_runner(self, sets, reached, helpers, count, axis)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def _move_helper(
    slides: Slides, sets: u64p, reached: u64p, places: u32p, one: size, other: size
) -> nothing:
    source: u64p = slides.source
    target: u64p = slides.target
    cells: size = SET_SIDE * slides.rows
    cell: size
    direction: size
    line: size
    for cell in range(cells):
        put(source, cell, get(sets, places[cell]))
        put(target, cell, repeated(0))
    for direction in range(4):
        # A helper that stays stops a slide before it, and nothing is carried over its own cell.
        stops: u64p = after64(slides.stops, direction * SET_CELLS)
        before_one: size = (one - step_of(direction, SET_SIDE)) & (SET_CELLS - 1)
        before_other: size = (other - step_of(direction, SET_SIDE)) & (SET_CELLS - 1)
        a: u64 = stops[one & (SET_CELLS - 1)]
        b: u64 = stops[before_one]
        c: u64 = stops[other & (SET_CELLS - 1)]
        d: u64 = stops[before_other]
        if one >= 0:
            stops[one] = stops[before_one] = EVERY_BIT
        if other >= 0:
            stops[other] = stops[before_other] = EVERY_BIT
        for line in range(slides.cols if direction < 2 else slides.rows):
            for cell in range(4 * line, 4 * line + 4):  # the next call will want the sets beside
                prefetch(sets, (places[64 * direction + cell] + 2) * SET_WORDS)
                prefetch(reached, (places[64 * direction + cell] + 2) * SET_WORDS)
            # Each case is compiled by itself, so that its step is a constant.
            if slides.forward:
                _carry_on(slides, direction, line, step_of(direction, SET_SIDE))
            elif direction == 0:
                _carry_back(slides, 0, line, SET_SIDE)
            elif direction == 1:
                _carry_back(slides, 1, line, -SET_SIDE)
            elif direction == 2:
                _carry_back(slides, 2, line, 1)
            else:
                _carry_back(slides, 3, line, -1)
        stops[before_other], stops[other & (SET_CELLS - 1)] = d, c
        stops[before_one], stops[one & (SET_CELLS - 1)] = b, a
    for cell in range(cells):
        put(reached, places[cell], either(get(reached, places[cell]), get(target, cell)))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _carry_on(slides: Slides, direction: size, line: size, step: size) -> nothing:
    """Go along a line, with the runner's cells for which the helper enters this cell."""
    source: u64p = slides.source
    target: u64p = slides.target
    bits: u64p = slides.bits
    goes: u64p = after64(slides.goes, direction * SET_CELLS)
    stops: u64p = after64(slides.stops, direction * SET_CELLS)
    _: size
    cell: size = _end_of(line, step)
    carried: Set = repeated(0)
    for _ in range(SET_SIDE):
        ahead: Set = get(bits, SET_SIDE + cell + step)
        stop: Set = repeated(stops[cell])
        put(target, cell, either(get(target, cell), both(carried, either(stop, ahead))))
        carried = either(without(carried, stop), get(source, cell))
        carried = without(both(carried, repeated(goes[cell])), ahead)
        cell += step


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _carry_back(slides: Slides, direction: size, line: size, step: size) -> nothing:
    """Go against a line, with the runner's cells for which entering the next leads to a set."""
    source: u64p = slides.source
    target: u64p = slides.target
    bits: u64p = slides.bits
    goes: u64p = after64(slides.goes, direction * SET_CELLS)
    stops: u64p = after64(slides.stops, direction * SET_CELLS)
    _: size
    cell: size = _end_of(line, step)
    carried: Set = repeated(0)
    ahead: Set = repeated(0)
    for _ in range(SET_SIDE):
        here: Set = get(bits, SET_SIDE + cell)
        stop: Set = repeated(stops[cell])
        carried = both(carried, repeated(goes[cell]))
        put(target, cell, either(get(target, cell), carried))
        carried = without(carried, either(stop, here))
        carried = either(carried, both(get(source, cell), either(stop, ahead)))
        ahead = here
        cell += step


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _end_of(line: size, step: size) -> size:
    """The cell from which steps of that size go along a whole column or row."""
    first: size = SET_SIDE * line if -1 <= step <= 1 else line
    return first - (SET_SIDE - 1) * min(step, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def _move_runner(
    slides: Slides, sets: u64p, reached: u64p, helpers: u64p, count: size, axis: size
) -> nothing:
    """Each case is compiled by itself, so that its shifts are constants."""
    if slides.forward and axis:
        _slide(reached, sets, helpers, slides.leaves, slides.halts, count, 2, True)
        _slide(reached, sets, helpers, slides.leaves, slides.halts, count, 3, True)
    elif slides.forward:
        _slide(reached, sets, helpers, slides.leaves, slides.halts, count, 0, True)
        _slide(reached, sets, helpers, slides.leaves, slides.halts, count, 1, True)
    elif axis:
        _slide(reached, sets, helpers, slides.leaves, slides.halts, count, 2, False)
        _slide(reached, sets, helpers, slides.leaves, slides.halts, count, 3, False)
    else:
        _slide(reached, sets, helpers, slides.leaves, slides.halts, count, 0, False)
        _slide(reached, sets, helpers, slides.leaves, slides.halts, count, 1, False)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _slide(
    reached: word_lane,
    sets: word_lane,
    helpers: word_lane,
    leaves: word_lane,
    halts: word_lane,
    count: size,
    direction: size,
    forward: flag,
) -> nothing:
    """Bits flow with the slide, or against it. They cross a word by doubling shifts.

    A row lies within one word. A column goes through all four, so those are taken in turn.
    """
    rises: flag = forward == (direction & 1)
    step: size = SET_SIDE if direction < 2 else 1
    i: size
    turn: size
    for i in range(count):
        carry: u64 = 0  # what flows in from the word before
        for turn in range(SET_WORDS):
            word: size = turn if rises else SET_WORDS - 1 - turn
            at: size = i * SET_WORDS + word
            blocked: u64 = _shifted(helpers[at], step, not direction & 1)
            beside: size = word + (1 if direction & 1 else -1)
            if direction < 2 and 0 <= beside < SET_WORDS:
                blocked |= _shifted(helpers[i * SET_WORDS + beside], 64 - step, direction & 1)
            ends: u64 = halts[direction * SET_WORDS + word] | blocked
            can_leave: u64 = leaves[direction * SET_WORDS + word] & ~blocked
            passes: u64 = can_leave & ~ends
            flow: u64
            if forward:  # the cells that a slide leaves, and then those that it enters
                flow = sets[at] & can_leave | carry & passes
            else:  # the cells to enter, and then those to leave
                flow = sets[at] & ends | carry & passes
            flow |= passes & _shifted(flow, step, rises)
            passes &= _shifted(passes, step, rises)
            flow |= passes & _shifted(flow, 2 * step, rises)
            if direction >= 2:
                passes &= _shifted(passes, 2, rises)
                flow |= passes & _shifted(flow, 4, rises)
                passes &= _shifted(passes, 4, rises)
                flow |= passes & _shifted(flow, 8, rises)
            beyond: u64 = _shifted(flow, step, rises) | carry
            reached[at] |= beyond & (ends if forward else can_leave)
            carry = _shifted(flow, 64 - step, not rises) if direction < 2 else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _shifted(word: u64, bits: size, rises: flag) -> u64:
    return word << bits & EVERY_BIT if rises else word >> bits
