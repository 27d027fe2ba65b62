import java.util.*;

class Solution {
    static Set<List<Integer>> visited = new HashSet<>();
    Queue<Pose> queue = new LinkedList<>();

    class Pose {
        int r, c, up, time;

        Pose(int r, int c, int up, int time) {
            this.r = r;
            this.c = c;
            this.up = up;
            this.time = time;
            if (visited.add(Arrays.asList(r, c, up))) queue.add(this);
        }
    }

    public int solution(int[][] board) {
        int n = board.length;
        for (new Pose(0, 0, 0, 0); ; ) {
            Pose p = queue.remove();
            if (p.r + p.c == 2 * n - 3) return p.time;
            for (int[] d : new int[][] {{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
                int r = p.r + d[0], c = p.c + d[1], flat = 1 - p.up;
                if (r < 0 || c < 0 || r + p.up >= n || c + flat >= n) continue;
                if (board[r][c] + board[r + p.up][c + flat] > 0) continue;
                new Pose(r, c, p.up, p.time + 1);
                if (d[p.up] == 0) continue;
                new Pose(Math.min(r, p.r), Math.min(c, p.c), flat, p.time + 1);
                new Pose(Math.min(r, p.r) + p.up, Math.min(c, p.c) + flat, flat, p.time + 1);
            }
        }
    }
}
