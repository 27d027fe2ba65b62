"""The largest input that Carom takes, and how work is asked to stop."""

from typing import Protocol

from carom.model.errors import PuzzleError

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
            f"a board needs at least one row and one column, not {rows}×{cols}",
            field="rows" if rows < 1 else "cols",
        )
    if rows * cols > MAX_CELLS:
        raise PuzzleError(
            f"a {rows}×{cols} board is past the limit of 100 million cells", field="rows"
        )


def check_robot_count(robots: int, cells: int) -> None:
    if robots > MAX_ROBOTS:
        raise PuzzleError(
            f"{robots} robots are past the limit of {MAX_ROBOTS} robots", field="robots"
        )
    if robots > 1 and cells > MAX_CELLS_FOR_SEVERAL:
        raise PuzzleError(
            f"{cells:,} cells are past the limit of {MAX_CELLS_FOR_SEVERAL:,} cells "
            "for several robots",
            field="robots",
        )
