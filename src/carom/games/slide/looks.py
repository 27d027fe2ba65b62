"""What makes an ice puzzle pleasing: long slides all over the board, among few blocks."""

from collections.abc import Sequence

from carom.games.slide.rules import Slide
from carom.games.slide.setting import for_positions
from carom.model.board import BLOCK
from carom.search.budget import Budget

# What each adds to the roughness.
SHORTEST_SLIDE = 1.1  # of one cell. From a third of the board's side on, a slide adds nothing.
RIM_SLIDE = 0.55  # along the edge, where there is little to choose
UNUSED_BOARD = 4.0  # for all of it
EACH_BLOCK, EACH_TILE = 0.1, 0.35
ZONES = 4  # to a side. The route should cross each.


def roughness(rules: Slide, actions: Sequence[int]) -> float:
    board, setting = rules.board, for_positions(rules, False, Budget())
    rows, cols = board.rows, board.cols
    long = max(2, (rows + cols) / 6)
    blocks, crossed = board.cells.count(BLOCK), 0
    others = rows * cols - board.cells.count(0) - blocks + len(board.marks) + len(board.barriers)
    total = EACH_BLOCK * blocks + EACH_TILE * others
    for ends in setting.motion.trail(setting.start, actions):
        (top, left), (bottom, right) = divmod(min(ends), cols), divmod(max(ends), cols)
        if (lack := long - (bottom - top + abs(right - left))) > 0:
            total += SHORTEST_SLIDE * (lack / (long - 1)) ** 2
        if bottom == 0 or top == rows - 1 or left == right in (0, cols - 1):
            total += RIM_SLIDE
        zones = (2 << right * ZONES // cols) - (1 << min(left, right) * ZONES // cols)
        for zone in range(top * ZONES // rows, bottom * ZONES // rows + 1):
            crossed |= zones << ZONES * zone
    return total + UNUSED_BOARD * (1 - crossed.bit_count() / ZONES**2)
