"""The rules of a board that changes: gems, keys, doors, cracked blocks, crates and plates.

A position is a few words. The first hold a *flag* for each key, gem and cracked block, in that
order, which is set once it is gone. The rest hold a *place* of 16 bits for each robot and then for
each crate. Crates are alike, so they are kept sorted. A crate that has filled a hole keeps that
cell as its place, with the bit SUNK.

The bound
---------
Take an easier game, with only blocks and walls, in which a robot may stop anywhere, and in which
the two ends of a teleporter are one cell. Let `d(cell, target)` be a robot's distance in it. Every
real slide is one move of that game, so it lowers any such distance by 1 at most. The bound is

    the plates without a crate + max(what the goals need, what the gems need).

The goals need the sum of `d` over the robots that have a goal of their own, and at least the `d` of
the nearest robot for each other goal. The gems need the greatest `d` from the nearest robot to a
gem that is left. A slide changes no crate, and lowers the second term by 1 at most: it moves one
robot, and any gem that it takes was at most 1 away. A push moves no robot, and covers one plate at
most. So a move lowers the bound by 1 at most, and the bound is 0 at a win. It therefore never
exceeds the true distance, and a position first leaves the heap by a shortest route. Cutting it off
at FAR keeps both properties. A target that cannot be reached counts as FAR.
"""

from typing import Any

from carom.search.budget import Budget

try:
    import cython
except ImportError:
    from carom.search.kernels import _cython as cython  # type: ignore[no-redef]

if not cython.compiled:
    from carom.search.kernels._c import (
        after8,
        as_u8,
        as_u16,
        as_u32,
        as_u64,
        fill,
        flag,
        nothing,
        size,
        u8,
        u8p,
        u16p,
        u32p,
        u64,
        u64p,
    )
    from carom.search.kernels.layout import (
        bars,
        is_floor,
        is_hole,
        is_open,
        is_teleporter,
        step_of,
    )

LARGEST_BOARD = 2**15
MAX_FLAGS = 1024
SUNK = cython.declare(cython.const[size], 2**15)
FAR = cython.declare(cython.const[size], 255)

# What lies on a cell.
GEM_OR_KEY = cython.declare(cython.const[u8], 1)
DOOR = cython.declare(cython.const[u8], 2)
CRACKED = cython.declare(cython.const[u8], 3)
PLATE = cython.declare(cython.const[u8], 4)

# What is on a cell in the position that is being expanded, as bits.
ROBOT = cython.declare(cython.const[u8], 1)
CRATE = cython.declare(cython.const[u8], 2)
FILLED = cython.declare(cython.const[u8], 4)


