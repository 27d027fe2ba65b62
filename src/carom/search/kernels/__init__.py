"""The only compiled code: flat buffers in, numbers out.

Each kernel is Python that Cython compiles. Where it was not compiled, or with CAROM_UNCOMPILED=1
in the environment, the same source runs as it is.
"""

import os
import sys
from importlib.machinery import FileFinder, SourceFileLoader

if os.environ.get("CAROM_UNCOMPILED", "0") not in ("", "0"):
    sys.path_importer_cache[__path__[0]] = FileFinder(__path__[0], (SourceFileLoader, [".py"]))


def compiled() -> bool:
    from carom.search.kernels import lists

    return not lists.__file__.endswith(".py")
