"""`draw`."""

import os
from pathlib import Path
from typing import Any

from carom.formats.reading import parse
from carom.model.errors import PuzzleError, quote
from carom.model.result import Result
from carom.pictures import files
from carom.pictures.staging import Overlays, stage
from carom.search.budget import Budget, LimitReached


class Svg(str):
    """SVG text, which a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


class Pixels(bytes):
    """A PNG or GIF file's bytes, which a notebook shows as a picture."""

    def _repr_html_(self) -> str:
        from base64 import b64encode

        kind = "gif" if self.startswith(b"GIF") else "png"
        return f'<img alt="A puzzle" src="data:image/{kind};base64,{b64encode(self).decode()}">'


def draw(
    puzzle: Any,
    path: str | os.PathLike[str] | None = None,
    *,
    format: str | None = None,
    solution: bool = False,
    distances: bool = False,
    traps: bool = False,
    search: bool = False,
    theme: str = "light",
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> str | bytes:
    """A picture of a puzzle, or of a Result with its route. With a `path`, it is saved too.

    `format` is "svg" or "txt", which give text, or "png" or "gif", which give bytes. By default
    it follows the path's ending, or is "svg". A limit raises TimeoutError or MemoryError.
    """
    format = format or ("svg" if path is None else files.format_of(Path(path)))
    if format not in files.PICTURE_FORMATS:
        raise PuzzleError(f"there is no picture format {quote(format)}; use svg, png, gif or txt")
    known = None
    if isinstance(puzzle, Result):
        if puzzle.puzzle is None:
            raise PuzzleError(f"this result has no puzzle to draw: {puzzle.message}")
        known = puzzle.moves if puzzle.status == "solved" else None
        puzzle, solution = puzzle.puzzle, solution or known is not None
    overlays = overlays_for(format, Overlays(solution, distances, traps, search))
    try:
        scene = stage(parse(puzzle), overlays, Budget(time_limit, memory_limit), known)
    except LimitReached as stop:
        kind = TimeoutError if stop.reason == "time" else MemoryError
        raise kind(f"the search for the picture reached its {stop.reason} limit") from None
    data = files.render(scene, format, theme)
    if path is not None:
        files.save(data, Path(path))
    if format in ("png", "gif"):
        return Pixels(data)
    return Svg(data.decode()) if format == "svg" else data.decode()


def overlays_for(format: str | None, asked: Overlays) -> Overlays:
    """An animation with nothing else to show plays the solution."""
    return Overlays(solution=True) if format == "gif" and not any(asked) else asked
