from heapq import heappop, heappush


class Solution:
    def shortestDistance(self, maze, start, destination):
        heap, done = [(0, *start)], set()
        while heap:
            far, r, c = heappop(heap)
            if [r, c] == destination:
                return far
            if (r, c) in done:
                continue
            done.add((r, c))
            for dr, dc in (1, 0), (-1, 0), (0, 1), (0, -1):
                a, b = r, c
                while 0 <= a + dr < len(maze) and 0 <= b + dc < len(maze[0]):
                    if maze[a + dr][b + dc]:
                        break
                    a, b = a + dr, b + dc
                heappush(heap, (far + abs(a - r) + abs(b - c), a, b))
        return -1
