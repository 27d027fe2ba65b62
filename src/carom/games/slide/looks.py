"""What makes an ice puzzle pleasing: long slides all over the board, among few blocks."""

from collections.abc import Iterable, Sequence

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
    long_enough = max(2, (rows + cols) / 6)
    total = _clutter(rules.board)
    crossed_zones = 0  # a bit for each
    for ends in _slides(rules, actions):
        top, left = divmod(min(ends), cols)
        bottom, right = divmod(max(ends), cols)
        shortfall = long_enough - (bottom - top + abs(right - left))
        if shortfall > 0:
            total += SHORTEST_SLIDE * (shortfall / (long_enough - 1)) ** 2

        is_in_outer_row = bottom == 0 or top == rows - 1
        is_in_outer_column = left == right and left in (0, cols - 1)
        if is_in_outer_row or is_in_outer_column:
            total += RIM_SLIDE

        first_zone, last_zone = min(left, right) * ZONES // cols, right * ZONES // cols
        zones_in_a_row = (2 << last_zone) - (1 << first_zone)
        for zone_row in range(top * ZONES // rows, bottom * ZONES // rows + 1):
            crossed_zones |= zones_in_a_row << (ZONES * zone_row)
    return total + UNUSED_BOARD * (1 - crossed_zones.bit_count() / ZONES**2)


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
