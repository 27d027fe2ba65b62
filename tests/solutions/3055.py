from collections import deque

n, m = map(int, input().split())
forest = [list(input()) for _ in range(n)]
cells = [(r, c) for r in range(n) for c in range(m)]
water = deque(cell for cell in cells if forest[cell[0]][cell[1]] == "*")
walker = deque(cell for cell in cells if forest[cell[0]][cell[1]] == "S")


def beside(r, c):
    near = (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)
    return [(a, b) for a, b in near if 0 <= a < n and 0 <= b < m]


def flood():
    for _ in range(len(water)):
        for a, b in beside(*water.popleft()):
            if forest[a][b] in ".S":
                forest[a][b] = "*"
                water.append((a, b))


def search():
    minutes = 0
    while walker:
        minutes += 1
        flood()
        for _ in range(len(walker)):
            for a, b in beside(*walker.popleft()):
                if forest[a][b] == "D":
                    return minutes
                if forest[a][b] == ".":
                    forest[a][b] = "S"
                    walker.append((a, b))
    return "KAKTUS"


print(search())
