"""The frames of an animation: a search, layer by layer, and then the route being played."""

from collections.abc import Iterator
from math import ceil

from carom.pictures import paths
from carom.pictures.compose import Composer
from carom.pictures.palette import Palette
from carom.pictures.scene import Scene
from carom.pictures.shapes import Drawing, centre

Frame = tuple[Drawing, float]  # with its seconds
TICK = 0.04
# In all frames together. Past these, a frame shows several steps at once.
MAX_PIXELS, MAX_ARROWS = 120_000_000, 40_000


def frames(scene: Scene, palette: Palette) -> list[Frame]:
    board = scene.puzzle.board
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
    for layer in range(0, len(sizes), ceil(len(sizes) / most) or 1):
        caption = f"Layer {layer}: {sizes[layer]:,} new"
        yield (
            composer.drawing(moves=0, layer=layer, caption=caption),
            max(TICK, min(0.9, 14 / len(sizes))),
        )


def _playing(composer: Composer, most: int) -> Iterator[Frame]:
    moves, places = composer.scene.moves, dict(composer.starts)
    if not moves:
        return
    yield composer.drawing(moves=0), 0.9
    budget_each, stride = most // len(moves), ceil(len(moves) / most)
    for number, move in enumerate(moves, 1):
        path = [centre(cells) for cells in (move.before[0], *move.via, move.after[0])]
        ticks = min(budget_each, 5 + round(paths.length_of(path) ** 0.5 * 2))
        for tick in range(1, ticks):
            eased = (tick / ticks) ** 2 * (3 - 2 * tick / ticks)
            places[move.robot] = paths.points_during(move, eased)
            yield composer.drawing(places=places, moves=number - 1), TICK
        places[move.robot] = list(map(centre, move.after))
        if number % stride == 0 or number == len(moves):
            yield composer.drawing(places=places, moves=number), 0.22 if ticks > 2 else 2 * TICK
