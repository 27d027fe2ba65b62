const lines = require("fs").readFileSync("/dev/stdin").toString().trim().split("\n");

function solution(input) {
  const [n, m] = input.shift().split(" ").map(Number);
  const open = input.map((row) => [...row].map(Number));
  const queue = [[0, 0, 1]];
  for (const [r, c, cells] of queue) {
    if (r === n - 1 && c === m - 1) return cells;
    for (const [a, b] of [[r - 1, c], [r + 1, c], [r, c - 1], [r, c + 1]]) {
      if (open[a]?.[b]) {
        open[a][b] = 0;
        queue.push([a, b, cells + 1]);
      }
    }
  }
}

console.log(solution(lines));
