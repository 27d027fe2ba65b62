"""Boards for the one-robot benchmarks, as the contests' own lists."""

import carom


def _blocked(rng, side, density):
    table = bytes(byte < 256 * density for byte in range(256))
    return [bytearray(rng.randbytes(side).translate(table)) for _ in range(side)]


def _letters(rows, robot, goal):
    rows = [row.translate(bytes.maketrans(b"\0\1", b".D")) for row in rows]
    rows[robot[0]][robot[1]] = ord("R")
    rows[goal[0]][goal[1]] = ord("G")
    return [row.decode() for row in rows]


def random_slide(rng, side, density):
    """The robot and the goal lie anywhere, so most such boards have no route."""
    robot, goal = (divmod(cell, side) for cell in rng.sample(range(side * side), 2))
    return _letters(_blocked(rng, side, density), robot, goal)


def far_slide(rng, side, density):
    """From the middle to a corner, which a search reaches late."""
    return _letters(_blocked(rng, side, density), (side // 2, side // 2), (side - 1, side - 1))


def random_pivot(rng, side, density):
    rows = _blocked(rng, side, density)
    rows[0][0] = rows[0][1] = rows[-1][-1] = 0
    return [list(row) for row in rows]


def solvable(make, *args):
    while carom.min_moves(board := make(*args)) < 0:
        del board  # the largest boards do not fit in memory twice
    return board


def slide_corridor(side):
    """One corridor that winds over the whole board, with a turn every two or three cells."""
    side -= side % 4
    rows = []
    for band in range(side // 4):
        door = side - 2 if band % 2 == 0 else 0
        gap = bytearray(b"\1" * side)
        gap[door] = 0
        upper, lower = b"\0\1\0\0" * (side // 4), b"\0\0\0\1" * (side // 4)
        rows += [bytearray(upper[:-1] + b"\1"), bytearray(lower), gap, gap.copy()]
    return _letters(rows, (0, 0), (side - 1, door))


def pivot_corridor(side):
    """One corridor, two cells wide, that winds over the whole board."""
    rows = [[0] * side for _ in range(side)]
    for turn, row in enumerate(range(2, side - 2, 3)):
        rows[row] = [1] * (side - 2) + [0, 0] if turn % 2 == 0 else [0, 0] + [1] * (side - 2)
    return rows


def _digits(rows):
    return [row.translate(bytes.maketrans(b"\0\1", b"01")).decode() for row in rows]


def random_walk(rng, side, density):
    """With a route from corner to corner."""
    while True:
        rows = _blocked(rng, side, density)
        rows[0][0] = rows[-1][-1] = 0
        if carom.min_moves(carom.parse(digits := _digits(rows), rules="walk")) > 0:
            return digits


def maze(rng, side):
    """Passages one cell wide, dug depth-first, with one way between any two cells."""
    rows = [bytearray(b"\1" * side) for _ in range(side)]
    rows[0][0] = rows[-1][-1] = rows[-1][-2] = 0
    path = [(0, 0)]
    while path:
        row, col = path[-1]
        ahead = [(row + r, col + c) for r, c in ((0, 2), (2, 0), (0, -2), (-2, 0))]
        if fresh := [(r, c) for r, c in ahead if 0 <= min(r, c) <= max(r, c) < side and rows[r][c]]:
            r, c = rng.choice(fresh)
            rows[r][c] = rows[(r + row) // 2][(c + col) // 2] = 0
            path.append((r, c))
        else:
            path.pop()
    return _digits(rows)


def walk_corridor(side, upright):
    """One corridor that winds over the whole board, along the rows or along the columns."""
    rows = ["0" * side] * side
    for turn, row in enumerate(range(1, side - 1, 2)):
        rows[row] = ("1" * (side - 1) + "0")[:: -1 if turn % 2 else 1]
    return list(map("".join, zip(*rows, strict=True))) if upright else rows
