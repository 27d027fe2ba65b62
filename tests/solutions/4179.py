from collections import deque

n, m = map(int, input().split())
maze = [list(input()) for _ in range(n)]
queue = deque()
for letter in "FJ":
    queue.extend((r, c, letter, 0) for r in range(n) for c in range(m) if maze[r][c] == letter)


def search():
    while queue:
        r, c, letter, minutes = queue.popleft()
        for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if not (0 <= a < n and 0 <= b < m):
                if letter == "J":
                    return minutes + 1
            elif maze[a][b] == ".":
                maze[a][b] = letter
                queue.append((a, b, letter, minutes + 1))
    return "IMPOSSIBLE"


print(search())
