n, m, k = map(int, input().split())
maze = "".join(input() for _ in range(n))


def search():
    fewest = [k + 1] * (n * m)
    fewest[0] = 0
    layer, cells = [(0, 0)], 1
    while layer:
        following = []
        for at, broken in layer:
            if at == n * m - 1:
                return cells
            r, c = divmod(at, m)
            for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                if 0 <= a < n and 0 <= b < m:
                    total = broken + (maze[a * m + b] == "1")
                    if total < fewest[a * m + b]:
                        fewest[a * m + b] = total
                        following.append((a * m + b, total))
        layer, cells = following, cells + 1
    return -1


print(search())
