"""Searches a board that changes. `world` has its rules, its positions and the bound.

A search for one route is A*. Otherwise it is breadth-first, and can keep its edges.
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
        GOLDEN,
        PAUSE,
        after16,
        after64,
        as_u8,
        as_u16,
        as_u32,
        as_u64,
        flag,
        nothing,
        size,
        u8p,
        u16p,
        u32p,
        u64,
        u64p,
    )
    from carom.search.kernels.layout import (
        MAX_NODES,
        NODE_BITS,
        action_of,
        arrival_word,
        edge_word,
        g_of,
        parent_of,
    )
    from carom.search.kernels.world import World


@cython.final
@cython.cclass
class Search:
    """A node's *record* is its arrival, as `layout` describes it, and then its position.

    It has the methods that `KernelGraph` needs. An entry of the heap is f, h and a node, in that
    order of rank.
    """

    world: World
    budget: Any
    is_guided: flag
    keeps_edges: flag
    endless: flag
    stride: size  # the words of a record
    capacity: size
    records_buffer: Any
    records: u64p
    record_places: u16p  # the same memory, 16 bits at a time
    slots_buffer: Any
    slots: u32p  # a hash table of nodes plus 1, with two slots for each record
    heap_buffer: Any
    heap: u64p
    heap_size: size
    edges: u64p
    edge_capacity: size
    expanded: size
    lower_bound: size
    edges_buffer = cython.declare(object, visibility="readonly")
    edge_count = cython.declare(size, visibility="readonly")
    count = cython.declare(size, visibility="readonly")
    winner = cython.declare(size, visibility="readonly")  # the first won node, or -1

    def __init__(
        self, given: Any, is_guided: flag, keeps_edges: flag, endless: flag, budget: Budget
    ) -> None:
        self.world = World(given, budget)
        self.budget = budget
        self.is_guided, self.keeps_edges, self.endless = is_guided, keeps_edges, endless
        self.count = self.expanded = self.edge_count = self.heap_size = self.lower_bound = 0
        self.winner = -1
        self.stride = 1 + self.world.words
        self.capacity = self.edge_capacity = 1024
        self.records_buffer = budget.allocate(8 * self.stride * self.capacity)
        self.slots_buffer = budget.allocate(8 * self.capacity)
        self.heap_buffer = budget.allocate(8 * self.capacity)
        self.edges_buffer = budget.allocate(8 * self.capacity)
        self.take_pointers()
        if is_guided:
            self.world.measure(budget)

        places: u16p = self.places_of(0)
        for i, cell in enumerate([*given.robots, *sorted(given.crates)]):
            places[i] = cell
        self.arrive(0)

    def take_pointers(self) -> None:
        self.records, self.record_places = as_u64(self.records_buffer), as_u16(self.records_buffer)
        self.slots = as_u32(self.slots_buffer)
        self.heap, self.edges = as_u64(self.heap_buffer), as_u64(self.edges_buffer)

    def run(self, max_positions: size) -> bool:
        """Search to the end, or return False past that many nodes. -1 means no limit."""
        while not 0 <= max_positions < self.count:
            self.make_room()
            room: size = min(
                self.capacity - 1 - self.count, len(self.heap_buffer) // 8 - self.heap_size
            )
            room = min(room, self.edge_capacity - self.edge_count, PAUSE // 16)
            with cython.nogil:
                is_done: flag = self.advance(room // (4 * self.world.robots), max_positions)
            self.budget.check(self.lower_bound, self.count)
            if is_done:
                return True
        return False

    def make_room(self) -> None:
        """Leave room for the children of one node, and for more so that pauses stay rare."""
        needed: size = 4 * self.world.robots + 256
        if 8 * (self.heap_size + needed) > len(self.heap_buffer):
            self.heap_buffer = self.budget.grow(self.heap_buffer)
        if self.edge_count + needed > self.edge_capacity:
            self.edge_capacity *= 2
            self.edges_buffer = self.budget.grow(self.edges_buffer)
        if self.count + needed <= self.capacity:
            self.take_pointers()
            return

        if 2 * self.capacity > MAX_NODES:
            raise MemoryError
        self.capacity *= 2
        self.records_buffer = self.budget.grow(self.records_buffer)
        self.budget.release(self.slots_buffer)
        self.slots_buffer = self.budget.allocate(8 * self.capacity)
        self.take_pointers()
        node: size
        for node in range(self.count):
            if node & (PAUSE - 1) == PAUSE - 1:
                self.budget.poll()
            self.slots[self.slot_for(node)] = node + 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def advance(self, nodes: size, max_positions: size) -> flag:
        """Expand so many nodes at most. True means that the search has ended."""
        while nodes > 0 and not 0 <= max_positions < self.count:
            nodes -= 1
            node: size = self.expanded
            if not self.is_guided:
                if node == self.count:
                    return True
                self.expanded += 1
                if self.winner < 0:
                    self.lower_bound = g_of(self.records[node * self.stride])
            else:
                if self.heap_size == 0:
                    return True
                entry: u64 = self.pop()
                node = entry & (MAX_NODES - 1)
                self.lower_bound = entry >> (NODE_BITS + 8)
                h: size = entry >> NODE_BITS & 255
                if self.lower_bound - h != g_of(self.records[node * self.stride]):
                    continue  # The node has since been reached by a shorter route.

            if self.endless or not self.world.is_won(self.flags_of(node), self.places_of(node), 0):
                self.expand(node)
            elif self.winner < 0:
                self.winner = node
                if self.is_guided:
                    return True
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def expand(self, node: size) -> nothing:
        """Each child is built in the first free record, and stays there if it is new."""
        g: size = g_of(self.records[node * self.stride]) + 1
        action: size
        i: size
        self.world.toggle_occupants(self.places_of(node))
        for action in range(4 * self.world.robots):
            for i in range(1, self.stride):
                self.records[self.count * self.stride + i] = self.records[node * self.stride + i]
            if self.world.play(self.flags_of(self.count), self.places_of(self.count), action):
                arrival: u64 = arrival_word(node, g, action)
                child: size = self.arrive(arrival)
                if self.keeps_edges:
                    self.edges[self.edge_count] = edge_word(arrival, child)
                    self.edge_count += 1
        self.world.toggle_occupants(self.places_of(node))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def arrive(self, arrival: u64) -> size:
        """Find or add the position in the first free record, and return its node."""
        slot: size = self.slot_for(self.count)
        node: size = self.slots[slot]
        node -= 1
        if node < 0:
            node = self.count
            self.count += 1
            self.slots[slot] = self.count
        elif g_of(arrival) >= g_of(self.records[node * self.stride]):
            return node
        self.records[node * self.stride] = arrival
        if self.is_guided:
            h: u64 = self.world.bound(self.flags_of(node), self.places_of(node))
            f: u64 = g_of(arrival) + h
            self.push((f << 8 | h) << NODE_BITS | node)
        return node

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def slot_for(self, record: size) -> size:
        """The slot that holds this record's position, or the empty one where it belongs."""
        position: u64p = self.flags_of(record)
        mixed: u64 = 0
        i: size
        for i in range(self.world.words):
            mixed = (mixed ^ mixed >> 29 ^ position[i]) * GOLDEN & EVERY_BIT
        last_slot: size = 2 * self.capacity - 1
        slot: size = mixed >> 34 & last_slot
        while self.slots[slot]:
            other: u64p = self.flags_of(self.slots[slot] - 1)
            i = 0
            while i < self.world.words and other[i] == position[i]:
                i += 1
            if i == self.world.words:
                break
            slot = (slot + 1) & last_slot
        return slot

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def push(self, entry: u64) -> nothing:
        at: size = self.heap_size
        self.heap_size += 1
        while at > 0 and self.heap[(at - 1) >> 1] > entry:
            self.heap[at] = self.heap[(at - 1) >> 1]
            at = (at - 1) >> 1
        self.heap[at] = entry

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def pop(self) -> u64:
        least: u64 = self.heap[0]
        self.heap_size -= 1
        last: u64 = self.heap[self.heap_size]
        at: size = 0
        while 2 * at + 1 < self.heap_size:
            child: size = 2 * at + 1
            if child + 1 < self.heap_size and self.heap[child + 1] < self.heap[child]:
                child += 1
            if self.heap[child] >= last:
                break
            self.heap[at] = self.heap[child]
            at = child
        self.heap[at] = last
        return least

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def flags_of(self, node: size) -> u64p:
        return after64(self.records, node * self.stride + 1)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def places_of(self, node: size) -> u16p:
        return after16(self.record_places, 4 * (node * self.stride + 1 + self.world.flag_words))

    def g(self, node: size) -> int:
        return g_of(self.records[node * self.stride])

    def bound_of(self, node: size) -> int:
        """The search must be guided."""
        return self.world.bound(self.flags_of(node), self.places_of(node))

    def cells_of(self, node: size) -> list[int]:
        places: u16p = self.places_of(node)
        return [places[robot] for robot in range(self.world.robots)]

    def last_move(self, node: size) -> tuple[int, int]:
        arrival: u64 = self.records[node * self.stride]
        return parent_of(arrival), action_of(arrival)

    def wins(self) -> Any:
        """A byte for each node: 1 if it is won."""
        buffer = self.budget.allocate(self.count)
        won: u8p = as_u8(buffer)
        node: size
        for node in range(self.count):
            if node & (PAUSE - 1) == PAUSE - 1:
                self.budget.poll()
            won[node] = self.world.is_won(self.flags_of(node), self.places_of(node), 0)
        return buffer

    def rests(self, robots: size, among: Any, ready: flag) -> Any:
        """For each cell, the first node in which one of those robots is on it, plus 1.

        With `among`, a word for each node, only nodes where that is not 0 count. With `ready`, only
        those count that lack nothing for a win but the first goal.
        """
        buffer = self.budget.allocate(4 * self.world.cell_count)
        first: u32p = as_u32(buffer)
        counts: u32p = as_u32(buffer if among is None else among)
        node: size
        robot: size
        for node in range(self.count):
            if node & (PAUSE - 1) == PAUSE - 1:
                self.budget.poll()
            places: u16p = self.places_of(node)
            if among is not None and counts[node] == 0:
                continue
            if ready and not self.world.is_won(self.flags_of(node), places, 1):
                continue
            for robot in range(self.world.robots):
                if robots >> robot & 1 and not first[places[robot]]:
                    first[places[robot]] = node + 1
        return buffer
