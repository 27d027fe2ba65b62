class Solution:
    def minimumMoves(self, grid):
        n = len(grid)

        def free(*cells):
            return all(r < n and c < n and not grid[r][c] for r, c in cells)

        queue, seen = [(0, 0, 0, 0)], {(0, 0, 0)}
        for r, c, upright, moves in queue:
            if (r, c, upright) == (n - 1, n - 2, 0):
                return moves
            options = [(r + 1, c, upright), (r, c + 1, upright)]
            if free((r + 1, c), (r, c + 1), (r + 1, c + 1)):
                options.append((r, c, 1 - upright))
            for a, b, up in options:
                if free((a, b), (a + up, b + 1 - up)) and (a, b, up) not in seen:
                    seen.add((a, b, up))
                    queue.append((a, b, up, moves + 1))
        return -1
