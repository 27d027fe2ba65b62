"""A route as numbered arrows."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from carom.model.moves import TILE, Motion, Move
from carom.pictures.badges import CROWDED, Placer
from carom.pictures.palette import Palette
from carom.pictures.paths import along, cut, is_straight, length_of, paths_of
from carom.pictures.shapes import Disc, Line, Point, Polygon, Shape, centre

SHAFT, HEAD = 0.075, 0.23


def arrows(
    moves: Sequence[Move],
    colors: dict[str, str],
    letters: dict[str, str],
    pieces: set[Point],
    palette: Palette,
    zoom: float,
    first_number: int = 1,
) -> list[tuple[list[Shape], list[Shape]]]:
    """For each move, its arrows and the badges with its letter and number, clear of `pieces`."""
    placer = Placer(zoom)
    parts = [(number, motion) for number, move in enumerate(moves) for motion in move.tracks]
    motions = [motion for _, motion in parts]
    paths = [_trimmed(*pair, pieces) for pair in zip(paths_of(motions), motions, strict=True)]
    drawn: list[tuple[list[Shape], list[Shape]]] = [([], []) for _ in moves]
    numbered = set()
    for piece in pieces:
        placer.avoided.add(piece, 0.36)
    if zoom < CROWDED:
        for crossing in _crossings(paths):
            placer.avoided.add(crossing, 0.2)
        for path in paths:
            head = cut(path, 0, max(0, length_of(path) - HEAD * 0.45))[-1]
            placer.avoided.add(head, HEAD * 0.4)
    for (number, motion), path in zip(parts, paths, strict=True):
        color, (shapes, badges) = colors.get(motion.robot, palette.faint), drawn[number]
        if motion.kind == "jump" and (number, motion.robot) in numbered:
            shapes += _dots(path, color, zoom)  # the move goes on from elsewhere
        else:
            shapes += arrow(path, color, palette, zoom)
        # Steps of one cell would be all numbers and no arrows.
        is_step = len(motion.before.cells) > 1 or (length_of(path) < 1 and len(moves) > 400)
        has_badge = zoom < CROWDED or not is_step or number % 10 == 9
        is_numbered = (number, motion.robot) in numbered or (motion.robot == TILE and badges)
        if has_badge and not is_numbered:
            numbered.add((number, motion.robot))
            badges += placer.badge(
                f"{letters.get(motion.robot, '')}{number + first_number}", path, color, palette
            )
    return drawn


def _trimmed(path: list[Point], motion: Motion, pieces: set[Point]) -> list[Point]:
    if not is_straight(motion):
        return path
    ends = (centre(pose.cells[0]) for pose in (motion.before, motion.after))
    start, end = (0.27 if point in pieces else 0.07 for point in ends)
    return cut(path, start, length_of(path) - end)


def arrow(path: list[Point], color: str, palette: Palette, zoom: float) -> Iterator[Shape]:
    head = min(HEAD * zoom, length_of(path) * 0.7)
    shaft, tip = cut(path, 0, length_of(path) - head), path[-1]
    across, down = shaft[-1]
    right, low = tip[0] - across, tip[1] - down
    wings = [(across - low * side, down + right * side) for side in (-0.56, 0.56)]
    if length_of(shaft) > 1.2:  # a halo sets it off from the arrows that it crosses
        yield Line(cut(shaft, 0.3, length_of(shaft) - 0.1), palette.ice, SHAFT * zoom * 2.2)
    yield Line(shaft, color, SHAFT * zoom)
    yield Polygon([tip, *wings], color)


def _dots(path: list[Point], color: str, zoom: float) -> Iterator[Shape]:
    count = int(length_of(path) / (0.3 * zoom)) + 1
    return (Disc(along(path, i / count), 0.04 * zoom, color) for i in range(count + 1))


def _crossings(paths: list[list[Point]]) -> set[Point]:
    """The cells that arrows pass both across and down."""
    upright: set[Point] = set()
    level: set[Point] = set()
    for start, end in (leg for path in paths for leg in pairwise(path)):
        (left, right), (top, bottom) = (
            sorted(map(int, ends)) for ends in zip(start, end, strict=True)
        )
        cells = product(range(top, bottom + 1), range(left, right + 1))
        if top != bottom:
            upright.update(map(centre, cells))
        elif left != right:
            level.update(map(centre, cells))
    return upright & level
