"""The paths that moves take across a picture. Those that share a stretch run side by side."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from math import atan2, cos, dist, pi, sin
from typing import NamedTuple

from carom.model.geometry import DIRECTIONS, VECTORS, Cell
from carom.model.moves import Motion, Pose
from carom.pictures.shapes import Point, between, centre

LANE, WIDEST = 0.25, 0.66  # between two paths, and between the outermost ones


class Figure(NamedTuple):
    """A robot as it is drawn: the middles of its cells, and the angle of its front, clockwise."""

    points: list[Point]
    angle: float | None = None


def figure_of(pose: Pose) -> Figure:
    angle = None if pose.facing is None else atan2(*VECTORS[DIRECTIONS.index(pose.facing)])
    return Figure(list(map(centre, pose.cells)), angle)


def figure_during(motion: Motion, share: float) -> Figure:
    """The robot when that share of the motion is done."""
    points, angle = figure_of(motion.before)
    if motion.kind == "turn" and motion.about:
        turn, about = share * motion.quarters * pi / 2, centre(motion.about)
        turned = [
            towards(about, atan2(y - about[1], x - about[0]) + turn, dist((x, y), about))
            for x, y in points
        ]
        return Figure(turned, None if angle is None else angle + turn)
    if len(points) != len(motion.after.cells):
        return figure_of(motion.before if share < 0.5 else motion.after)
    if len(points) == 1:
        return Figure([along([centre(cell) for cell in corners_of(motion)], share)], angle)
    ends = map(centre, motion.after.cells)
    return Figure([between(*pair, share) for pair in zip(points, ends, strict=True)], angle)


def corners_of(motion: Motion) -> list[Cell]:
    return [motion.before.cells[0], *motion.via, motion.after.cells[0]]


def towards(start: Point, angle: float, length: float) -> Point:
    return start[0] + length * cos(angle), start[1] + length * sin(angle)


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
            if not part:
                part.append(between(a, b, max(0, start - gone) / step))
            part.append(between(a, b, min(1, (end - gone) / step)))
        gone += step
    return part or [path[-1]]


def is_straight(motion: Motion) -> bool:
    """Whether a robot of one cell travels along rows and columns."""
    legs = list(pairwise(corners_of(motion)))
    is_along = all((a[0] == b[0]) != (a[1] == b[1]) for a, b in legs)
    return motion.kind in ("glide", "leave") and len(motion.before.cells) == 1 and is_along


def paths_of(motions: Sequence[Motion]) -> list[list[Point]]:
    corners = [corners_of(motion) if is_straight(motion) else [] for motion in motions]
    offsets = _lanes(corners)
    paths = []
    for number, cells in enumerate(corners):
        points = [list(centre(cell)) for cell in cells]
        for leg, (start, end) in enumerate(pairwise(cells)):
            sideways = int(start[0] == end[0])
            points[leg][sideways] += offsets[number, leg]
            points[leg + 1][sideways] += offsets[number, leg]
        paths.append([(across, down) for across, down in points] or _curve(motions[number]))
    return paths


def _curve(motion: Motion) -> list[Point]:
    """The arc of a turn's swinging end, the path of a long robot's middle, or the bow of a jump."""
    stages = [figure_during(motion, i / 12) for i in range(13)]
    start, end = (between(f.points[0], f.points[-1], 0.5) for f in stages[::12])
    if motion.kind == "turn" and motion.about and len(motion.before.cells) > 1:
        tip = -1 if motion.before.cells[0] == motion.about else 0
        arc = [figure.points[tip] for figure in stages]
        return cut(arc, 0.2, length_of(arc) - 0.2)
    if start == end:  # it turns on the spot, or stays
        first, sweep = stages[0].angle or 0, motion.quarters or 3
        return [
            towards(start, first + (i / 12 * 1.5 - 0.25) * sweep * pi / 2, 0.47) for i in range(13)
        ]
    if motion.kind == "jump":
        side = atan2(end[1] - start[1], end[0] - start[0]) - pi / 2
        rise = min(0.5, dist(start, end) / 6)
        bow = [
            towards(between(start, end, i / 12), side, rise * sin(i / 12 * pi)) for i in range(13)
        ]
        return cut(bow, 0.25, length_of(bow) - 0.25)
    return cut([start, end], 0.08, dist(start, end) - 0.04)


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
