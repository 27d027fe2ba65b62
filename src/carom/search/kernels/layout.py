"""Every packed word and every size that two kernels share, each defined once.

A call into another compiled module cannot be inlined. So `setup.py` turns the numbers here into C
constants and the functions into inline C functions, for every kernel, and runs the assertions.
"""

from carom.model import board
from carom.model.limits import MAX_CELLS, MAX_CELLS_FOR_SEVERAL, MAX_ROBOTS
from carom.search.kernels._c import flag, size, u8, u8p, u32, u64

# The frontier hands out one chunk at a time, and each search works on that as one batch.
BATCH = 256
NEVER = 0xFFFF  # the free-stop distance of a cell from which there is no way
H_VALUES = 32  # the frontier has a stack for each h below this. Larger ones share the last.
MAX_H = H_VALUES - 1  # where the helper tables are cut off
assert BATCH & (BATCH - 1) == 0 and BATCH % 64 == 0


# A board has a byte for each cell, as `carom.model.board` defines it.
BLOCK, FLOOR, HOLE = board.BLOCK, board.FLOOR, board.HOLE
WALL_RIGHT, WALL_DOWN = board.WALL_RIGHT, board.WALL_DOWN
# For `slider` and `motion`, its top three bits say what else lies there. A teleporter stops a
# slide, so it has the FLOOR bit too.
MARK_SHIFT = 5
TELEPORTER, ONE_WAY = 1, 4  # the second is followed by the direction, in two bits
assert BLOCK | FLOOR | HOLE | WALL_RIGHT | WALL_DOWN < 1 << MARK_SHIFT


def is_floor(cell: u8) -> flag:
    return cell & FLOOR != 0


def is_hole(cell: u8) -> flag:
    return cell & HOLE != 0


def is_teleporter(cell: u8) -> flag:
    return cell >> MARK_SHIFT == TELEPORTER


def bars(cell: u8, direction: size) -> flag:
    """Whether it is a one-way cell that leads another way."""
    return cell >> MARK_SHIFT >= ONE_WAY and cell >> MARK_SHIFT != ONE_WAY + direction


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


# What `lines` keeps beside the numbers of cells, of which its boards have few.
BY_BOARD, BY_NOTHING, NEW_PATH = 0xFFFF, 0xFFFE, 0x8000
PLAIN = MAX_ROBOTS  # the number of a robot that every barrier turns
TABLE_CELLS = 1024
assert TABLE_CELLS <= NEW_PATH


def pair_index(high: u32, low: u32) -> u32:
    """The row of the two-helper table for helpers on those cells, where high > low."""
    return (high * (high - 1) >> 1) + low


# The game kernel. `packing` describes its words.
GAME_ROBOTS = 7
GAME_SIDE = 127  # a row or a column takes a byte, less one bit for SPECIAL
SPECIAL = 128
GAME_CHILDREN = 4 * GAME_ROBOTS * BATCH  # of one batch, at most
GAME_KEY_BITS = 58  # the rest is for g
MOVER_BITS = 3
BOTH_AXES = 3
assert GAME_ROBOTS < 1 << MOVER_BITS

# Where each of `fanout`'s lanes begins. A place takes two, for its row and its column.
MOVER_LANE = 0  # the robot that made the last move, plus 1; or 0
SIDEWAYS_LANE = BATCH
ORIGIN_LANE = 2 * BATCH  # the row or the column in which that move began
LAST_HEADING_LANE = 3 * BATCH  # its direction plus 1
BEGAN_LANE, ENDED_LANE = 4 * BATCH, 6 * BATCH
BEYOND_LANE = 8 * BATCH  # the place after its end
LOW_LANE, HIGH_LANE = 10 * BATCH, 12 * BATCH  # the ends of its path
# These are for the robot whose moves are being made.
STOPS_LANE, TARGETS_LANE = 14 * BATCH, 18 * BATCH  # by direction: without the others, and with
HEADING_LANE = 22 * BATCH  # its heading plus 1, if it may not go back
UNTURNED_LANE = 23 * BATCH
EXEMPT_LANE = 24 * BATCH  # whether no move of it is left out for the order of moves
WANTED_LANE = 25 * BATCH
PLACES_LANE = 26 * BATCH  # of each robot
LANE_BYTES = PLACES_LANE + 2 * GAME_ROBOTS * BATCH


# A *set* has a bit for each cell of a board of up to 16×16, in four words of four rows each.
SET_SIDE = 16
SET_CELLS = SET_SIDE * SET_SIDE
SET_WORDS = SET_CELLS // 64
SET_BYTES = SET_CELLS // 8


# The general kernel. An *arrival* is a parent node, g and an action. An *edge* is a parent node,
# a child node and an action. The action is lowest in both.
ACTION_BITS, NODE_BITS, G_BITS = 7, 28, 28
MAX_ACTIONS = 1 << ACTION_BITS
MAX_NODES = 1 << NODE_BITS
KEY_WORDS = 11  # for a position's poses
POSES = MAX_ROBOTS
assert ACTION_BITS + G_BITS + NODE_BITS <= 64 and G_BITS == NODE_BITS
assert 4 * POSES <= MAX_ACTIONS
assert MAX_CELLS_FOR_SEVERAL <= 1 << 14  # the queue of FreeStops has 16 bits, and needs two more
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
