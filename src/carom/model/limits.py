"""The largest input that Carom takes, and how work is asked to stop."""

from typing import Protocol

from carom.model.errors import PuzzleError
from carom.model.messages import Message

MAX_CELLS = 100_000_000
MAX_ROBOTS = 32
MAX_CELLS_FOR_SEVERAL = 16_384
MAX_SIDE_FOR_SEVERAL = 128  # of a square board
MAX_TEXT_BYTES = 256 * 2**20
MAX_JOBS = 1024


class Flag(Protocol):
    """Anything that can ask a search to stop, such as a `threading.Event`."""

    def is_set(self) -> bool: ...


def check_size(rows: int, cols: int) -> None:
    if rows < 1 or cols < 1:
        raise PuzzleError(
            Message(
                "a board needs at least one row and one column, not {rows}×{cols}",
                rows=rows,
                cols=cols,
            ),
            field="rows" if rows < 1 else "cols",
        )
    if rows * cols > MAX_CELLS:
        raise PuzzleError(
            Message(
                "a {rows}×{cols} board is past the limit of 100 million cells", rows=rows, cols=cols
            ),
            field="rows",
        )


def check_robot_count(robots: int, cells: int) -> None:
    if robots > MAX_ROBOTS:
        raise PuzzleError(
            Message(
                "{count} robots are past the limit of {most} robots",
                count=robots,
                most=MAX_ROBOTS,
            ),
            field="robots",
        )
    if robots > 1 and cells > MAX_CELLS_FOR_SEVERAL:
        raise PuzzleError(
            Message(
                "{cells:,} cells are past the limit of {most:,} cells for several robots",
                cells=cells,
                most=MAX_CELLS_FOR_SEVERAL,
            ),
            field="robots",
        )
