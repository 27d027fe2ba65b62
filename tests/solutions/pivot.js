const visited = new Set();

const solution = (board) => {
  const n = board.length;
  const free = (r, c) => r >= 0 && r < n && c >= 0 && c < n && board[r][c] === 0;
  const queue = [[0, 0, 0, 1, 0]];
  for (const [r1, c1, r2, c2, seconds] of queue) {
    if (Math.max(r1 + c1, r2 + c2) === 2 * n - 2) return seconds;
    for (const [dr, dc] of [[-1, 0], [0, 1], [1, 0], [0, -1]]) {
      if (!free(r1 + dr, c1 + dc) || !free(r2 + dr, c2 + dc)) continue;
      const poses = [[r1 + dr, c1 + dc, r2 + dr, c2 + dc]];
      if ((r1 === r2) === (dc === 0)) poses.push([r1, c1, r1 + dr, c1 + dc], [r2, c2, r2 + dr, c2 + dc]);
      for (const pose of poses) {
        if (!visited.has(String(pose))) queue.push([...pose, seconds + 1]);
        visited.add(String(pose));
      }
    }
  }
};
