"""What a long search shows on standard error while it runs."""

import sys
from typing import TYPE_CHECKING, Self

from carom.cli.output import warn
from carom.search.budget import Progress

if TYPE_CHECKING:
    from rich.status import Status

PATIENCE = 0.3  # seconds before anything is shown
SLOW = 1.0


class SearchMeter:
    """Pass it as a search's `progress`, inside a `with` that ends before the result is printed."""

    def __init__(self) -> None:
        self.status: Status | None = None
        self.checked_kernels = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self.status:
            self.status.stop()
            self.status = None

    def __call__(self, progress: Progress) -> None:
        if progress.seconds >= SLOW and not self.checked_kernels:
            from carom.search.kernels import compiled

            self.checked_kernels = True
            if not compiled():
                warn("the kernels are uncompiled, and so very slow; reinstall with a C compiler")
        if progress.seconds >= PATIENCE:
            self.show(
                f"at least {progress.lower_bound} moves · {progress.positions:,} positions · "
                f"{progress.megabytes:,.0f} MB · {progress.seconds:.0f} s"
            )

    def show(self, text: str) -> None:
        if self.status:
            self.status.update(text)
        elif sys.stderr.isatty():
            from rich.console import Console

            self.status = Console(stderr=True).status(text)
            self.status.start()
