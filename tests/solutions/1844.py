from collections import deque


def solution(maps):
    n, m = len(maps), len(maps[0])
    queue, visited = deque([(0, 0, 1)]), {(0, 0)}
    while queue:
        r, c, cells = queue.popleft()
        if (r, c) == (n - 1, m - 1):
            return cells
        for nr, nc in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
            if 0 <= nr < n and 0 <= nc < m and maps[nr][nc] and (nr, nc) not in visited:
                visited.add((nr, nc))
                queue.append((nr, nc, cells + 1))
    return -1
