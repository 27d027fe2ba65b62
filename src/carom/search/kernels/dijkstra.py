"""A walker with prices, jumps, keys or deadlines: Dijkstra's search over a table of all states.

A *state* is a cell and a *layer*. A layer is what the walker must remember: its heading, its keys,
the jumps that it has made and the blocks that it has entered, as the digits of one number.

A cell may have a deadline, from which on it cannot be entered. The time is no part of the state.
That loses no shortest route: with deadlines every move costs 1, so the cheapest arrival is the
earliest, and it can go on in every way that a later one could.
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
        as_u8,
        as_u32,
        as_u64,
        flag,
        nothing,
        size,
        u8p,
        u32p,
        u64,
        u64p,
    )

MAX_STATES = 2**31
MOST_MOVES = cython.declare(cython.const[size], 16)
REACH = cython.declare(cython.const[size], 2)  # No move goes further along an axis.

# The words of a row in the table of moves. There is a row for each heading and action.
DOWN = cython.declare(cython.const[size], 0)  # plus REACH
RIGHT = cython.declare(cython.const[size], 1)  # plus REACH
EXTRA_COST = cython.declare(cython.const[size], 2)
NEXT_HEADING = cython.declare(cython.const[size], 3)
USES_JUMP = cython.declare(cython.const[size], 4)
ROW = cython.declare(cython.const[size], 5)


def move_row(vector: Any, extra_cost: int, next_heading: int, uses_jump: bool) -> list[int]:
    return [vector[0] + REACH, vector[1] + REACH, extra_cost, next_heading, uses_jump]


def search(given: Any, budget: Budget) -> Any:
    """A cheapest route's actions and its cost, or None. `given` is a `WalkTables`."""
    walk: Search = Search(given, budget)
    while True:
        with cython.nogil:
            has_ended: flag = walk.advance()
        if has_ended:
            budget.note(0, walk.closed)
            return walk.route() if walk.winner >= 0 else None
        budget.check(walk.level, walk.closed)
        if walk.waiting + MOST_MOVES > walk.capacity:
            walk.use_heap(budget.grow(walk.heap_buffer))


