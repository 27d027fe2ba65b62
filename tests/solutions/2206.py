from collections import deque

n, m = map(int, input().split())
maze = [input() for _ in range(n)]


def search(breaks, opened=None):
    queue, visited = deque([(0, 0, breaks, 1)]), {key(0, 0, breaks)}
    while queue:
        r, c, left, cells = queue.popleft()
        if (r, c) == (n - 1, m - 1):
            return cells
        for nr, nc in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if 0 <= nr < n and 0 <= nc < m:
                rest = left - (maze[nr][nc] == "1" and (nr, nc) != opened)
                if rest >= 0 and key(nr, nc, rest) not in visited:
                    visited.add(key(nr, nc, rest))
                    queue.append((nr, nc, rest, cells + 1))
    return -1


def key(r, c, left):
    return r, c, left


print(search(1))
