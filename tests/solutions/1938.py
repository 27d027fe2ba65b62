from collections import deque

n = int(input())
land = [input() for _ in range(n)]


def find(letter):
    cells = [(r, c) for r in range(n) for c in range(n) if land[r][c] == letter]
    return (*cells[1], cells[0][0] == cells[1][0])


def free(r, c):
    return 0 <= r < n and 0 <= c < n and land[r][c] != "1"


def moves(r, c, flat):
    for nr, nc in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
        if all(free(nr, nc + i) if flat else free(nr + i, nc) for i in (-1, 0, 1)):
            yield nr, nc, flat
    if all(free(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1)):
        yield r, c, not flat


def search(start, goal):
    queue, visited = deque([(start, 0)]), {start[:3]}
    while queue:
        log, count = queue.popleft()
        if log == goal:
            return count
        for after in moves(*log):
            if after[:3] not in visited:
                visited.add(after[:3])
                queue.append((after, count + 1))
    return 0


print(search(find("B"), find("E")))
