"""The only compiled code: flat buffers in, numbers out.

Each kernel is Python that Cython compiles. Where it was not compiled, or with CAROM_UNCOMPILED=1
in the environment, the same source runs as it is.
"""

import os
import sys
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import find_spec

if os.environ.get("CAROM_UNCOMPILED", "0") not in ("", "0"):
    sys.path_importer_cache[__path__[0]] = FileFinder(__path__[0], (SourceFileLoader, [".py"]))


def compiled() -> bool:
    spec = find_spec(f"{__name__}.lists")
    return spec is not None and not isinstance(spec.loader, SourceFileLoader)
