"""Keeps saved pickles readable while modules move.

A pickle names each class by its module. New pickles name only `carom.X`, and older ones name the
module in which the class was defined at the time.
"""

import sys
from typing import TypeVar

Class = TypeVar("Class", bound=type)

# `carom` has these names only so that pickles can find them.
INTERNAL_NAMES = (
    "Doubt",
    "Message",
    "OutOfMemory",
    "Route",
    "Slider",
    "TargetOptimum",
    "Walker",
    "World",
)
# Modules that older pickles name, and that no longer exist. Add to it when you move a value.
OLD_MODULES = ("carom.api.positions",)


def pickled_from_carom(cls: Class) -> Class:
    """Make pickles name this class as `carom.X`. It must be listed in `carom/__init__.pyi`."""
    cls.__module__ = "carom"
    return cls


def restore_old_paths() -> None:
    """Let each old module's name stand for `carom`, which has every class that can be pickled."""
    for name in OLD_MODULES:
        sys.modules[name] = sys.modules["carom"]
