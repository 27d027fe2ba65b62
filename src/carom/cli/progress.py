"""What long work shows on standard error: only on a terminal, and only after a while."""

import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Self

from carom import Progress
from carom.cli.output import say, translated, warn
from carom.model.messages import Message, joined
from carom.search import kernels

if TYPE_CHECKING:
    import rich.progress

SECONDS_BEFORE_PROGRESS = 0.3
SECONDS_BEFORE_KERNEL_WARNING = 1.0


class Meter:
    """Pass it as a search's `progress`, and call `advance` after each puzzle of a batch."""

    def __init__(self, count_total: Callable[[], int | None] = lambda: None) -> None:
        self.count_total = count_total
        self.began = time.perf_counter()
        self.on_terminal = sys.stderr.isatty()
        self.display: rich.progress.Progress | None = None
        self.checked_kernels = False
        self.done = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self.display:
            self.display.stop()
            self.display = None

    def __call__(self, progress: Progress) -> None:
        self.without_bound(
            progress, Message("optimum at least {bound}", bound=progress.lower_bound)
        )

    def without_bound(self, progress: Progress, *lead: Message) -> None:
        if progress.seconds >= SECONDS_BEFORE_KERNEL_WARNING and not self.checked_kernels:
            self.checked_kernels = True
            if not kernels.compiled():
                warn(
                    Message(
                        "the kernels are uncompiled, and so very slow",
                        hint=Message("reinstall with a C compiler"),
                    )
                )
        positions = Message("{count:,} positions", count=progress.positions)
        self.show(joined([*lead, positions, f"{progress.megabytes:,.0f} MB"]))

    def show_now(self) -> None:
        """For work that reports nothing until its first puzzle is done."""
        self.began -= SECONDS_BEFORE_PROGRESS
        self.show("")

    def advance(self) -> None:
        self.done += 1
        self.show("")

    def show(self, text: str) -> None:
        if not self.on_terminal or time.perf_counter() - self.began < SECONDS_BEFORE_PROGRESS:
            return
        display = self.display or self._start()
        done = say("{count:,} done", count=self.done) + "  " if self.done else ""
        text = translated(text) if isinstance(text, Message) else text
        display.update(display.task_ids[0], completed=self.done, description=done + text)

    def _start(self) -> "rich.progress.Progress":
        from rich import progress
        from rich.console import Console

        self.display = display = progress.Progress(
            progress.BarColumn(20),
            progress.TextColumn("{task.description}", markup=False),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True, soft_wrap=True),
            transient=True,
            redirect_stdout=sys.stdout.isatty(),  # so that results appear above the bar
        )
        display.add_task("", total=self.count_total())
        display.start()
        return display
