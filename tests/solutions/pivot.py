from collections import deque

STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1)]
visited = set()


def solution(board):
    n = len(board)

    def free(r, c):
        return 0 <= r < n and 0 <= c < n and board[r][c] == 0

    def moves(a, b):
        for dr, dc in STEPS:
            if free(a[0] + dr, a[1] + dc) and free(b[0] + dr, b[1] + dc):
                yield (a[0] + dr, a[1] + dc), (b[0] + dr, b[1] + dc)
        flat = a[0] == b[0]
        for sign in (-1, 1):
            dr, dc = (sign, 0) if flat else (0, sign)
            for centre, tip in ((a, b), (b, a)):
                landing, swept = (centre[0] + dr, centre[1] + dc), (tip[0] + dr, tip[1] + dc)
                if free(*landing) and free(*swept):
                    yield min(centre, landing), max(centre, landing)

    start = ((0, 0), (0, 1))
    queue = deque([(start, 0)])
    visited.update(marks(start))
    while queue:
        robot, seconds = queue.popleft()
        if robot[1] == (n - 1, n - 1):
            return seconds
        for after in moves(*robot):
            if not marks(after) <= visited:
                visited.update(marks(after))
                queue.append((after, seconds + 1))
    return -1


def marks(robot):
    return {robot}
