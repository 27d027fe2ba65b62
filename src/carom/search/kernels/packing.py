"""A position of the game kernel as one word. From the lowest bit up, it has:

- a *field* for each robot: its pose in `motion.Sliding`, without the axes;
- the axes of the first robots, the *tracked* ones. The rest have turned, or need not;
- in the frontier, a *note* on the last move, and in the closed set, g.

All but the last are its *key*. A note is the mover plus 1, then whether it went sideways, then the
row or column in which it began. A note of 0 says nothing, and is all that some words have room for.
"""

try:
    import cython
except ImportError:
    from carom.search.kernels import _cython as cython  # type: ignore[no-redef]

if not cython.compiled:
    from carom.search.kernels._c import EVERY_BIT, clz, nothing, size, u32p, u64, u64p
    from carom.search.kernels.layout import (
        BOTH_AXES,
        GAME_KEY_BITS,
        GAME_ROBOTS,
        GAME_SIDE,
        MOVER_BITS,
    )
    from carom.search.kernels.motion import Sliding


@cython.cclass
class Packing:
    def __init__(self, motion: Sliding, first_alike: size, tracked: size) -> None:
        """Robots from `first_alike` on differ in nothing but their names."""
        self.robots, self.first_alike, self.tracked = motion.robots, first_alike, tracked
        self.heading_bits = 3 * motion.keeps_heading
        self.axes_bits = 2 * motion.must_turn
        self.field_bits = 64 - clz((motion.rows * motion.cols - 1) | 1) + self.heading_bits
        self.key_bits = self.robots * self.field_bits + 2 * tracked
        self.field_mask = EVERY_BIT >> (64 - self.field_bits)
        self.key_mask = EVERY_BIT >> max(0, 64 - self.key_bits)
        side: size = max(motion.rows, motion.cols)
        self.has_notes = self.key_bits + MOVER_BITS + 1 <= clz((side - 1) | 1)
        # Under no_reversals a move changes the other robots' fields too.
        self.fits = (
            2 <= self.robots <= GAME_ROBOTS
            and self.key_bits <= GAME_KEY_BITS
            and side <= GAME_SIDE
            and motion.keeps_heading == motion.no_rebounds
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def unpack(self, word: u64, poses: u32p) -> nothing:
        axes: u64 = word >> self.robots * self.field_bits
        robot: size
        for robot in range(self.robots):
            poses[robot] = (word >> robot * self.field_bits & self.field_mask) << self.axes_bits
            if self.axes_bits:
                poses[robot] |= axes >> 2 * robot & BOTH_AXES if robot < self.tracked else BOTH_AXES

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def with_pose(self, word: u64, robot: size, pose: u64) -> u64:
        """The word with one robot in another pose, and no note."""
        at: size = robot * self.field_bits
        word ^= ((word >> at ^ pose >> self.axes_bits) & self.field_mask) << at
        if robot < self.tracked:
            at = self.robots * self.field_bits + 2 * robot
            word ^= ((word >> at ^ pose) & BOTH_AXES) << at
        return word & self.key_mask

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def sort(self, words: u64p, count: size) -> nothing:
        """Put the robots that are alike in order: swapping two of them changes no distance."""
        _sort(words, count, self.first_alike, self.robots, self.field_bits)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def _sort(words: u64p, count: size, first: size, robots: size, bits: size) -> nothing:
    mask: u64 = EVERY_BIT >> (64 - bits)
    last: size
    robot: size
    i: size
    for last in range(first + 1, robots):
        for robot in range(last, first, -1):
            low: u64 = (robot - 1) * bits
            high: u64 = robot * bits
            for i in range(count):
                a: u64 = words[i] >> low & mask
                b: u64 = words[i] >> high & mask
                swap: u64 = a ^ b if a > b else 0
                words[i] ^= swap << low | swap << high
