"""Hands a pivot puzzle to its kernel."""

from carom.rules.base import Rules
from carom.search.budget import Budget
from carom.search.kernels import pivot
from carom.search.mirroring import MIRRORED_STEPS, view_of
from carom.search.shortest import Found, Kernel

KNOWN = frozenset({"blocks"})
KERNELS = (Kernel("carom.games.pivot.kernels:search", KNOWN),)
# In a mirror, a turn keeps the end about which it turns, and changes its sense.
MIRRORED_ACTIONS = MIRRORED_STEPS + bytes([5, 4, 7, 6])


def search(rules: Rules, budget: Budget) -> Found | None:
    view = view_of(rules.board, budget)
    first, last = rules.start[0].cells
    is_upright = first[1] == last[1]
    if view.is_mirrored:
        is_upright = not is_upright
    start, goal = view.index_of(last), view.index_of(rules.puzzle.goals[0].cell)

    actions = pivot.search(view.cells, view.rows, view.cols, start, is_upright, goal, budget, True)
    if actions is None:
        return None
    return Found(view.board_actions(actions, MIRRORED_ACTIONS), len(actions))
