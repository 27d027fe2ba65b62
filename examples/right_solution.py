"""A right solution to Programmers 60063. Try `carom judge` on it."""

from collections import deque


def solution(board):
    n = len(board)

    def free(row, col):
        return 0 <= row < n and 0 <= col < n and board[row][col] == 0

    def moves(a, b):
        for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            next_a, next_b = (a[0] + down, a[1] + right), (b[0] + down, b[1] + right)
            if free(*next_a) and free(*next_b):
                yield next_a, next_b
                if next_a != b and next_b != a:  # where it can step sideways, it can turn
                    yield a, next_a
                    yield b, next_b

    start = ((0, 0), (0, 1))
    queue, visited = deque([(start, 0)]), {start}
    while queue:
        robot, seconds = queue.popleft()
        if (n - 1, n - 1) in robot:
            return seconds
        for cells in moves(*robot):
            after = tuple(sorted(cells))
            if after not in visited:
                visited.add(after)
                queue.append((after, seconds + 1))
    return -1
