from collections import deque

m, n = map(int, input().split())
maze = [input() for _ in range(n)]
broken = {(0, 0): 0}
queue = deque([(0, 0)])
while queue:
    r, c = queue.popleft()
    for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
        if 0 <= a < n and 0 <= b < m and (a, b) not in broken:
            broken[a, b] = broken[r, c] + int(maze[a][b])
            if maze[a][b] == "1":
                queue.append((a, b))
            else:
                queue.appendleft((a, b))
print(broken[n - 1, m - 1])
