from collections import deque

n, m = map(int, input().split())
box = [input() for _ in range(n)]


def find(letter):
    return next((r, row.index(letter)) for r, row in enumerate(box) if letter in row)


def roll(r, c, dr, dc):
    far = 0
    while box[r + dr][c + dc] != "#" and box[r][c] != "O":
        r, c, far = r + dr, c + dc, far + 1
    return (r, c), far


def search():
    hole, queue = find("O"), deque([(find("R"), find("B"), 0)])
    visited = {key(find("R"), find("B"))}
    while queue:
        red, blue, tilts = queue.popleft()
        for dr, dc in (-1, 0), (1, 0), (0, -1), (0, 1):
            (new_red, reds), (new_blue, blues) = roll(*red, dr, dc), roll(*blue, dr, dc)
            if new_blue == hole:
                continue
            if new_red == hole:
                return tilts + 1
            if new_red == new_blue and reds > blues:
                new_red = new_red[0] - dr, new_red[1] - dc
            elif new_red == new_blue:
                new_blue = new_blue[0] - dr, new_blue[1] - dc
            if key(new_red, new_blue) not in visited:
                visited.add(key(new_red, new_blue))
                queue.append((new_red, new_blue, tilts + 1))
    return -1


def key(red, blue):
    return red, blue


answer = search()
print(answer)
