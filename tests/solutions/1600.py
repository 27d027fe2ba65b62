k = int(input())
w, h = map(int, input().split())
grid = [input().split() for _ in range(h)]
STEPS = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)]
JUMPS = [(a, b, 1) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]


def search():
    queue, fewest = [(0, 0, 0, 0)], {(0, 0): 0}
    for r, c, used, moves in queue:
        if (r, c) == (h - 1, w - 1):
            return moves
        for dr, dc, more in STEPS + JUMPS:
            a, b = r + dr, c + dc
            is_open = 0 <= a < h and 0 <= b < w and grid[a][b] == "0"
            if is_open and used + more < fewest.get((a, b), k + 1):
                fewest[a, b] = used + more
                queue.append((a, b, used + more, moves + 1))
    return -1


print(search())
