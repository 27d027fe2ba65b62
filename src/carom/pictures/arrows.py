"""A route as numbered arrows. Those that share a stretch run side by side."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from math import cos, dist, pi, sin

from carom.model.geometry import Cell
from carom.model.result import Move
from carom.pictures.palette import Palette
from carom.pictures.shapes import Disc, Label, Line, Point, Polygon, Shape, between, centre

LANE, WIDEST = 0.25, 0.66  # between two arrows, and between the outermost ones
SHAFT, HEAD, BADGE = 0.075, 0.23, 0.175
CROWDED = 1.5  # the zoom from which numbers no longer fit inside their cells


def points_during(move: Move, share: float) -> list[Point]:
    """Where each of the robot's cells is, when that share of the move is done."""
    if len(move.before) == 1:
        return [along([centre(cell) for cell in (*move.before, *move.via, *move.after)], share)]
    if (pivot := pivot_of(move)) is None:
        pairs = zip(move.before, move.after, strict=True)
        return [between(centre(before), centre(after), share) for before, after in pairs]
    angle = share * pi / 2 * (-1 if move.move.startswith("ccw") else 1)
    across, down = centre(pivot)
    arms = [(col - pivot[1], row - pivot[0]) for row, col in move.before]
    return [
        (
            across + right * cos(angle) - low * sin(angle),
            down + right * sin(angle) + low * cos(angle),
        )
        for right, low in arms
    ]


def pivot_of(move: Move) -> Cell | None:
    kept = set(move.before) & set(move.after)
    return kept.pop() if "@" in move.move and kept else None


def length_of(path: Sequence[Point]) -> float:
    return sum(dist(a, b) for a, b in pairwise(path))


def along(path: Sequence[Point], share: float) -> Point:
    return cut(path, 0, share * length_of(path))[-1]


def cut(path: Sequence[Point], start: float, end: float) -> list[Point]:
    """The part of a path between two distances from its beginning."""
    part: list[Point] = []
    gone = 0.0
    for a, b in pairwise(path):
        step = dist(a, b)
        if step and gone + step >= start and gone <= end:
            part += [] if part else [between(a, b, max(0, start - gone) / step)]
            part.append(between(a, b, min(1, (end - gone) / step)))
        gone += step
    return part or [path[-1]]


def paths_of(moves: Sequence[Move]) -> list[list[Point]]:
    if moves and len(moves[0].before) > 1:
        return list(map(_long_robots_path, moves))
    corners = [[*move.before, *move.via, *move.after] for move in moves]
    offsets = _lanes(corners)
    paths = []
    for number, cells in enumerate(corners):
        points = [list(centre(cell)) for cell in cells]
        for leg, (start, end) in enumerate(pairwise(cells)):
            sideways = int(start[0] == end[0])
            points[leg][sideways] += offsets[number, leg]
            points[leg + 1][sideways] += offsets[number, leg]
        paths.append([(across, down) for across, down in points])
    return paths


def _long_robots_path(move: Move) -> list[Point]:
    """That of its middle for a step, and the arc of its swinging end for a turn."""
    stages = [points_during(move, i / 12) for i in range(13)]
    if pivot := pivot_of(move):
        arc = [ends[-1] if move.before[0] == pivot else ends[0] for ends in stages]
        return cut(arc, 0.2, length_of(arc) - 0.2)
    return cut([between(ends[0], ends[-1], 0.5) for ends in stages[::12]], 0.08, 0.96)


def _crossings(paths: list[list[Point]]) -> set[Point]:
    """The cells that arrows pass both across and down."""
    passed: tuple[set[Point], set[Point]] = (set(), set())
    for start, end in (leg for path in paths for leg in pairwise(path)):
        (left, right), (top, bottom) = (
            sorted(map(int, ends)) for ends in zip(start, end, strict=True)
        )
        cells = product(range(top, bottom + 1), range(left, right + 1))
        passed[top == bottom].update(map(centre, cells) if (top, left) != (bottom, right) else ())
    return passed[0] & passed[1]


