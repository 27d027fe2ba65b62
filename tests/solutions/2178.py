import sys
from collections import deque

n, m = map(int, sys.stdin.readline().split())
maze = [sys.stdin.readline().strip() for _ in range(n)]
queue, visited = deque([(0, 0, 1)]), {(0, 0)}
while queue:
    r, c, cells = queue.popleft()
    if (r, c) == (n - 1, m - 1):
        print(cells)
        sys.exit()
    for nr, nc in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
        if 0 <= nr < n and 0 <= nc < m and maze[nr][nc] == "1" and (nr, nc) not in visited:
            visited.add((nr, nc))
            queue.append((nr, nc, cells + 1))
