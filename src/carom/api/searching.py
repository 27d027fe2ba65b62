"""Limits on a search, for a front end that shows its progress and says why it stopped."""

from contextlib import AbstractContextManager

from carom.search.budget import Budget, LimitReached, stop_message
from carom.search.solver import STOPS, reason_for

__all__ = ["STOPS", "Budget", "LimitReached", "reason_for", "stop_message"]


def kernels_are_compiled() -> bool:
    from carom.search.kernels import compiled

    return compiled()


def capped(megabytes: float) -> AbstractContextManager[None]:
    """For a program that owns its process."""
    from carom.machine import memory

    return memory.capped(megabytes)
