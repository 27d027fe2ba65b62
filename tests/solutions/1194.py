from collections import deque

n, m = map(int, input().split())
maze = [input() for _ in range(n)]


def search():
    start = divmod("".join(maze).index("0"), m)
    queue, seen = deque([(*start, 0, 0)]), {(*start, 0)}
    while queue:
        r, c, keys, steps = queue.popleft()
        if maze[r][c] == "1":
            return steps
        for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if not (0 <= a < n and 0 <= b < m) or maze[a][b] == "#":
                continue
            if maze[a][b] in "ABCDEF" and not keys >> "ABCDEF".index(maze[a][b]) & 1:
                continue
            held = keys | 1 << "abcdef".index(maze[a][b]) if maze[a][b] in "abcdef" else keys
            if (a, b, held) not in seen:
                seen.add((a, b, held))
                queue.append((a, b, held, steps + 1))
    return -1


print(search())
