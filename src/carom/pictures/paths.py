"""The paths that moves take across a picture. Those that share a stretch run side by side."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from math import cos, dist, pi, sin

from carom.model.geometry import Cell
from carom.model.result import Move
from carom.pictures.shapes import Point, between, centre

LANE, WIDEST = 0.25, 0.66  # between two paths, and between the outermost ones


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
