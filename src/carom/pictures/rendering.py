"""Scenes as the bytes of a picture in any format."""

from collections.abc import Sequence
from pathlib import Path

from carom.model.errors import PuzzleError, printable
from carom.model.messages import Message
from carom.pictures import svg, terminal
from carom.pictures.compose import Composer
from carom.pictures.palette import Palette, palette_of
from carom.pictures.panels import panels_of
from carom.pictures.scene import Scene
from carom.pictures.shapes import Drawing
from carom.pictures.sheet import Sheet, sheet

PICTURE_FORMATS = ("svg", "png", "gif", "txt")


def render(scenes: Sequence[Scene], format: str, theme: str) -> bytes:
    palette = palette_of(theme)
    if format == "txt":
        return "\n".join(map(_text, scenes)).encode()
    if format == "svg":
        picture = _still(scenes, palette)
        drawing = picture.as_one_drawing() if isinstance(picture, Sheet) else picture
        return svg.write(drawing).encode()

    from carom.pictures import animation, raster

    if scenes[0].language == "ko" and not raster.has_korean_font():  # it would show empty boxes
        scenes = [scene._replace(language="en") for scene in scenes]
    if format == "gif":
        return raster.gif(animation.frames(scenes[0], palette))
    picture = _still(scenes, palette)
    return raster.png_of_sheet(picture) if isinstance(picture, Sheet) else raster.png(picture)


def _still(scenes: Sequence[Scene], palette: Palette) -> Drawing | Sheet:
    """Several scenes make a sheet, and so do the panels of one."""
    levels = [panels_of(scene) for scene in scenes]
    if len(levels) > 1 or len(levels[0]) > 1:
        return sheet(levels, palette)
    return Composer(scenes[0], palette).drawing()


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
