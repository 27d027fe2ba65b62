"""The frames of an animation: a search, layer by layer, and then the route being played."""

from collections.abc import Iterator, Sequence
from math import ceil

from carom.model.geometry import Cell
from carom.model.mark import Mark
from carom.model.messages import Message
from carom.model.moves import Change, Motion
from carom.pictures import paths
from carom.pictures.compose import Composer
from carom.pictures.palette import Palette
from carom.pictures.scene import Scene
from carom.pictures.shapes import Drawing, Point, centre

Frame = tuple[Drawing, float]  # with its seconds
TICK = 0.04
# In all frames together. Past these, a frame shows several steps at once.
MAX_PIXELS, MAX_ARROWS = 120_000_000, 40_000


def frames(scene: Scene, palette: Palette) -> list[Frame]:
    board = scene.rules.board
    side = max(board.rows, board.cols)
    pixels = max(6, min(56, 700 // side)) if side < 50 else max(6, 1200 // side)
    area, count = pixels**2 * (board.rows + 2) * (board.cols + 2), len(scene.moves) + 1
    most = max(12, min(400, MAX_PIXELS // area, MAX_ARROWS // count))
    composer = Composer(scene, palette, pixels)
    searching = list(_searching(composer, most // 2))
    playing = list(_playing(composer, most - len(searching)))
    last = playing[-1][0] if playing else composer.drawing()
    return [*searching, *playing, (last, 2.5)]


def _searching(composer: Composer, most: int) -> Iterator[Frame]:
    sizes = composer.scene.layers
    for layer in list(sizes)[:: ceil(len(sizes) / most) or 1]:
        caption = Message("Layer {layer}: {count:,} new", layer=layer, count=sizes[layer])
        yield (
            composer.drawing(moves=0, layer=layer, caption=caption),
            max(TICK, min(0.9, 14 / len(sizes))),
        )


def _playing(composer: Composer, most: int) -> Iterator[Frame]:
    moves, places = composer.scene.moves, dict(composer.starts)
    if not moves:
        return
    yield composer.drawing(moves=0), 0.9
    tiles = {name: set(marks) for name, marks in composer.first_tiles.items()}
    budget_each, stride = most // len(moves), ceil(len(moves) / most)
    for number, move in enumerate(moves, 1):
        parts: dict[str, list[Motion]] = {}  # robots move together, and each one's parts in turn
        for motion in move.motions:
            parts.setdefault(motion.robot, []).append(motion)
        far = max(paths.length_of(list(map(centre, paths.corners_of(m)))) for m in move.tracks)
        ticks = min(budget_each, 5 + round(far**0.5 * 2))
        for tick in range(1, ticks):
            eased = (tick / ticks) ** 2 * (3 - 2 * tick / ticks)
            for name, own in parts.items():
                part, share = divmod(eased * len(own), 1)
                places[name] = paths.figure_during(own[int(part)], share)
            # A tile changes as soon as a robot is on it, or else when the move is over.
            covered = {_cell_under(point) for figure in places.values() for point in figure.points}
            early = [
                c
                for c in move.changes
                if c.before and not c.is_travel and c.before.cells[0] in covered
            ]
            _apply(early, tiles)
            travelling = [_under_way(c, eased) for c in move.changes if c.is_travel]
            drawing = composer.drawing(
                places=places, moves=number - 1, tiles=tiles, travelling=travelling
            )
            yield drawing, TICK
        _apply(move.changes, tiles)
        for name, own in parts.items():
            places[name] = paths.figure_of(own[-1].after)
            if own[-1].kind == "leave":
                del places[name]
        if number % stride == 0 or number == len(moves):
            drawing = composer.drawing(places=places, moves=number, tiles=tiles)
            yield drawing, 0.22 if ticks > 2 else 2 * TICK


def _apply(changes: Sequence[Change], tiles: dict[str, set[Mark]]) -> None:
    for change in changes:
        if change.before:
            tiles[change.before.tile].discard(change.before)
    for change in changes:
        if change.after and not change.leaves:
            tiles[change.after.tile].add(change.after)


def _under_way(change: Change, share: float) -> tuple[Mark, Point]:
    """A travelling tile's mark, and how far it is from its cell after that share of the move."""
    assert change.before
    motions = change.as_motions()
    part, share_of_part = divmod(share * len(motions), 1)
    across, down = paths.figure_during(motions[int(part)], share_of_part).points[0]
    start = centre(change.before.cells[0])
    return change.before, (across - start[0], down - start[1])


def _cell_under(point: Point) -> Cell:
    return int(point[1]), int(point[0])
