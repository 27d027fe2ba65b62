from collections import deque

AHEAD = {1: (0, 1), 2: (0, -1), 3: (1, 0), 4: (-1, 0)}

m, n = map(int, input().split())
floor = [input().split() for _ in range(m)]
start, goal = (tuple(map(int, input().split())) for _ in range(2))


def moves(r, c, heading):
    dr, dc = AHEAD[heading]
    for k in (1, 2, 3):
        nr, nc = r + k * dr, c + k * dc
        if not (1 <= nr <= m and 1 <= nc <= n) or floor[nr - 1][nc - 1] == "1":
            break
        yield (nr, nc, heading), 1
    for other in (3, 4) if heading < 3 else (1, 2):
        yield (r, c, other), 1


queue, visited = deque([(start, 0)]), {start}
while queue:
    robot, count = queue.popleft()
    if robot == goal:
        print(count)
        break
    for after, cost in moves(*robot):
        if after not in visited:
            visited.add(after)
            queue.append((after, count + cost))
