"""`check`."""

import os
from collections.abc import Iterator
from typing import Any

from carom.api.positions import rules_of
from carom.api.solving import raise_on_ctrl_c
from carom.design import checking
from carom.design.checking import Check
from carom.design.order import moves_of
from carom.model.errors import PuzzleError, printable
from carom.model.messages import Message
from carom.search.budget import Budget

__all__ = ["Check", "moves_of"]

# What lies beside levels in a folder, and is none.
OTHER_ENDINGS = (".svg", ".png", ".gif", ".jpg", ".jpeg", ".pdf")
OTHER_NAMES = (".", "readme", "license", "licence")


def check(
    puzzle: Any,
    *,
    moves: int | tuple[int, int] | range | str | None = None,
    unique: bool = False,
    trap_free: bool = False,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Check:
    """Whether a level has a route, any "optimal" stored with it is right, and it is as asked."""
    found = check_within(Budget(time_limit, memory_limit), puzzle, moves, unique, trap_free)
    raise_on_ctrl_c(found.reason, None)
    return found


def check_within(budget: Budget, puzzle: Any, moves: Any, unique: bool, trap_free: bool) -> Check:
    """Like `check`, but Ctrl-C gives the part that is done."""
    wanted = None if moves is None else moves_of(moves)
    return checking.check(rules_of(puzzle), budget, wanted, unique, trap_free)


def level_files(source: str) -> list[str]:
    """Those in a folder and below it, by name. Anything but a folder stands for itself."""
    if not os.path.isdir(source):
        return [source]
    if not (found := list(_files_in(source))):
        raise PuzzleError(Message("this folder holds no levels"), source=printable(source))
    return found


def _files_in(folder: str) -> Iterator[str]:
    for name in sorted(os.listdir(folder)):
        if not (name.lower().startswith(OTHER_NAMES) or name.lower().endswith(OTHER_ENDINGS)):
            path = os.path.join(folder, name)
            yield from _files_in(path) if os.path.isdir(path) else [path]
