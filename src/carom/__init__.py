"""The fewest moves for robots on a grid, with proof.

>>> import carom
>>> carom.min_moves(["...D..R", ".D.G...", "....D.D", "D....D.", "..D...."])
7
"""

import lazy_loader

from carom.model.pickling import INTERNAL_NAMES, restore_old_paths

__version__ = "1.2.0"

# `__init__.pyi` lists the names. Each is loaded on first use, which keeps start-up short.
__getattr__, __dir__, _names = lazy_loader.attach_stub(__name__, __file__)
__all__ = [name for name in _names if name not in INTERNAL_NAMES]

restore_old_paths()
