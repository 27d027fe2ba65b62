"""Every packed word and every size that two kernels share, each defined once.

A call into another compiled module cannot be inlined. So `setup.py` turns the numbers here into C
constants and the functions into inline C functions, for every kernel, and runs the assertions.
"""

from carom.model import board
from carom.model.limits import MAX_CELLS, MAX_CELLS_FOR_SEVERAL, MAX_ROBOTS
from carom.search.kernels._c import EVERY_BIT, flag, size, u8, u8p, u32, u64

# The frontier hands out one chunk at a time, and each search works on that as one batch.
BATCH = 256
H_VALUES = 32  # the frontier has a stack for each h below this. Larger ones share the last.
MAX_H = H_VALUES - 1  # where the helper tables are cut off
assert BATCH & (BATCH - 1) == 0 and BATCH % 64 == 0


# A board has a byte for each cell, as `carom.model.board` defines it.
BLOCK, FLOOR, HOLE = board.BLOCK, board.FLOOR, board.HOLE
WALL_RIGHT, WALL_DOWN = board.WALL_RIGHT, board.WALL_DOWN


def is_floor(cell: u8) -> flag:
    return cell & FLOOR != 0


def is_hole(cell: u8) -> flag:
    return cell & HOLE != 0


def step_of(direction: size, cols: size) -> size:
    return (cols if direction < 2 else 1) * (1 if direction & 1 else -1)


def is_open(cells: u8p, rows: size, cols: size, row: size, col: size, direction: size) -> flag:
    """Whether no edge, wall or block lies between a cell and its neighbour."""
    cell: size = row * cols + col
    if cells[cell] & BLOCK:
        return False
    if direction == 0:
        return row > 0 and not cells[cell - cols] & (BLOCK | WALL_DOWN)
    if direction == 1:
        return row < rows - 1 and not (cells[cell] & WALL_DOWN or cells[cell + cols] & BLOCK)
    if direction == 2:
        return col > 0 and not cells[cell - 1] & (BLOCK | WALL_RIGHT)
    return col < cols - 1 and not (cells[cell] & WALL_RIGHT or cells[cell + 1] & BLOCK)


# A cell's *exits* are one byte, with two bits for each direction.
LEAVES, HALTS = 1, 16


def can_leave(exits: u8, direction: size) -> flag:
    """Whether a robot can enter the next cell in that direction, and live."""
    return exits & (LEAVES << direction) != 0


def halts(exits: u8, direction: size) -> flag:
    """Whether the board alone ends a slide in that direction here."""
    return exits & (HALTS << direction) != 0


def pair_index(high: u32, low: u32) -> u32:
    """The row of the two-helper table for helpers on those cells, where high > low."""
    return (high * (high - 1) >> 1) + low


# The game kernel. A cell is one byte, `GAME_SIDE * row + col`, and a position is one word:
#
#     bytes 0-3  the helpers        byte 5  where the last move began
#     byte 4     the runner         byte 6  where it ended
#     byte 7     the axes that the runner has travelled (bits 0-1), and had before it (bits 2-3)
GAME_SIDE = 16
GAME_CELLS = GAME_SIDE * GAME_SIDE
RUNNER, BEGAN, ENDED, AXES = 4, 5, 6, 7
GAME_ROBOTS = RUNNER + 1
BOTH_AXES = 3
GAME_CHILDREN = 4 * GAME_ROBOTS * BATCH  # of one batch, at most
assert GAME_CELLS == 1 << 8

# Where each of `fanout`'s lanes begins. The first eight hold those bytes of a batch's positions.
RUNNER_LANE, BEGAN_LANE, ENDED_LANE, AXES_LANE = (i * BATCH for i in (RUNNER, BEGAN, ENDED, AXES))
LOW_LANE, HIGH_LANE = 8 * BATCH, 9 * BATCH  # the ends of the last move's path
COLUMN_LANE = 10 * BATCH  # 15 if that path is vertical, else 0
BEYOND_LANE = 11 * BATCH  # the cell after its end
BACK_LANE = 12 * BATCH  # its axis, if going back is pointless
TARGETS_LANE = 13 * BATCH  # four lanes, by direction
WANTED_LANE = 17 * BATCH
LANE_BYTES = 18 * BATCH


def byte_of(position: u64, index: size) -> u64:
    return position >> 8 * index & 255


def helpers_of(position: u64) -> u32:
    return position & (EVERY_BIT >> (64 - 8 * RUNNER))


def with_helpers(position: u64, a: u32, b: u32, c: u32, d: u32) -> u64:
    return position >> 8 * RUNNER << 8 * RUNNER | a | b << 8 | c << 16 | d << 24


def axes_of(position: u64) -> u64:
    return position >> 8 * AXES & BOTH_AXES


def earlier_axes_of(position: u64) -> u64:
    return position >> (8 * AXES + 2) & BOTH_AXES


def gained_no_axis(axes_byte: u8) -> flag:
    return axes_byte & BOTH_AXES == axes_byte >> 2


def robots_of(position: u64) -> u64:
    return position & (EVERY_BIT >> (64 - 8 * GAME_ROBOTS))


def key_of(position: u64) -> u64:
    """The bits by which two positions differ: the robots, and the runner's axes."""
    axes: u64 = BOTH_AXES
    return position & (robots_of(EVERY_BIT) | axes << 8 * AXES)


def game_position(robots: u64, began: u64, ended: u64, axes: u64, earlier_axes: u64) -> u64:
    last_move: u64 = began << 8 * BEGAN | ended << 8 * ENDED
    return robots | last_move | (axes | earlier_axes << 2) << 8 * AXES


def robots_after(position: u64, robot: size, began: u64, ended: u64) -> u64:
    return robots_of(position) ^ (began ^ ended) << 8 * robot


# The general kernel. An *arrival* is a parent node, g and an action. An *edge* is a parent node,
# a child node and an action. The action is lowest in both.
ACTION_BITS, NODE_BITS, G_BITS = 7, 28, 28
MAX_ACTIONS = 1 << ACTION_BITS
MAX_NODES = 1 << NODE_BITS
KEY_WORDS = 11  # for a position's poses
POSES = MAX_ROBOTS
assert ACTION_BITS + G_BITS + NODE_BITS <= 64 and G_BITS == NODE_BITS
assert 4 * POSES <= MAX_ACTIONS
assert KEY_WORDS * (64 // ((MAX_CELLS_FOR_SEVERAL - 1).bit_length() + 5)) >= POSES


def arrival_word(parent: u64, g: u64, action: u64) -> u64:
    return (parent << G_BITS | g) << ACTION_BITS | action


def edge_word(arrival: u64, child: u64) -> u64:
    return arrival_word(parent_of(arrival), child, action_of(arrival))


def parent_of(word: u64) -> size:
    return word >> (G_BITS + ACTION_BITS)


def g_of(arrival: u64) -> size:
    return arrival >> ACTION_BITS & (MAX_NODES - 1)


def child_of(edge: u64) -> size:
    return g_of(edge)


def action_of(word: u64) -> size:
    return word & (MAX_ACTIONS - 1)


CELL_BITS = 27  # for the index of any cell
assert MAX_CELLS <= 1 << CELL_BITS
