JUMPS = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]

for _ in range(int(input())):
    side = int(input())
    start = tuple(map(int, input().split()))
    goal = tuple(map(int, input().split()))
    moves = {start: 0}
    queue, head = [start], 0
    while goal not in moves:
        r, c = queue[head]
        head += 1
        for dr, dc in JUMPS:
            if 0 <= r + dr < side and 0 <= c + dc < side and (r + dr, c + dc) not in moves:
                moves[r + dr, c + dc] = moves[r, c] + 1
                queue.append((r + dr, c + dc))
    print(moves[goal])
