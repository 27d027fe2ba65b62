"""Limits on a search, for a front end that shows its progress and says why it stopped."""

from carom.search.budget import Budget, LimitReached
from carom.search.solver import STOPS, reason_for

__all__ = ["STOPS", "Budget", "LimitReached", "reason_for"]


def kernels_are_compiled() -> bool:
    from carom.search.kernels import compiled

    return compiled()