@cython.final
@cython.cclass
class World:
    """The rules and the bound. Each method works on a position that its caller holds."""

    buffers: list[Any]
    cells: u8p
    cell_count: size
    exits: u8p  # for each cell, a bit for each direction that no edge, wall or block closes
    things: u8p
    details: u16p  # a thing's flag, a door's letter, or a teleporter's other end
    occupants: u8p
    keys_of_letter: u64p  # the flags of the keys that open each letter's doors
    gem_flags: u64p
    targets: u16p  # the cell of each goal, and then of each gem
    accepted: u32p  # for each goal, a bit for each robot that it accepts
    distances: u8p  # a row of cells for each target
    cols: size
    walks: flag
    robots: size
    crates: size
    plates: size
    goals: size
    gems: size
    first_gem_flag: size
    flag_words: size
    words: size

    def __init__(self, given: Any, budget: Budget) -> None:
        """`given` is a `search.changing.WorldInput`."""
        cells, rows, cols, teleporters = given.board
        self.buffers = [cells]
        self.cells, self.cell_count, self.cols = as_u8(cells), rows * cols, cols
        self.walks = given.walks
        self.robots, self.crates = len(given.robots), len(given.crates)
        self.plates, self.goals, self.gems = len(given.plates), len(given.goals), len(given.gems)
        self.first_gem_flag = len(given.keys)
        flags = len(given.keys) + len(given.gems) + len(given.cracked)
        assert self.cell_count <= LARGEST_BOARD and flags <= MAX_FLAGS and len(given.keys) < 64
        self.flag_words = max(1, (flags + 63) // 64)
        self.words = self.flag_words + (self.robots + self.crates + 3) // 4

        self.exits = as_u8(self.kept(self.cell_count, budget))
        self.things = as_u8(self.kept(self.cell_count, budget))
        self.occupants = as_u8(self.kept(self.cell_count, budget))
        self.details = as_u16(self.kept(2 * self.cell_count, budget))
        self.keys_of_letter = as_u64(self.kept(8 * given.letters, budget))
        self.gem_flags = as_u64(self.kept(8 * self.flag_words, budget))
        self.targets = as_u16(self.kept(2 * (self.goals + self.gems + 1), budget))
        self.accepted = as_u32(self.kept(4 * (self.goals + 1), budget))
        cell: size
        direction: size
        for cell in range(self.cell_count):
            for direction in range(4):
                if is_open(self.cells, rows, cols, cell // self.cols, cell % self.cols, direction):
                    self.exits[cell] |= 1 << direction
        for first, second in teleporters:
            self.details[first], self.details[second] = second, first
        self.lay_out_things(given)

    def kept(self, count: size, budget: Budget) -> Any:
        self.buffers.append(budget.allocate(count))
        return self.buffers[len(self.buffers) - 1]

    def lay_out_things(self, given: Any) -> None:
        one: u64 = 1
        number: size = 0
        for cell, letter in given.keys:
            self.things[cell], self.details[cell] = GEM_OR_KEY, number
            self.keys_of_letter[letter] |= one << number
            number += 1
        for cell in given.gems:
            self.things[cell], self.details[cell] = GEM_OR_KEY, number
            self.gem_flags[number >> 6] |= one << (number & 63)
            self.targets[self.goals + number - self.first_gem_flag] = cell
            number += 1
        for cell in given.cracked:
            self.things[cell], self.details[cell] = CRACKED, number
            number += 1
        for cell, letter in given.doors:
            self.things[cell], self.details[cell] = DOOR, letter
        for cell in given.plates:
            self.things[cell] = PLATE
        for goal, (cell, robots) in enumerate(given.goals):
            self.targets[goal], self.accepted[goal] = cell, robots

    def measure(self, budget: Budget) -> None:
        """Find the distances that the bound needs."""
        count: size = self.goals + self.gems
        self.distances = as_u8(self.kept(count * self.cell_count + 1, budget))
        queue = budget.allocate(2 * self.cell_count)
        target: size
        for target in range(count):
            row: u8p = after8(self.distances, target * self.cell_count)
            self.measure_from(self.targets[target], row, as_u16(queue))
            budget.poll()
        budget.release(queue)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def measure_from(self, target: size, distance: u8p, queue: u16p) -> nothing:
        """Search breadth-first from the target. Each move of the easier game can be reversed."""
        fill(distance, FAR, self.cell_count)
        head: size = 0
        tail: size = self.reach(target, 0, distance, queue, 0)
        direction: size
        while head < tail and distance[queue[head]] < FAR - 1:
            moves: size = distance[queue[head]] + 1
            for direction in range(4):
                cell: size = queue[head]
                while self.exits[cell] >> direction & 1:
                    cell += step_of(direction, self.cols)
                    if distance[cell] < moves:  # The search goes on from that cell by itself.
                        break
                    tail = self.reach(cell, moves, distance, queue, tail)
                    if self.walks:
                        break
            head += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def reach(self, cell: size, moves: size, distance: u8p, queue: u16p, tail: size) -> size:
        """Queue a new cell, with the other end of its teleporter. Return the queue's new tail."""
        if distance[cell] != FAR:
            return tail
        distance[cell], queue[tail] = moves, cell
        if not is_teleporter(self.cells[cell]):
            return tail + 1
        distance[self.details[cell]], queue[tail + 1] = moves, self.details[cell]
        return tail + 2

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def bound(self, flags: u64p, places: u16p) -> size:
        total: size = 0  # over the goals that name one robot
        greatest: size = 0
        counted: size = 0  # a bit for each robot in the total, so that none counts twice
        i: size
        for i in range(self.goals):
            robots: size = self.accepted[i]
            moves: size = self.nearest(i, robots, places)
            if robots & (robots - 1) == 0 and not robots & counted:
                total += moves
                counted |= robots
            greatest = max(greatest, moves)
        for i in range(self.gems):
            if not _is_set(flags, self.first_gem_flag + i):
                greatest = max(greatest, self.nearest(self.goals + i, -1, places))
        return min(FAR, self.bare_plates(places) + max(total, greatest))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def nearest(self, target: size, robots: size, places: u16p) -> size:
        """The least distance to a target from the robots that have a bit in `robots`."""
        least: size = FAR
        robot: size
        for robot in range(self.robots):
            if robots >> robot & 1:
                least = min(least, self.distances[target * self.cell_count + places[robot]])
        return least

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def bare_plates(self, places: u16p) -> size:
        bare: size = self.plates
        i: size
        for i in range(self.robots, self.robots + self.crates):
            if places[i] < SUNK and self.things[places[i]] == PLATE:
                bare -= 1
        return bare

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_won(self, flags: u64p, places: u16p, first_goal: size) -> flag:
        """The goals before `first_goal` are not looked at."""
        i: size
        robot: size
        for i in range(self.flag_words):
            if flags[i] & self.gem_flags[i] != self.gem_flags[i]:
                return False
        for i in range(first_goal, self.goals):
            is_met: flag = False
            for robot in range(self.robots):
                if places[robot] == self.targets[i] and self.accepted[i] >> robot & 1:
                    is_met = True
            if not is_met:
                return False
        return self.bare_plates(places) == 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def toggle_occupants(self, places: u16p) -> nothing:
        """Put a position's robots and crates on the board, or take them off again."""
        i: size
        for i in range(self.robots):
            self.occupants[places[i]] ^= ROBOT
        for i in range(self.robots, self.robots + self.crates):
            self.occupants[places[i] & (SUNK - 1)] ^= FILLED if places[i] & SUNK else CRATE

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def play(self, flags: u64p, places: u16p, action: size) -> flag:
        """Change a copy of the position whose occupants are on the board. False means illegal."""
        robot: size = action >> 2
        direction: size = action & 3
        start: size = places[robot]
        if not self.exits[start] >> direction & 1:
            return False
        beside: size = start + step_of(direction, self.cols)
        if self.occupants[beside] & CRATE:
            return self.push(flags, places, beside, direction)
        end: size = self.slide(flags, start, direction, True)
        if end < 0 or end & SUNK:
            return False
        places[robot] = end
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def push(self, flags: u64p, places: u16p, start: size, direction: size) -> flag:
        end: size = self.slide(flags, start, direction, False)
        if end < 0:
            return False
        # Take the crate out of the sorted places, and put it in again where it now belongs.
        i: size = self.robots
        while places[i] != start:
            i += 1
        while i + 1 < self.robots + self.crates and places[i + 1] < end:
            places[i] = places[i + 1]
            i += 1
        while i > self.robots and places[i - 1] > end:
            places[i] = places[i - 1]
            i -= 1
        places[i] = end
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def slide(self, flags: u64p, start: size, direction: size, is_robot: flag) -> size:
        """Where a robot or a crate ends, with SUNK if that is a hole. -1 means that it cannot."""
        step: size = step_of(direction, self.cols)
        cell: size = start
        while self.exits[cell] >> direction & 1:
            ahead: size = cell + step
            thing: u8 = self.things[ahead]
            if self.occupants[ahead] & (ROBOT | CRATE) or bars(self.cells[ahead], direction):
                break
            if thing == DOOR and not flags[0] & self.keys_of_letter[self.details[ahead]]:
                break
            if thing == CRACKED and not _is_set(flags, self.details[ahead]):
                if is_robot and cell != start:
                    _set(flags, self.details[ahead])
                break
            cell = ahead
            if thing == GEM_OR_KEY and is_robot:
                _set(flags, self.details[cell])
            if is_hole(self.cells[cell]) and not self.occupants[cell] & FILLED:
                return cell | SUNK
            if is_teleporter(self.cells[cell]):
                cell = self.details[cell]
                return -1 if self.occupants[cell] else cell
            if self.walks or is_floor(self.cells[cell]):
                break
        return -1 if cell == start else cell


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_set(flags: u64p, number: size) -> flag:
    return flags[number >> 6] >> (number & 63) & 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _set(flags: u64p, number: size) -> nothing:
    one: u64 = 1
    flags[number >> 6] |= one << (number & 63)
