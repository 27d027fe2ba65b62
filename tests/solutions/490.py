class Solution:
    def hasPath(self, maze, start, destination):
        seen = set()

        def visit(r, c):
            seen.add((r, c))
            for dr, dc in (1, 0), (-1, 0), (0, 1), (0, -1):
                a, b = r, c
                while 0 <= a + dr < len(maze) and 0 <= b + dc < len(maze[0]):
                    if maze[a + dr][b + dc]:
                        break
                    a, b = a + dr, b + dc
                if (a, b) not in seen:
                    visit(a, b)

        visit(*start)
        return tuple(destination) in seen
