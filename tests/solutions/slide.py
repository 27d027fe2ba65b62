from collections import deque

DIRECTIONS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
visited = set()


def solution(board):
    n, m = len(board), len(board[0])
    start = next((r, row.index("R")) for r, row in enumerate(board) if "R" in row)
    queue = deque([(*start, 0)])
    visited.add(key(*start))
    while queue:
        r, c, moves = queue.popleft()
        if board[r][c] == "G":
            return moves
        for dr, dc in DIRECTIONS:
            nr, nc = r, c
            while 0 <= nr + dr < n and 0 <= nc + dc < m and board[nr + dr][nc + dc] != "D":
                nr, nc = nr + dr, nc + dc
            if key(nr, nc) not in visited:
                visited.add(key(nr, nc))
                queue.append((nr, nc, moves + 1))
    return -1


def key(r, c):
    return r, c