@cython.final
@cython.cclass
class Search:
    buffers: object
    blocks: u8p
    prices: u8p
    gives: u8p  # the keys that each cell gives, as bits
    needs: u8p  # the key without which it is a block
    goals: u8p
    deadlines: u32p
    moves: u32p
    rows: size
    cols: size
    actions: size
    headings: size
    key_sets: size
    jumps: size
    breaks: size
    keys_to_win: size
    has_deadlines: flag
    may_leave: flag
    minute: size

    # One more state than the table has stands for having left the board.
    outside: size
    costs: u64p  # plus 1, so that 0 means that the state was not reached
    parents: u32p
    arrivals: u8p  # the action that led there

    heap_buffer: Any
    heap: u64p  # two words for each entry: a cost, and a state
    capacity: size
    waiting: size
    start: size
    winner: size
    level: size
    closed: size

    def __init__(self, given: Any, budget: Budget) -> None:
        self.rows, self.cols, self.actions = given.rows, given.cols, given.actions
        self.headings, self.key_sets = given.headings, given.key_sets
        self.jumps, self.breaks, self.keys_to_win = given.jumps, given.breaks, given.keys_to_win
        self.may_leave, self.minute = given.may_leave, given.minute
        self.has_deadlines = given.deadlines is not None
        if self.has_deadlines:
            self.deadlines = as_u32(given.deadlines)
        self.blocks, self.prices = as_u8(given.blocks), as_u8(given.prices)
        self.gives, self.needs = as_u8(given.gives), as_u8(given.needs)
        self.goals = as_u8(given.goals)
        self.moves = as_u32(given.moves)

        layers = given.headings * given.key_sets * (given.jumps + 1) * (given.breaks + 1)
        states = layers * len(given.blocks)
        assert states < MAX_STATES and given.actions <= MOST_MOVES
        self.outside = states
        tables = [budget.allocate(width * (states + 1)) for width in (8, 4, 1)]
        self.buffers = (given, tables)
        self.costs, self.parents = as_u64(tables[0]), as_u32(tables[1])
        self.arrivals = as_u8(tables[2])
        self.use_heap(budget.allocate(4096))
        self.waiting = self.level = self.closed = 0
        self.winner = -1
        self.start = given.keys * given.headings * len(given.blocks) + given.cell
        self.reach(self.start, 0, self.start, 0)

    @cython.cfunc
    def use_heap(self, buffer: Any) -> nothing:
        self.heap_buffer = buffer
        self.heap = as_u64(buffer)
        self.capacity = len(buffer) // 16

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def advance(self) -> flag:
        """False means a pause. Otherwise see `winner`."""
        pause: size = self.closed + PAUSE // 16
        while self.waiting:
            if self.closed == pause or self.waiting + MOST_MOVES > self.capacity:
                return False
            cost: u64 = self.heap[0]
            state: size = self.heap[1]
            self.drop_cheapest()
            if cost + 1 == self.costs[state]:
                self.level = cost
                self.closed += 1
                if state == self.outside or self.expand(state, cost):
                    self.winner = state
                    return True
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def expand(self, state: size, cost: u64) -> flag:
        """Make each move, unless the state is won. Returns whether it is."""
        area: size = self.rows * self.cols
        cell: size = state % area
        layer: size = state // area
        heading: size = layer % self.headings
        layer //= self.headings
        keys: size = layer % self.key_sets
        layer //= self.key_sets
        jumped: size = layer % (self.jumps + 1)
        broken: size = layer // (self.jumps + 1)
        may_win: flag = keys & self.keys_to_win == self.keys_to_win
        if may_win and self.goals[cell]:
            return True

        first_row: size = cell // self.cols - REACH
        first_col: size = cell % self.cols - REACH
        action: size
        for action in range(self.actions):
            move: size = ROW * (heading * self.actions + action)
            jumps: size = jumped + self.moves[move + USES_JUMP]
            row: size = first_row + self.moves[move + DOWN]
            col: size = first_col + self.moves[move + RIGHT]
            total: u64 = cost + self.moves[move + EXTRA_COST]
            if jumps > self.jumps:
                continue
            if not (0 <= row < self.rows and 0 <= col < self.cols):
                if self.may_leave and may_win:
                    self.reach(self.outside, total + 1, state, action)
                continue
            ahead: size = row * self.cols + col
            is_locked: flag = self.needs[ahead] & keys != self.needs[ahead]
            breaks: size = broken + (1 if self.blocks[ahead] or is_locked else 0)
            is_late: flag = self.has_deadlines and self.deadlines[ahead] <= self.minute + cost + 1
            if breaks <= self.breaks and not is_late:
                layer = (breaks * (self.jumps + 1) + jumps) * self.key_sets
                layer = (layer + (keys | self.gives[ahead])) * self.headings
                layer += self.moves[move + NEXT_HEADING]
                self.reach(layer * area + ahead, total + self.prices[ahead], state, action)
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def reach(self, state: size, cost: u64, parent: size, action: size) -> nothing:
        """Put a state on the heap, unless it was reached as cheaply before."""
        if 0 < self.costs[state] <= cost + 1:
            return
        self.costs[state], self.parents[state], self.arrivals[state] = cost + 1, parent, action
        heap: u64p = self.heap
        at: size = self.waiting
        self.waiting += 1
        while at and heap[2 * ((at - 1) >> 1)] > cost:
            above: size = (at - 1) >> 1
            heap[2 * at], heap[2 * at + 1] = heap[2 * above], heap[2 * above + 1]
            at = above
        heap[2 * at], heap[2 * at + 1] = cost, state

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def drop_cheapest(self) -> nothing:
        heap: u64p = self.heap
        self.waiting -= 1
        last: size = self.waiting
        at: size = 0
        while 2 * at + 1 < last:
            below: size = 2 * at + 1
            below += heap[2 * below + 2] < heap[2 * below]
            if heap[2 * below] >= heap[2 * last]:
                break
            heap[2 * at], heap[2 * at + 1] = heap[2 * below], heap[2 * below + 1]
            at = below
        heap[2 * at], heap[2 * at + 1] = heap[2 * last], heap[2 * last + 1]

    @cython.cfunc
    def route(self) -> Any:
        actions = bytearray()
        state: size = self.winner
        while state != self.start:
            actions.append(self.arrivals[state])
            state = self.parents[state]
        return bytes(reversed(actions)), self.level
