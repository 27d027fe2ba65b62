"""`draw`."""

import os
from base64 import b64encode
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from carom.api.position import Position, PuzzleLike, rules_of
from carom.formats.grids.legend import LegendLike
from carom.machine.saving import check_outputs, save
from carom.model.errors import PuzzleError, quote
from carom.model.messages import Message
from carom.model.puzzle import Puzzle
from carom.model.result import Result
from carom.pictures import sheet
from carom.pictures.overlays import Overlays, scene_with
from carom.pictures.rendering import PICTURE_FORMATS, format_of, render
from carom.pictures.scene import Scene
from carom.rules.route import Route
from carom.search.budget import Budget, builtin_errors


class Svg(str):
    """SVG text, which a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


class Pixels(bytes):
    """A PNG or GIF file's bytes, which a notebook shows as a picture."""

    def _repr_html_(self) -> str:
        kind = "gif" if self.startswith(b"GIF") else "png"
        return f'<img alt="A puzzle" src="data:image/{kind};base64,{b64encode(self).decode()}">'


def draw(
    puzzle: PuzzleLike | Result | Iterable[Puzzle | Position | Result],
    path: str | os.PathLike[str] | None = None,
    *,
    rules: str | None = None,
    legend: LegendLike | None = None,
    format: str | None = None,
    solution: bool = False,
    distances: bool = False,
    traps: bool = False,
    search: bool = False,
    theme: str = "light",
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> str | bytes:
    """A picture of a puzzle, a Position, or a Result with its route. A `path` saves it too.

    Several of those, in a list or as `generate` gives them, are put on one sheet.

    `format` is "svg" or "txt", which give text, or "png" or "gif", which give bytes. By default
    it follows the path's ending, or is "svg". A limit raises TimeoutError or MemoryError.
    """
    format = format or ("svg" if path is None else format_of(Path(path)))
    if format not in PICTURE_FORMATS:
        raise PuzzleError(
            Message(
                "there is no picture format {format}",
                format=quote(format),
                hint=Message("use svg, png, gif or txt"),
            )
        )
    overlays = Overlays(solution, distances, traps, search)
    with builtin_errors():
        subjects = for_one_page(_each(puzzle), format)
        scenes = []
        for subject in subjects:
            if not isinstance(subject, Result):
                subject = rules_of(subject, rules, legend)
            scenes.append(scene_for(subject, format, overlays, Budget(time_limit, memory_limit)))
    data = render(scenes, format, theme)
    if path is not None:
        files = [each for each in subjects if isinstance(each, os.PathLike)]
        sources = filter(None, (scene.rules.puzzle.source for scene in scenes))
        check_outputs([Path(path)], [*files, *sources])
        save(data, Path(path))
    if format in ("png", "gif"):
        return Pixels(data)
    return Svg(data.decode()) if format == "svg" else data.decode()


def _each(subject: Any) -> Iterable[Any]:
    """A list may also be one puzzle's rows."""
    items = list(subject) if isinstance(subject, Iterator) else subject
    is_pack = isinstance(items, list | tuple) and items
    return items if is_pack and isinstance(items[0], Puzzle | Position | Result) else [items]


def for_one_page(subjects: Iterable[Any], format: str) -> list[Any]:
    """Raises PuzzleError, before any search, if they are too many."""
    page, cells = [], 0
    for subject in subjects:
        page.append(subject)
        board = getattr(getattr(subject, "puzzle", subject), "board", None)
        cells += len(board.cells) if board else 0
        if len(page) > 1 and format == "gif":
            raise PuzzleError(
                Message(
                    "a GIF shows one puzzle", hint=Message("put {} in the name, for their numbers")
                )
            )
        if len(page) > 1 and cells > sheet.MAX_CELLS:
            hint = Message("put {} in the name, for their numbers")
            raise PuzzleError(
                Message("a sheet holds {most:,} cells", most=sheet.MAX_CELLS, hint=hint)
            )
    return page


def scene_for(subject: Any, format: str | None, overlays: Overlays, budget: Budget) -> Scene:
    """Raises LimitReached at a limit."""
    known = None
    if isinstance(subject, Result):
        if subject.puzzle is None:
            raise PuzzleError(
                Message("this result has no puzzle to draw: {message}", message=subject.message)
            )
        if subject.status == "solved":
            known, overlays = subject.moves, overlays._replace(solution=True)
        subject = subject.moves.rules if isinstance(subject.moves, Route) else subject.puzzle
    if format == "gif" and not any(overlays):  # an animation has to show something
        overlays = Overlays(solution=True)
    return scene_with(rules_of(subject), overlays, budget, known)
