from collections import deque

n, m = map(int, input().split())
board = [input() for _ in range(n)]


def moved(r, c, dr, dc):
    if not (0 <= r + dr < n and 0 <= c + dc < m):
        return None
    return (r, c) if board[r + dr][c + dc] == "#" else (r + dr, c + dc)


def search():
    coins = tuple((r, c) for r in range(n) for c in range(m) if board[r][c] == "o")
    queue, seen = deque([(coins, 0)]), {coins}
    while queue:
        coins, presses = queue.popleft()
        if presses >= 10:
            break
        for way in (1, 0), (-1, 0), (0, 1), (0, -1):
            after = tuple(moved(*coin, *way) for coin in coins)
            if after.count(None) == 1:
                return presses + 1
            if None not in after and after not in seen:
                seen.add(after)
                queue.append((after, presses + 1))
    return -1


print(search())
