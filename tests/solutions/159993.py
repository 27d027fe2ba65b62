from collections import deque


def leg(maps, source, target, visited):
    n, m = len(maps), len(maps[0])
    start = next((r, row.index(source)) for r, row in enumerate(maps) if source in row)
    queue = deque([(*start, 0)])
    visited.add(start)
    while queue:
        r, c, steps = queue.popleft()
        if maps[r][c] == target:
            return steps
        for nr, nc in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if 0 <= nr < n and 0 <= nc < m and maps[nr][nc] != "X" and (nr, nc) not in visited:
                visited.add((nr, nc))
                queue.append((nr, nc, steps + 1))
    return -1


def solution(maps):
    seen = set()
    first = leg(maps, "S", "L", seen)
    seen.clear()
    second = leg(maps, "L", "E", seen)
    return -1 if -1 in (first, second) else first + second
