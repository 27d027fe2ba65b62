"""What each contest site allows a program, and what it imports for it."""

from collections.abc import Mapping
from typing import NamedTuple


class Limits(NamedTuple):
    """For one input. The seconds are processor time."""

    seconds: float
    megabytes: float


class Allowance(NamedTuple):
    """How a site raises a problem's limits for a language: by a factor, and then by a sum."""

    time_factor: float = 1
    more_seconds: float = 0
    memory_factor: float = 1
    more_megabytes: float = 0

    def applied_to(self, limits: Limits) -> Limits:
        return Limits(
            limits.seconds * self.time_factor + self.more_seconds,
            limits.megabytes * self.memory_factor + self.more_megabytes,
        )


class Site(NamedTuple):
    usual_limits: Limits
    allowances: Mapping[str, Allowance] = {}
    imports_library: bool = False  # whether a solution may use the usual names without importing


SITES = {
    "boj": Site(
        Limits(2, 512),
        {
            "python": Allowance(3, 2, 2, 32),
            "java": Allowance(2, 1, 2, 16),
            "js": Allowance(3, 2, 2, 0),
        },
    ),
    # These two publish no memory limit, and LeetCode no time limit either.
    "programmers": Site(Limits(10, 1024)),
    "leetcode": Site(Limits(10, 1024), imports_library=True),
}
ANY_OTHER_SITE = Site(Limits(5, 1024))
