"""What makes an ice puzzle pleasing: long slides all over the board, among few blocks."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from carom.games.slide.kernel_input import input_for_positions
from carom.games.slide.kernels import KNOWN
from carom.games.slide.rules import Slide
from carom.model.board import BLOCK, Board
from carom.rules.base import Rules
from carom.rules.route import Route
from carom.search.budget import Budget

# What each of these adds to the roughness.
SHORTEST_SLIDE = 1.1  # of one cell. From a third of the board's side on, a slide adds nothing.
RIM_SLIDE = 0.55  # along the edge, where there is little to choose
UNUSED_BOARD = 4.0  # if the route crossed none of it
EACH_BLOCK = 0.1
EACH_OTHER_TILE = 0.35

ZONES = 4  # The board is cut into so many zones each way, and the route should cross them all.


def roughness(rules: Rules, actions: Sequence[int]) -> float:
    rows, cols = rules.board.rows, rules.board.cols
    total = _clutter(rules.board)
    crossed_zones = 0
    for one_end, other_end in _slides(rules, actions):
        flaws, zones = _rated(one_end, other_end, rows, cols)
        total += flaws
        crossed_zones |= zones
    return total + UNUSED_BOARD * (1 - crossed_zones.bit_count() / ZONES**2)


@lru_cache(2**14)
def _rated(one_end: int, other_end: int, rows: int, cols: int) -> tuple[float, int]:
    """What one slide adds to the roughness, and a bit for each zone that it crosses."""
    top, left = divmod(min(one_end, other_end), cols)
    bottom, right = divmod(max(one_end, other_end), cols)
    long_enough = max(2, (rows + cols) / 6)
    shortfall = max(0, long_enough - (bottom - top + abs(right - left)))
    flaws = SHORTEST_SLIDE * (shortfall / (long_enough - 1)) ** 2

    is_in_outer_row = bottom == 0 or top == rows - 1
    is_in_outer_column = left == right and left in (0, cols - 1)
    if is_in_outer_row or is_in_outer_column:
        flaws += RIM_SLIDE

    first_zone, last_zone = min(left, right) * ZONES // cols, right * ZONES // cols
    zones_in_a_row = (2 << last_zone) - (1 << first_zone)
    zone_rows = range(top * ZONES // rows, bottom * ZONES // rows + 1)
    return flaws, sum(zones_in_a_row << (ZONES * row) for row in zone_rows)


def _slides(rules: Rules, actions: Sequence[int]) -> Iterable[Sequence[int]]:
    """The indexes of the cells on which each move's slide begins and ends."""
    if isinstance(rules, Slide) and rules.features <= KNOWN:
        given = input_for_positions(rules, False, Budget())
        trail: Iterable[Sequence[int]] = given.motion.trail(given.start, actions)
        return trail
    tracks = (move.tracks[0] for move in Route(rules, actions))
    return ([rules.board.index(pose.cells[0]) for pose in (t.before, t.after)] for t in tracks)


def _clutter(board: Board) -> float:
    blocks = board.cells.count(BLOCK)
    others = len(board.cells) - board.cells.count(0) - blocks + len(board.marks)
    return EACH_BLOCK * blocks + EACH_OTHER_TILE * others
