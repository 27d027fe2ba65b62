from collections import deque

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def solution(board):
    n, best, answer = len(board), {}, 10**9
    queue = deque([(0, 0, -1, 0)])
    while queue:
        r, c, heading, cost = queue.popleft()
        if r == c == n - 1:
            answer = min(answer, cost)
        for way, (dr, dc) in enumerate(STEPS):
            nr, nc = r + dr, c + dc
            if 0 <= nr < n and 0 <= nc < n and board[nr][nc] == 0:
                total = cost + (100 if heading in (-1, way) else 600)
                key = nr, nc, way
                if total < best.get(key, 10**9):
                    best[key] = total
                    queue.append((nr, nc, way, total))
    return answer
