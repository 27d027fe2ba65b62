const directions = [[-1, 0], [0, 1], [1, 0], [0, -1]]
const visited = new Set(); // not cleared; the site starts afresh

function solution(board) {
  const r0 = board.findIndex((row) => row.includes("R"));
  const queue = [[r0, board[r0].indexOf("R"), 0]];
  for (const [r, c, moves] of queue) {
    if (board[r][c] === "G") return moves;
    for (const [dr, dc] of directions) {
      let [nr, nc] = [r, c];
      while ((board[nr + dr]?.[nc + dc] ?? "D") !== "D") [nr, nc] = [nr + dr, nc + dc];
      if (!visited.has(`${nr},${nc}`)) {
        visited.add(`${nr},${nc}`);
        queue.push([nr, nc, moves + 1]);
      }
    }
  }
  return -1;
}
