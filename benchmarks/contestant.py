"""Both problems as they are usually solved in Python."""

from collections import deque

VECTORS = ((-1, 0), (1, 0), (0, -1), (0, 1))


def slide(board):
    rows, cols = len(board), len(board[0])
    start = next((r, row.index("R")) for r, row in enumerate(board) if "R" in row)
    queue, seen = deque([(*start, 0)]), {start}
    while queue:
        row, col, moves = queue.popleft()
        if board[row][col] == "G":
            return moves
        for down, right in VECTORS:
            r, c = row, col
            while 0 <= r + down < rows and 0 <= c + right < cols:
                if board[r + down][c + right] == "D":
                    break
                r, c = r + down, c + right
            if (r, c) not in seen:
                seen.add((r, c))
                queue.append((r, c, moves + 1))
    return -1


def pivot(board):
    n = len(board)
    walls = [[1] * (n + 2), *([1, *row, 1] for row in board), [1] * (n + 2)]
    start = ((1, 1), (1, 2))
    queue, seen = deque([(start, 0)]), {start}
    while queue:
        (a, b), moves = queue.popleft()
        if b == (n, n):
            return moves
        for down, right in VECTORS:
            a2, b2 = (a[0] + down, a[1] + right), (b[0] + down, b[1] + right)
            if walls[a2[0]][a2[1]] or walls[b2[0]][b2[1]]:
                continue
            poses = [(a2, b2)]
            if a2 != b and b2 != a:
                poses += [(a, a2), (b, b2)] if a < a2 else [(a2, a), (b2, b)]
            for pose in poses:
                if pose not in seen:
                    seen.add(pose)
                    queue.append((pose, moves + 1))
    return -1
