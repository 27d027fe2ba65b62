from heapq import heappop, heappush

case = 0
while n := int(input()):
    cave = [list(map(int, input().split())) for _ in range(n)]
    case += 1
    best = {(0, 0): cave[0][0]}
    heap = [(cave[0][0], 0, 0)]
    while heap:
        lost, r, c = heappop(heap)
        for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if 0 <= a < n and 0 <= b < n and lost + cave[a][b] < best.get((a, b), 10**9):
                best[a, b] = lost + cave[a][b]
                heappush(heap, (lost + cave[a][b], a, b))
    print(f"Problem {case}: {best[n - 1, n - 1]}")
