"""A search as contestants write it, to be run with one of its parts changed."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from typing import Any

STYLES = ("stack", "early stack", "recursion")  # beside the right one, "queue"


def search(
    start: Any,
    successors: Callable[[Any, set[Hashable]], Iterable[Any]],
    won: Callable[[Any], bool],
    style: str = "queue",
    marks: Callable[[Any], set[Hashable]] | None = None,
) -> int:
    """The answer, or -1. With `marks`, a state counts as visited when all of its marks are set."""
    seen: set[Hashable] = set()

    def is_new(state: Any) -> bool:
        before = len(seen)
        seen.update(marks(state) if marks else (state,))
        return len(seen) > before

    waiting = deque([(start, 0)])
    if style != "recursion":
        is_new(start)
    while waiting:
        state, depth = waiting.popleft() if style == "queue" else waiting.pop()
        if won(state):
            return depth
        if style == "recursion":
            if is_new(state):
                waiting += [(after, depth + 1) for after in successors(state, seen)][::-1]
            continue
        for after in successors(state, seen):
            if style == "early stack" and won(after):
                return depth + 1
            if (marks or after not in seen) and is_new(after):
                waiting.append((after, depth + 1))
    return -1
