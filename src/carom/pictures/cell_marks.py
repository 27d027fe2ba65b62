"""The shapes that mark cells: distances, the links of a search, and traps."""

from collections.abc import Iterator

from carom.pictures import arrows, paths
from carom.pictures.badges import CROWDED
from carom.pictures.palette import Palette, mix
from carom.pictures.scene import Scene
from carom.pictures.shapes import Label, Line, Shape, centre, square


def marks(scene: Scene, palette: Palette, zoom: float, layer: int | None) -> Iterator[Shape]:
    """With a `layer`, only distances up to it are shown, and its own cells stand out."""
    distances = {c: n for c, n in scene.distances.items() if layer is None or n <= layer}
    farthest = max(scene.distances.values(), default=0) or 1
    side = 0.6 if scene.links and zoom < CROWDED else 0.9  # leaves room for the links
    for start, end in scene.links:
        if end in distances:
            path = [centre(start), centre(end)]
            inner = paths.cut(path, 0.3, paths.length_of(path) - side / 2)
            color, weight = (palette.ink, 0.8) if distances[end] == layer else (palette.faint, 0.6)
            yield from arrows.arrow(inner, color, palette, weight)
    for cell, moves in distances.items():
        tile = square(centre(cell), side, mix(palette.near, palette.far, moves / farthest), 0.13)
        yield tile._replace(stroke=palette.ink, width=0.05) if moves == layer else tile
    for cell in sorted(scene.traps):
        (across, down), arm = centre(cell), 0.17
        if cell in distances:
            across, down, arm = across + 0.29, down + 0.29, 0.08
        elif scene.rules.board.is_free(cell):
            yield square((across, down), 0.9, mix(palette.ice, palette.trap, 0.16), 0.13)
        for rise in (arm, -arm):
            yield Line(
                [(across - arm, down - rise), (across + arm, down + rise)], palette.trap, 0.07
            )
    for cell, moves in distances.items():
        (across, down), text = centre(cell), str(moves)
        if scene.moves and zoom < CROWDED:  # the route runs through the middle
            yield Label((across - side * 0.3, down - side * 0.32), text, 0.22, palette.ink)
        else:
            yield Label((across, down), text, min(0.36 * zoom, 0.6, 1.4 / len(text)), palette.ink)
