"""Scenes in any format, and saving them."""

import os
import secrets
import shutil
import stat
from collections.abc import Iterable, Sequence
from pathlib import Path

from carom.model.errors import PuzzleError, printable
from carom.model.messages import Message
from carom.pictures import svg, terminal
from carom.pictures.compose import Composer
from carom.pictures.palette import palette_of
from carom.pictures.panels import panels_of
from carom.pictures.scene import Scene
from carom.pictures.sheet import sheet

PICTURE_FORMATS = ("svg", "png", "gif", "txt")

File = str | os.PathLike[str] | int  # a path, or the descriptor of an open file


def render(scenes: Sequence[Scene], format: str, theme: str) -> bytes:
    """Several scenes make a sheet, and so do the panels of one."""
    palette = palette_of(theme)
    if format == "txt":
        return "\n".join(map(_text, scenes)).encode()
    is_sheet = len(scenes) > 1 or len(panels_of(scenes[0])) > 1
    if format == "svg" and is_sheet:
        return svg.write(sheet(scenes, palette).as_one_drawing()).encode()
    if format == "svg":
        return svg.write(Composer(scenes[0], palette).drawing()).encode()

    from carom.pictures import animation, raster

    if scenes[0].language == "ko" and not raster.has_korean_font():  # it would show empty boxes
        scenes = [scene._replace(language="en") for scene in scenes]
    if format == "gif":
        return raster.gif(animation.frames(scenes[0], palette))
    if is_sheet:
        return raster.png_of_sheet(sheet(scenes, palette))
    return raster.png(Composer(scenes[0], palette).drawing())


def _text(scene: Scene) -> str:
    layout = terminal.layout_for(scene, 10**6, 10**6)
    spans = terminal.spans(scene, layout) if layout else []
    return ("".join(text for text, _ in spans) + scene.caption_text).rstrip() + "\n"


def format_of(path: Path) -> str:
    ending = path.suffix[1:].lower()
    if ending not in PICTURE_FORMATS:
        cause = Message("a picture's name must end in .svg, .png, .gif or .txt")
        raise PuzzleError(cause, source=printable(str(path)))
    return ending


def check_are_no_inputs(paths: Iterable[Path], inputs: Iterable[File]) -> None:
    """Refuse to write over a file that is read, by any of its names."""
    read = set(map(_identity, inputs)) - {None}
    for path in paths:
        if _identity(path) in read:
            hint = Message("choose another name for the output")
            cause = Message("this file is an input, and is never written over", hint=hint)
            raise PuzzleError(cause, source=printable(str(path)))


def _identity(file: File) -> tuple[int, int] | None:
    """What tells one regular file from another, through any links."""
    try:
        status = os.stat(file)
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def save(data: bytes, path: Path) -> None:
    """Whole or not at all: a failed write leaves what was there before.

    A file that is replaced keeps its permissions. They are set before any data is written.
    """
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".carom-{secrets.token_hex(6)}")
    try:
        if target.exists() and not target.is_file():  # a device or a pipe must not be replaced
            target.write_bytes(data)
            return
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.write(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