def _lanes(corners: list[list[Cell]]) -> dict[tuple[int, int], float]:
    """How far each leg of each move is shifted sideways."""
    lines: dict[tuple[int, int], list[tuple[int, int, tuple[int, int]]]] = defaultdict(list)
    for number, cells in enumerate(corners):
        for leg, (start, end) in enumerate(pairwise(cells)):
            axis = int(start[0] == end[0])
            low, high = sorted((start[axis], end[axis]))
            lines[axis, start[1 - axis]].append((low, high, (number, leg)))
    offsets: dict[tuple[int, int], float] = {}
    for legs in lines.values():
        ends: list[int] = []  # of the last leg in each lane, within one bundle of overlapping legs
        bundle: dict[tuple[int, int], int] = {}
        for low, high, key in [*sorted(legs), (10**9, 0, (-1, -1))]:
            if ends and low >= max(ends):
                gap = min(LANE, WIDEST / max(1, len(ends) - 1))
                offsets |= {k: (lane - (len(ends) - 1) / 2) * gap for k, lane in bundle.items()}
                ends, bundle = [], {}
            bundle[key] = lane = next((i for i, end in enumerate(ends) if end <= low), len(ends))
            ends[lane : lane + 1] = [high]
    return offsets


def arrows(
    moves: Sequence[Move], colors: dict[str, str], pieces: set[Point], palette: Palette, zoom: float
) -> list[tuple[list[Shape], list[Shape]]]:
    """For each move, its arrow and the badge with its number. They keep clear of the `pieces`."""
    drawn = []
    crowd = Crowd(zoom)
    paths = [
        _trimmed(path, move, pieces) for path, move in zip(paths_of(moves), moves, strict=True)
    ]
    for piece in pieces:
        crowd.add(piece, 0.36)
    for crossing in _crossings(paths) if zoom < CROWDED else ():
        crowd.add(crossing, 0.2)
    for path in paths if zoom < CROWDED else ():
        crowd.add(cut(path, 0, max(0, length_of(path) - HEAD * 0.45))[-1], HEAD * 0.4)
    for number, (move, path) in enumerate(zip(moves, paths, strict=True), 1):
        color = colors[move.robot]
        # Steps of one cell would be all numbers and no arrows.
        is_told = zoom < CROWDED or len(move.before) == 1 or number % 10 == 0
        badge = list(_badge(str(number), path, color, crowd, palette, zoom)) if is_told else []
        drawn.append((list(arrow(path, color, palette, zoom)), badge))
    return drawn


def _trimmed(path: list[Point], move: Move, pieces: set[Point]) -> list[Point]:
    total = length_of(path)
    if len(move.before) > 1:
        return path
    start, end = (0.27 if centre(c[0]) in pieces else 0.07 for c in (move.before, move.after))
    return cut(path, start, total - end)


def arrow(path: list[Point], color: str, palette: Palette, zoom: float) -> Iterator[Shape]:
    head = min(HEAD * zoom, length_of(path) * 0.7)
    shaft, tip = cut(path, 0, length_of(path) - head), path[-1]
    (across, down), right, low = shaft[-1], tip[0] - shaft[-1][0], tip[1] - shaft[-1][1]
    wings = [(across - low * side, down + right * side) for side in (-0.56, 0.56)]
    if length_of(shaft) > 1.2:  # a halo sets it off from the arrows that it crosses
        yield Line(cut(shaft, 0.3, length_of(shaft) - 0.1), palette.ice, SHAFT * zoom * 2.2)
    yield Line(shaft, color, SHAFT * zoom)
    yield Polygon([tip, *wings], color)


def _badge(
    text: str, path: list[Point], color: str, crowd: "Crowd", palette: Palette, zoom: float
) -> Iterator[Shape]:
    """Near the arrow's tail, where there is room. A zoomed picture has room for some only."""
    radius, total = (BADGE + 0.03 * (len(text) - 1)) * zoom, length_of(path)
    spots = [cut(path, 0, at / 20)[-1] for at in range(3, max(4, min(80, int(20 * total) - 4)))]
    wanted = min(len(spots) - 1, max(0, int(10 * total) - 6), 12)
    order = sorted(range(len(spots)), key=lambda at: abs(at - wanted))
    spot = max((spots[at] for at in order), key=lambda at: min(crowd.room(at), radius + 0.02))
    if zoom < CROWDED or crowd.room(spot) >= radius * 0.6:
        crowd.add(spot, radius)
        yield Disc(spot, radius, color, palette.ice, 0.025 * zoom)
        yield Label(spot, text, (0.24 if len(text) < 3 else 0.21) * zoom, palette.paper)


class Crowd:
    """Discs that are taken, filed by where they lie."""

    def __init__(self, side: float) -> None:
        self.side = side
        self.discs: dict[Point, list[tuple[Point, float]]] = defaultdict(list)

    def add(self, at: Point, radius: float) -> None:
        for right, low in product((-1, 0, 1), repeat=2):
            self.discs[at[0] // self.side + right, at[1] // self.side + low].append((at, radius))

    def room(self, at: Point) -> float:
        near = self.discs.get((at[0] // self.side, at[1] // self.side), [])[:60]
        return min((dist(at, other) - radius for other, radius in near), default=self.side)
