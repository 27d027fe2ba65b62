"""Scenes in any format, and saving them."""

import os
import secrets
from collections.abc import Sequence
from pathlib import Path

from carom.model.errors import PuzzleError, printable
from carom.pictures import svg, terminal
from carom.pictures.compose import Composer
from carom.pictures.palette import palette_of
from carom.pictures.scene import Scene
from carom.pictures.sheet import sheet

PICTURE_FORMATS = ("svg", "png", "gif", "txt")


def render(scenes: Sequence[Scene], format: str, theme: str) -> bytes:
    """Several scenes make a sheet."""
    palette = palette_of(theme)
    if format == "txt":
        return "\n".join(map(_text, scenes)).encode()
    if format == "gif":
        from carom.pictures import animation, raster

        return raster.gif(animation.frames(scenes[0], palette))
    drawing = sheet(scenes, palette) if len(scenes) > 1 else Composer(scenes[0], palette).drawing()
    if format == "svg":
        return svg.write(drawing).encode()
    from carom.pictures import raster

    return raster.png(drawing)


def _text(scene: Scene) -> str:
    layout = terminal.layout_for(scene, 10**6, 10**6)
    spans = terminal.spans(scene, layout) if layout else []
    return ("".join(text for text, _ in spans) + scene.caption).rstrip() + "\n"


def format_of(path: Path) -> str:
    if (ending := path.suffix[1:].lower()) not in PICTURE_FORMATS:
        cause = "a picture's name must end in .svg, .png, .gif or .txt"
        raise PuzzleError(cause, source=printable(str(path)))
    return ending


def save(data: bytes, path: Path) -> None:
    """Whole or not at all: a failed write leaves what was there before."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".carom-{secrets.token_hex(6)}")
    try:
        if target.exists() and not target.is_file():  # a device or a pipe must not be replaced
            target.write_bytes(data)
            return
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
